"""A synthetic class for the benchmarks.

The grader skips a check whose replies it has seen before, so a class of copies of the reference would flatter it.
"""

import ast
import contextlib
import random
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.mistakes import Mistake, definitions, load_mistakes, with_mistake
from grader.errors import UserError

MODULE = "work.py"
NUDGE = 2**-46  # 64 units in the last place: more than two formulations usually differ by.


def write_class(assignment: Assignment, folder: Path, size: int, unlike: bool = False) -> None:
    """Each submission draws a formulation of each function, and every third has a mistake.

    With `unlike`, each also scales its results by a factor of its own, so that their last digits are nobody else's.
    """
    reference = assignment.reference_sources[MODULE]
    imports = [ast.unparse(node) for node in ast.parse(reference).body if isinstance(node, ast.Import)]
    solutions = [reference, *(other.sources[MODULE] for other in assignment.alternatives.values())]
    right = {name: [_function(source, name) for source in solutions] for name in definitions(reference)}
    wrong = [{mistake.target: _mistaken(right[mistake.target], mistake)} for mistake in load_mistakes(assignment)]
    draws = random.Random(0)
    for number in range(size):
        choices = right | draws.choice(wrong) if number % 3 == 0 else right
        functions = [draws.choice(formulations) for formulations in choices.values()]
        if unlike:
            functions = [_scaled(function, 1 + (number + 1) * NUDGE) for function in functions]
        own = f"def helper_{number}(x):\n    return x * {draws.random()}\n"
        (folder / f"s{number:05}").mkdir(parents=True)
        (folder / f"s{number:05}" / MODULE).write_text("\n\n\n".join([*imports, *functions, own]))


def _function(source: str, name: str) -> str:
    return ast.get_source_segment(source, definitions(source)[name]) or ""


def _mistaken(formulations: list[str], mistake: Mistake) -> list[str]:
    """The mistake, in each formulation that has the text that it replaces."""
    found = []
    for function in formulations:
        with contextlib.suppress(UserError):
            found.append(with_mistake({MODULE: function}, mistake)[MODULE])
    return found


def _scaled(function: str, factor: float) -> str:
    def scale(value: ast.expr) -> ast.expr:
        if isinstance(value, ast.Tuple):
            return ast.Tuple([scale(item) for item in value.elts], ast.Load())
        return ast.BinOp(value, ast.Mult(), ast.Constant(factor))

    tree = ast.parse(function)
    for node in ast.walk(tree):
        if isinstance(node, ast.Return) and node.value:
            node.value = scale(node.value)
    return ast.unparse(tree)
