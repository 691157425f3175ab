"""One run of `grader grade`: refuse what is unsafe, bring the gradebook up to date, and report from it."""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from grader.commands.on_cluster import open_cluster
from grader.commands.reporting import report_run
from grader.commands.shared import default_output, say, start_batch, with_progress
from grader.course.course import Course
from grader.errors import UserError
from grader.gradebook.database import only_run
from grader.gradebook.fingerprints import fingerprint
from grader.gradebook.reception import Delivered, Inputs, Reception
from grader.gradebook.register import Register
from grader.gradebook.store import open_gradebook
from grader.intake import Download
from grader.reports.folder import DRY_RUN, GRADES, OutputFolder
from grader.reports.reveal import Reveal, refuse_while_open
from grader.sandbox.launcher import choose_mode
from grader.sandbox.settings import ONE_THREAD, Mode
from grader.text import counted, one_line

if TYPE_CHECKING:
    from grader.gradebook.changes import Grades

_DRY = "This was a dry run, so the gradebook is unchanged."


class Options(NamedTuple):
    """Those of the command, by the same names."""

    submissions: Path | None
    out: Path | None
    roster: Path | None
    times: Path | None
    on_time: bool
    whole_class: bool
    dry_run: bool
    keep_higher: bool
    again: bool
    correct: tuple[str, ...]
    scheduler: str | None
    author: str
    jobs: int | None
    reveal: bool
    reveal_to: tuple[str, ...]
    no_sandbox: bool


class _Tally(NamedTuple):
    students: set[str]  # Those whom the run reports on.
    graded: int
    unchanged: int
    remarks: list[str]


class GradingRun:
    def __init__(self, course: Course, slug: str, options: Options) -> None:
        os.environ.update(ONE_THREAD)
        self.course, self.slug, self.assignment, self.options = course, slug, course.assignment(slug), options
        describes_download = options.roster or options.times or options.on_time or options.whole_class
        if options.submissions is None and (describes_download or not self.assignment.is_exam):
            raise click.UsageError("Missing argument 'SUBMISSIONS'.")
        if options.correct and not self.assignment.settings.sections:
            raise click.UsageError("--correct is for an exam.")
        if options.scheduler is not None and self.assignment.is_exam:
            raise click.UsageError("--scheduler is for code. An exam or project is marked in seconds on one machine.")
        if options.scheduler is not None and options.no_sandbox:
            raise click.UsageError("--scheduler needs the sandbox, which keeps student code from the cluster's keys.")
        self.mode = None if self.assignment.is_exam else choose_mode(sandbox=not options.no_sandbox)
        if options.submissions and self.assignment.is_exam:
            self._adapt_to_sheets(options.submissions)
        self.out = self._output_path()
        self.private = [path for path in (options.submissions, self.out, options.roster, options.times) if path]

    def run(self, started: float) -> int:
        """Returns the number of grader faults."""
        options, slug = self.options, self.slug
        with contextlib.ExitStack() as stack:
            if not options.dry_run:
                stack.enter_context(only_run(self.course, slug))
            book = stack.enter_context(open_gradebook(self.course, trial=options.dry_run))
            register = Register(self.course, book)
            self._refuse_unsafe(register)
            reception = self._receive(register)
            folder = stack.enter_context(contextlib.closing(OutputFolder(self.out, slug))) if self.out else None
            if self.mode and reception:
                tally = self._grade_code(reception, self.mode)
            elif not (tally := self._mark_sheets(register, reception)).students:
                say(*[_DRY] * options.dry_run)
                return 0
            del reception  # Here and below, what is done with makes room for what comes next.
            # Only now, since this imports NumPy, which a batch does beside the starting fork server.
            from grader.gradebook.changes import grades, keep_higher_scores

            if options.keep_higher:
                kept = keep_higher_scores(Register(self.course, book), slug, tally.students, options.author)
                say(f"Kept an earlier, higher score for {counted(kept, 'student')}.")
            added = register.added_since()
            earlier = grades(register.as_loaded(), self._at_stake(register, added))
            if added - {"gradings"}:
                del register
                register = Register(self.course, book)
            faults = self._report(register, folder, tally, earlier)
            book.finish_run(slug)

        reused = f" For {tally.unchanged} more, the stored result stands." if tally.unchanged else ""
        confined = f" ({self.mode.value})" if self.mode else ""
        say(f"Checked {counted(tally.graded, 'submission')} in {time.monotonic() - started:.1f} s{confined}.{reused}")
        say(*[_DRY] * options.dry_run, *[f"Open {self.out}/index.html"] * bool(self.out))
        return faults

    def _adapt_to_sheets(self, submissions: Path) -> None:
        from grader.commands.exam_marking import is_typed, keys_would_replace_work

        if is_typed(self.assignment, submissions):  # It was sat in the room.
            self.options = self.options._replace(on_time=True)
        if not self.options.dry_run and keys_would_replace_work(self.course, self.assignment, submissions):
            self.options = self.options._replace(dry_run=True)
            say("These are the keys, and the gradebook holds students' own sheets, so this will be a dry run.")

    def _output_path(self) -> Path | None:
        options = self.options
        if out := options.out or (None if options.dry_run else default_output(self.course, self.slug)):
            self.course.refuse_inside(out)
            if options.submissions and out.resolve().is_relative_to(options.submissions.resolve()):
                raise UserError(
                    f"{out} is inside the submissions, where it would be taken for a student. Put it elsewhere."
                )
        return out

    def _refuse_unsafe(self, register: Register) -> None:
        options, slug, out = self.options, self.slug, self.out
        if options.reveal:
            refuse_while_open(register, slug)
        if slug not in register.slugs:
            if not (options.submissions or options.correct):
                raise UserError(f"No sheet of {slug} is stored yet. Run `grader grade {slug} SUBMISSIONS`.")
        elif options.dry_run and out and (out / GRADES).exists() and not (out / DRY_RUN).exists():
            raise UserError(f"{out} holds a real run's files, which a dry run must not replace. Leave out `--out`.")

    def _receive(self, register: Register) -> Reception | None:
        options, assignment = self.options, self.assignment
        if (path := options.submissions) is None:
            return None

        def opened(known_ids: Collection[str]) -> Delivered:
            if not assignment.is_exam:
                return Download(path, assignment.settings.modules, known_ids, assignment.exports)
            from grader.commands.exam_marking import open_download

            return open_download(assignment, path, known_ids)

        inputs = Inputs(opened, options.roster, options.times, options.on_time, options.whole_class)
        return Reception(register, self.slug, inputs)

    def _grade_code(self, reception: Reception, mode: Mode) -> _Tally:
        current = fingerprint(self.assignment, mode)
        with contextlib.ExitStack() as stack:
            address = self.options.scheduler  # Tried first, so that a wrong one leaves no unfinished run.
            cluster = None if address is None else stack.enter_context(open_cluster(self.course, address))
            keys = reception.begin(None if self.options.again else current)
            say(*reception.remarks)
            if keys:
                key = self.course.key_for(self.slug)
                batch = stack.enter_context(start_batch(self.course, self.assignment, key, mode, *self.private))
                for check_id, reason in batch.faulty.items():
                    click.echo(one_line(f"The reference fails {check_id}, {reason}", 1000), err=True)
                from grader.gradebook.run import grade_and_store

                elsewhere = cluster(batch) if cluster else None
                finished = grade_and_store(reception, batch, current, keys, self.options.jobs, elsewhere)
                for _ in with_progress(finished, len(keys), f"Grading {one_line(self.slug)}", stack):
                    pass
        return _Tally(reception.students, len(keys), len(reception.arrivals) - len(keys), reception.remarks)

    def _mark_sheets(self, register: Register, reception: Reception | None) -> _Tally:
        from grader.commands.exam_marking import mark_exam
        from grader.exams.papers.correction import correct_keys

        course, book, options = self.course, register.book, self.options
        students = reception.students if reception else {each.person.student for each in register.arrivals(self.slug)}
        say(*correct_keys(course, book, self.slug, options.correct) if options.correct else [])
        if not students:
            return _Tally(students, 0, 0, [])
        sandbox = not options.no_sandbox
        due, remarks = mark_exam(
            course, self.assignment, book, reception, self.private, options.jobs, sandbox=sandbox, again=options.again
        )
        students = students | set(due)
        return _Tally(students, len(due), len(students) - len(due), remarks)

    def _at_stake(self, register: Register, added: set[str]) -> list[str]:
        """The assignments whose grades may have moved. A sheet's grading tells its sitting, and so its deadline."""
        reaches_others = added - {"gradings"} or (added and self.assignment.is_exam)
        others = register.deadlines.due if reaches_others else {}
        return [slug for slug in register.slugs if added and (slug == self.slug or slug in others)]

    def _report(self, register: Register, folder: OutputFolder | None, tally: _Tally, earlier: Grades) -> int:
        from grader.gradebook.changes import moved_grades

        course, slug, options = self.course, self.slug, self.options
        if options.dry_run and folder:
            folder.write(DRY_RUN, b"")
        remarks = [*[_DRY] * options.dry_run, *tally.remarks]
        shown, own = Reveal.to(register, slug, options.reveal, options.reveal_to), earlier.pop(slug, {})
        faults = report_run(
            course, self.assignment, register, folder, shown, options.jobs, tally.students, remarks, own
        )
        say(*moved_grades(earlier, register))
        return faults
