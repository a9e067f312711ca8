"""What a function does besides computing: its signature, its side effects, what it reads."""

import inspect
from contextlib import suppress
from typing import Any

import numpy as np

from nnlib.exercises.exercise import Exercise, Function
from nnlib.exercises.findings import Finding, joined
from nnlib.exercises.namespaces import references
from nnlib.exercises.trials import Trial


def _own_parameters(function: Function) -> list[str]:
    with suppress(ValueError, TypeError):  # some built-in functions have no signature
        return list(inspect.signature(function).parameters)
    return []


def wrong_signature(function: Function, exercise: Exercise) -> list[Finding]:
    """For a function that has failed: whether its arguments are too few, too many or misordered."""
    ours, theirs = exercise.parameters, _own_parameters(function)
    says = (
        f"Your function takes `({', '.join(theirs)})`, but it is called as "
        f"`{exercise.name}({', '.join(ours)})`. The names are yours to choose; the number of "
        "arguments and their order are not."
    )
    try:
        inspect.signature(function).bind(*ours)
    except TypeError:
        return [Finding(says, mistake="signature")]
    except ValueError:
        return []
    misplaced = [mine for mine, name in zip(theirs, ours) if mine in ours and mine != name]
    return [Finding(says, mistake="signature")] if len(misplaced) > 1 else []


def changed_arguments(function: Function, trials: list[Trial]) -> list[Finding]:
    guilty = [trial for trial in trials if trial.changed]
    if not guilty:
        return []
    trial = guilty[-1]
    position = trial.changed[0]
    ours, theirs = trial.exercise.parameters, _own_parameters(function)
    name = (theirs if len(theirs) >= len(ours) else ours)[position]
    before, after = trial.probe.arguments[position], trial.arguments[position]
    if _zeroed_biases(before, after):
        says = (
            f"It sets the bias column of the caller's `{name}` to zero, which damages the network. "
            "Assignment and slicing do not copy an array: use `theta[:, 1:]`, or `theta.copy()`."
        )
        return [Finding(says, mistake="biases zeroed")]
    cure = (
        "Make a new list with `list(…)` before you add, remove or reorder items."
        if isinstance(before, list) and len(before) != len(after)
        else "`+=`, `-=` and assignment to an element or slice all write into the original: make a "
        "new array, or work on a `.copy()`."
    )
    says = f"It changes its argument `{name}`, which the caller still needs. {cure}"
    return [Finding(says, mistake="argument changed")]


def _zeroed_biases(before: Any, after: Any) -> bool:
    if not isinstance(before, list) or len(before) != len(after) or np.ndim(before[0]) != 2:
        return False
    touched = [(old, new) for old, new in zip(before, after) if not np.array_equal(old, new)]
    return bool(touched) and all(
        np.array_equal(new, old * (np.arange(old.shape[1]) > 0)) for old, new in touched
    )


def unrepeatable(trials: list[Trial]) -> list[Finding]:
    if all(trial.repeatable for trial in trials):
        return []
    says = (
        "Called twice with the same arguments, it gives two different answers. Look for something "
        "that outlives a call (a variable of the notebook, or a default argument such as `[]`), "
        "for random numbers, and for an `np.empty` array that is not filled."
    )
    return [Finding(says, mistake="unrepeatable")]


def notebook_variables(function: Function, exercise: Exercise) -> list[Finding]:
    """Sizes and data that come from the notebook. Floats and CAPITALS are taken for constants."""
    names = [
        f"`{name}`"
        for name, value in references(function).items()
        if isinstance(value, int | np.integer | np.ndarray | list | tuple | np.random.Generator)
        or (isinstance(value, float) and name in exercise.parameters)
        if not (name.isupper() and len(name) > 1)
    ]
    if not names:
        return []
    says = (
        f"It reads {joined(names)} from the notebook, not from its arguments. A variable of the "
        "notebook stays the same whatever the function is called with, so take all sizes and data "
        "from the arguments."
    )
    return [Finding(says, mistake="notebook variable")]
