"""Labeled points in the plane: data sets small enough to see whole, which no line can split."""

import numpy as np

from nnlib.network import Array

REACH = 3  # every coordinate lies within ±REACH


def point_cloud(name: str, m: int = 200, noise: float = 0.1, seed: int = 0) -> tuple[Array, Array]:
    """X, (m, 2), and y for one of the CLOUDS. The classes take turns, so any slice is balanced.

    `noise` is the standard deviation of a random shift of each coordinate.
    """
    if name not in CLOUDS:
        raise ValueError(f"There is no point cloud named {name!r}. Choose from {list(CLOUDS)}.")
    if not (m >= 1 and noise >= 0):
        raise ValueError(f"m is {m} and noise is {noise}. Give m from 1 up, and noise from 0 up.")
    place, num_classes = CLOUDS[name]
    rng = np.random.default_rng(seed)
    y = np.arange(m) % num_classes
    X = place(y, rng) + rng.normal(0, noise, (m, 2))
    return X.clip(-REACH, REACH), y


def _xor(y: Array, rng: np.random.Generator) -> Array:
    """Label 1 where exactly one coordinate is positive."""
    side = rng.choice([-1, 1], len(y))
    return rng.uniform(0.2, 2.6, (len(y), 2)) * np.column_stack([side, np.where(y, -side, side)])


def _circles(y: Array, rng: np.random.Generator) -> Array:
    """A disk of label 1 inside a ring of label 0."""
    spread = rng.random(len(y))
    radius = np.where(y, 1.2 * np.sqrt(spread), 1.8 + 0.8 * spread)
    return _polar(radius, turns=rng.random(len(y)))


def _spiral(y: Array, rng: np.random.Generator) -> Array:
    """Two arms of one turn each."""
    along = rng.random(len(y))
    return _polar(0.3 + 2.4 * along, turns=along + y / 2)


def _pinwheel(y: Array, rng: np.random.Generator) -> Array:
    """Three curved blades."""
    along = rng.random(len(y))
    return _polar(0.4 + 2.3 * along, turns=0.4 * along + (y + 0.4 * rng.random(len(y))) / 3)


def _polar(radius: Array, turns: Array) -> Array:
    angle = 2 * np.pi * turns
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


CLOUDS = {
    "XOR": (_xor, 2),
    "circles": (_circles, 2),
    "spiral": (_spiral, 2),
    "three classes": (_pinwheel, 3),
}
