"""Figures for the lesson on symmetry breaking."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.patches import Rectangle

from nnlib.figures.diagram import Diagram
from nnlib.figures.labels import draw_labels
from nnlib.figures.picture import Picture
from nnlib.figures.rasters import draw_tiles, square, weight_tiles
from nnlib.figures.style import BACKWARD, FAINT, FORWARD, INK, MUTED, TRAINING, number
from nnlib.network import Array, deltas, forward

BINS = np.linspace(0, 1, 22)  # an odd number of bins, so that 0.5 is in the middle of one
HIGHEST_COST = 8


class Snapshot(NamedTuple):
    """A network part of the way through its training."""

    first_theta: Array
    hidden_activations: Array
    costs: list[float]
    distinct_units: int
    accuracy: float


def twin_units(thetas: list[Array], X: Array, Y: Array) -> Picture:
    """The activations and the deltas of a small three-layer network, for one example."""
    picture = Picture(
        "A network whose weights are all equal. Its hidden units have equal activations going "
        "forward, and equal deltas going back.",
        height=270,
    )
    activations = forward(thetas, X)
    sizes = [A.shape[1] for A in activations]
    for left, title, color, values in [
        (30, "Forward: the same a", FORWARD, activations),
        (480, "Back: the same δ", BACKWARD, [np.empty((1, 0)), *deltas(thetas, activations, Y)]),
    ]:
        diagram = Diagram(picture.sheet(left, 36, 360, 225, title), sizes, radius=31)
        for layer, (row,) in enumerate(values, 1):
            labels = [number(value, ".3f") for value in row]
            diagram.draw_units(layer, labels, ring=color if labels else MUTED)
        for layer in diagram.layers[:-1]:
            diagram.draw_edges(layer)
    return picture


def path_between_minima(fractions: Array, costs: Sequence[float]) -> Picture:
    """J along the straight line from the best seed's weights to the worst's."""
    picture = Picture(
        "J along the straight line between the weights that two seeds ended with. It is about "
        "equally low at both ends, with a hill between them.",
        height=280,
        width=640,
    )
    ax = picture.axes(60, 20, 540, 210, ylabel="J", xlabel="fraction of the way between them")
    ax.plot(fractions, costs, color=TRAINING)
    ax.set(ylim=(0, 1.15 * max(costs)), xlim=(-0.1, 1.1))
    for end, name in [(0, "best seed"), (-1, "worst seed")]:
        ax.scatter(fractions[end], costs[end], color=TRAINING)
        ax.annotate(
            f"{name}\nJ = {costs[end]:.3f}",
            (fractions[end], costs[end]),
            (0, -10),
            textcoords="offset points",
            ha="center",
            va="top",
        )
    return picture


class StartsPicture(Picture):
    """A column for each start: its hidden units, its cost and its hidden activations."""

    def __init__(self, steps: int) -> None:
        super().__init__(
            "Networks trained from zeros, from one constant and from random weights: each one's "
            "hidden units as pictures, its cost, and a histogram of its hidden activations.",
            height=420,
        )
        self.columns = []
        titles = ["All weights 0", "All weights ε", "Random, from −ε to ε"]
        for left, title in zip([52, 334, 616], titles):
            units = self.sheet(left, 30, 252, 86, title)
            units.add_patch(Rectangle((0, 0), 250, 82, color=FAINT, clip_on=False, zorder=0))
            curve = self.axes(left, 156, 246, 110, xlim=(-3, steps + 3), ylim=(0, HIGHEST_COST))
            curve.set(xlabel="step", yticks=[0, 4, 8])
            histogram = self.axes(left, 322, 246, 52, xlim=(0, 1), ylim=(0, 1.05), yticks=[])
            histogram.set(xlabel="hidden activation", xticks=[0, 0.5, 1])
            self.columns.append((units, curve, histogram))
        self.columns[0][1].set_ylabel("J")
        self.columns[0][2].set_ylabel("count")

    def draw(self, snapshots: Sequence[Snapshot]) -> None:
        with self.frame():
            for (units, curve, histogram), shot in zip(self.columns, snapshots):
                draw_tiles(units, weight_tiles(square(shot.first_theta[:, 1:])))
                count = f"{shot.distinct_units} distinct unit{'s' * (shot.distinct_units > 1)}"
                draw_labels(units, [(126, 102, f"{count}, accuracy {shot.accuracy:.0%}", INK)], 14)
                curve.plot(shot.costs, color=TRAINING, marker="o", markevery=[-1])
                if shot.costs[-1] > HIGHEST_COST:
                    draw_labels(curve, [(50, 6.5, f"↑ J = {shot.costs[-1]:.0f}", TRAINING)])
                counts, _ = np.histogram(shot.hidden_activations, BINS)
                histogram.stairs(counts / counts.max(), BINS, fill=True, color=FORWARD)
