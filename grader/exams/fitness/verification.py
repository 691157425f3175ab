"""Whether an exam is fit to release: each question screened, and then sat with its own keys and mistakes."""

import contextlib
from collections.abc import Generator, Iterator

import numpy as np

from grader.checks.failures import Outcome
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.errors import GraderFault, UserError
from grader.exams.answers.keys import key_sheet, slip_entry
from grader.exams.answers.sheet import read_sheet, write_sheet
from grader.exams.fitness.screening import Screening, screen
from grader.exams.marking.code import code_runner
from grader.exams.marking.parts import Handed, mark_sheet
from grader.exams.marking.verdicts import RunCode, no_code
from grader.exams.papers.drawing import Drawer
from grader.exams.papers.pools import generators_in
from grader.exams.papers.printing import can_print, pdfs
from grader.grading.pool import run_tasks, worker_count
from grader.questions.face import face_of
from grader.questions.records import CodeKey, Paper, Question, RubricKey
from grader.reports.markdown import render
from grader.sandbox.settings import Mode

_SAT = 3  # Variants of each question.


class ExamVerification:
    def __init__(self, course: Course, exam: Assignment) -> None:
        self._course, self._exam = course, exam
        self.drawer = Drawer(course, exam, warm=False)
        self.generators = generators_in(self.drawer.pools)
        self.screenings: list[Screening] = []
        self.problems: list[str] = []

    def screen(self, variants: int, jobs: int | None) -> Generator[Screening, None, None]:
        seed = list(self._course.key_for(self._exam.slug))
        for generator in self.generators:
            with contextlib.suppress(UserError):  # The screening reports it. This loads its packages just once.
                self.drawer.variant(generator, "first")

        def one(at: int) -> Screening:
            return screen(self.generators[at], variants, np.random.default_rng([at, *seed]))

        finished = run_tasks(range(len(self.generators)), worker_count(jobs), lambda _: one)
        with contextlib.closing(finished):
            for at, found in finished:
                if found is None:
                    raise GraderFault(f"A worker died while drawing {self.generators[at].id}.")
                self.screenings.append(found)
                yield found
        self.screenings.sort(key=lambda found: found.id)

    @property
    def has_code(self) -> bool:
        samples = (question for found in self.screenings for question in found.samples)
        return any(isinstance(part.key, CodeKey) for question in samples for part in question.parts)

    def sit(self, mode: Mode | None) -> None:
        with code_runner(self._course, self._exam, mode) if mode else contextlib.nullcontext(no_code) as run_code:
            for found in self.screenings:
                problems = (problem for question in found.samples[:_SAT] for problem in _mismarked(question, run_code))
                found.problems += dict.fromkeys(problems)
        self.problems += [f"{found.id}: {problem}" for found in self.screenings for problem in found.problems]
        questions = [question for found in self.screenings for question in found.samples[:1]]
        try:
            render(self.drawer.instructions)
            if can_print():
                list(pdfs([face_of(Paper("SAMPLE", 0, None, self.drawer.instructions, questions))]))
        except UserError as error:
            self.problems.append(str(error))


def _mismarked(question: Question, run_code: RunCode) -> Iterator[str]:
    """Through the written sheet, as a student's answers go."""
    paper = Paper("SAMPLE", 0, None, "", [question])
    checks = mark_sheet(paper, Handed(read_sheet(key_sheet(paper))), (), run_code).result.checks
    for at, ((label, _, part), check) in enumerate(zip(paper.labelled(), checks, strict=True)):
        if isinstance(part.key, RubricKey):
            continue
        if check.verdict.outcome is not Outcome.PASSED:
            yield f"The key of `{part.name}` is {check.verdict.outcome.value}. {check.verdict.message}"
        for slip in [] if isinstance(part.key, CodeKey) else part.key.slips:
            sheet = read_sheet(write_sheet(face_of(paper), {label: slip_entry(slip, part.key)}))
            verdict = mark_sheet(paper, Handed(sheet), (), run_code).result.checks[at].verdict
            if verdict.outcome is not Outcome.NOT_ATTEMPTED and not (
                verdict.diagnosis and verdict.diagnosis.name == slip.name
            ):
                yield f"The mistake `{slip.name}` in `{part.name}` is not recognised. {verdict.message}"
