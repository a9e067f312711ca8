"""Lesson 09: where a digit's ink balances."""

import numpy as np

from nnlib.data.centering import center_of_mass
from nnlib.exercises.exercise import Exercise, Mistake, Probe, Steps
from nnlib.network import Array


def _picture(image: Array) -> Probe:
    height, width = image.shape
    traits = [
        "for a square image" if height == width else "for an image that is not square",
        "when every pixel is 0 or 1" if np.isin(image, (0, 1)).all() else "when there are grays",
    ]
    return Probe((image,), traits, {"height": height, "width": width, "image.sum()": image.sum()})


def _blot(height: int, width: int) -> Array:
    """Gray ink, heavier toward the lower left, with blank paper between."""
    rng = np.random.default_rng([height, width])
    slant = np.outer(np.linspace(0.3, 1, height), np.linspace(1, 0.4, width))
    return np.round(rng.random((height, width)) * slant * (rng.random((height, width)) < 0.7), 2)


def _recipe(do: Steps, image: Array) -> tuple[float, ...]:
    ink = do.ink(image)
    center = [np.sum(do.place(i) * ink) / do.total(ink) for i in np.indices(image.shape)]
    return tuple(do.order(center))


CENTER_OF_MASS = Exercise(
    center_of_mass,
    lesson="09",
    contract="`image` is a 2-D array of any height and width, with some ink in it. The result is "
    "the pair `row, column`, counted from 0 and not rounded, with each pixel weighted by its "
    "value.",
    hints=[
        "It is a weighted average. Each pixel votes for its own row number, and its ink is the "
        "weight of its vote. The columns work in the same way.",
        "`rows, columns = np.indices(image.shape)` gives two arrays shaped like the image, holding "
        "each pixel's row number and each pixel's column number.",
        "Multiply `rows` by the image and sum. Divide by the total ink, `image.sum()`, and not by "
        "the number of pixels.",
    ],
    probes=[
        _picture(np.array([[0.0, 0, 1], [0, 1, 1], [0, 0, 0]])),
        _picture(np.array([[0.0, 0.2, 1], [0.5, 0, 0.8]])),
        _picture(np.array([[0.0, 0], [1, 0], [0, 0], [1, 1]])),
        *(_picture(_blot(*shape)) for shape in [(4, 4), (7, 5), (20, 20)]),
    ],
    parts=["row", "column"],
    recipe=_recipe,
    steps={"ink": np.positive, "place": np.positive, "total": np.sum, "order": np.positive},
    bare_cases=[
        Probe((np.diag([0.0, 0.0, 1.0]),), ["a single inked pixel, at row 2 and column 2"]),
    ],
    mistakes=[
        Mistake(
            "row and column swapped",
            "The row and the column are swapped. The row comes first; summing with `axis=1` gives "
            "the ink in each row.",
            order=lambda center: center[::-1],
        ),
        Mistake(
            "counted from 1",
            "It counts the rows and columns from 1. They start at 0.",
            place=lambda i: i + 1,
        ),
        Mistake(
            "half a pixel",
            "Both values are half a pixel too large. A pixel's position is simply its index.",
            place=lambda i: i + 0.5,
        ),
        Mistake(
            "grays ignored",
            "Every inked pixel counts the same. Weight each by its value, so that faint ink counts "
            "less.",
            ink=[lambda image: image > 0, lambda image: image > 0.5],
        ),
        Mistake(
            "ink ignored",
            "It gives the middle of the image, wherever the ink is. Weight each position by its "
            "pixel.",
            ink=np.ones_like,
        ),
        Mistake(
            "not divided by the ink",
            "The weighted sums are not divided by anything. Divide by the total ink, "
            "`image.sum()`.",
            total=lambda ink: 1,
        ),
        Mistake(
            "divided by a count",
            "It divides by a number of pixels. A weighted average divides by the total of the "
            "weights, `image.sum()`.",
            total=[np.size, np.count_nonzero],
        ),
    ],
)

EXERCISES = [CENTER_OF_MASS]
