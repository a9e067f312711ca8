"""Figures for the lesson on backpropagation: two ways to add up the examples' gradients."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from nnlib.figures.diagram import draw_matrix
from nnlib.figures.picture import Picture
from nnlib.figures.style import BACKWARD, FORWARD, INK, LARGE, MUTED, number
from nnlib.network import Array, weight_gradient

CELL = WIDTH, HEIGHT = 50, 34


def sum_of_examples(delta: Array, A: Array) -> Picture:
    """Three examples' tables of δ times a, and their sum. delta and A have a row for each."""
    picture = Picture(
        "Three multiplication tables, one for each example, with its deltas down the side and its "
        "activations along the top. They add up, entry by entry, to the matrix Δ.",
        height=175,
    )
    sheet = picture.sheet(0, 0, picture.width, picture.height)
    shares = [weight_gradient(*example) for example in zip(delta, A)]
    for t, share in enumerate(shares):
        left, top = 50 + 224 * t, 72
        sheet.text(left, 24, f"example {t + 1}", weight="bold", size=14)
        draw_matrix(sheet, share, (left, top), CELL, form=".2f")
        _write(sheet, left - 20, top - 14, r"$\delta\;\backslash\;a$", MUTED)
        for j, a in enumerate([1, *A[t]]):
            _write(sheet, left + (j + 0.5) * WIDTH, top - 14, f"{a:g}", FORWARD)
        for i, value in enumerate(delta[t]):
            _write(sheet, left - 20, top + (i + 0.5) * HEIGHT, number(value, ".1f"), BACKWARD)
        _write(sheet, left + 168 + 18 * (t == 2), top + HEIGHT, "++="[t], size=22)
        _write(sheet, left + WIDTH / 2, top + 2 * HEIGHT + 14, "bias", MUTED)
    sheet.text(718, 24, "their sum, Δ", weight="bold", size=14)
    draw_matrix(sheet, np.sum(shares, axis=0), (718, 72), CELL, form=".2f")
    return picture


def product_of_matrices(delta: Array, A: Array, i: int = 1, j: int = 1) -> Picture:
    """The same sum as one matrix product, with the row and column that make entry i, j marked."""
    A = np.insert(A, 0, 1, axis=1)
    Delta = delta.T @ A
    terms = " + ".join(f"({number(d, 'g')})({a:g})" for d, a in zip(delta[:, i - 1], A[:, j]))
    sentence = f"{terms} = {number(Delta[i - 1, j])}"
    picture = Picture(
        f"The transposed deltas times the activations give Δ. One entry is marked: {sentence}.",
        height=215,
        width=760,
    )
    sheet = picture.sheet(0, 0, picture.width, picture.height)
    for left, matrix, title, note, form, (row, column, rows, columns) in [
        (40, delta.T, "deltas, transposed", "examples across", ".1f", (i - 1, 0, 1, len(A))),
        (300, A, "activations", "examples down", ".1f", (0, j, len(A), 1)),
        (560, Delta, "Δ", "the shape of Θ", ".2f", (i - 1, j, 1, 1)),
    ]:  # fmt: skip
        top = 112 - len(matrix) * HEIGHT / 2
        sheet.text(left, 24, title, weight="bold", size=14)
        sheet.text(left, 44, note, color=MUTED)
        draw_matrix(sheet, matrix, (left, top), CELL, form=form)
        corner = (left + column * WIDTH, top + row * HEIGHT)
        sheet.add_patch(
            Rectangle(corner, columns * WIDTH, rows * HEIGHT, fill=False, ec=INK, lw=2.5, zorder=3)
        )
    _write(sheet, 245, 112, "×", size=22)
    _write(sheet, 505, 112, "=", size=22)
    _write(sheet, 375, 192, sentence, size=LARGE)
    return picture


def timings(seconds: Mapping[str, float]) -> Picture:
    """A bar for each named time, compared with the shortest."""
    picture = Picture(f"Bars for the times just measured: {' and '.join(seconds)}.", 150, 760)
    milliseconds = 1000 * np.array(list(seconds.values()))
    ax = picture.axes(170, 14, 570, 86, xlabel="milliseconds for one gradient")
    bars = ax.barh(list(seconds), milliseconds, 0.6, color=BACKWARD)
    ratios = milliseconds / milliseconds.min()
    notes = [f", {ratio:.1f} times as long" * int(ratio > 1) for ratio in ratios]
    ax.bar_label(
        bars, [f"{time:.1f} ms{note}" for time, note in zip(milliseconds, notes)], padding=6
    )
    ax.set(xlim=(0, 1.6 * milliseconds.max()), ylim=(len(seconds) - 0.5, -0.5))
    ax.tick_params(axis="y", labelcolor=INK, length=0)
    return picture


def _write(sheet: Axes, x: float, y: float, text: str, color: str = INK, size: int = 13) -> None:
    sheet.text(x, y, text, color=color, size=size, ha="center", va="center")
