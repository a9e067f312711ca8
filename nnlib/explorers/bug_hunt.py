"""The bug hunt: find the one wrong line of a backprop, with nothing but the gradient check."""

from collections.abc import Callable
from functools import cache

import numpy as np

from nnlib import network
from nnlib.explorers import controls
from nnlib.explorers.explorer import Explorer
from nnlib.explorers.faults import FAULTS, RIGHT, Fault
from nnlib.figures.error_maps import HuntPicture, disagree
from nnlib.figures.style import number
from nnlib.network import Array, cost, reroll, unroll
from nnlib.training.checks import checked_count

# Every round has the same network and examples, so that only the fault changes the evidence.
SIZES = (3, 4, 3, 3)
_rng = np.random.default_rng(4)
THETAS = network.random_init(SIZES, 1, _rng)
X = _rng.normal(size=(10, SIZES[0]))
Y = network.one_hot(X.argmax(axis=1), SIZES[-1])

EPSILON, PASS_MARK = 1e-4, 1e-7
TRAINING_LAM, ALPHA, STEPS = 0.1, 0.15, 30


class BugHunt(Explorer):
    """Each round hides a fault. `seed` shuffles them, and `fault`, a key of FAULTS, goes first."""

    picture: HuntPicture
    guess: Fault | None

    def __init__(
        self,
        numerical_gradient: Callable[..., Array] = network.numerical_gradient,
        relative_difference: Callable[..., float] = network.relative_difference,
        fault: str | None = None,
        lam: float = 0,
        m: int = 1,
        checking: bool = False,
        seed: int = 0,
    ) -> None:
        if fault not in (None, *FAULTS):
            raise ValueError(f"There is no fault named {fault!r}. Choose from {list(FAULTS)}.")
        self.numerical_gradient, self.relative_difference = numerical_gradient, relative_difference
        self.lam = controls.slider("λ", lam, 0, 3, 0.5)
        self.m = controls.slider("m", checked_count(m, "m", 1), 1, len(X))
        suspects = {"(choose one)": ""} | {each.name: key for key, each in FAULTS.items()}
        self.suspect = controls.choice("the fault", "", suspects, width=490)

        self.rng = np.random.default_rng(checked_count(seed, "seed", 0))
        self.waiting: list[Fault] = []
        self.round = 0
        self._hide(FAULTS[fault or self.rng.choice(list(FAULTS))])
        self.checking = checking

        self.check_button = self.button("Run the check", self.run_check, "search")
        self.guess_button = self.button("Guess", self.make_guess)
        self.next_button = self.button("Next round", self.next_round, "forward")
        super().__init__(
            HuntPicture(THETAS, STEPS),
            [self.lam, self.m, self.check_button],
            [self.suspect, self.guess_button, self.next_button],
        )

    def run_check(self) -> None:
        self.checking = True

    def make_guess(self) -> None:
        self.guess, self.checking = FAULTS.get(self.suspect.value), True

    def next_round(self) -> None:
        self._hide(self.waiting.pop())
        self.suspect.value = ""

    def update(self) -> None:
        lam, m = self.lam.value, self.m.value
        costs = training_costs(self.fault.backprop)
        solved = self.guess is self.fault
        with self.picture.frame():
            self.picture.draw_costs(costs, training_costs(network.backprop) if solved else None)
            if self.checking:
                caption = self._investigate(lam, m)
            else:
                self.picture.draw_unchecked()
                caption = (
                    f"Training lowers J from {costs[0]:.2f} to {costs[-1]:.2f}, yet one line of "
                    "this backprop is wrong. Run the check."
                )
            self.picture.draw_notes(self.notes, (lam > 0, m > 1))
            if solved or not self.guess:
                self.picture.draw_lines(
                    {step: line.formula for step, line in RIGHT.items()},
                    {self.fault.replaces: self.fault.line.formula} if solved else {},
                )
        self.show(f"Round {self.round}. {caption}")

    def _hide(self, fault: Fault) -> None:
        """Start a round. Every other fault has its turn before this one comes again."""
        if not self.waiting:
            others = [other for other in FAULTS.values() if other is not fault]
            self.waiting = [others[i] for i in self.rng.permutation(len(others))]
        self.fault, self.round, self.checking = fault, self.round + 1, False
        self.guess = None
        self.notes: dict[tuple[bool, bool], bool] = {}  # (λ > 0, m > 1): whether the check passed

    def _investigate(self, lam: float, m: int) -> str:
        """Check the gradient, draw the evidence, and say what it shows or answer the guess."""

        def J(vector: Array) -> float:
            return cost(reroll(vector, SIZES), X[:m], Y[:m], lam)

        gradient = gradient_with(self.fault, lam, m)
        estimate = self.numerical_gradient(J, unroll(THETAS), EPSILON)
        difference = self.relative_difference(gradient, estimate)
        passed = self.notes[lam > 0, m > 1] = difference < PASS_MARK
        self.picture.draw_errors(gradient, estimate)

        if self.guess is self.fault:
            return f"Found it: {self.fault.name}. Here is how it shows.\n{self.fault.trace}"
        if self.guess:
            imagined = gradient_with(self.guess, lam, m)
            self.picture.draw_imagined_errors(imagined, estimate, self.guess.name)
            return _refutation(self.guess, disagree(imagined, gradient).sum())
        return (
            f"At λ = {lam:g} and m = {m} the check {'passes' if passed else 'fails'}: the relative "
            f"difference is {number(difference, '.1e')}, and {disagree(gradient, estimate).sum()} "
            f"of {len(gradient)} weights are off.\n"
            "The check follows λ and m as you move them. When ready, choose a fault and guess."
        )


def gradient_with(fault: Fault, lam: float, m: int) -> Array:
    """The unrolled gradient that this fault gives on the first m examples."""
    return unroll(fault.backprop(THETAS, X[:m], Y[:m], lam))


@cache
def training_costs(backprop: Callable[..., list[Array]]) -> list[float]:
    """J before each step of gradient descent with this backprop, and after the last."""
    costs = []

    def objective(vector: Array) -> tuple[float, Array]:
        thetas = reroll(vector, SIZES)
        costs.append(cost(thetas, X, Y, TRAINING_LAM))
        return costs[-1], unroll(backprop(thetas, X, Y, TRAINING_LAM))

    network.gradient_descent(objective, unroll(THETAS), ALPHA, STEPS + 1)
    return costs


def _refutation(guess: Fault, differences: int) -> str:
    contrast = (
        f"Its map, the lower one, differs at {differences} weights."
        if differences
        else "The two maps part only at another λ or m."
    )
    return f"Not that one. {contrast} If that were the fault, you would see this:\n{guess.trace}"
