"""A network as circles and lines, and a weight matrix as a table of colored cells."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection

from nnlib.figures.labels import draw_labels
from nnlib.figures.rasters import draw_pixels
from nnlib.figures.style import (
    FAINT,
    INK,
    MUTED,
    NEGATIVE,
    PAPER,
    POSITIVE,
    SIGNED,
    SMALL,
    colored,
    number,
)
from nnlib.network import Array


class Diagram:
    """Where a network's units stand on a sheet, and how to draw them.

    As in the lessons, layers count from 1 and so do units; unit 0 is the bias, drawn on top.
    """

    def __init__(
        self, sheet: Axes, sizes: Sequence[int], radius: float = 18, biases: bool = True
    ) -> None:
        self.sheet, self.sizes, self.biases = sheet, list(sizes), biases
        self._width, self._height = sheet.get_xlim()[1], sheet.get_ylim()[0]
        tallest = max(len(self.units(layer)) for layer in self.layers)
        self._spacing = min(self._height / tallest, 4 * radius)
        self.radius = min(radius, 0.42 * self._spacing)

    @property
    def layers(self) -> range:
        return range(1, len(self.sizes) + 1)

    def units(self, layer: int) -> range:
        """The units drawn in a layer. The output layer has no bias unit."""
        first = 0 if self.biases and layer < len(self.sizes) else 1
        return range(first, self.sizes[layer - 1] + 1)

    def position(self, layer: int, unit: int) -> tuple[float, float]:
        units, margin = self.units(layer), self.radius + 2
        x = margin + (layer - 1) / (len(self.sizes) - 1) * (self._width - 2 * margin)
        return x, self._height / 2 + (unit - (units[0] + units[-1]) / 2) * self._spacing

    def edges(self, layer: int) -> list[tuple[int, int]]:
        """(i, j) for each drawn weight Θ⁽ˡ⁾_ij, which runs from unit j to the next layer's i."""
        return [(i, j) for i in range(1, self.sizes[layer] + 1) for j in self.units(layer)]

    def draw_edges(
        self, layer: int, edges: Sequence[tuple[int, int]] | None = None, **style: Any
    ) -> None:
        """Draw these edges out of a layer, or all of them. The style is a LineCollection's."""
        edges = self.edges(layer) if edges is None else edges
        lines = [(self.position(layer, j), self.position(layer + 1, i)) for i, j in edges]
        plain: dict[str, Any] = {"colors": FAINT, "linewidths": 1.2, "zorder": 1}
        self.sheet.add_collection(LineCollection(lines, **plain | style), autolim=False)

    def draw_weights(self, layer: int, matrix: Array, largest: float) -> None:
        """Draw a layer's edges, each colored by its entry's sign and as wide as it is large."""
        values = np.array([matrix[i - 1, j] for i, j in self.edges(layer)])
        widths = 0.3 + 4 * np.minimum(np.abs(values) / (largest or 1), 1)
        colors = np.where(values < 0, NEGATIVE, POSITIVE)
        self.draw_edges(layer, colors=colors, linewidths=widths, alpha=0.75)

    def draw_units(
        self, layer: int, labels: Sequence[str] = (), fill: Any = PAPER, ring: Any = INK
    ) -> None:
        """Draw a layer's circles. Labels, and lists of colors, are for units 1, 2, and so on."""
        positions = [self.position(layer, unit) for unit in range(1, self.sizes[layer - 1] + 1)]
        self.draw_circles(positions, facecolors=fill, edgecolors=ring)
        draw_labels(self.sheet, [(x, y, text, INK) for (x, y), text in zip(positions, labels)])
        if 0 in self.units(layer):
            bias = self.position(layer, 0)
            self.draw_circles([bias], facecolors=PAPER, edgecolors=MUTED, linestyles=":")
            draw_labels(self.sheet, [(*bias, "+1", MUTED)], SMALL)

    def draw_circles(self, centers: Sequence[tuple[float, float]], **style: Any) -> None:
        size, style = 2 * self.radius, {"linewidths": 1.3, "zorder": 2, "clip_on": False} | style
        circles = EllipseCollection(
            size,
            size,
            0,
            units="x",
            offsets=centers,
            offset_transform=self.sheet.transData,
            **style,
        )
        self.sheet.add_collection(circles, autolim=False)

    def draw(self) -> None:
        """The bare network."""
        for layer in self.layers:
            self.draw_units(layer)
        for layer in self.layers[:-1]:
            self.draw_edges(layer)


def draw_matrix(
    sheet: Axes,
    matrix: Array,
    corner: tuple[float, float],
    cell: tuple[float, float] = (52, 34),
    largest: float = 1,
    form: str | None = ".1f",
) -> None:
    """A matrix from its top left corner, its cells tinted by value and, given a form, labeled."""
    (left, top), (width, height), (rows, columns) = corner, cell, matrix.shape
    right, bottom = left + columns * width, top + rows * height
    reach = 1.6 * largest if form else largest  # pale enough to read the numbers on
    tints = colored(matrix.clip(-largest, largest), SIGNED, -reach, reach)
    draw_pixels(sheet, tints, (left, top, right - left, bottom - top))
    lines = [[(x, top), (x, bottom)] for x in np.linspace(left, right, columns + 1)]
    lines += [[(left, y), (right, y)] for y in np.linspace(top, bottom, rows + 1)]
    grid = LineCollection(lines, colors=FAINT, linewidths=1, clip_on=False)
    sheet.add_collection(grid, autolim=False)
    if form:
        labels = [
            (left + (j + 0.5) * width, top + (i + 0.5) * height, number(value, form), INK)
            for (i, j), value in np.ndenumerate(matrix)
        ]
        draw_labels(sheet, labels)
