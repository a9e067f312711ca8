"""One BLAS thread while training.

The products are too small to gain much from more. On a shared server the extra threads fight and
slow everyone down, and their number would change the rounding, and so the result.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock

from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)  # finding the libraries takes milliseconds
_limit = ExitStack()
_lock = Lock()
_holders = 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit is process-wide, so the first thread in sets it and the last out lifts it."""
    global _holders
    with _lock:
        if _holders == 0:
            _limit.enter_context(_controller().limit(limits=1, user_api="blas"))
        _holders += 1
    try:
        yield
    finally:
        with _lock:
            _holders -= 1
            if _holders == 0:
                _limit.close()
