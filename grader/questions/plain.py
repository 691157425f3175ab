"""A generator's values as JSON, and back with their types."""

from typing import Any

import numpy as np

from grader.checks.compare import without_tensors

_DTYPES = {"f": "float64", "i": "int64", "u": "int64", "b": "bool", "U": "str"}


def freeze(value: Any) -> Any:
    value = value if isinstance(value, list | tuple) else without_tensors(value)
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, np.ndarray) and value.dtype.kind in _DTYPES:
        items = value.ravel().tolist()
        return {"array": items if value.dtype.kind != "f" else list(map(freeze, items))} | {
            "shape": list(value.shape),
            "dtype": _DTYPES[value.dtype.kind],
        }
    if isinstance(value, float) and not np.isfinite(value):
        return {"float": str(value)}
    if isinstance(value, list):
        return list(map(freeze, value))
    if isinstance(value, tuple):
        return {"tuple": list(map(freeze, value))}
    if isinstance(value, dict):
        return {"dict": [[freeze(key), freeze(item)] for key, item in value.items()]}
    if value is None or isinstance(value, int | float | str):
        return value
    raise TypeError(f"A {type(value).__name__} cannot be stored. Use numbers, text, arrays, lists, tuples and dicts.")


def thaw(frozen: Any) -> Any:
    match frozen:
        case list():
            return list(map(thaw, frozen))
        case {"array": items, "shape": shape, "dtype": dtype}:
            return np.array(thaw(items), dtype).reshape(shape)
        case {"float": text}:
            return float(text)
        case {"tuple": items}:
            return tuple(thaw(items))
        case {"dict": pairs}:
            return dict(thaw(pairs))
    return frozen
