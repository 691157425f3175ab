"""Work that is not Python modules: an exam's answer sheet, or a project that staff read for themselves."""

import re
from collections.abc import Sequence

from grader.intake.choice import sole
from grader.intake.digest import digest_of
from grader.intake.draft import Held
from grader.intake.entries import UNREADABLE, why_unreadable
from grader.intake.layouts.parcel import some
from grader.intake.names import original_name
from grader.intake.submission import Attempt, Submission, held
from grader.intake.unpacking import Unpacked, is_zip
from grader.text import decode

SHEET = "answers.yaml"
MAX_SHEET_BYTES = 256 << 10
_SHEET_NAME = re.compile(r"\.ya?ml\b|answer.*\.(txt|json)$", re.I)
_ISSUED = ("paper.html", "paper.pdf", "solutions.html")
_OTHER_FORMAT = re.compile(r"%PDF|\{\\rtf|\s*<(!doctype|html)", re.I)


def gather_sheet(student: str, attempts: Sequence[Attempt], doubts: Sequence[str]) -> Submission:
    """Only the latest attempt counts, as each has the whole sheet."""
    latest, *earlier = attempts
    notes = [f"Marked the latest of {len(attempts)} attempts, that of {latest.when}."] * bool(earlier)
    try:
        with Unpacked() as unpacked:
            unpacked.add(latest.files)
            entries = [entry for entry in unpacked.entries if not is_zip(entry.name)]
            sheets = [entry for entry in entries if _SHEET_NAME.search(entry.name)]
            if not sheets:
                found = f", but there is {entries[0].path}" if entries else ""
                raise Held(unpacked.refusals[0] if unpacked.refusals else f"There is no {SHEET}{found}.")
            # A blank sheet often lies beside the one that a browser saved, so the exact name is no sign.
            sheet = sole(SHEET, sheets)
            if sheet.size > MAX_SHEET_BYTES:
                raise Held(f"{sheet.path} is larger than {MAX_SHEET_BYTES >> 10} kB.")
            text = decode(sheet.read())
            if text is None or "\0" in text or _OTHER_FORMAT.match(text):
                raise Held(f"{sheet.path} is not plain text.")
            others = [e.path for e in entries if e not in sheets and original_name(e.name).lower() not in _ISSUED]
            unread = [f"Only {sheet.path} was read, and not {some(others)}."] * bool(others) + unpacked.refusals[:1]
    except Held as reason:
        return held(student, attempts, str(reason))
    except UNREADABLE as error:
        return held(student, attempts, f"The files could not be read: {why_unreadable(error)}.")
    unread += ["Text that was typed into the LMS was not read."] * latest.typed
    return Submission(student, {SHEET: text.encode()}, notes + unread, doubts=[*doubts, *unread])


def gather_project(student: str, attempts: Sequence[Attempt], doubts: Sequence[str]) -> Submission:
    """None of its files is kept. Their digest tells whether marks were given for this version."""
    return Submission(student, {"digest": digest_of([attempts[0].files]).encode()}, doubts=list(doubts))
