"""Ways of writing digits that are common in the world and rare in MNIST, which is American.

Each is made from course digits alone: an extra stroke is a course 1, laid where it is needed.
Points are complex numbers, column + row·i, so that multiplying turns and scales them.
"""

import numpy as np
import scipy

from nnlib.network import Array


def restyle(images: Array, y: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """New (m, 28, 28) images and their labels, made from these."""
    of = [images[y == digit] for digit in range(10)]
    upright = [one for one in of[1] if abs(_lean(one)) < 0.35]  # a leaning 1 with a flag is a 7
    flagged = [_flagged(one, rng) for one in upright]
    styles = [
        (1, flagged),
        (1, [_footed(image, one, rng) for image, one in zip(flagged, upright)]),
        (4, [_pointed(four) for four in of[4]]),
        (4, [_pennant(one, rng) for one in upright * 2]),
        (7, [_crossed(seven, rng.choice(of[1]), rng) for seven in of[7]]),
        *((d, [_hooked(image, rng.choice(of[1]), rng) for image in of[d][::2]]) for d in (2, 3, 7)),
        # Upside down, a 6 is a 9 with a curled tail, and a 9 is a 6 with a straight back.
        *((new, list(of[old][:, ::-1, ::-1])) for old, new in [(6, 9), (9, 6), (8, 8)]),
    ]
    labels = [digit for digit, made in styles for _ in made]
    return np.array([image for _, made in styles for image in made]), np.array(labels)


def _flagged(one: Array, rng: np.random.Generator) -> Array:
    """A 1 with an upstroke."""
    top, bottom = _ends(one)
    flag = (bottom - top) * rng.uniform(0.3, 0.7) * np.exp(1j * rng.uniform(0.5, 0.9))
    return _with_stroke(one, one, top, top + flag)


def _footed(image: Array, one: Array, rng: np.random.Generator) -> Array:
    """A 1 that stands on a line."""
    _, bottom = _ends(one)
    half = rng.uniform(3.5, 7)
    return _with_stroke(image, one, bottom - half, bottom + half)


def _crossed(seven: Array, one: Array, rng: np.random.Generator) -> Array:
    """A 7 with a bar through its stem."""
    top, bottom = _ends(seven)
    row = round(top.imag + rng.uniform(0.45, 0.6) * (bottom - top).imag)
    stem = np.average(np.arange(seven.shape[1]), weights=seven[row] + 1e-6) + 1j * row
    half = rng.uniform(3.5, 7) * np.exp(1j * rng.uniform(-0.25, 0.1))
    return _with_stroke(seven, one, stem - half, stem + half)


def _hooked(image: Array, one: Array, rng: np.random.Generator) -> Array:
    """A 2, 3 or 7 that begins with a short stroke upward."""
    points = _points(image)
    points = points[points.imag < points.imag.min() + 6]
    corner = points[np.argmin(points.real + points.imag)] + 1 + 1j
    return _with_stroke(image, one, corner, corner + rng.uniform(-2, 0) + 1j * rng.uniform(3, 7))


def _pointed(four: Array) -> Array:
    """A 4 whose two arms lean together into a closed tip, as in print."""
    points = _points(four)
    top, bar = points.imag.min(), four.sum(axis=1).argmax()
    stem = points[points.imag < top + 5].real.max() - 1
    rows, columns = np.indices(four.shape)
    width = np.interp(rows, [top, max(bar, top + 1)], [0.15, 1])
    squeezed = [rows, np.minimum(columns, stem + (columns - stem) / width)]
    arms = scipy.ndimage.grey_dilation(four, size=(1, 3))  # or the squeeze would thin them away
    return scipy.ndimage.map_coordinates(np.where(rows < bar - 2, arms, four), squeezed, order=1)


def _pennant(one: Array, rng: np.random.Generator) -> Array:
    """A 4 written as a 1 with a triangle on it, whose bar may stop at the stem."""
    top, bottom = _ends(one)
    on_stem = top + (bottom - top) * rng.uniform(0.3, 0.65)
    corner = on_stem - rng.uniform(6, 10) + 1j * rng.uniform(-1, 1)
    overhang = max(0, rng.uniform(-3, 4))
    return _with_stroke(_with_stroke(one, one, top, corner), one, corner, on_stem + overhang)


def _with_stroke(image: Array, one: Array, start: complex, end: complex) -> Array:
    """The image with a 1 laid over it from start to end, shortened but no thinner."""
    top, bottom = _ends(one)
    rows, columns = np.indices(image.shape)
    along = (columns + 1j * rows - start) / (end - start)
    across = along.imag * abs(end - start) / abs(bottom - top)
    source = top + (along.real + 1j * across) * (bottom - top)
    stroke = scipy.ndimage.map_coordinates(one, [source.imag, source.real], order=1)
    return np.maximum(image, stroke)


def _lean(one: Array) -> float:
    """The angle between a 1 and the vertical, in radians."""
    top, bottom = _ends(one)
    return float(np.angle((bottom - top) / 1j))


def _ends(image: Array) -> tuple[complex, complex]:
    """The middles of the top and of the bottom of the ink."""
    points = _points(image)
    rows = points.imag
    return points[rows <= rows.min() + 2].mean(), points[rows >= rows.max() - 2].mean()


def _points(image: Array) -> Array:
    rows, columns = np.nonzero(image > 0.5)
    return columns + 1j * rows
