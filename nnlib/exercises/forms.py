"""Results of the wrong type or shape: saying how, and mending them to look at their values."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from nnlib.exercises.crashes import describe
from nnlib.exercises.findings import Finding
from nnlib.exercises.results import Result, parts, same_form
from nnlib.exercises.trials import Trial, solve
from nnlib.network import Array

Mend = Callable[[Result, Result], Result]


def _each(mend: Callable[[Array, Array], Array]) -> Mend:
    def mend_parts(got: Result, expected: Result) -> Result:
        if len(parts(got)) != len(parts(expected)):
            return None
        pairs = zip(parts(got), parts(expected))
        mended = [part if part.shape == like.shape else mend(part, like) for part, like in pairs]
        return mended if isinstance(got, list) else mended[0]

    return mend_parts


def _squeezed(part: Array, like: Array) -> Array:
    return part.squeeze() if part.ndim > like.ndim else part


def _expanded(part: Array, like: Array) -> Array:
    return part.reshape(like.shape) if part.shape == like.squeeze().shape else part


MENDS: dict[str, Mend] = {
    "The items of your result come in reverse order.": lambda got, _: (
        got[::-1] if isinstance(got, list) else None
    ),
    "Your result is transposed: its rows should be its columns.": _each(lambda part, _: part.T),
    "Your result has an extra axis of length 1, as a column or a row has. `.ravel()` makes an "
    "array 1-D.": _each(_squeezed),
    "Your result loses an axis when that axis has length 1.": _each(_expanded),
    "Your result is flattened to one dimension.": _each(
        lambda part, like: part.reshape(like.shape) if part.shape == (like.size,) else part
    ),
}


def mended(trials: list[Trial]) -> tuple[list[Finding], list[Trial]]:
    """What one change gives every result the right shape, and the trials after that change."""
    misshapen = [trial for trial in trials if not trial.well_formed]
    for says, mend in MENDS.items():
        if misshapen and all(same_form(mend(t.got, t.expected), t.expected) for t in misshapen):
            fixed = [
                replace(t, got=mend(t.got, t.expected)) if t in misshapen else t for t in trials
            ]
            fine = " The values in it are right." * all(
                t.right and not t.exercise.random for t in fixed
            )
            return [Finding(f"{says} {_contrast(misshapen[0])}{fine}")], fixed
    return [], trials


def wrong_form(misshapen: list[Trial]) -> Finding:
    if all(trial.returned is None for trial in misshapen):
        return Finding(
            "It returns None. Every path must end in a `return` with the result itself: `print` "
            "gives None, and so do a list's `append`, `insert` and `reverse`."
        )
    return Finding(f"{_pattern(misshapen)} {_contrast(misshapen[0])}".strip())


def _contrast(trial: Trial) -> str:
    answer = solve(trial.exercise, trial.probe)
    needed = "a single number" if isinstance(answer, float) else describe(answer)
    got = trial.got if isinstance(trial.got, list) else trial.returned
    if isinstance(answer, tuple):
        needed = f"the pair `{', '.join(trial.exercise.parts)}`"
        if len(parts(trial.got)) == len(answer):
            needed += f", shaped {', '.join(str(np.shape(part)) for part in answer)}"
    return f"It gives {describe(got)}, where it should give {needed}."


def _pattern(misshapen: list[Trial]) -> str:
    """What all the wrong shapes have in common."""
    if any(trial.got is None or type(trial.got) is not type(trial.expected) for trial in misshapen):
        return ""
    surplus = {len(parts(trial.got)) - len(parts(trial.expected)) for trial in misshapen}
    if surplus != {0}:
        words = {1: "Your list has one item too many.", -1: "Your list is one item short."}
        return words.get(surplus.pop(), "") if len(surplus) == 1 else ""
    differences = {
        tuple(np.subtract(part.shape, like.shape)) if part.ndim == like.ndim else ()
        for trial in misshapen
        for part, like in zip(parts(trial.got), parts(trial.expected))
        if part.shape != like.shape
    }
    by_one = {
        (1,): "has one entry too many",
        (-1,): "is one entry short",
        (1, 0): "has one row too many",
        (-1, 0): "is one row short",
        (0, 1): "has one column too many",
        (0, -1): "is one column short",
    }
    words_for_all = by_one.get(differences.pop()) if len(differences) == 1 else None
    return f"Your result {words_for_all}." if words_for_all else ""
