"""The trained network that ships with the course. scripts/train_recognizer.py makes it."""

import numpy as np

from nnlib.data.digits import FILES
from nnlib.network import Array

WEIGHTS = FILES / "recognizer.npz"


def load_recognizer() -> list[Array]:
    """thetas of a network that reads digits: 400 pixels in, 10 outputs."""
    with np.load(WEIGHTS) as file:
        return [theta.astype(float) for theta in file.values()]
