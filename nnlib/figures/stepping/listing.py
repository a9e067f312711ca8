"""The code that the stepper follows. a, z, δ, theta and grad are dictionaries, keyed by layer."""

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from nnlib.figures.labels import draw_labels
from nnlib.figures.stepping.lettering import CODE, write_line
from nnlib.figures.style import HIGHLIGHT, INK, MUTED

LINES = [
    "a[1] = x",
    "for l in range(2, L + 1):",
    "    z[l] = theta[l-1] @ np.append(1, a[l-1])",
    "    a[l] = sigmoid(z[l])",
    "cost = sum(log_loss(a[L], y))",
    "δ[L] = a[L] - y",
    "for l in range(L - 1, 1, -1):",
    "    δ[l] = hidden_delta(theta[l], δ[l+1], a[l])",
    "for l in range(1, L):",
    "    grad[l] = weight_gradient(δ[l+1], a[l])",
]
LINE_HEIGHT = 23


def draw_listing(sheet: Axes) -> None:
    for line in range(len(LINES)):
        _write(sheet, line, MUTED)


def light_line(sheet: Axes, line: int, layer: int) -> None:
    """Light a line. Inside a loop, say which layer the loop has reached."""
    width = sheet.get_xlim()[1]
    bar = Rectangle((0, line * LINE_HEIGHT), width, LINE_HEIGHT, color=HIGHLIGHT, linewidth=0)
    sheet.add_artist(bar)
    _write(sheet, line, INK)
    if LINES[line].startswith(" "):
        loop = max(above for above in range(line) if LINES[above].startswith("for"))
        draw_labels(sheet, [(width - 26, (loop + 0.5) * LINE_HEIGHT, f"$l$ = {layer}", INK)])


def _write(sheet: Axes, line: int, color: str) -> None:
    write_line(sheet, 4, (line + 0.7) * LINE_HEIGHT, LINES[line], CODE, color)
