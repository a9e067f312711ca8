import os
import shutil
from pathlib import Path

import pytest
from jupyter_lab import find_browser, jupyter_lab

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    """JupyterLab, serving a copy of the notebooks."""
    if not find_browser():
        reason = "no browser: install Chromium, or point NNLIB_BROWSER at Chrome or Edge"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    folder = tmp_path_factory.mktemp("lab") / "course"
    shutil.copytree(NOTEBOOKS, folder)
    with jupyter_lab(folder) as running:
        yield running


@pytest.fixture(params=[True, False], ids=["subshells", "no subshells"])
def subshells(request):
    """Both ways in which JupyterLab delivers widget messages."""
    return request.param
