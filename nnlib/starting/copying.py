"""Keeping a working folder up to date with the course, without touching a learner's work.

A record in the folder holds a fingerprint of each notebook as it was handed out. A copy that still
has that fingerprint holds no work, however often it has been run and saved.
"""

import hashlib
import json
from contextlib import closing
from pathlib import Path

import nbformat
from jupyter_core.paths import jupyter_data_dir
from nbformat.sign import NotebookNotary

from nnlib.starting.solving import with_solutions

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the notebooks inside the package; a checkout has them beside it.
NOTEBOOKS = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"
RECORD = ".nnlib.json"


def course_notebooks() -> list[Path]:
    """The course's own notebooks, in order."""
    return sorted(NOTEBOOKS.glob("[!.]*.ipynb"))


def copy_course(folder: Path, solved: bool = False) -> list[str]:
    """Add missing notebooks and update unchanged ones. Returns what the learner should be told."""
    if folder.resolve() == NOTEBOOKS:
        raise ValueError(f"{folder} holds the course's originals. Name another folder.")
    handed_out = _read_record(folder, solved)
    folder.mkdir(parents=True, exist_ok=True)
    notes = []
    for original in course_notebooks():
        name, copy = original.name, folder / original.name
        content = with_solutions(original.read_bytes()) if solved else original.read_bytes()
        newest = _fingerprint(content)
        theirs = _fingerprint(copy.read_bytes()) if copy.exists() else None
        if theirs == newest:
            handed_out[name] = newest
        elif theirs in (None, handed_out.get(name)):
            _trust(content)
            _write(copy, content)
            handed_out[name] = newest
            if theirs:
                notes.append(f"Updated {name}, which you had not changed.")
        elif handed_out.get(name) != newest:
            notes.append(
                f"The course has a {'newer' if name in handed_out else 'different'} version of "
                f"{name}. Yours holds your work, so it stays as it is. To get the course's beside "
                f"it, rename yours (say, to my_{name}) and run this command again."
            )
    _write(folder / RECORD, json.dumps({"solved": solved, "notebooks": handed_out}).encode())
    return notes


def _read_record(folder: Path, solved: bool) -> dict[str, str]:
    try:
        record = json.loads((folder / RECORD).read_bytes())
        was_solved, handed_out = record["solved"], dict(record["notebooks"])
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        return {}  # with no record, every copy that differs counts as work
    if was_solved != solved:
        kind, cure = ("solved", "add") if was_solved else ("a learner's", "leave out")
        raise ValueError(f"{folder} holds {kind} copies. Name another folder, or {cure} --solved.")
    return handed_out


def _fingerprint(notebook: bytes) -> str:
    """A digest of what is typed in the cells. Shift-Enter adds empty ones, which do not count."""
    try:
        sources = ["".join(cell["source"]).strip() for cell in json.loads(notebook)["cells"]]
    except (ValueError, LookupError, TypeError):
        return "damaged"
    return hashlib.sha256(json.dumps(list(filter(None, sources))).encode()).hexdigest()


def _trust(notebook: bytes) -> None:
    """Sign one of the course's notebooks, or JupyterLab strips the styles from its outputs."""
    data_dir = Path(jupyter_data_dir())
    data_dir.mkdir(parents=True, exist_ok=True)
    notary = NotebookNotary(data_dir=str(data_dir))
    with closing(notary.store):
        notary.sign(nbformat.reads(notebook.decode(), as_version=4))


def _write(path: Path, content: bytes) -> None:
    """All or nothing: half a notebook would pass for a learner's work."""
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)
