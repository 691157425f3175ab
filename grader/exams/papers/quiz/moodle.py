"""Moodle XML: a category for each slot, holding each variant as one cloze or essay question."""

import base64
import html
import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from xml.etree.ElementTree import Element

from grader.exams.papers.quiz.content import Renderer, add, document, figures_in, hints_for_ticks, marking_notes
from grader.exams.papers.quiz.pools import Quiz, Slot
from grader.questions.face import Blank, letters_of, posed
from grader.questions.records import ChoiceKey, Key, NumberKey, Question, RubricKey, TextKey
from grader.text import number, one_line

_MAX_MARK = 99_999  # What Moodle's column for a question's mark holds.
_LIKE_A_GAP = re.compile(r"\{(?=#\d|\d*:[A-Z])")


def _math(latex: str, display: bool) -> str:
    return html.escape(rf"\[{latex}\]" if display else rf"\({latex}\)", quote=False)


_RENDERER = Renderer(_math, "@@PLUGINFILE@@")


def obstacle(question: Question) -> str:
    if not _is_essay(question) and sum(_weights(question)) > _MAX_MARK:
        return "its points cannot be shared among its entries in whole weights"
    return ""


def write(slug: str, title: str, slots: Sequence[Slot]) -> Quiz:
    root, marks = Element("quiz"), []
    for place, slot in enumerate(slots, 1):
        category = f"{place:02} {_category(slot.pool.title)}"
        marks.append(f"{category}: {number(slot.pool.points)}")
        add(add(root, "question", type="category"), "category/text", f"$course$/top/{_category(title)}/{category}")
        for variants in slot.questions:
            for count, question in enumerate(variants, 1):
                _add_question(root, f"{question.id} {count:02}", question)
    firsts = (variants[0] for slot in slots for variants in slot.questions)
    steps = [
        *(
            f"`{question.id}` is one essay, so all its parts are marked by hand: a cloze cannot hold free text."
            for question in firsts
            if _is_essay(question) and not all(isinstance(part.key, RubricKey) for part in question.parts)
        ),
        "Import the file into the question bank as Moodle XML, with `Get category from file` ticked.",
        "Make a quiz, with the exam's instructions as its description. Add one random question from each category, "
        f"and set its mark, which Moodle does not take from the file: {'; '.join(marks)}.",
        "Before the quiz opens, clear every review option except those for after it closes. "
        "By default Moodle shows the key and the worked solution as soon as a student submits.",
    ]
    return Quiz(f"{slug}-moodle.xml", document(root), steps)


def _category(title: str) -> str:
    return one_line(title, 200).replace("/", " - ")  # A slash would start a subcategory.


def _is_essay(question: Question) -> bool:
    return any(isinstance(part.key, RubricKey) for part in question.parts)


def _add_question(root: Element, name: str, question: Question) -> None:
    is_essay = _is_essay(question)
    element = add(root, "question", type="essay" if is_essay else "cloze")
    add(element, "name/text", name)

    def add_page(tag: str, page: str) -> None:
        field = add(element, tag, format="html")
        add(field, "text", page)
        for file, content in figures_in(page, question).items():
            add(field, "file", base64.b64encode(content).decode(), name=file, path="/", encoding="base64")

    text, notes = _inert(_RENDERER.statement(question)), ""
    for part, blank, weight in zip(question.parts, posed(question, 1).blanks, _weights(question), strict=True):
        label = f"({blank.label[-1]})"
        text += _inert(_RENDERER.prompt(label, blank, question) + _options(blank, question))
        if is_essay:
            notes += f"<p><strong>{label}</strong></p>{_for_marker(part.key)}"
        else:
            text += _gaps(part.key, weight)
    add_page("questiontext", text)
    add_page("generalfeedback", _RENDERER.html(question.solution, question))
    if is_essay:
        add(element, "defaultgrade", number(question.points))
        add(element, "responseformat", "editor")
        add(element, "responsefieldlines", "15")
        add(element, "attachments", "0")
        add_page("graderinfo", notes)


def _options(blank: Blank, question: Question) -> str:
    """A gap cannot hold LaTeX, so it offers the letters of this list."""
    items = "".join(f"<li>{_RENDERER.html(text, question)}</li>" for text in blank.options.values())
    return items and f'<ol type="A" style="list-style-type: upper-alpha">{items}</ol>'


def _for_marker(key: Key) -> str:
    if isinstance(key, NumberKey):
        return f"<p>{', '.join(map(number, key.values))}, within {number(key.tolerance, 12)}</p>"
    if isinstance(key, ChoiceKey):
        return f"<p>{', '.join(letter for at, letter in letters_of(key).items() if at in key.right)}</p>"
    if isinstance(key, TextKey):
        return f"<p>{html.escape(' or '.join(key.accepted))}</p>"
    return marking_notes(key) if isinstance(key, RubricKey) else ""


def _weights(question: Question) -> list[int]:
    """Of each part, in proportion to the points, and such that each of its gaps gets a whole number."""
    points = [Fraction(number(part.points)) for part in question.parts]
    gaps = [len(part.key.values) if isinstance(part.key, NumberKey) else 1 for part in question.parts]
    scale = math.lcm(*((each / count).denominator for each, count in zip(points, gaps, strict=True)))
    return [int(each * scale) for each in points]


def _gaps(key: Key, weight: int) -> str:
    if isinstance(key, NumberKey):
        count, across = len(key.values), key.shape[-1] if key.shape else 1
        cells = [f"<td>{_gap(weight // count, 'NUMERICAL', _numbers(key, at))}</td>" for at in range(count)]
        rows = "".join(f"<tr>{''.join(cells[at : at + across])}</tr>" for at in range(0, count, across))
        return f'<table style="margin-bottom: 1em">{rows}</table>'
    if isinstance(key, ChoiceKey):
        hints = hints_for_ticks(key)
        letters = (_answer(letter, at in key.right, hints.get(at, "")) for at, letter in letters_of(key).items())
        return f"<div>{_gap(weight, 'MULTIRESPONSE_H' if key.several else 'MULTICHOICE_H', letters)}</div>"
    if isinstance(key, TextKey):
        return f"<p>{_gap(weight, 'SHORTANSWER', _texts(key))}</p>"
    return ""


def _gap(weight: int, kind: str, answers: Iterator[str]) -> str:
    return f"{{{weight}:{kind}:{'~'.join(answers)}}}"


def _numbers(key: NumberKey, at: int) -> Iterator[str]:
    def band(value: float) -> str:
        return f"{number(round(value, 12) + 0.0, 12)}:{number(key.tolerance, 12)}"

    yield _answer(band(key.values[at]), True)
    for slip in key.slips:
        # One entry of a mistaken vector may be right, or be that of another mistake, and then it tells nothing.
        others = [key.values, *(other.value for other in key.slips if other.hint != slip.hint)]
        if all(abs(slip.value[at] - other[at]) > 2 * key.tolerance for other in others):
            yield _answer(band(slip.value[at]), False, slip.hint)


def _texts(key: TextKey) -> Iterator[str]:
    def literal(text: str) -> str:
        return _encoded(text.replace("*", r"\*"))  # A bare star would match anything.

    yield from (_answer(literal(text), True) for text in key.accepted)
    yield from (_answer(literal(slip.value), False, slip.hint) for slip in key.slips)


def _answer(text: str, is_right: bool, hint: str = "") -> str:
    return "=" * is_right + text + f"#{_encoded(html.escape(hint))}" * bool(hint)


def _encoded(text: str) -> str:
    """Moodle splits a gap at its punctuation first, and decodes character references afterwards."""
    return re.sub(r"[&<>{}~#\\=%]", lambda match: f"&#{ord(match[0])};", " ".join(text.split()))


def _inert(page: str) -> str:
    return _LIKE_A_GAP.sub("&#123;", page)
