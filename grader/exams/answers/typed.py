"""One spreadsheet into which staff type a class's answers from paper: a row for each student."""

import contextlib
import io
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader.errors import UserError
from grader.exams.answers.sheet import Sheet, label_of
from grader.intake import Submission
from grader.intake.people import Envelope, Lms, Person
from grader.intake.roster import people_in
from grader.intake.roster_columns import find_columns, is_roster_header
from grader.sheets import Table, cell_text, read_table, text_cell
from grader.text import one_line
from grader.workspace import spooling_to_a_workspace

TYPED = "typed.json"
_NO_SUCH_PART = "n/a"


class TypingRow(NamedTuple):
    holder: Person | None
    code: str
    labels: list[str]


@spooling_to_a_workspace()  # openpyxl writes each sheet to a named file first.
def typing_workbook(rows: Sequence[TypingRow]) -> bytes:
    """Not a CSV file, where a spreadsheet would take 3/4 for a date."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import PatternFill
    from openpyxl.utils import get_column_letter
    from openpyxl.writer.excel import ExcelWriter

    labels = sorted({label for row in rows for label in row.labels}, key=lambda label: label.zfill(5))
    workbook, grey = Workbook(write_only=True), PatternFill("solid", start_color="DDDDDD")
    sheet = workbook.create_sheet("Answers")
    sheet.freeze_panes = "D2"
    for column in range(1, len(labels) + 4):
        dimensions = sheet.column_dimensions[get_column_letter(column)]
        dimensions.width, dimensions.number_format = 22 if column == 2 else 15, "@"

    def cell(text: str) -> object:
        made = WriteOnlyCell(sheet, text_cell(text))
        made.number_format = "@"
        if text == _NO_SUCH_PART:
            made.fill = grey
        return made

    try:
        sheet.append(list(map(cell, ["student", "name", "paper", *labels])))
        for holder, code, own in rows:
            about = [holder.student, holder.name] if holder else ["", ""]
            sheet.append([*map(cell, [*about, code]), *(None if at in own else cell(_NO_SUCH_PART) for at in labels)])
    except OSError:
        with contextlib.suppress(OSError, StopIteration):  # Left open, it would fail again, with a traceback.
            sheet.close()
        raise
    # Not `workbook.save`, which leaves its zip open on a full disk, to end in a traceback.
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        ExcelWriter(workbook, archive).save()
    return content.getvalue()


class TypedAnswers:
    """Stands in for a download. A row with no answer in it is a student who was absent."""

    def __init__(self, path: Path) -> None:
        def is_header(cells: list[str]) -> bool:
            return is_roster_header(cells) and any(map(label_of, cells))

        table = read_table(path, is_header, "`student`, and a column for each answer, such as `1a`")
        columns, paper = find_columns(table), table.column("paper", "variant")
        labels = _labels(table, {*columns.ids.values(), *columns.name, columns.group, paper})
        answers = [
            {label: cell_text(row[at]) for label, at in labels.items() if row[at].casefold() not in ("", _NO_SUCH_PART)}
            for row in table.rows
        ]
        filled = [at for at, entries in enumerate(answers) if entries]
        if not filled:
            raise UserError(f"{path} has no answers in it.")
        table.rows, table.lines = [table.rows[at] for at in filled], [table.lines[at] for at in filled]
        self._people, self._sheets = dict[str, Person](), dict[str, Sheet]()
        for at, person in people_in(table, columns).items():
            code = "" if paper is None else table.rows[at][paper]
            self._people[person.student] = person
            self._sheets[person.student] = Sheet(code, person.student, answers[filled[at]], {}, [])
        self.students = list(self._people)
        self.remarks: list[str] = []

    def envelope(self, student: str) -> Envelope:
        return Envelope(Lms.FOLDERS, self._people[student])

    def submission(self, student: str) -> Submission:
        return Submission(student, {TYPED: msgspec.json.encode(self._sheets[student], order="sorted")})


def _labels(table: Table, others: set[int | None]) -> dict[str, int]:
    labels: dict[str, int] = {}
    for at, name in enumerate(table.header):
        if at in others or name.startswith("#") or not any(row[at] for row in table.rows):
            continue
        if not (label := label_of(name)):
            raise UserError(
                f"{table.path} has an unknown column `{one_line(name)}`. Answers go under labels such as `1a`. "
                "To skip it, start its name with #."
            )
        if labels.setdefault(label, at) != at:
            raise UserError(f"{table.path} has more than one column `{label}`. Remove or rename the others.")
    return labels
