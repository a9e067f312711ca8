"""Where the cards of a network stand, and the wires between them."""

from collections.abc import Sequence

import numpy as np

from nnlib.figures.stepping.symbols import units, weights
from nnlib.figures.style import SMALL
from nnlib.network import Array

Wire = tuple[int, int, int]  # (l, i, j), as for a weight. The wires of layer L lead to the cost.
HEADING = 20  # the room above the cards
REACH = 9  # how near to a wire a click must be


class Layout:
    """Layers stand in columns, biases on top. The cost comes last, like a layer of one unit."""

    def __init__(self, sizes: Sequence[int], width: float, height: float) -> None:
        self.sizes, self.L = list(sizes), len(sizes)
        roomy = max(sizes) <= 3 and width / (self.L + 1) >= 120
        self.text_size = 15 if roomy else SMALL
        self.row, self.card_width = self.text_size + 3, 4.5 * self.text_size + 4
        self.columns = np.linspace(self.card_width / 2, width - self.card_width / 2, self.L + 1)
        top = HEADING + (2 * self.row if max(sizes[:-1]) == max(sizes) else 0)  # room for a bias
        self._middle, self._spacing = (top + height) / 2, min((height - top) / max(sizes), 78)
        self.to_cost = [(self.L, 1, k) for k in units(sizes, self.L)]
        self.wires = weights(sizes) + self.to_cost

    def center(self, layer: int, unit: int) -> Array:
        count = self.sizes[layer - 1] if layer <= self.L else 1
        y = self._middle + (max(unit, 1) - (count + 1) / 2) * self._spacing
        return np.array([self.columns[layer - 1], y if unit else y - self._spacing / 2 - self.row])

    def ends(self, wire: Wire) -> Array:
        layer, i, j = wire
        edge = (self.card_width / 2, 0)
        return np.array([self.center(layer, j) + edge, self.center(layer + 1, i) - edge])

    def paths(self, layer: int, unit: int) -> list[Wire]:
        """Every wire on the way from a unit to the cost."""
        return [
            (source, i, j)
            for source, i, j in self.wires
            if (source, j) == (layer, unit) or (source > layer and j > 0)
        ]

    def weight_at(self, x: float, y: float) -> Wire | None:
        """The weight whose wire passes nearest to this point, if any is near."""

        def distance(wire: Wire) -> float:
            start, end = self.ends(wire)
            along = np.dot((x, y) - start, end - start) / np.sum((end - start) ** 2)
            return float(np.linalg.norm(start + along.clip(0, 1) * (end - start) - (x, y)))

        nearest = min(weights(self.sizes), key=distance)
        return nearest if distance(nearest) <= REACH else None
