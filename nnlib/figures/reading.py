"""A handwritten digit on its way through the clean-up and the network."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from PIL import Image

from nnlib.data.cleanup import Stages
from nnlib.figures.picture import WIDTH, Picture
from nnlib.figures.rasters import draw_pixels
from nnlib.figures.style import (
    ACTIVATION,
    FAINT,
    FORWARD,
    INK,
    INKED,
    MUTED,
    NEGATIVE,
    POSITIVE,
    SIGNED,
    SMALL,
    TRAINING,
    VALIDATION,
    colored,
)
from nnlib.network import Array

STAGE_TITLES = ("Picture", "Find the ink", "Crop", "Even the pen", "Scale, center")


class ReadingPicture(Picture):
    """The 400 pixels, the ten outputs and the answer."""

    def __init__(self) -> None:
        super().__init__(
            "A digit as 400 pixels, the network's ten outputs, and its answer.", 260, 620
        )
        self._pixels_panel = _panel(self, 12, 44, 180, 180, "It sees 400 pixels")
        self._outputs = _digit_axes(self, 250, 44, 250, 170, "Its ten outputs", (0, 0.5, 1))
        self._outputs.set_xlabel("digit")
        self._answer = self.sheet(530, 44, 80, 170, "It reads")

    def draw(self, image: Array, outputs: Array) -> None:
        with self.frame():
            _draw_fitted(self._pixels_panel, image)
            _draw_bars(self._outputs, outputs, FORWARD)
            self._answer.text(32, 95, str(outputs.argmax()), size=96, ha="center", va="center")


class InspectionPicture(Picture):
    """Three rows: the stages of the clean-up, each layer's activations, and each layer's deltas."""

    def __init__(self, hidden: Sequence[int]) -> None:
        alt = "The stages of a digit's clean-up, then the activations and deltas of each layer."
        super().__init__(alt, 460, 650)
        self._stages = _stage_panels(self, 26, 114)
        step, last = 390 / max(1, len(hidden)), len(hidden) + 2
        self._forward, self._backward = (
            [
                _panel(
                    self,
                    12 + i * step,
                    top,
                    step - 18,
                    112,
                    f"${symbol}^{{({i + 2})}}$, {units} units",
                )
                for i, units in enumerate(hidden)
            ]
            for symbol, top in [("a", 178), (r"\delta", 326)]
        )
        self._outputs = _digit_axes(
            self, 430, 178, 208, 96, f"$a^{{({last})}}$, the outputs", (0, 1)
        )
        title = rf"$\delta^{{({last})}} = a^{{({last})}} - y$"
        self._errors = _digit_axes(self, 430, 326, 208, 106, title, (-1, 0, 1))

    def draw(
        self, stages: Stages, activations: list[Array], deltas: list[Array], earlier: Array | None
    ) -> None:
        """For one example, as `forward` and `deltas` give them. `earlier` outputs are outlined."""
        with self.frame():
            for panel, image in zip(self._stages, stages):
                _draw_fitted(panel, image)
            for panel, a in zip(self._forward, activations[1:]):
                _draw_units(panel, colored(a[0], ACTIVATION))
            _draw_bars(self._outputs, activations[-1][0], FORWARD)
            if earlier is not None:
                self._outputs.bar(range(10), earlier[0], fill=False, edgecolor=INK, linestyle=":")
            for panel, delta in zip(self._backward, deltas):
                largest = np.abs(delta).max() or 1
                _draw_units(panel, colored(delta[0], SIGNED, -largest, largest))
                panel.text(0, 127, f"full color: ±{largest:.1g}", size=SMALL, color=MUTED)
            if deltas:
                errors = deltas[-1][0]
                _draw_bars(self._errors, errors, [NEGATIVE if e < 0 else POSITIVE for e in errors])
            else:
                self._errors.text(4.5, 0.3, "Give the right label.", ha="center", color=MUTED)


def cleanup_stages(stages: Stages) -> Picture:
    """A picture after each stage of its clean-up."""
    picture = Picture(f"The stages of the clean-up: {'; '.join(STAGE_TITLES).lower()}.", 200)
    for panel, image in zip(_stage_panels(picture, 28, 160), stages):
        _draw_fitted(panel, image)
    return picture


def side_by_side(images: Mapping[str, Array | Image.Image]) -> Picture:
    """A few photos or images of ink, each under its title."""
    step = min(220, WIDTH // len(images))
    picture = Picture(f"Side by side: {'; '.join(images)}.", step + 16, step * len(images))
    for i, (title, image) in enumerate(images.items()):
        panel = _panel(picture, 12 + i * step, 28, step - 24, step - 24, title)
        _draw_fitted(panel, np.asarray(image))
    return picture


def accuracy_bars(scores: Mapping[str, tuple[float, float]]) -> Picture:
    """The training and the validation accuracy of each named network."""
    alt = f"Training and validation accuracy, for digits {' and '.join(scores)}."
    picture = Picture(alt, height=70 + 70 * len(scores), width=700)
    ax = picture.axes(110, 26, 530, 70 * len(scores), xlim=(0, 100), xlabel="accuracy, %")
    rows = np.arange(len(scores))
    kinds = [("training", TRAINING, -0.2), ("validation", VALIDATION, 0.2)]
    for (name, color, shift), values in zip(kinds, np.transpose(list(scores.values()))):
        bars = ax.barh(rows + shift, 100 * values, 0.36, color=color, label=name)
        ax.bar_label(bars, fmt="%.1f", padding=4)
    ax.set_yticks(rows, list(scores))
    ax.invert_yaxis()
    ax.legend(loc="lower left", bbox_to_anchor=(0, 0.97), ncols=2)
    return picture


def _stage_panels(picture: Picture, top: float, side: float) -> list[Axes]:
    lefts = np.linspace(12, picture.width - 12 - side, len(STAGE_TITLES))
    return [
        _panel(picture, left, top, side, side, title) for left, title in zip(lefts, STAGE_TITLES)
    ]


def _panel(
    picture: Picture, left: float, top: float, width: float, height: float, title: str
) -> Axes:
    panel = picture.sheet(left, top, width, height, title)
    panel.add_patch(
        Rectangle((-1, -1), width + 2, height + 2, fill=False, color=FAINT, clip_on=False)
    )
    return panel


def _digit_axes(
    picture: Picture,
    left: float,
    top: float,
    width: float,
    height: float,
    title: str,
    ticks: Sequence[float],
) -> Axes:
    limits = {"xlim": (-0.6, 9.6), "ylim": (ticks[0], ticks[-1])}
    ax = picture.axes(
        left, top, width, height, title=title, xticks=range(10), yticks=ticks, **limits
    )
    ax.axhline(0, color=MUTED, linewidth=0.8)
    return ax


def _draw_bars(ax: Axes, heights: Array, colors: str | list[str]) -> None:
    ax.vlines(range(10), 0, heights, colors, linewidth=16)  # far quicker than bar()


def _draw_fitted(panel: Axes, image: Array) -> None:
    """An RGB photo or an image of ink, as large as fits in the middle of a square panel."""
    pixels = Image.fromarray(image if image.ndim == 3 else colored(image, INKED)).convert("RGBA")
    side = panel.get_xlim()[1]
    width, height = np.multiply(pixels.size, side / max(pixels.size))
    box = ((side - width) / 2, (side - height) / 2, width, height)
    draw_pixels(panel, np.asarray(pixels), box, smooth=max(pixels.size) > 28)


def _draw_units(panel: Axes, colors: Array) -> None:
    """One cell for each unit, in reading order."""
    columns = math.ceil(math.sqrt(1.5 * len(colors)))
    cells = np.pad(colors, [(0, -len(colors) % columns), (0, 0)])
    draw_pixels(panel, cells.reshape(-1, columns, 4))
