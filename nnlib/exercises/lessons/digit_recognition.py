"""Lesson 08: going downhill, and counting the right answers."""

from dataclasses import replace

import numpy as np

from nnlib.exercises.exercise import Exercise, Function, Mistake, Probe, Steps
from nnlib.exercises.factors import common_factor
from nnlib.exercises.results import flat, same
from nnlib.exercises.trials import Trial
from nnlib.network import Array, accuracy, gradient_descent


def _bowl(vector: Array) -> tuple[float, Array]:
    """J(v) = sum(v**4) / 4 + sum(v)**2 / 2, with gradient v**3 + sum(v)"""
    v = np.asarray(vector)
    return float(np.sum(v**4) / 4 + np.sum(v) ** 2 / 2), v**3 + np.sum(v)


def _descent(vector: list[float], alpha: float, steps: int, *traits: str) -> Probe:
    trait = {0: "for 0 steps", 1: "for one step"}.get(steps, "for more than one step")
    quantities = {"α": alpha, "steps": steps, "len(vector)": len(vector)}
    arguments = (_bowl, np.array(vector), alpha, steps)
    return Probe(arguments, [trait, *traits], quantities, telling=steps > 1)


def _first_step(wrong: list[Trial]) -> str:
    """Whether the first step is right, of the wrong length, or in the wrong direction."""
    steps = []
    for trial in wrong:
        _, start, alpha, count = trial.probe.arguments
        # The first other point that `objective` is asked about is where that step ended.
        ends = [flat(trial.got)] if count == 1 else trial.arguments[0].points
        moved = [end for end in ends if end.shape == start.shape and (end != start).any()]
        steps += [(trial.probe, start - end, alpha * _bowl(start)[1]) for end in moved[:1]]
    if wrong[0].probe.arguments[3] != 1 or not steps:  # the probe of one step comes first
        right_start = steps and all(same(step, right, p) for p, step, right in steps)
        return "The first step is right; the fault comes after it." * bool(right_start)
    if not all(same(step, right * (step @ right) / (right @ right), p) for p, step, right in steps):
        return "Even the first step is not along the gradient. Subtract α times the whole gradient."
    length = common_factor(steps) or "has the wrong length, which should be α times the gradient's"
    return f"The first step lies along the gradient, but {length}."


def _stops_early(trials: list[Trial]) -> list[Trial]:
    def on_the_way(trial: Trial) -> bool:
        objective, start, alpha, steps = trial.probe.arguments
        path = (gradient_descent(objective, start, alpha, count) for count in range(steps))
        return any(same(trial.got, point, trial.probe) for point in path)

    wrong = [trial for trial in trials if not trial.right]
    return wrong * (trials[1].right and all(map(on_the_way, wrong)))  # right for two steps


def _descent_recipe(
    do: Steps, objective: Function, start: Array, alpha: float, steps: int
) -> Array:
    vector = start
    for _ in range(do.count(steps)):
        downhill = do.slope(*objective(do.measured_at(start, vector)))
        vector = do.update(do.stepped_from(start, vector), do.rate(alpha) * downhill)
    return vector


GRADIENT_DESCENT = Exercise(
    gradient_descent,
    lesson="08",
    contract="`objective(vector)` gives `J, gradient`. The result is the 1-D vector after exactly "
    "`steps` steps, which may be 0, each of α times the gradient at the current vector.",
    hints=[
        "Each step has two parts: ask `objective` for the gradient where you stand now, and move "
        "against it. The gradient points uphill.",
        "`objective` returns two things, so unpack them: `J, gradient = objective(vector)`. That "
        "line belongs inside the loop, because the slope changes as you move.",
        "`vector = vector - alpha * gradient` makes a new array. `vector -= …` looks the same, but "
        "would overwrite the caller's starting point.",
    ],
    probes=[
        _descent([1.0, -1.5], 0.1, 1),
        _descent([1.0, -1.5], 0.1, 2),
        _descent([1.0, -1.5], 0.1, 0),
        _descent([0.3], 0.2, 3),
        _descent([0.5, -0.2, 0.8], 0.6, 3, "when a step overshoots, so that J rises"),
        _descent([0.4, 0.1, -0.6, 0.3], 5e-5, 40),  # J hardly falls, which must not stop it
    ],
    recipe=_descent_recipe,
    clue=_first_step,
    steps={
        "count": lambda steps: steps,
        "measured_at": lambda start, vector: vector,
        "stepped_from": lambda start, vector: vector,
        "slope": lambda J, gradient: gradient,
        "rate": lambda alpha: alpha,
        "update": np.subtract,
    },
    mistakes=[
        Mistake(
            "wrong sign",
            "It steps uphill. The gradient points the way J rises, so subtract α times it.",
            update=np.add,
        ),
        Mistake(
            "update never stored",
            "It returns the starting vector, unmoved. Store each step's result in the variable "
            "that the next step reads, and return that one.",
            instead=lambda objective, vector, alpha, steps: vector,
        ),
        Mistake(
            "one step only",
            "The result is a single step from the start. Either each step begins again from the "
            "starting vector, because the update is not stored in it, or the `return` is inside "
            "the loop, or there is no loop.",
            count=[lambda steps: min(steps, 1), lambda steps: 1],
        ),
        Mistake(
            "gradient computed once",
            "Every step uses the gradient at the starting point. Call `objective` inside the loop, "
            "on the current vector.",
            measured_at=lambda start, vector: start,
        ),
        Mistake(
            "steps from the start",
            "Each step is taken from the starting vector. Take it from where the last one ended.",
            stepped_from=lambda start, vector: start,
        ),
        Mistake(
            "a step short",
            "The result is one step short. `range(steps)` runs exactly `steps` times; return the "
            "vector after the last update.",
            count=lambda steps: steps - 1,
        ),
        Mistake(
            "stops early",
            "Sometimes it returns a vector from before the last step. Take all the steps and "
            "return the last vector, even if J rises or hardly changes.",
            _stops_early,
        ),
        Mistake(
            "a step too many",
            "It takes one step too many. `range(steps)` runs exactly `steps` times.",
            count=lambda steps: steps + 1,
        ),
        Mistake(
            "no α",
            "It subtracts the whole gradient. Multiply it by `alpha` first.",
            rate=lambda alpha: 1,
        ),
        Mistake(
            "J for the gradient",
            "It steps by J, not by the gradient. `objective` gives J first and the gradient "
            "second.",
            slope=lambda J, gradient: J,
        ),
        Mistake(
            "step for the vector",
            "It replaces the vector with the step. Subtract the step from the vector.",
            update=[lambda vector, step: step, lambda vector, step: -step],
        ),
    ],
)


def _guesses(predicted: list[int], y: list[int]) -> Probe:
    trait = "for two classes" if max(predicted + y) < 2 else "for more than two classes"
    return Probe((np.array(predicted), np.array(y)), [trait], {"m": len(y)})


ACCURACY = Exercise(
    accuracy,
    lesson="08",
    contract="`predicted` and `y` are 1-D arrays of labels, of the same length. The result is the "
    "fraction of the positions at which they agree, from 0 to 1, not rounded.",
    hints=[
        "`predicted == y` compares the two position by position, and gives an array of True and "
        "False.",
        "In arithmetic, True counts as 1 and False as 0. What, then, is the mean of that array?",
    ],
    probes=[
        _guesses([0, 2, 1, 2], [0, 2, 3, 2]),
        _guesses([1, 0, 0, 1, 1], [1, 1, 0, 0, 1]),
        _guesses([5, 0, 9, 3, 3, 1, 7], [5, 8, 4, 3, 2, 7, 1]),
        _guesses([2, 2, 0, 1, 4, 0, 3, 3, 1], [2, 1, 0, 1, 4, 0, 3, 0, 1]),
        *(
            replace(_guesses(predicted, y), traits=[trait], telling=False)
            for predicted, y, trait in [
                ([4, 0, 2], [4, 0, 2], "when all the predictions are right"),
                ([3], [3], "when all the predictions are right"),
                ([1, 2, 0], [0, 1, 2], "when none is right"),
            ]
        ),
    ],
    recipe=lambda do, predicted, y: do.scale(do.total(do.hits(predicted, y))),
    steps={"hits": np.equal, "total": np.mean, "scale": np.positive},
    mistakes=[
        Mistake(
            "percent",
            "It gives a percentage. Return the fraction, from 0 to 1.",
            scale=lambda fraction: 100 * fraction,
        ),
        Mistake(
            "count",
            "It counts the right predictions. Divide by the number of examples.",
            total=np.sum,
        ),
        Mistake(
            "error rate",
            "It counts the predictions that are wrong. Accuracy counts those that are right.",
            hits=np.not_equal,
        ),
        Mistake(
            "all or nothing",
            "It gives 1 if every prediction is right, and otherwise 0, as `//` or `all` would. "
            "Return the fraction.",
            total=lambda hits: float(hits.all()),
        ),
        Mistake(
            "every pair",
            "It compares every prediction with every label, as a column compared with a row does. "
            "Keep both arrays 1-D.",
            hits=np.equal.outer,
        ),
        Mistake(
            "not averaged",
            "It returns a value for each example. Take their mean.",
            total=[lambda hits: 1.0 * hits, lambda hits: hits / len(hits)],
        ),
        Mistake(
            "size of the difference",
            "It measures how far apart the labels are. A 3 is no nearer to a 4 than to a 9: only "
            "count whether they are equal.",
            hits=[lambda p, y: 1 - np.abs(p - y), lambda p, y: np.abs(p - y), np.subtract],
        ),
    ],
)

EXERCISES = [GRADIENT_DESCENT, ACCURACY]
