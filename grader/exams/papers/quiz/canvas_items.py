"""One variant as QTI items. An item takes one response, so there is one for the text and one for each part or entry."""

import html
import math
import urllib.parse
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

import numpy as np

from grader.exams.papers.quiz.content import Renderer, add, hints_for_ticks, marking_notes
from grader.questions.face import Blank, posed
from grader.questions.records import ChoiceKey, Key, NumberKey, Question, RubricKey, TextKey
from grader.text import number

PLACES = 4  # Canvas rounds what a student types to these.
FIGURES = "images"
_RESPONSE = "response1"


def _math(latex: str, display: bool) -> str:
    latex = " ".join(latex.split())
    address = urllib.parse.quote(urllib.parse.quote(latex, safe=""), safe="")  # Canvas decodes once and passes it on.
    text = html.escape(latex)
    return (
        f'<img class="equation_image" src="/equation_images/{address}?scale=1" alt="LaTeX: {text}" '
        f'data-equation-content="{text}">'
    )


_RENDERER = Renderer(_math, f"%24IMS-CC-FILEBASE%24/{FIGURES}")


@dataclass
class Item:
    title: str
    kind: str
    text: str  # HTML, as are the options, hints and feedback.
    points: float = 0
    bounds: tuple[float, float] | None = None
    options: dict[str, str] = field(default_factory=dict)  # By id.
    right: list[str] = field(default_factory=list)  # Ids of options, or texts.
    hints: dict[str, str] = field(default_factory=dict)  # By the option's id.
    feedback: str = ""


def items_of(question: Question, place: int) -> list[Item]:
    items = [Item(f"{place}. {question.title}", "text_only_question", _RENDERER.statement(question))]
    for part, blank in zip(question.parts, posed(question, place).blanks, strict=True):
        items += _answer_items(part.key, blank, question)
    items[-1].feedback += _RENDERER.html(question.solution, question)
    return items


def _answer_items(key: Key, blank: Blank, question: Question) -> Iterator[Item]:
    label, prompt = blank.label, _RENDERER.prompt(blank.label, blank, question)
    if isinstance(key, NumberKey):
        yield from _entries(key, blank, prompt)
    elif isinstance(key, ChoiceKey):
        ids = {at: str(count) for count, at in enumerate(key.order, 1)}  # By position, as they show in the page.
        yield Item(
            label,
            "multiple_answers_question" if key.several else "multiple_choice_question",
            prompt,
            blank.points,
            options={id: _RENDERER.html(key.options[at], question) for at, id in ids.items()},
            right=[ids[at] for at in key.right],
            hints={ids[at]: f"<p>{html.escape(hint)}</p>" for at, hint in hints_for_ticks(key).items()},
        )
    elif isinstance(key, TextKey):
        yield Item(label, "short_answer_question", prompt, blank.points, right=key.accepted)
    elif isinstance(key, RubricKey):
        yield Item(label, "essay_question", prompt, blank.points, feedback=marking_notes(key))


def _entries(key: NumberKey, blank: Blank, prompt: str) -> Iterator[Item]:
    count = len(key.values)
    so_far = [*(round(blank.points * at / count, 2) for at in range(count)), blank.points]  # So the shares add up.
    for at, index in enumerate(np.ndindex(*key.shape)):
        title, text = blank.label, prompt
        if index:
            entry = f"row {index[0] + 1}, column {index[1] + 1}" if len(index) == 2 else f"entry {at + 1} of {count}"
            title += f", {entry}"
            text = prompt * (at == 0) + f"<p><strong>{title}</strong></p>"
        yield Item(
            title, "numerical_question", text, so_far[at + 1] - so_far[at], bounds(key.values[at], key.tolerance)
        )


def bounds(value: float, tolerance: float) -> tuple[float, float]:
    """The least and greatest answer that Canvas can take and that lies within the tolerance."""
    low, high = (round(bound * 10**PLACES, 6) for bound in (value - tolerance, value + tolerance))
    return math.ceil(low) / 10**PLACES, math.floor(high) / 10**PLACES


def add_item(section: Element, ident: str, item: Item) -> None:
    element = add(section, "item", ident=ident, title=item.title)
    metadata = add(element, "itemmetadata/qtimetadata")
    for label, entry in {
        "question_type": item.kind,
        "points_possible": number(item.points),
        "original_answer_ids": ",".join(item.options),
        "assessment_question_identifierref": f"{ident}_question",
    }.items():
        add_field(metadata, label, entry)
    presentation = add(element, "presentation")
    _add_html(presentation, item.text)
    if item.kind == "text_only_question":
        return
    _add_response(presentation, item)

    processing = add(element, "resprocessing")
    add(processing, "outcomes/decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    for id, page in {"general": item.feedback, **item.hints}.items():
        if page:
            condition = add(processing, "respcondition", **{"continue": "Yes"})
            if id in item.options:
                add(condition, "conditionvar/varequal", id, respident=_RESPONSE)
            else:
                add(condition, "conditionvar/other")
            add(condition, "displayfeedback", feedbacktype="Response", linkrefid=f"{id}_fb")
            _add_html(add(add(element, "itemfeedback", ident=f"{id}_fb"), "flow_mat"), page)
    _add_key(add(processing, "respcondition", **{"continue": "No"}), item)


def add_field(metadata: Element, label: str, entry: str) -> None:
    pair = add(metadata, "qtimetadatafield")
    add(pair, "fieldlabel", label)
    add(pair, "fieldentry", entry)


def _add_html(parent: Element, page: str) -> None:
    add(parent, "material/mattext", f"<div>{page}</div>", texttype="text/html")


def _add_response(presentation: Element, item: Item) -> None:
    cardinality = "Multiple" if item.kind == "multiple_answers_question" else "Single"
    tag = "response_lid" if item.options else "response_str"
    response = add(presentation, tag, ident=_RESPONSE, rcardinality=cardinality)
    if item.options:
        choices = add(response, "render_choice")
        for id, page in item.options.items():
            _add_html(add(choices, "response_label", ident=id), page)
    elif item.bounds:
        add(add(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
    else:
        add(response, "render_fib/response_label", ident="answer1", rshuffle="No")


def _add_key(condition: Element, item: Item) -> None:
    test = add(condition, "conditionvar")
    if item.kind == "essay_question":
        add(test, "other")
        return
    if item.bounds:
        for tag, bound in zip(("vargte", "varlte"), item.bounds, strict=True):
            add(test, tag, f"{bound:.{PLACES}f}", respident=_RESPONSE)
    elif item.kind == "multiple_answers_question":
        every = add(test, "and")
        for id in item.options:
            add(every, "varequal" if id in item.right else "not/varequal", id, respident=_RESPONSE)
    else:
        for answer in item.right:
            add(test, "varequal", answer, respident=_RESPONSE)
    add(condition, "setvar", "100", action="Set", varname="SCORE")
