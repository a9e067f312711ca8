"""The bug hunt's picture: a falling cost, and backprop against the estimate, weight by weight."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle

from nnlib.figures.labels import Label, draw_labels
from nnlib.figures.picture import Picture
from nnlib.figures.style import (
    BACKWARD,
    FAINT,
    HIGHLIGHT,
    INK,
    MUTED,
    PAPER,
    SMALL,
    TRAINING,
    number,
)
from nnlib.network import Array

TOLERANCE = 1e-7  # far above the estimate's own error, and far below any fault's
CELL = np.array([43, 28])
GAP, HEADER = 24, 40  # between the matrices, and above them
ERROR = LinearSegmentedColormap.from_list("error", [PAPER, BACKWARD])


def disagree(gradient: Array, estimate: Array) -> Array:
    """True for each weight at which two gradients differ."""
    return ~np.isclose(gradient, estimate, rtol=0, atol=TOLERANCE)


def cell_texts(gradient: Array, estimate: Array) -> list[str]:
    """For each weight, a tick where the two agree and their ratio where they do not."""
    with np.errstate(divide="ignore", invalid="ignore"):
        ratios = gradient / estimate
    texts = [number(ratio, ".2f" if abs(ratio) < 9.995 else ".0f") for ratio in ratios]
    texts = ["≈1" if text == "1.00" else text for text in texts]
    return [text if off else "✓" for text, off in zip(texts, disagree(gradient, estimate))]


class HuntPicture(Picture):
    """The evidence of a round. Call the `draw_` methods inside a frame."""

    def __init__(self, thetas: Sequence[Array], steps: int) -> None:
        super().__init__(
            "A cost that falls in training, a map of backprop's error at every weight, "
            "and the five lines of backprop, one of which hides a fault.",
            height=400,
        )
        self.curve = self.axes(52, 30, 180, 140, title="Training", xlabel="step", ylabel="J")
        self.curve.set(xlim=(0, steps), ylim=(1.4, 2.8), yticks=[1.5, 2, 2.5])
        self.notes = self.sheet(12, 240, 220, 140, "Checks so far")
        draw_labels(self.notes, [(95, 20, "m = 1", INK), (177, 20, "m > 1", INK)])
        draw_labels(self.notes, [(24, 59, "λ = 0", INK), (24, 105, "λ > 0", INK)])
        self.upper = self.sheet(262, 30, 610, 180, "This backprop ÷ the numerical estimate")
        self.lower = self.sheet(262, 240, 610, 156)

        self._corners: list[Array] = []
        self._headings: list[Label] = []
        left = 0
        for layer, theta in enumerate(thetas, 1):
            self._corners += [CELL * (j, i) + (left, HEADER) for i, j in np.ndindex(theta.shape)]
            width = CELL[0] * theta.shape[1]
            self._headings += [
                (left + CELL[0] / 2, HEADER - 11, "bias", MUTED),
                (left + width / 2, HEADER - 20, rf"$\Theta^{{({layer})}}$", INK),
            ]
            left += width + GAP
        self.upper.text(610, 150, "✓ they agree\ndarker: further apart", color=MUTED, ha="right",
                        va="center", size=SMALL)  # fmt: skip

    def draw_costs(self, costs: Sequence[float], right_costs: Sequence[float] | None) -> None:
        self.curve.plot(costs, color=TRAINING)
        if right_costs:
            self.curve.plot(right_costs, color=INK, linestyle=":")
            draw_labels(self.curve, [(19, 2.7, "dotted: no fault", INK)], SMALL)

    def draw_notes(self, passed: Mapping[tuple[bool, bool], bool], now: tuple[bool, bool]) -> None:
        """What the check said at each kind of setting, (λ > 0, m > 1), with the current one lit."""
        kinds = [(False, False), (False, True), (True, False), (True, True)]
        words = {None: "?", True: "✓ passes", False: "✗ fails"}
        _draw_cells(
            self.notes,
            [np.array([54 + 82 * many, 36 + 46 * penalized]) for penalized, many in kinds],
            np.array([82, 46]),
            [HIGHLIGHT if kind == now else PAPER for kind in kinds],
            [words[passed.get(kind)] for kind in kinds],
        )

    def draw_unchecked(self) -> None:
        draw_labels(self.upper, self._headings)
        _draw_cells(self.upper, self._corners, CELL, [PAPER], ["?"] * len(self._corners))

    def draw_errors(self, gradient: Array, estimate: Array) -> None:
        self._draw_map(self.upper, gradient, estimate)

    def draw_imagined_errors(self, gradient: Array, estimate: Array, fault: str) -> None:
        self._head_lower(f"The map if {fault}")
        self._draw_map(self.lower, gradient, estimate)

    def draw_lines(self, formulas: Mapping[str, str], faulty: Mapping[str, str]) -> None:
        """Each step's formula, and beside it the faulty one, if it is known."""
        self._head_lower("What backprop should do" + (", and what this one did" if faulty else ""))
        labels = []
        for row, (step, formula) in enumerate(formulas.items()):
            y = 20 + 30 * row
            labels += [(45, y, step, MUTED), (215, y, f"${formula}$", INK)]
            if step in faulty:
                self.lower.add_patch(Rectangle((0, y - 15), 610, 30, color=HIGHLIGHT))
                labels.append((475, y, f"${faulty[step]}$", BACKWARD))
        draw_labels(self.lower, labels, 14)

    def _head_lower(self, heading: str) -> None:
        """A title in all but name: changing a real one would repaint the backdrop."""
        self.lower.text(0, -6, heading, size=14, weight="bold")

    def _draw_map(self, sheet: Axes, gradient: Array, estimate: Array) -> None:
        errors = abs(gradient - estimate) / (abs(gradient) + abs(estimate) + TOLERANCE)
        tints = ERROR(np.where(disagree(gradient, estimate), 0.18 + 0.37 * errors, 0))
        draw_labels(sheet, self._headings)
        _draw_cells(sheet, self._corners, CELL, tints, cell_texts(gradient, estimate))


def _draw_cells(
    sheet: Axes, corners: list[Array], size: Array, fills: Array | list[str], texts: list[str]
) -> None:
    outline = size * [(0, 0), (1, 0), (1, 1), (0, 1)]
    cells = [corner + outline for corner in corners]
    boxes = PolyCollection(cells, facecolors=fills, edgecolors=FAINT, clip_on=False)
    sheet.add_collection(boxes, autolim=False)
    centers = np.add(corners, size / 2)
    draw_labels(sheet, [(x, y, text, INK) for (x, y), text in zip(centers, texts)], SMALL)
