"""With two inputs, every example is a point of a plane, and a unit is a map over that plane."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Colormap

from nnlib.figures.rasters import Box, draw_pixels
from nnlib.figures.style import ACTIVATION, colored
from nnlib.network import Array


class Plane:
    """The square from low to high in both inputs, cut into side × side cells.

    `points` holds the cells' centers, one a row, ready for `forward`. Any one column of the
    activations that come back is a unit's map.
    """

    def __init__(self, low: float, high: float, side: int = 50) -> None:
        self.limits, self.side = (low, high), side
        self.ticks = low + (np.arange(side) + 0.5) * (high - low) / side
        x1, x2 = np.meshgrid(self.ticks, self.ticks[::-1])  # top row first, as in an image
        self.points = np.column_stack([x1.ravel(), x2.ravel()])

    def image(self, values: Array) -> Array:
        """One value or color for each point, as rows and columns."""
        return values.reshape(self.side, self.side, *values.shape[1:])

    def draw_map(
        self, ax: Axes, values: Array, box: Box | None = None, colormap: Colormap = ACTIVATION
    ) -> None:
        """Color the box (x, y, width, height), or the whole axes, by values from 0 to 1."""
        draw_pixels(ax, colored(self.image(values), colormap), box, smooth=True)
