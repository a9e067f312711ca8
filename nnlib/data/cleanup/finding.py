"""Picking the digit out from the other marks on a page: specks, creases, shadows, table edges."""

from collections.abc import Iterable
from itertools import islice

import numpy as np

from nnlib.data.cleanup.ink import InkMap
from nnlib.data.cleanup.marks import Mark, marks
from nnlib.data.cleanup.masks import grown, rim
from nnlib.network import Array

LEVELS = (0.04, 0.08, 0.15, 0.27, 0.5)  # of contrast: one of them parts a digit from its clutter
FAINTEST = 0.05
SHORTEST = 10  # pixels


def main_stroke(pages: Iterable[InkMap]) -> Mark | None:
    """The most prominent mark, in any of the ink maps, that a pen could have made."""
    found = (mark for page in pages for level in LEVELS for mark in marks(page, level))
    ranked = sorted((mark for mark in found if mark.size >= SHORTEST), key=_prominence)
    # One stroke shows in several maps. Take the one in which least shadow clings to it.
    finalists = islice(filter(_is_stroke, reversed(ranked)), 4)
    return max(finalists, key=lambda mark: _prominence(mark) * mark.outlined**6, default=None)


def whole_digit(stroke: Mark) -> Array:
    """A mask of the stroke and of the pieces that belong with it, such as the roof of a 5."""
    level = np.clip(2.5 * stroke.clutter, 0.33 * stroke.contrast, 0.6 * stroke.contrast)
    pieces = list(marks(stroke.page, level))
    first = max(pieces, key=lambda piece: np.count_nonzero(piece.placed & stroke.placed))
    digit, joined = np.zeros_like(first.placed), first.placed
    pieces = [piece for piece in pieces if _could_join(piece, stroke)]
    while (joined != digit).any():
        digit = joined
        size = np.ptp(np.nonzero(digit), axis=1).max()
        near = grown(digit, max(size / 4, 2 * stroke.pen))
        joined = np.any([digit, *(p.placed for p in pieces if near[p.placed].any())], axis=0)
    return digit


def _prominence(mark: Mark) -> float:
    """Greater for a mark that is strong, large and near the middle."""
    extent = np.sqrt(mark.size * np.sqrt(mark.area)) / max(mark.page.ink.shape)
    doubt = mark.contrast**2 if mark.at_edge else 1  # what is faint there is often a shadow
    return float(mark.ink.mean() * extent * doubt / (1 + mark.offset @ mark.offset))


def _is_stroke(mark: Mark) -> bool:
    height, width = mark.mask.shape
    return (
        3.5 * mark.pen < mark.area / mark.pen < 7 * mark.size  # neither a blot nor a mesh
        and 1.3 < mark.contrast / mark.level < 4.5  # cut neither at its tips nor down in the noise
        and mark.pen > 1.4  # even a hairline is blurred wider; this is a leftover of ruling
        and width < 3 * height
        and mark.contrast > _faintest(mark)
        and mark.contrast > (2.2 + 150 / mark.area) * mark.clutter  # noise makes small marks
        and mark.contrast > 1.4 * mark.ruling
        and mark.outlined > 0.8 + min(0.6 * mark.breadth, 0.12)
        and rim(mark.placed).mean() < 0.4
        and not (mark.straight and mark.trails_off)  # a rule, or the shadow of a finger
    )


def _faintest(mark: Mark) -> float:
    """The least contrast to be believed: more where noise or a shadow could look the same."""
    suspect_breadth = mark.breadth if mark.straight else max(0, mark.breadth - 0.05)
    in_this_light = FAINTEST / mark.page.light[mark.box][mark.mask].mean()  # noise, in the dark
    return 0.25 if mark.at_edge else in_this_light + min(2.5 * suspect_breadth, 0.3)


def _could_join(piece: Mark, stroke: Mark) -> bool:
    """Whether a piece is in the stroke's own ink, and neither a speck nor a stray line."""
    dot = min(2.2 * stroke.pen**2, stroke.area / 3)  # less, where the digit is all short dashes
    return (
        piece.area > max(dot, stroke.area / 50)
        and piece.contrast > stroke.contrast / 2
        and (stroke.at_edge or not piece.at_edge)
    )
