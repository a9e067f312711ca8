"""Every number that one example gives rise to, on its way forward and back."""

from collections.abc import Callable

import numpy as np

from nnlib import network
from nnlib.figures.stepping.symbols import COST, GRADIENT, Symbol
from nnlib.network import Array


class Example:
    """Runs the code of the listing. `example[symbol]` is then that symbol's value."""

    def __init__(
        self,
        thetas: list[Array],
        x: Array,
        y: Array,
        hidden_delta: Callable[..., Array] = network.hidden_delta,
        weight_gradient: Callable[..., Array] = network.weight_gradient,
    ) -> None:
        self.thetas, self.x, self.y = thetas, x, y
        self.sizes = [len(x), *(len(theta) for theta in thetas)]
        L = len(self.sizes)
        theta = dict(enumerate(thetas, 1))
        a = {layer: A[0] for layer, A in enumerate(network.forward(thetas, x[None]), 1)}
        z = {layer + 1: theta[layer] @ np.append(1, a[layer]) for layer in theta}
        delta = {L: a[L] - y}
        for layer in range(L - 1, 1, -1):
            delta[layer] = hidden_delta(theta[layer], delta[layer + 1], a[layer])
        gradient = {layer: weight_gradient(delta[layer + 1], a[layer]) for layer in theta}
        self._arrays = {
            "x": {0: x}, "y": {0: y}, "Θ": theta, "z": z, "a": a, "δ": delta, GRADIENT: gradient
        }  # fmt: skip

    def __getitem__(self, symbol: Symbol) -> float:
        if symbol == COST:
            return self._cost(self.thetas)
        unit, *column = symbol.units
        if unit == 0:
            return 1  # the bias unit
        return float(self._arrays[symbol.letter][symbol.layer][unit - 1, *column])

    def written(self, symbol: Symbol) -> str:
        return symbol.written(self[symbol])

    def nudged_cost(self, layer: int, i: int, j: int, epsilon: float) -> float:
        """The cost from a new forward pass, with ε added to one weight. No δ is involved."""
        thetas = [theta.copy() for theta in self.thetas]
        thetas[layer - 1][i - 1, j] += epsilon
        return self._cost(thetas)

    def _cost(self, thetas: list[Array]) -> float:
        return network.cost(thetas, self.x[None], self.y[None], lam=0)
