"""Free data: the same digits, as other hands and other pens might have written them."""

import numpy as np
import scipy

from nnlib.data.digits import MNIST_SIDE, shrink
from nnlib.data.framing import frame
from nnlib.network import Array

CANVAS = 32  # room for a digit to lean and stretch before it is framed again
BATCH = 200  # images at a time, which keeps the working arrays small


def distort(images: Array, rng: np.random.Generator, strength: float = 1.0) -> Array:
    """X: one random variation of each of the (m, 28, 28) images, whose ink runs from 0 to 1."""
    batches = np.split(images, range(BATCH, len(images), BATCH))
    return np.concatenate([_distorted(batch, rng, strength) for batch in batches])


def _distorted(images: Array, rng: np.random.Generator, strength: float) -> Array:
    m = len(images)
    places = _leaned(m, rng, strength) + _bent(m, rng, strength)
    return shrink(_with_other_pens(frame(_sampled(images, places)), rng, strength))


def _leaned(m: int, rng: np.random.Generator, strength: float) -> Array:
    """Where each pixel of the canvas looks, (2, m, rows, columns): turned, slanted, stretched."""
    turn, slant, stretch = (rng.normal(0, strength * sd, (m, 1, 1)) for sd in (0.13, 0.15, 0.17))
    rows, columns = np.indices((CANVAS, CANVAS)) - (CANVAS - 1) / 2
    waist, taper = (rng.normal(0, strength * sd, (m, 1, 1)) for sd in (1.3, 0.012))
    stretch = stretch + taper * rows  # wider at the top than at the bottom, or the reverse
    rows = rows + waist * np.cos(np.pi * rows / 20).clip(0)  # a small head and a long tail, or so
    columns = columns * np.exp(stretch) + slant * rows
    cos, sin = np.cos(turn), np.sin(turn)
    return np.stack([cos * rows - sin * columns, sin * rows + cos * columns]) + MNIST_SIDE / 2


def _bent(m: int, rng: np.random.Generator, strength: float) -> Array:
    """Smooth random shifts of the pixels: broad ones change proportions, fine ones wobble."""
    shifts = np.zeros((2, m, CANVAS, CANVAS))
    for knots, size in [(4, 1.0), (7, 0.5)]:
        spread = scipy.ndimage.zoom(np.eye(knots), (CANVAS / knots, 1))
        shifts += spread @ rng.normal(0, strength * size, (2, m, knots, knots)) @ spread.T
    return shifts


def _sampled(images: Array, places: Array) -> Array:
    """Each image read at its own places. Stacked in one strip, they take a single call."""
    padded = np.pad(images, [(0, 0), (1, 1), (1, 1)]).astype(np.float32)
    m, side, _ = padded.shape
    rows, columns = (places + 1).clip(0, side - 1)
    rows += side * np.arange(m)[:, None, None]
    return scipy.ndimage.map_coordinates(padded.reshape(-1, side), [rows, columns], order=1)


def _with_other_pens(images: Array, rng: np.random.Generator, strength: float) -> Array:
    """Strokes made thinner or thicker, by moving the gray level that counts as their edge."""
    edge = 0.5 + min(strength, 1) * rng.uniform(-0.22, 0.2, (len(images), 1, 1))
    sharpness = rng.uniform(1, 1.8, (len(images), 1, 1))
    gray = (images / images.max(axis=(1, 2), keepdims=True)) ** (np.log(0.5) / np.log(edge))
    return (0.5 + sharpness * (gray - 0.5)).clip(0, 1)
