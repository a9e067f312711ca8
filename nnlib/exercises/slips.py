"""Slips of the pen: one small edit to the learner's own code after which it passes."""

import ast
import inspect
import io
import linecache
import time
import warnings
from contextlib import redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from textwrap import dedent
from tokenize import TokenError
from types import FrameType, FunctionType
from typing import Any

import numpy as np

from nnlib.exercises.edits import small_edits
from nnlib.exercises.exercise import Function
from nnlib.exercises.findings import Finding
from nnlib.exercises.namespaces import home, references
from nnlib.exercises.pace import TooManyLines, line_limit
from nnlib.exercises.results import read, same
from nnlib.exercises.trials import Trial, intact, solve

ENDLESS = 20_000  # lines, for all the probes; an edit can make a loop endless
GRACE_SECONDS = 0.01  # for the edit that is running at the deadline
KINDS: dict[str, Any] = {"array": np.ndarray, "number": int | float | np.number, "list": list}


def slip(function: Function, trials: list[Trial], deadline: float) -> list[Finding]:
    """The first edit that makes every result right, if one is found before this CPU time."""
    if not (source := _source(function)):
        return []
    # An edit that is no cure shows soonest on a small case that failed.
    trials = sorted(trials, key=lambda trial: trial.right)
    namespace = {**home(function), **references(function)}
    with (
        redirect_stdout(io.StringIO()) as output,
        redirect_stderr(output),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
    ):
        suspect = next((trial.crash.line for trial in trials if trial.crash), "")
        for edited in small_edits(source, _kinds(function, trials), suspect):
            if time.thread_time() > deadline:
                break
            if _cures(edited, function.__code__.co_name, namespace, trials, deadline):
                return [_finding(source, edited, function.__code__.co_firstlineno)]
    return []


def _source(function: Function) -> str:
    """That of a plain `def`, unless an edit to it might damage the notebook's data."""
    shared = (np.ndarray, list, dict, set)
    if not isinstance(function, FunctionType) or any(
        isinstance(value, shared) for value in references(function).values()
    ):
        return ""
    code = function.__code__
    lines = linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]
    with suppress(SyntaxError, TokenError):
        source = dedent("".join(inspect.getblock(lines)))
        if source.startswith(f"def {code.co_name}") and ast.parse(source):
            return source
    return ""


def _kinds(function: Function, trials: list[Trial]) -> dict[str, str]:
    """Which of the function's variables only ever hold an array, a number or a list."""
    seen: dict[str, set[str]] = {}

    def note(frame: FrameType) -> None:
        for name, value in frame.f_locals.items():
            kind = next((kind for kind, types in KINDS.items() if isinstance(value, types)), "")
            seen.setdefault(name, set()).add(kind * name.isidentifier())

    probe = max(trials, key=lambda trial: trial.probe.telling).probe
    with (
        suppress(TooManyLines, Exception, SystemExit),
        line_limit(300, lambda scope: scope is home(function), note),
    ):
        function(*deepcopy(probe.arguments))
    return {name: min(kinds) for name, kinds in seen.items() if len(kinds) == 1 and all(kinds)}


def _cures(
    source: str, name: str, namespace: dict[str, Any], trials: list[Trial], deadline: float
) -> bool:
    with suppress(TooManyLines, Exception, SystemExit):
        exec(source, namespace)
        with line_limit(
            ENDLESS,
            lambda scope: scope.get("__name__") == namespace.get("__name__"),
            lambda _: time.thread_time() > deadline + GRACE_SECONDS,
        ):
            for trial in trials:
                arguments = deepcopy(trial.probe.arguments)
                got = read(namespace[name](*arguments), solve(trial.exercise, trial.probe))
                if not same(got, trial.expected, trial.probe):
                    return False
                if not trial.changed and not intact(trial.probe.arguments, arguments):
                    return False
        return True
    return False


def _finding(source: str, edited: str, first_line: int) -> Finding:
    moved = edited.split() == source.split()
    change = "Changing the indentation of one line" if moved else "One small change"
    listing = "\n".join(
        f"Line {number}, now:     {old}\nLine {number}, changed: {new}"
        for number, (old, new) in enumerate(zip(source.split("\n"), edited.split("\n")), first_line)
        if old != new
    )
    if listing.endswith(" pass"):
        change, listing = "Leaving out one statement", listing.split("\n")[0]
    return Finding(f"{change} makes the result right in every test case:", listing)
