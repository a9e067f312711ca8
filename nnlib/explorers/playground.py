"""The playground: watch gradient descent, and the gradient that drives it, on points in a plane."""

import time

from nnlib import network
from nnlib.data.point_clouds import CLOUDS, point_cloud
from nnlib.explorers import controls
from nnlib.explorers.explorer import Explorer
from nnlib.figures.map_diagram import Unit
from nnlib.figures.playground import EDGE_SCALES, PlaygroundPicture
from nnlib.training import starting_weights
from nnlib.training.checks import checked_count
from nnlib.training.stepwise import Backprop, StepwiseDescent

ALPHAS = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]
LAMS = [0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]
EXAMPLES = 120  # for training, and as many again for validation
LAP = 3000  # Play stops by itself after each stretch of this many steps
STEPPING_SECONDS = 0.015  # of a frame; a slow backprop gets fewer steps into it
RECENT_STEPS = 20


class Playground(Explorer):
    """Trains with the given backprop, and opens after `steps` steps. `seed` picks the weights."""

    picture: PlaygroundPicture

    def __init__(
        self,
        backprop: Backprop = network.backprop,
        data: str = "circles",
        noise: float = 0.1,
        layers: int = 1,
        units: int = 5,
        alpha: float = 1,
        lam: float = 0,
        edges: str = "gradients",
        steps: int = 0,
        seed: int = 0,
    ) -> None:
        self.backprop, self.seed = backprop, checked_count(seed, "seed", 0)
        self.head_start = checked_count(steps, "steps", 0)
        if steps > LAP:
            raise ValueError(f"steps is {steps}. Open with at most {LAP}, and press Play for more.")
        self.playing = controls.play_button()
        self.alpha = controls.ladder("α", alpha, ALPHAS, width=200)
        self.lam = controls.ladder("λ", lam, LAMS, width=200)
        self.data = controls.choice("data", data, CLOUDS.keys(), width=155)
        self.noise = controls.slider("noise", noise, 0, 0.8, 0.05, width=185)
        self.layers = controls.choice("hidden layers", layers, range(5), width=145)
        self.units = controls.slider("units", checked_count(units, "units", 1), 1, 8, width=175)
        self.edges = controls.choice("edges", edges, EDGE_SCALES.keys(), width=145)
        self.buttons = {
            label: self.button(label, action)
            for label, action in [
                ("Step", self.step_once),
                ("Reset", self.reset),
                ("New start", self.new_start),
                ("Next unit", self.pick_next),
            ]
        }
        self.picked: Unit | None = None
        self._setup: object = None
        super().__init__(
            PlaygroundPicture(),
            [self.playing, *self.buttons.values(), self.alpha, self.lam],
            [self.data, self.noise, self.layers, self.units, self.edges],
        )

    @property
    def descent(self) -> StepwiseDescent:
        """The run under way. Other data, or another network, starts a new one."""
        hidden = [self.units.value] * self.layers.value
        setup = data, noise, *_ = self.data.value, self.noise.value, hidden, self.seed
        if setup != self._setup:
            X, y = point_cloud(data, 2 * EXAMPLES, noise)
            outputs = network.targets(y, y.max() + 1).shape[1]
            thetas = starting_weights([2, *hidden, outputs], self.seed)
            self._descent = StepwiseDescent(self.backprop, thetas, X, y)
            self._setup = setup
        return self._descent

    def step_once(self) -> None:
        self.playing.value = False
        self._step()

    def reset(self) -> None:
        self.playing.value, self._setup = False, None

    def new_start(self) -> None:
        self.seed += 1

    def pick_next(self) -> None:
        """Enlarge each unit in turn, and after the last, none."""
        turns = [None, *_pickable(self.descent)]
        self.picked = turns[(turns.index(self.picked) + 1) % len(turns)]

    def clicked(self, x: float, y: float) -> None:
        unit = self.picture.unit_at(x, y)
        self.picked = None if unit == self.picked else unit

    def update(self) -> None:
        while self.head_start:
            self.head_start -= 1
            self._step()
        self._present()
        while self.playing.value:
            self._advance()
            self._present()
            self.loop.pace(1 / 30)

    def _step(self) -> None:
        self.descent.step(self.alpha.value, self.lam.value)

    def _advance(self) -> None:
        """One frame's steps: few at first, where the most happens."""
        deadline = time.monotonic() + STEPPING_SECONDS
        for _ in range(min(1 + self.descent.steps // 50, 12)):
            self._step()
            if self.descent.diverged or self.descent.steps % LAP == 0:
                self.playing.value = False
            if not self.playing.value or time.monotonic() > deadline:
                return

    def _present(self) -> None:
        descent, lam = self.descent, self.lam.value
        if self.picked not in _pickable(descent):
            self.picked = None
        self.picture.draw(descent, lam, self.edges.value, self.picked)
        training, validation = descent.accuracies()
        self.show(
            f"Step {descent.steps}: J = {descent.J(lam):#.3g}. Accuracy {training:.0%} in "
            f"training, {validation:.0%} in validation.\n{self._remark(descent)}"
        )

    def _remark(self, descent: StepwiseDescent) -> str:
        if descent.diverged:
            return (
                "Diverged: each step overshoots more than the last, and a weight was about to "
                "pass a million. Lower α or λ, and Reset."
            )
        recent = descent.history[1:][-RECENT_STEPS:]
        if rises := sum(step.uphill for step in recent):
            return (
                f"J rose in {rises} of the last {len(recent)} steps: they overshoot the valley. "
                "A smaller α would steady it."
            )
        if self.picked:
            layer, unit = self.picked
            return f"Enlarged: unit {unit} of layer {layer}. Click it again for the prediction."
        if self.edges.value == "gradients":
            return "The next step lowers the weights of blue edges and raises those of orange ones."
        return "Click a unit to enlarge its map."


def _pickable(descent: StepwiseDescent) -> list[Unit]:
    """Every unit that has a δ."""
    layers = enumerate(descent.thetas, 2)
    return [(layer, i + 1) for layer, theta in layers for i in range(len(theta))]
