"""Solution markers: what a reference module looks like with its answers taken out."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator
from pathlib import Path

from grader.course.files import parse_python
from grader.errors import UserError

BEGIN, END, GIVEN = "# BEGIN SOLUTION", "# END SOLUTION", "# GIVEN"
_LIKE_A_MARKER = re.compile(r"#+\s*(beg\w+|start|end)[\s_-]*so\w*l\w*\W*$|#+\s*solution[\s_-]*(begin|end)\W*$", re.I)

_Function = ast.FunctionDef | ast.AsyncFunctionDef


def make_stub(source: str, path: Path) -> str:
    """A solution inside a function becomes a `raise`; one outside, such as a whole helper, vanishes."""
    tree = parse_python(source, path)
    solutions = solution_spans(source, path)
    given = {token.start[0] for token in _comments(source) if token.string.rstrip() == GIVEN}
    lines = source.split("\n")

    inside_function: set[range] = set()
    for function in _outer_functions(tree):
        if any(function.lineno in span for span in solutions):
            continue
        own = {span for span in solutions if function.lineno < span.start < (function.end_lineno or 0)}
        first_line = min(node.lineno for node in [function, *function.decorator_list])
        if not own and not given.intersection(range(first_line - 1, _first_code_line(function) + 1)):
            raise UserError(
                f"{path}, line {function.lineno}: `{function.name}` has no solution markers, so students would get all "
                f"of it. Add `{BEGIN}` and `{END}`, or put `{GIVEN}` above it."
            )
        inside_function |= own

    for span in reversed(solutions):
        start, stop = span.start - 1, span.stop - 1
        if span in inside_function:
            lines[start:stop] = [lines[start].partition("#")[0] + "raise NotImplementedError"]
        else:
            while stop < len(lines) - 1 and not lines[stop].strip() and (start == 0 or not lines[start - 1].strip()):
                stop += 1
            del lines[start:stop]
    stub = "\n".join(lines).rstrip() + "\n"
    try:
        ast.parse(stub)
    except SyntaxError as error:
        raise UserError(f"{path}: without its solutions this is not valid Python ({error.msg}).") from None
    return stub


def _comments(source: str) -> list[tokenize.TokenInfo]:
    return [token for token in tokenize.generate_tokens(io.StringIO(source).readline) if token.type == tokenize.COMMENT]


def solution_spans(source: str, path: Path) -> list[range]:
    """The line numbers of each solution, markers included."""
    spans: list[range] = []
    opened = 0
    for token in _comments(source):
        line, text = token.start[0], token.line.strip()
        if text == BEGIN and not opened:
            opened = line
        elif text == END and opened:
            spans.append(range(opened, line + 1))
            opened = 0
        elif text == BEGIN:
            break
        elif text == END:
            raise UserError(f"{path}, line {line}: `{END}` has no `{BEGIN}` before it.")
        elif _LIKE_A_MARKER.match(token.string):
            raise UserError(f"{path}, line {line}: a marker is `{BEGIN}` or `{END}`, alone on its line.")
    if opened:
        raise UserError(f"{path}, line {opened}: `{BEGIN}` is not closed by `{END}`.")
    return spans


def _outer_functions(node: ast.AST) -> Iterator[_Function]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, _Function):
            yield child
        else:
            yield from _outer_functions(child)


def _first_code_line(function: _Function) -> int:
    after_docstring = function.body[1:] if ast.get_docstring(function) else function.body
    return (after_docstring or function.body)[0].lineno
