"""The benchmark's checks under gradescope-utils: `peer.py CHECKS_DIR REFERENCE_DIR SUBMISSION_DIR RESULTS_FILE`."""

import functools
import importlib
import runpy
import sys
import types
import unittest
from collections.abc import Callable
from typing import Any

import numpy as np
from gradescope_utils.autograder_utils.decorators import weight
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner

checks_dir, reference_dir, submission_dir, results_file = sys.argv[1:]
sys.path.insert(0, checks_dir)
cases = importlib.import_module("cases")
student, reference = (types.SimpleNamespace(**runpy.run_path(f"{d}/work.py")) for d in (submission_dir, reference_dir))


def find(code: Any, name: str) -> Callable[..., Any]:
    return getattr(code, name, None) or functools.partial(getattr(importlib.import_module("drivers"), name), code)


def make_test(name: str, size: int) -> Callable[[unittest.TestCase], None]:
    @weight(1)
    def test(_: unittest.TestCase) -> None:
        arguments = cases.draw(name, size, np.random.default_rng(size))
        got, want = find(student, name)(*arguments), find(reference, name)(*arguments)
        np.testing.assert_allclose(got, want, rtol=2e-5, atol=1e-8)

    return test


tests = type(
    "Checks", (unittest.TestCase,), {f"test_{name}_{size}": make_test(name, size) for name, size in cases.CASES}
)
with open(results_file, "w") as results:
    JSONTestRunner(stream=results).run(unittest.defaultTestLoader.loadTestsFromTestCase(tests))
