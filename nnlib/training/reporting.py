"""A line that shows how a long run is going. A short run prints nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import thread_time

from nnlib.training.runs import Run

# In seconds of this thread's own work, so that a busy machine does not make a short run talk.
QUIET_FOR = 3.0
INTERVAL = 0.25


@contextmanager
def progress_line(iterations: int) -> Iterator[Callable[[Run], None]]:
    """A callback for `Trainer.fit` that rewrites one line, and ends it when the run is over."""
    due, line = thread_time() + QUIET_FOR, ""

    def show(run: Run) -> None:
        nonlocal due, line
        if line or thread_time() >= due:
            line = f"\rIteration {len(run.costs) - 1} of {iterations}: J = {run.costs[-1]:<12.6f}"
        if line and thread_time() >= due:
            print(line, end="", flush=True)
            due = thread_time() + INTERVAL

    try:
        yield show
    finally:
        if line:
            print(line)
