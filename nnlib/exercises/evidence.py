"""For wrong values that no known mistake accounts for: where they are wrong, and by how much."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from nnlib.exercises.exercise import Exercise, Function, Probe
from nnlib.exercises.factors import common_factor, factor_in_words, formula_for
from nnlib.exercises.findings import Finding, joined, sentence
from nnlib.exercises.results import close, flat, parts, read, same
from nnlib.exercises.sensitivity import dependence, misread_arguments, simplest_failure
from nnlib.exercises.trials import Trial, solve
from nnlib.network import Array, sigmoid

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
RELATIONS: dict[str, Function] = {
    "the right one without its minus sign": lambda right: np.abs(right),
    "the square of the right one": lambda right: right**2,
    "the square root of the right one": lambda right: np.sqrt(right),
    "1 divided by the right one": lambda right: 1 / right,
    "1 minus the right one": lambda right: 1 - right,
    "the sigmoid of the right one": sigmoid,
    "z, where g(z) belongs": lambda right: np.log(right / (1 - right)),
}


def evidence(function: Function, wrong: list[Trial]) -> list[Finding]:
    """All that can be said of these results, which have the right shapes."""
    finite = [trial for trial in wrong if np.isfinite(flat(trial.got)).all()]
    overall = [misread_arguments(wrong), _not_finite(wrong)]
    if overall[0] or not finite:
        return [Finding(text) for text in overall if text]
    wrong = finite
    comparisons = [
        (trial.probe, got, right)
        for trial in wrong
        for got, right in zip(parts(trial.got), parts(trial.expected))
        if not same(got, right, trial.probe)
    ]
    region, narrowed = _region(comparisons, wrong[0].exercise.weight_shaped)
    how = _terms(wrong) or _one_term(wrong) or _difference(narrowed)
    stage = wrong[0].exercise.clue(wrong)
    if not stage and not how:
        stage = simplest_failure(function, wrong[0].exercise)
    how = how or _tendency(narrowed)
    texts = [_wrong_parts(wrong), region, stage, how, dependence(function, wrong), *overall]
    return [Finding(text) for text in texts if text]


def _not_finite(wrong: list[Trial]) -> str:
    spoiled = [flat(trial.got) for trial in wrong if not np.isfinite(flat(trial.got)).all()]
    lead = "It gives" if len(spoiled) == len(wrong) else "In some cases it gives"
    if any(np.isnan(values).any() for values in spoiled):
        return f"{lead} NaN, which comes from 0 / 0, inf / inf or the log of a negative number."
    return f"{lead} infinity, which comes from log(0), overflow or division by 0." * bool(spoiled)


def _wrong_parts(wrong: list[Trial]) -> str:
    for trial in sorted(wrong, key=lambda trial: not trial.probe.telling):
        named = zip(trial.exercise.parts, parts(trial.got), parts(trial.expected))
        verdicts = {name: same(got, right, trial.probe) for name, got, right in named}
        good, bad = ([name for name in verdicts if verdicts[name] == ok] for ok in (True, False))
        if good and bad:
            sizes = "-".join(map(str, trial.probe.sizes))
            where = f"For a {sizes} network," if sizes else "Of the two values,"
            return f"{where} {_are(good)} right, but {_are(bad)} wrong."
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
                # An edge can be right by chance, if much of the rest is right too.
                also_right = np.concatenate([close(g, r, probe) for probe, g, r in suspect])
                if name in BIAS_COLUMN or also_right.mean() < 0.05:
                    return f"{sentence(name)} is right; the fault is in the rest.", suspect
    return "", [(probe, got.ravel(), right.ravel()) for probe, got, right in comparisons]


@cache
def _term(exercise: Exercise, probe: Probe, name: str) -> Array:
    return flat(read(exercise.terms[name](*probe.arguments), solve(exercise, probe)))


def _terms(wrong: list[Trial]) -> str:
    """The factor on each summand of the result, if the result is still a sum of them."""
    terms = wrong[0].exercise.terms
    weights: dict[str, dict[Probe, float]] = {name: {} for name in terms}
    for trial in wrong if terms else []:
        got = flat(trial.got)
        off = ~close(got, flat(trial.expected), trial.probe)
        values = {name: _term(trial.exercise, trial.probe, name)[off] for name in terms}
        present = {name: value for name, value in values.items() if value.any()}
        if not present or off.sum() <= len(present):
            return ""
        columns = np.column_stack(list(present.values()))
        fitted = np.linalg.lstsq(columns, got[off])[0]
        if not close(got[off], columns @ fitted, trial.probe).all():
            return ""
        for name, weight in zip(present, fitted):
            weights[name][trial.probe] = weight
    plain_words = {"1": "is right", "0": "is missing"}
    clauses = [
        f"{name} {plain_words.get(formula_for(w)) or factor_in_words(w) or 'has a wrong factor'}"
        for name, w in weights.items()
        if w
    ]
    return f"In the entries that are wrong, {'; '.join(clauses)}." if clauses else ""


def _one_term(wrong: list[Trial]) -> str:
    """The summand whose factor alone is wrong. Unlike `_terms`, this can judge a single number."""
    found = []
    for name in wrong[0].exercise.terms:
        shares = [_term(trial.exercise, trial.probe, name) for trial in wrong]
        theirs = [flat(t.got) - flat(t.expected) + share for t, share in zip(wrong, shares)]
        if factor := common_factor(zip((trial.probe for trial in wrong), theirs, shares)):
            found.append(f"{sentence(name)} {factor}. The rest is right.")
    return found[0] if len(found) == 1 else ""


def _difference(comparisons: list[Comparison]) -> str:
    def always(holds: Callable[[Array, Array], Array]) -> bool:
        return all(close(g, holds(g, r), probe).all() for probe, g, r in comparisons)

    got, right = (np.concatenate([each[side] for each in comparisons]) for side in (1, 2))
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
        fractional = (got != got.round()).any()  # labels, 0 among them, are multiples by chance
        if fractional and always(lambda g, r: r * (g @ r) / (r @ r)):
            return "Within each array, your values are the right ones times a single factor."
    for words, change in RELATIONS.items():
        if len(got) > 2 and np.allclose(got, change(right), rtol=1e-5, atol=1e-9):
            return f"Where it is wrong, your value is {words}."
    return ""


def _tendency(comparisons: list[Comparison]) -> str:
    got, right = (np.concatenate([each[side] for each in comparisons]) for side in (1, 2))
    if np.allclose(got, right, rtol=1e-2, atol=1e-4):
        return "Your values are close to the right ones, but further off than rounding explains."
    differs = ~np.isclose(got, right)
    if differs.sum() >= 5 and not np.ptp(got[differs]) and not np.ptp(right[differs]):
        return f"It gives {got[differs][0]:.6g} where it should give {right[differs][0]:.6g}."
    for side, words in ((got > right, "too high"), (got < right, "too low")):
        if differs.sum() >= 5 and side[differs].all():
            return f"Where it is wrong, your value is always {words}."
    return ""
