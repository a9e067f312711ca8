"""A cheap estimate of how J curves, which turns a gradient into a step of the right shape.

A layer's gradient is δaᵀ, and its curvature is close to the Kronecker product of the covariances
of δ and of a (known as K-FAC). So dividing by the curvature takes one small matrix on each side.
A poor estimate costs iterations, but cannot change J or its minima.
"""

from collections.abc import Callable

import numpy as np

from nnlib.network import Array, deltas, forward, reroll, unroll

Division = Callable[[Array], Array]

SAMPLE = 256  # examples behind each estimate, which bounds its cost for any size of data or layer
TINY = 1e-16

# The share of a covariance's trace that is added to its diagonal. With less, training chases
# faint directions, which are mostly noise: it is no faster, and generalizes worse.
INPUT_DAMPING = 0.05
DAMPING = 0.02  # for activations and deltas
BIAS_DAMPING = 0.3  # large enough to stand in for the whole covariance
HIDDEN_FLOOR = 1e-4  # below this, the variance of an activation is not worth magnifying


class Curvature:
    """The estimate for examples like X − origin, whose columns are measured in these units."""

    def __init__(self, X: Array, origin: Array, units: Array) -> None:
        chosen = np.random.default_rng(0).permutation(len(X))[:SAMPLE]
        self.sample = (X[chosen] - origin).astype(np.float32)
        self.first_inputs = _Inputs(self.sample, units.astype(np.float32), INPUT_DAMPING)

    def division(self, thetas: list[Array], ridge: float) -> Division:
        """Gradient ↦ gradient / curvature at these weights. `ridge` is the penalty's share, λ/m."""
        activations = forward(thetas, self.sample)
        H = activations[-1]
        # Errors of this size make the covariance of δ the curvature of the log loss, whatever Y is.
        signs = np.random.default_rng(0).choice(np.array([-1, 1], H.dtype), H.shape)
        sampled = deltas(thetas, activations, H + signs * np.sqrt(H * (1 - H)))
        floor = HIDDEN_FLOOR + ridge**0.5
        hidden = [_Inputs(A, np.ones_like(A[0]), DAMPING, floor) for A in activations[1:-1]]
        layers = [
            _layer_division(inputs, delta, ridge)
            for inputs, delta in zip([self.first_inputs, *hidden], sampled)
        ]
        sizes = [A.shape[1] for A in activations]
        return lambda gradient: unroll([f(D) for f, D in zip(layers, reroll(gradient, sizes))])


class _Inputs:
    """A layer's side of a: its mean, and division by its covariance."""

    def __init__(self, A: Array, units: Array, damping: float, extra_floor: float = 0) -> None:
        self.mean, self.units = A.mean(axis=0), units
        rows = (A - self.mean) / units
        self.floor = damping * _trace(rows) + extra_floor
        self.divide = _covariance_division(rows, self.floor)


def _layer_division(inputs: _Inputs, delta: Array, ridge: float) -> Division:
    trace = _trace(delta)
    # The two floors multiply, so this puts the penalty's curvature under every weight.
    floor = DAMPING * trace + ridge / inputs.floor * float(np.mean(inputs.units**-2))
    divide_by_deltas = _covariance_division(delta, floor)

    def divide(D: Array) -> Array:
        # As if the inputs were centered, which makes the biases independent of the weights.
        centered = D[:, 1:] - np.outer(D[:, 0], inputs.mean)
        weights = divide_by_deltas(inputs.divide(centered / inputs.units).T).T / inputs.units
        return np.column_stack([D[:, 0] / (BIAS_DAMPING * trace) - weights @ inputs.mean, weights])

    return divide


def _covariance_division(rows: Array, floor: float) -> Division:
    """V ↦ V (C + floor I)⁻¹, where C = rowsᵀ rows / m."""
    m, n = rows.shape
    R = rows / (m * floor) ** 0.5
    if n <= m:
        inverse = np.linalg.inv(np.eye(n, dtype=R.dtype) + R.T @ R) / floor
        return lambda V: V @ inverse
    S = np.linalg.inv(np.eye(m, dtype=R.dtype) + R @ R.T) @ R  # Woodbury's identity: no n×n matrix
    return lambda V: (V - V @ R.T @ S) / floor


def _trace(rows: Array) -> float:
    return float(np.vdot(rows, rows)) / len(rows) + TINY
