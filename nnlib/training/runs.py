"""What training returns."""

from collections.abc import Sequence
from functools import cached_property

from nnlib.network import Array, reroll
from nnlib.training.scales import shifted


class Run:
    """`thetas`, the weights reached, and `costs`: J at the start and after each iteration."""

    def __init__(self, costs: list[float], vector: Array, sizes: Sequence[int], origin: Array):
        self.costs = costs
        self._vector, self._sizes, self._origin = vector, sizes, origin

    @cached_property
    def thetas(self) -> list[Array]:
        """The weights in float64, for the examples as they were given."""
        return shifted(reroll(self._vector.astype(float), self._sizes), -self._origin)

    def __repr__(self) -> str:
        network, iterations = "-".join(map(str, self._sizes)), len(self.costs) - 1
        return f"<Run of a {network} network: J = {self.costs[-1]:.4f} at iteration {iterations}>"
