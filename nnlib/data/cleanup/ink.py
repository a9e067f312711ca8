"""Telling ink from paper, whatever the paper's color, lighting and ruling."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import scipy
from PIL import Image

from nnlib.data.cleanup.margins import with_margin
from nnlib.network import Array

# Pens from fine to broad: the size at which to view the picture, and the widest stroke seen there.
VIEWS = [(900, 21), (300, 27), (112, 41)]


class InkMap(NamedTuple):
    ink: Array  # contrast with the paper, from 0 to 1
    ruled: Array  # the same, before the ruling was taken out
    tones: Array  # the picture, (3, height, width), negated if need be so that ink is low
    light: Array  # what a difference in tone is divided by to give a contrast


def ink_maps(picture: Image.Image) -> Iterator[InkMap]:
    """The ink in an RGB picture under each guess at the pen: fine or broad, dark or light."""
    picture = with_margin(picture)
    longest = max(*picture.size, VIEWS[-1][0])
    for side, widest in VIEWS:
        if side < 3 * longest:  # or the picture has too few pixels to hold so fine a stroke
            scale = min(side, longest) / max(picture.size)
            size = [max(3, round(length * scale)) for length in picture.size]
            view = picture.resize(size, Image.Resampling.BILINEAR)
            yield from _dark_and_light(view, window=round(widest * max(view.size) / side) | 1)


def _dark_and_light(view: Image.Image, window: int) -> Iterator[InkMap]:
    colors = scipy.ndimage.gaussian_filter(_planes(view), (0, 0.6, 0.6), radius=1)
    usual = _planes(_local_median(view, 2 * window))
    for sign in (1, -1):
        # A closing paints over narrow strokes, and keeps the edge of a shadow or a table sharp.
        # It also paints over the gaps between strokes of the other sign, as the median does not.
        tones = sign * colors
        closed = scipy.ndimage.grey_closing(tones, (1, window, window))
        paper = np.maximum(np.minimum(closed, sign * usual), tones)
        light = 0.2 + 0.8 * np.maximum(paper, colors).max(axis=0)  # shade dims ink and paper alike
        ink = np.sqrt(np.mean((paper - tones) ** 2, axis=0)) / light
        yield InkMap(_without_ruling(ink), ink, tones, light)


def _planes(picture: Image.Image) -> Array:
    return np.array(picture.split(), np.float32) / 255


def _local_median(view: Image.Image, window: int) -> Image.Image:
    """Computed on a coarse grid, because a median over a wide window is slow."""
    coarse = np.asarray(view.reduce(max(1, window // 5)))
    median = scipy.ndimage.median_filter(coarse, (5, 5, 1))
    return Image.fromarray(median).resize(view.size, Image.Resampling.BILINEAR)


def _without_ruling(ink: Array) -> Array:
    """The ink less any lines that cross the whole picture, with the strokes they cut rejoined."""
    ruling = np.maximum(_crossing_lines(ink), _crossing_lines(ink.T).T)
    rest = ink * (ink > 1.6 * scipy.ndimage.maximum_filter(ruling, 3))
    return np.minimum(ink, scipy.ndimage.grey_closing(rest, max(5, max(ink.shape) // 40) | 1))


def _crossing_lines(ink: Array, stride: int = 3) -> Array:
    """At each pixel, the faintest point of the best path through it from the left to the right.

    A path may climb or fall one pixel in each stride, so it follows tilted and curved lines.
    """
    columns = scipy.ndimage.uniform_filter1d(ink, stride).T[::stride]
    columns = scipy.ndimage.maximum_filter1d(columns, 3, axis=0)  # over small gaps
    from_left, from_right = columns.copy(), columns.copy()
    for reach in (from_left, from_right[::-1]):
        for before, here in pairwise(reach):
            np.minimum(here, scipy.ndimage.maximum_filter1d(before, 3), out=here)
    return np.minimum(from_left, from_right).repeat(stride, axis=0)[: ink.shape[1]].T
