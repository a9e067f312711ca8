"""What a learner's function reads from its notebook, and copies of it that read something else."""

import builtins
import dis
import inspect
from collections.abc import Mapping
from contextlib import suppress
from types import CellType, CodeType, FunctionType
from typing import Any

from nnlib.exercises.exercise import Function


def home(function: Function) -> dict[str, Any]:
    """The global namespace in which the function was written."""
    inner = getattr(function, "pyfunc", function)  # np.vectorize keeps the function there
    return getattr(inspect.unwrap(inner), "__globals__", {})


def global_names(code: CodeType) -> list[str]:
    loads = ("LOAD_GLOBAL", "LOAD_NAME")
    names = [step.argval for step in dis.get_instructions(code) if step.opname in loads]
    nested = [each for each in code.co_consts if isinstance(each, CodeType)]
    return names + [name for inner in nested for name in global_names(inner)]


def references(function: Function) -> dict[str, Any]:
    """Everything from outside that the function uses, itself or through the learner's helpers."""
    found: dict[str, Any] = {}
    waiting = [function]
    while waiting:
        if _is_beside(helper := waiting.pop(), function):
            new = {name: value for name, value in _reads(helper).items() if name not in found}
            found |= new
            waiting += new.values()
    return found


def rebound(function: Function, replacements: Mapping[str, Any]) -> Function:
    """A copy in which these names mean something else. The notebook is left as it is."""
    namespace = {**home(function), **replacements}

    def copy(original: Any, callers: tuple[Any, ...] = ()) -> Any:
        if not _is_beside(original, function) or original in callers:
            return original
        cells = dict(zip(original.__code__.co_freevars, original.__closure__ or ()))
        for name, value in _reads(original).items():
            new = replacements[name] if name in replacements else copy(value, (*callers, original))
            if name not in cells:
                namespace[name] = new
            elif new is not value:
                cells[name] = CellType(new)
        twin = FunctionType(
            original.__code__, namespace, None, original.__defaults__, tuple(cells.values())
        )
        twin.__kwdefaults__ = original.__kwdefaults__
        return twin

    return copy(function)


def _is_beside(value: Any, function: Function) -> bool:
    return isinstance(value, FunctionType) and value.__globals__ is home(function)


def _reads(function: Any) -> dict[str, Any]:
    scope = vars(builtins) | function.__globals__
    found = {name: scope[name] for name in global_names(function.__code__) if name in scope}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        with suppress(ValueError):  # a cell that is still empty
            found[name] = cell.cell_contents
    return found
