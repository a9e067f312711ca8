"""A notebook with the solutions in place of its exercises."""

import ast
import re

import nbformat

from nnlib.exercises import solution_source

_REPORTS_ON_EXERCISES = re.compile(r"\b(check|use|progress|saved_work|table)\(")


def with_solutions(content: bytes) -> bytes:
    """The same notebook, solved, and without the saved outputs that say "not tried yet"."""
    notebook = nbformat.reads(content.decode(), as_version=4)
    for cell in notebook.cells:
        if "exercise" in cell.metadata.get("tags", []):
            cell.source = _solve(cell.source)
        if cell.cell_type == "code" and _REPORTS_ON_EXERCISES.search(cell.source):
            cell.outputs, cell.execution_count = [], None
    return nbformat.writes(notebook).encode()


def _solve(source: str) -> str:
    lines = source.split("\n")
    for node in reversed(ast.parse(source).body):
        if isinstance(node, ast.FunctionDef):
            lines[node.lineno - 1 : node.end_lineno] = [solution_source(node.name).strip()]
    return "\n".join(lines)
