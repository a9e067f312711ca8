"""Figures for the lesson on deltas."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes

from nnlib.figures.picture import Picture
from nnlib.figures.style import BACKWARD, FORWARD, INK, LARGE, MUTED, PAPER, number
from nnlib.network import Array, sigmoid, sigmoid_gradient

Point = tuple[float, float]


def nudge_on_a_curve(f: Callable[[Array], Array], w: float, nudge: float) -> Picture:
    """A curve from afar and from close by, where a nudge measures its slope."""
    ends = np.array([w, w + nudge])
    before, after = f(ends)
    picture = Picture(
        f"A curve, and a close-up in which it looks straight. A nudge of {nudge:g} "
        f"makes it rise by {after - before:.4f}.",
        height=280,
        width=820,
    )
    afar, close_up = np.linspace(0, 2 * w), w + nudge * np.linspace(-0.5, 1.6)
    for left, span, title in [(60, afar, "From afar"), (490, close_up, "Close up")]:
        ax = picture.axes(left, 32, 300, 200, title=title, xlabel="w", ylabel="f(w)")
        ax.plot(span, f(span), color=INK)
        ax.plot(w, before, "o", color=BACKWARD)
        ax.locator_params(nbins=4)
    ax.plot([w, w + nudge, w + nudge], [before, before, after], color=BACKWARD)
    under = before - 0.06 * (after - before)
    ax.text(ends.mean(), under, f"nudge {nudge:g}", color=BACKWARD, ha="center", va="top")
    rise = f"  rise {number(after - before, '.4f')}"
    ax.text(w + nudge, (before + after) / 2, rise, color=BACKWARD, va="center")
    return picture


def chain_of_nudges(before: Mapping[str, float], after: Mapping[str, float]) -> Picture:
    """Quantities that each depend on the last, and how a nudge to the first passes along."""
    changes = [after[name] - before[name] for name in before]
    slopes = [second / first for first, second in pairwise(changes)]
    picture = Picture(
        f"A nudge passes from {' to '.join(before)}. Each link multiplies it by its own slope: "
        f"{', '.join(f'{slope:.2f}' for slope in slopes)}.",
        height=170,
    )
    sheet = picture.sheet(0, 0, 880, 170)
    columns = np.linspace(130, 815, len(before))
    for y, heading in [(110, "value"), (145, "change")]:
        sheet.text(10, y, heading, color=MUTED, va="center", size=14)
    for x, (name, value), change in zip(columns, before.items(), changes):
        _draw_node(sheet, (x, 60), name)
        _write(sheet, (x, 110), number(value, ".3f"), FORWARD)
        _write(sheet, (x, 145), number(change, "+.6f"), INK)
    for (start, end), slope in zip(pairwise(columns), slopes):
        _draw_link(sheet, (start, 60), (end, 60))
        _write(sheet, ((start + end) / 2, 38), "× " + number(slope, ".3g"), BACKWARD)
    return picture


def two_paths(w: float) -> Picture:
    """c = uv, where u = 3w and v = w²."""
    u, v = 3 * w, w**2
    picture = Picture(
        f"w reaches c through u, with slopes 3 and {v:g}, and through v, with slopes {2 * w:g} "
        f"and {u:g}.",
        height=220,
        width=760,
    )
    sheet = picture.sheet(0, 0, 760, 220)
    start, end = (70, 110), (660, 110)
    _draw_node(sheet, start, f"w = {w:g}")
    _draw_node(sheet, end, f"c = uv = {u * v:g}")
    for y, name, slopes in [(35, f"u = 3w = {u:g}", (3, v)), (185, f"v = w² = {v:g}", (2 * w, u))]:
        _draw_node(sheet, (350, y), name)
        _draw_link(sheet, start, (350, y), gaps=(50, 72))
        _draw_link(sheet, (350, y), end, gaps=(72, 78))
        for x, slope in zip([190, 510], slopes):
            _write(sheet, (x, 110 + 0.8 * (y - 110)), f"× {slope:g}", BACKWARD)
    return picture


def sigmoid_and_slope() -> Picture:
    picture = Picture(
        "The sigmoid and its slope. The slope peaks at 0.25 where z is 0, and fades toward 0 on "
        "both sides.",
        height=260,
        width=640,
    )
    ax = picture.axes(60, 15, 550, 195, xlabel="z", xlim=(-6, 6), ylim=(0, 1.02))
    z = np.linspace(-6, 6, 200)
    ax.plot(z, sigmoid(z), color=FORWARD, label="g(z), the activation")
    ax.plot(z, sigmoid_gradient(z), color=BACKWARD, label="g′(z), its slope")
    ax.set(yticks=np.linspace(0, 1, 5), ylabel="value")
    ax.grid(axis="y")
    ax.legend(loc="upper left")
    return picture


def output_deltas() -> Picture:
    picture = Picture(
        "The delta of an output whose target is 0, against z. With log loss it climbs to 1 as the "
        "output gets more wrong. With squared error it stays under 0.15 and falls back to 0.",
        height=260,
        width=640,
    )
    ax = picture.axes(60, 15, 550, 195, xlim=(-6, 6), ylim=(0, 1.02), ylabel="δ")
    z = np.linspace(-6, 6, 200)
    ax.plot(z, sigmoid(z), color=BACKWARD, label="log loss: a − y")
    squared = sigmoid(z) * sigmoid_gradient(z)
    ax.plot(z, squared, color=MUTED, linestyle=":", label="squared error: (a − y) g′(z)")
    ax.set_xlabel("z of an output whose target is 0 (larger is more wrong)")
    ax.legend(loc="upper left")
    return picture


def delta_sizes(deltas: Sequence[Array]) -> Picture:
    """The mean of |δ| in each layer from the second, on a log scale."""
    means = [np.abs(delta).mean() for delta in deltas]
    layers = range(2, len(means) + 2)
    picture = Picture(
        f"Bars on a log scale: the mean size of δ is {means[-1]:.1g} in layer {layers[-1]} and "
        f"{means[0]:.1g} in layer 2.",
        height=280,
        width=640,
    )
    ax = picture.axes(70, 15, 550, 215, yscale="log", xlabel="layer", ylabel="mean size of δ")
    bars = ax.bar(layers, means, 0.6, color=BACKWARD)
    ax.bar_label(bars, [f"{mean:.2g}" for mean in means], padding=3)
    ax.set(xticks=layers, ylim=(min(means) / 5, max(means) * 5))
    ax.yaxis.set_major_formatter("{x:g}")
    ax.minorticks_off()
    return picture


def _write(sheet: Axes, point: Point, text: str, color: str) -> None:
    sheet.text(*point, text, color=color, size=LARGE, ha="center", va="center")


def _draw_node(sheet: Axes, point: Point, text: str) -> None:
    frame = {"boxstyle": "round,pad=0.55", "facecolor": PAPER, "edgecolor": INK}
    sheet.text(*point, text, size=LARGE, ha="center", va="center", bbox=frame)


def _draw_link(sheet: Axes, start: Point, end: Point, gaps: Point = (30, 32)) -> None:
    arrow = {"arrowstyle": "-|>", "color": MUTED, "shrinkA": gaps[0], "shrinkB": gaps[1]}
    sheet.annotate("", end, start, arrowprops=arrow | {"linewidth": 1.5})
