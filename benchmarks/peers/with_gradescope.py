"""`with_gradescope.py SUBMISSION` prints Gradescope's results file."""

import sys
import unittest
from collections.abc import Callable

from gradescope_utils.autograder_utils.decorators import weight
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
from shared_checks import CASES, check, load

student = load(sys.argv[1])


def make_test(name: str, size: int) -> Callable[[unittest.TestCase], None]:
    @weight(1)
    def test(_: unittest.TestCase) -> None:
        check(student, name, size)

    return test


tests = type("Checks", (unittest.TestCase,), {f"test_{name}_{size}": make_test(name, size) for name, size in CASES})
JSONTestRunner(stream=sys.stdout).run(unittest.defaultTestLoader.loadTestsFromTestCase(tests))
