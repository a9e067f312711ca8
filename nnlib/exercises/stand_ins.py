"""`use`: the learner's function where it passes, and otherwise nnlib's in its place."""

import inspect
from functools import wraps
from typing import Any

import numpy as np

from nnlib.exercises import pages
from nnlib.exercises.examination import Examination, disagreement, exercise_of
from nnlib.exercises.exercise import Function
from nnlib.exercises.findings import joined
from nnlib.exercises.namespaces import rebound, references
from nnlib.exercises.pace import Pace
from nnlib.exercises.results import plain
from nnlib.exercises.trials import solve

LARGE_CALL = 1_000_000  # multiplications; one at a time in Python, they take about a second


def use(*functions: Function) -> Any:
    """Each function if it passes now, or else nnlib's own; one line says which."""
    if not functions:
        raise ValueError("Pass a function, as in use(sigmoid).")
    examinations = [Examination(function, exercise_of(function)) for function in functions]
    chosen, groups = [], dict[str, list[str]]()
    for each in examinations:
        if reason := objection(each, examinations):
            chosen.append(each.exercise.solution)
            phrase = f"nnlib's {{}} ({reason})"
        elif each.function is each.exercise.solution:
            chosen.append(each.function)
            phrase = "nnlib's {}"
        else:
            chosen.append(wrapped(each))
            loops = " (on large inputs nnlib's takes over: yours loops over single numbers)"
            phrase = "your {}" + loops * (each.pace == Pace.EACH_NUMBER)
        groups.setdefault(phrase, []).append(f"`{each.exercise.name}`")
    line = f"Running {'; '.join(key.format(joined(names)) for key, names in groups.items())}."
    status = "passed" if all(phrase.startswith("your") for phrase in groups) else "unattempted"
    pages.show(pages.Page(line.replace("`", ""), pages.panel(status, pages.paragraph(line))))
    return chosen[0] if len(chosen) == 1 else tuple(chosen)


def objection(examination: Examination, company: list[Examination]) -> str:
    """Why nnlib's function must stand in for this one, if it must."""
    if fault := _own_fault(examination):
        return fault
    if not examination.convention:
        return ""
    partners = [each for each in company if each.convention]
    if faulty := [f"`{each.exercise.name}`" for each in partners if _own_fault(each)]:
        return f"yours passed, but must share its order with {joined(faulty)}"
    return "yours go in different orders" if disagreement(partners) else ""


def _own_fault(examination: Examination) -> str:
    if examination.status != "passed":
        return (
            "yours: not tried yet"
            if examination.status == "unattempted"
            else "yours: not right yet"
        )
    return "yours is right, but too slow" if examination.pace == Pace.STALLING else ""


def wrapped(examination: Examination) -> Function:
    """A function that has passed, made to behave in every way like nnlib's."""
    function, exercise = examination.function, examination.trials[0].exercise
    if "print" in references(function):  # an explorer would print with every frame
        function = rebound(function, {"print": lambda *_, **__: None})
    sample = solve(exercise, exercise.probes[0])
    signature = inspect.signature(exercise.solution)
    workload = exercise.workload if examination.pace == Pace.EACH_NUMBER else None

    @wraps(examination.function)
    def run(*arguments: Any, **keywords: Any) -> Any:
        if keywords:  # the learner's parameters may have other names
            arguments = signature.bind(*arguments, **keywords).args
        if workload and workload.size(*arguments) > LARGE_CALL:
            return exercise.solution(*arguments)
        with np.errstate(all="ignore"):
            result = function(*arguments)
        like = np.broadcast_to(0.0, np.shape(arguments[0])) if exercise.elementwise else sample
        return plain(result, like)

    run.__name__ = exercise.name
    return run
