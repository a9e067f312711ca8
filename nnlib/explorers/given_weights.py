"""A check on the weight matrices that an explorer is asked to start from."""

from collections.abc import Sequence

import numpy as np

from nnlib.network import Array


def checked_thetas(thetas: Sequence[Array]) -> tuple[list[Array], tuple[int, ...]]:
    """Copies of the matrices, and the layer sizes that they imply."""
    matrices = [np.array(theta, float) for theta in thetas]
    shapes = [matrix.shape for matrix in matrices]
    if not shapes or any(len(shape) != 2 for shape in shapes):
        raise ValueError(f"thetas has shapes {shapes}. Give a list of 2-D weight matrices.")
    sizes = (shapes[0][1] - 1, *(rows for rows, _ in shapes))
    if any(columns != size + 1 for (_, columns), size in zip(shapes, sizes)):
        raise ValueError(
            f"thetas has shapes {shapes}, which do not fit together. Give each matrix a column "
            "for the bias, and one for each row of the matrix before it."
        )
    if not all(np.isfinite(matrix).all() for matrix in matrices):
        raise ValueError("thetas holds NaN or infinity. Give finite weights.")
    return matrices, sizes
