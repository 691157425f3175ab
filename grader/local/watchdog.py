"""Ending an endless loop inside this process, with a thread and Ctrl-C's signal, which every system has."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from types import FrameType

_TICK_SECONDS = 0.05
_ATTEMPTS = 60
_DEBUGGERS = ("pydevd", "debugpy", "pudb", "ipdb")  # Time at one of their breakpoints is not a loop.


class Stopped(BaseException):
    """Not an Exception, so that `except Exception` in a student's loop lets it through."""


class Watchdog:
    def __init__(self) -> None:
        self.interrupted = False  # By a real Ctrl-C.
        self._deadline: tuple[float, float, float] | None = None
        self._on_timeout: Callable[[FrameType | None, bool], str] = lambda _frame, _waiting: ""
        self._firing = self._waiting = False
        self._message = ""
        self._terminal = os.dup(2)  # pytest is about to capture the original.
        self._exit = os._exit
        self._usable = threading.current_thread() is threading.main_thread()
        if self._usable:
            threading.Thread(target=self._watch, daemon=True).start()

    def arm(self, seconds: float, on_timeout: Callable[[FrameType | None, bool], str]) -> None:
        """`on_timeout` gets the running frame and whether it was only waiting, and returns what to say."""
        if self._usable:
            signal.signal(signal.SIGINT, self._handle)  # Each time, since pdb puts in its own.
        self._on_timeout = on_timeout
        self._deadline = seconds, time.process_time(), time.monotonic()

    def disarm(self) -> None:
        self._deadline = None

    def _watch(self) -> None:
        attempts, last = 0, None
        while True:
            time.sleep(_TICK_SECONDS)
            deadline = self._deadline
            if deadline is None or any(name in sys.modules for name in _DEBUGGERS):
                continue
            seconds, cpu_start, wall_start = deadline
            used = time.process_time() - cpu_start
            self._waiting = used <= seconds
            if self._waiting and time.monotonic() - wall_start - used <= 3 * seconds + 2:
                continue
            attempts, last = attempts + 1 if deadline is last else 1, deadline
            if attempts > _ATTEMPTS:
                advice = "It would not stop, so this run ends here. Look for a bare `except:` inside a loop."
                os.write(self._terminal, f"\n{self._message} {advice}\n".encode())
                self._exit(1)
            self._firing = True
            if hasattr(signal, "pthread_kill"):
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
            else:
                signal.raise_signal(signal.SIGINT)

    def _handle(self, _signal: int, frame: FrameType | None) -> None:
        firing, self._firing = self._firing, False
        if not firing:
            self.interrupted = True
            raise KeyboardInterrupt
        if self._deadline:
            self._message = self._on_timeout(frame, self._waiting)
            raise Stopped(self._message)
