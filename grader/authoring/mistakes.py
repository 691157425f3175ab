"""mistakes.yaml: known mistakes, each a small edit of the reference."""

import ast
from collections.abc import Iterator

from msgspec import Struct, field

from grader.course import Assignment
from grader.course.files import read_yaml
from grader.errors import UserError


class Mistake(Struct, forbid_unknown_fields=True, frozen=True):
    name: str
    target: str = field(name="in")  # A function, a class, or `Class.method`.
    replace: str
    replacement: str = field(name="with")
    hint: str


def load_mistakes(assignment: Assignment) -> list[Mistake]:
    path = assignment.solution_dir / "mistakes.yaml"
    return read_yaml(path, list[Mistake]) if path.exists() else []


def definitions(source: str) -> Iterator[tuple[str, ast.FunctionDef | ast.ClassDef]]:
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, node
        if isinstance(node, ast.ClassDef):
            yield from ((f"{node.name}.{item.name}", item) for item in node.body if isinstance(item, ast.FunctionDef))


def with_mistake(sources: dict[str, str], mistake: Mistake) -> dict[str, str]:
    for module, source in sources.items():
        node = dict(definitions(source)).get(mistake.target)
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
    raise UserError(f"mistakes.yaml, {mistake.name}: the reference has no `{mistake.target}`.")
