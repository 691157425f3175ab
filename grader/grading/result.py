"""The full record of a graded submission. It is for staff: students get `reports.view.student_view` of it.

The gradebook stores it, so a field may be added only with a default.
"""

import enum

from msgspec import Struct, field

from grader.checks.curves import Curve
from grader.checks.failures import Outcome
from grader.text import number


class Status(str, enum.Enum):
    GRADED = "graded"
    PENDING = "pending"
    GRADER_FAULT = "grader fault"
    MISSING = "missing"  # On the roster, with no submission and so no result.


class Frame(Struct):
    file: str
    line: int
    function: str
    source: str


class Check(Struct, frozen=True):
    """What is known of a check before it runs."""

    id: str
    title: str
    part: str
    points: float
    bonus: bool
    hidden: bool
    case: int  # Counts from 1 among the cases of a parametrised check, and is 0 for any other.
    cpu_seconds: float
    forbidden: tuple[str, ...]
    timed: bool = False  # It uses `kernel`.
    label: str = ""  # On an exam paper, such as 3b.


class Picture(Struct):
    """A wrong array beside the right one, as rows. A value that is not finite is None."""

    got: list[list[float | None]]
    want: list[list[float | None]]
    wrong: list[list[bool]]


class Diagnosis(Struct, frozen=True):
    name: str
    hint: str


class Violation(Struct):
    rule: str
    where: Frame | None
    elsewhere: bool = False  # Another check of the part saw the call.


class HotLines(Struct):
    file: str
    first: int
    last: int
    source: str
    share: float  # Of the time.


class Timing(Struct):
    """A kernel's CPU time against the reference's."""

    ratio: float  # A lower bound if it was cut off.
    ratios: list[float]  # Of each repeat.
    share: float  # Of the check's points.
    full: float
    zero: float
    seconds: float
    reference_seconds: float
    transport_seconds: float = 0.0  # Already taken off both.
    cut_off: bool = False
    estimate: bool = False  # From a student's own machine.
    peak_mb: float | None = None
    reference_peak_mb: float | None = None
    hot_lines: list[HotLines] = []


class Verdict(Struct):
    outcome: Outcome
    message: str = ""
    stage: str = ""
    notes: list[str] = []
    traceback: list[Frame] = []
    printed: str = ""
    pattern: str = ""
    picture: Picture | None = None
    curves: list[Curve] = []
    diagnosis: Diagnosis | None = None
    stand_ins: list[str] = []  # The student's broken functions that the reference answered for.
    blocked_by: list[str] = []  # The same, where the reference cannot answer.
    violation: Violation | None = None
    timing: Timing | None = None
    answer: str = ""  # Equal for equal wrong answers that no known mistake explains.
    for_staff: str = ""  # May quote a check or the reference.
    written: str = ""  # An entry on an answer sheet.
    once_revealed: str = ""  # Its key.


class CheckResult(Struct):
    check: Check
    verdict: Verdict
    score: float | None


class FileProblem(Struct):
    kind: str
    file: str
    line: int
    source: str
    message: str


class Step(Struct):
    label: str
    points: float

    def shown(self, position: int) -> str:
        return f"{'+' * (position > 0 and self.points >= 0)}{number(self.points + 0.0)}"


class Account(Struct):
    """How the automatic score became the grade, for the student."""

    steps: list[Step] = []  # They add up to the grade. There are none if it is the automatic score.
    lateness: list[str] = []
    comments: list[str] = []


class Result(Struct):
    student: str
    assignment: str
    status: Status
    score: float | None
    max_score: float  # Without bonus points, so a score can exceed it.
    checks: list[CheckResult]
    problems: list[FileProblem]
    notes: list[str]
    attention: list[str]  # Why staff should look.
    pseudonym: str = ""  # On the leaderboard, if there is one.
    name: str = ""
    account: Account = field(default_factory=Account)
    paper: str = ""  # The code of the exam paper that it was marked against.


def total(points: list[float]) -> float:
    return round(sum(points, 0.0), 6)
