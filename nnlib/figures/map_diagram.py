"""A network with two inputs, each unit drawn as its map over the plane."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from nnlib.figures.diagram import Diagram
from nnlib.figures.labels import draw_labels
from nnlib.figures.rasters import draw_pixels
from nnlib.figures.regions import PLANE
from nnlib.figures.shapes import SQUARE, Shapes, circles, draw_shapes
from nnlib.figures.style import (
    ACTIVATION,
    FAINT,
    HIGHLIGHT,
    INK,
    MUTED,
    NEGATIVE,
    POSITIVE,
    SIGNED,
    colored,
)
from nnlib.network import Array

Unit = tuple[int, int]  # layer and unit, both from 1
WIDEST_EDGE = 4.5
EDGE_LEVELS = 16  # edges of one level and sign are drawn together


class MapDiagram(Diagram):
    """A diagram whose units are squares, joined side to side."""

    def __init__(self, sheet: Axes, sizes: Sequence[int]) -> None:
        super().__init__(sheet, sizes, radius=24)
        self.centers = {
            (layer, unit): np.array(self.position(layer, unit))
            for layer in self.layers
            for unit in range(1, sizes[layer - 1] + 1)
        }

    def unit_at(self, x: float, y: float) -> Unit | None:
        hits = (u for u, at in self.centers.items() if np.abs(at - (x, y)).max() <= self.radius)
        return next(hits, None)

    def draw_maps(self, activations: list[Array]) -> None:
        """Fill the squares, given every layer's activations at PLANE's points."""
        for layer, A in enumerate(activations, 1):
            values = PLANE.image(A).transpose(2, 0, 1)
            tiles = colored(values, ACTIVATION) if layer > 1 else colored(values, SIGNED, -5, 5)
            self._draw_column(layer, tiles)
        biases = np.array([self.position(layer, 0) for layer in self.layers[:-1]])
        frames = [self._squares(list(self.centers), 0.5), circles(biases, self.radius)]
        draw_shapes(self.sheet, [Shapes(frames[0], MUTED, 1), Shapes(frames[1], FAINT, 1.5)])
        inputs = [(*self.position(1, j), f"$x_{j}$", INK) for j in (1, 2)]
        draw_labels(self.sheet, inputs + [(x, y, "+1", MUTED) for x, y in biases])

    def draw_pick(self, unit: Unit) -> None:
        draw_shapes(self.sheet, [Shapes(self._squares([unit], 4), INK, 1, HIGHLIGHT)], zorder=-1)

    def draw_entries(self, matrices: list[Array], largest: float, flow: float | None) -> None:
        """One edge for each entry. Arrowheads stand `flow` of the way back along them, if given."""
        values = np.concatenate([matrix.ravel() for matrix in matrices])
        lines = [
            (self.position(layer, j), self.position(layer + 1, i))
            for layer in self.layers[:-1]
            for i, j in self.edges(layer)
        ]
        sides = np.array([(self.radius, 0), (-self.radius, 0)])
        draw_signed_lines(self.sheet, lines + sides, values / largest, flow)

    def _squares(self, units: list[Unit], margin: float) -> Array:
        return np.array([self.centers[unit] + (self.radius + margin) * SQUARE for unit in units])

    def _draw_column(self, layer: int, tiles: Array) -> None:
        """A layer's tiles as a single image, with clear rows between them."""
        left, top = self.centers[layer, 1] - self.radius
        side, cells = 2 * self.radius, tiles.shape[1]
        height = (len(tiles) - 1) * self._spacing + side
        unit, depth = np.divmod(np.arange(0.25, height, 0.5), self._spacing)
        rows = tiles[unit.astype(int), (depth / side * cells).astype(int).clip(0, cells - 1)]
        rows[depth > side] = 0
        draw_pixels(self.sheet, rows, (left, top, side, height))


def draw_signed_lines(sheet: Axes, lines: Array, values: Array, flow: float | None = None) -> None:
    """Lines, (n, 2, 2), colored by sign, and widest for values of ±1 and beyond."""
    strengths = np.sqrt(np.abs(values).clip(0, 1))  # so that a hundredth is still seen
    levels = np.copysign(np.maximum(np.round(strengths * EDGE_LEVELS), 0.1), values) / EDGE_LEVELS
    groups = []
    for level in sorted(np.unique(levels), key=abs):
        chosen, width = lines[levels == level], 0.3 + WIDEST_EDGE * abs(level)
        color = (NEGATIVE if level < 0 else POSITIVE, 0.15 + 0.75 * abs(level))
        groups.append(Shapes(chosen, color, width))
        if flow is not None:
            groups.append(Shapes(_arrowheads(chosen, flow, 1.5 + 1.3 * width), color, fill=color))
    draw_shapes(sheet, groups)


def _arrowheads(lines: Array, flow: float, size: float) -> Array:
    back = lines[:, 0] - lines[:, 1]
    places = lines[:, 1] + (0.15 + 0.7 * flow) * back
    back *= size / np.linalg.norm(back, axis=1, keepdims=True)
    across = back[:, ::-1] * (1, -1)
    return np.stack([places + back, places - back + across, places - back - across], axis=1)
