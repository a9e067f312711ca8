"""For wrong values that no known mistake accounts for: where they are wrong, and by how much."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from nnlib.exercises.exercise import Function, Probe
from nnlib.exercises.factors import common_factor, factor_in_words, formula_for
from nnlib.exercises.findings import Finding, joined, sentence
from nnlib.exercises.results import close, flat, parts, read, same
from nnlib.exercises.trials import Trial, try_once
from nnlib.network import Array

Comparison = tuple[Probe, Array, Array]  # what the learner got, and what is right

BIAS_COLUMN = {"the bias column (column 0)": np.s_[..., 0]}
EDGES: dict[int, dict[str, Any]] = {
    1: {"the first entry": np.s_[0], "the last entry": np.s_[-1]},
    2: {
        "the first row": np.s_[0],
        "the last row": np.s_[-1],
        "the first column": np.s_[:, 0],
        "the last column": np.s_[:, -1],
    },
}


def evidence(function: Function, wrong: list[Trial]) -> list[Finding]:
    """All that can be said of these results, which have the right shapes."""
    comparisons = [
        (trial.probe, got, right)
        for trial in wrong
        for got, right in zip(parts(trial.got), parts(trial.expected))
        if not same(got, right, trial.probe)
    ]
    region, narrowed = _region(comparisons, wrong[0].exercise.weight_shaped)
    with np.errstate(all="ignore"):
        how = _terms(wrong) or _difference(narrowed)
        texts = [_wrong_parts(wrong), region, how, _ignored(function, wrong)]
    return [Finding(text) for text in texts if text]


def _wrong_parts(wrong: list[Trial]) -> str:
    for trial in sorted(wrong, key=lambda trial: not trial.probe.telling):
        named = zip(trial.exercise.parts, parts(trial.got), parts(trial.expected))
        verdicts = {name: same(got, right, trial.probe) for name, got, right in named}
        good, bad = ([name for name in verdicts if verdicts[name] == ok] for ok in (True, False))
        if good and bad:
            sizes = "-".join(map(str, trial.probe.sizes))
            where = f"For a {sizes} network," if sizes else "Of the two values,"
            return f"{where} {_are(good)} right and {_are(bad)} wrong."
    return ""


def _are(names: list[str]) -> str:
    return f"{joined(names)} {'is' if len(names) == 1 else 'are'}"


def _region(comparisons: list[Comparison], weight_shaped: bool) -> tuple[str, list[Comparison]]:
    """The row, column or entry that alone is wrong, or alone is right; and the wrong side of it."""
    dimensions = {right.ndim for _, _, right in comparisons}
    regions = EDGES.get(dimensions.pop(), {}) if len(dimensions) == 1 else {}
    for inside in (True, False):
        for name, index in (BIAS_COLUMN | regions if weight_shaped else regions).items():
            suspect, cleared = [], []
            for probe, got, right in comparisons:
                mask = np.full(right.shape, not inside)
                mask[index] = inside
                suspect.append((probe, got[mask], right[mask]))
                cleared.append((probe, got[~mask], right[~mask]))
            enough = sum(np.count_nonzero(right) for _, _, right in cleared) >= 3
            if enough and all(close(got, right, probe).all() for probe, got, right in cleared):
                if inside:
                    return f"Only {name} is wrong.", suspect
                return f"{sentence(name)} is right; the fault is in the rest.", suspect
    return "", [(probe, got.ravel(), right.ravel()) for probe, got, right in comparisons]


def _terms(wrong: list[Trial]) -> str:
    """The factor on each summand of the result, if the result is still a sum of them."""
    terms = wrong[0].exercise.terms
    weights: dict[str, dict[Probe, float]] = {name: {} for name in terms}
    for trial in wrong if terms else []:
        got = parts(trial.got)
        values = {k: flat(read(term(*trial.probe.arguments), got)) for k, term in terms.items()}
        present = {name: value for name, value in values.items() if value.any()}
        columns = np.column_stack(list(present.values()))
        if not np.isfinite(flat(got)).all():
            return ""
        fitted = np.linalg.lstsq(columns, flat(got))[0]
        if not close(flat(got), columns @ fitted, trial.probe).all():
            return ""
        for name, weight in zip(present, fitted):
            weights[name][trial.probe] = weight
    plain_words = {"1": "is right", "0": "is missing"}
    clauses = [
        f"{name} {plain_words.get(formula_for(w)) or factor_in_words(w) or 'has a wrong factor'}"
        for name, w in weights.items()
        if w
    ]
    return sentence("; ".join(clauses)) + "." if clauses else ""


def _difference(comparisons: list[Comparison]) -> str:
    def always(holds: Callable[[Array, Array], Array]) -> bool:
        return all(close(g, holds(g, r), probe).all() for probe, g, r in comparisons)

    got, right = (np.concatenate([each[side] for each in comparisons]) for side in (1, 2))
    if np.isnan(got).any():
        return "It gives NaN, which comes from 0 / 0, inf / inf or the log of a negative number."
    if np.isinf(got).any():
        return "It gives an infinite value, which comes from log(0), an overflow or division by 0."
    if not np.ptp(got) and (len(got) > 2 or not got.any()):
        return f"Where it is wrong, it always gives {got[0]:.6g}."
    if factor := common_factor(comparisons):
        return f"Where it is wrong, your value {factor}."
    if len(got) > 2 and always(lambda g, r: r + np.mean(g - r)):
        offset = formula_for({probe: float(np.mean(g - r)) for probe, g, r in comparisons})
        if offset:
            more = f"minus {offset[1:]}" if offset.startswith("−") else f"plus {offset}"
            return f"Where it is wrong, your value is the right one {more}."
    if always(lambda g, r: np.trunc(r)) or always(lambda g, r: np.floor(r)):
        return "The fractions are cut off, as they are by `//`, `int` or an array of whole numbers."
    for places in range(6):
        if np.allclose(got, right.round(places), rtol=0, atol=1e-9):
            return f"Your values are rounded to {places} decimal places. Return them unrounded."
    if len(got) > 2 * len(comparisons):
        if always(lambda g, r: np.sort(r)[np.argsort(np.argsort(g))]):
            return "The values are the right ones, but in the wrong places."
        if always(lambda g, r: r * (g @ r) / (r @ r)):
            return "Within each array, your values are the right ones times a single factor."
    if always(lambda g, r: np.abs(r)):
        return "Your values have the right size, but the negative ones have lost their sign."
    if np.allclose(got, right, rtol=1e-2, atol=1e-4):
        return "Your values are close to the right ones, but further off than rounding explains."
    differs = ~np.isclose(got, right)
    for side, words in ((got > right, "too high"), (got < right, "too low")):
        if differs.sum() >= 5 and side[differs].all():
            return f"Where it is wrong, your value is always {words}."
    return ""


def _ignored(function: Function, wrong: list[Trial]) -> str:
    """The arguments that change the right answer but not the learner's."""
    telling = [
        trial for trial in wrong if trial.probe.telling and np.isfinite(flat(trial.got)).all()
    ]
    if not telling:
        return ""
    trial = telling[-1]
    exercise, probe, ignored = trial.exercise, trial.probe, []
    for position, name in enumerate(exercise.parameters):
        for label, altered in _alterations(name, probe.arguments[position]):
            arguments = (*probe.arguments[:position], altered, *probe.arguments[position + 1 :])
            ours = try_once(exercise.solution, exercise, probe, *arguments)
            theirs = try_once(function, exercise, probe, *arguments)
            unmoved = theirs.got is not None and np.array_equal(flat(theirs.got), flat(trial.got))
            if unmoved and ours.got is not None and not ours.right:
                ignored.append(label)
                if label == f"`{name}`":
                    break
    discrete = np.array_equal(flat(trial.got), flat(trial.got).round())  # these stay put by chance
    if not ignored or discrete:
        return ""
    return f"Changing {joined(ignored, 'or')} should change the result, but yours stays the same."


def _alterations(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """The argument changed as a whole, and then in parts."""
    if isinstance(value, int):
        yield f"`{name}`", value + 1
    elif isinstance(value, float | np.ndarray):
        yield f"`{name}`", 0.5 * value + 0.01
        if isinstance(value, np.ndarray) and len(value) > 1:
            for index in (0, -1):
                altered = value.astype(float)
                altered[index] = 0.5 * altered[index] + 0.01
                yield f"`{name}[{index}]`", altered
    elif isinstance(value, list) and isinstance(value[0], np.ndarray):
        yield f"`{name}`", [0.5 * part for part in value]
        for i, part in enumerate(value):
            yield f"`{name}[{i}]`", [*value[:i], 0.5 * part, *value[i + 1 :]]
