"""Many short labels at once. Each is typeset once and then stamped, far faster than `ax.text`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.cbook import is_math_text
from matplotlib.font_manager import FontProperties

from nnlib.figures.style import NORMAL
from nnlib.network import Array

Label = tuple[float, float, str, str]  # x, y, text, color


class Labels(Artist):
    zorder = 4

    def __init__(self, labels: Sequence[Label], size: float) -> None:
        super().__init__()
        self.labels, self.size = labels, size

    def draw(self, renderer: Any) -> None:
        if not (self.get_visible() and self.labels):
            return
        centers = self.get_transform().transform([label[:2] for label in self.labels])
        context = renderer.new_gc()
        for (x, y), (_, _, text, color) in zip(centers, self.labels):
            stamp = _stamp(text, color, self.size, renderer.dpi)
            height, width, _ = stamp.shape
            renderer.draw_image(context, round(x - width / 2), round(y - height / 2), stamp)


def draw_labels(ax: Axes, labels: Sequence[Label], size: float = NORMAL) -> None:
    """Center each (x, y, text, color) on its point. The text is one line, and may be $math$."""
    ax.add_artist(Labels(labels, size))


def _stamp(text: str, color: str, size: float, dpi: float) -> Array:
    # Numbers seldom come twice, but their digits do.
    pieces = text if re.fullmatch(r"[−+\d.%]+", text) else [text]
    return np.hstack([_typeset(piece, color, size, dpi) for piece in pieces])


@lru_cache(maxsize=1024)
def _typeset(text: str, color: str, size: float, dpi: float) -> Array:
    font, math, em = FontProperties(size=size), is_math_text(text), size * dpi / 72

    def width_of(text: str) -> float:
        return RendererAgg(1, 1, dpi).get_text_width_height_descent(text, font, math)[0]

    # A lone character takes the room that it would in a line, so that characters can be joined.
    width = width_of(f"|{text}|") - width_of("||") if len(text) == 1 else width_of(text) + 3
    paper = RendererAgg(max(round(width), 1), int(2.2 * em), dpi)
    pen = paper.new_gc()
    pen.set_foreground(color)
    paper.draw_text(pen, 0, round(1.46 * em), text, font, 0, math)  # centers a digit's height
    return np.array(paper.buffer_rgba())[::-1]
