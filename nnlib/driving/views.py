"""Shifted views: what the camera would have seen, and the teacher done, had the car been astray.

Both come from one retina and one steering direction, with no look at the road itself.
"""

import numpy as np
import scipy

from nnlib.driving.camera import GROUND, pixel_of
from nnlib.driving.pursuit import aim_of, direction_to
from nnlib.network import Array

EXTRA_VIEWS = 14
MAX_METERS, MAX_DEGREES = 1.25, 6.0


def shift(retina: Array, direction: float, meters: Array, degrees: Array) -> tuple[Array, Array]:
    """The retinas and directions of cars that many meters to the right, and turned to the right.

    The ground is taken to be flat. Where the camera did not see it, the nearest pixel stands in.
    """
    place, heading = 1j * np.asarray(meters), np.exp(1j * np.radians(degrees))
    spots = place[..., None, None] + heading[..., None, None] * GROUND
    retinas = scipy.ndimage.map_coordinates(retina, pixel_of(spots), order=1, mode="nearest")
    return retinas, direction_to((aim_of(direction) - place) / heading)


def with_shifts(retina: Array, direction: float, rng: np.random.Generator) -> tuple[Array, Array]:
    """The view as it is, then 14 more, shifted and turned at random."""
    # The cube root favors large shifts. Drawn evenly, the worst views are too rare to be learned.
    meters, degrees = np.cbrt(rng.uniform(-1, 1, (2, EXTRA_VIEWS))) * [[MAX_METERS], [MAX_DEGREES]]
    return shift(retina, direction, np.append(0, meters), np.append(0, degrees))
