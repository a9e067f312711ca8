"""Naming known mistakes: a mistake is named only if making it reproduces the learner's results."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import combinations
from types import SimpleNamespace

import numpy as np

from nnlib.exercises.exercise import Exercise, Mistake, Model, Probe
from nnlib.exercises.factors import common_factor
from nnlib.exercises.findings import Finding, sentence
from nnlib.exercises.results import Result, flat, read, same
from nnlib.exercises.trials import Trial, solve


@lru_cache(maxsize=4096)
def outcome(exercise: Exercise, probe: Probe, *models: Model) -> Result:
    """What the exercise's recipe gives when it makes these mistakes."""
    steps = {**exercise.steps, **{k: step for model in models for k, step in model.steps.items()}}
    with np.errstate(all="ignore"), suppress(ValueError, IndexError, ZeroDivisionError):
        if "instead" in steps or not exercise.recipe:
            value = steps.get("instead", exercise.solution)(*probe.arguments)
        else:
            value = exercise.recipe(SimpleNamespace(**steps), *probe.arguments)
        if "then" in steps:
            value = steps["then"](value, *probe.arguments)
        return read(value, solve(exercise, probe))
    return None  # on this probe, the mistake is a crash


def named(mistake: Mistake) -> Finding:
    return Finding(mistake.says, mistake=mistake.name)


def explain(trials: list[Trial]) -> list[Finding]:
    """The simplest account of all these results: a mistake, two, a factor, or one of each.

    Of two equally simple accounts, the results do not show which is true, so neither is given.
    """
    wrong = [flat(trial.got) for trial in trials if not trial.right]
    if not wrong:
        return []
    # Zeros and NaNs are what many a combination gives, so they are no evidence for any.
    distinctive = any(np.any(np.isfinite(values) & (values != 0)) for values in wrong)
    combined = [_negation, _pairs, _factors, _singles_with_factors]
    trials = _most_telling_first(trials)
    for accounts in [_singles, *combined * distinctive]:
        found = {frozenset(account): account for account in accounts(trials)}
        if len(found) == 1:
            return found.popitem()[1]
    return []


def explain_partly(trials: list[Trial]) -> list[Finding]:
    """A mistake that accounts for every result with some trait, such as λ = 0, but not the rest."""
    for trait in dict.fromkeys(trait for trial in trials for trait in trial.probe.traits):
        group = _most_telling_first([trial for trial in trials if trait in trial.probe.traits])
        if sum(trial.probe.telling and not trial.right for trial in group) < 2:
            continue
        if len(found := {account[0] for account in _singles(group)}) == 1:
            scope = f"{sentence(trait)}, one mistake accounts for your results."
            rest = "In the other cases something more is wrong."
            return [Finding(scope), *found, Finding(rest)]
    return []


def _most_telling_first(trials: list[Trial]) -> list[Trial]:
    """So that an account that does not fit is dropped at the first comparison."""
    return sorted(trials, key=lambda trial: (trial.right, not trial.probe.telling))


def _models(trials: list[Trial]) -> list[Model]:
    return [model for mistake in trials[0].exercise.mistakes for model in mistake.models]


def _fits(trial: Trial, *models: Model) -> bool:
    return same(trial.got, outcome(trial.exercise, trial.probe, *models), trial.probe)


def _singles(trials: list[Trial]) -> Iterator[list[Finding]]:
    for model in _models(trials):
        if all(_fits(trial, model) for trial in trials):
            yield [named(model.mistake)]


def _negation(trials: list[Trial]) -> Iterator[list[Finding]]:
    if all(t.well_formed and same(-flat(t.got), flat(t.expected), t.probe) for t in trials):
        yield from _factors(trials)


def _factors(trials: list[Trial], *models: Model) -> Iterator[list[Finding]]:
    bases = ((trial, outcome(trial.exercise, trial.probe, *models)) for trial in trials)
    if factor := common_factor((trial.probe, trial.got, base) for trial, base in bases):
        subject = "Apart from that, your" if models else "Your"
        yield [Finding(f"{subject} result {factor}.")]


def _pairs(trials: list[Trial]) -> Iterator[list[Finding]]:
    # There are hundreds of pairs. Most mistakes do not show on the smallest failing probe, and
    # such a one can only be paired with a mistake that accounts for that probe by itself.
    exercise = trials[0].exercise
    wrong = [trial for trial in trials if not trial.right]
    smallest = min(wrong, key=lambda trial: exercise.probes.index(trial.probe))
    right = [trial for trial in trials if trial.right]
    # Two mistakes can cancel out on one probe by chance, but hardly on two.
    possible = [each for each in _models(trials) if sum(not _fits(t, each) for t in right) < 2]
    enough = {model for model in possible if _fits(smallest, model)}
    hidden = {
        model
        for model in possible
        if same(outcome(exercise, smallest.probe, model), smallest.expected, smallest.probe)
    }
    for a, b in combinations(possible, 2):
        compatible = a.mistake is not b.mistake and not a.steps.keys() & b.steps.keys()
        promising = {a, b} & enough or not {a, b} & hidden
        if compatible and promising and all(_fits(trial, a, b) for trial in trials):
            yield [named(a.mistake), named(b.mistake)]


def _singles_with_factors(trials: list[Trial]) -> Iterator[list[Finding]]:
    for model in _models(trials):
        for factor in _factors(trials, model):
            yield [named(model.mistake), *factor]
