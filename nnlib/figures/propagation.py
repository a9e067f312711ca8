"""Figures for the lesson on forward propagation."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from nnlib.figures.diagram import Diagram, draw_matrix
from nnlib.figures.labels import draw_labels
from nnlib.figures.picture import Picture
from nnlib.figures.style import (
    ACTIVATION,
    FORWARD,
    HIGHLIGHT,
    INK,
    LARGE,
    MUTED,
    PAPER,
    number,
)
from nnlib.network import Array, sigmoid


def one_unit(row: Array, x: Array) -> Picture:
    """A unit with this row of weights, bias first, at work on the input x."""
    z = row[0] + row[1:] @ x
    a = float(sigmoid(z))
    picture = Picture(
        f"A unit sums its weighted inputs to z = {z:g}, and the sigmoid turns that into {a:.3f}.",
        height=270,
    )
    sheet = picture.sheet(30, 34, 300, 200, "First a weighted sum")
    diagram = Diagram(sheet, [len(x), 1], radius=26)
    diagram.draw_weights(1, row[None], largest=1)
    diagram.draw_units(1, [number(value, ".3g") for value in x])
    diagram.draw_units(2, ["$z$"], ring=FORWARD)
    for j, weight in enumerate(row):
        middle = np.mean([diagram.position(1, j), diagram.position(2, 1)], axis=0)
        _write_on_plate(sheet, middle, "× " + number(weight, ".3g"))
    sheet.text(310, 100, f"= {number(z, '.3g')}", size=LARGE, va="center")
    ax = picture.axes(500, 34, 350, 190, title="Then the sigmoid", xlabel="z", ylabel="a = g(z)")
    span = np.linspace(-6, 6, 200)
    ax.plot(span, sigmoid(span), color=FORWARD)
    ax.plot([z, z, -6], [0, a, a], color=MUTED, linestyle=":", marker="o", markevery=[1])
    ax.text(-5.8, a + 0.04, f"a = {a:.3f}", size=LARGE)
    ax.set(xlim=(-6, 6), ylim=(0, 1.02), yticks=[0, 0.5, 1])
    return picture


def weight_in_matrix(theta: Array, layer: int, i: int, j: int) -> Picture:
    """One weight as a line of the network and as an entry of its matrix."""
    rows, columns = theta.shape
    picture = Picture(
        f"The weight from unit {j} of layer {layer} to unit {i} of layer {layer + 1} is "
        f"{theta[i - 1, j]:g}. It stands in row {i} and column {j} of the matrix.",
        height=280,
        width=800,
    )
    sheet = picture.sheet(40, 36, 280, 230)
    diagram = Diagram(sheet, [columns - 1, rows], radius=22)
    diagram.draw_edges(1, [(i, j)], colors=HIGHLIGHT, linewidths=14)
    diagram.draw_weights(1, theta, np.abs(theta).max())
    for side, size in enumerate(diagram.sizes, 1):
        diagram.draw_units(side, [str(unit + 1) for unit in range(size)])
        sheet.text(diagram.position(side, 1)[0], -10, f"layer {layer + side - 1}", ha="center")
    table = picture.sheet(520, 90, 80 * columns, 46 * rows)
    draw_matrix(table, theta, (0, 0), (80, 46), np.abs(theta).max())
    sources = ["bias", *(f"unit {unit}" for unit in range(1, columns))]
    for column, source in enumerate(sources):
        table.text(80 * column + 40, -8, f"from {source}\n$j$ = {column}", ha="center", size=12)
    for row in range(1, rows + 1):
        table.text(-10, 46 * row - 23, f"to unit {row}, $i$ = {row}", ha="right", va="center")
    table.text(40 * columns, -55, rf"$\Theta^{{({layer})}}$", ha="center", size=20)
    mark = Rectangle((80 * j, 46 * (i - 1)), 80, 46, fill=False, edgecolor=HIGHLIGHT, linewidth=6)
    table.add_artist(mark).set_clip_on(False)
    return picture


def layer_by_layer(activations: Sequence[Array]) -> Picture:
    """A network with one example's activations written in its units."""
    sizes = [len(a) for a in activations]
    picture = Picture(
        f"A network of sizes {sizes}. Each layer's activations are computed from the layer before.",
        height=330,
    )
    sheet = picture.sheet(70, 8, 740, 270)
    diagram = Diagram(sheet, sizes, radius=20)
    for layer, a in enumerate(activations, 1):
        if layer < len(sizes):
            diagram.draw_edges(layer)
        fill = ACTIVATION(0.6 * a) if layer > 1 else PAPER
        diagram.draw_units(
            layer, [number(value, ".2f" if layer > 1 else ".3g") for value in a], fill
        )
        source = f"g(z^{{({layer})}})" if layer > 1 else "x"
        x, _ = diagram.position(layer, 1)
        sheet.text(x, 305, f"$a^{{({layer})}} = {source}$", ha="center", size=LARGE)
    return picture


def all_examples(A: Array, theta: Array) -> Picture:
    """One layer's weighted sums for several examples, as a product of matrices."""
    weights, biases = theta[:, 1:].T, theta[:, :1].T
    Z = A @ weights + biases
    picture = Picture(
        f"A matrix of shape {A.shape} times one of shape {weights.shape}, plus a row of biases, "
        f"gives one of shape {Z.shape}: a row for each example, a column for each unit.",
        height=80 + 34 * len(A),
    )
    sheet = picture.sheet(0, 0, 880, picture.height)
    left, middle = 40, 36 + 17 * len(A)
    for matrix, name, note, then in [
        (A, "A", "a row for each example", "@"),
        (weights, "theta[:, 1:].T", "a column for each unit", "+"),
        (biases, "theta[:, 0]", "added to every row", "="),
        (Z, "Z", "examples by units", ""),
    ]:
        width, height = 52 * matrix.shape[1], 34 * len(matrix)
        draw_matrix(sheet, matrix, (left, middle - height / 2), largest=3, form=".2f")
        sheet.text(left + width / 2, 24, name, ha="center", family="DejaVu Sans Mono", size=15)
        draw_labels(sheet, [(left + width / 2, picture.height - 24, note, MUTED)])
        sheet.text(left + width + 38, middle, then, ha="center", va="center", size=20, color=INK)
        left += width + 76
    return picture


def _write_on_plate(sheet: Axes, point: Array, text: str) -> None:
    plate = {"boxstyle": "round", "facecolor": PAPER, "edgecolor": MUTED}
    sheet.text(point[0], point[1], text, ha="center", va="center", size=14, bbox=plate)
