"""A figure that lasts, shows itself in a notebook, and can be repainted quickly."""

import base64
import io
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from nnlib.figures.style import PAPER

WIDTH = 880  # fits a 1366-pixel screen with JupyterLab's sidebar open
DENSITY = 2  # image pixels to a page pixel, for sharp text on a high-density screen

# matplotlib's math parser is shared by all figures, so one thread draws at a time.
_drawing = threading.RLock()


class Picture:
    """A matplotlib figure laid out in page pixels, with `alt` describing it in words.

    What is drawn inside `with picture.frame():` lasts until the next frame. All else is the
    backdrop, which is painted once, and again only when it gains an artist or an axes' limits or
    title change.
    """

    def __init__(self, alt: str, height: int = 400, width: int = WIDTH) -> None:
        self.alt, self.width, self.height = alt, width, height
        self.figure = Figure((width / 72, height / 72), dpi=72 * DENSITY, facecolor=PAPER)
        self._canvas = FigureCanvasAgg(self.figure)
        self._moving: list[Artist] = []
        self._backdrop: Any = None
        self._backdrop_state: object = None

    def axes(self, left: float, top: float, width: float, height: float, **settings: Any) -> Axes:
        """A plot in this box, measured from the top left. Leave room around it for its labels."""
        x, y = left / self.width, 1 - (top + height) / self.height
        return self.figure.add_axes((x, y, width / self.width, height / self.height), **settings)

    def sheet(self, left: float, top: float, width: float, height: float, title: str = "") -> Axes:
        """A blank box to draw on, whose coordinates are pixels from its own top left."""
        ax = self.axes(left, top, width, height, xlim=(0, width), ylim=(height, 0), title=title)
        ax.set_axis_off()
        return ax

    def clear(self) -> None:
        """Start on a new layout."""
        self._moving = []
        for ax in self.figure.axes:
            ax.remove()
        self.figure.clear()

    @contextmanager
    def frame(self) -> Iterator[None]:
        """Wipe the last frame, and paint what the block draws over the backdrop."""
        with _drawing:
            for artist in self._moving:
                artist.remove()
            for ax in self.figure.axes:
                ax.set_autoscale_on(False)
                ax.containers.clear()  # bar() lists its bars here as well
            still = set(self._artists())
            try:
                yield
            finally:
                self._moving = [artist for artist in self._artists() if artist not in still]
            self._paint()

    def locate(self, ax: Axes, x: float, y: float) -> tuple[float, float] | None:
        """A point of the picture, in page pixels, in the coordinates of ax; None if outside it."""
        point = (x * DENSITY, (self.height - y) * DENSITY)
        if not ax.bbox.contains(*point):
            return None
        data_x, data_y = ax.transData.inverted().transform(point)
        return float(data_x), float(data_y)

    def jpeg(self) -> bytes:
        """The latest frame, for live use: JPEG is written seven times as fast as PNG."""
        file = io.BytesIO()
        self._pixels().save(file, "jpeg", quality=88, subsampling=0)
        return file.getvalue()

    def png(self) -> bytes:
        """The whole picture as it stands."""
        with _drawing:
            self._paint()
            pixels = self._pixels().convert("RGB")
        file = io.BytesIO()
        pixels.save(file, "png", compress_level=4)
        return file.getvalue()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/png": base64.b64encode(self.png()).decode(), "text/plain": self.alt}
        return data, {"image/png": {"width": self.width, "alt": self.alt}}

    def _artists(self) -> list[Artist]:
        parents: list[Figure | Axes] = [self.figure, *self.figure.axes]
        return [child for parent in parents for child in parent.get_children()]

    def _paint(self) -> None:
        state = (
            set(self._artists()).difference(self._moving),
            [(ax.viewLim.bounds, ax.get_title("left")) for ax in self.figure.axes],
        )
        if state != self._backdrop_state:
            self._paint_backdrop()
            self._backdrop_state = state
        self._canvas.restore_region(self._backdrop)
        for artist in sorted(self._moving, key=Artist.get_zorder):
            self.figure.draw_artist(artist)

    def _paint_backdrop(self) -> None:
        hidden = [artist for artist in self._moving if artist.get_visible()]
        for artist in hidden:
            artist.set_visible(False)
        self._canvas.draw()
        for artist in hidden:
            artist.set_visible(True)
        self._backdrop = self._canvas.copy_from_bbox(self.figure.bbox)

    def _pixels(self) -> Image.Image:
        size = self._canvas.get_width_height()
        return Image.frombuffer("RGBX", size, self._canvas.buffer_rgba(), "raw", "RGBX", 0, 1)
