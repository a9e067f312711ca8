import itertools

import numpy as np
import pytest

import nnlib
from nnlib.data.point_clouds import CLOUDS, point_cloud
from nnlib.explorers import playground
from nnlib.explorers.playground import Playground
from nnlib.figures import map_diagram
from nnlib.figures.playground import delta_sizes
from nnlib.figures.regions import CLASS_COLORS
from nnlib.training import starting_weights

X, y = (part[:120] for part in point_cloud("circles", 240))
Y = nnlib.targets(y, 2)


def descended(*settings):
    """The default network's weights after a step with each (α, λ)."""
    thetas = starting_weights([2, 5, 1], 0)
    for alpha, lam in settings:
        thetas = [t - alpha * D for t, D in zip(thetas, nnlib.backprop(thetas, X, Y, lam))]
    return thetas


def press(explorer, label):
    explorer.buttons[label].click()
    return explorer.wait()


def weights(explorer):
    return nnlib.unroll(explorer.wait().descent.thetas)


def test_alpha_and_lambda_change_in_mid_run():
    explorer = Playground(steps=3).wait()
    explorer.alpha.value, explorer.lam.value = 0.3, 1
    thetas = descended(*[(1, 0)] * 3, (0.3, 1))
    np.testing.assert_allclose(weights(press(explorer, "Step")), nnlib.unroll(thetas))
    assert explorer.screen.caption.startswith(
        f"Step 4: J = {nnlib.cost(thetas, X, Y, 1):#.3g}. "
        f"Accuracy {nnlib.accuracy(nnlib.predict(thetas, X), y):.0%} in training"
    )
    X_val, y_val = (part[120:] for part in point_cloud("circles", 240))
    expected = nnlib.cost(thetas, X_val, nnlib.targets(y_val, 2), 0)
    assert explorer.descent.history[-1].validation_cost == pytest.approx(expected)


def test_play_takes_the_same_steps_and_stops_by_itself(monkeypatch):
    monkeypatch.setattr(playground, "LAP", 6)
    explorer = Playground().wait()
    for steps in 6, 12:
        explorer.playing.value = True
        np.testing.assert_allclose(weights(explorer), nnlib.unroll(descended(*[(1, 0)] * steps)))
        assert not explorer.playing.value


def test_reset_repeats_the_start_and_new_start_does_not():
    explorer, start = Playground(steps=5).wait(), nnlib.unroll(descended())
    np.testing.assert_array_equal(weights(press(explorer, "Reset")), start)
    assert not np.allclose(weights(press(explorer, "New start")), start)


@pytest.mark.parametrize(
    ("control", "value", "steps"),
    [
        ("data", "XOR", 0),
        ("noise", 0.5, 0),
        ("layers", 2, 0),
        ("units", 2, 0),
        ("edges", "weights", 5),
    ],
)
def test_only_another_problem_starts_a_new_run(control, value, steps):
    explorer = Playground(steps=5).wait()
    getattr(explorer, control).value = value
    assert explorer.wait().descent.steps == steps


def test_the_given_backprop_does_the_training():
    explorer = Playground(lambda *args: [2 * D for D in nnlib.backprop(*args)], steps=2)
    np.testing.assert_allclose(weights(explorer), nnlib.unroll(descended((2, 0), (2, 0))))


def test_an_error_in_it_is_shown():
    explorer = Playground(lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        explorer.wait()
    assert "ZeroDivisionError" in explorer.screen.problem


@pytest.mark.parametrize("edges", ["gradients", "weights"])
def test_each_edge_shows_its_own_entry(edges, monkeypatch):
    drawn = []
    monkeypatch.setattr(map_diagram, "draw_signed_lines", lambda _, *args: drawn.append(args))
    units = Playground(steps=2, lam=1, edges=edges).wait().picture.units
    thetas = descended((1, 1), (1, 1))
    shown = [D * 10 for D in nnlib.backprop(thetas, X, Y, 1)]
    shown = shown if edges == "gradients" else [theta / 10 for theta in thetas]
    lines, values, _ = drawn[-1]
    heights = {(round(a[0]), a[1], b[1]): value for (a, b), value in zip(lines, values)}
    for layer, matrix in enumerate(shown, 1):
        for (row, j), entry in np.ndenumerate(matrix):
            (x, start), (_, end) = units.position(layer, j), units.position(layer + 1, row + 1)
            assert heights[round(x + units.radius), start, end] == pytest.approx(entry)


def test_the_plane_is_tinted_by_the_predicted_label():
    explorer = Playground(data="three classes", steps=300).wait()
    picture, corners = explorer.picture, np.array([[-2.7, 2.7], [2.7, 1.5], [-0.5, -2.9]])
    pixels = np.asarray(picture.figure.canvas.buffer_rgba())[::-1]
    labels = nnlib.predict(explorer.descent.thetas, corners)
    assert set(labels) == {0, 1, 2}
    for (column, row), label in zip(picture.plane.transData.transform(corners), labels):
        ink, inks = 1 - pixels[int(row), int(column), :3] / 255, 1 - CLASS_COLORS[:, :3]
        assert np.argmax(inks @ ink / np.linalg.norm(inks, axis=1)) == label


def test_a_picked_unit_shows_its_own_deltas():
    explorer = Playground(steps=2).wait()
    x, top = explorer.picture.units.position(2, 3)
    explorer.clicked(x + 12, top + 28)
    assert explorer.picked == (2, 3)
    thetas = descended((1, 0), (1, 0))
    hidden, output = nnlib.deltas(thetas, nnlib.forward(thetas, X), Y)
    np.testing.assert_allclose(
        delta_sizes(explorer.descent, (2, 3)), np.abs(hidden[:, 2]).clip(0, 1)
    )
    np.testing.assert_allclose(delta_sizes(explorer.descent, None), np.abs(output[:, 0]))
    turns = [press(explorer, "Next unit").picked for _ in range(5)]
    assert turns == [(2, 4), (2, 5), (3, 1), None, (2, 1)]
    explorer.layers.value, explorer.picked = 0, (3, 1)
    assert press(explorer, "Step").picked is None


def test_divergence_stops_the_run_and_reset_recovers():
    explorer = Playground(alpha=100, lam=10).wait()
    explorer.playing.value = True
    assert "Diverged" in explorer.wait().screen.caption
    explorer.alpha.value = 1
    press(explorer, "Reset")
    assert "Step 1: " in press(explorer, "Step").screen.caption
    assert "Diverged" not in explorer.screen.caption


def test_overshooting_is_explained():
    assert "overshoot the valley" in Playground(alpha=100, steps=30).wait().screen.caption
    assert "overshoot" not in Playground(layers=0, steps=500).wait().screen.caption


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("data", CLOUDS)
def test_the_extremes_work(data):
    explorer = Playground(data=data, noise=0.8, alpha=100).wait()
    for (layers, units), lam in itertools.product([(0, 1), (4, 1), (4, 8)], [0, 10]):
        explorer.layers.value, explorer.units.value, explorer.lam.value = layers, units, lam
        explorer.wait().head_start = 30
        press(explorer, "Reset")
        assert explorer.descent.steps > 0
        assert np.isfinite(explorer.descent.history).all()


@pytest.mark.parametrize(
    "setting",
    [{"data": "moons"}, {"layers": 5}, {"units": 2.5}, {"alpha": 0}, {"lam": -1}, {"noise": 2},
     {"edges": "deltas"}, {"steps": 10**6}, {"seed": -1}],
)  # fmt: skip
def test_bad_settings_are_refused(setting):
    with pytest.raises(ValueError, match=r"Give|Choose|takes|at most"):
        Playground(**setting)
