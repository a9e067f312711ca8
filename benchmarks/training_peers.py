"""Other ways to minimize the same J. Each returns its thetas, for training.py to judge."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

import numpy as np
import scipy
import torch
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

import nnlib
from nnlib.network import Array


def scikit_learn(
    X: Array, Y: Array, hidden: Sequence[int], lam: float, seed: int, iterations: int
) -> list[Array]:
    """MLPClassifier's L-BFGS. Given a 0/1 matrix as its target, it has sigmoid outputs."""
    model = MLPClassifier(
        hidden, "logistic", solver="lbfgs", alpha=lam, max_iter=iterations, tol=0, random_state=seed
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(X, Y)
    return [np.column_stack([b, W.T]) for b, W in zip(model.intercepts_, model.coefs_)]


def pytorch(
    X: Array, Y: Array, hidden: Sequence[int], lam: float, seed: int, iterations: int
) -> list[Array]:
    """torch.optim.LBFGS with its line search, from Glorot's starting weights."""
    torch.manual_seed(seed)
    layers = [torch.nn.Linear(*pair) for pair in pairwise([X.shape[1], *hidden, Y.shape[1]])]
    for layer in layers:
        torch.nn.init.xavier_uniform_(layer.weight)
    model = torch.nn.Sequential(*[part for f in layers for part in (f, torch.nn.Sigmoid())][:-1])
    inputs, targets = torch.from_numpy(X), torch.from_numpy(Y)
    log_loss = torch.nn.BCEWithLogitsLoss(reduction="sum")
    optimizer = torch.optim.LBFGS(
        model.parameters(),
        max_iter=iterations,
        tolerance_grad=0,
        tolerance_change=0,
        line_search_fn="strong_wolfe",
    )

    def cost() -> torch.Tensor:
        optimizer.zero_grad()
        squares = sum(layer.weight.square().sum() for layer in layers)
        J = (log_loss(model(inputs), targets) + lam / 2 * squares) / len(X)
        J.backward()
        return J

    optimizer.step(cost)
    return [torch.column_stack([f.bias, f.weight]).detach().numpy() for f in layers]


def exercise_4(
    X: Array, Y: Array, hidden: Sequence[int], lam: float, seed: int, evaluations: int, J: float = 0
) -> list[Array]:
    """Exercise 4's recipe: ε = 0.12, float64 and scipy's TNC, until it reaches J."""
    m, sizes = len(X), [X.shape[1], *hidden, Y.shape[1]]
    thetas = nnlib.random_init(sizes, 0.12, np.random.default_rng(seed))

    def cost_and_gradient(vector: Array) -> tuple[float, Array]:
        # As the exercise has it: one forward pass, which gives each layer a column of ones.
        thetas[:] = nnlib.reroll(vector.copy(), sizes)
        H, layers = X, []
        for theta in thetas:
            layers.append(np.column_stack([np.ones(m), H]))
            H = nnlib.sigmoid(layers[-1] @ theta.T)
        cost = nnlib.cross_entropy(H.clip(1e-15, 1 - 1e-15), Y) + nnlib.penalty(thetas, lam, m)
        if cost <= J:
            raise StopIteration
        deltas = nnlib.deltas(thetas, [*(A[:, 1:] for A in layers), H], Y)
        gradients = [delta.T @ A / m for delta, A in zip(deltas, layers)]
        for D, theta in zip(gradients, thetas):
            D[:, 1:] += lam / m * theta[:, 1:]
        return cost, nnlib.unroll(gradients)

    options = {"maxfun": evaluations}
    with suppress(StopIteration):
        start = nnlib.unroll(thetas)
        scipy.optimize.minimize(cost_and_gradient, start, jac=True, method="TNC", options=options)
    return thetas
