"""The pieces that a diagnosis is made of."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    text: str  # prose, with code between backticks
    listing: str = ""  # lines to show exactly as they are
    mistake: str = ""  # the name of the known mistake, if it is one

    def __str__(self) -> str:
        return f"{self.text}\n{self.listing}".strip()


def joined(words: Iterable[str], conjunction: str = "and") -> str:
    """The words as a list in prose: "a, b and c"."""
    *most, last = words
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] if text[:2].isascii() else text
