"""The `nnlib` command."""

import argparse
import sys
from pathlib import Path

from nnlib.starting.copying import copy_course
from nnlib.starting.launching import open_lab


def main(argv: list[str] | None = None) -> None:
    argv = sys.argv[1:] if argv is None else argv
    cut = argv.index("--") if "--" in argv else len(argv)
    parser = _parser()
    options, unknown = parser.parse_known_args(argv[:cut])
    if unknown:
        parser.error(f"{unknown[0]} is not known. Options for JupyterLab go after a lone --")

    default = "my-course-solved" if options.solved else "my-course"
    folder = Path(options.folder or default).expanduser().resolve()
    try:
        notes = copy_course(folder, options.solved)
    except ValueError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Cannot copy the course to {folder}: {error}. Name a folder you can write to.")
    print(*notes, f"Your notebooks are in {folder}", sep="\n", flush=True)
    if not options.copy_only:
        open_lab(folder, argv[cut + 1 :])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nnlib", description="A course on backpropagation.")
    start = parser.add_subparsers(dest="command", required=True).add_parser(
        "start",
        help="copy the notebooks to a working folder and open JupyterLab",
        usage="nnlib start [FOLDER] [--solved] [--copy-only] [-- JUPYTER_ARGS]",
        description="Copy the notebooks to a working folder and open JupyterLab on the first. "
        "A notebook that you have changed is never overwritten.",
    )
    start.add_argument(
        "folder", nargs="?", metavar="FOLDER", help="default: my-course, or my-course-solved"
    )
    start.add_argument("--solved", action="store_true", help="put the solutions in place")
    start.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    return parser
