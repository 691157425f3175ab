"""Our failures are never a student's zero."""

import contextlib
import os
import sys

import pytest
from scenes import STUDENTS, build_lab
from sittings import RECTANGLE, Sitting
from support import edit, grade, small_course, write_class

from grader.course.course import Course
from grader.sandbox.lane import Lane
from grader.sandbox.launcher import ForkServer
from grader.sandbox.settings import Mode

WORK = "def f():\n    return 1"
CLASS = {"ann": {"work.py": WORK}, "bob": {"work.py": "def f(): return 2"}, "cat": {"work.py": WORK}}


def grade_small(tmp_path, check, hidden=None, **options):
    course = small_course(tmp_path / "course", WORK, check, hidden)
    return grade(course, write_class(tmp_path / "class", CLASS), tmp_path / "out", "--jobs", "1", **options)


@pytest.mark.parametrize("failure", ["assert student.f() == 31337", "pytest.skip('31337')", "raise KeyError(31337)"])
def test_a_check_that_the_reference_fails_is_a_fault_for_everyone(tmp_path, failure):
    run = grade_small(tmp_path, "def test_a(student): student.f()", f"def test_b(student): {failure}")
    assert run.done.returncode == 1 and "test_b" in run.done.stderr
    assert {(row["score"], row["status"]) for row in run.rows.values()} == {("", "grader fault")}
    assert [check["score"] for check in run.result("ann")["checks"]] == [1, None]
    assert "31337" in (run.out / "index.html").read_text() and "31337" not in run.page("ann")


@pytest.mark.parametrize(
    "accident",
    [
        "os._exit(1)",
        "os.kill(student.f._remote._guest._process._pid, 9); student.f()",
        "os.kill(student.f._remote._guest._process._pid, 15); student.f()",
        "os.kill(int(open(f'/proc/{student.f._remote._guest._process._pid}/stat').read().split()[3]), 9); student.f()",
    ],
    ids=["worker", "child", "child, politely", "lane server"],
)
def test_a_killed_process_is_a_fault_for_one_student_only(tmp_path, accident):
    run = grade_small(tmp_path, f"import os\ndef test_f(student):\n    if student.f() == 2:\n        {accident}")
    assert run.done.returncode == 1
    assert [(row["score"], row["status"]) for row in run.rows.values()] == [
        ("1", "graded"),
        ("", "grader fault"),
        ("1", "graded"),
    ]


def test_a_full_scratch_disk_is_a_fault_while_it_lasts(tmp_path):
    check = """
        import os
        real, full = os.statvfs, os.statvfs_result((4096, 4096, 1000, 0, 0, 0, 0, 0, 0, 255))
        def full_once(path):
            os.statvfs = real
            return full
        def test_f(student):
            os.statvfs = real if student.f() == 1 else full_once
    """
    run = grade_small(tmp_path, check)
    assert [row["score"] for row in run.rows.values()] == ["1", "", "1"] and "TMPDIR" in run.done.stdout


def test_a_dead_fork_server_is_replaced_and_costs_no_one(tmp_path):
    """The worker dies too, so that the rest of the class needs a new lane."""
    check = f"""
        import os
        def test_f(student):
            if student.f() == 2 and not os.path.exists("{tmp_path}/once"):
                os.mkdir("{tmp_path}/once")
                server = student.f._remote._guest._lane.server._process.pid
                os.kill(server, 9)
                while open(f"/proc/{{server}}/stat").read().split()[2] != "Z":
                    pass
                os._exit(1)
            assert student.f() == 1
    """
    run = grade_small(tmp_path, check)
    assert (tmp_path / "once").exists() and run.done.returncode == 0
    assert [row["score"] for row in run.rows.values()] == ["1", "0", "1"]


def test_a_fault_in_a_mistake_or_a_second_chance_is_no_verdict(tmp_path):
    """Once each, the child dies that runs the known mistake, and the one that answers for a prerequisite."""
    build_lab(tmp_path)
    accidents = f"""
import os
@pytest.fixture(autouse=True)
def accident(student):
    remote = student.double._remote
    if remote.prerequisites:
        victim, once = remote.prerequisites.args[0], "{tmp_path}/second-chance"
    else:
        victim, once = remote, b"x * x" in remote._guest._files["work.py"] and "{tmp_path}/mistake"
    if once and not os.path.exists(once):
        os.mkdir(once)
        os.kill(victim._guest._process._pid, 9)
        student.quadruple(1.0)
"""
    for checks in ("assignments/lab/test_public.py", "solutions/lab/test_hidden.py"):
        edit(tmp_path / "course" / checks, "import *\n", f"import *\n{accidents}")
    run = grade(tmp_path / "course", tmp_path / "class", tmp_path / "out", "--jobs", "1")
    expected = {name: score for name, (_, score) in STUDENTS.items()} | {"a-exiting": "", "a-looping": ""}
    assert {name: row["score"] for name, row in run.rows.items()} == expected
    assert "Do not square." in run.page("a-mistaken")


def test_results_do_not_depend_on_the_number_of_jobs(tmp_path):
    build_lab(tmp_path)
    one, eight = (grade(tmp_path / "course", tmp_path / "class", tmp_path / jobs, "--jobs", jobs) for jobs in "18")
    assert {name: row["score"] for name, row in eight.rows.items()} == {n: s for n, (_, s) in STUDENTS.items()}
    assert list(map(one.result, STUDENTS)) == list(map(eight.result, STUDENTS))


def test_a_sheet_whose_worker_died_has_a_page_and_no_score(tmp_path, monkeypatch, no_pdfs):
    sitting = Sitting.of(tmp_path, RECTANGLE)
    sitting.release()
    monkeypatch.setattr("grader.exams.marking.examiner.mark_sheet", lambda *_: os._exit(1))
    assert "met a grader fault" in sitting.refusal("grade", "exam", tmp_path / "papers/keys")
    assert sitting.rows["ada"]["score"] == "" and "This is not a zero." in sitting.page("ada")


def test_a_fork_server_closes_with_a_lane_still_open(tmp_path):
    course = Course.find(small_course(tmp_path, WORK, "def test_f(student): student.f()"))
    server = ForkServer(course.assignment("lab"), Mode.NONE, [])
    with contextlib.closing(Lane(server)):
        server.close()
    assert server.has_died() and not os.path.exists(server.workspace)


@pytest.mark.parametrize(("reuse", "message"), [(True, "File too large"), (False, "Is the disk full?")])
def test_a_full_disk_stops_the_run_and_keeps_the_earlier_one(tmp_path, reuse, message):
    """Stored results meet it in the pages, and new ones in the gradebook."""
    first = grade_small(tmp_path, "def test_f(student): student.f()")
    before = first.rows
    # With -B, since Python would cache cut-off bytecode, which every later test would then load.
    limited = "from resource import *; from grader.commands import main; setrlimit(RLIMIT_FSIZE, (2000, -1)); main()"
    second = grade_small(
        tmp_path, "def test_f(student): student.f()", reuse=reuse, launcher=(sys.executable, "-B", "-c", limited)
    )
    assert second.done.returncode == 1 and message in second.done.stderr
    assert second.rows == before


def test_a_run_leaves_no_scratch_folder(tmp_path):
    (tmp_path / "tmp").mkdir()
    run = grade_small(tmp_path, "def test_f(student): student.f()", env=os.environ | {"TMPDIR": str(tmp_path / "tmp")})
    assert run.done.returncode == 0
    assert list((tmp_path / "tmp").iterdir()) == []
