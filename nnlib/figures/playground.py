"""The playground's picture: the network, the plane that it divides, and the cost so far."""

from typing import NamedTuple

import numpy as np

from nnlib.figures.labels import draw_labels
from nnlib.figures.map_diagram import MapDiagram, Unit, draw_signed_lines
from nnlib.figures.picture import Picture
from nnlib.figures.regions import DOT_RADIUS, PLANE, dots, draw_regions, plane_axes
from nnlib.figures.shapes import Shapes, circles, draw_shapes
from nnlib.figures.style import BACKWARD, FAINT, INK, MUTED, SMALL, TRAINING, VALIDATION, number
from nnlib.network import Array, deltas, forward
from nnlib.training.stepwise import Step, StepwiseDescent

HALO_RADIUS = 0.3  # for a δ of ±1; the area that shows around the dot follows δ
FLOW_FRAMES = 24  # for an arrowhead to travel its edge
CURVES_WIDTH, CURVES_HEIGHT = 240, 80


class EdgeScale(NamedTuple):
    symbol: str
    largest: float


EDGE_SCALES = {"gradients": EdgeScale("D", 0.1), "weights": EdgeScale(r"\Theta", 10)}


class PlaygroundPicture(Picture):
    def __init__(self) -> None:
        super().__init__("The playground.", height=420)
        self.network = self.sheet(12, 28, 560, 334)
        self.key = self.sheet(12, 362, 560, 58)
        self.key.plot(310, 42, "o", color=MUTED, markersize=5)
        self.key.plot(384, 42, "o", color=MUTED, markersize=3.5, mfc="none", mew=0.7)
        for x, name in (318, "training"), (392, "validation"):
            self.key.text(x, 46, name, size=SMALL, color=MUTED)
        self.plane = plane_axes(self, 624, 28, 240)
        # A sheet with scales of its own, because moving an axis would repaint everything.
        self.curves = self.sheet(624, 318, CURVES_WIDTH, CURVES_HEIGHT)
        corner = [0, 0, CURVES_WIDTH], [0, CURVES_HEIGHT, CURVES_HEIGHT]
        self.curves.plot(*corner, color=MUTED, linewidth=0.8, clip_on=False)
        self.curves.text(-24, CURVES_HEIGHT / 2, "cost", rotation=90, va="center")
        self.curves.text(CURVES_WIDTH / 2, CURVES_HEIGHT + 16, "step", ha="center")
        self.curves.text(-8, CURVES_HEIGHT + 16, "0", size=SMALL, color=MUTED)
        self.curves.text(8, -10, "training", color=TRAINING)
        self.curves.text(130, -10, "validation", color=VALIDATION)
        self._frames = 0

    def draw(self, descent: StepwiseDescent, lam: float, edges: str, picked: Unit | None) -> None:
        """The network as it stands, with the picked unit's map in place of the regions."""
        maps = forward(descent.thetas, PLANE.points)
        self.units = MapDiagram(self.network, [A.shape[1] for A in maps])
        self.alt = (
            f"A {'-'.join(map(str, self.units.sizes))} network, each unit drawn as a map of the "
            f"plane, its edges showing the {edges}. Beside it are the examples and the cost curves."
        )
        self.network.set_title(f"Units as maps, edges as {edges}")
        self.plane.set_title("The picked unit's map" if picked else "What the network predicts")
        self._frames += 1
        with self.frame():
            self.units.draw_maps(maps)
            if picked:
                self.units.draw_pick(picked)
                PLANE.draw_map(self.plane, 0.6 * maps[picked[0] - 1][:, picked[1] - 1])
            else:
                draw_regions(self.plane, descent.thetas[-1], maps[-2])
            if edges == "gradients":
                flow = (0.5 + self._frames / FLOW_FRAMES) % 1
                self._draw_edges(descent.gradients(lam), EDGE_SCALES[edges], flow)
                self._draw_halos(descent.X, delta_sizes(descent, picked))
            else:
                self._draw_edges(descent.thetas, EDGE_SCALES[edges])
            validation = dots(descent.X_val, descent.y_val, 0.05, hollow=True)
            draw_shapes(self.plane, validation + dots(descent.X, descent.y), zorder=2)
            self._draw_curves(descent.history)

    def unit_at(self, x: float, y: float) -> Unit | None:
        point = self.locate(self.network, x, y)
        return self.units.unit_at(*point) if point else None

    def _draw_edges(
        self, matrices: list[Array], scale: EdgeScale, flow: float | None = None
    ) -> None:
        self.units.draw_entries(matrices, scale.largest, flow)
        labels = []
        for layer, matrix in enumerate(matrices, 1):
            x = (self.units.position(layer, 1)[0] + self.units.position(layer + 1, 1)[0]) / 2
            labels.append((x - 22, 13, rf"$\Vert {scale.symbol}^{{({layer})}}\Vert\!=$", INK))
            labels.append((x + 24, 13, _brief(float(np.linalg.norm(matrix))), INK))
        draw_labels(self.key, labels)

        samples, lefts = np.array([-1, -0.1, 0.1, 1]), [2, 72, 142, 212]
        draw_signed_lines(self.key, np.array([[(x, 42), (x + 20, 42)] for x in lefts]), samples)
        values = [number(scale.largest * sample, "+g") for sample in samples]
        draw_labels(self.key, [(x + 43, 42, text, MUTED) for x, text in zip(lefts, values)], SMALL)

    def _draw_halos(self, X: Array, sizes: Array) -> None:
        for ax, outlines in [
            (self.plane, circles(X, np.hypot(DOT_RADIUS, HALO_RADIUS * np.sqrt(sizes)))),
            (self.key, circles(np.array([[476, 42]]), 8)),
        ]:
            draw_shapes(ax, [Shapes(outlines, BACKWARD, fill=(BACKWARD, 0.3))])
        draw_labels(self.key, [(514, 42, "size of δ", MUTED)], SMALL)

    def _draw_curves(self, history: list[Step]) -> None:
        alpha, lam, *costs, _ = np.array(history).T
        steps = len(history) - 1
        right = _round_up(max(steps, 100))
        top = _round_up(np.array(costs)[:, steps // 5 :].max(initial=1))  # early spikes run off
        x = np.arange(steps + 1) * CURVES_WIDTH / right
        changed = (np.diff(alpha[1:]) != 0) | (np.diff(lam[1:]) != 0)
        shapes = [
            Shapes(np.array([[(at, 0), (at, CURVES_HEIGHT)]]), FAINT, 1) for at in x[1:-1][changed]
        ]
        stride = steps // CURVES_WIDTH | 1  # odd, or a bounce to and fro would not show
        readouts = []
        for values, color, width, place in zip(
            costs, [TRAINING, VALIDATION], [2.6, 1.4], [82, 218]
        ):
            curve = np.column_stack([x, CURVES_HEIGHT * (1 - values / top).clip(0)])[::-stride]
            shapes.append(Shapes(curve[None], color, width))
            shapes.append(Shapes(circles(curve[:1], width + 1), color, fill=color))
            readouts.append((place, -15, _brief(values[-1]), color))
        draw_shapes(self.curves, shapes)
        draw_labels(self.curves, readouts)
        ends = [
            (-16, 2, _brief(top), MUTED),
            (CURVES_WIDTH - 6, CURVES_HEIGHT + 12, str(right), MUTED),
        ]
        draw_labels(self.curves, ends, SMALL)


def delta_sizes(descent: StepwiseDescent, unit: Unit | None) -> Array:
    """Each training example's |δ| at the unit, or at the output where it is largest; at most 1."""
    found = deltas(descent.thetas, forward(descent.thetas, descent.X), descent.Y)
    columns = found[unit[0] - 2][:, [unit[1] - 1]] if unit else found[-1]
    return np.abs(columns).max(axis=1).clip(0, 1)


def _brief(value: float) -> str:
    """A size in five characters at most."""
    if value >= 10_000:
        return f"{value:.0e}".replace("+0", "").replace("+", "")
    return str(value) if isinstance(value, int) else f"{value:.3f}"[:5].rstrip(".")


def _round_up(value: float) -> int:
    """The next of 1, 2, 5, 10, 20 …, so that the scales seldom change."""
    power = 10 ** int(np.log10(value))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= value)
