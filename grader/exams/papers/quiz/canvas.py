"""Canvas QTI 1.2: several whole versions of the quiz.

A question group draws its items independently, so it would put one variant's part under another's numbers.
"""

import hashlib
import io
import zipfile
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element

import msgspec

from grader.exams.papers.quiz.canvas_items import FIGURES, PLACES, Item, add_field, add_item, bounds, items_of
from grader.exams.papers.quiz.content import add, document, figures_in
from grader.exams.papers.quiz.pools import Quiz, Slot
from grader.questions.records import NumberKey, Question
from grader.text import counted, number

_MAX_TEXT = 16_000  # Past 16,384 characters, counted once it has rewritten the links, Canvas drops an item's text.
_SETTINGS = {
    "quiz_type": "assignment",
    "scoring_policy": "keep_highest",
    "allowed_attempts": "1",
    "shuffle_answers": "false",  # Each variant has its order already, and some orders matter.
    "one_question_at_a_time": "false",  # A part needs the text above it.
    "hide_results": "always",  # General feedback, and so each solution, shows with the results.
    "show_correct_answers": "false",
    "available": "false",
}


def obstacle(question: Question) -> str:
    for part in question.parts:
        if isinstance(key := part.key, NumberKey):
            ranges = (bounds(value, key.tolerance) for value in key.values)
            if key.places > PLACES or any(low > high for low, high in ranges):
                return f"Canvas rounds answers to {PLACES} decimal places, and `{part.name}` needs more"
    if any(len(item.text) > _MAX_TEXT for item in items_of(question, 1)):
        return "its text and formulas are longer than Canvas takes"
    return ""


def write(slug: str, title: str, slots: Sequence[Slot]) -> Quiz:
    count = max(len(variants) for slot in slots for variants in slot.questions)
    files, figures, idents = dict[str, bytes](), dict[str, bytes](), []
    for version in range(count):
        questions = [_drawn(slot, version) for slot in slots]
        name = f"{title}, version {version + 1}" if count > 1 else title
        # Canvas overwrites what it imported under the same identifier, even a quiz that has been taken.
        ident = "g" + hashlib.sha256(msgspec.json.encode([slug, name, questions])).hexdigest()[:32]
        items: list[Item] = []
        for place, question in enumerate(questions, 1):
            items += (its_items := items_of(question, place))
            figures |= figures_in("".join(item.text + item.feedback for item in its_items), question)
        files[f"{ident}/{ident}.xml"] = _assessment(ident, name, items)
        files[f"{ident}/assessment_meta.xml"] = _settings(ident, name, sum(item.points for item in items))
        idents.append(ident)
    files |= {f"{FIGURES}/{name}": content for name, content in figures.items()}
    files |= {"imsmanifest.xml": _manifest(idents, figures), "non_cc_assessments/": b""}

    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as package:
        for path, content in files.items():
            package.writestr(path, content)
    steps = [
        "Hints are kept for wrong options only.",
        f"Canvas cannot draw the parts of a question together, so the file holds {counted(count, 'whole version')} "
        "of the quiz. Import it under Settings, Import Course Content, QTI .zip file, as classic quizzes.",
        "Each version arrives unpublished, and assigned to Everyone. In each that you use, replace that with its own "
        "section or students, paste in the exam's instructions, and only then publish it.",
        "Results are hidden. Tick `Let Students See Their Quiz Responses` only after the exam: it shows the solutions.",
    ]
    return Quiz(f"{slug}-canvas.zip", archive.getvalue(), steps)


def _drawn(slot: Slot, version: int) -> Question:
    turn, at = divmod(version, len(slot.questions))
    variants = slot.questions[at]
    return variants[turn % len(variants)]


def _assessment(ident: str, title: str, items: Sequence[Item]) -> bytes:
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    assessment = add(root, "assessment", ident=ident, title=title)
    add_field(add(assessment, "qtimetadata"), "cc_maxattempts", "1")
    section = add(assessment, "section", ident="root_section")
    for count, item in enumerate(items, 1):
        add_item(section, f"{ident}_{count}", item)
    return document(root)


def _settings(ident: str, title: str, points: float) -> bytes:
    root = Element("quiz", identifier=ident, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    for name, value in {"title": title, "points_possible": number(points), **_SETTINGS}.items():
        add(root, name, value)
    return document(root)


def _manifest(idents: Sequence[str], figures: Iterable[str]) -> bytes:
    root = Element(
        "manifest", identifier=f"{idents[0]}_manifest", xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    )
    metadata = add(root, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(root, "organizations")
    resources = add(root, "resources")

    def add_file(ident: str, kind: str, path: str) -> None:
        add(add(resources, "resource", identifier=ident, type=kind, href=path), "file", href=path)

    for ident in idents:
        quiz = add(resources, "resource", identifier=ident, type="imsqti_xmlv1p2")
        add(quiz, "file", href=f"{ident}/{ident}.xml")
        add(quiz, "dependency", identifierref=f"{ident}_meta")
        kind = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
        add_file(f"{ident}_meta", kind, f"{ident}/assessment_meta.xml")
    for name in figures:
        add_file(f"figure_{name.partition('.')[0]}", "webcontent", f"{FIGURES}/{name}")
    return document(root)
