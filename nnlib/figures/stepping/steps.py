"""The steps of backpropagation. Each works out one number, and can say how."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from nnlib.figures.stepping.example import Example
from nnlib.figures.stepping.symbols import (
    COST,
    Symbol,
    a,
    brief,
    delta,
    gradient,
    target,
    theta,
    units,
    weights,
    z,
)
from nnlib.figures.stepping.typesetting import COLORS, Term, sign
from nnlib.figures.style import BACKWARD, FORWARD, number
from nnlib.network import cross_entropy_from_z, sigmoid_gradient


@dataclass(frozen=True)
class Step:
    """One piece of work at a unit of a layer."""

    layer: int
    unit: int

    line: ClassVar[int]  # of the listing
    title: ClassVar[str]
    color: ClassVar[str] = FORWARD

    @property
    def result(self) -> Symbol:
        raise NotImplementedError

    def formula(self, example: Example) -> list[Term]:
        """The right-hand side of the equation."""
        raise NotImplementedError

    def words(self, example: Example) -> str:
        raise NotImplementedError

    def equation(self, example: Example) -> list[Term]:
        color = COLORS[self.result.letter]
        answer = [Term([], "="), Term([], example.written(self.result), color)]
        return [Term([self.result], "", color), sign("="), *self.formula(example), *answer]

    def symbols(self, example: Example) -> set[Symbol]:
        """All that the equation mentions."""
        pieces = [piece for term in self.equation(example) for piece in term.above]
        return {piece for piece in pieces if isinstance(piece, Symbol)}


class Input(Step):
    line, title = 0, "Forward: read the input"

    @property
    def result(self) -> Symbol:
        return a(1, self.unit)

    def formula(self, example: Example) -> list[Term]:
        return [_term(example, Symbol("x", units=(self.unit,)))]

    def equation(self, example: Example) -> list[Term]:
        return super().equation(example)[:-2]  # a copy has nothing to work out

    def words(self, example: Example) -> str:
        return "The first layer computes nothing: its activations are the input."


class WeightedSum(Step):
    line, title = 2, "Forward: add up the weighted activations"

    @property
    def result(self) -> Symbol:
        return z(self.layer, self.unit)

    def formula(self, example: Example) -> list[Term]:
        source = self.layer - 1
        return _sum(
            _product(example, theta(source, self.unit, j), a(source, j))
            for j in units(example.sizes, source, bias=True)
        )

    def words(self, example: Example) -> str:
        return (
            f"Unit {self.unit} of layer {self.layer} takes each activation on its left, times the "
            f"weight that brings it. These weights are row {self.unit} of "
            f"{Symbol('Θ', self.layer - 1)}."
        )


class Activation(Step):
    line, title = 3, "Forward: apply the sigmoid"

    @property
    def result(self) -> Symbol:
        return a(self.layer, self.unit)

    def formula(self, example: Example) -> list[Term]:
        total = z(self.layer, self.unit)
        return [Term(["g(", total, ")"], f"g({example.written(total)})")]

    def words(self, example: Example) -> str:
        return (
            "The sigmoid turns the sum into an activation between 0 and 1. "
            "It is kept, because the way back will need it."
        )


class Cost(Step):
    line, title = 4, "Forward: score the outputs"

    @property
    def result(self) -> Symbol:
        return COST

    def formula(self, example: Example) -> list[Term]:
        return _sum([self._loss(example, k)] for k in units(example.sizes, self.layer))

    def words(self, example: Example) -> str:
        targets = ", ".join(f"{y:g}" for y in example.y)
        return (
            f"The target is y = ({targets}), and each output is charged its log loss.\n"
            "Now the question turns around: how does this cost depend on each z?"
        )

    def _loss(self, example: Example, k: int) -> Term:
        output, y = a(self.layer, k), example.y[k - 1 : k]
        loss = cross_entropy_from_z(np.array([example[z(self.layer, k)]]), y)
        return Term(["(−log ", output, ")"] if y else ["(−log(1 − ", output, "))"], brief(loss))


class OutputDelta(Step):
    line, title, color = 5, "Backward: output minus target", BACKWARD

    @property
    def result(self) -> Symbol:
        return delta(self.layer, self.unit)

    def formula(self, example: Example) -> list[Term]:
        output = a(self.layer, self.unit)
        return [_term(example, output), sign("−"), _term(example, target(self.unit))]

    def words(self, example: Example) -> str:
        return (
            "δ is the slope of the cost with respect to a unit's z. At an output it is a − y.\n"
            + _meaning(example[self.result])
        )


class HiddenDelta(Step):
    line, title, color = 7, "Backward: add up the weighted deltas, then scale by g′", BACKWARD

    @property
    def result(self) -> Symbol:
        return delta(self.layer, self.unit)

    def formula(self, example: Example) -> list[Term]:
        total = z(self.layer, self.unit)
        returning = _sum(
            _product(example, theta(self.layer, i, self.unit), delta(self.layer + 1, i))
            for i in units(example.sizes, self.layer + 1)
        )
        slope = Term(["g′(", total, ")"], brief(float(sigmoid_gradient(example[total]))))
        return [sign("["), *returning, sign("]"), sign("·"), slope]

    def words(self, example: Example) -> str:
        return (
            f"The deltas on the right come back along column {self.unit} of "
            f"{Symbol('Θ', self.layer)}. The unit's own slope is g′ = a(1 − a).\n"
            + _meaning(example[self.result])
        )


@dataclass(frozen=True)
class Gradient(Step):
    """The slope for the weight from unit `source` of this layer to `unit` of the next."""

    source: int

    line, title, color = 9, "Gradient: δ at the weight's end, times a at its start", BACKWARD

    @property
    def weight(self) -> tuple[int, int, int]:
        return self.layer, self.unit, self.source

    @property
    def result(self) -> Symbol:
        return gradient(*self.weight)

    def formula(self, example: Example) -> list[Term]:
        return _product(example, delta(self.layer + 1, self.unit), a(self.layer, self.source))

    def words(self, example: Example) -> str:
        paths = math.prod(example.sizes[self.layer + 1 :])
        lead, them = ("one path leads", "it") if paths == 1 else (f"{paths} paths lead", "them all")
        return (
            f"From {theta(*self.weight)}, {lead} to the cost, and "
            f"{delta(self.layer + 1, self.unit)} has already followed {them}."
        )

    def nudge(self, example: Example, epsilon: float) -> tuple[list[Term], str]:
        """The same slope, measured: as an equation and in words."""
        before, after = example[COST], example.nudged_cost(*self.weight, epsilon)
        rise = Term(["rise in cost"], number(after - before, ".3g").replace("e−0", "e−"))
        slope = Term([], brief((after - before) / epsilon), BACKWARD)
        return (
            [rise, sign("/"), Term(["ε"], f"{epsilon:g}"), Term([], "="), slope],
            f"Adding ε = {epsilon:g} to the weight and running forward again takes the cost "
            f"from {before:.7f} to {after:.7f}.",
        )


def all_steps(sizes: Sequence[int]) -> list[Step]:
    """The steps for a network, in the order in which the listing takes them."""
    L = len(sizes)

    def each_unit(kind: type[Step], layer: int) -> list[Step]:
        return [kind(layer, unit) for unit in units(sizes, layer)]

    steps = each_unit(Input, 1)
    for layer in range(2, L + 1):
        steps += each_unit(WeightedSum, layer) + each_unit(Activation, layer)
    steps += [Cost(L, 1), *each_unit(OutputDelta, L)]
    for layer in range(L - 1, 1, -1):
        steps += each_unit(HiddenDelta, layer)
    return [*steps, *(Gradient(*weight) for weight in weights(sizes))]


def _term(example: Example, symbol: Symbol) -> Term:
    text = example.written(symbol)
    return Term([symbol], f"({text})" if text[0] == "−" else text, COLORS[symbol.letter])


def _product(example: Example, first: Symbol, second: Symbol) -> list[Term]:
    return [_term(example, first), sign("·"), _term(example, second)]


def _sum(summands: Iterable[list[Term]]) -> list[Term]:
    return [term for summand in summands for term in [sign("+"), *summand]][1:]


def _meaning(slope: float) -> str:
    if slope == 0:
        return "δ is 0, so a small change in this z leaves the cost as it is."
    side, effect = ("positive", "raise") if slope > 0 else ("negative", "lower")
    return f"δ is {side}, so raising this z would {effect} the cost."
