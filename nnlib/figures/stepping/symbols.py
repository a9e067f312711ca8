"""The name of each number in a pass through a network, as the lessons write it."""

from collections.abc import Sequence
from typing import NamedTuple

from nnlib.figures.style import number

SUPERSCRIPTS = str.maketrans("0123456789()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
GRADIENT = "∂cost/∂Θ"


class Symbol(NamedTuple):
    """Such as Θ⁽²⁾₃₁. Layers and units count from 1, and unit 0 is the bias."""

    letter: str
    layer: int = 0
    units: tuple[int, ...] = ()

    @property
    def superscript(self) -> str:
        return f"({self.layer})" if self.layer else ""

    @property
    def subscript(self) -> str:
        return "".join(map(str, self.units))

    def __str__(self) -> str:
        above = self.superscript.translate(SUPERSCRIPTS)
        return self.letter + above + self.subscript.translate(SUBSCRIPTS)

    def written(self, value: float) -> str:
        """The value as text. Deltas get very small, so those keep their leading digits."""
        is_input_or_bias = self.letter == "a" and (self.layer == 1 or self.units == (0,))
        given = is_input_or_bias or self.letter in ("Θ", "x", "y")
        return number(value, ".3g") if given or value == 0 else brief(value)


COST = Symbol("cost")


def z(layer: int, unit: int) -> Symbol:
    return Symbol("z", layer, (unit,))


def a(layer: int, unit: int) -> Symbol:
    return Symbol("a", layer, (unit,))


def delta(layer: int, unit: int) -> Symbol:
    return Symbol("δ", layer, (unit,))


def target(unit: int) -> Symbol:
    return Symbol("y", units=(unit,))


def theta(layer: int, i: int, j: int) -> Symbol:
    return Symbol("Θ", layer, (i, j))


def gradient(layer: int, i: int, j: int) -> Symbol:
    return Symbol(GRADIENT, layer, (i, j))


def units(sizes: Sequence[int], layer: int, bias: bool = False) -> range:
    return range(0 if bias else 1, sizes[layer - 1] + 1)


def weights(sizes: Sequence[int]) -> list[tuple[int, int, int]]:
    """(l, i, j) for each weight Θ⁽ˡ⁾_ij."""
    return [
        (layer, i, j)
        for layer in range(1, len(sizes))
        for i in units(sizes, layer + 1)
        for j in units(sizes, layer, bias=True)
    ]


def brief(value: float) -> str:
    """The value in about seven characters."""
    if 0 < abs(value) < 0.001:
        return number(value, ".1e").replace("e−0", "e−")
    return number(value, ".4f" if abs(value) < 0.1 else ".3f")
