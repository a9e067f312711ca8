"""The mathematics, against scikit-learn, a published case and its own slow forms."""

import copy

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal, assert_equal
from sklearn.neural_network import MLPClassifier

import nnlib

seeded = settings(derandomize=True, deadline=None, max_examples=40, database=None)


@st.composite
def problems(draw):
    """sizes, thetas, X, Y and lam, for a network of any small shape."""
    sizes = draw(st.lists(st.integers(1, 5), min_size=2, max_size=5))
    m, lam = draw(st.integers(1, 7)), draw(st.sampled_from([0, 0.3, 4]))
    rng = np.random.default_rng(draw(st.integers(0, 1000)))
    X, Y = rng.normal(size=(m, sizes[0])), rng.integers(2, size=(m, sizes[-1])).astype(float)
    return sizes, nnlib.random_init(sizes, 1.5, rng), X, Y, lam


def one_oracle_step(thetas, X, Y, lam):
    """scikit-learn's outputs, J and gradient: one step of size 1 moves by exactly the gradient."""
    model = MLPClassifier(
        [len(theta) for theta in thetas[:-1]], "logistic", solver="sgd", alpha=lam, momentum=0,
        learning_rate_init=1, batch_size=len(X),
    )  # fmt: skip
    labels = Y if Y.shape[1] > 1 else Y[:, 0]
    model.partial_fit(X, labels, classes=range(max(2, Y.shape[1])))  # builds the layers
    model.coefs_ = [theta[:, 1:].T.copy() for theta in thetas]
    model.intercepts_ = [theta[:, 0].copy() for theta in thetas]
    H = model.predict_proba(X)[:, -Y.shape[1] :]
    model.partial_fit(X, labels)
    moved = [np.column_stack([b, W.T]) for b, W in zip(model.intercepts_, model.coefs_)]
    return H, model.loss_, nnlib.unroll(thetas) - nnlib.unroll(moved)


@seeded
@given(problems())
def test_outputs_cost_and_gradient_match_scikit_learn(problem):
    _, thetas, X, Y, lam = problem
    H, J, gradient = one_oracle_step(thetas, X, Y, lam)
    assert_allclose(nnlib.forward(thetas, X)[-1], H)
    assert nnlib.cost(thetas, X, Y, lam) == pytest.approx(J)
    assert nnlib.cross_entropy(H, Y) + nnlib.penalty(thetas, lam, len(X)) == pytest.approx(J)
    assert_allclose(nnlib.unroll(nnlib.backprop(thetas, X, Y, lam)), gradient, atol=1e-12)
    assert_allclose(nnlib.unroll(nnlib.backprop_loop(thetas, X, Y, lam)), gradient, atol=1e-12)


@pytest.mark.parametrize(("lam", "expected"), [(0, 7.40696986), (4, 19.47363652)])
def test_the_known_case_in_octaves_order(lam, expected):
    X, Y = np.cos([[1, 2], [3, 4], [5, 6]]), nnlib.one_hot(np.array([3, 1, 2]), 4)
    J, _ = nnlib.cost_and_gradient(np.arange(1, 19) / 10, [2, 2, 4], X, Y, lam, order="F")
    assert pytest.approx(expected, abs=1e-8) == J


@seeded
@given(problems(), st.sampled_from("CF"))
def test_the_gradient_is_the_slope_of_the_cost_in_either_order(problem, order):
    sizes, thetas, X, Y, lam = problem
    vector = nnlib.unroll(thetas, order)
    assert_equal(nnlib.reroll(vector, sizes, order), thetas)

    def objective(vector):
        return nnlib.cost_and_gradient(vector, sizes, X, Y, lam, order)

    slopes = nnlib.numerical_gradient(lambda vector: objective(vector)[0], vector, 1e-5)
    assert_allclose(objective(vector)[1], slopes, atol=1e-7)


@seeded
@given(problems())
def test_one_example_at_a_time_gives_the_rows_of_the_deltas(problem):
    sizes, thetas, X, Y, _ = problem
    activations = nnlib.forward(thetas, X)
    deltas = nnlib.deltas(thetas, activations, Y)
    assert [delta.shape for delta in deltas] == [(len(X), size) for size in sizes[1:]]
    assert_array_equal(deltas[-1], activations[-1] - Y)
    for theta, A, delta, next_delta in zip(thetas[1:], activations[1:], deltas, deltas[1:]):
        assert_allclose(nnlib.hidden_delta(theta, next_delta[-1], A[-1]), delta[-1], atol=1e-14)


def calls(dtype):
    """Arguments for every function that takes arrays. Those before `cost` also return arrays."""
    rng, sizes, y = np.random.default_rng(0), [3, 4, 2], np.array([0, 1, 1, 0, 1])
    thetas = [theta.astype(dtype) for theta in nnlib.random_init(sizes, 1, rng)]
    X, Y = rng.normal(size=(5, 3)).astype(dtype), nnlib.one_hot(y, 2).astype(dtype)
    vector, activations = nnlib.unroll(thetas), nnlib.forward(thetas, X)
    _, A, H = activations
    return {
        "sigmoid": (X,),
        "sigmoid_gradient": (X,),
        "forward": (thetas, X),
        "hidden_delta": (thetas[1], H[0], A[0]),
        "weight_gradient": (H[0], A[0]),
        "deltas": (thetas, activations, Y),
        "backprop": (thetas, X, Y, 1.0),
        "backprop_loop": (thetas, X, Y, 1.0),
        "unroll": (thetas,),
        "reroll": (vector, sizes),
        "cost_and_gradient": (vector, sizes, X, Y, 1.0),
        "numerical_gradient": (np.sum, vector, 1e-2),
        "gradient_descent": (lambda vector: (0.0, vector), vector, 0.1, 3),
        "cost": (thetas, X, Y, 1.0),
        "cross_entropy": (H, Y),
        "cross_entropy_from_z": (H, Y),
        "penalty": (thetas, 1.0, 5),
        "relative_difference": (X, 2 * X),
        "predict": (thetas, X),
        "accuracy": (y, y),
        "one_hot": (y, 2),
        "targets": (y, 2),
    }


@pytest.mark.parametrize("name", calls(float))
def test_no_function_changes_its_arguments(name):
    arguments = calls(float)[name]
    before = copy.deepcopy(arguments)
    getattr(nnlib, name)(*arguments)
    assert_equal(arguments, before)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("name", list(calls(float))[: list(calls(float)).index("cost")])
def test_arrays_keep_their_dtype(name, dtype):
    result = getattr(nnlib, name)(*calls(dtype)[name])
    parts = result if isinstance(result, list | tuple) else [result]
    assert {part.dtype for part in parts if isinstance(part, np.ndarray)} == {np.dtype(dtype)}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("dtype", [np.int8, np.int64, np.float32, np.float64])
def test_the_sigmoid_takes_any_number_quietly(dtype):
    limits = np.iinfo(dtype) if np.issubdtype(dtype, np.integer) else np.finfo(dtype)
    z = np.array([limits.min, 0, limits.max], dtype)
    assert_allclose(nnlib.sigmoid(z), [0, 0.5, 1], atol=1e-50)
    assert_allclose(nnlib.sigmoid_gradient(z), [0, 0.25, 0], atol=1e-50)


def test_the_sigmoid_takes_plain_numbers_and_unsigned_bytes():
    assert nnlib.sigmoid(np.log(3).item()) == pytest.approx(0.75)
    assert_allclose(nnlib.sigmoid(np.array([1], np.uint8)), 1 / (1 + 1 / np.e))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_the_cost_is_exact_where_outputs_saturate(dtype):
    thetas, X = [np.array([[0, 1000]], dtype)], np.array([[1], [-1]], dtype)
    assert nnlib.cost(thetas, X, np.array([[0], [1]], dtype), 0) == 1000
    assert nnlib.cost(thetas, X, np.array([[1], [0]], dtype), 0) == 0


def test_the_cost_refuses_labels_in_place_of_targets():
    with pytest.raises(ValueError, match=r"Y has shape \(3,\)"):
        nnlib.cost([np.ones((1, 3))], np.ones((3, 2)), np.array([0, 1, 1]), 0)


def test_targets_are_one_column_for_two_classes_and_one_hot_for_more():
    assert nnlib.targets(np.array([1, 0]), 2).tolist() == [[1], [0]]
    assert nnlib.targets(np.array([1, 0]), 3).tolist() == [[0, 1, 0], [1, 0, 0]]


def test_predict_takes_the_most_active_output_or_a_half_and_up():
    X = np.array([[-1.0], [0.0], [2.0]])
    assert nnlib.predict([np.array([[0, 1]])], X).tolist() == [0, 1, 1]
    assert nnlib.predict([np.array([[0, 1], [0.5, 0], [0, -1]])], X).tolist() == [2, 1, 0]
    assert nnlib.accuracy(np.array([2, 1, 0, 0]), np.array([2, 1, 0, 1])) == 0.75


def test_random_weights_fill_their_range_and_follow_the_seed():
    first, again = (nnlib.random_init([400, 25, 10], 0.12, np.random.default_rng(1)) for _ in "12")
    assert_equal(first, again)
    assert [theta.shape for theta in first] == [(25, 401), (10, 26)]
    assert_allclose(np.quantile(nnlib.unroll(first), [0, 0.5, 1]), [-0.12, 0, 0.12], atol=0.005)


@pytest.mark.parametrize(("a", "b", "expected"), [(0, 0, 0), (2, 2, 0), (3, 1, 0.5), (1, -1, 1)])
def test_relative_difference(a, b, expected):
    assert nnlib.relative_difference(np.full(4, a), np.full(4, b)) == expected


def test_gradient_descent_takes_that_many_steps_of_that_size():
    assert nnlib.gradient_descent(lambda v: (v @ v, 2 * v), np.array([8.0]), 0.25, 3) == [1]
