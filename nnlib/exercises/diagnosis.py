"""From a function's trials to an account of what is right and what is wrong with it."""

import time
from itertools import combinations

import numpy as np

from nnlib.exercises import conduct
from nnlib.exercises.evidence import evidence
from nnlib.exercises.exercise import Function
from nnlib.exercises.findings import Finding, joined
from nnlib.exercises.forms import mended, wrong_form
from nnlib.exercises.matching import explain, explain_partly, named
from nnlib.exercises.slips import slip
from nnlib.exercises.trials import Trial

SEARCH_SECONDS = 0.05  # of CPU time into a check's diagnoses, after which no more edits are tried
NO_ACCOUNT = Finding("Its values are wrong.")


def passes(trials: list[Trial]) -> bool:
    exercise = trials[0].exercise
    sound = all(trial.right and trial.repeatable and not trial.changed for trial in trials)
    return sound and not (exercise.random and _symptoms(trials, trials)[0])


@np.errstate(all="ignore")  # wrong results can be anything, infinity included
def diagnose(function: Function, trials: list[Trial], share: float) -> list[Finding]:
    """For trials that do not pass. It has this share of the time that a check may search for."""
    exercise, deadline = trials[0].exercise, time.thread_time() + share * SEARCH_SECONDS
    if signature := conduct.wrong_signature(function, exercise):
        return signature
    changes = conduct.changed_arguments(function, trials)
    variables = conduct.notebook_variables(function, exercise)
    if not exercise.random and (unrepeatable := conduct.unrepeatable(trials)):
        return unrepeatable + variables + changes
    findings, settled = _results(function, trials)
    if not findings:
        return [Finding("The values that it returns are right."), *changes]
    scope = _scope(trials, say_where_wrong=not settled)
    certain = settled and any(finding.mistake for finding in findings)
    # A crash is named by its shapes, which another slip can share, so look for an edit as well.
    search = not exercise.random and (not certain or any(trial.crash for trial in trials))
    cure = slip(function, trials, deadline) if search else []
    findings = [finding for finding in findings if finding != NO_ACCOUNT or not cure]
    return scope + variables * (not certain) + findings + cure + changes


def _results(function: Function, trials: list[Trial]) -> tuple[list[Finding], bool]:
    """What is wrong with the results, and whether that is a full account of them."""
    exercise = trials[0].exercise
    findings, left = _explained(trials, trials)
    symptoms, left = _symptoms(trials, left)
    findings += [finding for finding in symptoms if finding not in findings]
    crashed = sorted((t for t in trials if t.crash), key=lambda trial: not trial.probe.telling)
    if (
        crashed
        and crashed[0].probe.telling
        and not any(t.probe.telling and not t.crash for t in left)
    ):
        # Where a size is 1, code that fails elsewhere can run on by broadcasting, to no purpose.
        left = [trial for trial in left if trial.crash]
    form, answers = mended([trial for trial in left if not trial.crash])
    left = [trial for trial in left if trial.crash] + answers
    if form or symptoms:
        more, left = _explained(left, trials)
        findings += form + [finding for finding in more if finding not in findings]

    wrong = [trial for trial in left if not trial.right and not trial.crash]
    if misshapen := [trial for trial in wrong if not trial.well_formed]:
        findings.append(wrong_form(misshapen))
        wrong = [trial for trial in wrong if trial.well_formed]
        wrong *= any(trial.probe.telling for trial in wrong)
    if wrong and not exercise.random:
        partly = explain_partly([trial for trial in left if trial.well_formed])
        findings += partly or evidence(function, wrong) or [NO_ACCOUNT]
    if crashed and (crash := crashed[0].crash):
        lead = crash.meaning if crashed[0] in left else "That leads to an error:"
        findings.append(Finding(lead, listing=str(crash)))
    return findings, not (wrong or misshapen or any(trial.crash for trial in left))


def _explained(left: list[Trial], trials: list[Trial]) -> tuple[list[Finding], list[Trial]]:
    """The account that `explain` gives of the answers, and the trials that it leaves."""
    answers = [trial for trial in left if not trial.crash]
    telling = any(trial.probe.telling and not trial.right for trial in answers)
    if trials[0].exercise.random or not (telling or len(answers) == len(trials)):
        return [], left
    findings = explain(answers)
    return findings, [trial for trial in left if trial.crash] if findings else left


def _symptoms(trials: list[Trial], left: list[Trial]) -> tuple[list[Finding], list[Trial]]:
    """The mistakes whose symptoms account for some of the trials left, and those left then."""
    exercise, findings, accounted = trials[0].exercise, [], set()
    unexplained = {trial for trial in left if exercise.random or not trial.right}
    for mistake in exercise.mistakes:
        if mistake.symptom and unexplained & set(shown := mistake.symptom(trials)):
            findings.append(named(mistake))
            accounted |= set(shown)
    return findings, [trial for trial in left if trial not in accounted]


def _scope(trials: list[Trial], say_where_wrong: bool) -> list[Finding]:
    """In which kinds of case the function is right, and in which it is not."""
    if trials[0].exercise.random:
        return []
    groups: dict[str, set[Trial]] = {}
    for trial in trials:
        for trait in trial.probe.traits:
            groups.setdefault(trait, set()).add(trial)
    wrong = {trial for trial in trials if not trial.right}
    right, covered = [], set[Trial]()
    for trait in sorted(groups, key=lambda trait: -len(groups[trait])):
        worth_saying = say_where_wrong or len(groups[trait]) > 1
        if worth_saying and not groups[trait] & wrong and not groups[trait] <= covered:
            right.append(trait)
            covered |= groups[trait]
    exact = (
        traits
        for count in (1, 2)
        for traits in combinations(groups, count)
        if set.intersection(*(groups[trait] for trait in traits)) == wrong != set(trials)
    )
    sentences = [f"It is right {joined(right[:3])}."] if right else []
    if say_where_wrong and (traits := next(exact, None)):
        sentences.append(f"It goes wrong {', '.join(traits)}.")
    return [Finding(" ".join(sentences))] if sentences else []
