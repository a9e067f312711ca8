import time

import numpy as np
import pytest

from nnlib import decode_steering, forward, steering_target
from nnlib.driving import Roads, drive, photograph, teacher, train_alvinn
from nnlib.driving.alvinn import inputs
from nnlib.driving.trips import FASTEST, SLOWEST
from nnlib.explorers import driver as driver_module
from nnlib.explorers.driver import Driver


@pytest.fixture
def driver(monkeypatch):
    monkeypatch.setattr(driver_module, "FRAME_SECONDS", 0)  # play as fast as it can draw
    driver = Driver(shifted_views=False).wait()
    yield driver
    driver.close()


def press(driver, label):
    next(b for b in driver.view.children[0].children if b.description == label).click()
    driver.wait()


def play(driver, ticks):
    end = len(driver.trail) + ticks
    driver.play.value = True
    while len(driver.trail) < end and driver.play.value and not driver.error:
        time.sleep(0.01)
    driver.play.value = False
    driver.wait()


def test_it_shows_the_librarys_network_on_the_librarys_trip(driver):
    alvinn = train_alvinn(shifted_views=False)
    trips = drive(alvinn, Roads([3], length=100), shoves=False)
    offsets = [cars.offset[0] for cars in driver.trail[1:]]
    assert offsets == pytest.approx(trips.offsets[0, : len(offsets)], abs=0.01)
    assert "60 m along" in driver.screen.caption

    [bars], (*_, dashes) = driver.picture.hill.collections, driver.picture.hill.lines
    [outputs] = forward(alvinn.thetas, inputs(photograph(driver.cars)))[-1]
    assert [top for _, (_, top) in bars.get_segments()] == pytest.approx(outputs, abs=1e-3)
    assert dashes.get_ydata() == pytest.approx(steering_target(teacher(driver.cars)[0], 30))


def test_a_shove_ends_plain_imitations_drive_and_shifted_views_survive_it(driver):
    press(driver, "Shove right")
    play(driver, 60)
    assert "left the road on the right" in driver.screen.caption
    wreck = driver.cars
    press(driver, "Shove left")
    assert driver.cars is wreck

    driver.shifted_views.value = True
    assert driver.wait().cars.along == pytest.approx(60, abs=1)
    press(driver, "Shove right")
    play(driver, 50)
    assert abs(driver.cars.offset[0]) < 0.4


def test_play_starts_again_after_the_car_has_left_the_road(driver):
    for _ in range(3):
        press(driver, "Shove left")
    assert not driver.cars.on_road
    driver.play.value = True
    driver.loop.wait(or_animating=True)
    driver.play.value = False
    assert driver.wait().cars.on_road


@pytest.mark.parametrize("speed", [SLOWEST, FASTEST])
def test_the_speed_is_the_cars(driver, speed):
    driver.speed.value = speed
    play(driver, 3)
    assert driver.cars.along - driver.trail[-2].along == pytest.approx(speed / 15, rel=0.05)


def test_a_new_road_is_never_the_one_it_trained_on():
    driver = Driver(shifted_views=False, buffer=False, road=4, seed=5).wait()
    press(driver, "New road")
    assert driver.screen.caption.startswith("Road 6")
    driver.close()


def test_the_learners_functions_make_the_targets_and_steer():
    def mirrored_target(direction, num_units):
        return steering_target(-direction, num_units)

    driver = Driver(mirrored_target, lambda h: -decode_steering(h), shifted_views=False).wait()
    assert np.abs(driver.cars.offset) < 0.3
    assert decode_steering(driver.alvinn.outputs(photograph(driver.cars))[0]) > 0.1  # a left bend
    driver.close()


@pytest.mark.parametrize("bad", [{"speed": 0}, {"road": -1}, {"seed": 0.5}])
def test_bad_settings_are_refused(bad):
    with pytest.raises(ValueError, match=r"speed|seed"):
        Driver(**bad)
