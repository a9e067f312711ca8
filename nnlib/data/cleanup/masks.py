"""Measurements of shapes, each given as an array of booleans."""

import numpy as np
import scipy

from nnlib.network import Array


def stroke_width(mask: Array) -> float:
    """Twice the area over the outline, as for any long ribbon."""
    steps = sum(np.count_nonzero(np.diff(np.pad(mask, 1), axis=axis)) for axis in (0, 1))
    return float(2 * mask.sum() / (steps * np.pi / 4))  # a staircase is 4/π as long as its curve


def grown(mask: Array, margin: float) -> Array:
    return scipy.ndimage.maximum_filter(mask, 2 * round(margin) + 1)


def rim(image: Array) -> Array:
    """The pixels along the four edges, in order."""
    return np.concatenate([image[0], image[:, -1], image[-1, ::-1], image[::-1, 0]])
