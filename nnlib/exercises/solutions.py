"""Hints that fold out one after another, and last the solution."""

import ast
import inspect
import re

from nnlib.exercises import pages
from nnlib.exercises.examination import exercise_named
from nnlib.exercises.findings import joined


def solution_source(name: str) -> str:
    """The source of nnlib's own function without its annotations, ready to paste in a cell."""
    exercise = exercise_named(name)
    source = inspect.getsource(exercise.solution)
    (definition,) = ast.parse(source).body
    assert isinstance(definition, ast.FunctionDef)
    for parameter in definition.args.args:
        parameter.annotation = None
    parameters = ast.unparse(definition.args).replace("'", '"')
    body = source.splitlines()[definition.body[0].lineno - 1 :]
    return re.sub(exercise.omit, "", "\n".join([f"def {name}({parameters}):", *body]))


def hints(*names: str) -> pages.Page:
    """Each exercise's hints, every one hidden inside the one before, and last its solution."""
    if not names:
        raise ValueError('Name an exercise, as in hints("sigmoid").')
    names = tuple(getattr(name, "__name__", name) for name in names)
    html = ""
    for name in names:
        texts = exercise_named(name).hints
        nested = pages.fold(f"The solution for `{name}`", pages.listing(solution_source(name)))
        for number, text in reversed(list(enumerate(texts, 1))):
            summary = f"Hint {number} of {len(texts)}" + f" for `{name}`" * (number == 1)
            nested = pages.fold(summary, pages.paragraph(text) + nested)
        html += nested
    text = f"Hints for {joined(names)}, and then the solution, fold out here in a notebook."
    return pages.Page(text, pages.panel("unattempted", html))
