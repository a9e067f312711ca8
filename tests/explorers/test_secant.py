import re

import numpy as np
import pytest

import nnlib
from nnlib.explorers.secant import EPSILONS, Secant, X, Y, thetas_at


@pytest.fixture(scope="module")
def secant():
    return Secant()


def read(secant, epsilon, theta=1, floats="float64"):
    """The tangent's slope; the one-sided slope and its error; the two-sided and its error."""
    secant.epsilon.value, secant.theta.value, secant.floats.value = epsilon, theta, floats
    caption = secant.wait().screen.caption.replace("−", "-")
    return [float(found) for found in re.findall(r"-?\d+\.\d+(?:e.\d+)?", caption)]


@pytest.mark.parametrize(("epsilon", "theta"), [(2, -2), (0.1, 0), (1e-4, 2)])
def test_the_slopes_are_those_of_the_cost(secant, epsilon, theta):
    below, here, above = (nnlib.cost(thetas_at(theta + d), X, Y, 0) for d in (-epsilon, 0, epsilon))
    expected = [
        nnlib.backprop(thetas_at(theta), X, Y, 0)[0][0, 1],
        (above - here) / epsilon,
        (above - below) / (2 * epsilon),
    ]
    tangent, one_sided, _, two_sided, _ = read(secant, epsilon, theta)
    assert [tangent, one_sided, two_sided] == pytest.approx(expected, abs=1e-8)
    assert [line.get_slope() for line in secant.picture.curve.lines[1:]] == pytest.approx(expected)


def test_the_errors_shrink_like_epsilon_and_its_square(secant):
    factors = np.divide(read(secant, 0.1), read(secant, 0.001))
    assert factors[[2, 4]] == pytest.approx([100, 10_000], rel=0.1)


def test_rounding_spoils_a_tiny_epsilon(secant):
    assert 1e-11 < read(secant, 1e-4)[4] < 1e-9
    assert read(secant, 1e-14)[4] > 1e-5
    assert read(secant, 1e-16)[4] > 0.05


def test_float32_spoils_the_usual_epsilon(secant):
    assert 1e-5 < read(secant, 1e-4, floats="float32")[4] < 2e-3


@pytest.mark.parametrize("floats", ["float64", "float32"])
@pytest.mark.parametrize("epsilon", [EPSILONS[0], EPSILONS[-1]])
@pytest.mark.parametrize("theta", [-2, 0, 2])
def test_extremes_give_five_numbers(secant, epsilon, theta, floats):
    assert len(read(secant, epsilon, theta, floats)) == 5


def test_the_learners_function_draws_the_two_sided_secant():
    assert read(Secant(lambda J, vector, epsilon: np.array([0.125]), epsilon=0.3), 0.3)[3] == 0.125


@pytest.mark.parametrize("bad", [{"epsilon": 0}, {"theta": 3}, {"floats": "float16"}])
def test_bad_settings_are_refused(bad):
    with pytest.raises(ValueError, match="cannot be"):
        Secant(**bad)
