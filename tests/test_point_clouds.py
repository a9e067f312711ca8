import numpy as np
import pytest

from nnlib.data.point_clouds import CLOUDS, REACH, point_cloud


@pytest.mark.parametrize("name", CLOUDS)
def test_a_cloud_is_balanced_within_reach_and_repeatable(name):
    X, y = point_cloud(name, 120, noise=1)
    assert X.shape == (120, 2)
    assert np.abs(X).max() <= REACH
    assert np.ptp(np.bincount(y[:60])) == 0
    np.testing.assert_array_equal(X, point_cloud(name, 120, noise=1)[0])
    assert not np.allclose(X, point_cloud(name, 120, noise=1, seed=1)[0])


def test_noise_shifts_the_same_points():
    clean, noisy = (point_cloud("circles", 2000, noise)[0] for noise in (0, 0.2))
    assert np.std(noisy - clean) == pytest.approx(0.2, abs=0.01)


def test_the_labels_follow_the_shapes():
    X, y = point_cloud("XOR", noise=0)
    np.testing.assert_array_equal(y, (X[:, 0] > 0) ^ (X[:, 1] > 0))
    X, y = point_cloud("circles", noise=0)
    np.testing.assert_array_equal(y, np.hypot(*X.T) < 1.5)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["moons"], "Choose from"), (["XOR", 0], "m is 0"), (["XOR", 9, -1], "noise is -1")],
)
def test_bad_settings_are_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        point_cloud(*arguments)
