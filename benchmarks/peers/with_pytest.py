"""Plain pytest, on the submission that the variable SUBMISSION names."""

import os

import pytest
from shared_checks import CASES, check, load

student = load(os.environ["SUBMISSION"])


@pytest.mark.parametrize(("name", "size"), CASES)
def test_case(name: str, size: int) -> None:
    check(student, name, size)
