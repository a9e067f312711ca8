"""An equation on two lines, with each number standing under its symbol.

Symbols are put together from stamped labels, because mathtext would take several frames' time.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from nnlib.figures.labels import Label, draw_labels
from nnlib.figures.stepping.symbols import GRADIENT, Symbol
from nnlib.figures.style import BACKWARD, FORWARD, INK, SMALL

COLORS = defaultdict(lambda: INK, {"a": FORWARD, "δ": BACKWARD, GRADIENT: BACKWARD})
ITALIC = {"x": "$x$", "y": "$y$", "z": "$z$", "a": "$a$", "δ": r"$\delta$"}
SYMBOL_SIZE, NUMBER_SIZES = 18, (16, 14, 12)
SYMBOL_LINE, NUMBER_LINE = 20, 54


class Term(NamedTuple):
    """A column of the equation: text and symbols above, their value below."""

    above: Sequence[str | Symbol]
    below: str
    color: str = INK


def sign(text: str) -> Term:
    """An operator or a bracket, the same on both lines."""
    return Term([text], text)


def draw_equation(sheet: Axes, terms: Sequence[Term]) -> None:
    """Center the equation on the sheet, with its numbers as large as will fit."""
    room = sheet.get_xlim()[1]
    for size in NUMBER_SIZES:
        widths = [max(_span(t.above), _width(t.below, size)) + size - 9 for t in terms]
        if sum(widths) <= room:
            break
    labels: dict[float, list[Label]] = defaultdict(list)
    left = (room - sum(widths)) / 2
    for term, width in zip(terms, widths):
        if term.below:
            labels[size].append((left + width / 2, NUMBER_LINE, term.below, term.color))
        x = left + (width - _span(term.above)) / 2
        for piece in term.above:
            for offset, rise, text, text_size in _parts(piece):
                labels[text_size].append((x + offset, SYMBOL_LINE - rise, text, term.color))
            x += _span([piece])
        left += width
    for text_size, same_size in labels.items():
        draw_labels(sheet, same_size, text_size)


def _parts(piece: str | Symbol) -> list[tuple[float, float, str, float]]:
    """The labels that make up a piece: how far right and up their centers are, text and size."""
    if isinstance(piece, str):
        return [(_span([piece]) / 2, 0, piece.strip(), SYMBOL_SIZE)]
    base = _width(piece.letter, SYMBOL_SIZE)
    scripts = [(piece.superscript, 8), (piece.subscript, -7)]
    return [
        (base / 2, 0, ITALIC.get(piece.letter, piece.letter), SYMBOL_SIZE),
        *((base + 1 + _width(text, SMALL) / 2, up, text, SMALL) for text, up in scripts if text),
    ]


def _span(pieces: Sequence[str | Symbol]) -> float:
    return sum(
        _width(piece, SYMBOL_SIZE)
        if isinstance(piece, str)
        else _width(piece.letter, SYMBOL_SIZE)
        + 2
        + max(_width(piece.superscript, SMALL), _width(piece.subscript, SMALL))
        for piece in pieces
    )


def _width(text: str, size: float) -> float:
    return size * sum(map(_advance, text))


@cache
def _advance(character: str) -> float:
    """How far a character moves the pen, at size 1. The bars make a space measurable."""
    font, measure = FontProperties(size=1), text_to_path.get_text_width_height_descent
    return measure(f"|{character}|", font, False)[0] - measure("||", font, False)[0]
