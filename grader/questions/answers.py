"""The kinds of answer that a generator can give for a part, and the stored key that each becomes."""

import ast
import math
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from grader.checks.compare import assert_close, without_tensors
from grader.checks.failures import Mismatch
from grader.questions.plain import freeze, thaw
from grader.questions.records import ChoiceKey, CodeKey, Formula, NumberKey, RubricKey, Slip, TextKey
from grader.questions.rejection import Flaw, Unfit

CODE_PRELUDE = "import math; import numpy as np\n"
MAX_OPTIONS, MAX_ENTRIES, MAX_CRITERIA = 12, 36, 12
_WHOLE_TOLERANCE = 1e-6
_JUST_UNDER = 0.999  # So that 0.7888 may be rounded either way, while 0.25 is not 0.26.


@dataclass
class Mistake:
    """`value` is what the mistake leads to: a number or array, an option, a text, or for code a function."""

    name: str
    value: Any
    hint: str

    def slip(self, value: Any) -> Slip:
        return Slip(self.name, freeze(value), self.hint)


def follow(text: str, **constants: Any) -> Formula:
    """How this part's answer comes from those to earlier parts, for follow-through marks."""
    return Formula(text, {name: freeze(value) for name, value in constants.items()})


@dataclass
class Number:
    """A number, a vector or a matrix. With no decimal places, whole numbers."""

    value: Any
    _: KW_ONLY
    places: int = 3
    tolerance: float | None = None
    mistakes: Sequence[Mistake] = ()
    follows: Formula | None = None

    def key(self, rng: np.random.Generator) -> NumberKey:
        value = _floats(self.value)
        if value.ndim > 2 or not 0 < value.size <= MAX_ENTRIES:
            raise ValueError(f"A Number has 1 to {MAX_ENTRIES} entries on at most two axes, not shape {value.shape}.")
        if not np.isfinite(value).all():
            raise Unfit(Flaw.SINGULAR)
        tolerance = self.tolerance or (_JUST_UNDER * 10.0**-self.places if self.places else _WHOLE_TOLERANCE)
        slips = []
        for mistake in self.mistakes:
            wrong = _floats(mistake.value)
            if wrong.size != value.size:
                raise ValueError(f"The mistake `{mistake.name}` has shape {wrong.shape}, and the key {value.shape}.")
            if np.isfinite(wrong).all():
                slips.append(mistake.slip(wrong.ravel().tolist()))
        return NumberKey(value.ravel().tolist(), list(value.shape), self.places, tolerance, slips, self.follows)


@dataclass
class Choice:
    """One of `options`. A formula to follow gives its position in that list, from 0."""

    options: Sequence[str]
    right: str
    _: KW_ONLY
    shuffle: bool = True
    mistakes: Sequence[Mistake] = ()
    follows: Formula | None = None

    def key(self, rng: np.random.Generator) -> ChoiceKey:
        key = Choices(self.options, [self.right], shuffle=self.shuffle, mistakes=self.mistakes).key(rng)
        key.several, key.follows = False, self.follows
        return key


@dataclass
class Choices:
    """All of `options` that apply. A mistake's hint is given for picking a wrong one, or for missing a right one."""

    options: Sequence[str]
    right: Sequence[str]
    _: KW_ONLY
    shuffle: bool = True
    mistakes: Sequence[Mistake] = ()

    def key(self, rng: np.random.Generator) -> ChoiceKey:
        options = list(map(str, self.options))
        if not 2 <= len(options) <= MAX_OPTIONS:
            raise ValueError(f"A choice has 2 to {MAX_OPTIONS} options, not {len(options)}.")
        for option in [*self.right, *(mistake.value for mistake in self.mistakes)]:
            if str(option) not in options:
                raise ValueError(f"`{option}` is not among the options.")
        order = (rng.permutation(len(options)) if self.shuffle else np.arange(len(options))).tolist()
        right = sorted({options.index(str(option)) for option in self.right})
        if not 0 < len(right) < len(options):  # Or a blank, or ticking everything, would be right.
            raise Unfit(Flaw.ALL_OR_NONE)
        slips = [mistake.slip(options.index(str(mistake.value))) for mistake in self.mistakes]
        return ChoiceKey(options, order, right, True, slips)


@dataclass
class Text:
    """A word or two. An answer that is neither accepted nor a listed mistake goes to staff."""

    accepted: Sequence[str]
    _: KW_ONLY
    mistakes: Sequence[Mistake] = ()

    def key(self, rng: np.random.Generator) -> TextKey:
        accepted = [self.accepted] if isinstance(self.accepted, str) else list(self.accepted)
        if not accepted:
            raise ValueError("A Text needs an accepted answer.")
        return TextKey(accepted, [mistake.slip(str(mistake.value)) for mistake in self.mistakes])


@dataclass
class Code:
    """A function to write. `solution` is its source, `arguments` draws a tuple, and `expected` is the oracle."""

    solution: str
    _: KW_ONLY
    arguments: Callable[[np.random.Generator], tuple[Any, ...]]
    expected: Callable[..., Any]
    cases: int = 6
    mistakes: Sequence[Mistake] = ()

    def key(self, rng: np.random.Generator) -> CodeKey:
        if not isinstance(self.solution, str):
            raise TypeError("A Code takes its solution as source text, which the key shows.")
        source = textwrap.dedent(self.solution).strip() + "\n"
        definition = ast.parse(source).body[-1]
        if not isinstance(definition, ast.FunctionDef) or self.cases < 1:
            raise ValueError("A Code needs a solution that ends with its function, and at least one case.")
        namespace: dict[str, Any] = {}
        exec(CODE_PRELUDE + source, namespace)  # The author's own code, like the generator around it.
        drawn = [self.arguments(rng) for _ in range(self.cases)]
        if not isinstance(drawn[0], tuple):
            raise TypeError("`arguments` must give a tuple, such as `(x,)` for one argument.")
        cases = list(map(freeze, drawn))

        def results(function: Callable[..., Any]) -> list[Any]:
            return [function(*thaw(case)) for case in cases]

        expected = results(self.expected)
        if not agree(results(namespace[definition.name]), expected):
            raise ValueError(f"The solution of `{definition.name}` disagrees with `expected`.")
        slips = [mistake.slip(results(mistake.value)) for mistake in self.mistakes]
        stub = f"def {definition.name}({ast.unparse(definition.args)}):\n    ...\n"
        return CodeKey(definition.name, stub, source, cases, freeze(expected), slips)


@dataclass
class Rubric:
    """Free text. `criteria` gives the points of each thing that a marker looks for, and `model` is a full answer."""

    criteria: Mapping[str, float]
    model: str

    def key(self, rng: np.random.Generator) -> RubricKey:
        if not (0 < len(self.criteria) <= MAX_CRITERIA and all(0 < each < math.inf for each in self.criteria.values())):
            raise ValueError(f"A Rubric has 1 to {MAX_CRITERIA} criteria, each worth some points.")
        criteria = {text: float(points) for text, points in self.criteria.items()}
        return RubricKey(criteria, textwrap.dedent(self.model).strip())


Answer = Number | Choice | Choices | Text | Code | Rubric


def agree(got: Sequence[Any], want: Sequence[Any]) -> bool:
    """Whether a function's results are those of another, case by case."""
    try:
        for one, other in zip(got, want, strict=True):
            assert_close(one, other)
    except (Mismatch, ValueError, TypeError, OverflowError):
        return False
    return True


def _floats(value: Any) -> Any:
    return np.asarray(without_tensors(value), float)
