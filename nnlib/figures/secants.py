"""A curve's tangent and secants, and how far apart their slopes are."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.lines import Line2D

from nnlib.figures.picture import Picture
from nnlib.figures.style import BACKWARD, FAINT, FORWARD, HIGHLIGHT, INK, MUTED, TRAINING
from nnlib.network import Array

# Secants are green because forward passes are all they take.
TANGENT: dict[str, Any] = {"color": BACKWARD, "linestyle": "-", "linewidth": 2}
ONE_SIDED: dict[str, Any] = {"color": MUTED, "linestyle": ":", "linewidth": 2}
TWO_SIDED: dict[str, Any] = {"color": FORWARD, "linestyle": "--", "linewidth": 2}
LOWEST, HIGHEST = -13, 1  # the powers of ten between which errors are drawn


def two_secants(J: Callable[[float], float], theta: float, epsilon: float, slope: float) -> Picture:
    """The one-sided and the two-sided secant, each beside the tangent."""
    picture = Picture(
        "A curve and its tangent at θ. The secant from θ to θ + ε is too steep. "
        "The secant from θ − ε to θ + ε is almost parallel to the tangent.",
        height=290,
    )
    along = np.linspace(theta - 1.5 * epsilon, theta + 1.5 * epsilon)
    ticks = [theta - epsilon, theta, theta + epsilon]
    for left, name, start, style in [
        (40, "One-sided", theta, ONE_SIDED),
        (480, "Two-sided", theta - epsilon, TWO_SIDED),
    ]:
        ends = [start, theta + epsilon]
        secant = (J(ends[1]) - J(ends[0])) / (ends[1] - ends[0])
        ax = picture.axes(left, 32, 380, 228, title=name, ylabel="J", yticks=[])
        ax.plot(along, [J(point) for point in along], color=TRAINING)
        ax.set_xticks(ticks, ["θ − ε", "θ", "θ + ε"])
        ax.grid(axis="x")
        ax.axline((theta, J(theta)), slope=slope, label=f"tangent, slope {slope:.2f}", **TANGENT)
        ax.axline((start, J(start)), slope=secant, label=f"secant, slope {secant:.2f}", **style)
        ax.scatter(ends, [J(end) for end in ends], color=style["color"], zorder=3)
        ax.legend(loc="upper left", frameon=True, edgecolor=FAINT, framealpha=1)
    return picture


class SecantPicture(Picture):
    """Call the `draw_` methods inside a frame."""

    def __init__(self, J: Callable[[float], float]) -> None:
        super().__init__(
            "J along one weight, with its tangent and two secants. Beside it, each secant's error "
            "against ε: it falls as ε shrinks, faster if two-sided, until rounding drives it up.",
            height=380,
        )
        self.J = J
        self.curve = self.axes(55, 32, 350, 270, title="J along one weight", xlabel="θ", ylabel="J")
        along = np.linspace(-4.2, 4.2, 60)
        self.curve.plot(along, [J(theta) for theta in along], color=TRAINING)
        self.curve.set(xlim=(-4.2, 4.2), ylim=(0, 2.4))

        self.errors = self.axes(495, 32, 370, 270, title="The error of the slope", xlabel="ε")
        self.errors.set(xlim=(-16.5, 0.8), ylim=(LOWEST, HIGHEST), ylabel="error")
        for axis, powers in [
            (self.errors.xaxis, range(-16, 1, 4)),
            (self.errors.yaxis, range(-12, 1, 4)),
        ]:
            axis.set_ticks(powers, [f"$10^{{{power}}}$" for power in powers])
        self.errors.grid()
        self.figure.legend(
            [Line2D([], [], **style) for style in (TANGENT, ONE_SIDED, TWO_SIDED)],
            ["tangent", "one-sided secant", "two-sided secant"],
            loc="lower center",
            ncols=3,
        )

    def draw_secants(
        self, theta: float, epsilon: float, slope: float, one_sided: float, two_sided: float
    ) -> None:
        points = [theta - epsilon, theta, theta + epsilon]
        heights = [self.J(point) for point in points]
        self.curve.axline((theta, heights[1]), slope=slope, **TANGENT)
        self.curve.axline((theta, heights[1]), slope=one_sided, **ONE_SIDED)
        self.curve.axline((points[0], heights[0]), slope=two_sided, **TWO_SIDED)
        self.curve.scatter(points, heights, c=[FORWARD, INK, FORWARD], zorder=3)

    def draw_errors(self, epsilons: Sequence[float], errors: Array, epsilon: float) -> None:
        """`errors` has a row for each ε: the one-sided error, and the two-sided."""
        x, y = np.log10(epsilons), np.log10(errors.clip(10.0**LOWEST, 10.0**HIGHEST))
        now = epsilons.index(epsilon)
        self.errors.axvline(x[now], color=HIGHLIGHT, linewidth=10, alpha=0.7, zorder=1)
        self.errors.plot(x, y[:, 0], **ONE_SIDED)
        self.errors.plot(x, y[:, 1], **TWO_SIDED)
        self.errors.scatter([x[now]] * 2, y[now], c=[MUTED, FORWARD], zorder=3, clip_on=False)
