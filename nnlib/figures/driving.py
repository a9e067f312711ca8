"""Figures for ALVINN: the road from above, what the network sees, and how it steers."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from nnlib.driving import Alvinn, Cars, Trips, photograph, steering_target, teacher
from nnlib.driving.alvinn import SIZES, inputs
from nnlib.driving.camera import COLUMNS, GROUND, ROWS
from nnlib.driving.road import HALF_WIDTH
from nnlib.figures.labels import draw_labels
from nnlib.figures.picture import WIDTH, Picture
from nnlib.figures.rasters import draw_pixels, weight_tiles
from nnlib.figures.style import FAINT, FORWARD, INK, INKED, MUTED, SMALL, colored, number
from nnlib.network import Array, forward

GRASS = "#f1f5ee"
GRAYS = INKED.reversed()
# Outlines around the car, as ahead + right·j.
BODY = np.array([2.2, 1.3 + 0.85j, -1.8 + 0.85j, -1.8 - 0.85j, 1.3 - 0.85j])
SEEN = GROUND[[0, 0, -1, -1], [0, -1, -1, 0]]
PIXELS_PER_METER = 6.5
IN_SIGHT = 70  # meters of road that can be on the map, each way from the car
TRAIL_TICKS = 300  # enough to reach the map's edge at the slowest speed


class Dashboard(Picture):
    """The road from above, the retina, the outputs beside the teacher's, and the hidden units."""

    def __init__(self) -> None:
        super().__init__(
            "A car and its trail on a road seen from above, the road on its retina, the network's "
            "hill of outputs beside the teacher's, and five hidden units' weights as pictures.",
            height=405,
        )
        self.map = _map_axes(self, 10, 28, 276, 368)
        self.retina = self.sheet(306, 28, 192, 180, "Retina")
        self.hill = _steering_axes(self, 548, 28, 312, 160, "Output units")
        self.hill.set(ylim=(0, 1.3))
        self.hill.legend(
            [self.hill.bar(0, 0, color=FORWARD), *self.hill.plot([], "--", color=INK)],
            ["network", "teacher"],
            ncols=2,
            loc="upper center",
            borderpad=0,
            borderaxespad=0.2,
        )
        self.units = self.sheet(306, 252, 564, 146, "Hidden units' weights and activations")
        key = "blue: light here excites the unit; orange: calms it"
        self.units.text(0, 143, key, size=SMALL, color=MUTED)

    def draw(self, alvinn: Alvinn, trail: Sequence[Cars]) -> None:
        cars = trail[-1]
        retina = photograph(cars)[0]
        _, (hidden,), (outputs,) = forward(alvinn.thetas, inputs(retina))
        weights = weight_tiles(alvinn.thetas[0][:, 1:].reshape(-1, ROWS, COLUMNS))
        with self.frame():
            _draw_map(self.map, trail)
            draw_pixels(self.retina, _in_gray(retina))
            _draw_bars(self.hill, outputs)
            taught = steering_target(teacher(cars)[0], SIZES[-1])
            self.hill.plot(np.linspace(-1, 1, len(taught)), taught, "--", color=INK)
            for unit, tile in enumerate(weights):
                draw_pixels(self.units, tile, (114 * unit, 0, 108, 101))
            labels = [(114 * unit + 54, 113, f"{a:.2f}", FORWARD) for unit, a in enumerate(hidden)]
            draw_labels(self.units, labels)


def drivers_view(trail: Sequence[Cars]) -> Picture:
    """The last of these moments, from above and through the camera."""
    picture = Picture("A car on a road from above, and the same road on its retina.", 390, 740)
    _draw_map(_map_axes(picture, 10, 28, 330, 352), trail)
    sheet = picture.sheet(356, 28, 375, 352, f"Retina, {ROWS} × {COLUMNS}")
    draw_pixels(sheet, _in_gray(photograph(trail[-1])[0]))
    return picture


def hills(outputs: Mapping[str, Array], readings: Mapping[str, float] | None = None) -> Picture:
    """Titled layers of steering units, side by side, with any named directions marked."""
    picture = Picture(
        f"Steering units as bars: {'; '.join(outputs)}.", 200, min(440 * len(outputs), WIDTH)
    )
    width = picture.width / len(outputs)
    for place, (title, values) in enumerate(outputs.items()):
        ax = _steering_axes(picture, 36 + place * width, 32, width - 60, 135, title)
        _draw_bars(ax, values)
        for name, direction in (readings or {}).items():
            ax.axvline(direction, color=INK, linestyle=":", linewidth=1.5)
            ax.text(direction + 0.03, 0.94, name, size=SMALL)
    return picture


def views(retinas: Array, directions: Array, titles: Sequence[str]) -> Picture:
    """Retinas in a row, each over the direction that it teaches."""
    picture = Picture(f"Retinas and their steering directions: {'; '.join(titles)}.", 225)
    width = (picture.width - 10) / len(retinas)
    for place, (retina, direction, title) in enumerate(zip(retinas, directions, titles)):
        sheet = picture.sheet(10 + place * width, 32, 160, 150, title)
        draw_pixels(sheet, _in_gray(retina))
        sheet.text(80, 172, f"steer {number(direction, '+.2f')}", ha="center")
    return picture


def responses(offsets: Array, directions: Mapping[str, Array]) -> Picture:
    """How each pilot steers, the teacher first, against how far from the center the car is."""
    picture = Picture(f"Steering against distance from the center: {', '.join(directions)}.", 320)
    ax = picture.axes(110, 16, 560, 250, xlabel="meters to the right of the center", ylim=(-1, 1))
    ax.set_yticks(
        [-1, -0.5, 0, 0.5, 1], ["hard left, −1", "−0.5", "straight, 0", "0.5", "hard right, 1"]
    )
    ax.grid()
    styles = [("--", INK), ("o:", MUTED), ("s-", FORWARD)]
    for (name, values), (style, color) in zip(directions.items(), styles):
        ax.plot(offsets, values, style, color=color, label=name)
    ax.legend(loc="center left", bbox_to_anchor=(1.02, 0.5))
    return picture


def trails(trips: Mapping[str, Trips]) -> Picture:
    """Every trail of each titled test, with the roads pulled straight. × is where one left."""
    alt = f"Trails along straightened roads, and where they leave them: {', '.join(trips)}."
    picture = Picture(alt, 170 * len(trips) + 30)
    for row, (name, trip) in enumerate(trips.items()):
        title = f"{name}: {trip.finished.sum()} of {len(trip.roads)} finish"
        ax = picture.axes(86, 30 + 170 * row, 770, 116, title=title, facecolor=GRASS)
        ax.set(xlim=(0, trip.roads.length), ylim=(HALF_WIDTH + 0.7, -HALF_WIDTH - 0.7))
        ax.set_yticks([-HALF_WIDTH, 0, HALF_WIDTH], ["left edge", "center", "right edge"])
        ax.axhspan(-HALF_WIDTH, HALF_WIDTH, color=FAINT)
        ax.plot(trip.along.T, trip.offsets.T, color=FORWARD, linewidth=1, alpha=0.8)
        off_road = np.abs(trip.offsets) > HALF_WIDTH
        ax.plot(trip.along[off_road], trip.offsets[off_road], "x", color=INK, markeredgewidth=2)
    ax.set_xlabel("meters along the road")
    return picture


def _in_gray(retina: Array) -> Array:
    return colored(retina, GRAYS, 0.1, 0.9)


def _map_axes(picture: Picture, left: int, top: int, width: int, height: int) -> Axes:
    x, y = np.array([width, height]) / PIXELS_PER_METER / 2
    ax = picture.axes(left, top, width, height, title="From above", facecolor=GRASS)
    ax.set(xlim=(-x, x), ylim=(-y, y), xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    ax.plot([1 - x, 11 - x], [1 - y] * 2, color=MUTED)
    ax.text(6 - x, 1.8 - y, "10 m", ha="center", size=SMALL, color=MUTED)
    return ax


def _draw_map(ax: Axes, trail: Sequence[Cars]) -> None:
    """North is up, and the map slides under the car."""
    cars = trail[-1]
    middle = cars.place + 4 * cars.heading

    def on_map(places: Array) -> Array:
        return np.column_stack([(places - middle).imag, (places - middle).real])

    along = 2 * (cars.along // 2) + np.arange(-IN_SIGHT, IN_SIGHT, 2)
    (center,), (heading,) = cars.roads.center_line(along[np.newaxis])
    right = 1j * heading * HALF_WIDTH
    ax.add_artist(Polygon(on_map(np.append(center + right, (center - right)[::-1])), color=FAINT))
    posts = np.array([center + 1.3 * right, center - 1.3 * right])[:, along % 10 == 0]
    ax.plot(*on_map(posts.ravel()).T, ".", color=MUTED, markersize=4)  # they show the speed
    seen, body = (on_map(cars.place + cars.heading * outline) for outline in (SEEN, BODY))
    ax.add_artist(Polygon(seen, fill=False, color=MUTED, linestyle=":"))
    recent = np.concatenate([moment.place for moment in trail[-TRAIL_TICKS:]])
    ax.plot(*on_map(recent).T, color=FORWARD)
    ax.add_artist(Polygon(body, color=INK, zorder=3))


def _steering_axes(
    picture: Picture, left: float, top: float, width: float, height: float, title: str
) -> Axes:
    ax = picture.axes(left, top, width, height, title=title, xlim=(-1.1, 1.1), ylim=(0, 1.05))
    ax.set_xticks([-1, 0, 1], ["left", "straight", "right"])
    ax.set_yticks([0, 1])
    return ax


def _draw_bars(ax: Axes, values: Array) -> None:
    thickness = 0.7 * ax.bbox.width * 72 / ax.figure.dpi / len(values)
    ax.vlines(np.linspace(-1, 1, len(values)), 0, values, color=FORWARD, linewidth=thickness)
