"""Export the course, with its stored outputs, as linked web pages.

Usage: python scripts/export.py [FOLDER]    (site by default)
"""

import argparse
import re
import shutil
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

import nbformat
from nbconvert import HTMLExporter
from nbformat import NotebookNode, v4
from pygments.formatters import HtmlFormatter

HERE = Path(__file__).resolve().parent
NOTEBOOKS = HERE.parent / "notebooks"
ONLINE_MATHJAX = "https://cdnjs.cloudflare.com/ajax/libs/mathjax/2.7.9"
INTRODUCTION = """# Backpropagation

How a neural network learns, from its cost to a car that steers itself.

These pages are for reading. The explorers are still pictures here, and the exercises are unsolved,
with their solutions under the hints. Both come alive in the notebooks.

| Page | The question it answers |
|:--|:--|
"""


def export(site: Path) -> None:
    paths = sorted(NOTEBOOKS.glob("*.ipynb"))
    pages = {path.stem: nbformat.read(path, as_version=4) for path in paths}
    pages = {"index": contents(pages)} | pages
    links = [{"address": f"{name}.html", "title": title(page)} for name, page in pages.items()]

    site.mkdir(parents=True, exist_ok=True)
    style = (HERE / "page.css").read_text("utf-8") + HtmlFormatter().get_style_defs(".highlight")
    (site / "page.css").write_text(style, "utf-8")
    mathjax = provide_mathjax(site)
    exporter = HTMLExporter(template_file=str(HERE / "page.html.j2"))
    for page, before, link, after in zip(pages.values(), [None, *links], links, [*links[1:], None]):
        for cell in page.cells:
            adapt(cell)
        details = {"title": link["title"], "before": before, "after": after, "mathjax": mathjax}
        html, _ = exporter.from_notebook_node(page, details)
        (site / link["address"]).write_text(html, "utf-8")


def title(notebook: NotebookNode) -> str:
    return notebook.cells[0].source.splitlines()[0].removeprefix("# ")


def contents(notebooks: dict[str, NotebookNode]) -> NotebookNode:
    """A page that lists each notebook by its title and the bold question under it."""
    rows = [
        f"| [{title(notebook)}]({name}.ipynb) | {notebook.cells[0].source.split('**')[1]} |"
        for name, notebook in notebooks.items()
    ]
    return v4.new_notebook(cells=[v4.new_markdown_cell(INTRODUCTION + "\n".join(rows))])


def adapt(cell: NotebookNode) -> None:
    """Point links at the pages, and unfold speaker notes, which are read from here in a talk."""
    if cell.cell_type == "markdown":
        cell.source = re.sub(r"\]\((\w+)\.ipynb\b", r"](\1.html", cell.source)
    if cell.metadata.get("slideshow", {}).get("slide_type") == "notes":
        cell.source = cell.source.replace("<details>", "<details open>")


def provide_mathjax(site: Path) -> str:
    """Copy MathJax into the site if it is installed. Returns where the pages will find it."""
    if not find_spec("jupyter_server_mathjax"):
        print(
            "The mathematics will need the network. Install jupyter-server-mathjax to include it."
        )
        return ONLINE_MATHJAX
    source = str(files("jupyter_server_mathjax") / "static")
    shutil.copytree(source, site / "mathjax", dirs_exist_ok=True)
    return "mathjax"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", nargs="?", type=Path, default=HERE.parent / "site")
    folder = parser.parse_args().folder
    export(folder)
    print(f"Open {folder / 'index.html'}")
