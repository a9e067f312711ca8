"""Seeded winding roads on flat ground, in meters.

A place is a complex number, north + east·j, and a heading is a complex number of length 1.
Multiplying by a heading turns, dividing turns back, and whatever is positive is to the right.
"""

from collections.abc import Sequence, Sized
from numbers import Integral

import numpy as np

from nnlib.network import Array

HALF_WIDTH = 2.0
RADII = (45.0, 100.0)  # of the sharpest and the gentlest bends
STRAIGHTS = (10.0, 100.0)  # the shortest and the longest
WIDEST_BEARING = np.radians(60)  # from north, so that a road never crosses itself
SPACING = 0.25  # between the points kept of the center line
RUN_OUT = 60.0  # past the finish, so that the camera has a road to see until the end
MOST_METERS = 1e6  # of all the roads together


class Roads:
    """One road for each seed. A longer road of the same seed begins like the shorter one."""

    def __init__(self, seeds: Sequence[int], length: float = 1000.0) -> None:
        if not isinstance(seeds, Sized) or len(seeds) == 0:
            raise ValueError(f"Give a list of seeds, one for each road, as in [7], not {seeds}.")
        if not 0 < length <= MOST_METERS / len(seeds) - RUN_OUT:
            raise ValueError(
                f"Give a length above 0, and under {MOST_METERS / 1000:g} km of road in all, "
                f"not {len(seeds)} × {length} m."
            )
        for seed in seeds:
            check_seed(seed)
        self.seeds, self.length = list(seeds), length
        along = np.arange(0, length + RUN_OUT, SPACING)
        self._headings = np.exp(1j * np.array([_bearings(seed, along) for seed in self.seeds]))
        self._centers = SPACING * (self._headings.cumsum(axis=1) - self._headings)

    def __len__(self) -> int:
        return len(self.seeds)

    def center_line(self, along: Array) -> tuple[Array, Array]:
        """Its place and heading, `along` meters from the start. Axis 0 runs over the roads."""
        nearest = self._nearest(along)
        return self._centers.take(nearest), self._headings.take(nearest)

    def locate(self, places: Array, guess: Array) -> tuple[Array, Array]:
        """How far along its road each place is, given a guess, and how far right of the center."""
        along = np.round(guess / SPACING) * SPACING
        center, heading = self.center_line(along)
        relative = (places - center) * heading.conj()
        return along + relative.real, relative.imag

    def _nearest(self, along: Array) -> Array:
        count, points = self._centers.shape
        first = np.arange(count).reshape(-1, *[1] * (along.ndim - 1)) * points
        return first + np.clip((along / SPACING + 0.5).astype(int), 0, points - 1)


def check_seed(seed: int) -> None:
    if not isinstance(seed, Integral) or seed < 0:
        raise ValueError(f"A road's seed is a whole number from 0, not {seed!r}.")


def _bearings(seed: int, along: Array) -> Array:
    """A road's angle from north: a straight, an arc to a new bearing, a straight, and so on."""
    rng = np.random.default_rng(seed)
    marks, bearings = [0.0], [0.0]
    while marks[-1] < along[-1]:
        old, new = bearings[-1], rng.uniform(-WIDEST_BEARING, WIDEST_BEARING)
        bend_starts = marks[-1] + rng.uniform(*STRAIGHTS)
        marks += [bend_starts, bend_starts + abs(new - old) * rng.uniform(*RADII)]
        bearings += [old, new]
    return np.interp(along, marks, bearings)
