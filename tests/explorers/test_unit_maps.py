import itertools

import numpy as np
import pytest

import nnlib
from nnlib.explorers.unit_maps import XOR, UnitMaps
from nnlib.figures.gates import CORNERS, GATES, PLANE
from nnlib.figures.plane import Plane
from nnlib.figures.style import ACTIVATION, colored


def test_a_planes_image_is_upright():
    plane = Plane(0, 2, side=2)
    assert plane.image(plane.points).tolist() == [
        [[0.5, 1.5], [1.5, 1.5]],
        [[0.5, 0.5], [1.5, 0.5]],
    ]


def test_maps_and_boundary_are_the_networks():
    thetas = [np.array([[-3, 8, 1], [4, 2, -9.5]]), np.array([[-6, 7, 5]])]
    picture = UnitMaps(thetas=thetas).wait().picture
    _, hidden, H = nnlib.forward(thetas, PLANE.points)
    for ax, values in zip([*picture.hidden, picture.output], [*hidden.T, *H.T]):
        assert np.array_equal(ax.artists[0].pixels, colored(PLANE.image(values), ACTIVATION))
    boundary = np.concatenate(picture.output.collections[0].get_segments())
    assert nnlib.forward(thetas, boundary)[-1] == pytest.approx(0.5, abs=0.01)
    zeros, ones = (line.get_xydata() for line in picture.seen.lines)
    assert np.vstack([zeros, ones]) == pytest.approx(
        nnlib.forward(thetas, CORNERS)[1][[0, 3, 1, 2]]
    )


@pytest.mark.parametrize("weight", [-20, 0, 20])
def test_extreme_weights_and_reset(weight):
    explorer = UnitMaps()
    for slider in itertools.chain(*explorer.sliders):
        slider.value = weight
    assert "2 of 4 right" in explorer.wait().screen.caption
    explorer.reset()
    assert "4 of 4 right for XOR" in explorer.wait().screen.caption


def test_a_lower_bias_puts_the_last_corner_on_the_line():
    explorer = UnitMaps()
    explorer.sliders[1][0].value = -20
    assert "h(1, 0) = 0.99, h(1, 1) = 0.50" in explorer.wait().screen.caption


def test_neither_one_unit_nor_two_equal_ones_make_xor():
    rows = np.array(list(itertools.product(range(-20, 21, 2), repeat=3)))
    for before in [], [XOR[0][[0, 0]]]:
        H = nnlib.forward([*before, rows], CORNERS)[-1]
        assert ((H.T >= 0.5) == GATES["XOR"]).sum(axis=1).max() == 3


def test_flipping_the_output_makes_xnor():
    explorer = UnitMaps(thetas=[XOR[0], -XOR[1]], gate="XNOR")
    assert "4 of 4 right for XNOR" in explorer.wait().screen.caption


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"gate": "NAND"}, "targets"),
        ({"thetas": XOR[:1]}, "sizes"),
        ({"thetas": [3 * XOR[0], XOR[1]]}, "-20 to 20"),
    ],
)
def test_bad_settings_are_refused(settings, cause):
    with pytest.raises(ValueError, match=cause):
        UnitMaps(**settings)
