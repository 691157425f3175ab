"""The HTML and XML that both formats share."""

import functools
import hashlib
import html
from collections.abc import Callable, Mapping
from pathlib import PurePath
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from grader.questions.face import Blank
from grader.questions.records import ChoiceKey, NumberKey, Question, RubricKey
from grader.reports.markdown import parser
from grader.text import counted, printable

_RULED_TABLE = '<table border="1" cellpadding="6" style="border-collapse: collapse; margin-bottom: 1em">'


class Renderer:
    """Markdown as one LMS wants it. `math` takes LaTeX and whether it is displayed, and `folder` holds the figures."""

    def __init__(self, math: Callable[[str, bool], str], folder: str) -> None:
        self._folder = folder
        self._render = functools.lru_cache(4096)(parser(lambda latex, how: math(latex, how["display_mode"])).render)

    def html(self, markdown: str, question: Question) -> str:
        page = str(self._render(markdown)).replace("<table>", _RULED_TABLE)
        for name, content in question.figures.items():
            page = page.replace(f'src="{name}"', f'src="{self._folder}/{_file_name(name, content)}"')
        return page.strip()

    def statement(self, question: Question) -> str:
        has_numbers = any(isinstance(part.key, NumberKey) for part in question.parts)
        advice = "<p><em>Type numbers as decimals, not as fractions or formulas.</em></p>" * has_numbers
        return f"<h4>{html.escape(question.title)}</h4>{self.html(question.text, question)}{advice}"

    def prompt(self, label: str, blank: Blank, question: Question) -> str:
        heading = f"<p><strong>{label}</strong> ({counted(blank.points, 'point')}; {html.escape(blank.asks_for)})</p>"
        return heading + self.html(blank.prompt, question)


def figures_in(page: str, question: Question) -> Mapping[str, bytes]:
    """Only those that it shows, since a solution's figure must not travel with the question's text."""
    files = {_file_name(name, content): content for name, content in question.figures.items()}
    return {name: content for name, content in files.items() if name in page}


def _file_name(name: str, content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24] + PurePath(name).suffix


def hints_for_ticks(key: ChoiceKey) -> dict[int, str]:
    """An LMS shows an option's feedback to those who tick it, so a hint about missing a right one has no place."""
    return {slip.value: slip.hint for slip in key.slips if slip.value not in key.right}


def marking_notes(key: RubricKey) -> str:
    criteria = "".join(f"<li>{html.escape(text)} ({counted(n, 'point')})</li>" for text, n in key.criteria.items())
    return f"<ul>{criteria}</ul><p>{html.escape(key.model)}</p>"


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """A new element for each step of `path`. The last gets the text and attributes, less what XML cannot hold."""
    for tag in path.split("/"):
        parent = ElementTree.SubElement(parent, tag)
    parent.text = text and printable(text, len(text))
    parent.attrib = {name: printable(value) for name, value in attributes.items()}
    return parent


def document(root: Element) -> bytes:
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "UTF-8", xml_declaration=True))
