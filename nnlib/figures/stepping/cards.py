"""The network with each unit as a card, on which its z, a and δ appear as they are found."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from nnlib.figures.labels import Label, draw_labels
from nnlib.figures.stepping.example import Example
from nnlib.figures.stepping.layout import Layout, Wire
from nnlib.figures.stepping.steps import Cost, Gradient, Step, all_steps
from nnlib.figures.stepping.symbols import COST, Symbol, a, delta, target, theta, units, z
from nnlib.figures.stepping.typesetting import COLORS
from nnlib.figures.style import BACKWARD, FAINT, HIGHLIGHT, INK, MUTED, PAPER, SMALL
from nnlib.network import Array

ANGLES = np.radians(np.arange(7.5, 360, 15))
CIRCLE = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


class Cards:
    """All that is known after a step, with the symbols of its equation lit."""

    def __init__(self, sheet: Axes, example: Example, step: Step) -> None:
        self.sheet, self.example, self.step = sheet, example, step
        self.layout = Layout(example.sizes, sheet.get_xlim()[1], sheet.get_ylim()[0])
        steps = all_steps(example.sizes)
        self.known = {done.result for done in steps[: steps.index(step) + 1]}
        self.lit = step.symbols(example)

    def draw(self) -> None:
        self._draw_wires(self.layout.wires, colors=FAINT, linewidths=1.2)
        self._draw_flow()
        self._draw_targets()
        self._draw_cards()
        names = [*(f"layer {layer + 1}" for layer in range(self.layout.L)), "cost"]
        headings = [(x, 7, name, MUTED) for x, name in zip(self.layout.columns, names)]
        draw_labels(self.sheet, headings, SMALL)

    def _draw_flow(self) -> None:
        """The wires along which this step's numbers travel, and the weights on them."""
        step, layout = self.step, self.layout
        weights = [wire for wire in layout.wires if theta(*wire) in self.lit]
        if isinstance(step, Gradient):
            weights, paths = [step.weight], layout.paths(step.layer + 1, step.unit)
            self._draw_wires(weights + paths, colors=HIGHLIGHT, linewidths=8)
            self._draw_wires(paths, colors=MUTED, linewidths=1.4)
            self._draw_wires(weights, colors=step.color, linewidths=2.4)
        elif flow := layout.to_cost if isinstance(step, Cost) else weights:
            self._draw_wires(flow, colors=step.color, linewidths=2.4)
            start, end = layout.ends(flow[0])
            tip, length = (start, 12) if step.color == BACKWARD else (end, -12)
            self._draw_shapes(
                [tip + np.array([(0, 0), (length, 7), (length, -7)])], color=step.color
            )
        texts = [self.example.written(theta(*wire)) for wire in weights]
        self._draw_plates(weights, texts, facecolors=PAPER, edgecolors=step.color)

    def _draw_targets(self) -> None:
        targets = [target(k) for _, _, k in self.layout.to_cost]
        texts = [f"y={self.example.written(y)}" for y in targets]
        fills = [HIGHLIGHT if y in self.lit else PAPER for y in targets]
        self._draw_plates(self.layout.to_cost, texts, facecolors=fills, edgecolors=FAINT)

    def _draw_cards(self) -> None:
        layout, color = self.layout, self.step.color
        outlines, rims, bars = [], [], []
        labels: list[Label] = []
        for (layer, unit), face in self._faces().items():
            x, middle = layout.center(layer, unit)
            outlines.append(_box((x, middle), layout.card_width, layout.row * len(face) + 5))
            rims.append(color if self.step.result in face else MUTED if unit else FAINT)
            for row, symbol in enumerate(face):
                y = middle + (row - (len(face) - 1) / 2) * layout.row
                labels.append((x, y, *self._entry(symbol)))
                if symbol in self.lit:
                    bars.append(_box((x, y), layout.card_width - 4, layout.row))
        widths = [2.4 if rim == color else 1 for rim in rims]
        self._draw_shapes(outlines, facecolors=PAPER, edgecolors=rims, linewidths=widths)
        self._draw_shapes(bars, facecolors=HIGHLIGHT)
        draw_labels(self.sheet, labels, layout.text_size)

    def _faces(self) -> dict[tuple[int, int], list[Symbol]]:
        """What each card shows, from top to bottom. Inputs and biases have no z and no δ."""
        L = self.layout.L
        faces = {(L + 1, 1): [COST]}
        for layer in range(1, L + 1):
            for unit in units(self.example.sizes, layer, bias=layer < L):
                rows = [z, a, delta] if layer > 1 and unit > 0 else [a]
                faces[layer, unit] = [row(layer, unit) for row in rows]
        return faces

    def _entry(self, symbol: Symbol) -> tuple[str, str]:
        """A row of a card: its text and color."""
        if symbol.units == (0,):
            return "+1", COLORS["a"]
        if symbol in self.known:
            return self.example.written(symbol), COLORS[symbol.letter]
        return "?" if symbol == COST else f"{symbol.letter} = ?", MUTED

    def _draw_plates(self, wires: list[Wire], texts: list[str], **style: Any) -> None:
        size, middles = self.layout.text_size, [self.layout.ends(w).mean(axis=0) for w in wires]
        plates = [_box(at, 0.68 * size * len(t) + 7, size + 3) for at, t in zip(middles, texts)]
        self._draw_shapes(plates, linewidths=0.8, **style)
        draw_labels(self.sheet, [(x, y, text, INK) for (x, y), text in zip(middles, texts)], size)

    def _draw_wires(self, wires: Iterable[Wire], **style: Any) -> None:
        lines = LineCollection([self.layout.ends(wire) for wire in wires], zorder=1, **style)
        self.sheet.add_collection(lines, autolim=False)

    def _draw_shapes(self, outlines: list[Array], **style: Any) -> None:
        shapes = PolyCollection(outlines, zorder=2, clip_on=False, **style)
        self.sheet.add_collection(shapes, autolim=False)


def _box(center: Any, width: float, height: float, radius: float = 4) -> Array:
    """The outline of a rectangle with round corners: a circle, its quarters pulled apart."""
    return center + radius * CIRCLE + np.sign(CIRCLE) * (width / 2 - radius, height / 2 - radius)
