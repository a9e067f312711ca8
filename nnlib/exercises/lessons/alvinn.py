"""Lesson 10: from a direction to a hill of targets, and from the outputs back to a direction."""

import numpy as np

from nnlib.driving.steering import decode_steering, steering_target
from nnlib.exercises.exercise import Exercise, Mistake, Probe, Steps
from nnlib.network import Array


def _direction(direction: float, units: int) -> Probe:
    on_a_unit = ((direction + 1) / 2 * (units - 1)).is_integer()
    traits = [
        f"when the top of the hill is {'on a unit' if on_a_unit else 'between two units'}",
        "for 30 units" if units == 30 else "for other numbers of units",
    ]
    return Probe((direction, units), traits, {"num_units": units})


def _hill_recipe(do: Steps, direction: float, units: int) -> Array:
    top = do.snap(do.top(direction, units))
    return do.scale(do.hill(do.distance(np.arange(units) - top, units)))


STEERING_TARGET = Exercise(
    steering_target,
    lesson="10",
    contract="Direction −1 is unit 0, and 1 is the last unit, for any `num_units`. The result is "
    "1-D: exp(−d²/8) for each unit, where d is its distance, in units, from the direction, which "
    "may lie between two units.",
    hints=[
        "First find where the top of the hill is, measured in units. Direction −1 is at 0, and 1 "
        "is at `num_units - 1`. The answer need not be a whole number.",
        "`(direction + 1) / 2` runs from 0 to 1. Stretch that to the last unit's position.",
        "`np.arange(num_units) - top` gives d for all the units at once. Put it into exp(−d²/8).",
    ],
    probes=[
        _direction(0.5, 5),
        _direction(-0.3, 5),
        _direction(-1.0, 8),
        _direction(1.0, 30),
        _direction(0.0, 30),
        _direction(0.37, 30),
        _direction(-0.82, 45),
    ],
    recipe=_hill_recipe,
    steps={
        "top": lambda direction, units: (direction + 1) / 2 * (units - 1),
        "snap": np.positive,
        "distance": lambda d, units: d,
        "hill": lambda d: np.exp(-(d**2) / 8),
        "scale": np.positive,
    },
    mistakes=[
        Mistake(
            "one unit too far",
            "It puts direction 1 at position `num_units`, one past the end. The last unit is "
            "`num_units - 1`.",
            top=lambda direction, units: (direction + 1) / 2 * units,
        ),
        Mistake(
            "direction not mapped",
            "The hill is not where the direction points. First bring the direction from [−1, 1] to "
            "[0, 1], and then stretch that to [0, `num_units` − 1].",
            top=[lambda d, n: d, lambda d, n: d * (n - 1), lambda d, n: (d + 1) * (n - 1)],
        ),
        Mistake(
            "mirrored",
            "Left and right are swapped. Direction −1 belongs to unit 0.",
            top=lambda direction, units: (1 - direction) / 2 * (units - 1),
        ),
        Mistake(
            "top rounded",
            "It moves the top of the hill to a whole unit, which loses the fine steering. Keep the "
            "fraction.",
            snap=[np.round, np.floor],
        ),
        Mistake(
            "distance in directions",
            "It measures d on the scale of directions, from −1 to 1, so the hill is far too wide. "
            "Measure it in units.",
            distance=lambda d, units: 2 * d / (units - 1),
        ),
        Mistake(
            "wrong width",
            "The hill is in the right place, but has the wrong width. The exponent is −d²/8: "
            "square d first, and then divide by 8.",
            hill=[
                lambda d, w=width: np.exp(-(d**2) / w)
                for width in (1 / 8, 1, 2, 4, 16, 32, 64, 128)
            ],
        ),
        Mistake(
            "minus lost",
            "The exponent is positive, which makes a valley. Square d first, then negate it.",
            hill=lambda d: np.exp(d**2 / 8),
        ),
        Mistake(
            "not squared",
            "d is not squared. The exponent is −d²/8, and a square is `** 2`.",
            hill=[
                lambda d: np.exp(-d / 8),
                lambda d: np.exp(-abs(d) / 8),
                lambda d: np.exp(-d / 4),
            ],
        ),
        Mistake(
            "normalized",
            "The hill is rescaled. Each output is a sigmoid with a target of its own, so leave the "
            "values as exp(−d²/8) gives them.",
            scale=[lambda hill: hill / hill.sum(), lambda hill: hill / hill.max()],
        ),
    ],
)


def _outputs(peak: int, units: int) -> Probe:
    """A rough, lopsided hill on a floor of noise, so that every unit in the window matters."""
    rng = np.random.default_rng([peak, units])
    outputs = 0.6 * np.exp(-np.abs(np.arange(units) - peak)) + rng.uniform(0.05, 0.35, units)
    edge = "near the left edge" if peak < 4 else "near the right edge" if peak > units - 5 else ""
    traits = [
        f"when the peak is {edge or 'away from the edges'}",
        "for 30 units" if units == 30 else "for other numbers of units",
    ]
    return Probe((outputs.round(2),), traits, {"len(outputs)": units})


def _decode_recipe(do: Steps, outputs: Array) -> float:
    units = np.arange(len(outputs))
    near = do.window(units - outputs.argmax())
    return do.direction(do.center(units[near], outputs[near], outputs), len(outputs))


DECODE_STEERING = Exercise(
    decode_steering,
    lesson="10",
    contract="`outputs` is 1-D, of any length. The result is one number from −1 (unit 0) to 1 (the "
    "last unit): the center of mass of the most active unit and up to 4 on each side, fewer at an "
    "edge.",
    hints=[
        "There are three steps: find the most active unit, take the center of mass of the units "
        "around it, and turn that position back into a direction.",
        "With `units = np.arange(len(outputs))`, the mask `np.abs(units - peak) <= 4` picks the "
        "window and cannot run off either edge. If you slice, remember that a negative start "
        "counts from the end.",
        "The center is the sum of position times output, over the sum of the outputs, both within "
        "the window. Then undo `steering_target`: divide by the last position, double, subtract 1.",
    ],
    probes=[
        _outputs(peak, units)
        for peak, units in [
            (5, 12),
            (1, 12),
            (10, 12),
            (17, 30),
            (0, 30),
            (3, 30),
            (29, 30),
            (9, 45),
        ]
    ],
    recipe=_decode_recipe,
    steps={
        "window": lambda d: abs(d) <= 4,
        "center": lambda units, near, outputs: units @ near / near.sum(),
        "direction": lambda center, units: 2 * center / (units - 1) - 1,
    },
    bare_cases=[
        Probe((np.eye(30)[20],), ["30 units of which only unit 20 is active"]),
    ],
    mistakes=[
        Mistake(
            "no window",
            "It takes the center of mass of all the units, so faint activity far away pulls on it. "
            "Use only the most active unit and up to 4 on each side.",
            window=np.isfinite,
        ),
        Mistake(
            "peak only",
            "It uses the most active unit alone, so it can steer only in whole units. Take the "
            "center of mass around it.",
            window=lambda d: d == 0,
        ),
        Mistake(
            "window lopsided",
            "The window has 4 units on the left and only 3 on the right. A slice stops before its "
            "end, so it must end at the peak + 5.",
            window=lambda d: (d >= -4) & (d < 4),
        ),
        Mistake(
            "window's width",
            "The window has the wrong width. It reaches 4 units to each side of the peak, 9 in "
            "all.",
            window=[lambda d, reach=reach: abs(d) <= reach for reach in (1, 2, 3, 5)],
        ),
        Mistake(
            "negative start",
            "Near the left edge the window is empty, as a slice is when its start falls below 0 "
            "and so counts from the end. Keep the start at 0 or more.",
            window=lambda d: (abs(d) <= 4) & (d[0] <= -4),
        ),
        Mistake(
            "positions within the window",
            "It numbers the units from the start of the window. Use their positions among all the "
            "outputs.",
            center=lambda units, near, outputs: (units - units[0]) @ near / near.sum(),
        ),
        Mistake(
            "wrong total",
            "The weighted sum is not divided by the right total, which is the sum of the outputs "
            "inside the window.",
            center=[
                lambda units, near, outputs: units @ near,
                lambda units, near, outputs: units @ near / outputs.sum(),
                lambda units, near, outputs: units @ near / len(near),
            ],
        ),
        Mistake(
            "position for direction",
            "It returns a position, in units. Turn it into a direction, from −1 to 1.",
            direction=lambda center, units: center,
        ),
        Mistake(
            "from 0 to 1",
            "The result runs from 0 to 1. Double it and subtract 1, to run from −1 to 1.",
            direction=lambda center, units: center / (units - 1),
        ),
        Mistake(
            "one unit too far",
            "It divides by the number of units. The last unit's position is one less than that.",
            direction=lambda center, units: 2 * center / units - 1,
        ),
    ],
)

EXERCISES = [STEERING_TARGET, DECODE_STEERING]
