"""The buffer, which keeps the bends in mind through a long straight."""

import numpy as np

from nnlib.network import Array

CAPACITY = 200


class Buffer:
    """Training patterns. Once it is full, a new one replaces the one with the closest steering."""

    def __init__(self, num_inputs: int, num_outputs: int) -> None:
        self._X = np.empty((CAPACITY, num_inputs), np.float32)
        self._Y = np.empty((CAPACITY, num_outputs), np.float32)
        self.directions = np.empty(0)

    def add(self, X: Array, Y: Array, directions: Array) -> tuple[Array, Array]:
        """Take these patterns in, and give the X and Y of all that are now held."""
        for x, y, direction in zip(X, Y, directions):
            if len(self.directions) < CAPACITY:
                slot = len(self.directions)
                self.directions = np.append(self.directions, direction)
            else:
                slot = int(np.abs(self.directions - direction).argmin())
            self._X[slot], self._Y[slot], self.directions[slot] = x, y, direction
        held = len(self.directions)
        return self._X[:held], self._Y[:held]
