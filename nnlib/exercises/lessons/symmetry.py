"""Lesson 07: random starting weights. Any way of drawing them is right, so statistics decide."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from nnlib.exercises.exercise import Exercise, Mistake, Probe, Symptom
from nnlib.exercises.results import flat, parts, shapes
from nnlib.exercises.symptoms import TWO_MATRICES, answers
from nnlib.exercises.trials import Trial
from nnlib.network import Array, random_init


def _probe(sizes: Sequence[int], epsilon: float, seed: int) -> Probe:
    return Probe((sizes, epsilon, np.random.default_rng(seed)), sizes=sizes)


def _far_from_uniform(values: Array) -> bool:
    """Kolmogorov's test against [−1, 1], which a right answer fails once in a billion."""
    ranks = (np.arange(values.size) + 0.5) / values.size
    gap = np.abs((np.sort(values, axis=None) + 1) / 2 - ranks).max()
    return bool(gap > 3.3 / np.sqrt(values.size))


def _flaw(trial: Trial) -> str:
    """The first thing wrong with how a large network's weights are spread, if anything is."""
    epsilon = trial.probe.arguments[1]
    thetas = [t / epsilon for t in parts(trial.got) if t.ndim == 2 and min(t.shape) >= 10]
    if not thetas:
        return ""
    values = flat([theta[:, 1:] for theta in thetas])
    low, high = values.min(), values.max()
    reach = 25 / values.size  # n draws all miss this much of a range once in e²⁵
    if not np.isfinite(flat(thetas)).all():
        return "not uniform"
    if all(np.ptp(theta[:, 1:]) == 0 for theta in thetas):
        return "constant"
    if len(set(values.tolist())) < 0.8 * values.size:
        return "repeated values"
    if any(np.ptp(theta[:, 0]) == 0 for theta in thetas):
        return "biases not drawn"
    if low >= 0 or high <= 0:
        return "one sign"
    if any(_far_from_uniform((2 * t[:, 1:] - low - high) / (high - low)) for t in thetas):
        scaled = (theta / np.abs(theta).max() for theta in thetas)
        return "not uniform" if any(map(_far_from_uniform, scaled)) else "wrong scale"
    if abs(high + low) > reach * (high - low):
        return "off center"
    if not 1 - reach < np.abs(flat(thetas)).max() <= 1 + 1e-6:
        return "wrong scale"
    return "not uniform" if _far_from_uniform(flat([theta[:, 0] for theta in thetas])) else ""


def _spread(flaw: str) -> Symptom:
    """Holds if this is the flaw of the first network to have one."""

    def symptom(trials: list[Trial]) -> list[Trial]:
        flawed = [(trial, found) for trial in trials if (found := _flaw(trial))]
        return [trial for trial, found in flawed[:1] if found == flaw]

    return symptom


def _rng_ignored(trials: list[Trial]) -> list[Trial]:
    one, other = (flat(trial.got) for trial in trials[1:3])  # these differ only in the seed
    seed_ignored = len(set(one)) > 2 and np.array_equal(one, other)
    return trials[1:2] * (seed_ignored or not all(trial.repeatable for trial in trials))


def _shaped(trial: Trial, extra_rows: int, extra_columns: int) -> bool:
    layers = pairwise(trial.probe.sizes)
    return shapes(trial.got) == [(b + extra_rows, a + extra_columns) for a, b in layers]


RANDOM_INIT = Exercise(
    random_init,
    lesson="07",
    contract="The result is the list of matrices, each of shape (units out, units in + 1), for any "
    "list or tuple of two or more `sizes`. Every entry, biases included, is its own draw from "
    "`rng`, uniform in [−ε, ε].",
    hints=[
        "Settle the shapes first. Between each layer and the next there is one Θ, with a row for "
        "each unit it feeds, and a column for each unit it reads plus one for the bias.",
        "`rng.uniform(low, high, shape)` fills an array with independent draws. Use the `rng` that "
        "you are given, and not `np.random`, so that the same seed gives the same network.",
    ],
    probes=[
        _probe((3, 2), 0.5, seed=0),
        _probe((2, 4, 3), 0.5, seed=1),
        _probe((2, 4, 3), 0.5, seed=2),
        _probe([3, 5, 2, 1], 0.12, seed=3),
        _probe((20, 40, 25), 0.3, seed=4),
        _probe((12, 30, 20, 16), 2.5, seed=5),
    ],
    parts=["Θ⁽¹⁾", "Θ⁽²⁾", "Θ⁽³⁾"],
    random=True,
    mistakes=[
        Mistake(
            "constant",
            "All the weights in a matrix have the same value, so the hidden units start identical "
            "and stay so. Each weight needs its own random draw.",
            _spread("constant"),
        ),
        Mistake(
            "biases not drawn",
            "The biases, column 0, all have one value. Draw them like the other weights.",
            _spread("biases not drawn"),
        ),
        Mistake(
            "repeated values",
            "Many of the weights share their value with another. Each needs its own draw from the "
            "whole range: look for copied rows, whole numbers, clipping or a repeated seed.",
            _spread("repeated values"),
        ),
        Mistake(
            "one sign",
            "All the weights have the same sign. They should spread from −ε to ε.",
            _spread("one sign"),
        ),
        Mistake(
            "off center",
            "The weights are spread evenly, but not around 0. They should run from −ε to ε.",
            _spread("off center"),
        ),
        Mistake(
            "wrong scale",
            "The weights are centered on 0, but their scale is wrong: they should fill the range "
            "from −`epsilon` to `epsilon`, and stay inside it.",
            _spread("wrong scale"),
        ),
        Mistake(
            "not uniform",
            "The weights are not spread evenly from −ε to ε. Draw them from a uniform "
            "distribution, not a normal one or any other.",
            _spread("not uniform"),
        ),
        Mistake(
            "rng ignored",
            "The weights do not come from `rng`: the same seed must give the same weights, and "
            "another seed others. Draw from that argument, not from `np.random` or a new "
            "generator.",
            _rng_ignored,
        ),
        Mistake(
            "no bias column",
            "The matrices have no bias column. A layer of n units sends out a Θ with n + 1 "
            "columns.",
            answers(lambda trial: _shaped(trial, 0, 0)),
        ),
        Mistake(
            "bias as a row",
            "The + 1 for the bias is on the rows. The shape is (units out, units in + 1).",
            answers(lambda trial: _shaped(trial, 1, 0) or _shaped(trial, 1, 1)),
        ),
        TWO_MATRICES,
    ],
)

EXERCISES = [RANDOM_INIT]
