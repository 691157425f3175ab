"""The benchmark's checks, as every peer runs them. The reference and the assignment's files are on PYTHONPATH."""

import functools
import importlib
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import work as reference
from cases import CASES, draw

__all__ = ["CASES", "arguments_for", "check", "compare", "find", "load", "reference"]


def load(submission: str) -> types.ModuleType:
    student, path = types.ModuleType("student"), Path(submission, "work.py")
    exec(compile(path.read_text(), path, "exec"), vars(student))
    return student


def find(code: Any, name: str) -> Callable[..., Any]:
    return getattr(code, name, None) or functools.partial(getattr(importlib.import_module("drivers"), name), code)


def arguments_for(name: str, size: int) -> Any:
    return draw(name, size, np.random.default_rng(size))


def compare(got: Any, want: Any) -> None:
    np.testing.assert_allclose(got, want, rtol=2e-5, atol=1e-8)


def check(student: Any, name: str, size: int) -> None:
    arguments = arguments_for(name, size)
    compare(find(student, name)(*arguments), find(reference, name)(*arguments))
