"""What the gradebook stores, as JSON. These are a released format: a field may be added only with a default."""

import enum
from datetime import datetime, timezone

from msgspec import Struct, field

from grader.intake.people import Envelope, Person

Token = tuple[str, str]  # A kind of id, and its value.


def now() -> datetime:
    return datetime.now(timezone.utc)


class Fingerprint(Struct, frozen=True):
    """Everything but the submission that a result depends on."""

    assignment: str
    grader: str
    packages: list[str]
    confinement: str  # Empty if there was no code to run.


class Edition(Struct):
    fingerprint: Fingerprint
    parts: dict[str, float]  # What each is worth, by title.
    faulty: dict[str, str]  # The checks that the reference failed, with the reason.
    terms: str = ""  # An exam's dropped questions, or a project's rubric.


class Issue(Struct):
    """The gist of an exam paper that was issued. The paper is stored beside it."""

    code: str
    holder: Person | None
    sitting: int  # 1, or more for a resit.
    spare: int = 0  # Counts the spare papers, from 1.
    made: datetime = field(default_factory=now)
    number: int = 0  # Rises when a key is corrected.


def resit_item(sitting: int) -> str:
    return f"resit {sitting - 1}"


class Script(Struct):
    """What it takes to mark a stored answer sheet again, and what it was marked with."""

    notes: list[str]
    doubts: list[str]
    held: str
    is_key: bool = False
    paper: str = ""
    sitting: int = 0
    issue: int = 0
    ruling: int = 0  # The latest entry on any of its answers.


class Arrival(Struct, gc=False):
    """One student's submission, as it was received."""

    slug: str
    person: Person
    envelope: Envelope
    digest: str = ""  # Of its files.
    seen: datetime = field(default_factory=now)  # It was handed in no later than this.
    submitted: datetime | None = None
    timed_by_staff: bool = False
    stale_time: datetime | None = None  # The time that a file gave for the submission before this one.
    retimed: bool = False  # A later worksheet gave these same files another time.
    on_time: bool = False  # Staff said so, for want of a time.
    group: str = ""
    mended: bool = False  # Staff changed its files.
    draft: bool | None = None  # None if nothing has said.
    hold: str = ""  # Any other reason why staff must confirm it before it counts.
    withdrawn: str = ""  # By whom and why. The student then has no submission.
    stored: datetime = field(default_factory=now)


class Grading(Struct, gc=False):
    """The gist of a result. The full record is stored beside it."""

    digest: str
    reading: str  # A digest of the files together with all that intake said about them.
    edition: int
    status: str
    score: float | None
    max_score: float
    parts: dict[str, float]
    attention: list[str]
    made: datetime = field(default_factory=now)
    number: int = 0
    script: Script | None = None  # For an exam.


class Kind(str, enum.Enum):
    POINTS = "points"
    OVERRIDE = "override"
    COMMENT = "comment"
    KEEP = "kept score"
    CONFIRM = "confirmation"
    EXTENSION = "extension"  # With an item, it is the deadline of that resit.
    SLIP_DAYS = "slip days"
    ISSUED = "issued paper"  # Its item is the paper's code, and its value the sitting.
    ASSIGNED = "assigned paper"  # Its value is the code of the paper that the student really sat, for one sitting.
    RULING = "marks"  # On one answer, with the points in `parts`. Its value is a comment.
    READING = "reading"  # What one answer was meant to say.


class Entry(Struct):
    """Something that staff decided. None is ever changed: a later one of its kind and item takes its place."""

    kind: Kind
    slug: str  # Empty for slip days.
    student: str  # As typed. Empty for everyone.
    author: str
    reason: str
    tokens: list[Token] = []  # The student's ids, if the gradebook knew them.
    name: str = ""
    item: str = ""
    value: float | str | None = None  # Points, days, a comment or an ISO time. None withdraws an earlier entry.
    out_of: float = 0  # Of a kept score, as are its parts.
    parts: dict[str, float] = {}
    digest: str = ""  # Of the submission, or the one answer, that staff were looking at.
    made: datetime = field(default_factory=now)
    number: int = 0
