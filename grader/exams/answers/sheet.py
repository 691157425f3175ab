"""The answer sheet, answers.yaml. It is written as strict YAML, and read as whatever a student made of it."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from grader.exams.answers.entries import Unclear
from grader.exams.answers.sheet_lines import FIELDS, Passage, label_of, passages_of
from grader.exams.answers.sheet_values import value_of
from grader.questions.face import Blank, Face
from grader.text import encodable

__all__ = ["LONGEST_SHEET", "WRITING", "Sheet", "label_of", "layout_of", "read_sheet", "write_sheet"]

LONGEST_SHEET = 256 << 10

_NUMBER = r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?"
_ROW = rf"\[{_NUMBER}(?:, {_NUMBER})*\]"
_UNPRINTABLE = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff"
_SPACE = r" \t\xa0\u1680\u2000-\u200a\u202f\u205f\u3000"
# The form's paper-sheet.js writes by these too, so they must mean the same in JavaScript.
WRITING = {
    "plain": (
        rf"{_NUMBER}(?:/[0-9]+)?|{_ROW}|\[{_ROW}(?:, {_ROW})*\]"
        r"|(?=[-0-9 ,./()+_]*[A-Za-z])[A-Za-z0-9](?:[-A-Za-z0-9 ,./()+_]{0,60}[A-Za-z0-9.)])?"
    ),
    "typed": r"yes|no|true|false|on|off|null|0[xb].*|[0-9][0-9_]*\.[0-9_]*e[-+][0-9]+",  # In any letter case.
    # What a block would not keep exactly, or would show as another answer.
    "unfit for a block": (
        rf"^[{_SPACE}\n]|\n[{_SPACE}]*\n$|\n[{_SPACE}]+$|[{_UNPRINTABLE}]"
        rf"|(?:^|\n)[-{_SPACE}('\x22]*(?:[Qq][A-Za-z. ]{{0,9}})?"
        rf"[0-9]+[-._ (]{{0,3}}[A-La-l][{_SPACE}'\x22]*[.):=\uff1a]"
    ),
    "escaped": rf"[{_UNPRINTABLE}]",
}
_NOTE = "Type each answer after its label and a space. Under a | type on the next lines, indented by two spaces."


class Sheet(Struct):
    paper: str
    student: str
    entries: dict[str, str]  # By label, as `label_of` gives it.
    unclear: dict[str, str]  # Why a label's entry cannot be trusted.
    strays: list[str]  # Lines that belong to no label.


def write_sheet(face: Face, entries: Mapping[str, str] = {}, heading: str = "") -> str:
    lines = [f"# {_commented(heading)}\n"] if heading else []
    for before, blank in layout_of(face):
        entry = entries.get(blank.label, blank.stub and blank.stub.rstrip() + "\n")
        lines.append(f"{before}{blank.label}:{_written(entry, blank.kind in ('code', 'rubric'))}\n")
    return "".join(lines)


def layout_of(face: Face) -> Iterator[tuple[str, Blank]]:
    """Each blank, with the text before its label. Our comments are in brackets, to tell what is typed after them."""
    before = f"# [Note: {_NOTE}]\npaper:{_written(face.code)}\nstudent:{_written(face.student)}\n"
    for question in face.questions:
        before += f"\n# [Question {question.number}: {_commented(question.title)}]\n"
        for blank in question.blanks:
            letters = f", by letter, from A to {max(blank.options)}" if blank.options else ""
            yield f"{before}# [{blank.label}: {_commented(blank.asks_for)}{letters}]\n", blank
            before = ""


def read_sheet(text: str) -> Sheet:
    """Raises Unclear only if the sheet is too long."""
    if len(text) > LONGEST_SHEET:
        raise Unclear(f"The answer sheet is longer than {LONGEST_SHEET:,} characters.")
    text = text.removeprefix("\ufeff")
    sheet = Sheet("", "", {}, {}, [])
    given: dict[str, dict[str, str]] = {}
    for label, entry in _from_json(text, sheet) or _from_lines(text, sheet):
        given.setdefault(label, {})[entry.strip()] = encodable(entry)
    for label, versions in given.items():
        texts = [entry for gist, entry in versions.items() if gist] or list(versions.values())
        if label in FIELDS:
            setattr(sheet, label, texts[0])
            sheet.strays += [f"{label}: {other}" for other in texts[1:]]
            continue
        sheet.entries[label] = "\n".join(texts)
        if len(texts) > 1:
            sheet.unclear[label] = f"The sheet gives {label} more than once, with different answers."
    return sheet


def _commented(text: str) -> str:
    return " ".join(re.sub(WRITING["escaped"], " ", text).split()).replace("[", "(").replace("]", ")")


def _written(entry: str, as_block: bool = False) -> str:
    """What follows the colon."""
    if not entry:
        return " |\n  " if as_block else ""
    if (as_block or "\n" in entry) and not re.search(WRITING["unfit for a block"], entry):
        lines = entry.removesuffix("\n").split("\n")
        return (" |" if entry.endswith("\n") else " |-") + "".join(f"\n{line and '  '}{line}" for line in lines)
    if re.fullmatch(WRITING["plain"], entry) and not re.fullmatch(WRITING["typed"], entry.lower()):
        return f" {entry}"
    quoted = json.dumps(entry, ensure_ascii=False)
    return " " + re.sub(WRITING["escaped"], lambda match: f"\\u{ord(match[0]):04x}", quoted)


def _from_lines(text: str, sheet: Sheet) -> list[tuple[str, str]]:
    passages, strays = passages_of(text)
    sheet.strays += strays
    pairs = [(passage.label, value_of(passage)) for passage in passages]
    answered: dict[str, str] = {}
    for (label, entry), passage, previous in zip(pairs, passages, [None, *passages], strict=False):
        if passage.has_doubtful_dash:
            sheet.unclear[label] = "Its dash could be punctuation or a minus sign."
        is_rival = entry.strip() and answered.setdefault(label, entry.strip()) != entry.strip()
        if is_rival and previous and previous.is_open_ended:
            sheet.unclear[previous.label] = f"It may go on in the lines that were read as {label}."
    return pairs + list(_swallowed(passages, answered, sheet))


def _swallowed(passages: list[Passage], answered: Mapping[str, str], sheet: Sheet) -> Iterator[tuple[str, str]]:
    """Lines within one answer that look like another, which the sheet does not otherwise give."""
    for passage in passages:
        for label, entry in passage.lookalikes:
            if label not in answered:
                sheet.unclear[label] = f"It stands inside the answer to {passage.label}."
                sheet.unclear[passage.label] = f"One of its lines may be the answer to {label}."
                yield label, entry


def _from_json(text: str, sheet: Sheet) -> list[tuple[str, str]]:
    def spelled(value: Any) -> str:
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(spelled, value))}]"
        return value if isinstance(value, str) else "" if value is None else json.dumps(value)

    try:  # An object comes as a tuple of pairs, which keeps a key that is given twice.
        found = json.loads(text, object_pairs_hook=tuple, parse_float=str, parse_int=str, parse_constant=str)
        if not isinstance(found, tuple):
            return []
        nested = [value if key == "answers" and isinstance(value, tuple) else [(key, value)] for key, value in found]
        items = [(key, spelled(value)) for pairs in nested for key, value in pairs]
    except (ValueError, RecursionError):
        return []
    labels = [key.lower() if key.lower() in FIELDS else label_of(key) for key, _ in items]
    sheet.strays += [encodable(": ".join(item)) for label, item in zip(labels, items, strict=True) if not label]
    return [("paper", "")] + [(label, entry) for label, (_, entry) in zip(labels, items, strict=True) if label]
