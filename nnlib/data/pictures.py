"""Reading a digit from a picture file."""

import warnings
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from nnlib.data.cleanup import clean_up
from nnlib.data.cleanup.ink import VIEWS
from nnlib.network import Array

FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "HEIF")
MAX_MEGAPIXELS = 80
WORKING_SIDE = VIEWS[0][0]

register_heif_opener()


def read_picture(path: str | PathLike[str]) -> Array:
    """The one digit in a photo, scan or drawing, as 400 pixels like those of a course digit."""
    return clean_up(load_picture(path)).x


def load_picture(path: str | PathLike[str]) -> Image.Image:
    with Path(path).expanduser().open("rb") as file:
        return open_picture(file)


def open_picture(file: BinaryIO) -> Image.Image:
    """The picture in an open file: upright, in RGB, and no larger than the clean-up needs."""
    too_large = f"The picture has over {MAX_MEGAPIXELS} megapixels. Crop it or scale it down."
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            picture = Image.open(file, formats=FORMATS)
        if picture.width * picture.height > MAX_MEGAPIXELS * 1e6:
            raise Image.DecompressionBombError
        picture.draft("RGB", (WORKING_SIDE * 2 // 3,) * 2)  # a JPEG decodes faster when small
        ImageOps.exif_transpose(picture, in_place=True)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise ValueError(too_large) from None
    except UnidentifiedImageError:
        raise ValueError(
            "The file is not a PNG, JPEG, WebP, BMP, GIF, TIFF or HEIC picture. Save it as one."
        ) from None
    except (OSError, SyntaxError, EOFError, ValueError, RuntimeError) as error:
        raise ValueError(f"The picture is damaged ({error}). Save or copy it again.") from error
    return _opaque(_reduced(_eight_bit(picture)))


def _eight_bit(picture: Image.Image) -> Image.Image:
    """In a mode that can be averaged. Pillow would clip deep grays at 255, so they are scaled."""
    if picture.mode.startswith(("I", "F")):
        grays = np.asarray(picture, np.float32)
        return Image.fromarray((grays * (255 / (grays.max() or 1))).clip(0).astype(np.uint8))
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    return picture if picture.mode == mode else picture.convert(mode)


def _reduced(picture: Image.Image) -> Image.Image:
    return picture.reduce(max(1, max(picture.size) // WORKING_SIDE))


def _opaque(picture: Image.Image) -> Image.Image:
    """Laid on white, or on black if what is visible is light."""
    picture = picture.convert("RGBA")
    gray, alpha = np.asarray(picture.convert("LA")).T
    light = np.average(gray, weights=alpha + 1e-9) > 127
    backing = Image.new("RGBA", picture.size, "black" if light else "white")
    return Image.alpha_composite(backing, picture).convert("RGB")
