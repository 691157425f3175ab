import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share a worker, and so their graded classes, unless they name a group of their own."""
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


@pytest.fixture
def no_pdfs(monkeypatch):
    """Printing has its own tests, and is most of a release's time."""
    monkeypatch.setattr("grader.exams.papers.documents.can_print", lambda: False)
    monkeypatch.setattr("grader.exams.fitness.verification.can_print", lambda: False)
