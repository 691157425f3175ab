"""The bundled course, as staff release it and as students run it."""

import re

import pytest
from support import REPOSITORY, grader, local_outcomes, release, write_files

from grader.authoring.leaks import refuse_leaks
from grader.course.course import Course
from grader.exams.papers.pools import generators_in, pools_of
from grader.questions.bank import Bank

COURSE = Course.find(REPOSITORY)
each_assignment = pytest.mark.parametrize(
    "slug",
    [
        pytest.param(slug, marks=pytest.mark.xdist_group(slug))
        for slug in COURSE.slugs
        if not COURSE.assignment(slug).is_exam
    ],
)


@each_assignment
def test_it_is_fit_to_release(slug):
    done = grader("--course", REPOSITORY, "verify", slug, "--secrets", "1", "--jobs", "1")
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"Known mistakes tried: (\d+)", done.stdout)[1]) >= 12
    assert "\nKernel " in done.stdout
    assert "nothing shows" not in done.stdout


@each_assignment
def test_its_handout_gives_nothing_away_starts_blank_and_accepts_plain_loops(slug, tmp_path):
    folder = release(REPOSITORY, tmp_path, slug)
    comparers = {path.name: path.read_bytes() for path in folder.glob("grader/checks/*.py")}
    refuse_leaks(COURSE, COURSE.assignment(slug), comparers, "")
    assert set(local_outcomes(folder)) == {"not attempted"}
    write_files(folder, COURSE.assignment(slug).alternatives["loops"].sources)
    assert set(local_outcomes(folder)) == {"passed"}


@pytest.mark.parametrize("slug", ["midterm", "final", "written-sequences"])
def test_each_exam_is_fit_to_release(slug):
    done = grader("--course", REPOSITORY, "verify", slug, "--variants", "20", "--jobs", "1")
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_exams_draw_on_the_whole_bank_and_share_only_calculations():
    bank, slugs = Bank(COURSE), [slug for slug in COURSE.slugs if COURSE.assignment(slug).is_exam]
    drawn = {slug: set(generators_in(pools_of(bank, COURSE.assignment(slug)))) for slug in slugs}
    assert {each.id for generators in drawn.values() for each in generators} == set(bank.ids)
    assert {each.topic for each in drawn["final"]} == set(COURSE.slugs) - set(slugs)
    assert max(each.topic for each in drawn["midterm"]) == "08-svm"
    assert drawn["final"].isdisjoint(drawn["written-sequences"])
    assert all("number" in each.kinds for each in drawn["midterm"] & drawn["final"])
