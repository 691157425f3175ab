"""Automatic mutants: the reference with one small change inside a solution."""

import ast
import copy
from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.course.assignment import Assignment
from grader.course.markers import solution_spans

_OPERATORS: dict[type, type] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mod,
    ast.Mod: ast.FloorDiv,
    ast.Pow: ast.Mult,
    ast.MatMult: ast.Mult,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
_COMPARISONS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
_PAIRS = {"sum": "mean", "min": "max", "argmin": "argmax", "minimum": "maximum", "zeros": "ones", "any": "all"}
_PAIRS |= {"zeros_like": "ones_like", "new_zeros": "new_ones", "tanh": "sigmoid", "log": "log2", "std": "var"}
_NAMES = _PAIRS | {second: first for first, second in _PAIRS.items()}


class Mutant(NamedTuple):
    module: str
    line: int
    before: str
    after: str
    function: str
    source: str

    def __str__(self) -> str:
        return f"{self.module}, line {self.line}: `{self.before}` to `{self.after}`"


def mutants(assignment: Assignment) -> Iterator[Mutant]:
    for module, source in assignment.reference_sources.items():
        spans = solution_spans(source, assignment.solution_dir / module)
        for definition in ast.parse(source).body:
            if not isinstance(definition, ast.FunctionDef | ast.ClassDef):
                continue
            for node in _executed(definition):
                if any(node.lineno in span for span in spans):
                    for changed in _changes(node):
                        before, after = ast.unparse(node), ast.unparse(changed)
                        yield Mutant(module, node.lineno, before, after, definition.name, _spliced(source, node, after))


def _executed(node: ast.AST) -> Iterator[ast.expr | ast.stmt]:
    """Every node but annotations, and what a `raise` says."""
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns", "exc"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.expr | ast.stmt):
                    yield child
                if isinstance(child, ast.AST) and not isinstance(child, ast.JoinedStr):
                    yield from _executed(child)


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    def but(**fields: Any) -> ast.AST:
        changed = copy.copy(node)
        vars(changed).update(fields)
        return changed

    match node:
        case ast.BinOp(op=operator) | ast.AugAssign(op=operator) | ast.BoolOp(op=operator) if (
            type(operator) in _OPERATORS
        ):
            yield but(op=_OPERATORS[type(operator)]())
        case ast.Compare(ops=[comparison]):
            yield from (but(ops=[other()]) for other in _COMPARISONS.get(type(comparison), []))
        case ast.UnaryOp(operand=operand) | ast.Attribute(attr="T", value=operand):
            yield operand
        case ast.Attribute(attr=name) if name in _NAMES:
            yield but(attr=_NAMES[name])
        case ast.Name(id="min" | "max" as name, ctx=ast.Load()):
            yield but(id=_NAMES[name])
        case ast.Constant(value=bool(value)):
            yield but(value=not value)
        case ast.Constant(value=int(value)):
            yield from (but(value=other) for other in (value + 1, value - 1))
        case ast.Constant(value=float(value)):
            yield but(value=2 * value or 1.0)
        case ast.Expr(value=ast.Call()) | ast.Break() | ast.Continue():
            yield ast.Pass()


def _spliced(source: str, node: ast.expr | ast.stmt, text: str) -> str:
    lines = source.encode().split(b"\n")  # Columns count UTF-8 bytes.
    last = (node.end_lineno or node.lineno) - 1
    middle = (f"({text})" if isinstance(node, ast.expr) else text).encode()
    lines[node.lineno - 1 : last + 1] = [
        lines[node.lineno - 1][: node.col_offset] + middle + lines[last][node.end_col_offset :]
    ]
    return b"\n".join(lines).decode()
