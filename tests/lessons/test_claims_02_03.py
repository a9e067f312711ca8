"""What the lesson on deltas says in words, and does not compute in a cell."""

import numpy as np
import pytest

import nnlib
from nnlib.explorers.stepper import Stepper

THETAS = [[[0.5, -0.5, 0.5], [-0.5, 1, -0.5]], [[0.5, 2, -1], [-1, -1.5, 0.5], [0, 1, 1]]]


def equation(**settings):
    explorer = Stepper(thetas=THETAS, **settings).wait()
    step = explorer.steps[explorer.step.value - 1]
    return " ".join(term.below for term in step.equation(explorer.example))


@pytest.mark.parametrize(
    ("settings", "ending"),
    [
        ({"step": 17}, "0.197 = 0.575"),
        ({"step": 18}, "0.105 = −0.0149"),
        ({"weight": (1, 1, 1)}, "0.575 · 2 = 1.150"),
        ({"weight": (1, 1, 1), "x": (0, -1)}, "0.855 · 0 = 0"),
        ({"step": 17, "label": 0}, "0.197 = −0.113"),
        ({"step": 17, "x": (3, -3)}, "0.0701 = 0.179"),
    ],
)
def test_the_answers(settings, ending):
    assert equation(**settings).endswith(ending)


def test_a_large_nudge_misses_the_slope():
    explorer = Stepper(thetas=THETAS, weight=(1, 1, 1), epsilon=1).wait()
    terms, _ = explorer.steps[explorer.step.value - 1].nudge(explorer.example, 1)
    assert terms[-1].below == "1.512"


@pytest.mark.parametrize("seed", range(10))
def test_deltas_shrink_to_about_a_third_in_each_layer(seed):
    rng = np.random.default_rng(seed)
    thetas = nnlib.random_init([10] * 8, 1, rng)
    X, Y = rng.normal(size=(100, 10)), np.eye(10)[rng.integers(10, size=100)]
    means = [np.abs(delta).mean() for delta in nnlib.deltas(thetas, nnlib.forward(thetas, X), Y)]
    assert means == sorted(means)
    assert 1 / 4.2 < (means[0] / means[-1]) ** (1 / 6) < 1 / 2.5
