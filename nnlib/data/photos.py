"""Simulated photos of course digits, in the conditions that real ones come in."""

import io
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import scipy
from PIL import Image, ImageDraw, ImageFilter

from nnlib.data.digits import load_raw_digits
from nnlib.network import Array

Color = tuple[int, int, int]


@dataclass(frozen=True)
class Scene:
    shape: tuple[int, int] = (640, 480)  # width, height
    size: float = 0.55  # of the digit, as a share of the shorter side
    pen: float = 0.05  # as a share of the digit's size
    off_center: float = 0.3  # 1 lets the digit reach the edge
    ink: Color = (30, 30, 50)
    paper: Color = (225, 222, 215)
    grain: float = 0.1  # how unevenly the pen inks
    ruling: int = 0  # directions: 1 is ruled, 2 is squared
    rule_spacing: float = 0.6  # in digit sizes
    rule_color: Color = (140, 165, 205)
    uneven: float = 0.08  # how much the light varies
    shadow: float = 0.0  # the share of the light that it takes
    table: Color | None = None
    specks: int = 0
    noise: float = 3.0
    quality: int = 90
    tight: bool = False


DRAWING = Scene((200, 200), size=0.7, pen=0.07, paper=(255, 255, 255), grain=0, uneven=0, noise=0)
SNAPSHOT = Scene((220, 220), size=0.5, pen=0.035, off_center=0.8, ruling=1, uneven=0.4, specks=5)
THIN, TINY = Scene(pen=0.012), Scene(shape=(1600, 1200), size=0.05, pen=0.06, off_center=0.8)
PENCIL = Scene(pen=0.025, ink=(135, 135, 138), grain=0.6)
SCENES = {
    "pen": Scene(),
    "thin pen": THIN,
    "marker": Scene(pen=0.17, size=0.8),
    "pencil": PENCIL,
    "chalk": Scene(ink=(235, 235, 230), paper=(40, 70, 55), grain=0.6),
    "yellow on white": Scene(ink=(240, 215, 40), paper=(250, 250, 250)),
    "red on green": Scene(ink=(210, 40, 40), paper=(70, 150, 80)),
    "tiny": TINY,
    "off center": Scene(size=0.25, off_center=1),
    "cropped tight": Scene(tight=True),
    "cropped tight, marker": Scene(tight=True, pen=0.15),
    "28 pixels": Scene(shape=(28, 28), size=0.75, pen=0.09, quality=100),
    "ruled": Scene(ruling=1, pen=0.03),
    "ruled, pencil": replace(PENCIL, ruling=1),
    "ruled in black": Scene(ruling=1, rule_color=(40, 40, 40)),
    "squared": Scene(ruling=2, rule_spacing=0.3, pen=0.03),
    "squared, pencil": replace(PENCIL, ruling=2, rule_spacing=0.4),
    "shadow, thin pen": replace(THIN, shadow=0.6),
    "shadow, pencil": replace(PENCIL, shadow=0.5),
    "dark table": Scene(table=(70, 45, 30), size=0.3, pen=0.025),
    "white table": Scene(table=(245, 245, 245), paper=(225, 205, 90), size=0.3),
    "specks": Scene(specks=25, pen=0.03),
    "dim, noisy JPEG": Scene(paper=(105, 95, 80), ink=(45, 40, 45), noise=10, quality=30),
    "whole ruled page": replace(TINY, ruling=1, rule_spacing=0.8, shadow=0.4, table=(110, 80, 50)),
}


def simulated_photos(m: int, seed: int = 0) -> tuple[list[Image.Image], Array]:
    """Snapshots of the first m test digits, and their labels."""
    images, labels = load_raw_digits("test_digits.npz")
    rng = np.random.default_rng(seed)
    return [photograph(image / 255, SNAPSHOT, rng) for image in images[:m]], labels[:m]


def photograph(image: Array | None, scene: Scene, rng: np.random.Generator) -> Image.Image:
    """A 28×28 digit, with ink from 0 to 1, written again in this scene. None leaves it blank."""
    size = round(scene.size * min(scene.shape))
    strokes = Image.new("L", (size, size)) if image is None else _written(image, size, scene.pen)
    if not scene.tight:
        room = np.subtract(scene.shape, strokes.size) * (0.5 if scene.table else 1)
        shift = room * scene.off_center * rng.uniform(-0.5, 0.5, 2)
        corner = np.subtract(scene.shape, strokes.size) / 2 + shift
        strokes = strokes.crop((*-corner.astype(int), *(scene.shape - corner.astype(int))))
    _sprinkle(strokes, scene.specks, size * scene.pen / 2, rng)
    shape = strokes.height, strokes.width
    down, across = _tilted_axes(shape, rng.normal(0, 0.06))

    page = np.full((*shape, 3), scene.paper, np.float32)
    spacing = scene.rule_spacing * size
    for axis in (down * (1 + across / 9000) + across**2 / 40_000, across)[: scene.ruling]:
        distance = np.abs((axis + rng.uniform(0, spacing)) % spacing - spacing / 2)
        page = _painted(page, scene.rule_color, 0.9 + size / 250 - distance)
    pressure = 1 - scene.grain * (0.6 * rng.random(shape) + 0.4 * _clouds(shape, 12, rng))
    page = _painted(page, scene.ink, np.asarray(strokes) / 255 * pressure)
    if scene.table:
        from_middle = np.maximum(np.abs(down) / shape[0], np.abs(across) / shape[1])
        beyond = from_middle > rng.uniform(0.33, 0.5)
        page = _painted(page, scene.table, beyond * (1 - 0.1 * _clouds(shape, 60, rng)))
    page *= _light(shape, scene, rng)[..., None]
    page += scene.noise * rng.standard_normal((*shape, 1), np.float32)
    file = io.BytesIO()
    Image.fromarray(page.clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=scene.quality)
    return Image.open(file)


def _written(image: Array, size: int, pen: float) -> Image.Image:
    """The digit retraced with a round pen, and cropped to its ink."""
    line = _center_line(image)
    scale, width = 3 * size * (1 - pen) / 54, max(1, round(3 * size * pen))
    nearby = scipy.ndimage.gaussian_filter(
        [*(np.indices(line.shape) * line), line], (0, 2, 2), output=float
    )
    smooth = scale * nearby[1::-1] / (nearby[2] + 1e-12)  # x and y, with the staircase ironed out
    canvas = Image.new("L", (round(len(line) * scale),) * 2)
    draw = ImageDraw.Draw(canvas)
    for row, column in np.argwhere(line):
        here, block = smooth[:, row, column], np.s_[row : row + 2, column - 1 : column + 2]
        draw.circle(tuple(here), width / 2, 255)
        for neighbor in smooth[:, *block][:, line[block]].T:
            draw.line([*here, *neighbor], 255, width)
    return canvas.crop(canvas.getbbox()).filter(ImageFilter.BoxBlur(1)).reduce(3)


def _center_line(image: Array) -> Array:
    """The path of the pen through a 28×28 digit, as a mask three times as fine."""
    mask = scipy.ndimage.gaussian_filter(scipy.ndimage.zoom(np.pad(image, 1), 3), 1) > 0.4
    flat, corner = [[-1, -1, -1], [0, 1, 0], [1, 1, 1]], [[0, -1, -1], [1, 1, -1], [0, 1, 0]]
    tip, slanted_tip = (
        [[-1, -1, -1], [-1, 1, -1], [-1, 0, 0]],
        [[-1, -1, -1], [-1, 1, -1], [0, 0, -1]],
    )
    for patterns, rounds in [((flat, corner), 7), ((tip, slanted_tip), 2)]:  # thin, then trim spurs
        for turns, pattern in product(range(4 * rounds), patterns):
            turned = np.rot90(pattern, turns)
            mask &= ~scipy.ndimage.binary_hit_or_miss(mask, turned == 1, turned == -1)
    return mask


def _sprinkle(strokes: Image.Image, count: int, radius: float, rng: np.random.Generator) -> None:
    for center in rng.random((count, 2)) * strokes.size:
        ImageDraw.Draw(strokes).circle(tuple(center), radius * rng.uniform(0.3, 1), 255)


def _light(shape: tuple[int, int], scene: Scene, rng: np.random.Generator) -> Array:
    """Uneven light, with the shadows of a phone (an edge) and of a finger (a band)."""
    light = 1 - (scene.uneven + scene.shadow / 3) * _clouds(shape, 3, rng)
    for half_width in (1, 0.07) if scene.shadow else ():
        axis = _tilted_axes(shape, rng.uniform(0, 7))[0] / min(shape) + rng.uniform(-0.3, 0.3)
        depth = (half_width - np.abs(axis - half_width)) / rng.uniform(0.01, 0.06)
        light *= 1 - scene.shadow * rng.uniform(0.5, 1) * (1 + np.tanh(depth)) / 2
    return light


def _tilted_axes(shape: tuple[int, int], angle: float) -> tuple[Array, Array]:
    rows, columns = np.indices(shape) - np.reshape(shape, (2, 1, 1)) / 2
    cos, sin = np.cos(angle), np.sin(angle)
    return cos * rows + sin * columns, cos * columns - sin * rows


def _clouds(shape: tuple[int, int], knots: int, rng: np.random.Generator) -> Array:
    return np.asarray(Image.fromarray(rng.random((knots, knots), np.float32)).resize(shape[::-1]))


def _painted(page: Array, color: Color, cover: Array) -> Array:
    return page + cover.clip(0, 1)[..., None].astype(np.float32) * (
        np.array(color, np.float32) - page
    )
