"""One BLAS thread while training.

The products are too small to gain much from more. On a shared server the extra threads fight and
slow everyone down, and their number would change the rounding, and so the result.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock

from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)  # finding the libraries takes milliseconds
_lock = Lock()
_restorers: list[Callable[[], None]] = []  # one for each holder; the first knows the original limit


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit is often process-wide, so when holders overlap, only the last one out lifts it."""
    with _turn():
        _restorers.append(_controller().limit(limits=1, user_api="blas").restore_original_limits)
    try:
        yield
    finally:
        with _turn():
            restore = _restorers.pop()
            if not _restorers:
                restore()


@contextmanager
def _turn() -> Iterator[None]:
    """This thread's turn to change the limit."""
    with _lock:
        yield
        # threadpoolctl 3.8 ignores all other threads until this one leaves a `with` block.
        with _controller().limit():
            pass
