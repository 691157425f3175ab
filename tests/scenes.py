"""The commands that accidents befall, each on a small synthetic class."""

from collections.abc import Callable
from typing import NamedTuple

import yaml
from sittings import CODE, RECTANGLE, Sitting
from support import Run, small_course, write_class, write_files

from grader.course.course import Course

REFERENCE = """
def double(x):
    return 2 * x
def quadruple(x):
    return double(double(x))
"""
CHECKS = """
    @pytest.mark.parametrize("size", range(2, 8))
    def test_double(student, reference, rng, size):
        x = rng.normal(size=size)
        assert_close(student.double(x), reference.double(x))
"""
HIDDEN = """
    def test_quadruple(student, reference, rng):
        x = rng.normal(size=3)
        assert_close(student.quadruple(x), reference.quadruple(x))
"""
SETTINGS = "limits: {cpu_seconds: 0.1}\nprerequisites: {quadruple: [double]}"
MISTAKES = [{"name": "squared", "in": "double", "replace": "2 * x", "with": "x * x", "hint": "Do not square."}]
# What `double` returns, and the score. A broken one leaves the point for `quadruple`, by a second chance.
KINDS = {
    "right": ("x + x", "7"),
    "mistaken": ("x**2", "1"),
    "wrong": ("x + 1", "1"),
    "looping": ("any(iter(int, 1))", "1"),
    "raising": ("1 / 0", "1"),
    "exiting": ("__import__('os')._exit(3)", "1"),
    "writing": ("(open('notes', 'w').write('x' * 50_000), x + x)[1]", "7"),
}
STUDENTS = {f"a-{kind}": entry for kind, entry in KINDS.items()} | {"b-writing": KINDS["writing"]}


class Scene(NamedTuple):
    arguments: list[str]
    build: Callable  # Given an empty folder.
    confirm: Callable  # Given the output of an undisturbed run.


def build_lab(folder):
    course = small_course(folder / "course", REFERENCE, CHECKS, HIDDEN, SETTINGS)
    write_files(course, {"solutions/lab/mistakes.yaml": yaml.safe_dump(MISTAKES)})
    work = {name: {"work.py": f"# {name}{REFERENCE.replace('2 * x', body)}"} for name, (body, _) in STUDENTS.items()}
    write_class(folder / "class", work)
    Course.find(course).key_for("lab")  # So that every copy has one secret.


def confirm_lab(out):
    run = Run(out, None)
    assert {name: row["score"] for name, row in run.rows.items()} == {name: s for name, (_, s) in STUDENTS.items()}
    assert "Do not square." in run.page("a-mistaken")


def build_exam(folder):
    sitting = Sitting.of(folder, RECTANGLE, CODE)
    Course.find(sitting.course).key_for("exam")
    return sitting


def confirm_papers(out):
    assert sorted(path.parent.name for path in out.glob("students/*/paper.html")) == ["ada", "bo", "cy"]


def build_sheets(folder):
    (sitting := build_exam(folder)).release()
    for student, body in {"ada": None, "bo": "while True: pass", "cy": "return 1 / 0"}.items():
        sheet = sitting.key(student) | ({"2a": f"def scale(x):\n    {body}"} if body else {})
        write_files(folder / "class", {f"{student}/answers.yaml": yaml.safe_dump(sheet)})
    (sitting.course / ".grader/exam.lock").unlink()  # It is the sign that a run has begun.


def confirm_sheets(out):
    assert [row["score"] for row in Run(out, None).rows.values()] == ["7", "5", "5"]


SCENES = {
    "grade": Scene(["grade", "lab", "class"], build_lab, confirm_lab),
    "mark": Scene(["grade", "exam", "class"], build_sheets, confirm_sheets),
    "release": Scene(["release", "exam", "--roster", "roster.csv"], build_exam, confirm_papers),
}
