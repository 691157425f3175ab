"""Which of a student's sheets counts, when there has been a resit. An LMS may give each sitting another id."""

from collections.abc import Sequence

from grader.exams.marking.examiner import Candidate
from grader.exams.papers.ownership import Papers
from grader.gradebook.records import Arrival, Issue, Script, now
from grader.gradebook.register import Register


class Sittings:
    def __init__(self, register: Register, slug: str, papers: Papers) -> None:
        self._book, self._slug, self._papers = register.book, slug, papers
        self.stored = {seat.person.student: seat for seat in register.seats(slug) if seat.arrival}
        self._has_resit = any(issue.sitting > 1 for issue in papers.issues.values())
        seats = self.stored.values() if self._has_resit else ()
        self._by_paper = {code: seat for seat in seats for code in papers.issued_to(seat)}

    def earlier(self, new: Candidate) -> tuple[Arrival, Script] | None:
        """The student's stored sheet."""
        seat = self.stored.get(new.student) or next(filter(None, map(self._by_paper.get, new.issued)), None)
        return (seat.arrival, seat.script) if seat and seat.arrival and seat.script else None

    def is_superseded(self, new: Candidate) -> bool:
        """Grading the first sitting's download again must not undo a resit, nor a mended paper code."""
        if not (earlier := self.earlier(new)) or earlier[0].digest == new.digest:
            return False
        old, sitting = earlier[1], new.script.sitting
        if sitting and old.sitting and sitting != old.sitting:
            return sitting < old.sitting
        came_before = any(arrival.digest == new.digest for arrival in self._history(new.student))
        return came_before and new.sat.code != old.paper and (bool(old.paper) or self._has_resit)

    def second_try(self, new: Candidate) -> Issue | None:
        """The resit paper in place of which this sheet answers the old one again, perhaps from its solutions."""
        issues = (self._papers.issues[code] for code in new.issued)
        resit = next((issue for issue in issues if 0 < new.script.sitting < issue.sitting), None)
        if resit is None or new.typed or new.sat.assigned:
            return None
        earlier, history = self.earlier(new), self._history(new.student)
        first_seen = min((arrival.stored for arrival in history if arrival.digest == new.digest), default=now())
        others = [*history, *(earlier[:1] if earlier else ())]
        had_another = any(arrival.digest != new.digest and arrival.stored < first_seen for arrival in others)
        return resit if had_another and first_seen > resit.made else None

    def _history(self, student: str) -> Sequence[Arrival]:
        return self._book.arrivals_of(self._slug, student)
