"""Where training starts."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from nnlib.network import Array, random_init
from nnlib.training.scales import origin_and_units, shifted, typical


def starting_weights(
    sizes: Sequence[int], seed: int | np.random.Generator, X: Array | None = None
) -> list[Array]:
    """Random weights within ±4√(6 / (units in + units out)), the usual range for sigmoids.

    They suit inputs of about unit size, such as the digits. Given the examples X, they are adapted
    to columns that are wider than that or far from 0, which would saturate every unit.
    """
    rng = np.random.default_rng(seed)
    thetas = [random_init(pair, 4 * (6 / sum(pair)) ** 0.5, rng)[0] for pair in pairwise(sizes)]
    for theta in thetas[1:]:
        theta[:, 0] = -theta[:, 1:].sum(axis=1) / 2  # z = 0 where the activations are ½
    thetas[-1][:, 0] -= np.log(max(sizes[-1] - 1, 1))  # each of K outputs starts near 1/K
    if X is None:
        return thetas
    origin, units = origin_and_units(typical(X))
    thetas[0][:, 1:] /= units
    return shifted(thetas, -origin)
