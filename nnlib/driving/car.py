"""Cars that roll along arcs, without skidding, and whose wheels take a moment to turn."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from nnlib.driving.road import HALF_WIDTH, Roads
from nnlib.network import Array

SPEED = 9.0  # meters a second: 20 mph
TICK = 1 / 15  # seconds from one steering decision to the next
TIGHTEST_RADIUS = 15.0  # of the arc driven at a steering direction of −1 or 1
WHEEL_LAG = 0.15  # seconds for the wheels to make 63% of a change of direction


@dataclass(frozen=True)
class Cars:
    """One car on each road, at one moment. Each array has an entry for each car."""

    roads: Roads
    place: Array
    heading: Array
    wheels: Array  # the direction they are really steering
    along: Array  # meters from the start of the road
    offset: Array  # meters to the right of its center
    ticks: int = 0

    @classmethod
    def at_start(cls, roads: Roads) -> Self:
        zeros = np.zeros(len(roads))
        return cls(roads, *roads.center_line(zeros), wheels=zeros, along=zeros, offset=zeros)

    @property
    def on_road(self) -> Array:
        """Whether the middle of each car is between the edges of its road."""
        return np.abs(self.offset) <= HALF_WIDTH

    @property
    def under_way(self) -> Array:
        """Whether each car is on its road, and short of the finish."""
        return self.on_road & (self.along < self.roads.length)

    def driven(self, direction: Array, speed: Array | float) -> Self:
        """The cars one tick later."""
        if np.isnan(direction).any():
            raise ValueError("The steering direction is NaN. Give a number from −1 to 1.")
        direction = np.clip(direction, -1, 1)
        wheels = direction + (self.wheels - direction) * np.exp(-TICK / WHEEL_LAG)
        meters = speed * TICK
        turn = meters * wheels / TIGHTEST_RADIUS
        later = replace(self, wheels=wheels, ticks=self.ticks + 1)
        return later._moved(meters * np.exp(0.5j * turn), turn)

    def shoved(self, meters: Array | float, degrees: Array | float) -> Self:
        """The cars after a push to the right and a turn to the right."""
        return self._moved(1j * meters, np.radians(degrees))

    def _moved(self, step: Array | complex, turn: Array) -> Self:
        place = self.place + step * self.heading
        along, offset = self.roads.locate(place, self.along + np.real(step))
        heading = self.heading * np.exp(1j * turn)
        return replace(self, place=place, heading=heading, along=along, offset=offset)
