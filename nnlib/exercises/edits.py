"""The small edits that can be made to a function's source, each of which undoes a common slip.

No edit puts one variable in place of another: that can make a list that holds itself, on which
numpy uses up all the memory.
"""

import ast
import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

Edit = tuple[int, int, str]  # the text to put between two positions of the source

# What may have been typed, and what may have been meant. The likelier slips come first.
RETYPINGS = {
    r"(?<![\w.])(?:0|-1|2)(?![\w.])": ["1"],
    r"(?<![\w.])1(?![\w.])": ["0", "-1", "2"],
    r"(?<=[\w)\]]) ?[-+] ?1(?![\w.])|\.T\b|(?<=[=,(] )-|(?<=\()-": [""],
    r"\b(?:np\.)?(?:abs|sqrt|round|int|sigmoid)(?=\()": [""],
    r"(?<=[\w\]] )=(?= )": ["+=", "-="],
    r"[-+*]=": ["=", "+=", "-="],
    r"-(?!=)": ["+"],
    r"\+(?!=)": ["-", "*"],
    r"(?<!\*)\*(?![*=])": ["/", "@", "+"],
    r"\^|(?<!\*)\*(?= ?2\b)": ["**"],
    r"//?(?!=)|@|\*\*": ["*", "/"],
    r"[<>=!]=|[<>]": ["<", "<=", ">", ">=", "=="],
    r"\b(?:and|or)\b": ["and", "or"],
    r"\b(?:sum|mean)\b": ["sum", "mean"],
    r"(?:min|max)(?=\()": ["min", "max"],
    r"\b(?:zeros|ones|empty)": ["zeros", "ones"],
    r"\b[hv]stack\b": ["hstack", "vstack"],
    r"(?<=\d)(?=\])": [":"],
    r"(?<=\[)(?=\d?:)": [":, "],
    r"(?<=[a-zA-Z)])(?=[]:,)])": [" + 1", " - 1"],
    r"(?<=[a-zA-Z)\]])(?=\)| @|$)": [".T"],
}
PROSE = r"(?s)\"\"\".*?\"\"\"|'''.*?'''|#[^\n]*"


def small_edits(source: str) -> Iterator[str]:
    """The source of a `def` with one edit to its body, in every way; some will not compile."""
    definition: Any = ast.parse(source).body[0]
    nodes = [node for statement in definition.body for node in ast.walk(statement)]
    code = re.sub(PROSE, lambda prose: " " * len(prose[0]), source)
    body_start = _span(source, definition.body[0])[0]
    edits = chain(
        _indentings(source, [definition, *nodes]),
        _bracketings(source, nodes),
        _retypings(code, body_start),
    )
    for start, end, text in edits:
        if text != source[start:end]:
            yield source[:start] + text + source[end:]


def _span(source: str, node: Any) -> tuple[int, int]:
    def position(line: int, column: int) -> int:
        *before, own = source.split("\n")[:line]
        return sum(map(len, before)) + len(before) + len(own.encode()[:column].decode())

    return position(node.lineno, node.col_offset), position(node.end_lineno, node.end_col_offset)


def _retypings(code: str, body_start: int) -> Iterator[Edit]:
    for typed, meanings in RETYPINGS.items():
        for match in re.compile(typed, re.MULTILINE).finditer(code, body_start):
            yield from ((*match.span(), meant) for meant in meanings)


def _indentings(source: str, nodes: list[Any]) -> Iterator[Edit]:
    """A loop's last statement moved out of it, and the statement after a loop moved into it."""

    def aligned(statement: ast.stmt, other: ast.stmt) -> Edit:
        start, other_start = _span(source, statement)[0], _span(source, other)[0]
        indentation = source[other_start - other.col_offset : other_start]
        return start - statement.col_offset, start, indentation

    for node in nodes:
        if isinstance(node, ast.For | ast.While | ast.FunctionDef):
            for loop, following in pairwise([*node.body, None]):
                if isinstance(loop, ast.For | ast.While):
                    yield aligned(loop.body[-1], loop)
                    yield from [aligned(following, loop.body[-1])] if following else []


def _bracketings(source: str, nodes: list[Any]) -> Iterator[Edit]:
    """Brackets that change which of two operators comes first."""
    for node in nodes:
        if isinstance(node, ast.BinOp):
            for first, last in (
                (getattr(node.left, "right", None), node.right),
                (node.left, getattr(node.right, "left", None)),
            ):
                if first and last:
                    start, end = _span(source, first)[0], _span(source, last)[1]
                    if (text := source[start:end]).count("(") == text.count(")"):
                        yield start, end, f"({text})"
