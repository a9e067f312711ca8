"""Whether a function agrees with nnlib's own, and which of the two to run."""

import ast
import copy
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from nnlib.exercises.catalog import EXERCISES

Function = Callable[..., Any]


@dataclass(repr=False)
class Verdict:
    status: str
    message: str

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        return f"<p>{escape(self.message)}</p>"


def _flat(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return np.concatenate([_flat(part) for part in value])
    return np.ravel(value)


def _status(function: Function) -> str:
    try:
        exercise = EXERCISES[function.__name__]
        got, expected = (f(*copy.deepcopy(exercise.probe)) for f in (function, exercise.solution))
        return "passed" if np.allclose(_flat(got), _flat(expected)) else "failed"
    except NotImplementedError:
        return "unattempted"
    except Exception:
        return "failed"


def check(*functions: Function) -> Verdict:
    """The verdict on these functions."""
    status = min(map(_status, functions), key=["failed", "unattempted", "passed"].index)
    return Verdict(status, f"{', '.join(f.__name__ for f in functions)}: {status}")


def use(*functions: Function) -> Any:
    """Each function if it passes, or else nnlib's own."""
    passed = check(*functions).status == "passed"
    chosen = [f if passed else EXERCISES[f.__name__].solution for f in functions]
    print("Running", "your" if passed else "nnlib's", ", ".join(f.__name__ for f in functions))
    return chosen[0] if len(chosen) == 1 else tuple(chosen)


def solution_source(name: str) -> str:
    """nnlib's own function, as source without annotations."""
    tree: Any = ast.parse(inspect.getsource(EXERCISES[name].solution)).body[0]
    tree.returns = None
    for argument in tree.args.args:
        argument.annotation = None
    return ast.unparse(tree)


def hints(*names: str) -> Verdict:
    """Hints, and last the solution."""
    return Verdict("passed", f"Hints for {', '.join(names)}")


def progress(*functions: Function) -> Verdict:
    """What has passed and what is left."""
    return Verdict(check(*functions).status, "\n".join(check(f).message for f in functions))


class SavedWork:
    def __getattr__(self, name: str) -> Function:
        if name not in EXERCISES:
            raise AttributeError(name)
        return EXERCISES[name].solution

    def table(self, *names: str) -> Verdict:
        return Verdict("unattempted", f"nnlib's code stands in for {', '.join(names)}")


def saved_work(folder: str | Path = ".") -> SavedWork:
    """One function for each exercise."""
    return SavedWork()
