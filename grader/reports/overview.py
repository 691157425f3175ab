"""What a class got wrong, gathered one student at a time."""

import collections
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.checks.failures import Outcome
from grader.grading.result import Check, Diagnosis, Result, Timing
from grader.reports.items import Attempt, Item, attempts_in
from grader.reports.leaderboard import Standings

_LISTED = 10
_MOST_FAIL, _ENOUGH_TO_TELL = 0.8, 5


class Glance(NamedTuple):
    """The little of a result that the class page needs."""

    edition: int
    missed: list[int]  # By position among the checks, as below.
    unwritten: list[int]
    mistakes: list[Diagnosis]
    answers: dict[int, tuple[str, str]]  # An unexplained wrong answer's label, and its message.
    timings: dict[int, Timing]
    pseudonym: str
    attempts: Sequence[Attempt] = ()  # At an exam, whose students do not share their checks.

    @classmethod
    def at(cls, result: Result, edition: int) -> "Glance | None":
        mistakes = list(dict.fromkeys(check.verdict.diagnosis for check in result.checks if check.verdict.diagnosis))
        if result.paper:
            return cls(edition, [], [], mistakes, {}, {}, "", attempts_in(result))
        if not result.checks or any(check.score is None or check.check.label for check in result.checks):
            return None
        verdicts = dict(enumerate(check.verdict for check in result.checks))
        unwritten = [at for at, verdict in verdicts.items() if verdict.outcome is Outcome.NOT_ATTEMPTED]
        return cls(
            edition,
            [at for at, verdict in verdicts.items() if verdict.outcome is not Outcome.PASSED],
            unwritten,
            mistakes,
            {at: (verdict.answer, verdict.message[:300]) for at, verdict in verdicts.items() if verdict.answer},
            {at: verdict.timing for at, verdict in verdicts.items() if verdict.timing},
            result.pseudonym,
        )


@dataclass
class CheckRate:
    check: Check
    taken: int = 0
    unwritten: int = 0
    missed_by: list[int] = field(default_factory=list)  # Students are positions among the page's rows.

    @property
    def passed(self) -> int:
        return self.taken - len(self.missed_by)

    @property
    def share(self) -> float:
        return self.passed / self.taken

    @property
    def nearly_all_fail(self) -> bool:
        attempted = self.taken - self.unwritten
        return attempted >= _ENOUGH_TO_TELL and attempted - self.passed >= _MOST_FAIL * attempted


class AlikeAnswers(NamedTuple):
    students: list[int]
    checks: list[Check]
    message: str


class Overview:
    def __init__(self) -> None:
        self.graded = 0
        self.rates: dict[str, CheckRate] = {}
        self.items: dict[str, Item] = {}
        self.kernels: dict[str, Standings] = {}
        self._checks: dict[int, list[Check]] = {}  # Stored results may be from before the checks changed.
        self._mistakes: dict[Diagnosis, list[int]] = collections.defaultdict(list)
        self._answers: dict[tuple[str, str], AlikeAnswers] = {}

    def knows(self, edition: int) -> bool:
        return edition in self._checks

    def learn(self, edition: int, checks: list[Check]) -> None:
        self._checks[edition] = checks
        for check in checks:
            self.rates.setdefault(check.id, CheckRate(check))

    def add(self, student: int, glance: Glance) -> None:
        """In the order of the rows, so that ties do not follow the workers' timing."""
        checks = [] if glance.attempts else self._checks[glance.edition]
        self.graded += 1
        for attempt in glance.attempts:
            self.items.setdefault(attempt.id, Item(attempt.id, attempt.title)).add(student, attempt)
        for check in checks:
            self.rates[check.id].taken += 1
        for at in glance.missed:
            self.rates[checks[at].id].missed_by.append(student)
        for at in glance.unwritten:
            self.rates[checks[at].id].unwritten += 1
        for mistake in glance.mistakes:
            self._mistakes[mistake].append(student)
        for at, (label, message) in glance.answers.items():
            alike = self._answers.setdefault((checks[at].id, label), AlikeAnswers([], [checks[at]], message))
            alike.students.append(student)
        for at, timing in glance.timings.items():
            standings = self.kernels.setdefault(checks[at].id, Standings(checks[at], timing.full, timing.zero))
            standings.add(glance.pseudonym, timing)

    def mistakes(self) -> list[tuple[Diagnosis, list[int]]]:
        return sorted(self._mistakes.items(), key=lambda item: (-len(item[1]), item[0].name))[:_LISTED]

    def alike(self) -> list[AlikeAnswers]:
        """The same students, alike on several checks, are one group."""
        groups: dict[tuple[int, ...], AlikeAnswers] = {}
        for found in self._answers.values():
            if len(found.students) > 1:
                groups.setdefault(tuple(found.students), found._replace(checks=[])).checks.extend(found.checks)
        return sorted(groups.values(), key=lambda group: -len(group.students))[:_LISTED]
