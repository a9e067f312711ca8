"""`saved_work`: the learner's answers from earlier lessons, read from their saved notebooks."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nnlib.exercises import pages
from nnlib.exercises.examination import Examination, exercise_named
from nnlib.exercises.exercise import Exercise, Function
from nnlib.exercises.lessons import EXERCISES
from nnlib.exercises.notebooks import NAMESPACE, Notebook, read_notebook
from nnlib.exercises.pace import Pace, TooManyLines, line_limit
from nnlib.exercises.stand_ins import objection, wrapped

ENDLESS = 500_000  # lines, for one check; the slowest right answers run a tenth of that


@dataclass(frozen=True)
class Piece:
    function: Function
    note: str  # where the learner's function was found, or why nnlib's stands in
    examination: Examination | None = None  # if the function is the learner's


class SavedWork:
    """One attribute for each exercise: the learner's function, or nnlib's in its place."""

    def __init__(self, pieces: dict[str, Piece]) -> None:
        self._pieces = pieces
        vars(self).update({name: piece.function for name, piece in pieces.items()})

    def table(self, *names: str) -> pages.Page:
        """Whose code each of these is, and why; all of them, if none is named."""
        pieces = {name: self._pieces[exercise_named(name).name] for name in names or EXERCISES}
        rows = [
            [f"`{name}`", "✓ yours" if piece.examination else "○ nnlib's", piece.note]
            for name, piece in pieces.items()
        ]
        own = sum(piece.examination is not None for piece in pieces.values())
        status = "passed" if own == len(rows) else "unattempted"
        title = f"Your own code: {own} of {len(rows)} piece{'s' * (len(rows) != 1)}"
        return pages.table(status, title, ["Piece", "Whose", "Why"], rows)

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table().html


def saved_work(folder: str | Path = ".") -> SavedWork:
    """The exercises as they were last saved in the folder's notebooks, checked now."""
    paths = [path for path in Path(folder).expanduser().iterdir() if path.suffix == ".ipynb"]
    paths.sort(key=lambda path: (len(path.name), path.name))  # an original before its copies
    notebooks = {path: read_notebook(path) for path in paths}
    pieces: dict[str, Piece] = {}
    for name, exercise in EXERCISES.items():
        earlier = {key: piece.function for key, piece in pieces.items()}
        pieces[name] = _best(exercise, notebooks, earlier)
        if name == "reroll":
            _pair_up(pieces)
    _follow_order(pieces)
    return SavedWork(pieces)


def _best(
    exercise: Exercise, notebooks: dict[Path, Notebook | None], earlier: dict[str, Function]
) -> Piece:
    objections = []
    for path, notebook in notebooks.items():
        if notebook:
            for piece in _candidates(exercise, notebook, earlier):
                if piece.examination:
                    return piece
                objections.append(piece.note)
        elif path.name.startswith(exercise.lesson):
            objections.append(f"`{path.name}` cannot be read as a notebook")
    objections.append(f"no saved notebook {exercise.lesson} here has it")
    # What the learner has written says more than a stub in another copy.
    return Piece(exercise.solution, min(objections[:-1] or objections, key=lambda o: "tried" in o))


def _candidates(
    exercise: Exercise, notebook: Notebook, earlier: dict[str, Function]
) -> Iterator[Piece]:
    name, place = exercise.name, f"`{notebook.path.name}`"
    answers = notebook.answers(name, exercise.lesson)
    if notebook.sets(name) and not answers:
        yield Piece(exercise.solution, f"yours has a syntax error, in {place}")
    quiet = {"print": lambda *_, **__: None, "use": _as_they_are}
    for answer in answers:
        # On the best of the earlier pieces, and failing that, exactly as the notebook has it.
        for given in (quiet | earlier, quiet):
            examination, fault = None, "yours does not finish"
            with suppress(TooManyLines), line_limit(ENDLESS, _is_saved):
                function = notebook.build(answer, name, given)
                examination = Examination(function, exercise)
            if examination:
                fault = objection(examination, []) or _too_slow(examination)
            if examination and not fault:
                yield Piece(wrapped(examination), f"passed, in {place}", examination)
            yield Piece(exercise.solution, f"{fault}, in {place}")
            if not examination or examination.status == "unattempted":
                break


def _is_saved(namespace: dict[str, Any]) -> bool:
    return namespace.get("__name__") == NAMESPACE


def _as_they_are(*functions: Function) -> Any:
    return functions[0] if len(functions) == 1 else functions


def _too_slow(examination: Examination) -> str:
    allowed = Pace.EACH_EXAMPLE if examination.exercise.style == "loop" else Pace.VECTORIZED
    slow = examination.pace > allowed
    return "yours is right, but its Python loops are too slow for thousands of digits" * slow


def _pair_up(pieces: dict[str, Piece]) -> None:
    """Keeps the learner's unroll and reroll only as a pair that agrees."""
    pair = [each for name in ("unroll", "reroll") if (each := pieces[name].examination)]
    alone = "yours passed, but `unroll` and `reroll` are only used as a pair"
    for each in pair:
        if reason := alone if len(pair) == 1 else objection(each, pair):
            pieces[each.exercise.name] = Piece(each.exercise.solution, reason)


def _follow_order(pieces: dict[str, Piece]) -> None:
    """Makes cost_and_gradient, whoever's it is, go in the order of the unroll in use."""
    exercise, unroll = EXERCISES["cost_and_gradient"], pieces["unroll"].examination
    if unroll and unroll.convention != exercise.convention and exercise.alternative:
        exercise = exercise.alternative
    piece = pieces[exercise.name]
    if not piece.examination:
        pieces[exercise.name] = Piece(exercise.solution, piece.note)
    elif piece.examination.convention != exercise.convention:
        note = "yours passed, but goes in another order than `unroll`"
        pieces[exercise.name] = Piece(exercise.solution, note)
