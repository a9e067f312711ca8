"""What an install holds, and the ways to get one. Nothing here needs the network."""

import importlib.util
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from hatchling import build

ROOT = Path(__file__).parents[1]
NOTEBOOKS = {path.name for path in (ROOT / "notebooks").glob("*.ipynb")}


def test_the_wheel_works_outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    site = tmp_path / "site"
    with zipfile.ZipFile(tmp_path / build.build_wheel(str(tmp_path))) as wheel:
        wheel.extractall(site)
    for source in (ROOT / "nnlib").rglob("[!.]*.*"):
        assert "__pycache__" in source.parts or (site / source.relative_to(ROOT)).exists()

    env = os.environ | {"PYTHONPATH": str(site), "JUPYTER_DATA_DIR": str(tmp_path / "jupyter")}
    command = [sys.executable, "-m", "nnlib", "start", "--copy-only"]
    subprocess.run(command, cwd=tmp_path, env=env, check=True)
    assert {path.name for path in (tmp_path / "my-course").glob("*.ipynb")} == NOTEBOOKS != set()


def test_an_editable_install_holds_no_copy_to_go_stale(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    with zipfile.ZipFile(tmp_path / build.build_editable(str(tmp_path))) as wheel:
        (link,) = [name for name in wheel.namelist() if ".dist-info/" not in name]
    assert link.endswith("nnlib.pth")  # course.py replaces it


def test_conda_installs_what_pip_does():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    conda = (ROOT / "environment.yml").read_text("utf-8").replace("matplotlib-base", "matplotlib")
    assert set(project["dependencies"]) <= set(conda.split())


# Stands in for pip or uv: links the checkout as they do, logs the call, and fails if told to.
INSTALLER = """
import pathlib, sys, sysconfig
here = pathlib.Path.cwd()
pathlib.Path(sysconfig.get_path("purelib"), "_nnlib.pth").write_text(str(here), "utf-8")
with open("installs", "a") as log:
    print(sys.argv[-1], file=log)
sys.exit((here / "offline").exists())
"""


def course_script(folder):
    spec = importlib.util.spec_from_file_location("course", folder / "course.py")
    course = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(course)
    course.installer = lambda: [course.PYTHON, "-c", INSTALLER]
    return course


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    folder = tmp_path / "mon cours"
    folder.mkdir()
    for name in ["course.py", "pyproject.toml"]:
        shutil.copy(ROOT / name, folder)
    monkeypatch.chdir(folder)
    return folder


def installs(folder):
    return (folder / "installs").read_text("utf-8").split()


def test_course_py_installs_only_what_is_new(checkout):
    course = course_script(checkout)
    for extra in ["teach", "", "teach", "test", "teach"]:
        course.install(extra)
    (checkout / "pyproject.toml").write_text("# a newer course", "utf-8")
    course.install()
    course.install()
    assert installs(checkout) == [".[teach]", ".[test]", "."]


def test_course_py_tries_again_after_a_failed_install(checkout):
    course = course_script(checkout)
    (checkout / "offline").touch()
    with pytest.raises(SystemExit, match="install failed"):
        course.install()
    (checkout / "offline").unlink()
    site = next(course.VENV.rglob("site-packages"))
    for name in ["whole.dist-info/INSTALLER", "half.dist-info/METADATA"]:
        (site / name).parent.mkdir()
        (site / name).touch()
    course.install()
    assert installs(checkout) == [".", "."]
    assert [path.name for path in site.glob("*.dist-info")] == ["whole.dist-info"]


def test_course_py_rebuilds_a_venv_that_has_lost_its_python(checkout):
    course = course_script(checkout)
    course.install()
    course.PYTHON.unlink()
    course.install()
    assert installs(checkout) == [".", "."]


def test_a_moved_folder_needs_no_new_install(checkout, monkeypatch):
    course_script(checkout).install()
    (checkout / "lesson.py").touch()
    monkeypatch.chdir(checkout.parent)
    moved = checkout.rename(checkout.with_name("déplacé"))
    course = course_script(moved)
    course.install()
    assert course.works("-I", "-c", "import lesson")
    assert installs(moved) == ["."]
