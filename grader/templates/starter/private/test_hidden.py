import pytest

from grader.checks import assert_close


@pytest.mark.part("objective")
@pytest.mark.parametrize("lam", [0.0, 30.0])
def test_objective_for_any_penalty(student, reference, rng, lam):
    """The objective is right for weak and strong penalties."""
    X, y, w = rng.normal(size=(20, 5)), rng.normal(size=20), rng.normal(size=5)
    assert_close(student.objective(X, y, w, lam), reference.objective(X, y, w, lam))


@pytest.mark.part("fit")
@pytest.mark.points(2)
def test_wide_data(student, reference, rng):
    """Ridge works with more features than examples."""
    X, y = rng.normal(size=(5, 8)), rng.normal(size=5)
    assert_close(student.ridge(X, y, 3.0), reference.ridge(X, y, 3.0))
