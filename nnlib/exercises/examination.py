"""One function against its exercise: whether it passes, and what there is to say."""

import sys
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any, Literal

from nnlib.exercises.cases import written_case
from nnlib.exercises.crashes import describe
from nnlib.exercises.diagnosis import diagnose, passes
from nnlib.exercises.exercise import Exercise, Function
from nnlib.exercises.findings import Finding, joined
from nnlib.exercises.lessons import EXERCISES
from nnlib.exercises.namespaces import home, rebound, references
from nnlib.exercises.pace import Pace, pace_of
from nnlib.exercises.results import parts, same
from nnlib.exercises.trials import Trial, try_once, try_twice

Status = Literal["failed", "unattempted", "passed"]


@dataclass(frozen=True)
class Report:
    name: str
    status: Status
    findings: list[Finding]
    case: str = ""  # the smallest failing case
    contract: str = ""


@dataclass
class Examination:
    """Quick to tell the status; the diagnosis is made only when a report is asked for."""

    function: Function
    exercise: Exercise
    attempts: list[list[Trial]] = field(default_factory=list)  # one for each convention tried

    def __post_init__(self) -> None:
        exercise: Exercise | None = self.exercise
        while exercise:
            probes = [probe for probe in exercise.probes if not probe.remark]
            self.attempts.append([try_twice(self.function, exercise, probe) for probe in probes])
            exercise = None if passes(self.trials) else exercise.alternative

    @property
    def trials(self) -> list[Trial]:
        return self.attempts[-1]

    @property
    def convention(self) -> str:
        return self.trials[0].exercise.convention

    @cached_property
    def status(self) -> Status:
        if passes(self.trials):
            return "passed"
        own_names = (self.exercise.name, getattr(self.function, "__name__", ""))
        unwritten = all(
            t.crash and t.crash.error.startswith("NotImpl") and t.crash.function in own_names
            for t in self.trials
        )
        return "unattempted" if unwritten else "failed"

    @cached_property
    def pace(self) -> Pace:
        return pace_of(self.function, self.trials)

    def report(self, share: float = 1) -> Report:
        """`share` is this function's part of the time that a check may search for."""
        name = self.exercise.name
        if self.status == "passed":
            return Report(name, "passed", list(map(Finding, self._remarks())))
        if self.status == "unattempted":
            says = "Replace `raise NotImplementedError` with your code, and run both cells again."
            return Report(name, "unattempted", [Finding(says)])
        return self._blame_earlier_exercises(share) or self._diagnosis(share)

    def _remarks(self) -> list[str]:
        exercise = self.trials[0].exercise
        order = f", going {self.convention}" if self.convention else ""
        remarks = [f"It is right in all {len(self.trials)} test cases{order}."]
        remarks += [
            probe.remark
            for probe in exercise.probes
            if probe.remark and not try_once(self.function, exercise, probe).right
        ]
        if any(trial.overflowed for trial in self.trials):
            remarks.append(
                "For extreme inputs numpy warns of an overflow. That does no harm here: the "
                "overflow gives infinity, and your result is still right."
            )
        if exercise.style == "vectorized" and self.pace in (Pace.EACH_EXAMPLE, Pace.EACH_NUMBER):
            remarks.append(
                "It loops in Python, though, where this exercise asks for all examples at once. "
                "Matrix products would make it many times faster."
            )
        if exercise.style == "loop" and self.pace == Pace.VECTORIZED:
            remarks.append(
                "It takes all examples at once, though, where this exercise asks for a loop over "
                "them. The loop is worth writing once, to see what the matrix products add up."
            )
        return remarks

    def _diagnosis(self, share: float) -> Report:
        def clarity(account: tuple[list[Trial], list[Finding]]) -> tuple[bool, int]:
            trials, findings = account
            pairs = [
                (a, b, t.probe) for t in trials for a, b in zip(parts(t.got), parts(t.expected))
            ]
            return any(f.mistake for f in findings), sum(same(*pair) for pair in pairs)

        share /= len(self.attempts)
        accounts = [(trials, diagnose(self.function, trials, share)) for trials in self.attempts]
        trials, findings = max(accounts, key=clarity)
        failing = [trial for trial in trials if not trial.right]
        case = written_case(failing[0]) if failing else ""
        return Report(self.exercise.name, "failed", findings, case, self.exercise.contract)

    def _blame_earlier_exercises(self, share: float) -> Report | None:
        """If it calls exercises that do not pass, how it fares with nnlib's in their place."""
        faulty = self._faulty_helpers()
        if not faulty:
            return None
        stand_ins = {name: EXERCISES[name].solution for name in faulty}
        retry = Examination(rebound(self.function, stand_ins), self.exercise)
        if retry.status != "passed" and all(map(_alike, self.trials, retry.trials)):
            return None
        calls = joined(f"`{name}`, which {fault}" for name, fault in faulty.items())
        checks = f"`check({', '.join(faulty)})`"
        findings = [Finding(f"It calls {calls}. Start there, with {checks}.", mistake="earlier")]
        with_ours = f"With nnlib's {joined(f'`{name}`' for name in faulty)} standing in,"
        if retry.status == "passed":
            findings.append(Finding(f"{with_ours} your `{self.exercise.name}` is right."))
            return Report(self.exercise.name, "failed", findings)
        report = retry._diagnosis(share)
        findings.append(Finding(f"{with_ours} there is still something to mend here."))
        return replace(report, findings=findings + report.findings)

    def _faulty_helpers(self) -> dict[str, str]:
        faults = {"unattempted": "is not written yet", "failed": "does not pass its own check"}
        used = references(self.function)
        errors = {trial.crash.error for trial in self.trials if trial.crash}
        faulty: dict[str, str] = {}
        for name, exercise in EXERCISES.items():
            helper = used.get(name)
            if any(error.startswith(f"NameError: name '{name}'") for error in errors):
                faulty[name] = "is not defined: its cell has not been run"
            elif callable(helper) and helper not in (self.function, exercise.solution):
                # A helper that fails only through an earlier one is not itself to blame.
                helper = rebound(helper, {each: EXERCISES[each].solution for each in faulty})
                if fault := faults.get(Examination(helper, exercise).status):
                    faulty[name] = fault
        return faulty


def _alike(a: Trial, b: Trial) -> bool:
    outcomes = same(a.got, b.got, a.probe) or (a.got is None and b.got is None)
    return outcomes and a.crash == b.crash and a.changed == b.changed


def exercise_named(name: str) -> Exercise:
    if name in EXERCISES:
        return EXERCISES[name]
    nearest = get_close_matches(str(name).lower(), EXERCISES, n=3, cutoff=0.6)
    nearest = nearest or get_close_matches(str(name).lower(), EXERCISES, n=3, cutoff=0)
    raise ValueError(
        f"No exercise is called `{name}`. A function must keep the name that its exercise gave it. "
        f"Did you mean {joined((f'`{each}`' for each in nearest), 'or')}?"
    )


def exercise_of(function: Any) -> Exercise:
    """The exercise of the function's name or, as for a lambda, of the variable that holds it."""
    if not callable(function):
        raise ValueError(
            f"This is {describe(function)}, not a function. Pass the function itself, with no "
            "quotes and no arguments, as in `check(sigmoid)`."
        )
    name = getattr(function, "__name__", type(function).__name__)
    scopes = (home(function), vars(sys.modules["__main__"]))
    holders = (each for each in EXERCISES for scope in scopes if scope.get(each) is function)
    return exercise_named(name if name in EXERCISES else next(holders, name))


def disagreement(examinations: list[Examination]) -> str:
    """How functions that pass one by one contradict each other, if they do."""
    bound = [each for each in examinations if each.status == "passed" and each.convention]
    if len({each.convention for each in bound}) < 2:
        return ""
    ways = joined(f"`{each.exercise.name}` goes {each.convention}" for each in bound)
    return (
        f"The orders are mixed: {ways}, so the weights come back in the wrong places. Either order "
        'will do, but it must be the same throughout. Look for an `order="F"` or a `.T`.'
    )
