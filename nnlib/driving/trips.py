"""The driving test: many roads at once, each to its finish or until the car leaves it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nnlib.driving.car import SPEED, Cars
from nnlib.driving.road import HALF_WIDTH, Roads
from nnlib.network import Array
from nnlib.training.threads import one_blas_thread

SHOVE_METERS, SHOVE_DEGREES = 1.0, 6.0
SHOVE_SPACING = 100.0  # meters; the first comes after half of that
SLOWEST, FASTEST = 2.0, 40.0

Pilot = Callable[[Cars], Array]


@dataclass(frozen=True)
class Trips:
    """The record of a test. Arrays are (roads, ticks), and NaN once that road's trip is over."""

    roads: Roads
    along: Array
    offsets: Array

    @property
    def finished(self) -> Array:
        """Whether each car stayed on its road to the end."""
        return np.nanmax(np.abs(self.offsets), axis=1) <= HALF_WIDTH

    @property
    def mean_distance(self) -> float:
        """Meters from the center of the road, averaged over every tick that was driven."""
        return float(np.nanmean(np.abs(self.offsets)))

    def __str__(self) -> str:
        score = f"{self.finished.sum()}/{len(self.roads)}"
        return f"{score}, mean distance from the center {self.mean_distance:.2f} m"


def straight_ahead(cars: Cars) -> Array:
    """A pilot who never steers."""
    return np.zeros(len(cars.roads))


@one_blas_thread()
def drive(pilot: Pilot, roads: Roads, speed: float = SPEED, shoves: bool = True) -> Trips:
    """Let a pilot drive the roads. Whether a shove is to the left or right depends on the road."""
    if not SLOWEST <= speed <= FASTEST:
        raise ValueError(f"Give a speed from {SLOWEST:g} to {FASTEST:g} m/s, not {speed}.")
    count = int(roads.length / SHOVE_SPACING) + 2
    sides = np.array([np.random.default_rng([s, 2]).choice([-1, 1], count) for s in roads.seeds])
    taken = np.zeros(len(roads), int)
    cars, record = Cars.at_start(roads), []
    while (going := cars.under_way).any():
        cars = cars.driven(pilot(cars), speed * going)
        due = going & (cars.along >= (taken + 0.5) * SHOVE_SPACING)
        if shoves and due.any():
            side = due * sides[np.arange(len(roads)), taken]
            cars, taken = cars.shoved(side * SHOVE_METERS, side * SHOVE_DEGREES), taken + due
        record.append(np.where(going, [cars.along, cars.offset], np.nan))
    return Trips(roads, *np.stack(record, axis=-1))
