"""Keys and known mistakes, as entries on an answer sheet."""

from collections.abc import Sequence

from grader.exams.answers.entries import in_brackets, spell_letters
from grader.exams.answers.sheet import write_sheet
from grader.intake import Submission
from grader.intake.answer_sheets import SHEET
from grader.questions.face import blank_for, face_of, letters_of
from grader.questions.records import ChoiceKey, CodeKey, Key, NumberKey, Paper, Slip, TextKey
from grader.text import number

KEY_HEADING = "The key, for staff only."
_EXTRA_PLACES = 2


def key_sheet(paper: Paper, course: str = "", title: str = "") -> str:
    entries = {label: right_entry(part.key) for label, _, part in paper.labelled()}
    return write_sheet(face_of(paper, course, title), entries, KEY_HEADING)


def right_entry(key: Key) -> str:
    if isinstance(key, NumberKey):
        return numbers_entry(key.values, key)
    if isinstance(key, ChoiceKey):
        return letters_entry(key.right, key)
    return key.accepted[0] if isinstance(key, TextKey) else key.solution if isinstance(key, CodeKey) else key.model


def numbers_entry(values: Sequence[float], key: NumberKey) -> str:
    places = key.places + _EXTRA_PLACES
    while 10.0**-places > key.tolerance:
        places += 1
    return in_brackets([number(round(value, places) + 0.0, places) for value in values], key.shape)


def letters_entry(options: Sequence[int], key: ChoiceKey) -> str:
    return spell_letters(sorted(map(letters_of(key).__getitem__, options)), blank_for(key))


def slip_entry(slip: Slip, key: Key) -> str:
    """What a student with that mistake would write, unless the answer is code."""
    if isinstance(key, NumberKey):
        return numbers_entry(slip.value, key)
    if isinstance(key, ChoiceKey):
        return letters_entry([*set(key.right if key.several else ()) ^ {slip.value}], key)
    return str(slip.value)


def is_key(submission: Submission) -> bool:
    return KEY_HEADING.encode() in submission.files.get(SHEET, b"")
