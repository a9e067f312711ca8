"""Labeled digits from a user's own file, in the form of the course digits."""

from io import BufferedIOBase
from pathlib import Path

import numpy as np

from nnlib.data import idx
from nnlib.data.digits import MNIST_SIDE, SIDE, shrink
from nnlib.data.ex4 import read_ex4_digits
from nnlib.data.label_column import MAX_LABEL, PIXEL_COUNTS, are_labels, split_off_labels
from nnlib.data.mat import is_mat
from nnlib.data.opening import opened, peek
from nnlib.data.tables import Table
from nnlib.network import Array

_IMAGE_SHAPES = [(SIDE, SIDE), (MNIST_SIDE, MNIST_SIDE), *((count,) for count in PIXEL_COUNTS)]


def read_digits(path: str | Path, labels: str | Path | None = None) -> tuple[Array, Array]:
    """X, y from a CSV file, exercise 4's .mat file, or IDX images and their IDX `labels`.

    Any of them may be gzipped. X has 400 pixels a row, like the course digits.
    """
    idx_labels = None
    if labels is not None:
        with opened(Path(labels).expanduser()) as file:
            idx_labels = idx.read_idx(file)
    with opened(Path(path).expanduser()) as file:
        start = peek(file)
        if idx_labels is not None or start.startswith(idx.MAGIC):
            pixels, y = _pair(idx.read_idx(file), idx_labels)
        elif is_mat(start):
            pixels, y = read_ex4_digits(file)
        else:
            pixels, y = _read_csv(file)
        return _as_course_pixels(pixels), _as_course_labels(y)


def _pair(images: Array, labels: Array | None) -> tuple[Array, Array]:
    if labels is None or images.ndim == 1 or labels.ndim != 1:
        raise ValueError(
            "IDX files come in pairs, the images first and the labels second, as in "
            "read_digits('train-images-idx3-ubyte.gz', labels='train-labels-idx1-ubyte.gz')."
        )
    if images.shape[1:] not in _IMAGE_SHAPES:
        raise ValueError(f"its images have shape {images.shape[1:]}. Resize them to 28×28.")
    if len(images) != len(labels):
        raise ValueError(
            f"it has {len(images):,} images, but there are {len(labels):,} labels. Give the labels "
            "that came with these images: train with train, t10k with t10k."
        )
    return images.reshape(len(images), -1), labels


def _read_csv(file: BufferedIOBase) -> tuple[Array, Array]:
    pixels, y = split_off_labels(Table(file))
    if pixels.shape[1] == SIDE**2 and y.min() > 0 and y.max() == 10:
        raise ValueError(
            "it has the label 10 and no 0, like exercise 4's digits, whose pixels run column by "
            "column. Give ex4data1.mat itself, or save the pixels row by row and write 0 for 10."
        )
    return pixels, y


def _as_course_pixels(pixels: Array) -> Array:
    peaks = pixels.max(axis=1)
    low, high = pixels.min(), peaks.max()
    full_ink = 255 if high > 16 else 1
    is_small = pixels.shape[1] == SIDE**2
    overshoot = 0.25 if is_small else 1e-6  # shrinking to 20×20 overshoots beside a stroke
    if low / full_ink < -overshoot or high / full_ink > 1 + overshoot:
        raise ValueError(
            f"its pixels run from {low:g} to {high:g}. Scale them to run from 0 (paper) to either "
            "1 or 255 (ink)."
        )
    if full_ink == 255 and (faint := (peaks > 0) & (peaks <= 1 + overshoot)).any():
        raise ValueError(
            f"the pixels of digit number {faint.argmax() + 1} run to 1, but those of number "
            f"{peaks.argmax() + 1} to {high:g}. Put all the digits on one scale."
        )
    if is_small:
        return np.ascontiguousarray(pixels / full_ink)
    return shrink(pixels.reshape(-1, MNIST_SIDE, MNIST_SIDE), full_ink)


def _as_course_labels(y: Array) -> Array:
    if (strays := ~are_labels(y)).any():
        raise ValueError(
            f"digit number {strays.argmax() + 1} has the label {y[strays][0]:g}. Labels must be "
            f"whole numbers from 0 to {MAX_LABEL}."
        )
    return y.astype(int)
