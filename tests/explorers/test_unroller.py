from functools import partial

import numpy as np
import pytest

import nnlib
from nnlib.explorers.unroller import SIZES, WEIGHTS, Unroller, X, y


@pytest.mark.parametrize("order", "CF")
def test_every_place_is_where_the_lesson_says(order):
    explorer = Unroller(unroll_order=order, reroll_order=order).wait()
    vector = nnlib.unroll(explorer.thetas, order)
    for layer, i, j in WEIGHTS:
        explorer.weight.value = layer, i, j
        within = (i - 1) * (SIZES[layer - 1] + 1) + j if order == "C" else j * SIZES[layer] + i - 1
        place = [0, 9, 21][layer - 1] + within
        assert vector[place] == explorer.thetas[layer - 1][i - 1, j]
        assert (
            f"vector[{place}] and comes back in place.\n0 of 25" in explorer.wait().screen.caption
        )


@pytest.mark.parametrize(
    ("there", "back", "landing"), [("C", "F", "row 3, column 0"), ("F", "C", "row 2, column 2")]
)
def test_mixed_orders_break_the_network(there, back, landing):
    explorer = Unroller(weight=(2, 1, 2), unroll_order=there, reroll_order=back).wait()
    mixed = nnlib.reroll(nnlib.unroll(explorer.thetas, there), SIZES, back)
    accuracy = nnlib.accuracy(nnlib.predict(mixed, X), y)
    assert explorer.screen.caption.endswith(
        f"as Θ⁽²⁾ {landing}.\n16 of 25 weights have moved. "
        f"Accuracy 100% before, {accuracy:.0%} after."
    )
    assert accuracy < 0.6
    np.testing.assert_array_equal(mixed[0], explorer.thetas[0].T)
    np.testing.assert_array_equal(mixed[2], explorer.thetas[2])


def test_it_runs_the_given_pair():
    pair = partial(nnlib.unroll, order="F"), partial(nnlib.reroll, order="F")
    explorer = Unroller(*pair, weight=(2, 3, 1))
    assert explorer.unroll_order.label == "the notebook's"
    assert "vector[14] and comes back in place" in explorer.wait().screen.caption


def test_a_click_on_any_copy_of_a_weight_picks_it():
    explorer = Unroller(unroll_order="C", reroll_order="F").wait()
    picture = explorer.picture
    for point, weight in [
        (picture.before.center((1, 2, 0)), (1, 2, 0)),
        (picture.center(18), (2, 3, 1)),
        (picture.after.center((1, 1, 2)), (1, 3, 0)),
        ((800, 60), (1, 3, 0)),
    ]:
        explorer.clicked(*point)
        assert explorer.wait().weight.value == weight


@pytest.mark.parametrize("setting", [{"weight": (1, 0, 0)}, {"unroll_order": "rows"}])
def test_bad_settings_are_refused(setting):
    with pytest.raises(ValueError, match="Choose from"):
        Unroller(**setting)
