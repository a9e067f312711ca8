"""Lifting a function out of a saved notebook, with what it needs and nothing else."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import CodeType
from typing import Any

from nnlib.exercises.namespaces import global_names

NAMESPACE = "saved notebook"
QUICK_CALLS = re.compile(r"(np|numpy|math)\.[\w.]+|(nnlib\.)?use|float|int")


@dataclass(frozen=True, eq=False)
class Definition:
    """A top-level statement that gives names a value and is safe to run."""

    node: ast.stmt
    names: list[str]
    in_exercise_cell: bool

    @cached_property
    def code(self) -> CodeType:
        return compile(ast.Module([self.node], []), f"<{NAMESPACE}>", "exec")


@dataclass(frozen=True)
class Notebook:
    path: Path
    definitions: list[Definition]
    exercise_text: str  # the source of its exercise cells, whether or not it parses

    def answers(self, name: str, lesson: str) -> list[Definition]:
        """Its versions of an exercise: those in exercise cells first, and the latest first."""
        if not self.sets(name) and not self.path.name.startswith(lesson):
            return []
        written = [
            each
            for each in reversed(self.definitions)
            if name in each.names and isinstance(each.node, ast.FunctionDef | ast.Assign)
        ]
        return sorted(written, key=lambda each: not each.in_exercise_cell)

    def sets(self, name: str) -> bool:
        return bool(re.search(rf"^\s*(def +{name}\b|{name} *=)", self.exercise_text, re.MULTILINE))

    def build(self, answer: Definition, name: str, given: Mapping[str, Any]) -> Any:
        """What the answer defines, or None. The given names override the notebook's own."""
        needed, waiting = set[Definition](), ["*", *global_names(answer.code)]
        while waiting:
            if (wanted := waiting.pop()) != name and wanted not in given:
                new = {each for each in self.definitions if wanted in each.names} - needed
                needed |= new
                waiting += [used for each in new for used in global_names(each.code)]
        namespace = {"__name__": NAMESPACE, **given}
        for definition in [each for each in self.definitions if each in needed] + [answer]:
            namespace.pop(name, None)
            with suppress(Exception):  # what is then missing shows when the function is checked
                exec(definition.code, namespace)
            namespace |= {key: value for key, value in given.items() if key != name}
        return namespace.get(name)


def read_notebook(path: Path) -> Notebook | None:
    """None for a file that is not a readable notebook."""
    try:
        cells = [
            ("".join(cell["source"]), "exercise" in cell.get("metadata", {}).get("tags", []))
            for cell in json.loads(path.read_bytes())["cells"]
            if cell["cell_type"] == "code"
        ]
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None
    definitions = []
    with warnings.catch_warnings(action="ignore"):  # the learner saw these when the cell was run
        for source, tagged in cells:
            for node in _statements(source):
                definition = Definition(node, _names(node), tagged)
                with suppress(SyntaxError):  # some are found only by compiling
                    definitions += [definition] if definition.names and definition.code else []
    return Notebook(path, definitions, "\n".join(source for source, tagged in cells if tagged))


def _statements(source: str) -> Iterator[ast.stmt]:
    """Those that parse, even if the cell as a whole does not."""
    without_magics = re.sub(r"(?m)^([ \t]*)(%%?[a-z]|![^=]).*", r"\1pass", source)
    for whole in (source, without_magics):
        with suppress(SyntaxError, ValueError):
            yield from ast.parse(whole).body
            return
    for block in re.split(r"(?m)^(?=[A-Za-z_])", without_magics):
        with suppress(SyntaxError, ValueError):
            yield from ast.parse(block).body


def _names(node: ast.stmt) -> list[str]:
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return [node.name]
        case ast.Import() | ast.ImportFrom():
            return [alias.asname or alias.name.split(".")[0] for alias in node.names]
        case ast.Try() if all(isinstance(each, ast.Import | ast.ImportFrom) for each in node.body):
            return [name for each in node.body for name in _names(each)]
        case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value) if _quick(value):
            stored = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
            return [each.id for each in stored if isinstance(each.ctx, ast.Store)]
    return []


def _quick(node: ast.AST) -> bool:
    """Whether an expression is free of loops, and of calls other than to numpy and the like."""
    if isinstance(node, ast.Lambda):
        return True
    slow_call = isinstance(node, ast.Call) and not QUICK_CALLS.fullmatch(ast.unparse(node.func))
    loop = isinstance(node, ast.comprehension)
    return not slow_call and not loop and all(map(_quick, ast.iter_child_nodes(node)))
