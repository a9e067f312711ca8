"""The small edits that can be made to a function's source, each of which undoes a common slip."""

import ast
import re
from collections.abc import Iterator, Mapping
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
    r"\b2\.7\d*": ["np.e"],
    r"(?<=\.(?:sum|max)\()(?=\))|(?<=\.mean\()(?=\))": ["axis=0", "axis=1"],
    r"(?:(?<=\.flatten)|(?<=\.ravel)|(?<=\.copy)|(?<=\.sum)|(?<=\.mean))(?![\w(])": ["()"],
    r"\.reverse\(\)": ["[::-1]"],
}
# These fit in so many places that they are tried last.
INSERTIONS = {
    r"(?<=[a-zA-Z)])(?=[]:,)])": [" + 1", " - 1"],
    r"(?<=[a-zA-Z)\]])(?=\)| @|$)": [".T"],
}
IDLE = r"(?:[-+] 0|[*/] 1)(?![\w.])"  # leaving the term out says the same more clearly
PROSE = r"(?s)\"\"\".*?\"\"\"|'''.*?'''|#[^\n]*"


def small_edits(source: str, kinds: Mapping[str, str], suspect: str) -> Iterator[str]:
    """The source of a `def` with one edit to its body, in every way; some will not compile.

    `kinds` says what each variable holds. The edits to the line `suspect` come first.
    """
    definition: Any = ast.parse(source).body[0]
    nodes = [node for statement in definition.body for node in ast.walk(statement)]
    code = re.sub(PROSE, lambda prose: " " * len(prose[0]), source)
    body_start = _span(source, definition.body[0])[0]
    loaded = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    substitutions = list(_substitutions(source, nodes, kinds))
    edits = chain(
        (edit for edit in substitutions if edit[2] in kinds.keys() - loaded),  # set, never read
        _indentings(source, [definition, *nodes]),
        _bracketings(source, nodes),
        _retypings(RETYPINGS, code, body_start),
        _rewritings(source, nodes, kinds),
        substitutions,
        _retypings(INSERTIONS, code, body_start),
    )
    first = source.find(suspect)
    idle = len(re.findall(IDLE, source))
    for start, end, text in sorted(edits, key=lambda e: not first <= e[0] <= first + len(suspect)):
        edited = source[:start] + text + source[end:]
        same_lines = edited.count("\n") == source.count("\n")
        if edited != source and same_lines and len(re.findall(IDLE, edited)) <= idle:
            yield edited


def _span(source: str, node: Any) -> tuple[int, int]:
    def position(line: int, column: int) -> int:
        *before, own = source.split("\n")[:line]
        return sum(map(len, before)) + len(before) + len(own.encode()[:column].decode())

    return position(node.lineno, node.col_offset), position(node.end_lineno, node.end_col_offset)


def _retypings(table: dict[str, list[str]], code: str, body_start: int) -> Iterator[Edit]:
    for typed, meanings in table.items():
        for match in re.compile(typed, re.MULTILINE).finditer(code, body_start):
            yield from ((*match.span(), meant) for meant in meanings)


def _substitutions(source: str, nodes: list[Any], kinds: Mapping[str, str]) -> Iterator[Edit]:
    """Another variable of the same kind, or a variable for a constant.

    A whole list is never put in: it could come to hold itself, and numpy would use up the memory.
    """
    indexed = {node.value for node in nodes if isinstance(node, ast.Subscript)}
    for node in nodes:
        match node:
            case ast.Name(name, ast.Load()) if node in indexed or kinds.get(name) != "list":
                wanted = kinds.get(name)
            case ast.Constant(int() | float()):
                wanted = "number"
            case _:
                continue
        for other, kind in kinds.items():
            if kind == wanted:
                yield *_span(source, node), other
            elif (kind, wanted) == ("list", "array"):
                yield *_span(source, node), f"{other}[-1]"


def _rewritings(source: str, nodes: list[Any], kinds: Mapping[str, str]) -> Iterator[Edit]:
    """Something left out, two things swapped, or a result kept that was thrown away.

    No line limit stops numpy from reading an endless object, such as `np.c_` without its index. So
    only an array loses its index, and only numpy's own functions are unwrapped.
    """

    def text(node: ast.AST) -> str:
        return source[slice(*_span(source, node))]

    for node in nodes:
        options = []
        match node:
            case ast.BinOp(left, operator, right):
                options = [text(left), text(right)]
                if isinstance(operator, ast.Sub | ast.Div | ast.MatMult):
                    options.append(ast.unparse(ast.BinOp(right, operator, left)))
            case ast.Compare(left) | ast.Call(ast.Attribute(left), []):
                options = [text(left)]
            case ast.Subscript(ast.Name(name)) if kinds.get(name) == "array":
                options = [name]
            case ast.Call(ast.Name("range"), [start, stop]):
                options = [f"range({text(stop)})", f"range({text(start)}, {text(stop)}, -1)"]
            case ast.Call(called, [first, *_] as arguments):
                options = [text(first)] * text(called).startswith("np.")
                for one, other in pairwise(arguments):
                    span = _span(source, one)[0], _span(source, other)[1]
                    yield *span, f"{text(other)}, {text(one)}"
            case ast.Expr(ast.Call(_, [ast.Name(name), *_]) | ast.BinOp(ast.Name(name))):
                options = [f"{name} = {text(node)}", "pass"]
            case ast.Assign() | ast.AugAssign() | ast.Expr(ast.Call()) | ast.Break() | ast.Return():
                options = ["pass"]
        yield from ((*_span(source, node), each) for each in options if kinds.get(each) != "list")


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
