import json
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect
from slide_show import PROJECTOR, SlideShow

from nnlib.starting.launching import CONFIG

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
SLIDE = {"slideshow": {"slide_type": "slide"}}


def write_slides(path, *cells):
    """A notebook with the course's slide style, and a slide for each cell."""
    metadata = nbformat.read(NOTEBOOKS[0], 4).metadata
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells), metadata=metadata), path)
    return nbformat.read(path, 4)


def text(source):
    return nbformat.v4.new_markdown_cell(source, metadata=SLIDE)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_slide_fits(lab, path):
    with lab.open(path.name, size=PROJECTOR) as tab:
        tab.run_all()
        show = SlideShow(tab)
        faults = {cell: show.faults() for cell in show.slides(nbformat.read(path, 4))}
        assert len(faults) > 1
        assert {cell: found for cell, found in faults.items() if found} == {}
        assert not tab.problems()


def test_overflow_is_noticed(lab):
    answer = "<details><summary>Answer</summary>\n\n" + "line\n\n" * 20 + "</details>"
    cells = text("Fits."), text(answer), text("$$" + "x + " * 60 + "x$$")
    notebook = write_slides(lab.folder / "overflowing.ipynb", *cells)
    with lab.open("overflowing.ipynb", size=PROJECTOR) as tab:
        show = SlideShow(tab)
        fits, tall, wide = [" ".join(show.faults()) for _ in show.slides(notebook)]
    assert not fits
    assert "too tall" in tall
    assert "too wide" in wide


@pytest.mark.parametrize("size", [PROJECTOR, (1920, 1080)], ids=str)
def test_an_explorer_works_on_a_slide(lab, size):
    source = """from nnlib.explorers.cost_terms import CostTerms
explorer, clicks = CostTerms(), []
explorer.clicked = lambda x, y: clicks.append([x, y])
explorer"""
    cells = nbformat.v4.new_code_cell(source, metadata=SLIDE), text("The end")
    write_slides(lab.folder / "live.ipynb", *cells)
    with lab.open("live.ipynb", size=size) as tab:
        tab.run_all()
        show = SlideShow(tab)
        explorer = tab.explorer()
        expect(show.stage.locator(".cm-content").first).to_be_hidden()
        box = explorer.image.bounding_box()
        assert box["width"] > 0.9 * size[0]

        explorer.drag("h₂", 0.5)
        expect(explorer.caption).to_contain_text("0.22 + 0.69 + 0.51")
        scale = box["width"] / 880
        tab.page.mouse.click(box["x"] + 700 * scale, box["y"] + 200 * scale)
        explorer.press("h₂", "End")  # its caption comes after the click has been handled
        expect(explorer.caption).to_contain_text("0.22 + 0.01 + 0.51")
        assert json.loads(tab.evaluate("clicks[0]")) == pytest.approx([700, 200], abs=1)

        show.click_margin()
        show.press("Space", reaching=1)
        assert not tab.problems()


def test_a_clicker_works_without_a_first_click(lab):
    keys = CONFIG / "labconfig/default_setting_overrides.d/slide_keys.json"
    write_slides(lab.folder / "keys.ipynb", text("One"), text("Two"), text("Three"))
    with lab.open("keys.ipynb", size=PROJECTOR, settings=json.loads(keys.read_bytes())) as tab:
        show = SlideShow(tab)
        for key, cell in [("PageDown", 1), ("Space", 2), ("PageUp", 1), ("ArrowLeft", 0)]:
            show.press(key, reaching=cell)
        expect(show.stage.get_by_text("One").last).to_be_visible()
