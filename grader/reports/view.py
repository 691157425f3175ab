"""All that a student sees of a result, in any format, comes from `student_view`."""

from msgspec import Struct

from grader.checks.curves import Curve
from grader.checks.failures import Outcome
from grader.grading.result import Account, CheckResult, FileProblem, Frame, Picture, Result, Status, Timing, Verdict
from grader.reports.speed import headline
from grader.text import one_line

# A hidden check says one of these sentences. They are fixed, so nothing that the code saw or made can ride on them.
_BY_OUTCOME = {
    Outcome.PASSED: "",
    Outcome.PARTIAL: "This earned part of its points.",
    Outcome.WRONG: "The result is not what the handout asks for.",
    Outcome.NOT_ATTEMPTED: "This needs code that is missing or not written yet.",
    Outcome.CRASHED: "Your code stopped with an error.",
    Outcome.TIMED_OUT: "Your code did not finish in time.",
    Outcome.OUT_OF_MEMORY: "Your code ran out of memory.",
    Outcome.PENDING: "This is waiting for the course staff.",
    Outcome.GRADER_FAULT: "The grader failed here. That is not your mistake, and it will be graded again.",
}
_BY_STAGE = {
    "present": "A value is missing from the result.",
    "type": "The result has the wrong type.",
    "shape": "The result has the wrong shape.",
    "finite": "The result holds NaN or infinity.",
    "values": "The result has the right shape but wrong values.",
    "gradient": "The gradient does not agree with finite differences.",
    "raises": "Your code should raise an error for this input.",
    "unusable": "The result is not of the form that the handout asks for.",
}


class CheckView(Struct):
    id: str
    title: str
    outcome: Outcome
    score: float | None
    max_score: float
    message: str
    part: str
    bonus: bool
    hidden: bool
    case: int
    mistake: str = ""
    hint: str = ""
    remark: str = ""
    blocked_by: list[str] = []
    forfeited: bool = False
    pattern: str = ""
    picture: Picture | None = None
    curves: list[Curve] = []
    notes: list[str] = []
    traceback: list[Frame] = []
    printed: str = ""
    timing: Timing | None = None
    label: str = ""
    written: str = ""
    key: str = ""


class StudentView(Struct):
    student: str
    assignment: str
    status: Status
    score: float | None
    max_score: float
    checks: list[CheckView]
    problems: list[FileProblem]
    notes: list[str]
    revealed: bool
    pseudonym: str
    name: str
    account: Account
    paper: str


def student_view(result: Result, *, reveal: bool) -> StudentView:
    """An allow-list: a field that is added to the record stays private until it is copied here."""
    return StudentView(
        student=one_line(result.student),
        assignment=result.assignment,
        status=result.status,
        score=result.score,
        max_score=result.max_score,
        checks=[_check_view(check, number, reveal) for number, check in enumerate(result.checks, 1)],
        problems=result.problems,
        notes=result.notes,
        revealed=reveal,
        pseudonym=result.pseudonym,
        name=one_line(result.name),
        account=result.account,
        paper=result.paper,
    )


def _check_view(result: CheckResult, number: int, reveal: bool) -> CheckView:
    check, verdict = result.check, result.verdict
    view = CheckView(
        id=f"hidden-{number}",  # A real id carries parameter values.
        title=check.title,
        outcome=verdict.outcome,
        score=result.score,
        max_score=check.points,
        message=_BY_STAGE.get(verdict.stage) or _BY_OUTCOME[verdict.outcome],
        part=check.part,
        bonus=check.bonus,
        hidden=check.hidden,
        case=check.case,
        label=check.label,
        written=verdict.written,
        key=verdict.once_revealed if reveal else "",
    )
    # These are staff's own words and names, chosen from lists that were fixed before grading.
    view.remark, view.blocked_by = _remark(verdict), verdict.blocked_by
    if verdict.diagnosis:
        view.mistake, view.hint = verdict.diagnosis.name, verdict.diagnosis.hint
    if verdict.timing:  # Hidden ones too: its child had seen no hidden input but those of kernels, which never recur.
        view.timing, view.message = verdict.timing, headline(verdict.timing)
    if violation := verdict.violation:
        view.forfeited = violation.elsewhere
        view.message = (
            f"This was right, but the part is lost: other code in it calls `{violation.rule}`, which is ruled out."
            if violation.elsewhere
            else f"Your code calls `{violation.rule}`. This part is to be written from scratch, so that loses the part."
        )
    if reveal or not check.hidden:
        view.id = check.id
        view.message = verdict.message or ("" if check.label else view.message)
        view.notes, view.traceback, view.printed = verdict.notes, verdict.traceback, verdict.printed
        view.pattern, view.picture, view.curves = verdict.pattern, verdict.picture, verdict.curves
        if verdict.violation and verdict.violation.where:
            view.traceback = [verdict.violation.where]
    return view


def _remark(verdict: Verdict) -> str:
    names = " and ".join(f"`{name}`" for name in verdict.stand_ins or verdict.blocked_by)
    if verdict.stand_ins:
        return f"Graded with a correct {names} in place of yours, so that one error does not cost you twice."
    return f"Blocked by {names}: put that right first." if names else ""
