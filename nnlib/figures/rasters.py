"""Pixels on a plot: maps, digits and weights as pictures."""

import math
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from PIL import Image

from nnlib.figures.picture import Picture
from nnlib.figures.style import INKED, SIGNED, colored
from nnlib.network import Array

Box = tuple[float, float, float, float]


class Raster(Artist):
    """RGBA bytes stretched over a box. It does less than imshow, in a fraction of the time."""

    def __init__(self, pixels: Array, box: Box | None, smooth: bool) -> None:
        super().__init__()
        self.pixels, self.box, self.smooth = pixels, box, smooth

    def draw(self, renderer: Any) -> None:
        if not self.get_visible() or self.axes is None:
            return
        corners = self.axes.bbox.get_points()
        if self.box:
            x, y, width, height = self.box
            corners = self.axes.transData.transform([(x, y), (x + width, y + height)])
        (left, bottom), (right, top) = np.sort(corners, axis=0).round().astype(int)
        resample = Image.Resampling.BILINEAR if self.smooth else Image.Resampling.NEAREST
        size = (max(right - left, 1), max(top - bottom, 1))
        image = Image.fromarray(self.pixels[::-1]).resize(size, resample)
        renderer.draw_image(renderer.new_gc(), left, bottom, np.array(image))


def draw_pixels(ax: Axes, pixels: Array, box: Box | None = None, smooth: bool = False) -> Artist:
    """Draw RGBA bytes, row 0 at the top, over the box (x, y, width, height) or the whole axes."""
    return ax.add_artist(Raster(pixels, box, smooth))


def square(rows: Array) -> Array:
    """Rows of pixels as square images."""
    side = math.isqrt(rows.shape[-1])
    return rows.reshape(*rows.shape[:-1], side, side)


def mosaic(tiles: Array, columns: int) -> Array:
    """RGBA tiles, (n, height, width, 4), in a grid with a clear line between them."""
    rows = -(-len(tiles) // columns)
    tiles = np.pad(tiles, [(0, rows * columns - len(tiles)), (0, 1), (0, 1), (0, 0)])
    _, height, width, _ = tiles.shape
    grid = tiles.reshape(rows, columns, height, width, 4).swapaxes(1, 2)
    return grid.reshape(rows * height, columns * width, 4)[:-1, :-1]


def draw_tiles(sheet: Axes, tiles: Array) -> None:
    """Draw RGBA tiles in a grid, as large as the sheet allows, from its top left."""
    width, height = sheet.get_xlim()[1], sheet.get_ylim()[0]
    count, tile_height, tile_width, _ = tiles.shape

    def zoom(columns: int) -> float:
        rows = -(-count // columns)
        return min(width / (columns * (tile_width + 1)), height / (rows * (tile_height + 1)))

    columns = max(range(count, 0, -1), key=zoom)
    grid = mosaic(tiles, columns)
    draw_pixels(sheet, grid, (0, 0, grid.shape[1] * zoom(columns), grid.shape[0] * zoom(columns)))


def weight_tiles(images: Array) -> Array:
    """Each unit's weights, (n, height, width), in color. Every unit has its own scale."""
    largest = np.abs(images).max(axis=(1, 2), keepdims=True)
    return colored(images / np.where(largest, largest, 1), SIGNED, -1, 1)


def digit_grid(X: Array, columns: int = 20) -> Picture:
    """The rows of X as pictures."""
    grid = mosaic(colored(square(X), INKED), min(columns, len(X)))
    zoom = min(860 / grid.shape[1], 4)
    width, height = round(grid.shape[1] * zoom), round(grid.shape[0] * zoom)
    picture = Picture(f"{len(X)} handwritten digits.", height + 20, width + 20)
    draw_pixels(picture.sheet(10, 10, width, height), grid)
    return picture
