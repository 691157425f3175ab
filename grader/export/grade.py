"""What is exported for each student, and how staff are told about the exceptions."""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from grader.intake.people import Envelope, Person


class Grade(NamedTuple):
    person: Person
    envelope: Envelope | None
    score: float | None  # None leaves the student's cell alone.
    max_score: float
    comment: str = ""  # Plain text.
    listed_time: datetime | None = None  # What the worksheet said when the work was graded.


class Feedback(NamedTuple):
    """Made on demand, since a file holds only one of them."""

    html: Callable[[], bytes]
    text: Callable[[], str]


class Remarks:
    """One line for each kind of exception, with everyone that it concerns."""

    def __init__(self) -> None:
        self._about: dict[str, list[str]] = defaultdict(list)

    def add(self, remark: str, *who: str) -> None:
        self._about[remark].extend(who)

    def lines(self) -> list[str]:
        return [f"{text} ({len(who)}): {'; '.join(who)}." if who else text for text, who in self._about.items()]
