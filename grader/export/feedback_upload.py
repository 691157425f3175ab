"""The zip of feedback files that Canvas, Moodle or Brightspace hands to the students."""

import io
import json
import re
import textwrap
import zipfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath

from grader.export.folders import plain_name
from grader.export.grade import Feedback, Grade, Remarks
from grader.intake.matching import label
from grader.intake.people import IdKind, Lms

_CANVAS_IDS = re.compile(r"((?:^|(?<=^LATE_))anon_[A-Za-z0-9]+|(?<![^_])\d+)_(\d+)_?$")
_MAIL_MERGE = "Export without --into for a mail merge."


def feedback_zip_name(lms: Lms) -> str:
    return f"{lms.value.lower()}-feedback.zip"


def write_feedback_upload(
    folder: Path, lms: Lms, grades: Sequence[Grade], feedback: Callable[[Grade], Feedback]
) -> list[str]:
    """Write the zip, unless nobody can be reached through it. Returns remarks for staff."""
    if lms not in _ENTRY_NAMES:
        return [f"{lms.value} takes no feedback files. {_MAIL_MERGE}"]
    remarks = Remarks()
    readers: dict[str | None, list[Grade]] = defaultdict(list)
    for grade in grades:
        readers[_ENTRY_NAMES[lms](grade)].append(grade)
    for grade in readers.pop(None, []):
        if grade.envelope and grade.score is not None:
            remarks.add(f"{lms.value} cannot take feedback for this work, so use the mail merge", label(grade.person))

    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / feedback_zip_name(lms)
    draft = path.with_suffix(".unfinished")
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, (grade, *others) in readers.items():
            if any((other.score, other.comment) != (grade.score, grade.comment) for other in others):
                who = (label(member.person) for member in [grade, *others])
                remarks.add("A group shares its file, and these members' feedback differs, so use the mail merge", *who)
            elif name and grade.score is not None:
                archive.writestr(name, _CONTENTS[PurePosixPath(name).suffix](feedback(grade)))
    if archive.namelist():
        draft.replace(path)
    else:
        draft.unlink()
        path.unlink(missing_ok=True)  # An earlier export's, which no longer goes with the grades.
    return remarks.lines()


def _canvas(grade: Grade) -> str | None:
    envelope = grade.envelope
    if envelope is None or envelope.lms is not Lms.CANVAS:
        return None
    ids, suffix = _CANVAS_IDS.search(envelope.reply_to), PurePosixPath(envelope.reply_as).suffix.lower()
    # Canvas takes the first two numbers for the ids, so the name, which may be team_2, is left out.
    return f"{ids[1]}_{ids[2]}_feedback{suffix}" if ids and suffix in _CONTENTS else None


def _moodle(grade: Grade) -> str | None:
    """A folder for each member of a group, since Moodle looks up participants only."""
    participant = grade.person.ids.get(IdKind.MOODLE, "")
    name = plain_name(grade.person.name).replace("_", " ").strip(". ") or "Participant"
    if grade.envelope is None or not participant.isdecimal():
        return None
    return f"{name}_{participant}_assignsubmission_file_/feedback.html"


def _brightspace(grade: Grade) -> str | None:
    envelope = grade.envelope
    if envelope is None or envelope.lms is not Lms.BRIGHTSPACE or not envelope.reply_to:
        return None
    return f"{envelope.reply_to.rstrip('/ -')}/feedback.html"


def _commented(feedback: Feedback) -> str:
    return "".join(f"# {line}".rstrip() + "\n" for line in feedback.text().splitlines())


def _notebook(feedback: Feedback) -> str:
    """A code cell, since a Markdown cell would render what the student's code printed."""
    source = _commented(feedback)
    cell: dict[str, object] = {
        "cell_type": "code",
        "metadata": {},
        "execution_count": None,
        "outputs": [],
        "source": source,
    }
    return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def _zipped(feedback: Feedback) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("feedback.html", feedback.html())
    return buffer.getvalue()


_ENTRY_NAMES = {Lms.CANVAS: _canvas, Lms.MOODLE: _moodle, Lms.BRIGHTSPACE: _brightspace}
# Canvas shows a file under the name of the student's own upload, so the content has to suit that name.
_CONTENTS: dict[str, Callable[[Feedback], str | bytes]] = {
    ".html": lambda feedback: feedback.html(),
    ".py": _commented,
    ".ipynb": _notebook,
    ".zip": _zipped,
    ".txt": lambda feedback: feedback.text(),
    ".md": lambda feedback: textwrap.indent(feedback.text(), "    "),
}
