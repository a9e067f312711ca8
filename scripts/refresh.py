"""Run notebooks and store their outputs and the slides' style, as they are committed.

Usage: python scripts/refresh.py [NOTEBOOK ...]    (all of them by default)
"""

import re
import sys
import time
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path
from urllib.parse import quote

import nbformat
from nbclient import NotebookClient
from PIL import Image

from nnlib.saving import drop_widget_views

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
SLIDE_STYLE = Path(__file__).with_name("slides.css")
LARGE = 2_000_000  # bytes


def prepare_slides(notebook: nbformat.NotebookNode) -> None:
    """Store slides.css where jupyterlab-deck finds it, so that it travels with the notebook."""
    css = re.sub(r"/\*.*?\*/", "", SLIDE_STYLE.read_text(encoding="utf-8"), flags=re.DOTALL)
    address = "data:text/css," + quote(" ".join(css.split()), safe=" :;,()[]{}*=!>")
    notebook.metadata["@deathbeds/jupyterlab-fonts"] = {"styles": {"@import": f'url("{address}")'}}
    for cell in notebook.cells:
        if cell.metadata.get("slideshow") == {"slide_type": "-"}:
            cell.metadata.slideshow.slide_type = ""  # means the same; the presenter stalls at "-"


def reduce_colors(notebook: nbformat.NotebookNode) -> None:
    """Store each picture in 256 colors, at less than half the size."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if png := output.get("data", {}).get("image/png"):
                picture, file = Image.open(BytesIO(b64decode(png))), BytesIO()
                picture.quantize(method=Image.Quantize.MAXCOVERAGE).save(file, "png")
                output.data["image/png"] = b64encode(file.getvalue()).decode()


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
    prepare_slides(notebook)
    if len(nbformat.writes(notebook)) > LARGE:
        reduce_colors(notebook)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb")):
        start = time.perf_counter()
        refresh(path)
        print(f"{path.name}: {time.perf_counter() - start:.1f} s")
