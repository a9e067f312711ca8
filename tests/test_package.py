import ast
import subprocess
import sys
from pathlib import Path

import pytest

import nnlib

PACKAGE = Path(nnlib.__file__).parent
LAYERS = {
    "network": 0,
    "training": 1,
    "data": 1,
    "driving": 1,
    "exercises": 1,
    "figures": 2,
    "explorers": 3,
}


def test_the_public_names_load_without_matplotlib_or_ipywidgets():
    code = "from nnlib import *; import sys; print({'matplotlib', 'ipywidgets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_no_module_hides_a_public_name():
    assert not {path.stem for path in PACKAGE.rglob("*")} & set(nnlib.__all__)


def test_the_reference_lists_every_public_name():
    reference = (Path(__file__).parents[1] / "docs" / "reference.md").read_text(encoding="utf-8")
    assert [name for name in nnlib.__all__ if f"`{name}" not in reference] == []


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way(layer):
    for path in (PACKAGE / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("nnlib."):
                assert LAYERS.get(node.module.split(".")[1], 0) <= LAYERS[layer], path
