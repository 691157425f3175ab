"""A paper as one page: a form that works offline and saves the answer sheet."""

import functools
import importlib.resources
import json
from typing import Any

import jinja2

from grader.exams.answers import spellings
from grader.exams.answers.entries import letter_prefix, shape_refusal
from grader.exams.answers.sheet import LONGEST_SHEET, WRITING, layout_of
from grader.questions.face import Blank, Face
from grader.reports.exam_page import exam_templates
from grader.reports.pages import inline_script

_SCRIPTS = ("paper-arithmetic.js", "paper-entries.js", "paper-sheet.js", "paper.js")


def paper_page(face: Face) -> str:
    blanks = [_for_script(blank, before) for before, blank in layout_of(face)]
    return _template().render(face=face, paper={"code": face.code, "blanks": blanks})


def _for_script(blank: Blank, before: str) -> dict[str, Any]:
    return {
        "label": blank.label,
        "kind": blank.kind,
        "shape": blank.shape,
        "stub": blank.stub,
        "before": before,
        "prefix": letter_prefix(blank),
        "misfit": shape_refusal(blank.shape) if blank.shape else "",
    }


@functools.cache
def _template() -> jinja2.Template:
    tables = {
        name: getattr(spellings, name)
        for name in ("CHARACTERS", "LONGEST_ENTRY", "MESSAGES", "PATTERNS", "PIECES", "RULES")
    } | {"WRITING": WRITING, "LONGEST_SHEET": LONGEST_SHEET}
    folder = importlib.resources.files("grader").joinpath("templates")
    script = '"use strict";\n' + "".join(f"const {name} = {json.dumps(table)};\n" for name, table in tables.items())
    script += "".join(folder.joinpath(name).read_text(encoding="utf-8") for name in _SCRIPTS)
    return exam_templates("", "").get_template("paper.html", globals=dict(inline_script(script)))
