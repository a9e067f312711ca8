import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "mon site"
    subprocess.run([sys.executable, ROOT / "scripts" / "export.py", folder], check=True)
    return folder


def read(page):
    return BeautifulSoup(page.read_text("utf-8"), "html.parser")


def test_the_index_lists_every_notebook_in_order(site):
    links = [link["href"] for link in read(site / "index.html").select("td a")]
    assert links == [f"{path.stem}.html" for path in NOTEBOOKS]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_page_holds_all_of_its_notebook(site, path):
    page, cells = read(site / f"{path.stem}.html"), nbformat.read(path, 4).cells
    outputs = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    alts = [data["text/plain"] for data in outputs if "image/png" in data]
    assert [image["alt"] for image in page.select("img")] == alts != []

    sources = [cell.source for cell in cells] + [data.get("text/html", "") for data in outputs]
    assert len(page.select("details")) == "".join(sources).count("<details")
    assert page.main.text.count("$") == "".join(sources).count("$")

    for link in page.select("a:not([href^=http])"):
        name, _, anchor = link["href"].partition("#")
        assert (site / name).is_file() if name else page.find(id=anchor), link


def test_speaker_notes_are_open_and_answers_are_not(site):
    assert read(site / "lecture.html").select(".notes details[open]")
    assert not read(site / "01_cost.html").select("details[open]")


def test_mathematics_needs_no_network(site):
    pytest.importorskip("jupyter_server_mathjax")
    (script,) = read(site / "03_deltas.html").select("script[src]")
    assert (site / script["src"].partition("?")[0]).is_file()
