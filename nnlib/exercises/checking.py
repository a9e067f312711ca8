"""`check` and `progress`: verdicts on the learner's functions."""

from dataclasses import dataclass
from typing import Any, get_args

from nnlib.exercises import pages
from nnlib.exercises.examination import Examination, Report, Status, disagreement, exercise_of
from nnlib.exercises.exercise import Function
from nnlib.exercises.findings import Finding, joined

WORDS = {"passed": "passed", "failed": "not right yet", "unattempted": "not tried yet"}


@dataclass(frozen=True, repr=False)
class Verdict(pages.Page):
    status: Status
    message: str  # the diagnosis alone
    mistakes: tuple[str, ...]  # the names of the known mistakes that were found


def check(*functions: Function) -> Verdict:
    """Whether the functions are right and, if not, why. Each is known by its name."""
    reports = _reports(functions)
    status = min((report.status for report in reports), key=get_args(Status).index)
    several = len(reports) > 1
    return Verdict(
        text="\n\n".join(f"{_title(r)}\n{_message(r)}".replace("`", "") for r in reports),
        html="".join(map(_html, reports)),
        status=status,
        message="\n".join(
            f"{report.name}: " * several + _message(report)
            for report in reports
            if report.status != "passed" or status == "passed"
        ),
        mistakes=tuple(f.mistake for report in reports for f in report.findings if f.mistake),
    )


def progress(*functions: Function) -> pages.Page:
    """A table of the exercises that have passed and of those that are left."""
    examinations = [Examination(function, exercise_of(function)) for function in functions]
    mixed = disagreement(examinations)
    rows, passed = [], 0
    for each in examinations:
        clashes = mixed and each.status == "passed" and each.convention
        status = "failed" if clashes else each.status
        note = f": it goes {each.convention}, and the orders must agree" if clashes else ""
        rows.append([f"`{each.exercise.name}`", f"{pages.MARKS[status]} {WORDS[status]}{note}"])
        passed += status == "passed"
    overall = "passed" if passed == len(rows) else "unattempted"
    title = f"{passed} of {len(rows)} exercise{'s' * (len(rows) != 1)} passed"
    return pages.table(overall, title, ["Exercise", "Status"], rows)


def _reports(functions: tuple[Any, ...]) -> list[Report]:
    if not functions:
        return [Report("check", "failed", [Finding("Pass a function, as in `check(sigmoid)`.")])]
    reports, examinations = [], []
    for function in functions:
        try:
            exercise = exercise_of(function)
        except ValueError as error:
            reports.append(Report("check", "failed", [Finding(str(error), mistake="name")]))
        else:
            examinations.append(Examination(function, exercise))
    if mixed := disagreement(examinations):
        bound = [each for each in examinations if each.status == "passed" and each.convention]
        names = joined(each.exercise.name for each in bound)
        reports.append(Report(names, "failed", [Finding(mixed, mistake="orders mixed")]))
        examinations = [each for each in examinations if each not in bound]
    failed = sum(each.status == "failed" for each in examinations)
    return reports + [examination.report(1 / max(failed, 1)) for examination in examinations]


def _title(report: Report) -> str:
    return f"{pages.MARKS[report.status]} {report.name}: {WORDS[report.status]}"


def _needs_case(report: Report) -> bool:
    """Once a mistake has a name, the numbers are only there for those who want them."""
    return bool(report.case) and not any(finding.mistake for finding in report.findings)


def _message(report: Report) -> str:
    case = [f"The smallest case that fails:\n{report.case}"] * _needs_case(report)
    return "\n".join([*map(str, report.findings), *case])


def _html(report: Report) -> str:
    html = pages.heading(report.status, f"`{report.name}`: {WORDS[report.status]}")
    for finding in report.findings:
        html += pages.paragraph(finding.text)
        html += pages.listing(finding.listing) if finding.listing else ""
    if report.case:
        case = pages.listing(report.case)
        html += pages.fold("The smallest case that fails", case, unfolded=_needs_case(report))
    if report.contract:
        contract = f"{report.contract} It leaves its arguments as they were."
        html += pages.fold("What the function must do", pages.paragraph(contract))
    return pages.panel(report.status, html)
