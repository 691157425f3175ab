import pytest

from grader.checks import assert_close


@pytest.mark.part("objective")
@pytest.mark.points(2)
def test_residuals(student, reference, rng):
    """The residuals are the predictions less the targets."""
    X, y, w = rng.normal(size=(6, 2)), rng.normal(size=6), rng.normal(size=2)
    assert_close(student.residuals(X, y, w), reference.residuals(X, y, w), name="the residuals")


@pytest.mark.part("objective")
@pytest.mark.points(2)
def test_objective(student, reference, rng):
    """The objective adds the penalty to the squared error."""
    X, y, w = rng.normal(size=(6, 2)), rng.normal(size=6), rng.uniform(1, 2, size=2)
    assert_close(student.objective(X, y, w, 0.5), reference.objective(X, y, w, 0.5), name="the objective")


@pytest.mark.part("fit")
@pytest.mark.points(2)
def test_ridge(student, reference, rng):
    """Ridge weights match the closed form."""
    X, y = rng.normal(size=(50, 4)), rng.normal(size=50)
    assert_close(student.ridge(X, y, 0.5), reference.ridge(X, y, 0.5), name="the weights")
