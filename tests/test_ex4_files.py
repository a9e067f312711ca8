"""Files laid out like exercise 4's, in MATLAB's and Octave's formats."""

import io
from itertools import pairwise

import numpy as np
import pytest
import scipy

from nnlib import forward, load_digits, read_digits, read_ex4_weights

X, y = (array[::250] for array in load_digits())
EX4_X = np.array([x.reshape(20, 20).ravel(order="F") for x in X])
EX4_Y = np.where(y == 0, 10, y).reshape(-1, 1)


def matlab(variables, **options):
    file = io.BytesIO()
    scipy.io.savemat(file, variables, **options)
    return file.getvalue()


def matlab_v7(variables):
    return matlab(variables, do_compression=True)


def octave(variables):
    text = "# Created by Octave 9.2.0\n# name: note\n# type: string\n# elements: 1\nhello\n\n\n"
    for name, matrix in variables.items():
        rows, columns = matrix.shape
        text += f"# name: {name}\n# type: matrix\n# rows: {rows}\n# columns: {columns}\n"
        text += "".join("".join(f" {value:.17g}" for value in row) + "\n" for row in matrix)
        text += "\n\n"
    return text.encode()


def octave_on_windows(variables):
    return octave(variables).replace(b"\n", b"\r\n")


FORMATS = [matlab, matlab_v7, octave, octave_on_windows]


def weights(*sizes):
    rng = np.random.default_rng(0)
    return {
        f"Theta{layer}": rng.normal(size=(after, before + 1))
        for layer, (before, after) in enumerate(pairwise(sizes), start=1)
    }


@pytest.fixture
def saved(tmp_path):
    def saved(content):
        (tmp_path / "file.mat").write_bytes(content)
        return tmp_path / "file.mat"

    return saved


@pytest.mark.parametrize("write", FORMATS)
def test_the_digits_come_upright_with_0_for_10(saved, write):
    read_X, read_y = read_digits(saved(write({"X": EX4_X, "y": EX4_Y})))
    np.testing.assert_array_equal(read_X, X, strict=True)
    np.testing.assert_array_equal(read_y, y, strict=True)


@pytest.mark.parametrize("write", FORMATS)
@pytest.mark.parametrize("hidden", [(1,), (25,), (7, 3), (2,) * 10])
def test_the_weights_give_each_digit_the_output_it_had_in_the_exercise(saved, write, hidden):
    variables = weights(400, *hidden, 10)
    thetas = read_ex4_weights(saved(write(dict(sorted(variables.items())))))
    theirs = forward(list(variables.values()), EX4_X)[-1]
    np.testing.assert_allclose(forward(thetas, X)[-1], theirs[:, [9, *range(9)]])


GOOD = weights(400, 3, 10)
REFUSED_WEIGHTS = {
    "7.3": (b"MATLAB 7.3 MAT-file".ljust(512), r"7\.3.*-v7"),
    "Octave's binary": (b"Octave-1-L\0", "Octave's own binary"),
    "cut binary": (matlab(GOOD)[:-9], "truncated"),
    "cut compressed": (matlab_v7(GOOD)[:999], "truncated"),
    "cut in the last number": (octave(GOOD)[:-9], "Theta2 is truncated"),
    "cut between the layers": (octave(weights(400, 10)), "no Theta2"),
    "plain numbers": (b"1 2 3\n" * 99, "not a .mat file"),
    "the digits": (matlab({"X": EX4_X, "y": EX4_Y}), "use read_digits"),
    "a layer missing": (matlab({"Theta1": [[1]], "Theta3": [[1]]}), "no Theta2"),
    "transposed": (matlab({name: theta.T for name, theta in GOOD.items()}), "401×3, 4×10"),
    "no biases": (matlab(GOOD | {"Theta2": np.ones((10, 3))}), "10×3 do not lead"),
    "784 inputs": (matlab(weights(784, 3, 10)), "400 pixels"),
    "NaN": (octave(GOOD | {"Theta2": np.full((10, 4), np.nan)}), "Theta2 .* NaN"),
    "text": (matlab(GOOD | {"Theta1": "hello"}), "Theta1 is not a plain matrix"),
    "complex": (matlab(GOOD | {"Theta2": GOOD["Theta2"] * 1j}), "real numbers"),
}
REFUSED_DIGITS = {
    "7.3": REFUSED_WEIGHTS["7.3"],
    "the weights": (matlab(GOOD), "use read_ex4_weights"),
    "unlabeled": (octave({"X": EX4_X}), "no y"),
    "transposed": (matlab({"X": EX4_X.T, "y": EX4_Y}), r"\(400, 20\)"),
    "one-hot": (matlab({"X": EX4_X, "y": np.eye(10)[y]}), "one label in y"),
    "labels from 0": (matlab({"X": X, "y": y}), "y holds 0"),
}


@pytest.mark.parametrize("name", REFUSED_WEIGHTS)
def test_refused_weights(saved, name):
    content, cause = REFUSED_WEIGHTS[name]
    with pytest.raises(ValueError, match=cause):
        read_ex4_weights(saved(content))


@pytest.mark.parametrize("name", REFUSED_DIGITS)
def test_refused_digits(saved, name):
    content, cause = REFUSED_DIGITS[name]
    with pytest.raises(ValueError, match=cause):
        read_digits(saved(content))
