"""Experiments on the arguments: those that a function ignores, and those that it misreads."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any

import numpy as np

from nnlib.exercises.exercise import Exercise, Function
from nnlib.exercises.findings import joined
from nnlib.exercises.results import flat, same
from nnlib.exercises.trials import Trial, try_once
from nnlib.network import sigmoid

Arguments = tuple[Any, ...]

MISREADINGS: dict[str, Function] = {
    "negated": lambda value: -value,
    "doubled": lambda value: 2 * value,
    "halved": lambda value: value / 2,
    "squared": lambda value: value**2,
    "one larger": lambda value: value + 1,
    "one smaller": lambda value: value - 1,
    "stripped of its sign": lambda value: abs(value),
    "passed through the sigmoid": sigmoid,
    "in reverse order": lambda value: value[::-1] if np.ndim(value) else value,
}


def misread_arguments(wrong: list[Trial]) -> str:
    """A change to the arguments after which the solution gives the learner's results."""

    def reproduces(change: Callable[[Arguments], Arguments], trial: Trial) -> bool:
        exercise, probe = trial.exercise, trial.probe
        ours = try_once(exercise.solution, exercise, probe, *change(probe.arguments))
        return same(trial.got, ours.got, probe)

    values = np.concatenate([flat(trial.got) for trial in wrong])
    varied = len(set(values[np.isfinite(values)])) > 2  # many a change gives zeros or NaN
    for words, change in _misreadings(wrong[0]) if varied and len(wrong) > 1 else []:
        if all(reproduces(change, trial) for trial in wrong):
            return f"Your result is what the right code would give with {words}."
    return ""


def _misreadings(trial: Trial) -> Iterator[tuple[str, Function]]:
    named = zip(trial.exercise.parameters, trial.probe.arguments)
    numeric = {i: n for i, (n, v) in enumerate(named) if isinstance(v, int | float | np.ndarray)}
    for (i, one), (j, other) in combinations(numeric.items(), 2):
        yield (
            f"`{one}` and `{other}` swapped",
            lambda given, i=i, j=j: _replaced(_replaced(given, i, given[j]), j, given[i]),
        )
    for i, name in numeric.items():
        for words, change in MISREADINGS.items():
            yield f"`{name}` {words}", lambda given, i=i, f=change: _replaced(given, i, f(given[i]))


def _replaced(arguments: Arguments, position: int, value: Any) -> Arguments:
    return (*arguments[:position], value, *arguments[position + 1 :])


def dependence(function: Function, wrong: list[Trial]) -> str:
    """The arguments that change the right result but not the learner's, and the reverse."""
    telling = [
        trial for trial in wrong if trial.probe.telling and np.isfinite(flat(trial.got)).all()
    ]
    if not telling:
        return ""
    trial = telling[0]
    exercise, probe, got = trial.exercise, trial.probe, flat(trial.got)
    if np.array_equal(got, got.round()):  # whole numbers, such as labels, stay put by chance
        return ""
    ignored, heeded = [], []
    for position, name in enumerate(exercise.parameters):
        for label, altered in _alterations(name, probe.arguments[position]):
            arguments = _replaced(probe.arguments, position, altered)
            ours, theirs = (
                try_once(each, exercise, probe, *arguments)
                for each in (exercise.solution, function)
            )
            if ours.got is None or theirs.got is None:
                continue
            if np.array_equal(flat(theirs.got), got) and not ours.right:
                ignored.append(label)
                if label == f"`{name}`":
                    break
            elif np.array_equal(flat(ours.got), flat(trial.expected)):
                heeded += [label] * (not same(theirs.got, trial.got, probe))
    sentences = {
        "Changing {} should change the result, but yours stays the same.": ignored,
        "Changing {} should make no difference, but it changes your result.": heeded,
    }
    return " ".join(text.format(joined(each, "or")) for text, each in sentences.items() if each)


def simplest_failure(function: Function, exercise: Exercise) -> str:
    """The first of the exercise's bare cases to go wrong, and those that are right before it."""
    before = ""
    for probe in exercise.bare_cases:
        words = probe.traits[0]
        trial = try_once(function, exercise, probe)
        if not trial.well_formed:
            return ""
        if not trial.right:
            lead = f"{before}, but not" if before else "It is wrong even"
            got, right = flat(trial.got), flat(trial.expected)
            got, right = (each[np.abs(got - right).argmax()] for each in (got, right))
            return f"{lead} for {words}: there it gives {got:.6g} in place of {right:.6g}."
        before = f"{before}, and for {words}" if before else f"It is right for {words}"
    return before and f"{before}."


def _alterations(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """The argument changed as a whole, and then in parts."""
    if isinstance(value, int):
        yield f"`{name}`", value + 1
    elif isinstance(value, float | np.ndarray):
        yield f"`{name}`", 0.5 * value + 0.01
        edges = {"0": np.s_[0], "-1": np.s_[-1], ":, 0": np.s_[:, 0], ":, -1": np.s_[:, -1]}
        for label, index in list(edges.items())[: 2 * np.ndim(value)]:
            altered: Any = np.array(value, dtype=float)
            altered[index] = 0.5 * altered[index] + 0.01
            yield f"`{name}[{label}]`", altered
    elif isinstance(value, list) and isinstance(value[0], np.ndarray):
        yield f"`{name}`", [0.5 * part for part in value]
        for label, column in (("column 0", 0), ("the last column", -1)):
            copies = [part.copy() for part in value]
            for part in copies:
                part[:, column] /= 2
            yield f"{label} of the matrices in `{name}`", copies
        for i, part in enumerate(value):
            yield f"`{name}[{i}]`", [*value[:i], 0.5 * part, *value[i + 1 :]]
