import re

import numpy as np
import pytest

import nnlib
from nnlib.explorers.starts import EPSILONS, SIZES, Starts, distinct_units, examples


@pytest.fixture(scope="module")
def starts():
    return Starts()


def read(starts, epsilon, steps=100, seed=0):
    """For each column, as drawn: its last J, its distinct units and its accuracy in percent."""
    starts.epsilon.value, starts.steps.value, starts.seed.value = epsilon, steps, seed
    shown = []
    for units, curve, _ in starts.wait().picture.columns:
        words = units.artists[-1].labels[0][2]
        shown.append((curve.lines[0].get_ydata()[-1], *map(int, re.findall(r"\d+", words))))
    return shown


@pytest.mark.parametrize("steps", [0, 37, 100, 12])
def test_each_column_is_gradient_descent_from_its_start(starts, steps):
    X, y, Y = examples()
    drawn = nnlib.unroll(nnlib.random_init(SIZES, 0.01, np.random.default_rng(2)))
    for start, shown in zip([0 * drawn, 0 * drawn + 0.01, drawn], read(starts, 0.01, steps, 2)):
        end = nnlib.gradient_descent(
            lambda v: nnlib.cost_and_gradient(v, SIZES, X, Y, 0), start, 1, steps
        )
        assert shown[0] == pytest.approx(nnlib.cost(nnlib.reroll(end, SIZES), X, Y, 0))
    right = nnlib.accuracy(nnlib.predict(nnlib.reroll(end, SIZES), X), y)
    assert shown[2] == pytest.approx(100 * right, abs=0.5)


@pytest.mark.parametrize("epsilon", EPSILONS)
def test_no_constant_breaks_the_tie(starts, epsilon):
    zeros, constant, _ = read(starts, epsilon)
    assert zeros[1] == constant[1] == 1
    if epsilon >= 0.12:
        assert constant[2] == pytest.approx(20, abs=3)
    if epsilon <= 0.001:
        assert constant[0] == pytest.approx(zeros[0], abs=0.05)


@pytest.mark.parametrize("seed", [0, 4, 9])
def test_a_moderate_epsilon_beats_a_tiny_one_and_a_huge_one(starts, seed):
    zeros, _, tiny = read(starts, 1e-12, seed=seed)
    small, usual, huge = (read(starts, epsilon, seed=seed)[2] for epsilon in (0.001, 0.12, 10))
    assert tiny == pytest.approx(zeros, abs=0.001)
    assert usual[0] < small[0] < tiny[0]
    assert huge[0] > 4 * usual[0]
    assert usual[1] == huge[1] == 12
    assert usual[2] > 95

    read(starts, 10, steps=0, seed=seed)
    heights = starts.picture.columns[2][2].patches[0].get_data().values
    assert min(heights[0], heights[-1]) > 10 * heights[1:-1].max()


def test_units_that_differ_by_rounding_count_once():
    assert distinct_units(np.array([[1, 2], [1, 3], [1, 2 + 1e-12], [1, 3], [0, 2]])) == 3


def test_the_learners_function_makes_the_random_start():
    def twins(sizes, epsilon, rng):
        return nnlib.random_init(sizes, 0, rng)

    assert read(Starts(twins, steps=5), 0.12, steps=5)[2][1] == 1


@pytest.mark.parametrize("bad", [{"epsilon": 0}, {"steps": 101}, {"steps": 0.5}, {"seed": "a"}])
def test_bad_settings_are_refused(bad):
    with pytest.raises(ValueError, match=r"cannot be|whole numbers"):
        Starts(**bad)
