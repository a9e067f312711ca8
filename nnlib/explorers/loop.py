"""The live loop: an explorer works on its own thread, and the newest request always wins."""

import threading
import time
from collections import deque
from collections.abc import Callable

from nnlib.training.threads import one_blas_thread

IDLE_SECONDS = 30  # a thread waits this long for more work before it ends


class Superseded(BaseException):
    """Ends an update that nobody wants any more. `except Exception` must not swallow it."""


class Loop:
    """Runs the queued actions in order, then `update`, whenever it is asked to."""

    def __init__(self, update: Callable[[], None], report: Callable[[Exception], None]) -> None:
        self._update, self._report = update, report
        self._state = threading.Condition()
        self._actions: deque[Callable[[], object]] = deque()
        self._wanted = self._busy = self._animating = self._alive = self._closed = False
        self._watched = True
        self._last_beat = 0.0

    def request(self, action: Callable[[], object] | None = None) -> None:
        """Ask for an update, after this action. An update under way ends at its next checkpoint."""
        with self._state:
            if self._closed:
                return
            if action:
                self._actions.append(action)
            self._wanted = True
            self._state.notify_all()
            if not self._alive:
                self._alive = True
                threading.Thread(target=self._work, name="nnlib explorer", daemon=True).start()

    def checkpoint(self) -> None:
        """Leave the current update if a newer one is wanted."""
        if self._interrupted():
            raise Superseded

    def pace(self, seconds: float) -> None:
        """Hold an animation to one frame in this time, and still while nobody can see it."""
        with self._state:
            self._animating = True
            self._state.notify_all()
            self._state.wait_for(self._interrupted, self._last_beat + seconds - time.monotonic())
            self._state.wait_for(lambda: self._watched or self._interrupted())
        self._last_beat = time.monotonic()
        self.checkpoint()

    def set_watched(self, watched: bool) -> None:
        with self._state:
            self._watched = watched
            self._state.notify_all()

    def wait(self, timeout: float | None = None, or_animating: bool = False) -> bool:
        """Block until there is nothing left to do. False if the time ran out first."""

        def settled() -> bool:
            return not self._wanted and (not self._busy or (or_animating and self._animating))

        with self._state:
            return self._state.wait_for(settled, timeout)

    def close(self) -> None:
        with self._state:
            self._closed, self._wanted = True, False
            self._state.notify_all()

    def _interrupted(self) -> bool:
        return self._wanted or self._closed

    def _work(self) -> None:
        while self._take_request():
            try:
                with one_blas_thread():  # idle ones spin, on the core that the browser needs
                    while self._actions:
                        self._actions.popleft()()
                    self._update()
            except Superseded:
                pass
            except Exception as error:  # on a thread, it would otherwise show nowhere
                self._actions.clear()
                self._report(error)

    def _take_request(self) -> bool:
        with self._state:
            self._busy = self._animating = False
            self._state.notify_all()
            self._state.wait_for(self._interrupted, IDLE_SECONDS)
            self._alive = self._busy = self._wanted
            self._wanted = False
            return self._busy
