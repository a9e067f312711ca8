"""MNIST's framing: a digit's longer side spans 20 pixels of 28, and its ink balances mid-frame."""

import numpy as np

from nnlib.data.centering import center_of_mass
from nnlib.data.digits import MNIST_SIDE
from nnlib.network import Array

BOX = 20
MIDDLE = 14  # where MNIST has it, half a pixel past the true middle


def frame(images: Array) -> Array:
    """Images of ink, (m, height, width), each scaled and centered in 28×28."""
    inked = images > 0.3 * images.max(axis=(1, 2), keepdims=True)
    steps = np.maximum(_span(inked.any(axis=1)), _span(inked.any(axis=2))) / BOX
    rows, columns = np.transpose([center_of_mass(image) for image in images])
    _, height, width = images.shape
    return _resampling(height, rows, steps) @ images @ _resampling(width, columns, steps).mT


def _span(inked: Array) -> Array:
    """For each row of booleans, the length from its first True to its last."""
    return inked.shape[1] - inked.argmax(axis=1) - inked[:, ::-1].argmax(axis=1)


def _resampling(length: int, centers: Array, steps: Array) -> Array:
    """(m, 28, length) matrices, each of which takes 28 samples, a step apart, around a center."""
    centers, steps = centers[:, None, None], steps[:, None, None]
    places = (centers + steps * (np.arange(MNIST_SIDE) - MIDDLE)[:, None]).astype(np.float32)
    widths = np.maximum(steps, 1).astype(np.float32)
    distances = np.abs(places - np.arange(length, dtype=np.float32))
    # The share of each old pixel that lies under the new one.
    return ((widths + 1) / 2 - distances).clip(0, 1) / widths
