"""What lessons 6 and 7 say of one run holds for other seeds too."""

import numpy as np
import pytest
from scipy.optimize import minimize

import nnlib
from nnlib import cost, cost_and_gradient, random_init, reroll, unroll
from nnlib.explorers.faults import FAULTS
from nnlib.explorers.starts import SIZES, examples

suspect = FAULTS["slope_of_a"].backprop  # the bug that opens lesson 6


def start(sizes, epsilon, seed):
    return unroll(random_init(sizes, epsilon, np.random.default_rng(seed)))


def objective(backprop, sizes, X, Y, lam):
    def both(vector):
        thetas = reroll(vector, sizes)
        return cost(thetas, X, Y, lam), unroll(backprop(thetas, X, Y, lam))

    return both


def lbfgs(function, vector):
    return minimize(function, vector, method="L-BFGS-B", jac=True, tol=1e-6)


def difference(backprop, epsilon, seed):
    rng = np.random.default_rng(seed)
    X, Y = rng.normal(size=(5, 3)), nnlib.one_hot(rng.integers(2, size=5), 2)
    both, vector = objective(backprop, [3, 5, 2], X, Y, 3), start([3, 5, 2], epsilon, seed)
    estimate = nnlib.numerical_gradient(lambda v: both(v)[0], vector, 1e-4)
    return nnlib.relative_difference(both(vector)[1], estimate)


@pytest.mark.parametrize("seed", range(10))
def test_a_right_gradient_passes_by_far_and_small_weights_muffle_a_wrong_slope(seed):
    assert 1e-12 < difference(nnlib.backprop, 1, seed) < 1e-9
    assert difference(suspect, 1, seed) > 1e-3
    assert difference(suspect, 1, seed) > 3 * difference(suspect, 0.05, seed)


@pytest.mark.parametrize("seed", [1, 2])
def test_the_suspect_trains_about_as_well(seed):
    X, y = nnlib.subset(*nnlib.load_digits(), 500, seed)
    sizes, scores = [400, 25, 10], []
    for backprop in (nnlib.backprop, suspect):
        both = objective(backprop, sizes, X, nnlib.one_hot(y, 10), 1)
        end = nnlib.gradient_descent(both, start(sizes, 0.12, seed), 1, 100)
        scores.append(nnlib.accuracy(nnlib.predict(reroll(end, sizes), X), y))
    assert scores[1] == pytest.approx(scores[0], abs=0.04)


def test_lbfgs_stops_short_with_the_suspect():
    X, _, Y = examples()
    right, wrong = (
        lbfgs(objective(backprop, SIZES, X, Y, 1), start(SIZES, 0.12, 0)).fun
        for backprop in (nnlib.backprop, suspect)
    )
    assert wrong > 1.1 * right


def test_from_zeros_the_first_layer_waits_one_step():
    X, _, Y = examples()
    both = objective(nnlib.backprop, SIZES, X, Y, 0)
    one, two = (
        reroll(nnlib.gradient_descent(both, start(SIZES, 0, 0), 1, n), SIZES) for n in (1, 2)
    )
    assert [theta.any() for theta in (*one, *two)] == [False, True, True, True]


def test_seeds_end_almost_equally_low_with_hills_between_them():
    X, _, Y = examples()
    both = objective(nnlib.backprop, SIZES, X, Y, 1)
    ends = [lbfgs(both, start(SIZES, 0.12, seed)) for seed in range(10, 16)]
    costs = [end.fun for end in ends]
    assert 1.001 < max(costs) / min(costs) < 1.05
    for other in ends[1:]:
        assert both((ends[0].x + other.x) / 2)[0] > 1.2 * max(costs)

    first, last = reroll(ends[0].x, SIZES)
    swapped = [first[[1, 0, *range(2, 12)]], last[:, [0, 2, 1, *range(3, 13)]]]
    assert cost(swapped, X, Y, 1) == pytest.approx(costs[0])


def test_a_very_small_network_is_trapped_from_some_seeds():
    X, Y = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([[0.0], [1], [1], [0]])
    ends = [
        lbfgs(lambda v: cost_and_gradient(v, [2, 2, 1], X, Y, 0), start([2, 2, 1], 1, seed)).fun
        for seed in range(20)
    ]
    assert min(ends) < 0.01 < 0.3 < max(ends)
