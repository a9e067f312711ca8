"""The `--solved` copies run without an error, and every check of an exercise in them passes."""

import ast

import nbformat
import pytest
from nbclient import NotebookClient

from nnlib.cli import main
from nnlib.exercises import EXERCISES
from nnlib.starting.copying import course_notebooks


def exercises_in(cell):
    if "exercise" not in cell.metadata.get("tags", []):
        return []
    return [node.name for node in ast.parse(cell.source).body if isinstance(node, ast.FunctionDef)]


def cells_of(path):
    return nbformat.read(path, as_version=4).cells


@pytest.fixture(scope="module")
def solved(tmp_path_factory):
    home = tmp_path_factory.mktemp("solved")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_DATA_DIR", str(home / "jupyter"))
        main(["start", str(home / "course"), "--solved", "--copy-only"])
        yield home / "course"


def test_the_notebooks_set_every_exercise_once():
    cells = [cell for path in course_notebooks() for cell in cells_of(path)]
    assert sorted(name for cell in cells for name in exercises_in(cell)) == sorted(EXERCISES)


@pytest.mark.parametrize("name", [path.name for path in course_notebooks()])
def test_a_solved_copy_runs_and_passes_its_checks(solved, name):
    notebook = nbformat.read(solved / name, as_version=4)
    unchecked = []
    for cell in notebook.cells:
        unchecked += exercises_in(cell)
        if cell.source == f"check({', '.join(unchecked)})":
            cell.source = f"assert (_verdict := {cell.source}).status == 'passed', _verdict"
            unchecked = []
    assert unchecked == []
    NotebookClient(notebook, timeout=600, store_widget_state=False).execute(cwd=solved)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
