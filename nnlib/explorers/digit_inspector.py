"""One digit's whole journey: the clean-up, forward, backward, and a step of gradient descent."""

from os import PathLike

import numpy as np

from nnlib.data.cleanup import Stages
from nnlib.data.digits import load_digits
from nnlib.data.photos import SNAPSHOT
from nnlib.data.splits import subset
from nnlib.explorers import controls
from nnlib.explorers.pad_explorer import PadExplorer, checked_recognizer, in_words
from nnlib.figures.reading import InspectionPicture
from nnlib.network import Array, accuracy, backprop, cost, deltas, forward, one_hot, predict

ALPHAS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)
NOT_GIVEN = -1  # a menu shows None as a blank
LABELS = {"not given": NOT_GIVEN} | {str(digit): digit for digit in range(10)}


class DigitInspector(PadExplorer):
    """Starts with the picture file at `path`, if given. Updates change only its own weights."""

    picture: InspectionPicture

    def __init__(
        self,
        path: str | PathLike[str] | None = None,
        label: int | None = None,
        alpha: float = 0.05,
        thetas: list[Array] | None = None,
    ) -> None:
        self.label = controls.choice(
            "Right label", NOT_GIVEN if label is None else label, LABELS, width=210
        )
        self.alpha = controls.ladder("α", alpha, ALPHAS, width=210)
        self.step_button = self.button("Update once", self.step)
        self.undo_button = self.button("Undo all", self.undo)
        self.starting_thetas = checked_recognizer(thetas)
        self.others = subset(*load_digits(), 500)
        self.undo()
        picture = InspectionPicture([len(theta) for theta in self.thetas[:-1]])
        buttons = [self.step_button, self.undo_button]
        super().__init__(picture, path, SNAPSHOT, [self.label], [self.alpha], buttons)

    def undo(self) -> None:
        self.thetas = self.previous_thetas = self.starting_thetas
        self.stepped_on: Stages | None = None
        self.scores = [self._score_on_others()]

    def step(self) -> None:
        """One step of gradient descent on the cost of this digit alone."""
        self.read_pad()
        if self.stages is None or self.label.value == NOT_GIVEN:
            return
        gradients = backprop(self.thetas, self.stages.x[None], self._target(), 0)
        self.previous_thetas, self.stepped_on = self.thetas, self.stages
        self.thetas = [theta - self.alpha.value * D for theta, D in zip(self.thetas, gradients)]
        self.scores.append(self._score_on_others())

    def update(self) -> None:
        self.step_button.disabled = self.label.value == NOT_GIVEN
        super().update()

    def present(self, stages: Stages) -> str:
        X, just_stepped = stages.x[None], stages is self.stepped_on
        activations = forward(self.thetas, X)
        earlier = forward(self.previous_thetas, X)[-1] if just_stepped else None
        caption, found = in_words(activations[-1][0]), []
        if self.label.value != NOT_GIVEN:
            found = deltas(self.thetas, activations, self._target())
            networks = [self.previous_thetas, self.thetas] if just_stepped else [self.thetas]
            costs = [f"{cost(thetas, X, self._target(), 0):.2f}" for thetas in networks]
            caption += f" Cost: {' → '.join(costs)}."
        if updates := len(self.scores) - 1:
            caption += (
                f"\nUpdates: {updates}. Accuracy on 500 course digits: "
                f"{self.scores[0]:.1%} at the start, {self.scores[-1]:.1%} now."
            )
        self.picture.draw(stages, activations, found, earlier)
        return caption

    def _target(self) -> Array:
        return one_hot(np.array([self.label.value]), 10)

    def _score_on_others(self) -> float:
        X, y = self.others
        return accuracy(predict(self.thetas, X), y)
