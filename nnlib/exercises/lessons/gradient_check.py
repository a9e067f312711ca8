"""Lesson 06: the numerical gradient, and how far it is from another."""

import numpy as np
from numpy.linalg import norm

from nnlib.exercises.exercise import Exercise, Function, Mistake, Probe, Steps
from nnlib.exercises.symptoms import answers, only_fails
from nnlib.exercises.trials import Trial
from nnlib.network import Array, numerical_gradient, relative_difference


def _curved(vector: Array) -> float:
    """J(v) = sum(v**3) + sum(v)**2"""
    v = np.asarray(vector)
    return float(np.sum(v**3) + np.sum(v) ** 2)


def _slope_probe(vector: list[float], epsilon: float) -> Probe:
    trait = "for a vector of one element" if len(vector) == 1 else "for longer vectors"
    quantities = {"ε": epsilon, "len(vector)": len(vector)}
    return Probe((_curved, np.array(vector), epsilon), [trait], quantities, telling=len(vector) > 1)


def _slopes_recipe(do: Steps, J: Function, vector: Array, epsilon: float) -> Array:
    slopes, epsilon = [], do.epsilon(epsilon)
    for i in range(len(vector)):
        nudge = epsilon * do.nudged(np.arange(len(vector)), i)
        slopes.append(do.divide(do.rise(J, vector, nudge), epsilon))
        vector = do.undo(vector, nudge)
    return np.array(slopes)


def _nudges(trial: Trial) -> Array:
    """Where J was evaluated, in steps of ε from the vector: one row for each call."""
    _, vector, epsilon = trial.probe.arguments
    points = [point for point in trial.arguments[0].points if point.shape == vector.shape]
    return np.round((np.reshape(points, (-1, len(vector))) - vector) / epsilon, 6)


def _both_up(trial: Trial) -> bool:
    return np.array_equal(_nudges(trial), np.eye(len(trial.arguments[1])).repeat(2, axis=0))


def _same_point_twice(trial: Trial) -> bool:
    nudges = _nudges(trial)
    paired = len(nudges) and np.array_equal(nudges[::2], nudges[1::2])
    return bool(paired and nudges.max() <= 0)


def _nudges_pile_up(trial: Trial) -> bool:
    moved = np.count_nonzero(_nudges(trial), axis=1)
    return bool(len(moved) and moved[0] <= 1 < moved[-1])


def _points_or_formula(wrong: list[Trial]) -> str:
    def at_right_points(trial: Trial) -> bool:
        units = np.eye(len(trial.probe.arguments[1]))
        return {*map(tuple, _nudges(trial))} >= {*map(tuple, units), *map(tuple, -units)}

    if all(map(at_right_points, wrong)):
        return "It calls J at the right points, so the fault is in what it does with the values."
    return "It does not call J at all the right points: the vector with one element moved by ±ε."


NUMERICAL_GRADIENT = Exercise(
    numerical_gradient,
    lesson="06",
    contract="`vector` is a 1-D array of floats, and `J` takes such an array. The result is 1-D: "
    "the two-sided estimate for each element, with the `epsilon` that is given, large or small.",
    hints=[
        "Take one element at a time. Move it up by ε and down by ε, with all the others where they "
        "were, and see how much J differs between the two points.",
        "Make a fresh array `nudge` for each i: all zeros, but ε at position i. Then "
        "`vector + nudge` and `vector - nudge` are new arrays, and there is nothing to undo.",
        "The slope is the rise over the run. The two points are 2ε apart, so divide by "
        "`(2 * epsilon)`, in brackets.",
    ],
    # With ε this large, a one-sided estimate or a nudge left in place changes the result plainly.
    probes=[
        _slope_probe([2.0], 0.1),
        _slope_probe([1.0, -2.0], 0.1),
        _slope_probe([0.5, 0.0, -1.5], 0.25),
        _slope_probe([0.3, 1.2, -0.7, 2.0, 0.3], 0.02),
        _slope_probe([-0.4, 0.9, 1.6, 0.2], 1e-4),
    ],
    recipe=_slopes_recipe,
    clue=_points_or_formula,
    steps={
        "epsilon": lambda epsilon: epsilon,
        "nudged": lambda positions, i: positions == i,
        "rise": lambda J, v, nudge: J(v + nudge) - J(v - nudge),
        "divide": lambda rise, epsilon: rise / (2 * epsilon),
        "undo": lambda v, nudge: v,
    },
    mistakes=[
        Mistake(
            "+ε on both sides",
            "It evaluates J at θ + ε both times, so every difference is 0. The second point is θ − "
            "ε.",
            answers(_both_up),
        ),
        Mistake(
            "shared array",
            "Both calls of J get the same values, so every difference is 0. That happens when the "
            "plus and minus vectors are one array under two names: `=` does not copy, so give each "
            "its own `.copy()`.",
            answers(_same_point_twice),
        ),
        Mistake(
            "one-sided",
            "This is the one-sided estimate, between θ and a point ε to one side. Compare J at θ + "
            "ε with J at θ − ε, and divide by 2ε.",
            rise=[lambda J, v, n: 2 * (J(v + n) - J(v)), lambda J, v, n: 2 * (J(v) - J(v - n))],
        ),
        Mistake(
            "one point not moved",
            "One of the two points is θ itself, only ε from the other, yet it divides by 2ε. From "
            "θ + ε, it takes a step of 2ε to reach θ − ε.",
            rise=[lambda J, v, n: J(v + n) - J(v), lambda J, v, n: J(v) - J(v - n)],
        ),
        Mistake(
            "sign",
            "The sign is wrong. The rise is J at θ + ε minus J at θ − ε.",
            then=lambda slopes, *_: -slopes,
        ),
        Mistake(
            "times ε",
            "It multiplies by ε where it should divide, as `/ 2 * epsilon` does: Python works from "
            "left to right. Write `/ (2 * epsilon)`.",
            divide=lambda rise, epsilon: rise / 2 * epsilon,
        ),
        Mistake(
            "divided by ε",
            "Every slope is twice too large. The two points are 2ε apart, so divide by 2ε.",
            divide=lambda rise, epsilon: rise / epsilon,
        ),
        Mistake(
            "nudge never undone",
            "A nudge is never undone, so the later elements are measured with the earlier ones "
            "still moved. Put each element back, or start from a fresh array for each.",
            answers(_nudges_pile_up),
            undo=[np.add, np.subtract],
        ),
        Mistake(
            "all nudged at once",
            "It moves all the elements at once. Each slope needs its own element moved, alone.",
            answers(lambda trial: len(_nudges(trial)) and _nudges(trial).all()),
        ),
        Mistake(
            "element set to ε",
            "It sets an element to ±ε. Move it by ε from the value that it has.",
            rise=lambda J, v, n: J(np.where(n, n, v)) - J(np.where(n, -n, v)),
        ),
        Mistake(
            "J of one element",
            "It gives J a single number. J takes the whole vector, with one element moved.",
            answers(lambda trial: {point.size for point in trial.arguments[0].points} == {1}),
        ),
        Mistake(
            "fixed ε",
            "It uses a tiny ε of its own, not the `epsilon` that it is given.",
            epsilon=lambda epsilon: 1e-4,
        ),
    ],
)


def _pair(a: list[float], b: list[float], trait: str, rtol: float = 1e-5) -> Probe:
    atol = 1e-12 if a != b else 1e-9
    ordinary = trait == "for ordinary vectors"
    return Probe((np.array(a), np.array(b)), [trait], {"len(a)": len(a)}, (), ordinary, rtol, atol)


RELATIVE_DIFFERENCE = Exercise(
    relative_difference,
    lesson="06",
    contract="`a` and `b` are 1-D arrays, whose entries can be tiny. The result is one number, "
    "‖a − b‖ / (‖a‖ + ‖b‖), however small that is, and 0 when both vectors are all zeros.",
    hints=[
        "‖v‖ is the length of a vector, the root of the sum of its squares: `np.linalg.norm(v)`. "
        "You need three such lengths.",
        "Work out the denominator first. It is 0 only when both vectors are all zeros, and then "
        "they are equal: return 0 before you divide.",
    ],
    probes=[
        _pair([3.0, 4.0], [4.0, -3.0], "for ordinary vectors"),
        _pair([1.0, -2.0, 2.0], [0.5, 1.0, 3.0], "for ordinary vectors"),
        _pair([0.2, 1.5, -0.7, 4.0], [0.1, 0.4, -2.0, 1.0], "for ordinary vectors"),
        _pair([0.0, 0.0], [0.0, 0.0], "for two zero vectors"),
        _pair([0.0, 0.0], [3.0, -3.0], "when one vector is zero"),
        _pair([1.0, 2.0], [0.0, 0.0], "when one vector is zero"),
        _pair([1.0, -2.0], [1.0, -2.0], "for equal vectors"),
        _pair([1.0, -2.0], [-1.0, 2.0], "for opposite vectors"),
        _pair([1.0, 2.0], [1.0, 2.000000002], "for nearly equal vectors", rtol=1e-3),
        _pair([3e-7, 1e-7], [2e-7, -4e-7], "for short vectors", rtol=1e-3),
    ],
    recipe=lambda do, a, b: do.divide(do.above(do.norm, a, b), do.below(do.norm, a, b)),
    steps={
        "norm": norm,
        "above": lambda norm, a, b: norm(a - b),
        "below": lambda norm, a, b: norm(a) + norm(b),
        "divide": lambda above, below: above / below if below else 0.0,
    },
    mistakes=[
        Mistake(
            "0 / 0",
            "It divides even when the denominator is 0, so two zero vectors give NaN. They are "
            "equal: return 0 for them.",
            divide=np.divide,
        ),
        Mistake(
            "tiny vectors",
            "It goes wrong only when the entries are tiny, as a gradient's can be. A constant in "
            "the denominator or a threshold has that effect: single out only an exact 0.",
            only_fails("for short vectors"),
        ),
        Mistake(
            "norm of the sum",
            "It divides by ‖a + b‖. Take the two lengths separately, and add them: ‖a‖ + ‖b‖.",
            below=lambda norm, a, b: norm(a + b),
        ),
        Mistake(
            "one norm below",
            "It divides by the length of only one of the vectors. Divide by ‖a‖ + ‖b‖.",
            below=[
                lambda norm, a, b: norm(a),
                lambda norm, a, b: norm(b),
                lambda norm, a, b: max(norm(a), norm(b)),
            ],
        ),
        Mistake(
            "not relative",
            "It gives ‖a − b‖ alone. Divide by ‖a‖ + ‖b‖, so that the scale does not matter.",
            below=lambda norm, a, b: 1,
        ),
        Mistake(
            "difference of norms",
            "It compares the two lengths, ‖a‖ − ‖b‖. Subtract the vectors first: ‖a − b‖.",
            above=[lambda n, a, b: n(a) - n(b), lambda n, a, b: abs(n(a) - n(b))],
        ),
        Mistake(
            "no square root",
            "It uses sums of squares without their roots. A length is `np.linalg.norm`.",
            norm=lambda v: v @ v,
        ),
        Mistake(
            "another norm",
            "It measures a vector by absolute values. ‖v‖ is the root of the sum of the squares, "
            "`np.linalg.norm(v)`.",
            norm=[lambda v: np.abs(v).sum(), lambda v: np.abs(v).max()],
        ),
        Mistake(
            "denominator not bracketed",
            "It divides by ‖a‖ and then adds ‖b‖. Put brackets around the denominator.",
            instead=lambda a, b: norm(a - b) / norm(a) + norm(b) if a.any() or b.any() else 0.0,
        ),
    ],
)

EXERCISES = [NUMERICAL_GRADIENT, RELATIVE_DIFFERENCE]
