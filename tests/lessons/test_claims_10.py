"""What the prose of lesson 10 says about results, on a seed that the lesson does not use."""

import numpy as np
import pytest

from nnlib import decode_steering, steering_target
from nnlib.driving import Cars, Roads, demonstration, drive, teacher, train_alvinn
from nnlib.driving.camera import GROUND
from nnlib.driving.road import HALF_WIDTH
from nnlib.driving.views import MAX_DEGREES, MAX_METERS

SEED = 21
ROADS = Roads(range(30, 40), length=300)


@pytest.fixture(scope="module")
def shifted():
    return train_alvinn(seed=SEED)


@pytest.fixture(scope="module")
def plain():
    return train_alvinn(shifted_views=False, seed=SEED)


def test_the_worked_numbers():
    table = [0.08, 0.22, 0.46, 0.75, 0.97, 0.97, 0.75, 0.46, 0.22]
    assert steering_target(0.125, 9) == pytest.approx(table, abs=0.005)
    outputs = np.zeros(30)
    outputs[14:17] = 0.2, 1.0, 0.8
    assert decode_steering(outputs) == pytest.approx(0.055, abs=0.0005)


def test_left_alone_plain_imitation_takes_the_first_bends_of_the_explorers_road(plain):
    trips = drive(plain, Roads([3], length=250), shoves=False)
    assert np.nanmax(np.abs(trips.offsets)) < 0.4


def test_a_shove_to_the_outside_of_a_bend_mostly_ends_plain_imitation(plain, shifted):
    cars = Cars.at_start(Roads(range(30, 90), length=200))
    for _ in range(170):
        cars = cars.driven(teacher(cars), 9)
    in_a_bend, outside = np.abs(teacher(cars)) > 0.14, -np.sign(teacher(cars))

    def survivors(pilot):
        astray, on_road = cars.shoved(outside, 6 * outside), True
        for _ in range(50):
            astray = astray.driven(pilot(astray), 9)
            on_road &= astray.on_road
        return on_road[in_a_bend].mean()

    assert survivors(plain) < 0.5
    assert survivors(shifted) == 1


def test_plain_imitation_never_steers_harder_than_its_teacher_did(plain, shifted):
    sharpest = max(abs(teacher(cars)[0]) for cars in demonstration(SEED))
    astray = Cars.at_start(ROADS).shoved(1.5, 0)
    assert np.abs(plain(astray)).max() <= sharpest < np.abs(shifted(astray)).min()


def test_most_strong_weights_lie_where_the_edges_can_be(shifted):
    strength = np.abs(shifted.thetas[0][:, 1:]).mean(axis=0)
    reach = MAX_METERS + GROUND.real.ravel() * np.tan(np.radians(MAX_DEGREES))
    near_an_edge = np.abs(np.abs(GROUND.imag.ravel()) - HALF_WIDTH) < reach
    assert near_an_edge[strength > np.quantile(strength, 0.9)].mean() > 0.9 > near_an_edge.mean()


def test_losing_the_buffer_costs_little_and_losing_both_costs_the_road():
    assert drive(train_alvinn(True, False, SEED), ROADS).finished.all()
    assert drive(train_alvinn(False, False, SEED), ROADS, shoves=False).finished.sum() <= 2


def test_it_drives_faster_than_it_was_taught_but_shoves_carry_it_farther(shifted):
    slow, fast = (drive(shifted, ROADS, speed) for speed in (9, 25))
    assert fast.finished.all()
    assert np.nanmax(np.abs(slow.offsets)) < np.nanmax(np.abs(fast.offsets))
