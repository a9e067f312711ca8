"""Units as maps over the plane of two inputs, whose corners are the cases of a logic gate."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from nnlib.figures.labels import draw_labels
from nnlib.figures.picture import Picture
from nnlib.figures.plane import Plane
from nnlib.figures.style import INK, MUTED, NEGATIVE, PAPER, POSITIVE, number
from nnlib.network import Array, forward, predict

PLANE = Plane(-0.3, 1.3, side=48)
CORNERS = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
GATES = {"XOR": [0, 1, 1, 0], "XNOR": [1, 0, 0, 1], "OR": [0, 1, 1, 1], "AND": [0, 0, 0, 1]}


def single_units(rows: Mapping[str, Array]) -> Picture:
    """For each gate, the map of the unit with that row of weights."""
    picture = Picture(
        f"One unit each tries {', '.join(rows)}. A unit is off on one side of a straight line and "
        "on at the other, and no line separates the corners of XOR.",
        height=300,
    )
    for place, (gate, row) in enumerate(rows.items()):
        weights = ", ".join(number(weight, ".3g") for weight in row)
        right = np.sum(predict([np.array([row])], CORNERS) == GATES[gate])
        ax = _square(picture, 60 + 285 * place, 34, 210, f"{gate}: {right} of 4 right", "x")
        ax.text(0.5, -0.19, f"weights {weights}", transform=ax.transAxes, ha="center")
        _draw_map(ax, forward([np.array([row])], PLANE.points)[-1][:, 0])
        _draw_targets(ax, CORNERS, GATES[gate])
    return picture


class UnitMapsPicture(Picture):
    """A 2-2-1 network whose units are maps, and the corners as its output unit sees them."""

    def __init__(self) -> None:
        super().__init__("Each unit's map over the plane.", height=340)
        self.wires = self.sheet(0, 0, 880, 340)
        self.hidden = [
            _square(self, 45, top, 112, f"Hidden unit {unit}", "x")
            for unit, top in [(1, 26), (2, 188)]
        ]
        self.hidden[0].set_xlabel("")
        self.output = _square(self, 300, 52, 232, "The output, h", "x")
        self.output.yaxis.set(ticks_position="right", label_position="right")
        self.seen = _square(self, 635, 52, 232, "What the output unit sees", "a")

    def draw(self, activations: list[Array], at_corners: Array, last: Array, gate: str) -> None:
        """The activations are over PLANE, and `at_corners` holds the hidden layer's at CORNERS."""
        _, hidden, output = activations
        self.alt = (
            "Two hidden units and the output as maps over the plane, each with a line where it is "
            f"0.5, and the four corners of {gate}, also as the hidden units place them."
        )
        with self.frame():
            for ax, values in zip([*self.hidden, self.output], [*hidden.T, *output.T]):
                _draw_map(ax, values)
            for ax in self.hidden:
                ax.plot(*CORNERS.T, "o", color=INK, markeredgecolor=PAPER)
            _draw_targets(self.output, CORNERS, GATES[gate])
            _draw_map(self.seen, forward([last], PLANE.points)[-1][:, 0])
            _draw_targets(self.seen, at_corners, GATES[gate])
            self._draw_wires(last[0, 1:])

    def _draw_wires(self, weights: Array) -> None:
        lines = [[(160, y), (297, 168)] for y in (82, 244)]
        colors, widths = np.where(weights < 0, NEGATIVE, POSITIVE), 0.5 + np.abs(weights) / 3
        self.wires.add_collection(LineCollection(lines, colors=colors, linewidths=widths))
        labels = [(244, y, "× " + number(w, ".3g"), INK) for y, w in zip((108, 228), weights)]
        draw_labels(self.wires, labels, 14)


def _square(picture: Picture, left: int, top: int, side: int, title: str, letter: str) -> Axes:
    ax = picture.axes(left, top, side, side, title=title, xlim=PLANE.limits, ylim=PLANE.limits)
    ax.set(xticks=[0, 1], yticks=[0, 1])
    ax.set_xlabel(f"${letter}_1$", labelpad=-10, size=15)
    ax.set_ylabel(f"${letter}_2$", labelpad=0, size=15, rotation=0, va="center")
    ax.spines[:].set(visible=True, color=MUTED)
    return ax


def _draw_map(ax: Axes, values: Array) -> None:
    """A unit's activations, with a line where they cross 0.5."""
    PLANE.draw_map(ax, values)
    lines: Any = contour_generator(PLANE.ticks, PLANE.ticks, PLANE.image(values)[::-1]).lines(0.5)
    ax.add_collection(LineCollection(lines, colors=INK, linewidths=1.2), autolim=False)


def _draw_targets(ax: Axes, points: Array, targets: list[int]) -> None:
    """A 1 is a disk and a 0 is a square, whose corners still show if a disk lands on it."""
    ones, zeros = points[np.equal(targets, 1)], points[np.equal(targets, 0)]
    for group, marker, color in [(zeros, "s", NEGATIVE), (ones, "o", POSITIVE)]:
        ax.plot(*group.T, marker, color=color, markersize=22, markeredgecolor=PAPER)
    uncovered = [point for point in zeros if np.linalg.norm(ones - point, axis=1).min() > 0.08]
    labels = [(x, y, "0", PAPER) for x, y in uncovered] + [(x, y, "1", PAPER) for x, y in ones]
    draw_labels(ax, labels, 14)
