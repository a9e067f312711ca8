"""From a picture of a digit to the 400 numbers that MNIST's makers would have made of it."""

from typing import NamedTuple

import numpy as np
import scipy
from PIL import Image

from nnlib.data.cleanup.finding import main_stroke, whole_digit
from nnlib.data.cleanup.ink import ink_maps
from nnlib.data.cleanup.masks import stroke_width
from nnlib.data.digits import SIDE, shrink
from nnlib.data.framing import frame
from nnlib.network import Array

THINNEST, THICKEST = 0.12, 0.18  # strokes, as a share of the digit's size; most of MNIST's are so


class NoDigitError(ValueError):
    """The picture holds nothing that looks like a pen's stroke."""


class Stages(NamedTuple):
    """The picture after each stage of the clean-up. After the first, ink is 1 and paper is 0."""

    picture: Array
    ink: Array
    cropped: Array
    evened: Array
    centered: Array

    @property
    def x(self) -> Array:
        """The network's input, (400,)."""
        return self.centered.ravel()


def clean_up(picture: Image.Image) -> Stages:
    """Find the one digit in an RGB picture, and make it look like a course digit."""
    stroke = main_stroke(ink_maps(picture))
    if stroke is None:
        raise NoDigitError(
            "No digit was found: the picture looks blank. Write one digit, in a pen that stands "
            "out from the paper, and take the picture from closer."
        )
    ink = (stroke.page.ink / stroke.contrast).clip(0, 1)
    cropped = _cropped(ink * whole_digit(stroke))
    evened = _evened(cropped)
    centered = shrink(frame(evened[None])).reshape(SIDE, SIDE)
    return Stages(np.asarray(picture), ink, cropped, evened, centered)


def _cropped(digit: Array) -> Array:
    (box,) = scipy.ndimage.find_objects((digit > 0).astype(int))
    return digit[box]


def _evened(digit: Array) -> Array:
    """The digit as a pen of MNIST's width would have drawn it."""
    digit = scipy.ndimage.zoom(digit, max(1, 100 / max(digit.shape)), order=1)
    size = max(digit.shape)
    digit = np.pad(digit, size // 10)
    inked = digit > 0.3
    width = stroke_width(inked)
    if width < THINNEST * size:
        reach = (THINNEST * size - width) / 2
        return (1 + reach - scipy.ndimage.distance_transform_edt(~inked)).clip(0, 1)
    excess = max(0, width - THICKEST * size) / 2
    return digit * (scipy.ndimage.distance_transform_edt(inked) - excess).clip(0, 1)
