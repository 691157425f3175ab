import json
import os
import re
import shutil
from urllib.parse import unquote

import pytest
from support import CORRECT, copy_lab, grade, small_course, write_class

from grader.checks.failures import Outcome
from grader.grading.result import Check, CheckResult, Diagnosis, Result, Status, Verdict
from grader.reports.folder import OutputFolder
from grader.reports.pages import Pages
from grader.reports.table import grades_csv
from grader.reports.view import student_view

WRONG = CORRECT | {"stats.py": CORRECT["stats.py"] + "def mean(x): print(x); return 0"}
ODD_NAMES = ["=cmd()", "<b>bold", "José #1?", "007", "a\x1b[31m\nb", os.fsdecode(b"caf\xe9"), "x" * 255]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return copy_lab(tmp_path_factory.mktemp("reports") / "course")


@pytest.fixture(scope="module")
def run(course):
    students = {"ann": CORRECT, "wrong": WRONG, "zed": {"hw.ipynb": ""}} | dict.fromkeys(ODD_NAMES, CORRECT)
    return grade(course, write_class(course.parent / "class", students), course.parent / "out")


def test_the_contract_of_the_files(run):
    assert list(run.rows["ann"])[:4] == ["student", "score", "max_score", "status"]
    assert list(run.rows["wrong"].values())[:6] == ["wrong", "6", "10", "graded", "1", "5"]
    result = run.result("wrong")
    assert (result["score"], result["max_score"]) == (6, 10)
    assert all(
        {"id", "title", "outcome", "score", "max_score", "message"} <= check.keys() for check in result["checks"]
    )
    assert len({check["id"] for check in result["checks"]}) == 7


def test_a_page_does_not_depend_on_those_before_it():
    def view(first, second, reveal):
        checks = [
            CheckResult(Check(part, part, part, 1, False, True, 0, 1, ()), verdict, 0)
            for part, verdict in {"One": first, "Two": second}.items()
        ]
        return student_view(Result("ann", "lab", Status.GRADED, 0, 2, checks, [], [], []), reveal=reveal)

    hinted = Verdict(Outcome.WRONG, "want 41", diagnosis=Diagnosis("sign", "Mind the sign."))
    verdicts = [hinted, Verdict(Outcome.WRONG, "want 42"), Verdict(Outcome.NOT_ATTEMPTED, "want 43")]
    views = [view(first, second, reveal) for reveal in (True, False) for first in verdicts for second in verdicts]
    pages = Pages("Course", "Lab", ["One", "Two"])
    for each in views:
        page = pages.feedback(each)
        assert ("want 4" in page) == each.revealed
        hints = sum(bool(check.hint) for check in each.checks)
        assert (page.count("Mind the sign."), page.count("as explained above")) == (min(hints, 1), hints // 2)


def test_pages_are_current_and_share_nothing_with_those_that_are_kept(tmp_path):
    def publish(**pages):
        folder = OutputFolder(tmp_path, "lab")
        for name, content in pages.items():
            folder.write(f"feedback/{name}", content)
        folder.write("grades.csv", b"")
        kept = folder.commit()
        folder.close()
        assert {page.name: page.read_bytes() for page in (tmp_path / "feedback").iterdir()} == pages
        return kept

    publish(ann=b"1", bob=b"1")
    assert publish(ann=b"1", bob=b"2") is None
    kept = publish(ann=b"1")
    (kept / "feedback/ann").write_bytes(b"edited")
    assert (tmp_path / "feedback/ann").read_bytes() == b"1"


def test_a_held_submission_has_an_empty_score_and_comes_first(run):
    assert run.done.returncode == 0
    assert (run.rows["zed"]["score"], run.rows["zed"]["status"], run.result("zed")["score"]) == ("", "pending", None)
    assert "This is not a zero" in run.page("zed")
    index = (run.out / "index.html").read_text()
    assert index.index("feedback/zed.html") < index.index("feedback/ann.html")


def test_names_stay_text_and_every_link_leads_to_a_page(run):
    index = (run.out / "index.html").read_text()
    links = {unquote(link) for link in re.findall('href="(feedback/.*?)"', index)}
    assert len(links) == len(run.rows) == 3 + len(ODD_NAMES)
    assert all((run.out / link).is_file() for link in links)
    assert "<b>bold" not in index and "\x1b" not in index + run.done.stdout
    assert {"'=cmd()", "007", "José #1?"} <= run.rows.keys()


def test_pages_load_nothing(run):
    assert not re.search(r"<script|<link|src=|url\(|https?:", run.page("wrong"))


def test_reveal_shows_hidden_detail(course, run, tmp_path):
    assert "424242.5" not in run.page("wrong")
    archive = shutil.make_archive(tmp_path / "all", "zip", write_class(tmp_path / "class", {"wrong": WRONG}))
    revealed = grade(course, archive, tmp_path / "out", "--reveal")
    assert "424242.5" in revealed.page("wrong") and "hidden-canary" in json.dumps(revealed.result("wrong"))
    assert revealed.rows["wrong"] == run.rows["wrong"]


def test_bonus_points_add_to_the_score_only(tmp_path):
    checks = "".join(f"@pytest.mark.part('{part}')\ndef test_{part}(student): student.f()\n" for part in "ab")
    parts = "parts: {a: {title: A}, b: {title: B, bonus: true}}"
    course = small_course(tmp_path / "course", "def f():\n    pass", checks, settings=parts)
    run = grade(course, write_class(tmp_path / "class", {"ann": {"work.py": "def f(): pass"}}), tmp_path / "out")
    assert (run.rows["ann"]["score"], run.rows["ann"]["max_score"]) == ("2", "1")
    assert "1 bonus point." in run.page("ann")


def test_a_rerun_replaces_its_own_files_and_keeps_anything_more(course, tmp_path):
    submissions, out = write_class(tmp_path / "class", {"ann": CORRECT, "bob": CORRECT}), tmp_path / "out"
    grade(course, submissions, out)
    write_class(submissions, {"ann": WRONG})
    assert grade(course, submissions, out).rows["ann"]["score"] == "6"
    assert not (out / "earlier").exists()

    shutil.rmtree(submissions / "bob")
    assert list(grade(course, submissions, out).rows) == ["ann"]
    assert not (out / "feedback/bob.html").exists() and len(list(out.glob("earlier/*/feedback/bob.html"))) == 1

    (out / "grades.csv").write_text("edited by hand")
    grade(course, submissions, out)
    assert "edited by hand" in [path.read_text() for path in out.glob("earlier/*/grades.csv")]


def test_output_inside_the_submissions_is_refused(course, tmp_path):
    submissions = write_class(tmp_path / "class", {"ann": CORRECT})
    assert "inside the submissions" in grade(course, submissions, submissions / "out").done.stderr


def test_a_part_cannot_take_the_name_of_a_column():
    assert grades_csv([], ["score", "Score"]).startswith(b"student,score,max_score,status,score (part),Score,attention")
