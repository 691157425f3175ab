"""Which definitions of a solution may call which, judged by the names that they mention."""

import ast
from collections.abc import Mapping


def mentions(sources: Mapping[str, str]) -> dict[str, set[str]]:
    """For each top-level function, class or variable, the names in its definition, `module.name` as `name`."""
    modules = {file.removesuffix(".py").rpartition("/")[2] for file in sources}
    found: dict[str, set[str]] = {}
    for source in sources.values():
        for statement in ast.parse(source).body:
            nodes = list(ast.walk(statement))
            variables = [node for node in nodes if isinstance(node, ast.Name)]
            members = [
                node for node in nodes if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in modules
            ]
            names = {node.id for node in variables} | {node.attr for node in members}
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                found[statement.name] = names
            elif isinstance(statement, ast.Assign | ast.AnnAssign):
                for node in variables:
                    if isinstance(node.ctx, ast.Store):
                        found.setdefault(node.id, set()).update(names)
    return found
