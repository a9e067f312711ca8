"""Figures for training a digit recognizer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from nnlib.figures.labels import draw_labels
from nnlib.figures.picture import Picture
from nnlib.figures.rasters import draw_pixels, draw_tiles, square, weight_tiles
from nnlib.figures.style import (
    INK,
    INKED,
    MUTED,
    PAPER,
    SMALL,
    TRAINING,
    VALIDATION,
    colored,
)
from nnlib.network import Array

SETS = {"training": TRAINING, "validation": VALIDATION}
MISTAKE_COLUMNS, MISTAKE_ROWS = 6, 2
MOST_LABELED_CLASSES = 12


@dataclass
class Report:
    """A run so far. Each cost and accuracy is a (training, validation) pair."""

    iterations: list[int] = field(default_factory=list)
    costs: list[list[float]] = field(default_factory=list)
    accuracies: list[list[float]] = field(default_factory=list)
    first_theta: Array = field(init=False)
    predicted: Array = field(init=False)  # for the validation examples


class LabPicture(Picture):
    """Learning curves, hidden units, the confusion matrix and some mistakes."""

    def __init__(self, X_val: Array, y_val: Array, num_classes: int, iterations: int) -> None:
        super().__init__("The digit lab.", height=420)
        self.X_val, self.y_val, self.num_classes = X_val, y_val, num_classes
        self.cost = self.axes(44, 52, 216, 124)
        guessing = np.log(num_classes) + 1  # a little above what guessing costs
        self.cost.set(xlim=(0, iterations), ylim=(0, guessing))
        self.accuracy = self.axes(44, 250, 216, 128, xlabel="iteration")
        # The top of the scale is stretched, because that is where runs differ.
        self.accuracy.set_yscale("function", functions=(lambda p: p**3, np.cbrt))
        self.accuracy.set(xlim=(0, iterations), ylim=(0, 100), yticks=[0, 60, 80, 90, 100])
        for ax, title in (self.cost, "Cost, without penalty"), (self.accuracy, "Accuracy, %"):
            ax.set_title(title, x=-0.12, pad=30)
            ax.grid(axis="y")
            ax.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))

        self.units = self.sheet(288, 28, 312, 345, "Hidden units' weights")
        self.units.text(
            0, 366, "blue: ink here excites the unit; orange: calms it", size=SMALL, color=MUTED
        )
        self.confusion = self.axes(654, 28, 216, 186, title="Confusion (validation)")
        edge = num_classes - 0.5
        ticks = range(0, num_classes, -(-num_classes // MOST_LABELED_CLASSES))
        self.confusion.set(xlim=(-0.5, edge), ylim=(edge, -0.5), xticks=ticks, yticks=ticks)
        self.confusion.set(xlabel="read as", ylabel="label")
        self.confusion.tick_params(length=0)
        self.mistakes = self.sheet(622, 288, 252, 126, "Misread (label→read as)")

    def draw(self, report: Report, pinned: Report | None) -> None:
        self.alt = (
            "Learning curves, the hidden units as pictures, a confusion matrix and misread digits. "
            f"The network has {len(report.first_theta)} hidden units."
        )
        with self.frame():
            if pinned:
                self._draw_curves(pinned, linestyle=(0, (2, 2)), linewidth=1.3)
            self._draw_curves(report)
            self._draw_readout(self.cost, [f"{J:.2f}" for J in report.costs[-1]])
            self._draw_readout(self.accuracy, [f"{100 * a:.1f}" for a in report.accuracies[-1]])
            draw_tiles(self.units, weight_tiles(square(report.first_theta[:, 1:])))
            self._draw_confusion(report.predicted)
            self._draw_mistakes(report.predicted)

    def _draw_curves(self, report: Report, **style: Any) -> None:
        for column, color in enumerate(SETS.values()):
            costs, accuracies = np.array([report.costs, report.accuracies])[:, :, column]
            self.cost.plot(report.iterations, costs, color=color, **style)
            self.accuracy.plot(report.iterations, 100 * accuracies, color=color, **style)

    def _draw_readout(self, ax: Axes, values: list[str]) -> None:
        for x, (name, color), value in zip([-0.12, 0.45], SETS.items(), values):
            ax.text(x, 1.08, f"{name} {value}", transform=ax.transAxes, color=color)

    def _draw_confusion(self, predicted: Array) -> None:
        counts = np.zeros((self.num_classes, self.num_classes), int)
        np.add.at(counts, (self.y_val, predicted), 1)
        shades = np.sqrt(counts / counts.sum(axis=1, keepdims=True).clip(1))
        draw_pixels(self.confusion, colored(shades, INKED))
        if self.num_classes <= MOST_LABELED_CLASSES:
            cells = np.argwhere(counts)
            draw_labels(
                self.confusion,
                [
                    (j, i, str(counts[i, j]), PAPER if shades[i, j] > 0.55 else INK)
                    for i, j in cells
                ],
                size=min(11, 32 / len(str(counts.max()))),
            )

    def _draw_mistakes(self, predicted: Array) -> None:
        wrong = np.flatnonzero(predicted != self.y_val)[: MISTAKE_COLUMNS * MISTAKE_ROWS]
        labels = []
        for place, example in enumerate(wrong):
            row, column = divmod(place, MISTAKE_COLUMNS)
            x, y = 42 * column, 62 * row
            draw_pixels(self.mistakes, colored(square(self.X_val[example]), INKED), (x, y, 40, 40))
            labels.append((x + 20, y + 48, f"{self.y_val[example]}→{predicted[example]}", INK))
        draw_labels(self.mistakes, labels, size=SMALL)


def descent_curves(costs: Mapping[str, Sequence[float]]) -> Picture:
    """J against the work done, one labeled line for each way of training."""
    picture = Picture(f"J falling step by step under {' and '.join(costs)}.", 300, 680)
    ax = picture.axes(60, 20, 590, 230, xlabel="gradients computed", ylabel="cost J", ylim=(0, 7.5))
    for (name, values), style in zip(costs.items(), ["--", "-", ":"]):
        ax.plot(values, style, color=TRAINING, label=name)
    ax.set_xlim(left=0)
    ax.legend()
    return picture


def validation_curves(lams: Sequence[float], costs: ArrayLike, accuracies: ArrayLike) -> Picture:
    """Cost and accuracy against λ. Each has a row for each λ: (training, validation)."""
    picture = Picture(
        "Training and validation cost and accuracy against λ. The two sets are far apart at "
        "small λ, and close together but both poor at large λ.",
        height=310,
    )
    cost = picture.axes(55, 34, 365, 225, title="Cost, without penalty", ylim=(-0.05, 2.1))
    accuracy = picture.axes(495, 34, 365, 225, title="Accuracy, %")
    accuracy.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    for ax, values in (cost, np.array(costs)), (accuracy, 100 * np.array(accuracies)):
        ax.set_xticks(range(len(lams)), [f"{lam:g}" for lam in lams])
        ax.set_xlabel("λ")
        ax.grid(axis="y")
        for column, (name, color) in enumerate(SETS.items()):
            ax.plot(values[:, column], "os"[column] + "-", color=color, label=name)
    cost.legend(loc="upper center")
    return picture


def hidden_units(first_thetas: Mapping[str, Array]) -> Picture:
    """For each titled Θ⁽¹⁾, its rows as pictures."""
    picture = Picture(f"Hidden units' weights as pictures, at {', '.join(first_thetas)}.", 315)
    width = (picture.width - 20) / len(first_thetas)
    for place, (title, theta) in enumerate(first_thetas.items()):
        sheet = picture.sheet(20 + place * width, 34, width - 20, 270, title)
        draw_tiles(sheet, weight_tiles(square(theta[:, 1:])))
    return picture
