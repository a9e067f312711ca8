"""The figure of the refresher on logistic regression."""

import numpy as np

from nnlib.figures.picture import Picture
from nnlib.figures.style import FORWARD, INK, MUTED, number
from nnlib.network import sigmoid


def sigmoid_curve(z: float) -> Picture:
    """g from −6 to 6, with the point at this z marked."""
    h = float(sigmoid(z))
    point = f"g({number(z, '.3g')}) = {h:.2f}"
    alt = f"The sigmoid rises in an S from 0 to 1, through g(0) = 0.5. {point}."
    picture = Picture(alt, height=260, width=640)
    ax = picture.axes(60, 14, 560, 196, xlabel="z, the weighted sum", ylabel="h = g(z)")
    ax.set(xlim=(-6, 6), ylim=(0, 1.02), yticks=(0, 0.5, 1))
    ax.grid(axis="y")
    zs = np.linspace(-6, 6, 200)
    ax.plot(zs, sigmoid(zs), color=FORWARD)
    ax.plot([z, z, -6], [0, h, h], color=MUTED, linestyle=":", linewidth=1.2)
    ax.plot(z, h, "o", color=INK)
    ax.annotate(point, (z, h), (10, -12), textcoords="offset points")
    return picture
