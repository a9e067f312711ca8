"""Install the course into .venv, the first time, and open it.

    python course.py          open the course in JupyterLab
    python course.py teach    open the lecture, among solved copies of the lessons
    python course.py test     run the tests
    python course.py lint     run ruff and mypy

Further arguments go to `nnlib start`, or for `test` to pytest:

    python course.py start another-folder
    python course.py -- --port=9000
    python course.py test tests/test_cli.py
"""

# With this block, `uv run course.py` finds a Python and leaves .venv to this script.
# /// script
# requires-python = ">=3.11"
# ///

import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        f"The course needs Python 3.11 or newer, and this is {platform.python_version()}. "
        "Install one from python.org, or with uv type: uv run course.py"
    )

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LECTURE = "--LabApp.default_url=/lab/tree/lecture.ipynb"


def main(arguments: list[str]) -> None:
    os.chdir(ROOT)
    if not arguments or arguments[0].startswith("--"):
        arguments = ["start", *arguments]
    command, *rest = arguments
    if command == "start" and "--help" not in rest:
        install()
        hand_over("nnlib", "start", *rest)
    elif command == "teach":
        install("teach")
        hand_over("nnlib", "start", "--solved", *rest, *([] if "--" in rest else ["--"]), LECTURE)
    elif command == "test":
        install("test")
        hand_over("pytest", *rest)
    elif command == "lint":
        install("lint")
        checks = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]]
        sys.exit(max(subprocess.call([PYTHON, "-m", *check]) for check in checks))
    else:
        sys.exit(__doc__)


def install(extra: str = "") -> None:
    """Install the course and this extra, unless that is done and pyproject.toml is the same."""
    if not works("-S", "-c", "import sys; sys.exit(sys.version_info < (3, 11))"):
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    version = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:16]
    if any(VENV.glob(f"installed-{version}-{extra or '*'}")):
        return
    print("Installing into .venv. This needs the network, and a few minutes at most.", flush=True)
    forget_unfinished_packages()
    if subprocess.call([*installer(), "--editable", f".[{extra}]" if extra else "."]):
        sys.exit(
            "The install failed; the cause is above. Check the network and run this command "
            "again. For other causes, see Troubleshooting in docs/setup.md."
        )
    link_relatively()
    (VENV / f"installed-{version}-{extra}").touch()  # last, so that an interruption leaves none


def installer() -> list[str | Path]:
    if shutil.which("uv"):
        return ["uv", "pip", "install", "--compile-bytecode", "--python", PYTHON]
    if not works("-m", "pip", "--version") and not works("-m", "ensurepip"):
        sys.exit(
            "This Python cannot put pip in .venv. On Debian or Ubuntu, type: sudo apt install "
            "python3-venv. Elsewhere, delete .venv or install uv. Then run this command again."
        )
    return [PYTHON, "-m", "pip", "install", "--disable-pip-version-check"]


def forget_unfinished_packages() -> None:
    """A package cut off before its INSTALLER file was written would pass for installed."""
    for record in list(VENV.rglob("site-packages/*.dist-info")):
        if not (record / "INSTALLER").exists():
            shutil.rmtree(record)


def link_relatively() -> None:
    """Point .venv at this folder by a relative path, in a file that no later install removes.

    The installer's absolute path breaks when the folder moves, and on Windows if it has an accent.
    """
    for link in list(VENV.rglob("*nnlib.pth")):
        link.with_name("course.pth").write_text(os.path.relpath(ROOT, link.parent), "ascii")
        link.unlink()


def works(*arguments: str) -> bool:
    """Whether .venv's Python runs with these arguments."""
    try:
        return subprocess.run([PYTHON, *arguments], capture_output=True).returncode == 0
    except OSError:
        return False


def hand_over(module: str, *arguments: str) -> None:
    """Run a module in .venv, in place of this script."""
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), *os.get_exec_path()])
    command = [str(PYTHON), "-m", module, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows has no exec; Ctrl-C is for the child
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command again to carry on.")
