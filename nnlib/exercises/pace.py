"""How slow right code is, judged by counting the lines it runs: a clock varies with the load."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from enum import IntEnum
from types import FrameType
from typing import Any

import numpy as np

from nnlib.exercises.exercise import Function
from nnlib.exercises.namespaces import home
from nnlib.exercises.trials import Trial

MANY_LINES = 5_000  # for two digits: far more than a line per unit, fewer than one per weight
STALL_SECONDS = 0.01  # on every probe, even the smallest, which should take a thousandth of that


class Pace(IntEnum):
    VECTORIZED = 0
    EACH_EXAMPLE = 1  # a Python loop over the examples
    EACH_NUMBER = 2  # Python loops over single weights or values
    STALLING = 3


class TooManyLines(KeyboardInterrupt):
    """Like an interrupt, it passes through the handlers in the checker and the learner's code."""


@contextmanager
def line_limit(
    limit: int,
    counted: Callable[[dict[str, Any]], bool],
    stop: Callable[[FrameType], object] = lambda frame: False,
) -> Iterator[list[int]]:
    """Counts the lines run in the chosen global namespaces, and stops them at the limit.

    `stop` sees the frame at every line, and can end the run sooner.
    """
    count = [0]

    def on_line(frame: FrameType, event: str, _: Any) -> Any:
        count[0] += event == "line"
        if count[0] > limit or stop(frame):
            raise TooManyLines
        return on_line

    previous = sys.gettrace()
    sys.settrace(lambda frame, *_: on_line if counted(frame.f_globals) else None)
    try:
        yield count
    finally:
        sys.settrace(previous)


def pace_of(function: Function, trials: list[Trial]) -> Pace:
    if min(trial.seconds for trial in trials) > STALL_SECONDS:
        return Pace.STALLING
    if not (workload := trials[0].exercise.workload):
        return Pace.VECTORIZED
    few = _lines(function, workload.arguments(2))
    if few > MANY_LINES:
        return Pace.EACH_NUMBER
    more = _lines(function, workload.arguments(6))
    return Pace.EACH_EXAMPLE if more - few >= 4 else Pace.VECTORIZED


def _lines(function: Function, arguments: tuple[Any, ...]) -> int:
    own = home(function)

    def counted(namespace: dict[str, Any]) -> bool:
        return namespace is own or str(namespace.get("__name__")).startswith("nnlib.network")

    with (
        redirect_stdout(io.StringIO()) as output,
        redirect_stderr(output),
        np.errstate(all="ignore"),
        line_limit(MANY_LINES, counted) as count,
        suppress(TooManyLines, Exception),  # the probes have already judged the results
    ):
        function(*arguments)
    return count[0]
