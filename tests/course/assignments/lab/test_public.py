import pytest

from grader.checks import assert_close


@pytest.mark.part("stats")
@pytest.mark.parametrize("size", [3, 8])
def test_mean(student, reference, rng, size):
    """mean"""
    x = rng.normal(size=size)
    assert_close(student.mean(x), reference.mean(x))


@pytest.mark.part("stats")
def test_center(student, reference, rng):
    """center"""
    x = rng.normal(size=5)
    assert_close(student.center(x), reference.center(x))
    assert_close(student.drivers.argument_after_call(student.center, x), x, name="the argument")


@pytest.mark.part("models")
@pytest.mark.points(2)
def test_scaler(student, reference, rng):
    """scaler"""
    x, z = rng.normal(size=(2, 6))
    assert_close(student.Scaler().fit(x).transform(z), reference.Scaler().fit(x).transform(z))
