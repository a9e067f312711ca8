"""The files of Andrew Ng's exercise 4, turned into this course's conventions.

The exercise stores pixels column by column, and calls the digit 0 "10", its last output unit.
"""

from io import BufferedIOBase
from itertools import pairwise
from pathlib import Path

import numpy as np

from nnlib.data.digits import SIDE
from nnlib.data.mat import read_matrices
from nnlib.data.opening import check_count, opened
from nnlib.network import Array

_ROW_BY_ROW = np.arange(SIDE * SIDE).reshape(SIDE, SIDE).T.ravel()


def read_ex4_weights(path: str | Path) -> list[Array]:
    """thetas from a .mat file that holds Theta1, Theta2, …, such as ex4weights.mat."""
    with opened(Path(path).expanduser()) as file:
        matrices = read_matrices(file, r"Theta[1-9]\d*")
        names = [f"Theta{layer + 1}" for layer in range(max(len(matrices), 2))]
        if missing := [name for name in names if name not in matrices]:
            raise ValueError(
                f"it has no {missing[0]}. Give a file of weights named Theta1, Theta2, …, such as "
                "ex4weights.mat. For the digits in ex4data1.mat, use read_digits."
            )
        thetas = [matrices[name] for name in names]
        _check_shapes(thetas)
    thetas[0] = thetas[0][:, np.r_[0, 1 + _ROW_BY_ROW]]
    thetas[-1] = np.roll(thetas[-1], 1, axis=0)
    return [np.ascontiguousarray(theta) for theta in thetas]


def read_ex4_digits(file: BufferedIOBase) -> tuple[Array, Array]:
    """The pixels and labels in a .mat file that holds X and y, such as ex4data1.mat."""
    matrices = read_matrices(file, "X|y")
    if missing := [name for name in "Xy" if name not in matrices]:
        raise ValueError(
            f"it has no {missing[0]}. Give a file with the pixels in X and the labels in y, such "
            "as ex4data1.mat. For the weights in ex4weights.mat, use read_ex4_weights."
        )
    X, y = matrices["X"], matrices["y"]
    if X.shape != (y.size, SIDE * SIDE) or 1 not in y.shape:
        raise ValueError(
            f"X has shape {X.shape} and y {y.shape}. Save them as exercise 4 does: for each digit, "
            "a row of 400 pixels in X and one label in y."
        )
    check_count(len(X))
    if (strays := np.setdiff1d(y, range(1, 11))).size:
        raise ValueError(
            f"y holds {strays[0]:g}, but exercise 4's labels run from 1 to 10, so the order of the "
            "pixels is in doubt too. Save X column by column and y with 10 for zero, or use CSV."
        )
    return X[:, _ROW_BY_ROW], y.ravel() % 10


def _check_shapes(thetas: list[Array]) -> None:
    chained = all(after.shape[1] == len(before) + 1 for before, after in pairwise(thetas))
    if thetas[0].shape[1] != SIDE * SIDE + 1 or not chained or len(thetas[-1]) != 10:
        shapes = ", ".join("{}×{}".format(*theta.shape) for theta in thetas)
        raise ValueError(
            f"weights of shape {shapes} do not lead from 400 pixels to 10 outputs. Save every "
            "layer, with a row for each unit and a first column of biases, as in 25×401, 10×26."
        )
