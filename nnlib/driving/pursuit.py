"""The teacher, who knows where the road is and aims at its center, a little way ahead."""

import numpy as np

from nnlib.driving.car import TIGHTEST_RADIUS, Cars
from nnlib.network import Array

LOOKAHEAD = 9.0  # meters: a second's driving


def teacher(cars: Cars) -> Array:
    """The direction that the teacher would steer in each car."""
    aim, _ = cars.roads.center_line(cars.along + LOOKAHEAD)
    return direction_to((aim - cars.place) / cars.heading)


def direction_to(aim: Array) -> Array:
    """The steering direction whose arc passes through ahead + right·j, or the nearest to it."""
    curvature = 2 * aim.imag / np.abs(aim) ** 2
    return np.clip(curvature * TIGHTEST_RADIUS, -1, 1)


def aim_of(direction: float) -> Array:
    """Where a driver who steers this way must be aiming: the inverse of direction_to."""
    bearing = np.arcsin(LOOKAHEAD * direction / TIGHTEST_RADIUS / 2)
    return LOOKAHEAD * np.exp(1j * bearing)
