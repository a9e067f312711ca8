"""Between a steering direction, from −1 (hard left) to 1 (hard right), and the output units."""

import numpy as np

from nnlib.network import Array


def steering_target(direction: float, num_units: int) -> Array:
    """A hill of targets, exp(−d²/8), where d is a unit's distance from the direction, in units."""
    top = (direction + 1) / 2 * (num_units - 1)
    d = np.arange(num_units) - top
    return np.exp(-(d**2) / 8)


def decode_steering(outputs: Array) -> float:
    """The direction at the center of mass of the most active unit and up to 4 on each side."""
    units = np.arange(len(outputs))
    near = np.abs(units - outputs.argmax()) <= 4
    center = np.sum(units[near] * outputs[near]) / np.sum(outputs[near])
    return float(2 * center / (len(outputs) - 1) - 1)
