"""The bundled course, as staff release it and as students run it."""

import re

import pytest
from support import REPOSITORY, grader, local_outcomes, release, write_files

from grader.authoring.leaks import refuse_leaks
from grader.course.course import Course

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
