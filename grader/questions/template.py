"""A question's Markdown file: a title, the text, a heading for each part, and the worked solution."""

import functools
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from grader.course.files import MAX_FILE_BYTES, read_text
from grader.errors import UserError
from grader.questions import figures, notation

MAX_PARTS = 26
_SOLUTION_PLACES = 4
_PART = re.compile(r"(?P<name>[^\W\d]\w*) *\( *(?P<points>\d+(?:[.,]\d+)?) *(?:points?|marks?)? *\)", re.I)
_IMAGE = re.compile(r"(!\[[^\]\n]*\])\(([^)\n]+)\)")
_IMAGE_TYPES = (".svg", ".png", ".jpg", ".jpeg")


class _Piece(NamedTuple):
    line: int
    template: jinja2.Template


class Template:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.points: dict[str, float] = {}  # Of each part, in order.
        self._prompts: dict[str, _Piece] = {}
        source = read_text(path)
        if not (title := re.match(r"\s*# +(.+)\n?", source)):
            raise UserError(f"{path} should start with a title, as in `# Information gain`.")
        self.title, line = title[1].strip(), title[0].count("\n")
        text, *rest = re.split(r"^## +(.*)$", source[title.end() :], flags=re.M)
        self._text, line = self._compile(text, line), line + text.count("\n")
        *parts, last = list(zip(rest[::2], rest[1::2], strict=True)) or [("", "")]
        if last[0].strip(" :\t").casefold() != "solution" or not 0 < len(parts) <= MAX_PARTS:
            raise UserError(f"{path} needs 1 to {MAX_PARTS} parts, as in `## gain (2)`, and then `## Solution`.")
        for heading, prompt in parts:
            if not (part := _PART.fullmatch(heading.strip())) or part["name"] in self.points:
                raise UserError(
                    f"{path}, line {line + 1}: give a part a name of its own and its points: `## gain (2)`."
                )
            self.points[part["name"]] = float(part["points"].replace(",", "."))
            self._prompts[part["name"]], line = self._compile(prompt, line), line + prompt.count("\n")
        self._solution = self._compile(last[1], line, _SOLUTION_PLACES)

    def text(self, givens: Mapping[str, Any], drawn: dict[str, bytes]) -> str:
        """Any figures are added to `drawn`."""
        return self._render(self._text, givens, drawn)

    def prompt(self, name: str, givens: Mapping[str, Any], drawn: dict[str, bytes]) -> str:
        return self._render(self._prompts[name], givens, drawn)

    def solution(self, values: Mapping[str, Any], drawn: dict[str, bytes]) -> str:
        return self._render(self._solution, values, drawn)

    def _compile(self, source: str, line: int, places: int = 9) -> _Piece:
        try:
            return _Piece(line, _environment(places).from_string(source))
        except jinja2.TemplateSyntaxError as error:
            crowded = "{{{" in source or "{#" in source
            advice = " In LaTeX, keep braces apart, as in `\\frac{ {{ a }} }{2}`." * crowded
            raise UserError(f"{self.path}, line {line + error.lineno}: {error.message}.{advice}") from None
        except SyntaxError:  # Jinja lets these through to Python.
            problem = "Jinja has no slices such as `a[:, 0]`. Use `a.T[0]`, or work it out in the generator"
            raise UserError(f"{self.path}, under line {line + 1}: {problem}.") from None

    def _render(self, piece: _Piece, values: Mapping[str, Any], drawn: dict[str, bytes]) -> str:
        def keep(content: bytes, suffix: str) -> str:
            name = f"figure-{len(drawn) + 1}{suffix}"
            drawn[name] = content
            return name

        def figure(svg: str, alt: str) -> str:
            return f"\n![{alt}]({keep(svg.encode(), '.svg')})\n"

        def drawing(draw: Callable[..., str]) -> Callable[..., str]:
            return lambda alt, *arguments, **keywords: figure(draw(*arguments, **keywords), alt)

        def embed(image: re.Match[str]) -> str:
            if image[2] in drawn:
                return image[0]
            path = self.path.parent / image[2]
            if path.suffix.lower() not in _IMAGE_TYPES or not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
                raise UserError(f"{self.path}: `{image[2]}` is not an SVG, PNG or JPEG file beside it, of up to 1 MB.")
            return f"{image[1]}({keep(path.read_bytes(), path.suffix.lower())})"

        tools = {"figure": figure, "plot": drawing(figures.plot), "diagram": drawing(figures.diagram)}
        try:
            text = piece.template.render({**tools, **values})
        except UserError:
            raise
        except Exception as error:
            advice = " Only the solution sees what `solve` returns." * (piece is not self._solution)
            problem = f"{error}.{advice}" if isinstance(error, jinja2.UndefinedError) else repr(error)
            raise UserError(f"{self.path}, under line {piece.line + 1}: {problem}") from None
        return _IMAGE.sub(embed, text).strip()


@functools.cache
def _environment(places: int) -> jinja2.Environment:
    environment = jinja2.Environment(
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: notation.show(value, places),
    )
    environment.filters.update(
        places=notation.show,
        signed=functools.partial(notation.signed, places=places),
        bracketed=functools.partial(notation.bracketed, places=places),
    )
    environment.globals.update(table=functools.partial(notation.table, places=places), zip=zip)
    return environment
