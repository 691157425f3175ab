"""What `grader release` does for an exam or a project."""

import contextlib
from pathlib import Path
from typing import Literal, NamedTuple

from grader.authoring.handout_page import render_handout
from grader.commands.shared import private_folder, say, say_kept, with_progress
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.errors import UserError
from grader.exams.papers import issuing
from grader.exams.papers.drawing import Drawer
from grader.exams.papers.printing import can_print
from grader.exams.papers.projects import rubric_markdown
from grader.gradebook.database import only_run
from grader.gradebook.marks import Signature
from grader.gradebook.store import open_gradebook
from grader.intake.roster import read_roster
from grader.reports.folder import Layout
from grader.text import counted


class Wanted(NamedTuple):
    roster: Path | None
    resit: int
    due: str | None
    spares: int
    practice: int
    reissue: bool


def release_papers(course: Course, exam: Assignment, out: Path, wanted: Wanted, author: str, jobs: int | None) -> None:
    slug, due = exam.slug, _resit_deadline(course, exam, wanted)
    roster = read_roster(wanted.roster) if wanted.roster else []
    signature = Signature(author or "staff", "resit" if wanted.resit else "release")
    with only_run(course, slug), open_gradebook(course) as book:
        if wanted.resit and not book.issues(slug):
            raise UserError(f"No paper of {slug} has been issued, so there is nothing to resit.")
        students = issuing.student_orders(course, book, slug, roster, wanted.resit + 1, reissue=wanted.reissue)
        batches = {
            issuing.STUDENTS: students,
            issuing.SPARES: issuing.spare_orders(book, slug, wanted.spares, wanted.resit + 1, reissue=wanted.reissue),
            issuing.PRACTICE: [issuing.Order(number=at) for at in range(1, wanted.practice + 1)],
        }
        for layout, orders in ((layout, orders) for layout, orders in batches.items() if orders):
            with contextlib.ExitStack() as stack:
                release = issuing.Release(course, exam, layout, orders, private_folder(out))
                stack.callback(release.folder.close)
                for _ in with_progress(release.write(jobs), len(orders), "Writing papers", stack):
                    pass
                if layout is not issuing.PRACTICE:
                    release.store(book, roster if layout is issuing.STUDENTS else [], signature, due)
                say_kept(release.folder.commit())
            _report(exam, release, layout, orders, out)
    if not can_print():
        say("There are no PDFs, since ml-grader was installed without its `pdf` extra.")


def release_quiz(course: Course, exam: Assignment, out: Path, lms: Literal["moodle", "canvas"], variants: int) -> None:
    from grader.exams.papers.quiz import Pool, write_quiz

    drawer = Drawer(course, exam)
    pools = [
        Pool(section.title, section.draw, [drawer.distinct_variants(each, variants) for each in generators])
        for section, generators in drawer.pools
    ]
    quiz = write_quiz(lms, exam.slug, exam.settings.title, pools)
    path = private_folder(out) / quiz.file_name
    path.touch(mode=0o600)
    path.write_bytes(quiz.content)
    say(*quiz.remarks, f"Wrote {path}. It holds the keys, so never give it to students.")


def release_project(course: Course, project: Assignment, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    path, documents = out / f"{project.slug}.html", [project.instructions, rubric_markdown(project)]
    path.write_text(render_handout(course.title, project.settings.title, "", documents), encoding="utf-8")
    say(f"Wrote {path}, with the instructions and the rubric. Give it to students.")


def _resit_deadline(course: Course, exam: Assignment, wanted: Wanted) -> str:
    deadlines = course.deadlines
    if wanted.due is None:
        if wanted.resit and wanted.roster and exam.slug in deadlines.due:
            raise UserError(
                f"{exam.slug} has a due date, after which a resit would be late. Give its own with `--due`."
            )
        return ""
    if exam.slug not in deadlines.due:
        raise UserError("`--due` is for the resit of an exam that has a due date in course.yaml.")
    return deadlines.extended_to(exam.slug, wanted.due).isoformat()


def _report(exam: Assignment, release: issuing.Release, layout: Layout, orders: list[issuing.Order], out: Path) -> None:
    papers, *keys = (out / folder for folder in layout.folders)
    say(f"Wrote {counted(len(orders), 'paper')} to {papers}.")
    if known := sum(bool(order.stored) for order in orders):
        say(f"{known} had been issued before, and are as they were then. To draw them afresh, add `--reissue`.")
    if keys:
        say(f"Their keys and worked solutions are in {keys[0]}, for staff only.")
    elif sum(min(pool.section.draw, len(pool.generators)) for pool in release.pools) < sum(
        section.draw for section in exam.settings.sections
    ):
        say("They come with solutions, and so leave out the questions whose solution would also answer the exam.")
