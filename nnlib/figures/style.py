"""The one look of every figure. A color means the same thing wherever it appears."""

import matplotlib
import numpy as np
from matplotlib.colors import Colormap, LinearSegmentedColormap

from nnlib.network import Array

POSITIVE, NEGATIVE = "#0072b2", "#d55e00"  # signs; also a target of 1 and a target of 0
FORWARD, BACKWARD = "#00876c", "#aa3377"  # activations; deltas and gradients
TRAINING, VALIDATION = "#332288", "#c48500"
PENALTY = "#807d22"
HIGHLIGHT = "#fbe983"  # behind whatever is picked
INK, MUTED, FAINT, PAPER = "#1f2328", "#656d76", "#d8dde3", "#ffffff"

SIGNED = LinearSegmentedColormap.from_list("signed", [NEGATIVE, PAPER, POSITIVE], N=255)
ACTIVATION = LinearSegmentedColormap.from_list("activation", [PAPER, FORWARD])
INKED = LinearSegmentedColormap.from_list("inked", [PAPER, INK])

SMALL, NORMAL, LARGE = 12, 13, 16  # text sizes; a point is one pixel of the page


def colored(values: Array, colormap: Colormap, low: float = 0, high: float = 1) -> Array:
    """RGBA bytes for the values, with low and high at the two ends of the color map."""
    return colormap((np.asarray(values, float) - low) / ((high - low) or 1), bytes=True)


def number(value: float, form: str = ".2f") -> str:
    """The value as text, with a true minus sign, and none in front of a zero."""
    return format(value, form.replace(".", "z.", 1)).replace("-", "−")


# Set once for the process: rc_context is not safe while explorers draw on their own threads.
matplotlib.rcParams.update(
    {
        "font.size": NORMAL,
        "text.color": INK,
        "mathtext.fontset": "dejavusans",
        "axes.edgecolor": MUTED,
        "axes.labelcolor": INK,
        "axes.titlesize": 14,
        "axes.titleweight": "bold",
        "axes.titlelocation": "left",
        "axes.titley": 1.0,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "xtick.color": MUTED,
        "ytick.color": MUTED,
        "xtick.labelsize": SMALL,
        "ytick.labelsize": SMALL,
        "grid.color": FAINT,
        "legend.frameon": False,
        "legend.fontsize": NORMAL,
        "lines.linewidth": 2.0,
    }
)
