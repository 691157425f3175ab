"""mistakes.yaml: known mistakes, each a small edit of the reference."""

import ast
import functools

from msgspec import Struct, field

from grader.course.assignment import Assignment
from grader.course.files import read_yaml
from grader.errors import UserError
from grader.text import did_you_mean


class Mistake(Struct, forbid_unknown_fields=True, frozen=True):
    name: str
    target: str = field(name="in")  # A function, a class, or `Class.method`.
    replace: str
    replacement: str = field(name="with")
    hint: str

    @property
    def function(self) -> str:
        """The top-level function or class."""
        return self.target.partition(".")[0]


def load_mistakes(assignment: Assignment) -> list[Mistake]:
    path = assignment.solution_dir / "mistakes.yaml"
    mistakes = read_yaml(path, list[Mistake]) if path.exists() else []
    names = [mistake.name for mistake in mistakes]
    for name in names:
        if names.count(name) > 1:
            raise UserError(f"{path}: two mistakes are named `{name}`.")
    return mistakes


@functools.lru_cache(maxsize=16)
def definitions(source: str) -> dict[str, ast.FunctionDef | ast.ClassDef]:
    """Functions, classes and `Class.method`s."""
    found: dict[str, ast.FunctionDef | ast.ClassDef] = {}
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            found[node.name] = node
        if isinstance(node, ast.ClassDef):
            found |= {f"{node.name}.{item.name}": item for item in node.body if isinstance(item, ast.FunctionDef)}
    return found


def with_mistake(sources: dict[str, str], mistake: Mistake) -> dict[str, str]:
    for module, source in sources.items():
        node = definitions(source).get(mistake.target)
        if node is None:
            continue
        lines = source.split("\n")
        start = node.body[0].end_lineno if ast.get_docstring(node) else node.lineno - 1
        body = "\n".join(lines[start : node.end_lineno])
        if (count := body.count(mistake.replace)) != 1:
            problem = f"`{mistake.replace}` occurs {count} times in {mistake.target}, not once"
            raise UserError(f"mistakes.yaml, {mistake.name}: {problem}.")
        lines[start : node.end_lineno] = [body.replace(mistake.replace, mistake.replacement)]
        return sources | {module: "\n".join(lines)}
    hint = did_you_mean(mistake.target, [name for source in sources.values() for name in definitions(source)])
    raise UserError(f"mistakes.yaml, {mistake.name}: the reference has no `{mistake.target}`.{hint}")
