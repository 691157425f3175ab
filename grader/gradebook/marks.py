"""Making staff's entries, and refusing those that cannot be meant."""

from typing import NamedTuple

from grader.course.assignment import Assignment
from grader.errors import UserError
from grader.gradebook.records import Entry, Kind
from grader.gradebook.register import Register, Seat
from grader.sheets import parse_number
from grader.text import counted, did_you_mean, encodable, number

MAX_TEXT = 10_000
_ROOM_FOR_EXTRA_CREDIT = 1.5


class Signature(NamedTuple):
    author: str
    reason: str

    def entry(self, kind: Kind, slug: str, student: str, value: float | str | None) -> Entry:
        if not (self.author.strip() and self.reason.strip()):
            raise UserError(f"An entry needs {'a reason' if self.author.strip() else 'an author'}.")
        value = _text(value) if isinstance(value, str) else value
        return Entry(kind, slug, _text(student), _text(self.author), _text(self.reason), value=value)


class Marking:
    def __init__(self, register: Register, assignment: Assignment) -> None:
        self.slug = assignment.slug
        editions = register.book.editions(self.slug)
        self._parts = editions[max(editions)].parts
        # So that `Style` replaces `style`, and does not add to it.
        self._items = {entry.item.casefold(): entry.item for entry in register.entries if entry.slug == self.slug}
        self._items |= {key.casefold(): part.title for key, part in assignment.settings.parts.items()}
        self._items |= {title.casefold(): title for title in self._parts}

    def item(self, typed: str) -> str:
        item = " ".join(_text(typed).split()).rstrip(".:")
        return self._items.setdefault(item.casefold(), item)

    def entry(self, seat: Seat, kind: Kind, item: str, value: float | str | None, signature: Signature) -> Entry:
        if isinstance(value, float):
            self._refuse_out_of_range(kind, item, value)
        entry = signature.entry(kind, self.slug, seat.person.student, value)
        entry.item, entry.digest = item, seat.digest
        return seat.student.claim(entry)

    def _refuse_out_of_range(self, kind: Kind, item: str, points: float) -> None:
        of_part = kind is Kind.OVERRIDE and item
        if of_part and item not in self._parts:
            hint = did_you_mean(item, self._parts) or f" They are: {', '.join(self._parts)}."
            raise UserError(f"An override is for the total or for a part, and `{item}` is not a part.{hint}")
        highest = self._parts[item] if of_part else round(_ROOM_FOR_EXTRA_CREDIT * sum(self._parts.values()), 6)
        lowest = 0 if kind is Kind.OVERRIDE else -highest
        if not lowest <= points <= highest:
            raise UserError(f"The {kind.value} must be from {lowest:g} to {highest:g}, and not {points:g}.")


def read_value(kind: Kind, text: str) -> float | str | None:
    """None withdraws an earlier value."""
    if (text if kind is Kind.COMMENT else text.casefold()).strip() in ("", "clear"):
        return None
    try:
        return text if kind is Kind.COMMENT else parse_number(text)
    except ValueError as error:
        raise UserError(str(error)) from None


def summary(entry: Entry) -> str:
    value = entry.value
    if isinstance(value, float):
        value = counted(value, "day") if entry.kind is Kind.EXTENSION else number(value)
    if entry.kind is Kind.ISSUED:
        return f"paper {entry.item} issued{' for a resit' * (entry.value != 1)} (by {entry.author})"
    if entry.kind is Kind.RULING and value is not None:
        value = f"{' + '.join(map(number, entry.parts.values()))} {value}".strip()
    what = entry.kind.value + f" for {entry.item}" * bool(entry.item)
    shown = ": withdrawn" if value is None else f": {value}" * bool(value)
    return f"{what}{shown} (by {entry.author}: {entry.reason})"


def _text(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise UserError(f"A comment, reason or name may have {MAX_TEXT:,} characters.")
    return encodable(text.strip())
