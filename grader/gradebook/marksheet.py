"""Spreadsheets that staff mark in. Each row says what the gradebook held when it was written."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime, timedelta, timezone
from pathlib import Path

from grader.errors import UserError
from grader.gradebook.marks import Marking, Signature, read_value, summary
from grader.gradebook.records import Entry, Kind, now
from grader.gradebook.register import Register, Seat
from grader.sheets import cell_text, column_key, csv_bytes, read_table, text_cell
from grader.text import did_you_mean, number

Row = dict[str, str]

_KINDS = (Kind.POINTS, Kind.OVERRIDE, Kind.COMMENT)
_COLUMNS = ["student", "name", "checks gave", "item", *(kind.value for kind in _KINDS), "reason", "author", "version"]
_OTHER_NAMES = {"student": ["id", "student id"], "comment": ["comments"], "points": ["mark", "marks"]}
_LISTED = 20
_EPOCH, _TICK = datetime(2000, 1, 1, tzinfo=timezone.utc), timedelta(microseconds=1)


def write_marksheet(register: Register, slug: str, seats: Sequence[Seat], item: str) -> bytes:
    written = (now() - _EPOCH) // _TICK  # Not a count of entries, which restoring a backup would set back.
    rows = [_COLUMNS]
    for seat in seats:
        current = seat.current()
        about = [text_cell(seat.person.student), text_cell(seat.person.name)]
        about.append(number(seat.grading.score if seat.grading else None))
        for label in dict.fromkeys([*(label for kind, label in current if kind in _KINDS), item]):
            values = [entry.value if (entry := current.get((kind, label))) else None for kind in _KINDS]
            cells = [text_cell(value) if isinstance(value, str) else number(value) for value in values]
            rows.append([*about, text_cell(label), *cells, "", "", text_cell(f"{slug}/{written}/{seat.digest[:8]}")])
    return csv_bytes(rows)


class Import:
    """Either every row is taken, or none."""

    def __init__(self, register: Register, marking: Marking, signature: Signature, *, replace: bool) -> None:
        self._register, self._marking, self._signature, self._replace = register, marking, signature, replace
        self._seats = {seat.student: seat for seat in register.seats(marking.slug)}
        self._entries: dict[object, tuple[Entry, str]] = {}

    def entries(self, paths: Sequence[Path]) -> list[Entry]:
        advice = "Marks go under `points`, `override` or `comment`."
        take_all((row for path in paths for row in rows_of(path, _COLUMNS, advice)), self._take)
        return [entry for entry, _ in self._entries.values()]

    def _take(self, row: Row, place: str) -> None:
        if not any(row[kind.value] for kind in _KINDS):
            return
        student = self._register.directory.require(row["student"], self._marking.slug)
        seat = self._seats.get(student) or self._register.seat(student, self._marking.slug)
        if row["name"] and row["name"] != seat.person.name and not student.answers_to(row["name"]):
            raise UserError(f"{row['student']} is {student.person.name}, and not {row['name']}. Was one column sorted?")
        known_up_to, digest = self._version(row["version"], seat)
        item, current, then = self._marking.item(row["item"]), seat.current(), seat.current(known_up_to)
        signature = Signature(row["author"] or self._signature.author, row["reason"] or self._signature.reason)
        for kind in (kind for kind in _KINDS if row[kind.value]):
            value = read_value(kind, row[kind.value])
            stored, seen = current.get((kind, item)), then.get((kind, item))
            if (seen and same_value(value, seen.value)) or same_value(value, stored.value if stored else None):
                continue
            if stored is not seen and not self._replace:
                theirs = summary(stored) if stored else "the mark was withdrawn"
                raise UserError(f"This conflicts with what {row['student']} has now, {theirs}. See `--replace`.")
            entry = self._marking.entry(seat, kind, item, value, signature)
            entry.digest = seat.digest if seat.digest[:8] == digest else digest
            first, elsewhere = self._entries.setdefault((student, kind, item), (entry, place))
            if not same_value(value, first.value):
                raise UserError(f"This conflicts with {elsewhere}, which gives {row['student']} {summary(first)}.")

    def _version(self, text: str, seat: Seat) -> tuple[datetime, str]:
        if not text:
            return _EPOCH, seat.digest[:8]
        if not (version := re.fullmatch(r"(.+)/(\d{1,16})/([0-9a-f]*)", text, re.IGNORECASE)):
            raise UserError("The `version` has been edited. Empty it, or write the sheet again.")
        if version[1].casefold() != self._marking.slug.casefold():
            raise UserError(f"This row is for {version[1]}.")
        return _EPOCH + int(version[2]) * _TICK, version[3].lower()


def take_all(rows: Iterable[tuple[str, Row]], take: Callable[[Row, str], None]) -> None:
    """Raises with the problems of many rows at once."""

    def problems() -> Iterator[str]:
        for place, row in rows:
            try:
                take(row, place)
            except UserError as problem:
                yield f"{place}: {problem}"

    if found := list(itertools.islice(problems(), _LISTED + 1)):
        raise UserError(
            "\n".join(["Nothing was imported.", *found[:_LISTED], *["There are more."] * (len(found) > _LISTED)])
        )


def rows_of(path: Path, names: Sequence[str], advice: str) -> Iterator[tuple[str, Row]]:
    """Each with its place. The first of the columns' `names` tells the header."""

    def is_header(cells: list[str]) -> bool:
        return any(column_key(name) in map(column_key, cells) for name in _spellings(names[0])) and len(cells) > 1

    table = read_table(path, is_header, f"`{names[0]}`. {advice.removesuffix('.')}")
    columns = {name: table.column(*_spellings(name)) for name in names}
    for at, name in enumerate(table.header):
        # Marks in such a column would be lost without a word.
        if at not in columns.values() and not name.startswith("#") and any(row[at] for row in table.rows):
            hint = did_you_mean(name, names) or f" {advice}"
            raise UserError(f"{table.path} has an unknown column `{name}`.{hint} To skip it, start its name with #.")
    for line, cells in zip(table.lines, table.rows, strict=True):
        yield f"{path}, line {line}", {name: "" if at is None else cell_text(cells[at]) for name, at in columns.items()}


def _spellings(column: str) -> list[str]:
    return [column, *_OTHER_NAMES.get(column, [])]


def same_value(first: float | str | None, second: float | str | None) -> bool:
    """As far as a cell can tell."""
    if isinstance(first, str) and isinstance(second, str):
        return text_cell(first).split() == text_cell(second).split()
    return (
        number(first) == number(second) if isinstance(first, float) and isinstance(second, float) else first == second
    )
