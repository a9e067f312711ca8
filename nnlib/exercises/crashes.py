"""An exception, seen from the learner's own line."""

import dis
import linecache
import re
import traceback
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from nnlib.exercises.exercise import Function
from nnlib.exercises.namespaces import home

# What Python's and numpy's messages mean, by a pattern in them. The first match is used.
MEANINGS = {
    r"NameError: name '(?:np|numpy|math)'": "A module that it uses has not been imported. Run the "
    "notebook's first cell, or add the import.",
    r"NameError: name '(\w+)'": "It uses the name `{0}`, which is neither one of its arguments nor "
    "defined anywhere. Check the spelling, or work it out from the arguments.",
    r"UnboundLocalError.*'(\w+)'": "It reads `{0}` before any line has given it a value.",
    r"NotImplementedError": "It still reaches a `raise NotImplementedError`.",
    r"RecursionError": "It calls itself, or a helper that calls it, without end.",
    r"NoneType": "A value on this line is None. A function without `return` gives None, and so do "
    "a list's `append`, `insert` and `reverse`.",
    r"'(?:numpy\.\w+|float|int|tuple|list)' object is not callable": "A value is followed by "
    "`(…)`, which Python reads as a call. A product needs its `*`, as in `a * (1 - a)`, and an "
    "index needs square brackets.",
    r"builtin_function_or_method|'function'": "A function or method is used as if it were its "
    "result. Calling it takes brackets, as in `a.sum()`.",
    r"positional argument|unexpected keyword": "A call on this line does not give the arguments "
    "that the function takes.",
    r"zero-dimensional arrays cannot": "One of the things being joined is not an array. A number "
    "needs square brackets, as in `[1]`, and a method such as `ravel` needs its `()`.",
    r"operand type.*'(?:list|tuple)'|can only concatenate": "Arithmetic on a list or a tuple does "
    "not reach the items in it. Work on each item, or convert a list of numbers with `np.array`.",
    r"bitwise_xor|for \^": "In Python `^` is not a power. Write `**`.",
    r"truth value of an array": "An `if`, `and`, `or`, `max` or `min` gets a whole array, but can "
    "decide about only one value. `np.where` and `np.maximum` work element by element.",
    r"only (?:0-dim|length-1|size-1).*scalars": "This line hands a whole array to something that "
    "takes a single number, as `float` and the functions of `math` do.",
    r"Cannot interpret '.*' as a data type": "A shape is one argument, so it needs brackets of its "
    "own: `np.zeros((rows, columns))`.",
    r"list indices must be.*tuple|'(?:list|tuple)' object has no attr|multiply sequence": "A list "
    "or a tuple is used as if it were an array. If it holds several results, unpack them first; if "
    "it holds numbers, convert it with `np.array`.",
    r"'(?:float|int)' object (?:has no|is not)|'(?:float|int)' has no len|iteration over a 0-d": ""
    "A single number is used as if it were an array.",
    r"float(?:64)?' object cannot be interpreted as an int|indices must be|only integers": "An "
    "index or a size is not a whole number. `/` always gives a float, and so does `np.zeros`.",
    r"Cannot cast ufunc": "It stores floats in an array of whole numbers.",
    r"inhomogeneous": "It packs arrays of different shapes into one array. Keep them in a list.",
    r"values to unpack": "The number of names to the left of `=` or `in` is not the number of "
    "values to the right.",
    r"matmul.*mismatch|not aligned": "The shapes in a matrix product do not fit: the left side "
    "needs as many columns as the right side has rows.",
    r"broadcast": "Two arrays that are combined element by element have different shapes.",
    r"concatenat|same number of dimensions": "The arrays being joined do not line up.",
    r"cannot reshape array of size (\d+)": "It tries to arrange {0} numbers in a shape that holds "
    "a different number.",
    r"AxisError|too many indices": "An array has fewer dimensions than this line expects.",
    r"out of (?:bounds|range)": "An index runs past the end. Positions go from 0 to one less than "
    "the length.",
    r"Generator' object has no attribute '(\w+)'": "`rng` is a Generator, which has no `{0}`. Its "
    "methods include `random` and `uniform`, and they take the shape as one argument.",
    r"ZeroDivisionError": "It divides by zero.",
}


@dataclass(frozen=True)
class Crash:
    error: str  # such as "IndexError: list index out of range"
    function: str  # the innermost function of the learner's
    line_number: int
    line: str  # empty if the source is not to be had
    operator: str  # such as "*", if an operator failed
    variables: dict[str, str]  # descriptions of those on the line
    callee: str = ""  # the call that nnlib's function expects, if the error arose inside one

    @property
    def meaning(self) -> str:
        if self.callee:
            return f"The error arises inside `{self.callee}`. Check what this line gives it."
        for pattern, meaning in MEANINGS.items():
            if match := re.search(pattern, self.error):
                return meaning.format(*match.groups())
        return "It stops with an error."

    @property
    def shapes(self) -> list[tuple[int, ...]]:
        """The shapes that the error names."""
        found = re.findall(r"\((\d+,[\d, ]*)\)", self.error)
        return [tuple(map(int, re.findall(r"\d+", shape))) for shape in found]

    @property
    def clash(self) -> list[int]:
        """The two sizes that had to be equal and were not, smaller first."""
        pattern = r"(\d+)(?: is different from | \(dim \d\) != | and the array .* has size )(\d+)"
        if match := re.search(pattern, self.error):
            return sorted(map(int, match.groups()))
        pairs = zip(*(reversed(shape) for shape in self.shapes[:2]))
        return next((sorted(pair) for pair in pairs if len(set(pair)) == 2), [])

    def __str__(self) -> str:
        place = f"Line {self.line_number}, in {self.function}"
        lines = [f"{place}:  {self.line}" if self.line else place] if self.function else []
        return "\n".join([*lines, self.error, *(f"{k} is {v}" for k, v in self.variables.items())])


def crash_of(error: BaseException, function: Function) -> Crash:
    lines = traceback.format_exception_only(error)  # a SyntaxError's place is indented
    summary = next(line for line in lines if not line.startswith(" ")).strip()
    summary = re.sub(r", with gufunc signature \S+", "", summary)[:300]
    own, callee, level = [], None, error.__traceback__
    while level:
        if level.tb_frame.f_globals is home(function):
            own.append(level)
            callee = level.tb_next and level.tb_next.tb_frame
        level = level.tb_next
    if not own:
        return Crash(summary, "", 0, "", "", {})
    frame, line_number = own[-1].tb_frame, own[-1].tb_lineno
    names = [level.tb_frame.f_code.co_name for level in own]
    steps = [
        step
        for step in dis.get_instructions(frame.f_code)
        if step.positions and step.positions.lineno == line_number
    ]
    failed = [step for step in steps if step.offset == own[-1].tb_lasti]
    scope = {**frame.f_globals, **frame.f_locals}
    values = {name: scope.get(name) for step in steps for name in _variables(step)}
    return Crash(
        error=summary,
        function=next((name for name in reversed(names) if name.isidentifier()), names[-1]),
        line_number=line_number,
        line=linecache.getline(frame.f_code.co_filename, line_number).strip(),
        operator=failed[0].argrepr if failed and failed[0].opname == "BINARY_OP" else "",
        variables={
            name: describe(value)
            for name, value in values.items()
            if isinstance(value, np.ndarray | np.number | list | tuple | int | float)
        },
        callee=_library_call(callee) if callee else "",
    )


def _library_call(frame: FrameType) -> str:
    code = frame.f_code
    ours = str(frame.f_globals.get("__name__")).startswith("nnlib.network")
    return f"{code.co_name}({', '.join(code.co_varnames[: code.co_argcount])})" * ours


def _variables(step: dis.Instruction) -> list[str]:
    if not re.search("LOAD_(FAST|GLOBAL|DEREF)", step.opname):
        return []
    names = step.argval if isinstance(step.argval, tuple) else (step.argval,)  # 3.13 loads two
    return [name for name in names if name.isidentifier()]


def describe(value: Any) -> str:
    """What kind of thing a value is, and its shape."""
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    if isinstance(value, float | np.number) or (isinstance(value, int) and abs(value) < 1e99):
        return f"the number {value:.6g}"
    kind = type(value).__name__
    if not isinstance(value, list | tuple):
        return "None" if value is None else f"an object of type {kind}"
    if value and all(isinstance(item, np.ndarray) for item in value[:8]):
        listed = ", ".join(str(item.shape) for item in value[:8])
        return f"a {kind} of {len(value)} array{'s' * (len(value) > 1)}, shaped {listed}"
    return f"a {kind} of length {len(value)}" + ", with None in it" * any(v is None for v in value)
