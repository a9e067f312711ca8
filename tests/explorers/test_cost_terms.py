import numpy as np
import pytest

import nnlib
from nnlib.explorers.cost_terms import OTHER_ROWS, CostTerms


def total(explorer):
    return float(explorer.wait().screen.caption.split(" = ")[2].split(",")[0])


@pytest.mark.parametrize(
    ("outputs", "label", "weight", "lam"),
    [((0.2, 0.7, 0.4), 1, 1.5, 0.4), ((0.01, 0.99, 0.99), 0, -3, 1), ((0.01, 0.01, 0.99), 2, 0, 0)],
)
def test_the_total_is_the_cost(outputs, label, weight, lam):
    explorer = CostTerms(outputs=outputs, label=label, weight=weight, lam=lam)
    theta = np.array([[2, weight, -0.5], *OTHER_ROWS])
    J = nnlib.cross_entropy(np.array([outputs]), np.eye(3)[[label]]) + nnlib.penalty(
        [theta], lam, 1
    )
    assert total(explorer) == pytest.approx(J, abs=0.005)


@pytest.mark.parametrize(
    ("control", "before", "after", "added"),
    [("h2", 0.7, 0.1, 1.95), ("h2", 0.1, 0.01, 2.30), ("bias", 2, -3, 0), ("weight", 1.5, -1.5, 0)],
)
def test_the_answers_in_the_lesson(control, before, after, added):
    explorer = CostTerms()
    slider = explorer.outputs[1] if control == "h2" else getattr(explorer, control)
    slider.value = before
    start = total(explorer)
    slider.value = after
    assert total(explorer) - start == pytest.approx(added, abs=0.011)


def test_a_float32_sigmoid_rounds_to_one_at_17():
    assert nnlib.sigmoid(np.float32(16)) < nnlib.sigmoid(np.float32(17)) == 1
