"""One assignment's grades and feedback, from the gradebook to the files that staff upload or send."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.errors import UserError
from grader.export.feedback_upload import feedback_zip_name, write_feedback_upload
from grader.export.fill import fill_in
from grader.export.grade import Feedback, Grade
from grader.export.mail_merge import write_mail_merge
from grader.gradebook.register import Register, Seat
from grader.intake.people import IdKind, Lms, Person
from grader.reports.plain import account_lines
from grader.reports.publisher import Publisher
from grader.reports.reveal import Reveal
from grader.reports.view import student_view
from grader.text import counted, one_line


class Exporter:
    def __init__(self, course: Course, assignment: Assignment, register: Register, reveal: Reveal) -> None:
        self._assignment, self._key = assignment, course.key_for(assignment.slug)
        self._reveal = reveal
        self._publisher = Publisher(course, assignment.slug, assignment.settings.title, register.book, reveal)
        self.seats = register.seats(assignment.slug)
        self.flagged = sum(bool(self._publisher.settle(seat).attention) for seat in self.seats)
        self._max_score = max(seat.grading.max_score for seat in self.seats if seat.grading)
        self._seat_of = {seat.person.student: seat for seat in self.seats}
        self._grades = [grade for grade in map(self._grade, self.seats) if grade.envelope or grade.score is not None]

    def into(self, path: Path, out: Path, column: str | None, missing_as_zero: bool) -> Iterator[str]:
        """Yields what to tell staff."""
        title, slug = self._assignment.settings.title, self._assignment.slug
        filled = fill_in(path, self._grades, title=title, slug=slug, column=column, missing_as_zero=missing_as_zero)
        target = out / filled.file_name
        if target.exists() and target.samefile(path):
            raise UserError(f"{path} is an earlier export's output. Download the file from {filled.lms.value} again.")
        out.mkdir(mode=0o700, parents=True, exist_ok=True)
        target.write_bytes(filled.content)
        yield from filled.remarks
        yield f"Wrote {target}, with {counted(filled.filled, 'grade')}."
        feedback = out / feedback_zip_name(filled.lms)
        unreached = write_feedback_upload(out, filled.lms, filled.grades, self._feedback_through_lms)
        yield from unreached
        if feedback.exists():
            yield f"Wrote {feedback}."
        if unreached or self._reveal.students or not feedback.exists() or (out / "mail-merge.csv").exists():
            yield from self.mail_merge(out, filled.grades)

    def mail_merge(self, out: Path, grades: Sequence[Grade] | None = None) -> Iterator[str]:
        scored = [grade for grade in grades or self._grades if grade.score is not None]

        def files(grade: Grade) -> dict[str, bytes]:
            return {"feedback.html": self._feedback(grade).html()} if grade.envelope else {}

        write_mail_merge(out, scored, files, self._key)
        waiting = len(self._grades) - len(scored)
        left_out = f" It leaves out {waiting} with no score yet." * bool(waiting)
        yield f"Wrote {out / 'mail-merge.csv'}, for {counted(len(scored), 'student')}.{left_out}"

    def _grade(self, seat: Seat) -> Grade:
        settled, person = self._publisher.settle(seat), seat.person
        # A participant id from another assignment is someone else's here, if anyone's.
        lasting = {kind: id for kind, id in seat.student.person.ids.items() if kind is not IdKind.MOODLE}
        own = person.ids if seat.arrival or seat.on_roster else {}
        notable = settled.account.steps or settled.account.comments or (seat.lateness and seat.lateness.days)
        return Grade(
            Person(person.student, person.name, lasting | own),
            seat.arrival.envelope if seat.arrival else None,
            settled.score,
            seat.grading.max_score if seat.grading else self._max_score,
            "\n".join(account_lines(settled.account)) if notable else "",
            seat.arrival.submitted if seat.arrival and not seat.arrival.timed_by_staff else None,
        )

    def _feedback_through_lms(self, grade: Grade) -> Feedback:
        """Only Moodle gives each member of a group their own file."""
        return self._feedback(grade, shared=bool(grade.envelope and grade.envelope.lms is not Lms.MOODLE))

    def _feedback(self, grade: Grade, *, shared: bool = False) -> Feedback:
        seat = self._seat_of[grade.person.student]
        result = self._publisher.result(seat)
        if shared and seat.arrival and seat.arrival.group:
            view = student_view(result, reveal=self._reveal.everyone)
            view.student, view.name, view.pseudonym = one_line(seat.arrival.group), "", ""
            # One member's extension and slip days are no business of the others.
            view.account = msgspec.structs.replace(view.account, lateness=[])
        else:
            view = self._publisher.view(seat, result)
        return Feedback(lambda: self._publisher.page(seat, view), lambda: self._publisher.text(view))
