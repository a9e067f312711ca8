"""Labeled points in the plane, and the regions into which a network divides it."""

from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array

from nnlib.data.point_clouds import REACH
from nnlib.figures.picture import Picture
from nnlib.figures.plane import Plane
from nnlib.figures.rasters import draw_pixels
from nnlib.figures.shapes import Shapes, circles, draw_shapes
from nnlib.figures.style import INK, MUTED, NEGATIVE, POSITIVE
from nnlib.network import Array, sigmoid

PLANE = Plane(-1.05 * REACH, 1.05 * REACH, side=56)
CLASS_COLORS = to_rgba_array([NEGATIVE, POSITIVE, INK])
DOT_RADIUS = 0.08
DEEPEST_TINT = 0.3  # pale enough to see the points on


def plane_axes(picture: Picture, left: float, top: float, side: float, **settings: Any) -> Axes:
    """A square plot of the plane. Each axis is named where its 0 would stand, to save room."""
    ax = picture.axes(left, top, side, side, xlim=PLANE.limits, ylim=PLANE.limits, **settings)
    for axis, name in (ax.xaxis, "$x_1$"), (ax.yaxis, "$x_2$"):
        axis.set_ticks([-REACH, 0, REACH], [f"−{REACH}", name, f"{REACH}"])
    ax.spines[:].set(visible=True, color=MUTED)
    return ax


def draw_regions(ax: Axes, theta: Array, A: Array) -> None:
    """Tint the plane by the label predicted, deeper where it wins by more, and draw the borders.

    theta holds the output layer's weights, and A the activations that feed it at PLANE's points.
    """
    Z = A @ theta[:, 1:].T + theta[:, 0]  # z gives a smooth border even where h jumps
    Z = np.column_stack([-Z, Z]) if len(theta) == 1 else Z
    ranked = sigmoid(np.sort(Z))
    tint = DEEPEST_TINT * (ranked[:, -1:] - ranked[:, -2:-1])
    pixels = 255 * (1 - tint * (1 - CLASS_COLORS[Z.argmax(axis=1)]))
    draw_pixels(ax, PLANE.image(pixels.astype(np.uint8)), smooth=True)
    borders = []
    for label in range(Z.shape[1] - 1):  # the last region's border is made of the others'
        lead = PLANE.image(Z[:, label] - np.delete(Z, label, axis=1).max(axis=1))
        lines = contour_generator(PLANE.ticks, PLANE.ticks[::-1], lead).lines(0)
        borders += [Shapes(np.array([line]), INK, 1) for line in lines]
    draw_shapes(ax, borders)


def dots(X: Array, y: Array, radius: float = DOT_RADIUS, hollow: bool = False) -> list[Shapes]:
    """The examples, colored by label."""
    groups = [(circles(X[y == label], radius), color) for label, color in enumerate(CLASS_COLORS)]
    return [
        Shapes(outlines, color, 0.7) if hollow else Shapes(outlines, color, fill=color)
        for outlines, color in groups
    ]
