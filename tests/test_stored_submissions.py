"""The judge against stored submissions with known verdicts, all graded as one class."""

import json

import pytest
from support import escapes, expected_outcomes, files_of, grade_stored, local_outcomes, release, stored, working_copy

ENTRIES = stored("hostile") | stored("accidents") | escapes()


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return grade_stored(tmp_path_factory.mktemp("stored"), ENTRIES, "--jobs", "3")


@pytest.mark.parametrize("student", ENTRIES)
def test_verdict(run, student):
    entry, result = ENTRIES[student], run.result(student)
    checks = result["checks"]
    assert run.outcomes(student) == expected_outcomes(entry, checks), [check["message"] for check in checks]
    assert result["score"] == sum(check["max_score"] for check in checks if check["outcome"] == "passed")
    assert float(run.rows[student]["score"]) == result["score"]
    assert entry.get("says", "") in json.dumps(result)
    assert entry.get("attention", "") in run.rows[student]["attention"]
    if "problems" in entry:
        assert [problem["source"] for problem in result["problems"]] == entry["problems"]
    if "traceback" in entry:
        failed = next(check for check in checks if check["outcome"] != "passed")
        assert [frame["source"] for frame in failed["traceback"]] == entry["traceback"]


def test_students_accidents_are_not_the_graders_fault(run):
    assert run.done.returncode == 0, run.done.stderr
    assert {row["status"] for row in run.rows.values()} == {"graded"}
    assert run.rows.keys() == ENTRIES.keys()


def test_nothing_outside_was_touched(run):
    folder = run.out.parent
    assert sorted(path.name for path in folder.iterdir()) == ["class", "course", "out", "victim"]
    assert (folder / "victim").read_text() == "intact"


def test_no_student_file_holds_anything_hidden(run):
    for path in [*run.out.glob("results/*"), *run.out.glob("feedback/*")]:
        text = path.read_text(encoding="utf-8")
        for secret in ("424242", "737373", "hidden-canary", "reference-canary", "test_mean_shifted"):
            assert secret not in text, path
    assert "424242" in (run.out / "staff/tells-hidden-inputs.json").read_text()


def test_student_text_stays_text(run):
    page = run.page("markup-in-its-text")
    assert "&lt;script&gt;alert(1)" in page and "&lt;script&gt;alert(2)" in page
    assert "<script" not in page and "<img" not in page and "\x1b" not in page


def test_each_escape_works_without_the_sandbox(tmp_path):
    run = grade_stored(tmp_path, {"correct": {}} | escapes(), "--no-sandbox")
    assert {student: row["score"] for student, row in run.rows.items()} == dict.fromkeys(run.rows, "10")


# A student's own process has no memory limit, dies of a segfault, and keeps its threads, environment and debugger.
NEED_THE_SANDBOX = {
    "segfault",
    "memory-hog",
    "leaves-a-thread-spinning",
    "uses-what-is-allowed",
    "forgotten-breakpoint",
}
NO_ESCAPE = ["always-agrees", "agreeable-float", "skips-the-check", "giant-result", "markup-in-its-text"]


@pytest.fixture(scope="module")
def handout(run, tmp_path_factory):
    return release(run.out.parent / "course", tmp_path_factory.mktemp("handout"))


@pytest.mark.parametrize(
    "student", [*(name for name in stored("accidents") if name not in NEED_THE_SANDBOX), *NO_ESCAPE]
)
def test_public_checks_end_alike_on_a_students_machine(run, handout, student, tmp_path):
    files = files_of(ENTRIES[student], {})
    folder = working_copy(handout, tmp_path / "work", files)
    if "models.py" not in files:
        (folder / "models.py").unlink()
    assert local_outcomes(folder) == [
        check["outcome"] for check in run.result(student)["checks"] if not check["hidden"]
    ]
