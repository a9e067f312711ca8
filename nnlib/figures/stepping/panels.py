"""A step as a picture: the network, the code and the equation, or a lesson's choice of them."""

from nnlib.figures.labels import draw_labels
from nnlib.figures.picture import Picture
from nnlib.figures.stepping.cards import Cards
from nnlib.figures.stepping.example import Example
from nnlib.figures.stepping.layout import Wire
from nnlib.figures.stepping.lettering import HEADING, write_line
from nnlib.figures.stepping.listing import draw_listing, light_line
from nnlib.figures.stepping.steps import Gradient, HiddenDelta, Step, all_steps
from nnlib.figures.stepping.symbols import theta
from nnlib.figures.stepping.typesetting import Term, draw_equation
from nnlib.figures.style import BACKWARD, FAINT, FORWARD, INK, MUTED, SMALL
from nnlib.network import Array

KEY = [
    (76, "On each card:", MUTED),
    (150, "sum z", INK),
    (217, "activation a", FORWARD),
    (287, "delta δ", BACKWARD),
]


class StepPicture(Picture):
    """The network, the code and the equation, all at the same step."""

    def __init__(self) -> None:
        super().__init__("Backpropagation, one step at a time.", height=378)
        self.network = self.sheet(8, 6, 504, 262)
        self.code = self.sheet(522, 34, 352, 232)
        self.heading = self.sheet(8, 276, 864, 26)
        self.equation = self.sheet(4, 304, 872, 70)
        self.cards: Cards | None = None
        draw_listing(self.code)
        self.heading.axhline(0, color=FAINT, linewidth=1, clip_on=False)
        draw_labels(self.code, [(x, -21, text, color) for x, text, color in KEY], SMALL)

    def draw(self, example: Example, step: Step, epsilon: float) -> str:
        """Draw the step, and return it in words."""
        equation, words = step.equation(example), step.words(example)
        if isinstance(step, Gradient):
            measured, how = step.nudge(example, epsilon)
            equation += [Term([" " * 10], ""), Term(["by a nudge: "], "", MUTED), *measured]
            words += "\n" + how
        self.alt = f"A network, its code and an equation. {_outcome(example, step)}"
        with self.frame():
            self.cards = Cards(self.network, example, step)
            self.cards.draw()
            light_line(self.code, step.line, step.layer)
            write_line(self.heading, 0, 19, step.title, HEADING, step.color)
            draw_equation(self.equation, equation)
        return words

    def weight_at(self, x: float, y: float) -> Wire | None:
        """The weight drawn at this point of the picture, if any."""
        point = self.locate(self.network, x, y)
        return self.cards.layout.weight_at(*point) if self.cards and point else None


def delta_picture(thetas: list[Array], x: Array, y: Array, layer: int, unit: int) -> Picture:
    """How one hidden unit's δ is found."""
    example, step = Example(thetas, x, y), HiddenDelta(layer, unit)
    picture = Picture(f"A network with its numbers. {_outcome(example, step)}", height=340)
    Cards(picture.sheet(110, 4, 660, 262), example, step).draw()
    draw_equation(picture.sheet(4, 268, 872, 70), step.equation(example))
    return picture


def paths_picture(thetas: list[Array], x: Array, y: Array, weight: Wire) -> Picture:
    """The paths from Θ⁽ˡ⁾_ij, given as (l, i, j), to the cost, before the hidden δs are known."""
    example = Example(thetas, x, y)
    alt = (
        f"A network after its forward pass, with every path from {theta(*weight)} to the cost lit."
    )
    picture = Picture(alt, height=272, width=700)
    cards = Cards(picture.sheet(20, 4, 660, 262), example, Gradient(*weight))
    hidden = {step.result for step in all_steps(example.sizes) if isinstance(step, HiddenDelta)}
    cards.known -= hidden
    cards.lit -= hidden
    cards.draw()
    return picture


def _outcome(example: Example, step: Step) -> str:
    return f"{step.title}. {step.result} = {example.written(step.result)}."
