"""The memory that one learner holds on a server, over a whole sitting.

    python benchmarks/sitting.py

Each solved lesson is opened in JupyterLab and run, and its tab is closed, which leaves its kernel
running. The browser is not counted. Linux only, because of PSS.
"""

import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from nnlib.starting.copying import course_notebooks
from nnlib.starting.solving import with_solutions

sys.path.append(str(Path(__file__).parents[1] / "tests" / "browser"))
from jupyter_lab import jupyter_lab


def report(stage: str) -> None:
    """RSS counts a library once for each process that loads it. PSS shares it out among them."""
    (server,) = [child for child in psutil.Process().children() if "jupyterlab" in child.cmdline()]
    memory = [process.memory_full_info() for process in [server, *server.children(recursive=True)]]
    rss, pss = sum(each.rss for each in memory), sum(each.pss for each in memory)
    print(f"| {stage} | {rss / 1e6:,.0f} MB | {pss / 1e6:,.0f} MB |", flush=True)


def main() -> None:
    print("| After | RSS | PSS |\n|---|--:|--:|")
    with TemporaryDirectory() as folder, jupyter_lab(folder) as lab, ExitStack() as sessions:
        report("starting the server")
        for lesson in course_notebooks():
            if lesson.name[0].isdigit():
                Path(folder, lesson.name).write_bytes(with_solutions(lesson.read_bytes()))
                tab = sessions.enter_context(lab.open(lesson.name))
                tab.run_all()
                tab.page.close()
                report(lesson.stem)


if __name__ == "__main__":
    main()
