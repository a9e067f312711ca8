"""Run notebooks and store their outputs, as they are committed.

Usage: python scripts/refresh.py [NOTEBOOK ...]    (all of them by default)
"""

import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from nnlib.saving import drop_widget_views

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    drop_widget_views(notebook)
    notebook.metadata.language_info = {"name": "python"}  # the rest differs between machines
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb")):
        start = time.perf_counter()
        refresh(path)
        print(f"{path.name}: {time.perf_counter() - start:.1f} s")
