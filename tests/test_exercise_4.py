"""The figures published with Andrew Ng's exercise 4, whose weights this project may not ship."""

import os

import pytest

import nnlib

WEIGHTS = os.environ.get("NNLIB_EX4_WEIGHTS", "")
pytestmark = pytest.mark.skipif(not WEIGHTS, reason="set NNLIB_EX4_WEIGHTS to ex4weights.mat")


@pytest.mark.parametrize(("lam", "published"), [(0, 0.287629), (1, 0.383770), (3, 0.576051)])
def test_cost(lam, published):
    X, y = nnlib.load_digits()
    J = nnlib.cost(nnlib.read_ex4_weights(WEIGHTS), X, nnlib.one_hot(y, 10), lam)
    assert round(J, 6) == published


def test_accuracy():
    X, y = nnlib.load_digits()
    assert nnlib.accuracy(nnlib.predict(nnlib.read_ex4_weights(WEIGHTS), X), y) == 0.9752
