"""Backpropagation: the deltas, and from them the gradient of J."""

import numpy as np

from nnlib.network.arrays import Array
from nnlib.network.forward_pass import forward, sigmoid


def sigmoid_gradient(z: Array | float) -> Array:
    """g′(z), element by element."""
    a = sigmoid(z)
    return a * (1 - a)


def hidden_delta(theta: Array, next_delta: Array, a: Array) -> Array:
    """A hidden layer's δ for one example, from the weights that leave it and the next δ."""
    return (theta[:, 1:].T @ next_delta) * a * (1 - a)


def weight_gradient(next_delta: Array, a: Array) -> Array:
    """∂cost/∂Θ for one example, bias column included."""
    a_with_bias = np.insert(a, 0, 1)
    return np.outer(next_delta, a_with_bias)


def deltas(thetas: list[Array], activations: list[Array], Y: Array) -> list[Array]:
    """[δ⁽²⁾ … δ⁽ᴸ⁾], with one row for each example."""
    found = [activations[-1] - Y]
    for theta, A in zip(reversed(thetas[1:]), reversed(activations[1:-1])):
        found.insert(0, (found[0] @ theta[:, 1:]) * A * (1 - A))
    return found


def backprop_loop(thetas: list[Array], X: Array, Y: Array, lam: float) -> list[Array]:
    """[D⁽¹⁾ … D⁽ᴸ⁻¹⁾], the gradient of J, one example at a time."""
    m = len(X)
    Deltas = [np.zeros_like(theta) for theta in thetas]
    for t in range(m):
        activations = forward(thetas, X[t : t + 1])
        for i, delta in enumerate(deltas(thetas, activations, Y[t : t + 1])):
            Deltas[i] = Deltas[i] + weight_gradient(delta[0], activations[i][0])
    gradients = [Delta / m for Delta in Deltas]
    for D, theta in zip(gradients, thetas):
        D[:, 1:] += lam / m * theta[:, 1:]
    return gradients


def backprop(thetas: list[Array], X: Array, Y: Array, lam: float) -> list[Array]:
    """[D⁽¹⁾ … D⁽ᴸ⁻¹⁾], the gradient of J, all examples at once."""
    m = len(X)
    activations = forward(thetas, X)
    gradients = []
    for theta, A, delta in zip(thetas, activations, deltas(thetas, activations, Y)):
        of_biases = delta.sum(axis=0) / m
        of_weights = delta.T @ A / m + lam / m * theta[:, 1:]
        gradients.append(np.column_stack([of_biases, of_weights]))
    return gradients
