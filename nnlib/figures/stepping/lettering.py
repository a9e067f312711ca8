"""Lines of text that recur from frame to frame. Filling a kept outline is quicker than `text`."""

from functools import cache

from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

CODE = FontProperties(family="DejaVu Sans Mono", size=12.2)  # the longest line just fits
HEADING = FontProperties(size=14, weight="bold")


def write_line(
    sheet: Axes, x: float, y: float, text: str, font: FontProperties, color: str
) -> None:
    """Write from the point (x, y) of a sheet, which is the left end of the baseline."""
    place = Affine2D().scale(1, -1).translate(x, y) + sheet.transData
    sheet.add_artist(PathPatch(_outline(text, font), color=color, linewidth=0, transform=place))


@cache
def _outline(text: str, font: FontProperties) -> Path:
    return TextPath((0, 0), text, prop=font)
