"""One answer sheet against one paper."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from grader.checks.failures import Outcome
from grader.exams.answers.entries import is_blank
from grader.exams.answers.keys import right_entry
from grader.exams.answers.sheet import Sheet
from grader.exams.marking.verdicts import Earlier, Judged, RunCode, judge
from grader.exams.staff.rulings import Ruling, answer_digest, criteria_of, ruling_on
from grader.gradebook.records import Entry
from grader.grading.result import Check, CheckResult, Result, Status, Verdict, total
from grader.questions.comparing import within
from grader.questions.face import Blank, face_of
from grader.questions.records import NumberKey, Paper, Part, Question, RubricKey, part_id
from grader.text import number, one_line, printable, some_of

AWAITS_MARKER = "It waits for marks by rubric. See `grader marksheet`."
AWAITS_READER = "An entry needs a person to read it. See `grader marksheet`."
_WRITTEN_BY_HAND = ("rubric", "code")


class Handed(NamedTuple):
    """A sheet, with what is known of how it came."""

    sheet: Sheet
    typed: bool = False  # By staff, who leave prose and code on the paper.
    doubts: Sequence[str] = ()
    rulings: Sequence[Entry] = ()


class Marked(NamedTuple):
    result: Result
    unexplained: dict[str, list[float]]  # Numbers that are wrong or out of place, and fit no known mistake. By label.


class _Placed(NamedTuple):
    """What is on a sheet, by the paper's own labels."""

    entries: dict[str, str]
    unclear: dict[str, str]  # The reasons to distrust some of them.
    strays: list[str]  # Whatever fits no label.


def is_dropped(question: Question, part: Part, dropped: Collection[str]) -> bool:
    return question.id in dropped or f"{question.id}/{part.name}" in dropped


def mark_sheet(paper: Paper, handed: Handed, dropped: Collection[str], run_code: RunCode) -> Marked:
    blanks, parts = {blank.label: blank for blank in face_of(paper).blanks}, list(paper.labelled())
    placed = _place(handed.sheet, blanks)
    maximum = total([part.points for _, _, part in parts])
    counted = total([part.points for _, question, part in parts if not is_dropped(question, part, dropped)])
    checks, unexplained, earlier = [], {}, dict[str, Earlier]()
    for label, question, part in parts:
        if part is question.parts[0]:  # Follow-through stays within a question.
            earlier = {}
        blank = blanks[label]
        written, doubt = _answer_in(blank, placed, handed)
        ruling = ruling_on(handed.rulings, part_id(question, part), part, answer_digest(paper.code, part, written))
        text = ruling.reading or written
        if doubt and not ruling.reading:
            judged = Judged(Verdict(Outcome.PENDING, doubt))
        elif is_blank(text, blank):
            judged = Judged(Verdict(Outcome.NOT_ATTEMPTED, "There is no answer."))
        else:
            judged = judge(text, part.key, blank, earlier, run_code)
        judged.verdict.written = written
        if isinstance(part.key, NumberKey) and judged.verdict.outcome is not Outcome.NOT_ATTEMPTED:
            earlier[part.name] = _as_earlier(label, judged, part.key)
        if (numbers := _unexplained(judged, written, blank)) is not None:
            unexplained[label] = numbers
        worth = 0 if is_dropped(question, part, dropped) else part.points * maximum / counted
        checks.append(_scored(_as_check(label, question, part, worth), part, judged, ruling, worth))

    unexplained |= {name: _numbers_in(text) for name, text in handed.sheet.entries.items() if name not in blanks}
    notes, doubts = [], list(handed.doubts)
    if placed.strays:
        unplaced = f"Could not place these lines of the sheet: {one_line(some_of(placed.strays, 3))}"
        notes.append(unplaced)
        doubts.append(unplaced)
    if 0 < counted < maximum:
        notes.append(f"Something on your paper was dropped, so the rest counts {number(maximum / counted, 3)} times.")
    return Marked(_result(paper, checks, maximum, notes, doubts), unexplained)


def _place(sheet: Sheet, blanks: dict[str, Blank]) -> _Placed:
    entries, unclear, strays = dict[str, str](), dict[str, str](), list(sheet.strays)
    for name, text in sorted(sheet.entries.items(), key=lambda item: item[0] not in blanks):
        label = f"{name}a" if name.isdecimal() and f"{name}b" not in blanks else name
        if label not in blanks or not is_blank(entries.get(label, ""), blanks[label]):
            strays += [f"{name}: {text}"] * bool(text.strip(" -\n"))
        else:
            entries[label] = text
            unclear[label] = sheet.unclear.get(name, "")
    return _Placed(entries, unclear, strays)


def _answer_in(blank: Blank, placed: _Placed, handed: Handed) -> tuple[str, str]:
    """What was written for a blank, and the reason why a person must look at it, if there is one."""
    written, doubt = placed.entries.get(blank.label, ""), placed.unclear.get(blank.label, "")
    left_on_paper = handed.typed and blank.kind in _WRITTEN_BY_HAND
    if left_on_paper and not written:
        return written, doubt or "The course staff mark this from the work itself."
    if is_blank(written, blank) and (doubt or placed.strays or handed.doubts):
        shown = written if left_on_paper else "\n".join(placed.strays)  # The answer may be among them.
        return shown, doubt or "There is no answer here, but it may be in something that could not be read."
    return written, doubt


def _unexplained(judged: Judged, written: str, blank: Blank) -> list[float] | None:
    verdict = judged.verdict
    if verdict.outcome is Outcome.WRONG and not verdict.diagnosis and judged.values:
        return judged.values
    if verdict.outcome is Outcome.PENDING and blank.kind not in _WRITTEN_BY_HAND:
        return _numbers_in(written)
    return None


def _numbers_in(text: str) -> list[float]:
    """Loosely, for an entry that may have been meant for a question of another shape."""
    return [float(found) for found in re.findall(r"-?\d*\.?\d+", text[:500])]


def _as_earlier(label: str, judged: Judged, key: NumberKey) -> Earlier:
    if judged.values is None:
        return Earlier(label, None, False, key.tolerance)
    right = within(judged.values, key.values, key.tolerance)
    return Earlier(label, np.reshape(judged.values, key.shape), right, key.tolerance)


def _as_check(label: str, question: Question, part: Part, worth: float) -> Check:
    return Check(
        id=part_id(question, part),
        title=question.title,
        part=question.section,
        points=total([worth]),
        bonus=False,
        hidden=False,
        case=0,
        cpu_seconds=0.0,
        forbidden=(),
        label=label,
    )


def _scored(check: Check, part: Part, judged: Judged, ruling: Ruling, worth: float) -> CheckResult:
    verdict, share = judged.verdict, judged.share
    if not isinstance(part.key, RubricKey):
        verdict.once_revealed = f"The key: {right_entry(part.key)}"
    if ruling.reading:
        verdict.notes.append(f"The course staff took this to say `{one_line(ruling.reading)}`.")
    if ruling.marks:
        share = sum(ruling.marks) / part.points if part.points else 1
        outcome = Outcome.PASSED if round(share, 6) == 1 else Outcome.PARTIAL if share else Outcome.WRONG
        verdict.outcome, verdict.message, verdict.diagnosis = outcome, "Marked by the course staff.", None
        verdict.notes += _criteria_lines(part, ruling)
    if ruling.comment:
        verdict.notes.append(f"From the marker: {printable(ruling.comment, len(ruling.comment))}")
    if part.points and not worth:
        verdict.notes.append("This was dropped, and does not count.")
    unscored = worth and verdict.outcome in (Outcome.PENDING, Outcome.GRADER_FAULT)
    return CheckResult(check, verdict, None if unscored else total([share * worth]))


def _criteria_lines(part: Part, ruling: Ruling) -> Iterator[str]:
    if isinstance(part.key, RubricKey):
        for (criterion, worth), mark in zip(criteria_of(part).items(), ruling.marks, strict=True):
            yield f"{number(mark)} of {number(worth)}: {criterion}"


def _result(paper: Paper, checks: list[CheckResult], maximum: float, notes: list[str], doubts: list[str]) -> Result:
    by_rubric = {label for label, _, part in paper.labelled() if isinstance(part.key, RubricKey)}
    unscored = [check for check in checks if check.score is None]
    faults = [check.verdict.for_staff for check in unscored if check.verdict.outcome is Outcome.GRADER_FAULT]
    waits = [AWAITS_MARKER if check.check.label in by_rubric else AWAITS_READER for check in unscored]
    if not any(check.check.points for check in checks):
        waits = ["Everything on its paper was dropped. Give it an override."]
    status = Status.GRADER_FAULT if faults else Status.PENDING if waits else Status.GRADED
    # Two places hide the rounding of rescaled points, which would otherwise make a full score 99.999999.
    score = round(total([check.score or 0 for check in checks]), 2) if status is Status.GRADED else None
    attention = [*dict.fromkeys(map(one_line, faults or sorted(waits, reverse=True))), *map(one_line, doubts)]
    attention += ["It earned no points."] * (score == 0)
    return Result("", "", status, score, maximum, checks, [], notes, attention, paper=paper.code)
