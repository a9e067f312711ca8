"""A failing trial, written out so that the learner can work through it by hand."""

from textwrap import indent
from typing import Any

import numpy as np

from nnlib.exercises.crashes import describe
from nnlib.exercises.results import parts, same
from nnlib.exercises.trials import Trial


def written_case(trial: Trial) -> str:
    rows = list(zip(trial.exercise.parameters, map(_written, trial.probe.arguments)))
    if not trial.crash:
        rows += _results(trial)
    if trial.printed:
        rows.append(("it printed", "\n".join(trial.printed[:600].splitlines()[:12])))
    width = max(len(label) for label, _ in rows) + 2
    return "\n".join(
        label.ljust(width) + indent(text, " " * width).lstrip(" ") for label, text in rows
    )


def _results(trial: Trial) -> list[tuple[str, str]]:
    got, expected, part = trial.got, trial.expected, ""
    if trial.well_formed:
        for name, a, b in zip(trial.exercise.parts, parts(got), parts(expected)):
            if not same(a, b, trial.probe):
                got, expected, part = a, b, f"{name}, "
                break
    yours = describe(trial.returned) if got is None else _written(got)
    rows = [(f"{part}yours", yours), (f"{part}right", _written(expected))]
    return rows[:1] if trial.exercise.random else rows


def _written(value: Any) -> str:
    if isinstance(value, list) and value and isinstance(value[0], np.ndarray):
        return "[" + indent(",\n".join(map(_written, value[:6])), " ").lstrip(" ") + "]"
    if isinstance(value, np.ndarray):
        formats: Any = {"float_kind": "{:.6g}".format}
        return np.array2string(value, 72, separator=", ", formatter=formats, threshold=60)
    if isinstance(value, np.random.Generator):
        return "a seeded np.random.Generator"
    return str(value.__doc__ if callable(value) else value)
