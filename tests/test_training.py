"""The fast trainer minimizes the J of nnlib.network, on any data, and refuses bad input."""

import copy
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import pytest
import scipy
from hypothesis import given
from numpy.testing import assert_allclose, assert_equal
from test_network import problems, seeded
from threadpoolctl import threadpool_info, threadpool_limits

import nnlib
from nnlib.training import Trainer, reporting, starting_weights
from nnlib.training.objective import Objective

pytestmark = pytest.mark.filterwarnings("error")

rng = np.random.default_rng(0)
POINTS = rng.uniform(-1, 1, (200, 2))
XOR = (POINTS[:, 0] * POINTS[:, 1] > 0).astype(int)
XOR_TARGETS = nnlib.targets(XOR, 2)
START = starting_weights([2, 8, 1], 0)


@pytest.fixture(scope="module")
def digits():
    return nnlib.split(*nnlib.load_digits())


def score(run, X, y):
    return nnlib.accuracy(nnlib.predict(run.thetas, X), y)


def assert_sound(run, X, Y, lam):
    """J fell at every iteration, and the last is the J of the weights."""
    assert np.all(np.diff(run.costs) < 0)
    assert run.costs[-1] == pytest.approx(nnlib.cost(run.thetas, X, Y, lam), rel=1e-4, abs=1e-6)


def assert_same(run, other):
    assert_equal((run.costs, run.thetas), (other.costs, other.thetas))


@seeded
@given(problems())
def test_the_fast_cost_and_gradient_are_the_plain_ones(problem):
    sizes, thetas, X, Y, lam = problem
    vector, origin = nnlib.unroll(thetas), X[0]
    J, gradient = Objective(X, Y, origin)(vector.astype(np.float32), sizes, lam)
    plain_J, plain_gradient = nnlib.cost_and_gradient(vector, sizes, X - origin, Y, lam)
    assert pytest.approx(plain_J, rel=1e-5) == J
    assert_allclose(gradient, plain_gradient, rtol=1e-5, atol=1e-5)


@seeded
@given(problems())
def test_any_network_goes_downhill_from_its_start_on_soft_targets(problem):
    _, thetas, X, Y, lam = problem
    Y = 0.1 + 0.7 * Y
    before = copy.deepcopy((thetas, X, Y))
    run = Trainer(X, Y).fit(thetas, lam, 10)
    assert 1 < len(run.costs) <= 11
    assert run.costs[0] == pytest.approx(nnlib.cost(thetas, X, Y, lam), rel=1e-5)
    assert_sound(run, X, Y, lam)
    assert_equal((thetas, X, Y), before)


@pytest.mark.parametrize("hidden", [(), (6,), (5, 4)])
def test_training_ends_by_itself_where_scipy_can_lower_j_no_further(hidden):
    X, y = POINTS * [3, 0.5] + [10, -2], XOR + (POINTS[:, 0] > 0.5)
    run = nnlib.train(X, y, hidden, lam=0.3, iterations=10**9)
    problem = [2, *hidden, 3], X, nnlib.one_hot(y, 3), 0.3
    best = scipy.optimize.minimize(
        nnlib.cost_and_gradient, nnlib.unroll(run.thetas), problem, jac=True
    )
    assert run.costs[-1] == pytest.approx(best.fun, rel=2e-3)


def test_the_defaults_learn_the_digits_better_than_100_plain_iterations(digits):
    X, y, X_val, y_val = digits
    run = nnlib.train(X, y)
    assert [(t.shape, t.dtype) for t in run.thetas] == [((25, 401), float), ((10, 26), float)]
    assert len(run.costs) == 51
    assert_sound(run, X, nnlib.one_hot(y, 10), 1)
    assert run.costs[-1] < 0.355  # scikit-learn's L-BFGS is at 0.36 or more after 100
    assert score(run, X_val, y_val) > 0.91


def test_the_digits_are_overfit_without_lam_and_underfit_with_too_much(digits):
    X, y, X_val, y_val = digits
    none, some, much = (nnlib.train(X, y, lam=lam) for lam in (0, 3, 100))
    assert score(none, X, y) > 0.995
    assert score(none, X_val, y_val) < score(some, X_val, y_val) - 0.01
    assert 0.7 < score(much, X, y) < 0.86


AWKWARD_XOR = {
    "plain": (POINTS, 8, 0.01),
    "no penalty": (POINTS, 8, 0),
    "huge": (POINTS * 1e6, 8, 0.01),
    "tiny": (POINTS * 1e-6, 8, 0),
    "one huge column": (POINTS * [1e6, 1], 8, 0.01),
    "far from zero": (POINTS + 1e9, 8, 0.01),
    "a wild example": (np.vstack([[99999, 99999], POINTS[1:]]), 8, 0.01),
    "duplicate columns": (np.tile(POINTS, 3), 8, 0),
    "constant columns": (np.column_stack([POINTS, np.full((200, 2), [0, 7e6])]), 8, 0),
    "thousands of inputs": (POINTS @ rng.normal(size=(2, 3000)), 8, 0.01),
    "a wide layer": (POINTS, 600, 0.01),
    "six layers": (POINTS, [8] * 6, 0.01),
}


@pytest.mark.parametrize(("X", "hidden", "lam"), AWKWARD_XOR.values(), ids=AWKWARD_XOR)
def test_xor_is_learned_however_it_is_dressed(X, hidden, lam):
    run = nnlib.train(X, XOR, hidden, lam, iterations=100)
    assert_sound(run, X, XOR_TARGETS, lam)
    assert score(run, X, XOR) > 0.95


def test_pixels_from_0_to_255_are_learned(digits):
    X, y, X_val, y_val = digits
    assert score(nnlib.train(255 * X, y, iterations=30), 255 * X_val, y_val) > 0.87


@pytest.mark.parametrize(
    ("X", "y", "lam"),
    [
        (POINTS[:1], [3], 1),
        (POINTS, [0] * 200, 1),
        (POINTS, [1] * 200, 0),
        (np.ones((4, 3)), [0, 1, 2, 2], 0),
        (np.zeros((4, 3)), [0, 1, 2, 2], 1),
        (POINTS, XOR, 1e6),
    ],
    ids=["one example", "all 0", "all 1", "constant inputs", "zero inputs", "huge lam"],
)
def test_with_nothing_to_learn_the_outputs_are_the_shares_of_the_classes(X, y, lam):
    run, Y = nnlib.train(X, y, lam=lam), nnlib.targets(np.array(y), max(y) + 1)
    assert_sound(run, X, Y, lam)
    assert np.abs(nnlib.forward(run.thetas, X)[-1] - Y.mean(axis=0)).max() < 0.01


@pytest.mark.parametrize("lam", [0, 1, 1e15])
@pytest.mark.parametrize("weights", [0, 1, 1e4])
@pytest.mark.parametrize("scale", [1e-30, 1, 1e15])
def test_extremes_and_saturated_starts_never_overflow(scale, weights, lam):
    run = Trainer(scale * POINTS, XOR_TARGETS).fit([weights * theta for theta in START], lam, 30)
    assert np.isfinite([*run.costs, *nnlib.unroll(run.thetas)]).all()
    assert run.costs[-1] <= run.costs[0]


def test_train_is_a_fit_from_the_starting_weights_watched_or_not():
    run, trainer, seen = nnlib.train(POINTS, XOR, 8, 0.1, 12), Trainer(POINTS, XOR_TARGETS), []
    assert_same(trainer.fit(START, 0.1, 12, seen.append), run)
    assert [len(so_far.costs) for so_far in seen] == list(range(2, 14))
    assert_same(seen[4], trainer.fit(START, 0.1, 5))
    assert nnlib.train(POINTS, XOR, 8, 0.1, 12, seed=1).costs != run.costs


def test_no_iterations_give_the_starting_weights():
    run = nnlib.train(POINTS, XOR, 8, iterations=0)
    assert_allclose(nnlib.unroll(run.thetas), nnlib.unroll(START), rtol=1e-6)
    assert repr(run) == f"<Run of a 2-8-1 network: J = {run.costs[0]:.4f} at iteration 0>"


def test_a_callback_stops_the_run():
    run = Trainer(POINTS, XOR_TARGETS).fit(START, 0.1, 50, lambda run: len(run.costs) > 3)
    assert len(run.costs) == 4


def blas_threads():
    return [pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"]


@pytest.fixture
def two_blas_threads():
    with ThreadPoolExecutor() as pool:  # set from a thread that ends, so that none keeps control
        limit = pool.submit(threadpool_limits, 2).result()
    with limit:
        yield


@pytest.mark.usefixtures("two_blas_threads")
def test_overlapping_fits_agree_and_give_the_blas_threads_back_even_after_an_error():
    trainer, before = Trainer(POINTS, XOR_TARGETS), blas_threads()
    started, overlapping = Event(), Event()

    def fail_during_the_other(_):
        started.set()
        assert overlapping.wait(60)
        raise KeyError("from the callback")

    def outlast_the_other(_):
        overlapping.set()
        assert isinstance(first.exception(60), KeyError)
        assert not before or 1 in blas_threads()  # a BLAS may have no pool; scipy's may be unused

    with ThreadPoolExecutor() as pool:
        first = pool.submit(trainer.fit, START, 0.1, 5, fail_during_the_other)
        assert started.wait(60)
        second = trainer.fit(START, 0.1, 5, outlast_the_other)
        assert blas_threads() == before
    assert_same(second, trainer.fit(START, 0.1, 5))


def test_only_a_long_run_shows_its_progress(capsys, monkeypatch):
    nnlib.train(POINTS, XOR, iterations=5)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(reporting, "QUIET_FOR", 0)
    run = nnlib.train(POINTS, XOR, iterations=5)
    shown = capsys.readouterr().out
    assert shown.startswith("\rIteration 1 of 5")
    assert shown.endswith(f"\rIteration 5 of 5: J = {run.costs[-1]:<12.6f}\n")


@pytest.mark.parametrize(
    "changes",
    [
        {"X": POINTS.tolist(), "y": XOR.tolist()},
        {"X": np.asfortranarray(POINTS)},
        {"y": XOR[:, None]},
        {"y": XOR.astype(float)},
        {"y": XOR.astype(bool)},
        {"y": XOR.astype(np.uint8)},
        {"hidden": 25},
        {"hidden": np.array([25.0])},
        {"lam": np.float32(1), "iterations": 5.0},
        {"seed": np.random.default_rng(0)},
    ],
    ids=lambda changes: "+".join(changes),
)
def test_other_spellings_give_the_same_run(changes):
    usual = {"X": POINTS, "y": XOR, "iterations": 5}
    assert_same(nnlib.train(**usual | changes), nnlib.train(**usual))


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"X": [[0, 1], [np.nan, 3]]}, r"X\[1, 0\] is NaN"),
        ({"X": [[0, None], [2, 3]]}, r"X\[0, 1\] is NaN"),
        ({"X": [[0, -np.inf], [2, 3]]}, r"X\[0, 1\] is infinite"),
        ({"X": [[0, 1e300], [2, 3]]}, "too large"),
        ({"X": [[0, 1], [2]]}, "rows of equal length"),
        ({"X": [[0, 1j], [2, 3]]}, "real numbers"),
        ({"X": [0, 1]}, "one row for each example"),
        ({"X": np.ones((2, 20, 20))}, "turns images"),
        ({"X": [[], []]}, "one column for each input"),
        ({"X": [], "y": []}, "no examples"),
        ({"y": [0, 1, 1]}, "2 examples but y has 3"),
        ({"y": np.eye(2)}, "one-hot"),
        ({"y": 1}, "one label for each example"),
        ({"y": ["cat", "dog"]}, "y must hold real numbers"),
        ({"y": [0, 1.5]}, r"y\[1\] is 1.5, but labels must be whole numbers from 0"),
        ({"y": [-1, 1]}, r"y\[0\] is -1"),
        ({"y": [0, np.nan]}, r"y\[1\] is NaN"),
        ({"y": [0, 10**9]}, "only 1,000 classes"),
        ({"hidden": 0}, "hidden takes whole numbers from 1"),
        ({"hidden": (25, 2.5)}, "hidden takes whole numbers"),
        ({"hidden": None}, "hidden takes whole numbers"),
        ({"hidden": 10**9}, "at most 10,000"),
        ({"lam": -1}, "cannot be negative"),
        ({"lam": np.nan}, "must be a number"),
        ({"lam": "1"}, "must be a number"),
        ({"iterations": -1}, "iterations takes whole numbers from 0"),
        ({"iterations": np.inf}, "iterations takes whole numbers"),
        ({"seed": 0.5}, "seed takes whole numbers"),
    ],
)
def test_bad_input_is_refused_with_its_cause(changes, cause):
    with pytest.raises(ValueError, match=cause):
        nnlib.train(**{"X": [[0, 1], [2, 3]], "y": [0, 1]} | changes)


def test_a_trainer_refuses_shapes_that_numpy_would_broadcast():
    with pytest.raises(ValueError, match=r"Y has shape \(200,\)"):
        Trainer(POINTS, XOR)
    with pytest.raises(ValueError, match="The weights have shapes"):
        Trainer(POINTS, XOR_TARGETS).fit(starting_weights([2, 8, 3], 0), 1, 5)
