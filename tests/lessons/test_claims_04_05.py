"""What the lessons on backpropagation and unrolling say about results, from several starts."""

import numpy as np
import pytest
from scipy.optimize import minimize

import nnlib
from nnlib.data.point_clouds import point_cloud
from nnlib.figures.playground import delta_sizes
from nnlib.training import starting_weights
from nnlib.training.stepwise import StepwiseDescent

SEEDS = range(4)
every_seed = pytest.mark.parametrize("seed", SEEDS)


def start(hidden, seed, data="circles", noise=0.1):
    thetas = starting_weights([2, *hidden, 1], seed)
    return StepwiseDescent(nnlib.backprop, thetas, *point_cloud(data, 240, noise))


def play(descent, steps, alpha=1, lam=0):
    for _ in range(steps):
        descent.step(alpha, lam)
    return descent


def slope(descent):
    return np.linalg.norm(nnlib.unroll(descent.gradients(0)))


def test_the_worked_gradient():
    A, delta = [[0.6, 0.2], [0.3, 0.8], [0.9, 0.5]], [[0.4, -0.2], [-0.6, 0.1], [0.5, 0.7]]
    thetas, X = [np.array([[2, 1, -2], [-1, 0.5, -1]])], np.array(A)
    (D,) = nnlib.backprop(thetas, X, nnlib.forward(thetas, X)[-1] - delta, 0.3)
    np.testing.assert_allclose(D, [[0.10, 0.27, -0.25], [0.20, 0.23, 0.03]])


@every_seed
def test_the_gradient_fades_and_a_few_examples_do_the_teaching(seed):
    descent = play(start([5], seed), 100)
    before = slope(descent)
    sizes = np.sort(delta_sizes(play(descent, 1400), None))
    assert slope(descent) < before / 3
    assert sizes[-20:].sum() > sizes[:-20].sum()


@every_seed
def test_without_hidden_units_large_deltas_cancel(seed):
    descent = play(start([], seed), 300)
    assert slope(descent) < 1e-4
    assert delta_sizes(descent, None).min() > 0.35
    assert descent.accuracies()[0] < 0.6


def test_the_circle_takes_three_units():
    two, three = ([play(start([n], s), 1500).accuracies()[0] for s in SEEDS] for n in (2, 3))
    assert max(two) < 0.9
    assert np.median(three) > 0.95


@every_seed
def test_a_large_lambda_dissolves_the_border(seed):
    descent = play(play(start([5], seed), 500), 300, lam=10)
    assert descent.history[-1].training_cost == pytest.approx(np.log(2), abs=1e-3)


@every_seed
def test_a_large_alpha_bounces_and_with_lambda_diverges(seed):
    descent = play(start([5], seed), 40, alpha=100)
    assert sum(step.uphill for step in descent.history) >= 8
    assert play(descent, 48, alpha=100, lam=3).diverged


@every_seed
def test_the_noisy_spiral_overfits_until_lambda_is_raised(seed):
    def recent_costs(steps, lam):
        return np.median(play(descent, steps, 3, lam).history[-50:], axis=0)[2:4]

    descent = start([8, 8], seed, "spiral", noise=0.4)
    early, late, penalized = recent_costs(400, 0), recent_costs(2600, 0), recent_costs(1000, 0.03)
    assert early[0] > late[0] < penalized[0]
    assert early[1] < late[1] > penalized[1]


@every_seed
def test_minimize_learns_the_spiral_unless_the_gradient_is_mixed_up(seed):
    X, y = point_cloud("spiral", 200)
    args = sizes, *_ = [2, 8, 8, 1], X, nnlib.targets(y, 2), 0.01
    vector = nnlib.unroll(nnlib.random_init(sizes, 1, np.random.default_rng(seed)))

    def mixed_up(vector, *args):
        J, gradient = nnlib.cost_and_gradient(vector, *args)
        return J, nnlib.unroll(nnlib.reroll(gradient, sizes), "F")

    right, wrong = (
        minimize(f, vector, args, jac=True, method="L-BFGS-B", options={"maxiter": 300})
        for f in (nnlib.cost_and_gradient, mixed_up)
    )
    assert right.fun < 0.1
    assert wrong.fun > 0.5
