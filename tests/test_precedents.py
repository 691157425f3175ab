"""Skipping a check for replies that it has seen before must never change a result."""

import pytest
from support import grade, small_course, write_class

REFERENCE = """
    def step(x):
        return x + 1
    def make():
        return Counter()
    class Counter:
        def __init__(self):
            self.count = 0
        def bump(self):
            self.count += 1
            return self.count
"""
CHECKS = """
    def log(name):
        with open({log!r}, "a") as file:
            file.write(name + " ")
    def test_chain(student):
        log("chain")
        assert_close(student.step(student.step(0.5)), 2.5, atol=0.1)
        note("Chained.")
    def test_state(student):
        counter = student.make()
        assert [counter.bump() for _ in range(3)][-1] in (3, 4)
"""
SOURCE = "def step(x):\n    {step}\nclass Counter:\n    count = 0\n    def bump(self):\n        {bump}\nmake = Counter"
BUMP = "self.count += 1; return self.count"


def work(step="return x + 1", bump=BUMP):
    return {"work.py": SOURCE.format(step=step, bump=bump)}


def graded(folder, students, checks=CHECKS, **options):
    course = small_course(folder / "course", REFERENCE, checks.format(log=str(folder / "log")), **options)
    return grade(course, write_class(folder / "class", students), folder / "out", "--jobs", "1")


def test_equal_replies_get_an_equal_verdict_and_all_else_is_the_students_own(tmp_path):
    students = {
        "a-same": work(),
        "b-near": work("return x + 1.01"),
        "c-near": work("return 1.01 + x"),
        "d-wrong": work("print('from d'); return x + 2"),
        "e-wrong": work("return x + 2"),
        "f-strays-late": work("return x + 1 + (x > 1)", "self.count += 1 + (self.count == 1); return self.count"),
        "g-crashes-late": work("return x + 1 if x < 1 else 1 / 0"),
        "h-breaks-a-rule": work("import math; return math.fsum([x, 1])"),
    }
    run = graded(tmp_path, students, settings="forbid: [math.fsum]")
    assert [run.outcomes(student) for student in students] == [
        *[["passed", "passed"]] * 3,
        *[["wrong", "passed"]] * 3,
        ["crashed", "passed"],
        ["wrong", "wrong"],
    ]
    first = {student: run.result(student)["checks"][0] for student in students}
    assert first["a-same"]["notes"] == first["c-near"]["notes"] == ["Chained."]
    assert (first["d-wrong"]["printed"], first["e-wrong"]["printed"]) == ("from d\n" * 2, "")
    assert first["d-wrong"]["message"] == first["e-wrong"]["message"]
    assert (tmp_path / "log").read_text().split() == ["chain"] * 5  # The reference, b, d, f and g.


@pytest.mark.parametrize(
    ("check", "slow_or_wrong"),
    [
        (
            "import time\ndef test_quick(student):\n    start = time.time()\n    student.step(1)\n"
            "    assert time.time() - start < 1",
            "import time; time.sleep(1.1); return x + 1",
        ),
        (
            "import os\ndef test_unseeded(student):\n    x = os.urandom(1)[0] + os.getpid()\n"
            "    assert student.step(x) == x + 1",
            "return x + 2",
        ),
    ],
)
def test_a_check_that_reads_a_clock_or_draws_its_own_numbers_still_tells(tmp_path, check, slow_or_wrong):
    run = graded(tmp_path, {"a": work(slow_or_wrong), "b": work(), "c": work(slow_or_wrong)}, check)
    assert [run.rows[student]["score"] for student in "abc"] == ["0", "1", "0"]


def test_a_check_can_leave_something_for_the_next(tmp_path):
    checks = """
        kept = dict(x=None)
        def test_first(student):
            kept["x"] = student.step(1)
        def test_second(student):
            assert student.make().bump() + kept["x"] == 3
    """
    run = graded(tmp_path, {"a": work("return 7"), "b": work(), "c": work("return 7")}, checks)
    assert [run.rows[student]["score"] for student in "abc"] == ["1", "2", "1"]


def test_calls_that_a_check_no_longer_makes_leave_no_trace(tmp_path):
    checks = """
        import os
        def test_total(student):
            x = int.from_bytes(os.urandom(3), "big")
            assert student.step(x) > x
    """
    remembers = work("step.calls = getattr(step, 'calls', 0) + 1; return x + (2 if step.calls == 1 else -1)")
    run = graded(tmp_path, {"a": remembers, "b": remembers}, checks)
    assert [run.rows[student]["score"] for student in "ab"] == ["1", "1"]
