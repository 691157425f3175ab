"""One question of the bank: from a random stream to a variant that is fit to issue."""

import contextlib
import copy
import functools
import inspect
import textwrap
import traceback
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from grader.course.assignment import missing_package
from grader.course.files import parse_python, read_text
from grader.errors import UserError
from grader.questions import fitness
from grader.questions.answers import Answer, Choice, Choices, Code, Number, Rubric, Text
from grader.questions.plain import freeze, thaw
from grader.questions.records import Frozen, Part, Question
from grader.questions.references import References, importing_from
from grader.questions.rejection import Flaw, Unfit
from grader.questions.template import Template

MAX_DRAWS = 2000
KINDS = {Number: "number", Choice: "choice", Choices: "choices", Text: "text", Code: "code", Rubric: "rubric"}

Givens = dict[str, Frozen]


class Generator:
    def __init__(self, id: str, path: Path, reference: References) -> None:
        self.id, self.path, self._reference = id, path.with_suffix(".py"), reference
        self.topic = id.partition("/")[0]
        self.template = Template(path)
        self.points = round(sum(self.template.points.values()), 6)

    @functools.cached_property
    def kinds(self) -> set[str]:
        values = self._solved(self.variant(np.random.default_rng(0)).givens)
        return {KINDS[type(values[name])] for name in self.template.points}

    @property
    def is_fixed(self) -> bool:
        return "draw" not in self._module

    @property
    def suits_practice(self) -> bool:
        """Other numbers give away only a method. A model answer or a list of true statements is the answer itself."""
        by_default = "number" in self.kinds and self.kinds.isdisjoint({"choices", "text", "code", "rubric"})
        return not self.is_fixed and bool(self._module.get("PRACTICE", by_default))

    def variant(self, rng: np.random.Generator, wanted: Callable[[Givens], bool] = lambda _: True) -> Question:
        """Raises Unfit if there seems to be none."""
        last = Unfit(Flaw.UNWANTED)
        for _ in range(1 if self.is_fixed else MAX_DRAWS):
            try:
                if wanted(givens := self.givens(rng)):
                    return self.build(givens, rng)
            except Unfit as unfit:
                last = unfit
        raise last

    def givens(self, rng: np.random.Generator) -> Givens:
        with self._running():
            drawn = {} if self.is_fixed else self._call("draw", {"rng": rng})
            return {name: freeze(value) for name, value in drawn.items()}

    def build(self, givens: Givens, rng: np.random.Generator, *, screened: bool = True) -> Question:
        """Without `screened`, for numbers that were issued already, and so must have a key whatever their flaws."""
        values, template = self._solved(givens), self.template
        shown, figures = {name: thaw(value) for name, value in givens.items()}, dict[str, bytes]()
        with self._running():
            parts = self._parts(values, rng)
            fitness.refuse_faulty_keys(parts)
            if screened:
                fitness.refuse_unfit_keys(parts)
                if not self._module.get("TIES_INTENDED"):
                    fitness.refuse_ties(parts, shown, lambda moved: self._parts(self._solve(moved), copy.deepcopy(rng)))
        text = template.text(shown, figures)
        for part in parts:
            part.prompt = template.prompt(part.name, shown, figures)
        worked = {name: _plain(value) for name, value in values.items()}
        solution = template.solution(shown | worked, figures)
        question = Question(self.id, template.title, text, parts, solution, figures, givens)
        if screened:
            fitness.refuse_unwieldy_text(question)
        return question

    def _solved(self, givens: Givens) -> dict[str, Any]:
        """From the stored form, so that a key that is corrected later sees exactly what the first one did."""
        with self._running():
            return self._solve({name: thaw(value) for name, value in givens.items()})

    def _solve(self, givens: dict[str, Any]) -> dict[str, Any]:
        values = self._call("solve", givens)
        answers = [name for name, value in values.items() if isinstance(value, Answer)]
        if set(answers) != set(self.template.points):
            parts = ", ".join(self.template.points)
            raise ValueError(
                f"`solve` answers {', '.join(answers) or 'nothing'}, but the template's parts are {parts}."
            )
        return values

    def _parts(self, values: dict[str, Any], rng: np.random.Generator) -> list[Part]:
        return [Part(name, "", points, values[name].key(rng)) for name, points in self.template.points.items()]

    def _call(self, name: str, offered: Mapping[str, Any]) -> dict[str, Any]:
        """A function gets those arguments that it names."""
        offered = {"reference": self._reference, **offered}
        result = self._module[name](**{key: offered[key] for key in self._parameters[name] if key in offered})
        if not isinstance(result, dict):
            raise TypeError(f"`{name}` must return a dict.")
        return result

    @functools.cached_property
    def _parameters(self) -> dict[str, list[str]]:
        functions = (name for name in ("draw", "solve") if name in self._module)
        return {name: list(inspect.signature(self._module[name]).parameters) for name in functions}

    @functools.cached_property
    def _module(self) -> dict[str, Any]:
        code = compile(parse_python(read_text(self.path), self.path), self.path, "exec")
        module: dict[str, Any] = {"__name__": __name__, "__file__": str(self.path)}
        with self._running(), importing_from(self.path.parent, self.path.parents[1]):
            exec(code, module)
        if not callable(module.get("solve")):
            raise UserError(f"{self.path} needs a function `solve`.")
        return module

    @contextlib.contextmanager
    def _running(self) -> Iterator[None]:
        try:
            with np.errstate(all="raise", under="ignore"):
                yield
        except (Unfit, UserError):
            raise
        except (ArithmeticError, np.linalg.LinAlgError) as error:
            raise Unfit(Flaw.SINGULAR, str(error)) from None
        except ModuleNotFoundError as error:
            raise UserError(missing_package(str(self.path), error.name or "", error)) from None
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(self.path)]
            raise UserError(f"{self.path}{''.join(lines[-1:])}: {type(error).__name__}: {error}") from None


def _plain(value: Any) -> Any:
    """An answer, as the solution's template sees it."""
    match value:
        case Number():
            return value.value
        case Choice() | Choices():
            return value.right
        case Text():
            return value.accepted if isinstance(value.accepted, str) else value.accepted[0]
        case Code() | Rubric():
            return textwrap.dedent(value.solution if isinstance(value, Code) else value.model).strip()
    return value
