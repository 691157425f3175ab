"""Answers that are code, run in the sandbox on the cases that were stored with the paper."""

import contextlib
import textwrap
from collections.abc import Iterator
from pathlib import Path

import msgspec

from grader.checks.compare import assert_close
from grader.checks.failures import Outcome, StudentError
from grader.course.assignment import Assignment
from grader.course.course import Course
from grader.errors import GraderFault
from grader.exams.marking.verdicts import mistaken
from grader.grading.result import Verdict
from grader.questions.answers import CODE_PRELUDE, agree
from grader.questions.plain import thaw
from grader.questions.records import CodeKey
from grader.sandbox.conversation import Conversation
from grader.sandbox.guest import Guest
from grader.sandbox.lane import Lanes
from grader.sandbox.launcher import ForkServer
from grader.sandbox.proof import prove_confinement
from grader.sandbox.remote import Handle
from grader.sandbox.settings import Mode
from grader.text import printable

_MODULE = "answer"


class _OneFile(Assignment):
    """The exam as the sandbox sees it: a single module, of which nothing is known in advance."""

    @property
    def exports(self) -> dict[str, str]:
        return {}


class CodeRunner:
    """Each process opens its own lane, when it first has code to run."""

    def __init__(self, lanes: Lanes, exam: Assignment) -> None:
        self._lanes, self._limits = lanes, exam.settings.limits

    @property
    def server(self) -> ForkServer:
        return self._lanes.server

    def __call__(self, key: CodeKey, source: str) -> Verdict:
        files = {f"{_MODULE}.py": f"{CODE_PRELUDE}{textwrap.dedent(source)}\n".encode(errors="replace")}
        try:
            with contextlib.ExitStack() as stack:
                guest = Guest(self._lanes.main, files, self._limits)
                stack.callback(guest.stop)
                guest.load()
                return self._judge(key, guest)
        except GraderFault as fault:
            self._lanes.close()
            return Verdict(Outcome.GRADER_FAULT, for_staff=str(fault))

    def _judge(self, key: CodeKey, guest: Guest) -> Verdict:
        conversation, function, results = Conversation(guest, 0, self._limits.cpu_seconds), None, []
        with contextlib.suppress(StudentError):
            function = getattr(Handle(conversation, ["module", _MODULE], _MODULE), key.function)
        # A sheet is no editor, so code that does not even load may have suffered in the typing.
        reason = guest.problems[0].message if guest.problems else f"It does not define a function `{key.function}`."
        unloaded = Verdict(Outcome.PENDING, f"The code could not be run. {reason}")
        if type(function) is not Handle:
            return unloaded
        try:
            results = [function(*thaw(case)) for case in key.arguments]
            for case, (got, want) in enumerate(zip(results, thaw(key.expected), strict=True), 1):
                assert_close(got, want, name=f"the result of case {case}")
        except StudentError as error:
            broken = any(problem.kind in ("syntax", "import", "file") for problem in guest.problems)
            return unloaded if broken else Verdict(error.outcome, printable(str(error)))
        except GraderFault:
            raise
        except Exception as error:  # As in a check, whatever a result causes means that it is wrong.
            slips = (mistaken(slip) for slip in key.slips if agree(results, thaw(slip.value)))
            verdict = next(slips, Verdict(Outcome.WRONG))
            verdict.message, verdict.for_staff = "The function gives a wrong result.", printable(str(error))
            return verdict
        return Verdict(Outcome.PASSED)


@contextlib.contextmanager
def code_runner(course: Course, exam: Assignment, mode: Mode, *private: Path) -> Iterator[CodeRunner]:
    settings = msgspec.structs.replace(exam.settings, modules=[f"{_MODULE}.py"], packages=["numpy"])
    hosted = _OneFile(exam.slug, settings, exam.public_dir, exam.solution_dir)
    protected = course.staff_only(exam, *private)
    with contextlib.closing(ForkServer(hosted, mode, protected)) as server, contextlib.closing(Lanes(server)) as lanes:
        if mode is not Mode.NONE:
            prove_confinement(lanes.main, mode, hosted, protected)
            lanes.close()  # Or workers would inherit it, and share it.
        yield CodeRunner(lanes, hosted)
