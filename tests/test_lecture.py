import re
import runpy
from copy import deepcopy
from itertools import pairwise
from pathlib import Path

import nbformat
import numpy as np
import pytest

import nnlib

ROOT = Path(__file__).parents[1]
LECTURE = nbformat.read(ROOT / "notebooks" / "lecture.ipynb", 4)
TEXT = "\n".join(cell.source for cell in LECTURE.cells)


def test_the_notes_account_for_all_90_minutes():
    spans = [tuple(map(int, span)) for span in re.findall(r"Notes, minutes (\d+) to (\d+)", TEXT)]
    assert len(spans) == sum(c.metadata.slideshow.slide_type == "slide" for c in LECTURE.cells) - 1
    assert (spans[0][0], spans[-1][1]) == (0, 90)
    assert all(start < end == next_start for (start, end), (next_start, _) in pairwise(spans))


def test_the_answers_to_your_turn():
    thetas, X, Y = [np.array([[0.0, 0]]), np.array([[-3.0, 6]])], np.array([[2.0]]), np.ones((1, 1))
    assert np.ravel(nnlib.deltas(thetas, nnlib.forward(thetas, X), Y)).tolist() == [-0.75, -0.5]
    assert [D[0, 1] for D in nnlib.backprop(thetas, X, Y, 0)] == [-1.5, -0.25]


def test_the_count_of_weights():
    assert f"{sum(theta.size for theta in nnlib.load_recognizer()):,} weights" in TEXT


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_each_notebook_is_ready_for_the_presenter(path):
    stored = nbformat.read(path, 4)
    prepared = deepcopy(stored)
    runpy.run_path(str(ROOT / "scripts" / "refresh.py"))["prepare_slides"](prepared)
    is_current = prepared == stored
    assert is_current, "run scripts/refresh.py"
