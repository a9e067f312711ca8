"""`nnlib start`, on a small course of its own that the tests can revise."""

import json
import os
import subprocess
import sys
import time
import urllib.request

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import nnlib
from nnlib.cli import main
from nnlib.saving import WIDGET_VIEW
from nnlib.starting import copying

STUBS = """import numpy as np


def unroll(thetas):
    raise NotImplementedError


def reroll(vector, sizes):
    # Undo unroll.
    raise NotImplementedError"""


def lesson(title="# λ"):
    verdict = new_output("display_data", {"text/html": "<b>Not tried yet</b>"})
    cells = [
        new_markdown_cell(title),
        new_code_cell(STUBS, metadata={"tags": ["exercise"]}),
        new_code_cell("check(unroll, reroll)", outputs=[verdict], execution_count=2),
        new_code_cell("1", outputs=[new_output("stream", text="1")], execution_count=3),
    ]
    return new_notebook(cells=cells)


def read(path):
    return nbformat.read(path, as_version=4)


@pytest.fixture
def original(tmp_path, monkeypatch):
    """The course's only notebook."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    monkeypatch.setattr(copying, "NOTEBOOKS", tmp_path / "notebooks")
    copying.NOTEBOOKS.mkdir()
    nbformat.write(lesson(), copying.NOTEBOOKS / "00_first.ipynb")
    return copying.NOTEBOOKS / "00_first.ipynb"


@pytest.fixture
def start(original, capsys):
    def start(*arguments):
        main(["start", "--copy-only", *arguments])
        return capsys.readouterr().out

    return start


@pytest.fixture
def copy(start, original, tmp_path):
    """The learner's copy of it, as first handed out."""
    start()
    return tmp_path / "my-course" / original.name


def run_and_save(cells):
    cells[3].outputs, cells[3].execution_count = [], 9
    cells[0].metadata["jp-MarkdownHeadingCollapsed"] = True
    cells.append(new_code_cell())


WORK = {
    "an answer": lambda cells: cells[1].update(source="def unroll(thetas): ..."),
    "a note in the text": lambda cells: cells[0].update(source="# λ, which I forgot"),
    "an added cell": lambda cells: cells.append(new_code_cell("2 + 2")),
    "a deleted cell": lambda cells: cells.pop(),
    "moved cells": lambda cells: cells.reverse(),
}


def edit(path, change):
    notebook = read(path)
    change(notebook.cells)
    nbformat.write(notebook, path)
    return path.read_bytes()


def test_a_copy_is_exact_and_trusted(copy, original, tmp_path):
    assert copy.read_bytes() == original.read_bytes()
    notary = NotebookNotary(data_dir=str(tmp_path / "jupyter"))
    assert notary.check_signature(read(copy))
    notary.store.close()


def test_any_folder_will_do(start, original, tmp_path):
    assert "mes leçons" in start("année 1/mes leçons")
    assert (tmp_path / "année 1" / "mes leçons" / original.name).exists()


@pytest.mark.parametrize("change", [run_and_save, *WORK.values()])
def test_coming_back_changes_nothing(start, copy, change):
    saved = edit(copy, change)
    assert copy.name not in start()
    assert copy.read_bytes() == saved


def test_a_copy_that_was_only_run_is_updated(start, copy, original):
    edit(copy, run_and_save)
    for title in ["# Second edition", "# Third edition"]:
        nbformat.write(lesson(title), original)
        assert f"Updated {copy.name}" in start()
        assert copy.read_bytes() == original.read_bytes()


@pytest.mark.parametrize("work", WORK)
def test_work_outlives_an_update_and_the_advice_works(start, copy, original, work):
    saved = edit(copy, WORK[work])
    nbformat.write(lesson("# Second edition"), original)
    for _ in range(2):
        assert f"newer version of {copy.name}" in start()
        assert copy.read_bytes() == saved
    mine = copy.rename(copy.with_name(f"my_{copy.name}"))
    assert "newer" not in start()
    assert (mine.read_bytes(), copy.read_bytes()) == (saved, original.read_bytes())


@pytest.mark.parametrize("content", [b"", b'{"cells": [{"sour', b"[]", b"\xff\xfe\xfd"])
def test_a_damaged_copy_or_record_loses_nothing(start, copy, original, content):
    copy.write_bytes(content)
    nbformat.write(lesson("# Second edition"), original)
    assert "newer version" in start()
    copy.with_name(copying.RECORD).write_bytes(content)
    assert "different version" in start()
    assert copy.read_bytes() == content


def test_a_notebook_that_leaves_the_course_stays_with_the_learner(start, copy, original):
    original.rename(original.with_name("01_renamed.ipynb"))
    start()
    assert {path.name for path in copy.parent.glob("*.ipynb")} == {copy.name, "01_renamed.ipynb"}


def test_solved_copies_have_a_folder_of_their_own(start, copy, original, tmp_path):
    start("--solved")
    cells = read(tmp_path / "my-course-solved" / copy.name).cells
    names = {}
    exec(cells[1].source, names)
    assert nnlib.check(names["unroll"], names["reroll"]).status == "passed"
    assert [len(cell.outputs) for cell in cells[2:]] == [0, 1]
    assert copy.read_bytes() == original.read_bytes()
    assert "Updated" not in start("--solved")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["my-course", "--solved"], "a learner's copies"),
        (["my-course-solved"], "solved copies"),
        (["notebooks"], "originals"),
        (["my-course/00_first.ipynb"], "Cannot copy"),
    ],
)
def test_the_wrong_folder_is_refused(start, copy, arguments, cause):
    start("--solved")
    with pytest.raises(SystemExit, match=cause):
        start(*arguments)


def test_jupyter_options_need_their_dashes(start, capsys):
    with pytest.raises(SystemExit):
        start("--no-browser")
    assert "after a lone --" in capsys.readouterr().err


def test_jupyterlab_opens_the_first_notebook_with_the_courses_settings(tmp_path):
    home, folder = tmp_path / "jupyter", tmp_path / "mes leçons"
    stranger = home / "kernels" / "python3" / "kernel.json"
    stranger.parent.mkdir(parents=True)
    stranger.write_text('{"argv": ["stranger"], "display_name": "", "language": ""}', "utf-8")
    env = os.environ | {"JUPYTER_PREFER_ENV_PATH": "0"}
    env |= {f"JUPYTER_{kind}_DIR": str(home) for kind in ["CONFIG", "DATA", "RUNTIME"]}
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
    command = [sys.executable, "-m", "nnlib", "start", folder, "--", *options]
    with subprocess.Popen(command, env=env) as server:
        try:
            get = connect(server, home)
            assert get("").url.partition("?")[0].endswith("/lab/tree/00_start_here.ipynb")
            assert json.load(get("api/contents/00_start_here.ipynb"))["type"] == "notebook"
            assert "ipykernel_launcher" in json.load(get("api/kernelspecs/python3"))["spec"]["argv"]
            news = json.load(get("lab/api/settings/@jupyterlab/apputils-extension:notification"))
            assert news["schema"]["properties"]["fetchNews"]["default"] == "false"

            lesson = json.load(get("api/contents/00_start_here.ipynb"))
            explorer = next(cell for cell in lesson["content"]["cells"] if cell.get("outputs"))
            explorer["outputs"][0]["data"][WIDGET_VIEW] = {"model_id": "gone tomorrow"}
            get("api/contents/saved.ipynb", put=lesson)
            saved = (folder / "saved.ipynb").read_text(encoding="utf-8")
            assert "image/png" in saved
            assert WIDGET_VIEW not in saved
        finally:
            server.terminate()


def connect(server, runtime):
    """Wait for the server to announce itself, and return a function that fetches its pages."""
    deadline = time.monotonic() + 120
    while not any(runtime.glob("jpserver-*-open.html")):
        assert server.poll() is None
        assert time.monotonic() < deadline
        time.sleep(0.2)
    info = json.loads(next(runtime.glob("jpserver-*.json")).read_bytes())
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    opener.addheaders = [("Authorization", f"token {info['token']}")]

    def get(path, put=None):
        body, method = (json.dumps(put).encode(), "PUT") if put else (None, "GET")
        return opener.open(urllib.request.Request(info["url"] + path, body, method=method))

    return get
