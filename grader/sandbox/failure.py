"""Turning whatever student code raised into a record."""

import itertools
import os
import re
import traceback
from collections.abc import Iterable
from types import FrameType

from grader.checks.failures import Location, Outcome, StudentError
from grader.sandbox.protocol import Failure
from grader.sandbox.wire import TooLarge
from grader.text import counted, did_you_mean, printable

MAX_FRAMES = 8
# A handout's folder also holds the checks and the runtime, and often an environment.
_NOT_THEIRS = re.compile(r"^(grader/|(test_public|conftest|drivers)\.py$)|(site|dist)-packages/|^\.")


class Unavailable(Exception):
    """The submission has no such function or class."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


def timed_out(seconds: float, *, waiting: bool) -> StudentError:
    limit = counted(seconds, "second")
    spent = f"waiting for more than {limit}" if waiting else f"{limit} of CPU time"
    return StudentError(Outcome.TIMED_OUT, f"Your code was stopped after {spent}.")


def describe(error: BaseException, folder: str) -> Failure:
    if isinstance(error, Unavailable):
        return error.failure
    if isinstance(error, TooLarge):
        return Failure("wrong", f"The result is too large to check: {error}.")
    stack = own_frames(traceback.walk_tb(error.__traceback__), folder)
    if isinstance(error, NotImplementedError):
        where = f"`{stack[-1].function}`" if stack else "This"
        return Failure("not attempted", f"{where} is not written yet.", stack=stack)
    summary = summarise(error, folder)
    if isinstance(error, MemoryError) or (isinstance(error, RuntimeError) and "can't allocate memory" in summary):
        return Failure("out of memory", summary, stack=stack)
    return Failure("crashed", summary, [kind.__name__ for kind in type(error).__mro__], stack)


def summarise(error: BaseException, folder: str) -> str:
    try:
        text = str(error)
        if isinstance(error, AttributeError) and error.name:
            hint = did_you_mean(error.name, dir(error.obj))
            text += f".{hint}" if hint else ""
    except BaseException:
        text = ""
    return printable(f"{type(error).__name__}: {text}".removesuffix(": ").replace(folder + os.sep, ""), 600)


def own_file(path: str, folder: str) -> str | None:
    """The name of one of the student's files within their folder, or None for any other path."""
    if not path.startswith(folder + os.sep):
        return None
    name = path[len(folder) + 1 :].replace(os.sep, "/")
    return None if _NOT_THEIRS.search(name) else name


def own_frames_at(frame: FrameType | None, folder: str) -> list[Location]:
    """Where running code is, given its innermost frame."""
    return own_frames(reversed(list(traceback.walk_stack(frame))), folder)


def own_frames(frames: Iterable[tuple[FrameType, int]], folder: str) -> list[Location]:
    """The innermost frames in the student's files, with each run of recursive calls shown once."""
    locations = (
        Location(file, line or 0, frame.f_code.co_name)
        for frame, line in frames
        if (file := own_file(frame.f_code.co_filename, folder))
    )
    return [location for location, _ in itertools.groupby(locations)][-MAX_FRAMES:]
