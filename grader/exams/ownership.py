"""Which paper an answer sheet is marked against. A sheet's own word counts only among its sender's papers."""

from collections.abc import Mapping
from typing import NamedTuple

from grader.errors import UserError
from grader.exams.codes import as_issued
from grader.gradebook.records import Issue, Kind
from grader.gradebook.register import Seat
from grader.intake.matching import label
from grader.text import did_you_mean, one_line


class Sat(NamedTuple):
    code: str = ""
    sitting: int = 0
    doubt: str = ""  # For staff, if there is no code. It may name another student.


def issued_to(seat: Seat) -> dict[str, int]:
    """The sitting of each paper, oldest first."""
    entries = sorted(seat.current().values(), key=lambda entry: entry.number)
    return {entry.item: int(entry.value or 0) for entry in entries if entry.kind is Kind.ISSUED}


def paper_sat(seat: Seat, named: str, issues: Mapping[str, Issue], *, typed: bool) -> Sat:
    """Staff who have `typed` a spare's code beside a student's id need not assign it as well."""
    own, code, current = issued_to(seat), as_issued(named), seat.current()
    if assigned := current.get((Kind.ASSIGNED, "")):
        since = {code: sitting for code, sitting in own.items() if current[Kind.ISSUED, code].number > assigned.number}
        sitting = max((sitting for code, sitting in own.items() if code not in since), default=1)
        # It stands in for the papers of its own sitting, and for no other.
        own = {code: at for code, at in own.items() if at != sitting or code in since}
        if code not in own and (code == assigned.value or not since):
            return Sat(str(assigned.value), own.get(str(assigned.value), sitting))
        own[str(assigned.value)] = sitting
    if code in own:
        return Sat(code, own[code])
    if typed and code in issues and issues[code].spare:
        return Sat(code, max(own.values(), default=1))
    if len(own) == 1 and not code:
        return Sat(*next(iter(own.items())))
    return Sat(doubt=f"{_trouble(named, own, issues)} To say which paper they sat, use `grader assign`.")


def _trouble(named: str, own: dict[str, int], issues: Mapping[str, Issue]) -> str:
    theirs = f"Theirs is {' or '.join(own)}." if own else "None is known to be theirs: is the roster right?"
    if not (code := as_issued(named)):
        return f"Its sheet names no paper. {theirs}"
    if code not in issues:
        return f"Its sheet names `{one_line(named, 40)}`, which is no paper of this exam. {theirs}"
    holder = issues[code].holder
    return f"Its sheet is that of {code}, {f'the paper of {label(holder)}' if holder else 'a spare paper'}. {theirs}"


def known_code(typed: str, issues: Mapping[str, Issue]) -> str:
    if (code := as_issued(typed)) not in issues:
        raise UserError(f"No paper `{typed}` was issued for this exam.{did_you_mean(code, issues)}")
    return code
