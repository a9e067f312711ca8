"""Figures for the lesson on the cost."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from nnlib.figures.diagram import Diagram, draw_matrix
from nnlib.figures.picture import Picture
from nnlib.figures.style import (
    FORWARD,
    INK,
    LARGE,
    MUTED,
    NEGATIVE,
    PAPER,
    PENALTY,
    POSITIVE,
    number,
)
from nnlib.network import Array


def layers_and_outputs(binary: Sequence[int], multi_class: Sequence[int]) -> Picture:
    """Two networks side by side, with their layers counted."""
    picture = Picture(
        f"Two networks, with layer sizes {list(binary)} and {list(multi_class)}. "
        "Every layer but the last also has a bias unit.",
        height=340,
    )
    for left, width, sizes, title in [
        (30, 290, binary, "2 classes"),
        (420, 420, multi_class, f"{multi_class[-1]} classes"),
    ]:
        sheet = picture.sheet(left, 34, width, 265, f"{title}: L = {len(sizes)}, K = {sizes[-1]}")
        diagram = Diagram(sheet, sizes)
        for layer, size in enumerate(sizes[:-1], 1):
            diagram.draw_edges(layer)
            diagram.draw_units(layer, [f"$x_{j + 1}$" for j in range(size)] if layer == 1 else [])
        outputs = ["$h$"] if sizes[-1] == 1 else [f"$h_{k + 1}$" for k in range(sizes[-1])]
        diagram.draw_units(len(sizes), outputs, ring=FORWARD)
        for layer, size in enumerate(sizes, 1):
            x, _ = diagram.position(layer, 1)
            sheet.text(x, 290, f"$s_{layer} = {size}$", ha="center", size=LARGE)
    return picture


def log_loss_curves() -> Picture:
    picture = Picture(
        "Log loss against the output h. It is 0 where h equals the target, and grows without "
        "limit toward the wrong end. Squared error never passes 1.",
        height=300,
        width=640,
    )
    ax = picture.axes(60, 20, 550, 230)
    _draw_log_loss(ax)
    h = np.linspace(0, 1, 100)
    ax.plot(h, (1 - h) ** 2, color=MUTED, linestyle=":", label="y = 1: squared error, (1 − h)²")
    ax.legend(loc="upper center")
    return picture


class CostPicture(Picture):
    """One example's cost, term by term."""

    def __init__(self) -> None:
        super().__init__("The terms of J.", height=340)
        self.curves = self.axes(55, 34, 270, 255, title="Each output's loss")
        _draw_log_loss(self.curves)
        self.curves.legend(loc="upper center", handlelength=1)
        self.weights = self.sheet(360, 34, 170, 255, "The weights, Θ")
        self.weights.text(26, 42, "bias", ha="center", color=MUTED)
        self.weights.plot([56, 56, 156, 156], [188, 196, 196, 188], color=PENALTY)
        self.weights.text(106, 216, "penalized", ha="center", color=PENALTY)
        self.bars = self.axes(625, 34, 230, 255, title="The terms of J", xlabel="cost")
        self.bars.set(ylim=(4.6, -0.6))
        self.bars.set_yticks(range(5), ["output 1", "output 2", "output 3", "penalty", "J"])

    def draw(self, h: Array, y: Array, losses: list[float], theta: Array, penalty: float) -> None:
        terms, J = [*losses, penalty], sum(losses) + penalty
        colors = [*np.where(y, POSITIVE, NEGATIVE), PENALTY]
        self.alt = (
            f"Three outputs on the log loss curves, a weight matrix, and bars for J = {J:.2f}."
        )
        self.bars.set_xlim(0, 8 if J < 6.3 else 26)
        with self.frame():
            self.curves.scatter(h, losses, s=330, c=colors[:3], zorder=3, clip_on=False)
            for k, point in enumerate(zip(h, losses), 1):
                self.curves.text(
                    *point, str(k), color=PAPER, weight="bold", ha="center", va="center"
                )
            draw_matrix(self.weights, theta, (0, 50), (52, 44), largest=3)
            self.bars.barh(range(4), terms, 0.6, color=colors)
            starts = np.cumsum([0, *terms[:-1]])
            self.bars.barh(4, terms, 0.6, starts, color=colors, edgecolor=PAPER)
            for row, value in enumerate([*terms, J]):
                weight = "bold" if row == 4 else "normal"
                self.bars.text(
                    value, row, " " + number(value), va="center", weight=weight, color=INK
                )


def _draw_log_loss(ax: Axes) -> None:
    h = np.linspace(0.004, 1, 300)
    ax.plot(h, -np.log(h), color=POSITIVE, label="y = 1: −log h")
    ax.plot(1 - h, -np.log(h), color=NEGATIVE, label="y = 0: −log(1 − h)")
    ax.set(xlim=(0, 1), ylim=(0, 5), xlabel="output h", ylabel="loss")
