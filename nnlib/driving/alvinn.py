"""ALVINN: a 960-5-30 network from the retina to a steering direction."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nnlib.driving.camera import COLUMNS, ROWS, photograph
from nnlib.driving.car import Cars
from nnlib.driving.steering import decode_steering
from nnlib.network import Array, forward

SIZES = (ROWS * COLUMNS, 5, 30)


@dataclass(frozen=True)
class Alvinn:
    """The network's weights, and the function that reads a direction from its outputs."""

    thetas: list[Array]
    decode: Callable[[Array], float] = decode_steering

    def outputs(self, retinas: Array) -> Array:
        return forward(self.thetas, inputs(retinas))[-1]

    def __call__(self, cars: Cars) -> Array:
        """The direction to steer in each car, from its retina and nothing else."""
        return np.array([self.decode(hill) for hill in self.outputs(photograph(cars))])


def inputs(retinas: Array) -> Array:
    """X: each retina as a row of mean 0 and deviation 1, so that dim and bright days look alike."""
    X = retinas.reshape(-1, SIZES[0]).astype(np.float32)
    return (X - X.mean(axis=1, keepdims=True)) / X.std(axis=1, keepdims=True)
