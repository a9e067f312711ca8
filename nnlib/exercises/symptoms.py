"""Ways to recognize a mistake that leaves no values to compare, such as one that crashes."""

from collections.abc import Callable

from nnlib.exercises.crashes import Crash
from nnlib.exercises.exercise import Mistake, Probe, Symptom
from nnlib.exercises.trials import Trial


def crashes(holds: Callable[[Crash, Probe], object]) -> Symptom:
    """Every crash on a telling probe is like this."""

    def symptom(trials: list[Trial]) -> list[Trial]:
        seen = [holds(t.crash, t.probe) for t in trials if t.crash and t.probe.telling]
        return [trial for trial in trials if trial.crash] if seen and all(seen) else []

    return symptom


def answers(holds: Callable[[Trial], object]) -> Symptom:
    """Every call that returns from a telling probe is like this."""

    def symptom(trials: list[Trial]) -> list[Trial]:
        answered = [trial for trial in trials if trial.got is not None]
        seen = [holds(trial) for trial in answered if trial.probe.telling]
        return answered if seen and all(seen) else []

    return symptom


def only_fails(trait: str) -> Symptom:
    """The probes with this trait fail, and no others."""

    def symptom(trials: list[Trial]) -> list[Trial]:
        failing = [trial for trial in trials if not trial.right]
        return failing * (failing == [trial for trial in trials if trait in trial.probe.traits])

    return symptom


def bias_clash(crash: Crash, probe: Probe) -> bool:
    """The sizes that clash are those of a layer without its bias unit and with it."""
    return any(crash.clash == [size, size + 1] for size in probe.sizes[:-1])


def _fixed_depth(trials: list[Trial]) -> list[Trial]:
    usual = [trial for trial in trials if len(trial.probe.sizes) == 3]
    others = [trial for trial in trials if trial not in usual]
    for quality in ("right", "well_formed"):
        if all(getattr(trial, quality) == (trial in usual) for trial in trials):
            return others
    return []


TWO_MATRICES = Mistake(
    "two matrices assumed",
    "It handles exactly two weight matrices, which is one hidden layer. Now make it work at any "
    "depth: loop over the layers, however many there are.",
    _fixed_depth,
)
