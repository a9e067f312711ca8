"""What nbval does not see in the committed notebooks."""

import re
from pathlib import Path

import nbformat
import pytest

from nnlib.exercises import EXERCISES
from nnlib.saving import WIDGET_VIEW

ROOT = Path(__file__).parents[1]
NOTEBOOKS = {path.name: nbformat.read(path, 4) for path in sorted(ROOT.glob("notebooks/*.ipynb"))}


@pytest.fixture(params=NOTEBOOKS)
def cells(request):
    return NOTEBOOKS[request.param].cells


def tagged(cells, tag):
    return [cell for cell in cells if tag in cell.metadata.get("tags", [])]


def test_outputs_are_clean_and_every_picture_has_alt_text(cells):
    code = [cell for cell in cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for output in (output for cell in code for output in cell.outputs):
        assert output.output_type != "error"
        assert output.get("name") != "stderr"
        data = output.get("data", {})
        assert WIDGET_VIEW not in data
        assert "stopped at an error" not in data.get("text/plain", "")
        if "image/png" in data:
            assert output.metadata["image/png"]["alt"]


def test_cells_are_short_and_have_a_slide_type(cells):
    for cell in cells:
        assert "slide_type" in cell.metadata.slideshow
        assert cell.cell_type != "code" or len(cell.source.splitlines()) <= 22, cell.source


def test_an_ignored_output_has_its_reason(cells):
    for cell in cells:
        assert "NBVAL_" not in cell.source
    for cell in tagged(cells, "nbval-ignore-output"):
        assert cell.source.startswith("# ")


def test_each_exercise_has_one_stub_a_check_and_hints_and_is_never_rebound():
    found = []
    for notebook in NOTEBOOKS.values():
        code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
        for stub in tagged(notebook.cells, "exercise"):
            for name in re.findall(r"^def (\w+)", stub.source, re.MULTILINE):
                found.append(name)
                assert "raise NotImplementedError" in stub.source
                for call in "check", "hints", "progress":
                    assert re.search(rf"^{call}\([^)]*\b{name}\b", code, re.MULTILINE), (call, name)
                assert not re.search(rf"^(\w+, )*{name}(, \w+)* = ", code, re.MULTILINE)
    assert sorted(found) == sorted(EXERCISES)


def test_links_lead_somewhere():
    pages = {
        path: path.read_text("utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    }
    for name, notebook in NOTEBOOKS.items():
        prose = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
        pages[ROOT / "notebooks" / name] = "\n".join(prose)
    for path, text in pages.items():
        for target in re.findall(r"\]\(([\w./-]+\.\w+)(?:#[^)]*)?\)", text):
            assert (path.parent / target).exists(), f"{path.name}: {target}"
