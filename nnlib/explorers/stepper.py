"""Backpropagation on one example, forward and back, one number at a time."""

from collections.abc import Callable, Sequence

import ipywidgets as widgets
import numpy as np

from nnlib import network
from nnlib.explorers import controls
from nnlib.explorers.explorer import Explorer
from nnlib.explorers.given_weights import checked_thetas
from nnlib.explorers.sizes import SizeMenus
from nnlib.figures.stepping.example import Example
from nnlib.figures.stepping.panels import StepPicture
from nnlib.figures.stepping.steps import Gradient, all_steps
from nnlib.figures.stepping.symbols import theta, weights
from nnlib.network import Array
from nnlib.training.checks import checked_count

DEFAULT_X = [2, -1, 0.5]
NUDGES = [0.0001, 0.001, 0.01, 0.1, 0.3, 1]


class Stepper(Explorer):
    """Step through both passes, then pick a weight and test its gradient with a nudge.

    The weights are drawn from `seed`, unless `thetas` gives them, and with them the sizes. It
    opens at `step`, or at the gradient of `weight`, which is (l, i, j) for Θ⁽ˡ⁾_ij.
    """

    picture: StepPicture

    def __init__(
        self,
        hidden_delta: Callable[..., Array] = network.hidden_delta,
        weight_gradient: Callable[..., Array] = network.weight_gradient,
        sizes: Sequence[int] = (2, 2, 3),
        thetas: Sequence[Array] | None = None,
        x: Sequence[float] | Array | None = None,
        label: int = 1,
        step: int = 1,
        weight: Sequence[int] = (),
        epsilon: float = 0.001,
        seed: int = 0,
    ) -> None:
        self.functions = hidden_delta, weight_gradient
        self.seed = checked_count(seed, "seed", 0)
        self.given: dict[tuple[int, ...], list[Array]] = {}
        if thetas is not None:
            thetas, sizes = checked_thetas(thetas)
            self.given[sizes] = thetas
        self.sizes = SizeMenus(sizes)
        self.steps = all_steps(self.sizes.value)
        self.inputs = _input_sliders(x, self.sizes.value[0])
        self.label = controls.choice("label", label, _labels(self.sizes.value), 110)
        self.step = controls.slider("step", step, 1, len(self.steps), width=250)
        self.weight = controls.choice("weight", tuple(weight), _weight_names(self.sizes.value), 150)
        self.epsilon = controls.ladder("nudge ε", epsilon, NUDGES, 215)
        self.back = self.button("Back", lambda: self.move(-1), "step-backward")
        self.next = self.button("Next", lambda: self.move(1), "step-forward")

        self._go_to_weight()
        self._name_weight()
        self.weight.observe(lambda _: self._go_to_weight(), "value")
        self.step.observe(lambda _: self._name_weight(), "value")
        for menu in self.sizes.menus:
            menu.observe(lambda _: self._resize(), "value")
        super().__init__(
            StepPicture(),
            self.sizes.menus,
            [*self.inputs, self.label],
            [self.back, self.next, self.step, self.weight, self.epsilon],
        )

    def move(self, steps: int) -> None:
        self.step.value += steps  # the slider stops at its ends

    def clicked(self, x: float, y: float) -> None:
        if (weight := self.picture.weight_at(x, y)) in weights(self.sizes.value):
            self.weight.value = weight

    def update(self) -> None:
        # While the sizes change, the other controls lag for a moment. Another update follows.
        sizes = self.sizes.value
        steps, labels = all_steps(sizes), _labels(sizes)
        number, label = min(self.step.value, len(steps)), min(self.label.value or 0, labels[-1])
        x = np.array([slider.value for slider in self.inputs[: sizes[0]]])
        y = np.eye(sizes[-1])[label] if sizes[-1] > 1 else np.array([label], float)
        self.example = Example(self._thetas(sizes), x, y, *self.functions)
        words = self.picture.draw(self.example, steps[number - 1], self.epsilon.value)
        self.show(f"Step {number} of {len(steps)}. {words}")

    def _thetas(self, sizes: tuple[int, ...]) -> list[Array]:
        drawn = network.random_init(sizes, 2, np.random.default_rng(self.seed))
        return self.given.get(sizes, [matrix.round(1) for matrix in drawn])

    def _go_to_weight(self) -> None:
        if self.weight.value:
            self.step.value = self.steps.index(Gradient(*self.weight.value)) + 1

    def _name_weight(self) -> None:
        step = self.steps[self.step.value - 1]
        self.weight.value = step.weight if isinstance(step, Gradient) else ()

    def _resize(self) -> None:
        """Fit the other controls to the new network. Stay at the same work, if it still exists."""
        sizes, label = self.sizes.value, self.label.value
        current = self.steps[self.step.value - 1]
        self.step.value = 1
        self.steps = all_steps(sizes)
        self.weight.options = list(_weight_names(sizes).items())
        self.label.options = [(str(option), option) for option in _labels(sizes)]
        self.label.value = min(label, _labels(sizes)[-1])
        self.step.max = len(self.steps)
        self.step.value = self.steps.index(current) + 1 if current in self.steps else 1
        for j, slider in enumerate(self.inputs):
            slider.disabled = j >= sizes[0]


def _input_sliders(x: Sequence[float] | Array | None, count: int) -> list[widgets.ValueWidget]:
    values = list(DEFAULT_X)
    if x is not None:
        if np.shape(x) != (count,):
            raise ValueError(
                f"x has shape {np.shape(x)}. Give one number for each of {count} inputs."
            )
        values[:count] = x
    sliders = [
        controls.slider(name, value, -3, 3, 0.1, 215)
        for name, value in zip(["x₁", "x₂", "x₃"], values)
    ]
    for slider in sliders[count:]:
        slider.disabled = True
    return sliders


def _labels(sizes: Sequence[int]) -> range:
    return range(max(sizes[-1], 2))


def _weight_names(sizes: Sequence[int]) -> dict[str, tuple[int, ...]]:
    return {"pick one": (), **{str(theta(*weight)): weight for weight in weights(sizes)}}
