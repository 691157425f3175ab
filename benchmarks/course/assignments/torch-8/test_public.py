import pytest
from cases import CASES, draw

from grader.checks import assert_close


@pytest.mark.parametrize(("name", "size"), CASES)
def test_case(student, reference, rng, name, size):
    """The result matches the reference's."""
    if name == "input_gradient":
        student, reference = student.drivers, reference.drivers
    arguments = draw(name, size, rng)
    assert_close(getattr(student, name)(*arguments), getattr(reference, name)(*arguments))
