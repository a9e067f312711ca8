import numpy as np
import pytest

import nnlib
from nnlib.explorers.lab import LAMS, UNITS, Lab

X, y = nnlib.load_digits()


def finished(lab, lam, hidden=25):
    lab.lam.value, lab.hidden.value = lam, hidden
    return lab.wait().finished[lab.setting]


@pytest.fixture(scope="module", params=[0, 1])
def lab(request):
    return Lab(seed=request.param)


def test_the_scores_are_those_of_the_network_that_train_gives():
    X_train, y_train, X_val, y_val = nnlib.split(X.astype(np.float32), y)
    thetas = nnlib.train(X_train, y_train, hidden=9, lam=1, iterations=20, seed=3).thetas
    report = finished(Lab(iterations=20, seed=3), lam=1, hidden=9)
    assert report.iterations[-1] == 20
    np.testing.assert_allclose(report.first_theta, thetas[0], atol=1e-5)
    for column, (inputs, labels) in enumerate([(X_train, y_train), (X_val, y_val)]):
        J = nnlib.cost(thetas, inputs, nnlib.one_hot(labels, 10), 0)
        right = nnlib.accuracy(nnlib.predict(thetas, inputs), labels)
        assert report.costs[-1][column] == pytest.approx(J, rel=1e-4)
        assert report.accuracies[-1][column] == pytest.approx(right, abs=0.0011)


def test_the_same_settings_give_the_same_picture_by_any_route():
    direct, wandering = Lab(lam=10, hidden=4, iterations=10), Lab(iterations=10)
    for lam in [0, 100, 0.3, 10]:
        wandering.lam.value, wandering.hidden.value = lam, 4
    assert wandering.wait().screen.frame == direct.wait().screen.frame


def test_no_penalty_overfits(lab):
    free, reined = finished(lab, 0), finished(lab, 3)
    assert free.accuracies[-1][0] == 1
    assert free.costs[-1][0] < 0.01
    assert free.accuracies[-1][1] < reined.accuracies[-1][1] - 0.01
    validation_costs = [validation for _, validation in free.costs]
    assert min(validation_costs) < validation_costs[0]
    assert validation_costs[-1] > lab.picture.cost.get_ylim()[1]


def test_the_gap_closes_as_lam_grows_and_the_best_is_near_1(lab):
    lams = [0, 0.1, 1, 10, 100]
    training, validation = np.array([finished(lab, lam).costs[-1] for lam in lams]).T
    assert (np.diff(training) > 0).all()
    assert (np.diff(validation - training) < 0).all()
    assert lams[validation.argmin()] == 1


def test_a_heavy_penalty_or_two_units_underfit(lab):
    assert finished(lab, 100).accuracies[-1] == pytest.approx([0.8, 0.8], abs=0.04)
    for lam in 0, 3:
        assert max(finished(lab, lam, hidden=2).accuracies[-1]) < 0.8


def test_more_units_do_not_overfit_more(lab):
    few, many, most = (finished(lab, 1, hidden) for hidden in (25, 100, 200))
    assert 0.015 < most.accuracies[-1][1] - few.accuracies[-1][1] < 0.045
    assert most.costs[-1][1] < few.costs[-1][1]
    assert most.accuracies[-1][1] - many.accuracies[-1][1] < 0.012


def test_the_penalty_smooths_the_units(lab):
    def roughness(lam):
        images = finished(lab, lam).first_theta[:, 1:].reshape(-1, 20, 20)
        return np.diff(images).std() / images.std()

    assert roughness(0) > roughness(3) > roughness(10)


def test_a_run_pinned_before_it_ends_is_kept_whole():
    lab = Lab(lam=1, hidden=4, iterations=10)
    lab.loop.request(lab.pin)
    lab.wait().lam.value = 30
    assert "Pinned, as dashes: λ = 1, 4 hidden units" in lab.wait().screen.caption
    lab.loop.request(lab.unpin)
    assert "Pinned" not in lab.wait().screen.caption


@pytest.mark.parametrize(("classes", "pixels", "m"), [(2, 400, 40), (26, 784, 130), (3, 4, 5)])
def test_other_data_works_at_the_sliders_ends(classes, pixels, m):
    lab = Lab(np.random.default_rng(0).random((m, pixels)), np.arange(m) % classes, iterations=5)
    for lam, hidden in [(LAMS[0], UNITS[-1]), (LAMS[-1], UNITS[0])]:
        assert np.isfinite(finished(lab, lam, hidden).costs).all()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"lam": -1}, "from 0 to 100"),
        ({"hidden": 201}, "from 1 to 200"),
        ({"X": X}, "both X and y"),
        ({"X": X[:, :10], "y": y}, "square"),
    ],
)
def test_bad_settings_are_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Lab(**arguments)
