"""Figures for the lesson on unrolling: weight matrices, and the vector that holds them."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes

from nnlib.figures.diagram import draw_matrix
from nnlib.figures.labels import draw_labels
from nnlib.figures.picture import Picture
from nnlib.figures.regions import PLANE, dots, draw_regions, plane_axes
from nnlib.figures.shapes import SQUARE, Shapes, draw_shapes
from nnlib.figures.style import FAINT, HIGHLIGHT, INK, LARGE, MUTED, SMALL, number
from nnlib.network import Array, accuracy, forward, predict, reroll, unroll
from nnlib.network.unrolling import Order

Weight = tuple[int, int, int]  # l, i, j of Θ⁽ˡ⁾_ij
ORDER_NAMES: dict[Order, str] = {"C": "row by row", "F": "column by column"}
LARGEST_WEIGHT = 8  # gets the deepest tint


def reading_orders(theta: Array) -> Picture:
    """A small matrix read along its rows and down its columns, and the two vectors that result."""
    vectors = {order: unroll([theta], order) for order in ORDER_NAMES}
    readings = [f"{ORDER_NAMES[order]} as {vector.tolist()}" for order, vector in vectors.items()]
    picture = Picture(f"One matrix, read {' and '.join(readings)}.", height=230, width=800)
    rows, columns = np.indices(theta.shape)
    for left, (order, vector), user in zip([30, 440], vectors.items(), ["numpy", "Octave"]):
        sheet = picture.sheet(
            left, 34, 340, 190, f"{ORDER_NAMES[order].capitalize()}, as in {user}"
        )
        draw_matrix(sheet, theta, (60, 12), (70, 50), theta.max(), "g")
        draw_matrix(sheet, vector[None], (0, 146), (55, 34), theta.max(), "g")
        path = np.column_stack([95 + 70 * columns.ravel(order), 37 + 50 * rows.ravel(order)])
        arrow = {"arrowstyle": "-|>", "color": INK, "shrinkA": 12, "shrinkB": 12}
        for start, end in pairwise(path):
            sheet.annotate("", end, start, arrowprops=arrow)
    return picture


def vector_cuts(sizes: Sequence[int]) -> Picture:
    """A network's matrices to scale, above the stretch of the vector that each fills."""
    shapes = [(after, before + 1) for before, after in pairwise(sizes)]
    cuts = np.cumsum([0, *np.prod(shapes, axis=1)])
    picture = Picture(
        f"The matrices of a {'-'.join(map(str, sizes))} network, end to end in a vector of "
        f"{cuts[-1]} weights, which is cut at {' and '.join(map(str, cuts[1:-1]))}.",
        height=270,
    )
    sheet = picture.sheet(30, 10, 820, 250)
    weights = np.random.default_rng(0).uniform(-0.6, 0.6, cuts[-1])
    x = 760 * cuts / cuts[-1]
    draw_matrix(sheet, weights[None], (0, 190), (760 / cuts[-1], 26), form=None)
    for layer, theta in enumerate(reroll(weights, sizes)):
        (rows, columns), middle = theta.shape, (x[layer] + x[layer + 1]) / 2
        left, right, top = middle - 5.5 * columns, middle + 5.5 * columns, 145 - 11 * rows
        draw_matrix(sheet, theta, (left, top), (11, 11), form=None)
        name = rf"$\Theta^{{({layer + 1})}}$: {rows} × {columns}"
        sheet.text(middle, top - 10, name, ha="center", size=LARGE)
        sheet.fill([left, right, x[layer + 1], x[layer]], [147, 147, 188, 188], color=FAINT, lw=0)
    sheet.vlines(x, 190, 224, INK, linewidth=1.5, clip_on=False)
    draw_labels(sheet, [(at, 236, str(cut), INK) for at, cut in zip(x, cuts)])
    sheet.text(-20, 208, r"$\theta$", size=LARGE)
    return picture


def predictions(networks: Mapping[str, list[Array]], X: Array, y: Array) -> Picture:
    """How each titled network divides the plane, and how many of the examples it gets right."""
    alt = f"The examples, on the regions that a network predicts: {'; '.join(networks)}."
    picture = Picture(alt, height=320, width=20 + 285 * len(networks))
    for place, (title, thetas) in enumerate(networks.items()):
        ax = plane_axes(picture, 45 + 285 * place, 30, 240, title=title)
        ax.set_xlabel(_draw_prediction(ax, thetas, X, y))
    return picture


def _draw_prediction(ax: Axes, thetas: list[Array], X: Array, y: Array) -> str:
    """Draw the regions and the examples, and return the score in words."""
    draw_regions(ax, thetas[-1], forward(thetas, PLANE.points)[-2])
    draw_shapes(ax, dots(X, y, 0.09))
    return f"{accuracy(predict(thetas, X), y):.0%} right"


class Shelf:
    """Weight matrices side by side, and beside them what that network predicts."""

    CELL = np.array([42, 30])

    def __init__(
        self, picture: "UnrollerPicture", title: str, top: int, thetas: list[Array]
    ) -> None:
        self.page, self.top = picture.page, top
        lefts = 44 + np.cumsum([0, *(self.CELL[0] * theta.shape[1] + 48 for theta in thetas[:-1])])
        self.corners = [np.array([left, top + 22]) for left in lefts]
        self.plane = plane_axes(picture, 742, top, 124)
        self.page.text(660, top + 94, title, weight="bold", size=14, ha="center")
        for layer, left in enumerate(lefts, 1):
            self.page.text(left - 4, top + 42, rf"$\Theta^{{({layer})}}$", ha="right")

    def center(self, weight: Weight) -> Array:
        layer, i, j = weight
        return self.corners[layer - 1] + self.CELL * (j + 0.5, i - 0.5)

    def draw_matrices(self, thetas: list[Array]) -> None:
        for theta, corner in zip(thetas, self.corners):
            draw_matrix(self.page, theta, tuple(corner), tuple(self.CELL), LARGEST_WEIGHT)

    def draw_prediction(self, thetas: list[Array], X: Array, y: Array) -> None:
        score = _draw_prediction(self.plane, thetas, X, y)
        draw_labels(self.page, [(660, self.top + 108, score, INK)])


class UnrollerPicture(Picture):
    """A trained network's matrices, the vector made of them, and the matrices cut from that."""

    VECTOR_CORNER, VECTOR_CELL = np.array([28, 186]), np.array([33.6, 30])

    def __init__(self, thetas: list[Array], X: Array, y: Array) -> None:
        super().__init__("The unroller.", height=420)
        self.thetas, self.X, self.y = thetas, X, y
        self.page = self.sheet(0, 0, self.width, self.height)
        self.before = Shelf(self, "Trained", 8, thetas)
        self.after = Shelf(self, "Rerolled", 272, thetas)
        self.before.draw_prediction(thetas, X, y)
        self.page.text(10, 207, r"$\theta$", size=LARGE)
        *cuts, size = np.cumsum([theta.size for theta in thetas])
        draw_labels(
            self.page, [(self.center(k)[0], 228, str(k), MUTED) for k in range(size)], SMALL
        )
        self.page.vlines([self.center(cut - 0.5)[0] for cut in cuts], 174, 238, MUTED, linewidth=2)

    def center(self, place: float) -> Array:
        """Of this element of the vector."""
        return self.VECTOR_CORNER + self.VECTOR_CELL * (place + 0.5, 0.5)

    def draw(
        self, vector: Array, rerolled: list[Array], weight: Weight, place: int, landing: Weight
    ) -> None:
        """Follow one weight to its place in the vector, and on to where it lands."""
        self.alt = (
            "A trained network's matrices, the vector they unroll to, and the matrices rerolled "
            f"from it, with what each network predicts. One weight is traced through place {place}."
        )
        stops = [
            (self.before.center(weight), Shelf.CELL),
            (self.center(place), self.VECTOR_CELL),
            (self.after.center(landing), Shelf.CELL),
        ]
        with self.frame():
            self.before.draw_matrices(self.thetas)
            self._draw_vector(vector)
            self.after.draw_matrices(rerolled)
            self.after.draw_prediction(rerolled, self.X, self.y)
            boxes = np.array([center + size / 2 * SQUARE for center, size in stops])
            trail = np.array([_elbow(*stops[0], *stops[1], 160), _elbow(*stops[1], *stops[2], 256)])
            draw_shapes(self.page, [Shapes(trail, INK, 1.5), Shapes(boxes, INK, 2, HIGHLIGHT)], 3)

    def _draw_vector(self, vector: Array) -> None:
        corner, cell = tuple(self.VECTOR_CORNER), tuple(self.VECTOR_CELL)
        draw_matrix(self.page, vector[None], corner, cell, 1.6 * LARGEST_WEIGHT, form=None)
        centers = map(self.center, range(len(vector)))
        numbers = [(x, y, number(value, ".1f"), INK) for (x, y), value in zip(centers, vector)]
        draw_labels(self.page, numbers, SMALL)  # draw_matrix's own would touch each other


def _elbow(start: Array, start_size: Array, end: Array, end_size: Array, y: float) -> list[Array]:
    """A line down from one cell's corner, across at height y, and down to another's."""
    start, end = start + start_size / 2, end + end_size / 2 * (1, -1)
    return [start, np.array([start[0], y]), np.array([end[0], y]), end]
