"""The simulator against plain geometry, and ALVINN on roads it has not seen."""

import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nnlib import decode_steering, steering_target
from nnlib.driving import (
    Cars,
    Roads,
    alvinn,
    camera,
    drive,
    photograph,
    shift,
    straight_ahead,
    teacher,
    train_alvinn,
)
from nnlib.driving.buffer import CAPACITY, Buffer
from nnlib.driving.car import TICK, TIGHTEST_RADIUS
from nnlib.driving.road import HALF_WIDTH, RADII
from nnlib.driving.views import with_shifts

quick = settings(max_examples=20, deadline=None, derandomize=True)
seeds = st.integers(0, 2**40)


def under_way(seeds, ticks=200):
    cars = Cars.at_start(Roads(seeds, length=200))
    for _ in range(ticks):
        cars = cars.driven(teacher(cars), 9)
    return cars


@pytest.fixture(scope="module")
def shifted():
    return train_alvinn(seed=11)


@pytest.fixture(scope="module")
def plain():
    return train_alvinn(shifted_views=False, seed=11)


@quick
@given(seeds)
def test_a_road_is_measured_in_meters_and_bends_no_tighter_than_stated(seed):
    places, headings = Roads([seed]).center_line(np.arange(1000.0)[None])
    assert np.abs(np.diff(places)) == pytest.approx(1, abs=1e-3)
    turns = np.abs(np.diff(np.angle(headings)))
    assert 1 / RADII[1] <= turns.max() <= 1 / RADII[0]


@quick
@given(seeds, st.floats(5, 190), st.floats(-3, 3), st.floats(-1, 1))
def test_a_place_is_located_from_a_rough_guess(seed, along, offset, error):
    roads, along = Roads([seed], length=200), np.array([along])
    center, heading = roads.center_line(along)
    found_along, found_offset = roads.locate(center + 1j * offset * heading, along + error)
    assert found_along == pytest.approx(along, abs=0.25)
    assert found_offset == pytest.approx(offset, abs=0.03)


@pytest.mark.parametrize(("direction", "radius"), [(1, 1), (-0.5, -2), (7, 1)])
def test_steady_steering_drives_a_circle(direction, radius):
    cars = replace(Cars.at_start(Roads([0])), wheels=np.array([1 / radius]))
    for _ in range(60):
        cars = cars.driven(np.array([direction]), 9)
    radius *= TIGHTEST_RADIUS
    angle = 60 * TICK * 9 / radius
    assert cars.place == pytest.approx(radius * (np.sin(angle) + 1j - 1j * np.cos(angle)), abs=0.01)


def test_the_teacher_holds_the_center_and_recovers_from_shoves():
    roads = Roads(range(20))
    assert np.nanmax(np.abs(drive(teacher, roads, shoves=False).offsets)) < 0.2
    assert drive(teacher, roads).finished.all()


def test_the_camera_sees_the_road_where_it_is():
    cars = under_way(range(100)).shoved(1.0, 0)
    bottom_row = photograph(cars)[:, -1].mean(axis=0)
    paved = camera.GROUND[-1].imag[bottom_row > (bottom_row.min() + bottom_row.max()) / 2]
    assert [paved.min(), paved.max()] == pytest.approx([-1 - HALF_WIDTH, HALF_WIDTH - 1], abs=0.25)


@pytest.mark.parametrize(("meters", "degrees"), [(1.25, 0), (0, 6), (-1, -6), (1, -6)])
def test_a_shifted_view_is_close_to_what_a_car_astray_sees_and_should_do(meters, degrees):
    cars = under_way(range(8))
    astray = cars.shoved(meters, degrees)
    for retina, direction, seen, right in zip(
        photograph(cars), teacher(cars), photograph(astray), teacher(astray)
    ):
        view, corrected = shift(retina, direction, meters, degrees)
        assert np.corrcoef(view.ravel(), seen.ravel())[0, 1] > 0.85
        assert corrected == pytest.approx(right, abs=0.02)


def test_each_frame_gives_itself_and_14_more_views():
    retina = photograph(under_way([0]))[0]
    retinas, directions = with_shifts(retina, 0.2, np.random.default_rng(0))
    assert retinas.shape == (15, 30, 32)
    assert retinas[0] == pytest.approx(retina)
    assert directions[0] == pytest.approx(0.2)
    assert len(set(directions)) == 15


def test_the_buffer_keeps_its_bends_through_a_long_straight():
    buffer = Buffer(1, 1)
    directions = np.append(np.linspace(-1, 1, CAPACITY), np.zeros(1000))
    X, Y = buffer.add(directions[:, None], 2 * directions[:, None], directions)
    assert X[:, 0] == pytest.approx(directions[:CAPACITY], abs=0.01)
    assert np.count_nonzero(X == 0) == 1
    assert np.array_equal(Y, 2 * X)


@quick
@given(st.floats(-0.7, 0.7))
def test_a_hill_is_read_back_to_a_tenth_of_a_unit(direction):
    assert decode_steering(steering_target(direction, 30)) == pytest.approx(direction, abs=0.007)


def test_the_network_steers_by_the_retina_alone(shifted, monkeypatch):
    cars = under_way([1])
    left_of_center = photograph(cars.shoved(-1.0, 0))
    monkeypatch.setattr(alvinn, "photograph", lambda cars: left_of_center)
    assert shifted(cars.shoved(1.0, 0)) == shifted(cars) > teacher(cars) + 0.2


def test_both_networks_copy_the_teacher_but_only_shifted_views_teach_recovery(shifted, plain):
    assert [theta.shape for theta in shifted.thetas] == [(5, 961), (30, 6)]
    cars = under_way(range(100, 150))
    for network in (shifted, plain):
        assert np.abs(network(cars) - teacher(cars)).mean() < 0.04
    roads = Roads(range(100, 110), length=400)
    assert drive(shifted, roads).finished.all()
    assert drive(plain, roads).finished.sum() <= 5


@pytest.mark.parametrize("seed", [18547, 27871])
def test_the_worst_views_are_learned_too(seed):
    """With shifts drawn evenly, these networks left the road after a shove in a shady bend."""
    assert drive(train_alvinn(seed=seed), Roads([seed + 9, seed + 15], length=270)).finished.all()


def test_training_is_repeatable_and_the_buffer_changes_it(plain):
    assert np.array_equal(train_alvinn(False, seed=11).thetas[0], plain.thetas[0])
    assert not np.allclose(train_alvinn(False, buffer=False, seed=11).thetas[1], plain.thetas[1])


def test_a_trip_does_not_depend_on_the_other_roads(shifted):
    alone, together = (drive(shifted, Roads(s, length=120)).offsets[-1] for s in ([5], [3, 4, 5]))
    assert alone[:190] == pytest.approx(together[:190], abs=0.02)


def test_every_pilot_gets_the_same_shoves(shifted):
    def shoves(pilot):
        trips = drive(pilot, Roads([2], length=400))
        jumps = np.diff(trips.offsets[0])
        return np.array([trips.along[0, 1:], jumps])[:, np.abs(jumps) > 0.5]

    (where, meters), (_, teachers_meters) = shoves(shifted), shoves(teacher)
    assert where == pytest.approx([50, 150, 250, 350], abs=1)
    assert np.abs(meters) == pytest.approx(1, abs=0.05)
    assert meters == pytest.approx(teachers_meters, abs=0.05)


def test_a_trip_ends_where_the_car_leaves_the_road():
    trips = drive(straight_ahead, Roads(range(5)))
    assert str(trips).startswith("0/5, mean distance from the center 0.")
    for offsets in trips.offsets:
        driven = np.abs(offsets[~np.isnan(offsets)])
        assert driven[:-1].max() <= HALF_WIDTH < driven[-1]


def test_the_benchmark_prints_its_three_lines_and_meets_its_target():
    script = Path(__file__).parents[1] / "benchmarks" / "driving.py"
    printed = subprocess.check_output([sys.executable, script, "--first-seed", "9000"], text=True)
    line = r"^(.*): (\d+)/50, mean distance from the center \d\.\d\d m$"
    finished = dict(re.findall(line, printed, re.MULTILINE))
    assert list(finished) == ["shifted views", "plain imitation", "straight ahead"]
    assert int(finished["shifted views"]) >= 48


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Roads([]), "seed"),
        (lambda: Roads(3), "list of seeds"),
        (lambda: Roads([1.5]), "seed"),
        (lambda: Roads([0], length=0), "length"),
        (lambda: Roads([0], length=1e12), "length"),
        (lambda: Roads(range(10**5)), "in all"),
        (lambda: train_alvinn(seed=-1), "seed"),
        (lambda: drive(teacher, Roads([0]), speed=0), "speed"),
        (lambda: drive(lambda cars: np.array([np.nan]), Roads([0])), "NaN"),
    ],
)
def test_bad_input_is_refused_with_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
