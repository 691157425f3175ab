import pytest

from grader.checks import assert_close


@pytest.fixture(scope="module")
def shared_rows():
    return [424242.5, 1.0]


@pytest.mark.part("stats")
@pytest.mark.parametrize("shift", [737373, -737373])
def test_mean_shifted(student, reference, rng, shift, shared_rows):
    """mean"""
    x = [*shared_rows, *(rng.normal(size=4) + shift)]
    # Deliberately naive: it would hand the expected value to an object's operators.
    assert abs(student.mean(x) - reference.mean(x)) < 1e-3, "hidden-canary"


@pytest.mark.part("models")
@pytest.mark.points(3)
def test_descend(student, reference, rng):
    """descend"""
    target, start = rng.normal(size=(2, 3))
    assert_close(student.descend(lambda w: w - target, start, 5), reference.descend(lambda w: w - target, start, 5))
