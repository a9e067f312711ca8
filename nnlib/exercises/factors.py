"""Recognizing a stray factor, such as −1, 2 or m / K, from the ratios on several probes."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product
from typing import Any

import numpy as np

from nnlib.exercises.exercise import Probe
from nnlib.exercises.results import Result, close, flat, same_form
from nnlib.network import Array


def common_factor(comparisons: Iterable[tuple[Probe, Result, Result]]) -> str:
    """Words for how each result is a multiple of the right one, if a single formula gives it."""
    ratios, evidence = {}, 0
    for probe, theirs, ours in comparisons:
        got, right = flat(theirs), flat(ours)
        if not (same_form(theirs, ours) and np.isfinite(got).all() and np.isfinite(right).all()):
            return ""
        ratio = got @ right / (right @ right) if right @ right else 0.0
        if not close(got, ratio * right, probe).all():
            return ""
        if np.abs(right).max(initial=0) > 100 * probe.atol:
            ratios[probe] = ratio
            evidence += int(np.count_nonzero(right))
    return factor_in_words(ratios) if evidence >= 3 else ""


def factor_in_words(ratios: dict[Probe, float]) -> str:
    """Completes "Your result …", or is empty if no formula gives these ratios."""
    formula = formula_for(ratios)
    if formula in ("", "0", "1"):
        return ""
    if formula == "−1":
        return "has the right size but the wrong sign"
    if formula.startswith("1 / "):
        return f"is the right one divided by {formula[4:]}"
    return f"is the right one multiplied by {formula}"


def formula_for(values: dict[Probe, float]) -> str:
    """The simplest product of a constant and the probes' quantities that has these values."""
    numbers = np.array(list(values.values()))
    if np.abs(numbers).max(initial=0) < 1e-9:
        return "0"
    tolerances = np.array([5 * probe.rtol for probe in values])
    above, below, products = _product_table(tuple(values))
    constants = numbers / products
    surest = constants[:, [tolerances.argmin()]]
    fitting = np.flatnonzero((np.abs(constants - surest) < tolerances * np.abs(surest)).all(axis=1))
    formulas = (
        _written(surest[i, 0], above[i], below[i], min(tolerances)) for i in map(int, fitting)
    )
    return next(formulas, "")


@lru_cache(maxsize=64)
def _product_table(probes: Sequence[Probe]) -> tuple[Sequence[Any], Sequence[Any], Array]:
    above, below, products = zip(*_products(probes))
    return above, below, np.array(products)


def _products(probes: Sequence[Probe]) -> Iterator[tuple[list[str], list[str], Array]]:
    yield [], [], np.ones(len(probes))
    known = {name: np.array([p.quantities[name] for p in probes]) for name in probes[0].quantities}
    near = {
        f"({name} {sign} 1)": values + step
        for name, values in known.items()
        for sign, step in (("−", -1), ("+", 1))
        if values.dtype.kind == "i"
    }
    # A quantity must vary, or it could not be told from a constant.
    usable = {k: v.astype(float) for k, v in (known | near).items() if v.all() and np.ptp(v)}
    pairs = [(name, name) for name in usable] + list(combinations(usable, 2))
    for names in [(name,) for name in usable] + (pairs if len(probes) > 3 else []):
        for powers in product((1, -1), repeat=len(names)):
            above = [name for name, power in zip(names, powers) if power > 0]
            below = [name for name, power in zip(names, powers) if power < 0]
            first, *rest = (usable[name] ** power for name, power in zip(names, powers))
            yield above, below, first * rest[0] if rest else first


def _written(constant: float, above: list[str], below: list[str], tolerance: float) -> str:
    size = abs(constant)
    fraction = Fraction(size).limit_denominator(12)
    exact = abs(fraction - size) <= tolerance * size
    top, bottom = map(str, fraction.as_integer_ratio()) if exact else (f"{size:.4g}", "1")
    above, below = [top] * (top != "1") + above, [bottom] * (bottom != "1") + below
    text = "−" * bool(constant < 0) + (" · ".join(above) or "1")
    if not below:
        return text
    return f"{text} / {below[0]}" if len(below) == 1 else f"{text} / ({' · '.join(below)})"
