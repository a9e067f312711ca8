"""Slips of the pen: whether the solution, mistyped in one place, gives the learner's results."""

import inspect
import re
from collections.abc import Iterator
from contextlib import suppress

from nnlib.exercises.exercise import Function
from nnlib.exercises.namespaces import home
from nnlib.exercises.results import same
from nnlib.exercises.trials import Trial, try_once

OPERATOR = r"(?<= )[-+*/](?= )"
BRACKETS = r"(?<![\w\])])(?=(\((?:[^(),]|\([^()]*\))*\)))"  # those that group, not those of a call


def slip(wrong: list[Trial]) -> str:
    exercise = wrong[0].exercise
    found = {
        words
        for words, variant in _variants(exercise.solution)
        if all(same(t.got, try_once(variant, exercise, t.probe).got, t.probe) for t in wrong)
    }
    return f"Your result is what the right formula gives {found.pop()}." if len(found) == 1 else ""


def _variants(solution: Function) -> Iterator[tuple[str, Function]]:
    for words, source in _mistyped(inspect.getsource(solution)):
        namespace = dict(home(solution))
        with suppress(SyntaxError):
            exec(source, namespace)
            yield words, namespace[solution.__name__]


def _mistyped(source: str) -> Iterator[tuple[str, str]]:
    for match in re.finditer(OPERATOR, source):
        for other in "+-*/".replace(match[0], ""):
            words = f"with a `{other}` where a `{match[0]}` belongs"
            yield words, source[: match.start()] + other + source[match.end() :]
    for match in re.finditer(BRACKETS, source):
        start, end = match.span(1)
        yield "with a pair of brackets left out", source[:start] + match[1][1:-1] + source[end:]
