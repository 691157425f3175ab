"""The value of an arithmetic expression. It walks the syntax tree in floating point, and runs nothing as code.

Stored papers hold formulas for this, so no name here may change its meaning.
"""

import ast
import warnings
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

_OPERATORS: dict[type, Callable[..., Any]] = {
    **{ast.Add: np.add, ast.Sub: np.subtract, ast.Mult: np.multiply, ast.Div: np.divide, ast.Pow: np.power},
    **{ast.MatMult: np.matmul, ast.USub: np.negative, ast.UAdd: np.positive},
    **{ast.Lt: np.less, ast.LtE: np.less_equal, ast.Gt: np.greater, ast.GtE: np.greater_equal},
}
_NUMPY_NAMES = """
    sqrt exp log2 log10 tanh abs sign floor sum mean prod min max argmin argmax minimum maximum where outer transpose
"""
FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in _NUMPY_NAMES.split()},
    "ln": np.log,
    "sigmoid": lambda x: (1 + np.tanh(x / 2)) / 2,
    "softmax": lambda x: np.exp(x - np.logaddexp.reduce(x)),
    "norm": np.linalg.norm,
    "inverse": np.linalg.inv,
}
_TWO_OR_THREE_ARGUMENTS = {"minimum": 2, "maximum": 2, "outer": 2, "where": 3}


class NotArithmetic(ValueError):
    """Its text is a phrase that says why."""


def evaluate(text: str, names: Mapping[str, Any]) -> Any:
    """Gives a finite array of floats, with no axes for a single number."""
    try:
        with np.errstate(all="raise", under="ignore"):
            value = _value(_parse(text), names)
    except NotArithmetic:
        raise
    except (ArithmeticError, np.linalg.LinAlgError):
        raise NotArithmetic("its value is too large, or undefined") from None
    except (ValueError, TypeError, IndexError, RecursionError):
        raise NotArithmetic("its operands do not fit together") from None
    if not np.isfinite(value).all():
        raise NotArithmetic("its value is too large, or undefined")
    return value


def names_in(text: str) -> set[str]:
    tree = _parse(text)
    called = {id(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and id(node) not in called}


def _parse(text: str) -> ast.expr:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise NotArithmetic("it is not arithmetic") from None


def _value(node: ast.expr, names: Mapping[str, Any]) -> Any:
    def apply(function: Callable[..., Any], *operands: ast.expr) -> Any:
        return np.asarray(function(*(_value(operand, names) for operand in operands)), float)

    match node:
        case ast.Constant(value=int() | float() as number) if not isinstance(number, bool):
            return np.asarray(float(number))
        case ast.Name(id=name) if name in names:
            return np.asarray(names[name], float)
        case ast.List(elts=items):
            return apply(lambda *values: values, *items)
        case ast.UnaryOp(op=operator, operand=operand) if type(operator) in _OPERATORS:
            return apply(_OPERATORS[type(operator)], operand)
        case ast.BinOp(left=left, op=binary, right=right) if type(binary) in _OPERATORS:
            return apply(_OPERATORS[type(binary)], left, right)
        case ast.Compare(left=left, ops=[comparison], comparators=[right]) if type(comparison) in _OPERATORS:
            return apply(_OPERATORS[type(comparison)], left, right)
        case ast.Subscript(value=array, slice=ast.Constant(value=int(index))):
            return apply(lambda values: values[index], array)
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]) if name in FUNCTIONS:
            if len(arguments) != _TWO_OR_THREE_ARGUMENTS.get(name, 1):
                raise NotArithmetic(f"`{name}` has the wrong number of arguments")
            return apply(FUNCTIONS[name], *arguments)
        case ast.Name(id=name) | ast.Call(func=ast.Name(id=name)):
            raise NotArithmetic(f"`{name}` is unknown")
    raise NotArithmetic("it is not arithmetic")
