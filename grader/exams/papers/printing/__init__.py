"""Papers as PDF. Typst lays them out, from `templates/paper.typ`."""

import contextlib
import functools
import hashlib
import importlib.resources
import importlib.util
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

import msgspec

from grader.errors import UserError
from grader.exams.papers.printing.formulas import Formula, translated
from grader.exams.papers.printing.markup import Figure, Piece, Unprintable, pieces_of
from grader.exams.papers.printing.room import boxes_height, is_tight, tallest_figure
from grader.questions.face import Blank, Face, Posed
from grader.text import counted, one_line, printable
from grader.workspace import Workspace


def can_print() -> bool:
    """Whether the extra `pdf` is installed."""
    return all(map(importlib.util.find_spec, ("pypandoc", "typst")))


def pdfs(faces: Sequence[Face]) -> Iterator[bytes]:
    """One for each. Starting up costs as much as a paper or two, so pass many at once."""
    if not can_print():
        raise UserError("PDFs need the extra `pdf`: pip install 'ml-grader[pdf]'")
    with contextlib.closing(Workspace()) as workspace:
        yield from map(_Press(Path(workspace.path), faces).pdf, faces)


class _Press:
    def __init__(self, folder: Path, faces: Sequence[Face]) -> None:
        import typst

        self._folder, self._pieces = folder, functools.cache(pieces_of)
        formulas: set[Formula] = set()
        for face in faces:
            for place, texts, _ in _places(face):
                with _blaming(place):
                    formulas.update(*map(self._formulas_in, texts))
        self._formulas = translated(formulas)
        template = folder / "paper.typ"  # Beside the figures, since Typst reads nothing outside one folder.
        template.write_bytes(importlib.resources.files("grader").joinpath("templates/paper.typ").read_bytes())
        self._compiler = typst.Compiler(template, font_paths=_fonts())

    def pdf(self, face: Face) -> bytes:
        try:
            return self._compiled(face, self._markup(face.instructions, {}), face.questions)
        except Unprintable as error:
            self._find_fault(face)
            raise UserError(f"Paper {face.code} cannot be printed: {error}.") from None

    def _find_fault(self, face: Face) -> None:
        """Typst does not say where a fault lies, so each formula is tried alone, and then each text."""
        for place, texts, figures in _places(face):
            for text in texts:
                for formula in self._formulas_in(text):
                    with _blaming(f"{place}: the formula `{formula.latex}`"):
                        self._compiled(face, self._filled(formula, figures), [])
                with _blaming(place):
                    self._compiled(face, self._markup(text, figures), [])

    def _formulas_in(self, markdown: str) -> list[Formula]:
        return [piece for piece in self._pieces(markdown) if isinstance(piece, Formula)]

    def _compiled(self, face: Face, opening: str, questions: Sequence[Posed]) -> bytes:
        import typst

        paper = {
            **{field: one_line(getattr(face, field)) for field in ("course", "title", "code", "student", "name")},
            "points": counted(face.points, "point"),
            "instructions": opening,
            "questions": list(map(self._question, questions)),
        }
        # As a file, since a change of `sys_inputs` would void all that Typst keeps from the last paper.
        (self._folder / "paper.json").write_text(json.dumps(paper))
        try:
            return cast(bytes, self._compiler.compile(pdf_tags=False))  # Tags would triple the size.
        except typst.TypstError as error:
            raise Unprintable(error.message) from None

    def _question(self, question: Posed) -> dict[str, Any]:
        markup = functools.partial(self._markup, figures=question.figures)

        def part(blank: Blank) -> dict[str, Any]:
            return msgspec.structs.asdict(blank) | {
                "prompt": markup(blank.prompt),
                "asks_for": markup(blank.asks_for),
                "options": {letter: markup(option) for letter, option in blank.options.items()},
                "worth": counted(blank.points, "point"),
                "boxes_height": boxes_height(blank),
            }

        return {
            "number": question.number,
            "title": question.title,
            "worth": counted(question.points, "point"),
            "text": markup(question.text),
            "is_tight": is_tight(question),
            "tallest_figure": tallest_figure(question),
            "parts": list(map(part, question.blanks)),
        }

    def _markup(self, markdown: str, figures: Mapping[str, bytes]) -> str:
        return "".join(self._filled(piece, figures) for piece in self._pieces(markdown)).strip()

    def _filled(self, piece: Piece, figures: Mapping[str, bytes]) -> str:
        if isinstance(piece, Formula):
            if piece not in self._formulas:
                raise Unprintable("pandoc cannot read it")
            return self._formulas[piece]
        if isinstance(piece, Figure):
            if piece.name not in figures:
                raise Unprintable(f"there is no figure `{piece.name}`")
            name = hashlib.sha256(figures[piece.name]).hexdigest()  # With no suffix, Typst goes by the content.
            (self._folder / name).write_bytes(figures[piece.name])
            return f'#pictured("{name}");'
        return piece


@functools.cache
def _fonts() -> Any:
    import typst

    return typst.Fonts()


def _places(face: Face) -> Iterator[tuple[str, list[str], Mapping[str, bytes]]]:
    """The name of each place that holds Markdown, with its texts and figures."""
    yield "The instructions", [face.instructions], {}
    for question in face.questions:
        texts = [text for blank in question.blanks for text in (blank.prompt, *blank.options.values())]
        yield f"Question {question.number} ({question.title})", [question.text, *texts], question.figures


@contextlib.contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except Unprintable as error:
        raise UserError(printable(f"{place} cannot be printed: {error}.")) from None
