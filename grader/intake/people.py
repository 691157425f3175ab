"""Who handed something in, and what the download says about it besides the files. The gradebook stores these."""

import enum
from datetime import datetime

from msgspec import Struct


class Lms(str, enum.Enum):
    CANVAS = "Canvas"
    MOODLE = "Moodle"
    BRIGHTSPACE = "Brightspace"
    BLACKBOARD = "Blackboard"
    GRADESCOPE = "Gradescope"
    FOLDERS = "folders"


class IdKind(str, enum.Enum):
    """Ids are compared within a kind, since one student's Canvas id can be another's student number."""

    PLAIN = "student"  # A folder's name, or a roster's column `student`. It may be of any other kind.
    CANVAS = "canvas"
    MOODLE = "moodle"  # A participant id, which holds for one assignment only.
    BRIGHTSPACE = "brightspace"
    NUMBER = "number"
    LOGIN = "login"
    EMAIL = "email"


class Person(Struct, frozen=True, gc=False):
    student: str  # The key: the id that the download or the roster carries.
    name: str = ""
    ids: dict[IdKind, str] = {}

    @property
    def email(self) -> str:
        return self.ids.get(IdKind.EMAIL) or next((value for value in self.ids.values() if "@" in value), "")

    def updated(self, student: str, name: str, ids: dict[IdKind, str]) -> "Person":
        """With later facts. Where they add nothing, it is this same object, which saves memory in a large class."""
        person = Person(student, name or self.name, self.ids | ids)
        return self if person == self else person


class Envelope(Struct, frozen=True, gc=False):
    lms: Lms
    sender: Person  # May be a group, or one of its members under the group's name.
    members: list[Person] = []  # Everyone who gets the grade, where the download lists a group's members.
    submitted: datetime | None = None  # Without a zone if the download gives none.
    late: bool | None = None  # The LMS's own word, where it gives one.
    reply_to: str = ""  # The prefix or folder under which the LMS takes feedback for this submission.
    reply_as: str = ""  # The name of the student's upload, where the LMS shows feedback under that name.


class Enrolled(Struct, frozen=True, gc=False):
    """A row of a roster."""

    person: Person
    group: str = ""
    submitted: datetime | None = None
    draft: bool = False  # The LMS says that the work was uploaded, and never handed in.
