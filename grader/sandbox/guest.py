"""One submission in the sandbox: loading it, calling it, and replacing its child after an accident."""

import contextlib
from collections.abc import Iterator, Mapping

import msgspec

from grader.checks.failures import Location, Outcome, StudentError
from grader.course.settings import Limits
from grader.sandbox import wire
from grader.sandbox.failure import MAX_FRAMES
from grader.sandbox.lane import Lane
from grader.sandbox.process import Process
from grader.sandbox.protocol import Failure, Kind, LoadPlan, Problem, Step, read_record
from grader.sandbox.settings import IMPORT_SECONDS, STATEMENT_SECONDS
from grader.text import one_line, printable

SCRIPT_ATTEMPTS = 4  # After this many statements have had to be stopped, only definitions are run.
LOADING_SECONDS = 60.0  # For all of a submission's children together.
MAX_PROBLEMS = 40
_MAX_STEPS = 5000


class Guest:
    def __init__(self, lane: Lane, files: Mapping[str, bytes], limits: Limits, plan: LoadPlan | None = None) -> None:
        self.problems: list[Problem] = []
        self.broke_protocol = False
        self._lane, self._files, self._limits = lane, files, limits
        self._process: Process | None = None
        self._plan = plan or LoadPlan()
        self._stopped: dict[Step, Problem] = {}
        self._loading_seconds = 0.0
        self._unloadable: StudentError | None = None

    def load(self) -> None:
        """Start the first child. Only this load is reported: it has seen no input, so it can disclose none."""
        reported = self._start()
        problems = [
            Problem(problem.kind, problem.file, problem.line, printable(problem.message, 700))
            for problem in dict.fromkeys([*self._stopped.values(), *reported])
            if problem.file in self._files
        ]
        self.problems = sorted(problems[:MAX_PROBLEMS], key=lambda problem: (problem.file, problem.line))
        if self._unloadable:
            self.problems.append(Problem("file", "", 0, str(self._unloadable)))

    def before_check(self) -> None:
        if self._process is None:
            self._start()

    def after_check(self) -> None:
        if self._process:
            # What one check left running or allocated must not be charged to the next.
            vitals = self._process.vitals()
            grown = vitals.address_space - self._loaded.address_space > (self._limits.memory_mb << 20) / 4
            if grown or vitals.exiting or vitals.threads > self._loaded.threads:
                self.stop()

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.stop()

    def _start(self) -> list[Problem]:
        while self._unloadable is None:
            self._process = process = Process(self._lane, self._files)
            self._step: Step | None = None
            try:
                with self.talking():
                    problems = self._load_in(process)
            except StudentError as error:
                self._plan_next_load(error)
            else:
                self._loaded = process.vitals()
                return problems
        return []

    def _load_in(self, process: Process) -> list[Problem]:
        process.allow(IMPORT_SECONDS if self._plan.careful else STATEMENT_SECONDS)
        self._plan.skip, self._plan.definitions_only = list(self._stopped), len(self._stopped) >= SCRIPT_ATTEMPTS
        process.channel.send(Kind.LOAD, msgspec.json.encode(self._plan))
        spent_before, waited = self._loading_seconds, 0.0
        for _ in range(_MAX_STEPS):
            kind, body = process.channel.receive()
            if kind == Kind.RESULT:
                return read_record(body, list[Problem])
            if kind == Kind.FAILURE:
                raise StudentError(Outcome.CRASHED, read_record(body, Failure).message)
            self._step = read_record(body, Step)
            waited += process.waited
            self._loading_seconds = spent_before + process.cpu_seconds() + waited
            if self._loading_seconds > LOADING_SECONDS:
                raise StudentError(Outcome.TIMED_OUT, "It took too long.")
            process.allow(IMPORT_SECONDS if self._step.is_import else STATEMENT_SECONDS)
        raise StudentError(Outcome.CRASHED, f"They have more than {_MAX_STEPS} top-level statements.")

    def _plan_next_load(self, error: StudentError) -> None:
        step = self._step
        if not self._plan.careful:
            self._plan.careful = True
        elif step is None or len(self._stopped) >= 2 * SCRIPT_ATTEMPTS or self._loading_seconds > LOADING_SECONDS:
            self._unloadable = StudentError(error.outcome, f"Your files could not be imported. {printable(str(error))}")
        elif step in self._stopped:
            self._unloadable = StudentError(Outcome.CRASHED, "Your files could not be imported.")
        else:
            message = f"This runs whenever the file is imported, and was skipped. {error}"
            self._stopped[step] = Problem("script", step.file, step.line, message)

    @contextlib.contextmanager
    def talking(self) -> Iterator[Process]:
        """Any exception leaves the child in an unknown state, so it ends the child."""
        process = self._process
        if process is None:
            raise self._unloadable or StudentError(Outcome.CRASHED, "Your code had already been stopped.")
        try:
            yield process
        except EOFError:
            self._process = None
            raise process.stop_after_hang_up() from None
        except wire.Malformed:
            self.broke_protocol = True
            self.stop()
            raise StudentError(Outcome.CRASHED, "Your code wrote to the grader's connection.") from None
        except BaseException:
            self.stop()
            raise

    def own_stack(self, stack: list[Location]) -> list[Location]:
        own = [frame for frame in stack[-MAX_FRAMES:] if frame.file in self._files]
        return [frame._replace(function=one_line(frame.function, 80)) for frame in own]
