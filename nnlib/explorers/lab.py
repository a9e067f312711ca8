"""The digit lab: choose λ and the number of hidden units, and watch a network train."""

import math
import time
from collections import OrderedDict
from typing import NamedTuple

import numpy as np

from nnlib.data.digits import load_digits
from nnlib.data.splits import split
from nnlib.explorers import controls
from nnlib.explorers.explorer import Explorer
from nnlib.figures.digit_training import LabPicture, Report
from nnlib.network import Array, accuracy, cost, forward, predict, targets
from nnlib.training import Run, Trainer, checked_examples, starting_weights
from nnlib.training.checks import checked_count

LAMS = [0, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]
UNITS = [1, 2, 3, 4, 6, 9, 12, 16, 20, 25, 36, 50, 64, 100, 150, 200]
FRAME_SECONDS = 0.1  # of training between two frames
REMEMBERED_RUNS = 40


class Setting(NamedTuple):
    lam: float
    hidden: int

    def __str__(self) -> str:
        return f"λ = {self.lam:g}, {self.hidden} hidden unit{'s' * (self.hidden != 1)}"


class Lab(Explorer):
    """Trains on four fifths of the examples, the course digits by default, and scores the rest."""

    picture: LabPicture

    def __init__(
        self,
        X: Array | None = None,
        y: Array | None = None,
        lam: float = 3,
        hidden: int = 25,
        iterations: int = 50,
        seed: int = 0,
    ) -> None:
        self.lam = controls.ladder("λ", lam, LAMS)
        self.hidden = controls.ladder(
            "hidden units", checked_count(hidden, "hidden", 1), UNITS, 340
        )
        self.iterations = checked_count(iterations, "iterations", 1)
        self.seed = checked_count(seed, "seed", 0)

        X, y = _checked_pictures(X, y)
        X_train, y_train, X_val, y_val = split(X.astype(np.float32), y)
        self.num_classes = max(y.max() + 1, 2)
        self.sets = [
            (X, y, targets(y, self.num_classes).astype(np.float32))
            for X, y in [(X_train, y_train), (X_val, y_val)]
        ]
        self.trainer = Trainer(X_train, self.sets[0][2])
        self.finished: OrderedDict[Setting, Report] = OrderedDict()
        self.pinned: Setting | None = None

        pin, unpin = (
            self.button("Pin this run", self.pin, "thumbtack"),
            self.button("Unpin", self.unpin),
        )
        picture = LabPicture(X_val, y_val, self.num_classes, self.iterations)
        super().__init__(picture, [self.lam, self.hidden, pin, unpin])

    @property
    def setting(self) -> Setting:
        return Setting(self.lam.value, self.hidden.value)

    def pin(self) -> None:
        self.pinned = self.setting

    def unpin(self) -> None:
        self.pinned = None

    def update(self) -> None:
        setting = self.setting
        if self.pinned:
            self._report_for(self.pinned)  # it may have been pinned in mid-run
        self._present(setting, self._report_for(setting), "finished")

    def _report_for(self, setting: Setting) -> Report:
        if setting not in self.finished:
            self.finished[setting] = self._train(setting)
        self.finished.move_to_end(setting)
        if len(self.finished) > REMEMBERED_RUNS:
            self.finished.popitem(last=False)
        return self.finished[setting]

    def _train(self, setting: Setting) -> Report:
        X, _, Y = self.sets[0]
        report = Report()
        # Scoring costs about as much as an iteration, so do it less often as the curves flatten.
        scored = {round(n) for n in np.geomspace(1, self.iterations, 12)}
        next_frame = 0.0

        def watch(run: Run) -> None:
            nonlocal next_frame
            iteration = len(run.costs) - 1
            if iteration in scored and iteration < self.iterations:
                self._score(run, report)
                if time.monotonic() >= next_frame:
                    self._present(setting, report, f"training, iteration {iteration}")
                    next_frame = time.monotonic() + FRAME_SECONDS
            if next_frame:  # even a fast drag gets one frame of each run
                self.loop.checkpoint()

        thetas = starting_weights([X.shape[1], setting.hidden, Y.shape[1]], self.seed, X)
        self._score(self.trainer.fit(thetas, setting.lam, self.iterations, watch), report)
        return report

    def _score(self, run: Run, report: Report) -> None:
        first, last = (theta.astype(np.float32) for theta in run.thetas)
        costs, accuracies = [], []
        for X, y, Y in self.sets:
            A = forward([first], X)[-1]  # the one costly step, shared by both scores
            report.predicted = predict([last], A)
            costs.append(cost([last], A, Y, lam=0))
            accuracies.append(accuracy(report.predicted, y))
        report.iterations.append(len(run.costs) - 1)
        report.costs.append(costs)
        report.accuracies.append(accuracies)
        report.first_theta = first

    def _present(self, setting: Setting, report: Report, stage: str) -> None:
        pinned = self.finished.get(self.pinned) if self.pinned else None
        self.picture.draw(report, pinned)
        caption = f"{setting}: {stage}. {_scores(report)}"
        if pinned:
            caption += f"\nPinned, as dashes: {self.pinned}. {_scores(pinned)}"
        self.show(caption)


def _scores(report: Report) -> str:
    (training, validation), (_, validation_cost) = report.accuracies[-1], report.costs[-1]
    return (
        f"Accuracy {training:.1%} in training, {validation:.1%} in validation; "
        f"validation cost {validation_cost:.2f}."
    )


def _checked_pictures(X: Array | None, y: Array | None) -> tuple[Array, Array]:
    if X is None and y is None:
        return load_digits()
    if X is None or y is None:
        raise ValueError("Give the lab both X and y, or neither to use the course digits.")
    X, y = checked_examples(X, y)
    if math.isqrt(X.shape[1]) ** 2 != X.shape[1]:
        raise ValueError(
            f"X has {X.shape[1]} columns, but the lab draws each row as a square picture. "
            "Give it 400 or 784 pixels a row, or another square number."
        )
    return X, y
