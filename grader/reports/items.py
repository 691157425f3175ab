"""How hard each question of an exam was, and how well it told strong students from weak ones."""

import collections
import statistics
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.grading.result import Result

_ENOUGH_TO_TELL = 10


class Attempt(NamedTuple):
    """One student on one question."""

    id: str
    title: str
    share: float | None  # Of its points. None while it waits for staff, or if it was dropped.
    rest: float | None  # The same, for all else on their paper that has been marked.


def attempts_in(result: Result) -> list[Attempt]:
    by_question = collections.defaultdict(list)
    for check in result.checks:
        by_question[check.check.id.partition("::")[0], check.check.title].append(check)
    marked = {
        question: (sum(check.score or 0 for check in checks), sum(check.check.points for check in checks))
        for question, checks in by_question.items()
        if all(check.score is not None for check in checks)
    }
    earned, worth = (sum(pair[side] for pair in marked.values()) for side in (0, 1))
    attempts = []
    for question in by_question:
        own, points = marked.get(question, (0, 0))
        rest = (earned - own) / (worth - points) if worth - points > 1e-6 else None
        attempts.append(Attempt(*question, own / points if points else None, rest))
    return attempts


@dataclass
class Item:
    id: str
    title: str
    students: list[int] = field(default_factory=list)  # Positions among the page's rows.
    _marked: list[Attempt] = field(default_factory=list)

    def add(self, student: int, attempt: Attempt) -> None:
        self.students.append(student)
        self._marked += [attempt] * (attempt.share is not None)

    @property
    def marked(self) -> int:
        return len(self._marked)

    @property
    def mean(self) -> float | None:
        return statistics.fmean(attempt.share or 0 for attempt in self._marked) if self._marked else None

    @property
    def discrimination(self) -> float | None:
        """The correlation with the rest of the paper."""
        pairs = [(round(each.share or 0, 6), round(each.rest, 6)) for each in self._marked if each.rest is not None]
        if len(pairs) < _ENOUGH_TO_TELL or any(len(set(side)) == 1 for side in zip(*pairs, strict=True)):
            return None
        return statistics.correlation([own for own, _ in pairs], [rest for _, rest in pairs])
