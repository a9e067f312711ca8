"""Ties an explorer's life to the notebook cell that made it."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from IPython import get_ipython

_closers: dict[str, list[Callable[[], None]]] = defaultdict(list)


def close_with_cell(close: Callable[[], None]) -> None:
    """Call `close` when the cell that is running now is run again."""
    shell: Any = get_ipython()
    request = getattr(shell, "parent_header", {})
    if cell := request.get("metadata", {}).get("cellId"):
        _closers[cell].append(close)
        shell.events.register("pre_run_cell", _before_cell)  # a second registration is ignored


def _before_cell(info: Any) -> None:
    for close in _closers.pop(info.cell_id, []):
        close()
