"""Slips of the pen: one small edit to the learner's own code after which it passes."""

import ast
import inspect
import io
import time
import warnings
from contextlib import redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from textwrap import dedent
from types import FunctionType
from typing import Any

import numpy as np

from nnlib.exercises.edits import small_edits
from nnlib.exercises.exercise import Function
from nnlib.exercises.findings import Finding
from nnlib.exercises.namespaces import home, references
from nnlib.exercises.pace import TooManyLines, line_limit
from nnlib.exercises.results import read, same
from nnlib.exercises.trials import Trial, solve

ENDLESS = 20_000  # lines, for all the probes; an edit can make a loop endless


def slip(function: Function, trials: list[Trial], deadline: float) -> list[Finding]:
    """The first edit that makes every result right, if one is found before this CPU time."""
    if not (found := _source(function)):
        return []
    source, first_line = found
    # An edit that is no cure shows soonest on a small case that failed.
    trials = sorted(trials, key=lambda trial: trial.right)
    namespace = {**home(function), **references(function)}
    with (
        redirect_stdout(io.StringIO()) as output,
        redirect_stderr(output),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
    ):
        for edited in small_edits(source):
            if time.thread_time() > deadline:
                break
            if _cures(edited, function.__code__.co_name, namespace, trials):
                moved = edited.split() == source.split()
                change = "Changing the indentation of one line" if moved else "One small change"
                says = f"{change} makes the result right in every test case:"
                return [Finding(says, listing=_comparison(source, edited, first_line))]
    return []


def _source(function: Function) -> tuple[str, int] | None:
    """A plain `def` and its line number, unless an edit might damage the notebook's data."""
    shared = (np.ndarray, list, dict, set)
    if isinstance(function, FunctionType) and not any(
        isinstance(value, shared) for value in references(function).values()
    ):
        with suppress(OSError, SyntaxError):
            lines, number = inspect.getsourcelines(function.__code__)
            source = dedent("".join(lines))
            if source.startswith("def ") and ast.parse(source):
                return source, number
    return None


def _cures(source: str, name: str, namespace: dict[str, Any], trials: list[Trial]) -> bool:
    with suppress(TooManyLines, Exception, SystemExit):
        exec(source, namespace)
        with line_limit(ENDLESS, lambda scope: scope.get("__name__") == namespace.get("__name__")):
            for trial in trials:
                returned = namespace[name](*deepcopy(trial.probe.arguments))
                got = read(returned, solve(trial.exercise, trial.probe))
                if not same(got, trial.expected, trial.probe):
                    return False
        return True
    return False


def _comparison(source: str, edited: str, first_line: int) -> str:
    pairs = enumerate(zip(source.split("\n"), edited.split("\n")), first_line)
    changes = [(number, old, new) for number, (old, new) in pairs if old != new]
    return "\n".join(
        f"Line {n}, now:     {old}\nLine {n}, changed: {new}" for n, old, new in changes
    )
