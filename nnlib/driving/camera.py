"""The camera: a perspective view of the ground ahead, on a retina of 30×32 pixels."""

from functools import cache

import numpy as np
import scipy

from nnlib.driving.car import Cars
from nnlib.driving.road import HALF_WIDTH
from nnlib.network import Array

ROWS, COLUMNS = 30, 32
FAR, NEAR = 25.0, 5.0  # meters ahead of the car, at the top row and the bottom row
SPREAD = 0.6  # meters that the view reaches to each side, for each meter ahead

# The spot of ground that each pixel sees, as ahead + right·j. In perspective, rows are evenly
# spaced in 1 / distance.
_AHEAD = 1 / np.linspace(1 / FAR, 1 / NEAR, ROWS)[:, np.newaxis]
GROUND = _AHEAD * (1 + 1j * np.linspace(-SPREAD, SPREAD, COLUMNS))
_PIXEL_WIDTH = _AHEAD * 2 * SPREAD / (COLUMNS - 1)

PAVEMENT, GRASS = 0.7, 0.35  # their brightness in full light
NOISE = 0.02
_TILE, _CELL = 512, 0.25  # the ground's pattern repeats after this many cells of this many meters


def photograph(cars: Cars) -> Array:
    """Each car's retina, (cars, 30, 32), from about 0 for black to about 1 for white."""
    spots = cars.place[:, None, None] + cars.heading[:, None, None] * GROUND
    along, _ = cars.roads.locate(spots, guess=cars.along[:, None, None] + _AHEAD)
    _, offset = cars.roads.locate(spots, guess=along)
    paved = np.clip((HALF_WIDTH - np.abs(offset)) / _PIXEL_WIDTH + 0.5, 0, 1)
    daylight = 0.8 + 0.2 * np.cos(cars.place.real / 40)[:, None, None]
    scene = (GRASS + (PAVEMENT - GRASS) * paved) * _mottling(spots) * daylight
    # Seeded by the clock, so that every driver is dealt the same noise.
    return scene + np.random.default_rng(cars.ticks).normal(0, NOISE, (ROWS, COLUMNS))


def pixel_of(spots: Array) -> tuple[Array, Array]:
    """The row and column, in fractions, that see spots of ground: the inverse of GROUND."""
    row = (1 / spots.real - 1 / FAR) / (1 / NEAR - 1 / FAR) * (ROWS - 1)
    column = (spots.imag / spots.real / SPREAD + 1) / 2 * (COLUMNS - 1)
    return row, column


def _mottling(spots: Array) -> Array:
    north, east = ((meters / _CELL).astype(int) % _TILE for meters in (spots.real, spots.imag))
    return _tile().take(north * _TILE + east)


@cache
def _tile() -> Array:
    """How much light each cell of ground gives back: a fine grain, under patches of shade."""
    rng = np.random.default_rng(0)

    def blotches(meters: float) -> Array:
        white_noise = rng.standard_normal((_TILE, _TILE))
        smooth = scipy.ndimage.gaussian_filter(white_noise, meters / _CELL, mode="wrap")
        return smooth / smooth.std()

    grain, shade = blotches(0.2), np.clip(2 * blotches(2.0) - 1, 0, 1)
    return (1 + 0.08 * grain) * (1 - 0.3 * shade)
