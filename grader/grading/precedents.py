"""Verdicts that a class has reached before.

A check's inputs are seeded, so its course depends on nothing but the replies that it gets. A submission whose replies
equal an earlier one's, byte for byte, is sent the same requests and gets the same verdict without the check being run.
"""

import collections
import hashlib
from collections.abc import Callable
from typing import Any

import msgspec

from grader.checks.failures import Outcome
from grader.grading.trial import Trial
from grader.sandbox.conversation import Conversation

_MOST_OF_A_KIND = 16  # Of one check, with one outcome.
_MAX_COURSE_BYTES, _MAX_BYTES = 1 << 20, 32 << 20


_Exchange = tuple[bytes, bytes | Exception]


class Remembering(Conversation):
    """When a check has to be run after all, it is first given the replies that have come already."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.course: list[_Exchange] | None = []  # None once it is too long to keep.
        self.ahead: collections.deque[_Exchange] = collections.deque()
        self.strayed = False
        self._size = 0

    def ask(self, message: bytes) -> bytes | Exception:
        try:
            return super().exchange(message)
        except Exception as error:
            return error

    def exchange(self, message: bytes) -> bytes:
        if self.ahead and self.ahead[0][0] != message:
            self.strayed = True
            self.ahead.clear()
        reply = self.ahead.popleft()[1] if self.ahead else self.ask(message)
        if isinstance(reply, Exception):
            self.course = None
            raise reply
        self._size += len(message) + len(reply)
        if self.course is not None and self._size <= _MAX_COURSE_BYTES:
            self.course.append((message, reply))
        else:
            self.course = None
        return reply


class Precedents:
    def __init__(self) -> None:
        # By a digest of the check and the replies so far: the next request, or how the check then ended.
        self._next: dict[bytes, bytes | Trial] = {}
        self._kept: collections.Counter[tuple[bytes, Outcome]] = collections.Counter()
        self.apply = True
        self._erratic: set[bytes] = set()
        self._size = 0

    def run(self, check: bytes, student: Remembering, attempt: Callable[[], Trial]) -> Trial | None:
        """`check` names a check and its inputs. What the child printed, and any forbidden call, is not remembered.

        None if the check did not ask what it asked before, so that the child has had calls that were not its own.
        """
        place = check
        while check not in self._erratic and isinstance(step := self._next.get(place), bytes | Trial):
            if isinstance(step, Trial):
                return _copy(step)
            student.ahead.append((step, reply := student.ask(step)))
            if isinstance(reply, Exception):
                break
            place = _after(place, reply)
        trial = attempt()
        if student.strayed or (student.ahead and not student.fatal):
            self._erratic.add(check)
            return None
        if _rests_on_replies(trial, student) and self._kept[check, trial.verdict.outcome] < _MOST_OF_A_KIND:
            self._learn(check, student.course or [], trial)
        return trial

    def _learn(self, check: bytes, course: list[_Exchange], trial: Trial) -> None:
        if self._size > _MAX_BYTES:
            return
        place = check
        for request, reply in course:
            assert isinstance(reply, bytes)
            self._size += (place not in self._next) * (len(request) + len(reply) * (not trial.passed))
            self._next.setdefault(place, request)
            place = _after(place, reply)
        self._next[place] = _copy(trial)
        self._kept[check, trial.verdict.outcome] += 1


def _rests_on_replies(trial: Trial, student: Remembering) -> bool:
    """And not on a callback, which only the running check can answer, nor on the worker's own memory or time."""
    settled = trial.passed or (trial.verdict.outcome is Outcome.WRONG and trial.verdict.stage != "unusable")
    return settled and bool(student.course) and not (student.callbacks or student.fatal)


def _after(place: bytes, reply: bytes) -> bytes:
    return hashlib.sha256(place + reply).digest()


def _copy(trial: Trial) -> Trial:
    return Trial(msgspec.structs.replace(trial.verdict), trial.evidence, trial.expected, trial.margin)
