"""When an answer counts as a given one."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from grader.questions.arithmetic import evaluate, names_in
from grader.questions.plain import thaw
from grader.questions.records import Formula

_ARTICLES = ("a", "an", "the")
_DASH = re.compile("[\u2010-\u2014\u2212]")
_HYPHEN = re.compile(r"(?<=[^\W\d]{2})-(?=[^\W\d])|(?<=\w)-(?=[^\W\d]{2})")  # Unlike the minus in n-k or k-1.
_AROUND = ' \t\n"`\u201c\u201d'


def within(got: Sequence[float], want: Sequence[float], tolerance: float) -> bool:
    return len(got) == len(want) and all(abs(one - other) <= tolerance for one, other in zip(got, want, strict=True))


def gist(text: str) -> str:
    """A short text without its letter case, spacing, hyphens, quotes, full stop and leading article."""
    plain = _DASH.sub("-", unicodedata.normalize("NFKC", text).casefold())
    words = _HYPHEN.sub(" ", plain).strip(_AROUND).rstrip(".").strip(_AROUND).split()
    return "".join(words[1:] if len(words) > 1 and words[0] in _ARTICLES else words)


def antecedents(formula: Formula) -> list[str]:
    """The parts that a formula names."""
    return sorted(names_in(formula.text) - set(formula.constants))


def followed(formula: Formula, answers: Mapping[str, Any]) -> list[float]:
    """Raises NotArithmetic."""
    constants = {name: thaw(value) for name, value in formula.constants.items()}
    return [float(value) for value in np.ravel(evaluate(formula.text, {**answers, **constants}))]
