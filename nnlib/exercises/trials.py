"""Running a learner's function on a probe, and recording all that it does."""

import io
import time
import warnings
from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

import numpy as np

from nnlib.exercises.crashes import Crash, crash_of
from nnlib.exercises.exercise import Exercise, Function, Probe
from nnlib.exercises.results import Result, read, same, same_form
from nnlib.network import Array


class Spy:
    """Takes the place of a function argument, and notes the points at which it is called."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.points: list[Array] = []

    def __call__(self, point: Any) -> Any:
        self.points.append(np.array(point))
        return self.function(point)


@dataclass(frozen=True, eq=False)
class Trial:
    exercise: Exercise
    probe: Probe
    arguments: tuple[Any, ...]  # as the call left them
    returned: Any
    got: Result
    crash: Crash | None
    printed: str
    overflowed: bool
    seconds: float
    repeatable: bool = True

    @cached_property
    def expected(self) -> Result:
        answer = solve(self.exercise, self.probe)
        return read(answer, answer)

    @cached_property
    def well_formed(self) -> bool:
        return same_form(self.got, self.expected)

    @cached_property
    def right(self) -> bool:
        if self.exercise.random:
            return self.well_formed
        return same(self.got, self.expected, self.probe)

    @cached_property
    def changed(self) -> list[int]:
        """The positions of the arguments that the call changed."""
        pairs = enumerate(zip(self.probe.arguments, self.arguments))
        return [i for i, (before, after) in pairs if not intact(before, after)]


@cache
def solve(exercise: Exercise, probe: Probe) -> Any:
    return exercise.solution(*deepcopy(probe.arguments))


def try_twice(function: Function, exercise: Exercise, probe: Probe) -> Trial:
    first, second = try_once(function, exercise, probe), try_once(function, exercise, probe)
    neither = first.got is None and second.got is None
    return replace(first, repeatable=neither or same(first.got, second.got, probe))


def try_once(function: Function, exercise: Exercise, probe: Probe, *other_arguments: Any) -> Trial:
    copies = deepcopy(other_arguments or probe.arguments)
    arguments = tuple(Spy(each) if callable(each) else each for each in copies)
    returned = crash = None
    with (
        redirect_stdout(io.StringIO()) as output,
        redirect_stderr(output),
        warnings.catch_warnings(record=True, action="always") as caught,
        np.errstate(all="ignore", over="warn"),
    ):
        start = time.perf_counter()
        try:
            returned = function(*arguments)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # even sys.exit() is only a wrong answer
            crash = crash_of(error, function)
        seconds = time.perf_counter() - start
        got = read(returned, solve(exercise, probe))
    overflowed = any("overflow" in str(warning.message) for warning in caught or ())
    printed = output.getvalue()
    return Trial(exercise, probe, arguments, returned, got, crash, printed, overflowed, seconds)


def intact(before: Any, after: Any) -> bool:
    if isinstance(before, list | tuple):
        return len(before) == len(after) and all(map(intact, before, after))
    if isinstance(before, np.ndarray):
        # A nudge that is added and taken away again leaves a rounding error, and that is fine.
        alike = isinstance(after, np.ndarray) and before.shape == after.shape
        return alike and bool((np.abs(after - before) <= 1e-13).all())
    return not isinstance(before, int) or (isinstance(after, int) and before == after)
