"""Output for notebooks, as HTML and as plain text.

The HTML takes its text color from the page and tints with transparency, so it suits any theme. It
uses only what JupyterLab's sanitizer keeps, and reads well on GitHub, which drops the styles.
"""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

MARKS = {"passed": "✓", "failed": "✗", "unattempted": "○"}
COLORS = {"passed": "#009e73", "failed": "#d55e00", "unattempted": "#8a8a8a"}
TINT = "background-color: rgba(128, 128, 128, 0.1)"
CODE = "background-color: transparent; color: inherit"


@dataclass(frozen=True, repr=False)
class Page:
    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def show(page: Page) -> None:
    """Displays the page under IPython, and prints it elsewhere."""
    ipython = sys.modules.get("IPython")
    if ipython and ipython.get_ipython():
        from IPython.display import display

        display(page)
    else:
        print(page)


def prose(text: str) -> str:
    """Any text as HTML, with code between backticks."""
    safe = escape(text, quote=False)
    return re.sub(r"`([^`]+)`", rf'<code style="{TINT}; color: inherit">\1</code>', safe)


def paragraph(text: str) -> str:
    return f'<p style="margin: 0.4em 0; text-align: left">{prose(text)}</p>'


def listing(text: str) -> str:
    wrapping = "white-space: pre-wrap; word-break: normal"
    style = f"{TINT}; margin: 0.4em 0; padding: 0.5em 0.7em; {wrapping}"
    return f'<pre style="{style}">{escape(text, quote=False)}</pre>'


def fold(summary: str, html: str, unfolded: bool = False) -> str:
    return (
        f'<details{" open" * unfolded} style="margin: 0.4em 0">'
        f'<summary style="cursor: pointer">{prose(summary)}</summary>{html}</details>'
    )


def panel(status: str, html: str) -> str:
    style = f"border-left: 4px solid {COLORS[status]}; padding: 0.1em 0.9em; margin: 0.3em 0"
    return f'<div style="{style}; max-width: 52em; line-height: 1.5">{html}</div>'


def heading(status: str, text: str) -> str:
    return f'<p style="margin: 0.4em 0"><strong>{MARKS[status]} {prose(text)}</strong></p>'


def table(status: str, title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> Page:
    def row(cells: Sequence[str], tag: str) -> str:
        inner = (f'<{tag} style="text-align: left">{prose(cell)}</{tag}>' for cell in cells)
        return f"<tr>{''.join(inner)}</tr>"

    body = "".join(row(cells, "td") for cells in rows)
    html = (
        '<table style="margin: 0.4em 0; font-size: inherit; table-layout: auto">'
        f"<thead>{row(header, 'th')}</thead><tbody>{body}</tbody></table>"
    )
    bare = [[cell.replace("`", "") for cell in cells] for cells in rows]
    widths = [max(map(len, column)) for column in zip(*bare)]
    lines = ["  ".join(map(str.ljust, cells, widths)).rstrip() for cells in bare]
    return Page("\n".join([title, *lines]), panel(status, heading(status, title) + html))
