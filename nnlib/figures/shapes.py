"""Many lines and polygons at once, for animations: a collection takes far longer to set up."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.path import Path

from nnlib.network import Array

_TURN = np.linspace(0, 2 * np.pi, 21)
CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])


class Shapes(NamedTuple):
    """Outlines, (n, corners, 2), that share one look. A NaN breaks a line."""

    outlines: Array
    color: Any
    width: float = 0
    fill: Any = None


class _Painter(Artist):
    def __init__(self, groups: Sequence[Shapes], zorder: float) -> None:
        super().__init__()
        self.groups, self.zorder = groups, zorder

    def draw(self, renderer: Any) -> None:
        if not self.get_visible():
            return
        pen, transform = renderer.new_gc(), self.get_transform().frozen()
        pen.set_snap(False)
        for outlines, color, width, fill in self.groups:
            gaps = np.full((len(outlines), 1, 2), np.nan)
            path = Path(np.concatenate([outlines, gaps], axis=1).reshape(-1, 2))
            path.should_simplify = False
            pen.set_foreground(color)
            pen.set_linewidth(width)
            renderer.draw_path(pen, path, transform, None if fill is None else to_rgba(fill))


def draw_shapes(ax: Axes, groups: Sequence[Shapes], zorder: float = 1) -> None:
    """Draw the groups in order. They are not clipped to the axes."""
    ax.add_artist(_Painter(groups, zorder))


def circles(centers: Array, radii: Array | float) -> Array:
    """An outline around each center."""
    return centers[:, None] + np.reshape(radii, (-1, 1, 1)) * CIRCLE
