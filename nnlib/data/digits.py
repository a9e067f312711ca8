"""The digits that ship with the course. Their credit and license are in files/LICENSE.md."""

from pathlib import Path

import numpy as np

from nnlib.network import Array

FILES = Path(__file__).parent / "files"
SIDE = 20
MNIST_SIDE = 28


def load_digits() -> tuple[Array, Array]:
    """X, y: the 5,000 course digits, 500 of each, sorted by digit."""
    return _load("course_digits.npz")


def load_test_digits() -> tuple[Array, Array]:
    """X, y: the 10,000 MNIST test digits. Keep them for reporting a final figure."""
    return _load("test_digits.npz")


def load_raw_digits(name: str = "course_digits.npz") -> tuple[Array, Array]:
    """Images as MNIST stores them, (m, 28, 28) bytes, and their labels."""
    with np.load(FILES / name) as file:
        return file["images"], file["labels"].astype(int)


def shrink(images: Array, full_ink: float = 1) -> Array:
    """28×28 images as rows of 400 pixels, rescaled the way exercise 4's digits were.

    The result is not clipped: the published costs depend on the slight overshoot beside strokes.
    """
    images = images.reshape(-1, MNIST_SIDE, MNIST_SIDE)
    small = np.empty((len(images), SIDE, SIDE))
    for start in range(0, len(images), 256):  # all at once takes four times the memory
        batch = slice(start, start + 256)
        small[batch] = _SHRINK @ (images[batch] / full_ink) @ _SHRINK.T
    return small.reshape(-1, SIDE * SIDE)


def _load(name: str) -> tuple[Array, Array]:
    images, labels = load_raw_digits(name)
    return shrink(images, 255), labels


def _antialiased_bicubic(old: int, new: int) -> Array:
    """The (new, old) matrix that resamples a line of pixels, repeating those at its ends."""
    scale = old / new
    centers = (np.arange(new) + 0.5) * scale - 0.5
    sources = np.arange(-old, 2 * old)
    d = np.abs(centers[:, None] - sources) / scale
    near, far = 1.5 * d**3 - 2.5 * d**2 + 1, -0.5 * d**3 + 2.5 * d**2 - 4 * d + 2
    weights = np.select([d <= 1, d < 2], [near, far]) @ np.eye(old)[sources.clip(0, old - 1)]
    return weights / weights.sum(axis=1, keepdims=True)


_SHRINK = _antialiased_bicubic(MNIST_SIDE, SIDE)
