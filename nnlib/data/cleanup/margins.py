"""Room around a tightly cropped digit, whose strokes would be taken for ruling or for shadows."""

import numpy as np
import scipy
from PIL import Image, ImageOps

from nnlib.data.cleanup.masks import grown, rim
from nnlib.network import Array


def with_margin(picture: Image.Image) -> Image.Image:
    """The picture, with more of its paper all round if the digit touches its top and bottom."""
    width = min(max(3, round(96 * picture.width / picture.height)), 300)
    colors = np.asarray(picture.resize((width, 96), Image.Resampling.BILINEAR)) / 255
    paper = _commonest(rim(colors))
    if _is_cropped_tight(np.abs(colors - paper).max(axis=2)):
        color = tuple(round(255 * value) for value in paper)
        return ImageOps.expand(picture, max(picture.size) // 5, color)
    return picture


def _commonest(colors: Array) -> Array:
    alike = scipy.spatial.distance.cdist(colors, colors) < 0.08
    return colors[alike.sum(axis=1).argmax()]


def _is_cropped_tight(contrast: Array) -> bool:
    inked = contrast > 0.42 * contrast.max()
    bridged = grown(inked, 3)
    if contrast.max() < 0.25 or not bridged.any(axis=1).all():
        return False
    labels, _ = scipy.ndimage.label(bridged)
    edge = rim(grown(contrast > 0.24 * contrast.max(), 1))
    return bool(
        np.bincount(labels[inked]).max() > 0.8 * inked.sum()  # one mark,
        and abs(np.nonzero(inked)[1].mean() - inked.shape[1] / 2) < 20  # in the middle,
        and np.quantile(contrast * ~bridged, 0.95) < 0.2 * contrast.max()  # on plain paper,
        and np.count_nonzero(edge & ~np.roll(edge, 1)) <= 8  # not a grid,
        and rim(inked).mean() < 0.5  # nor a border,
        and scipy.ndimage.distance_transform_edt(inked).max() < 22  # nor an area in shade
    )
