"""Where a digit's ink balances. MNIST puts that point in the middle of every image."""

import numpy as np

from nnlib.network import Array


def center_of_mass(image: Array) -> tuple[float, float]:
    """The mean row and the mean column of the ink, each pixel weighted by its value."""
    rows, columns = np.indices(image.shape)
    ink = image.sum()
    return float((rows * image).sum() / ink), float((columns * image).sum() / ink)
