"""What staff have decided about single answers. A decision holds only for the answer that they saw."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from grader.gradebook.records import Entry, Kind
from grader.gradebook.register import Seat
from grader.questions.records import Part, RubricKey

KINDS = (Kind.RULING, Kind.READING)


class Ruling(NamedTuple):
    reading: str = ""
    marks: Sequence[float] = ()
    comment: str = ""


def criteria_of(part: Part) -> dict[str, float]:
    return part.key.criteria if isinstance(part.key, RubricKey) else {"The answer is right": part.points}


def answer_digest(paper: str, part: Part, written: str) -> str:
    """The wording of the criteria is left out, so that it can be improved without losing the marks."""
    return hashlib.sha256(ascii((paper, part.name, [*criteria_of(part).values()], written)).encode()).hexdigest()[:16]


def rulings_of(seat: Seat) -> list[Entry]:
    return [entry for entry in seat.entries if entry.kind in KINDS]


def ruling_on(entries: Sequence[Entry], item: str, part: Part, digest: str) -> Ruling:
    latest = {entry.kind: entry for entry in entries if (entry.item, entry.digest) == (item, digest)}
    reading, marked = latest.get(Kind.READING), latest.get(Kind.RULING)
    ruling = Ruling(str(reading.value or "") if reading else "")
    if marked is None:
        return ruling
    # A criterion keeps its mark when it is moved, and those that were reworded take the others in order.
    criteria = criteria_of(part) if marked.parts else {}
    others = (mark for text, mark in marked.parts.items() if text not in criteria)
    marks = [marked.parts[text] if text in marked.parts else next(others) for text in criteria]
    return ruling._replace(marks=marks, comment=str(marked.value or ""))
