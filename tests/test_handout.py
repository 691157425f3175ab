"""What a student does with a handout."""

import shutil
import zipfile

import pytest
from support import (
    CORRECT,
    copy_lab,
    edit,
    grade,
    in_handout,
    local_outcomes,
    local_pytest,
    release,
    small_course,
    working_copy,
    write_files,
)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return copy_lab(tmp_path_factory.mktemp("handout") / "course")


@pytest.fixture(scope="module")
def handout(course):
    return release(course, course.parent / "out")


@pytest.fixture
def work(handout, tmp_path):
    return lambda code="", **files: working_copy(
        handout, tmp_path / "work", CORRECT | {"stats.py": CORRECT["stats.py"] + code} | files
    )


def test_the_zip_is_the_folder_and_holds_nothing_private(course, handout):
    with zipfile.ZipFile(handout.with_suffix(".zip")) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert files == {
        f"lab/{path.relative_to(handout)}": path.read_bytes() for path in handout.rglob("*") if path.is_file()
    }
    assert {"lab/data/numbers.csv", "lab/requirements.txt", "lab/README.md", "lab/stats.py"} <= files.keys()
    private = [
        b"-canary",
        b"np.abs(x).max()",
        b"424242",
        b"test_descend",
        (course / ".grader/secret").read_bytes()[:64],
    ]
    assert not [(name, word) for name, content in files.items() for word in private if word in content]
    assert files["lab/README.html"].count(b"<mtr>") == 2
    assert b"<mfrac>" in files["lab/README.html"] and b"It costs $5 or $6." in files["lab/README.html"]


def test_a_handout_does_not_depend_on_the_secret(handout, tmp_path):
    other = release(copy_lab(tmp_path / "course"), tmp_path / "out")
    assert other.with_suffix(".zip").read_bytes() == handout.with_suffix(".zip").read_bytes()


def test_blank_stubs_get_a_short_summary(handout, tmp_path):
    done = local_pytest(working_copy(handout, tmp_path / "work", {}))
    assert done.returncode == 1 and "4 not attempted" in done.stdout and "Next: write `mean`" in done.stdout
    assert len(done.stdout.splitlines()) < 16


def test_k_and_x_work(work):
    folder = work("def mean(x): return 0")
    assert "1 failed in" in local_pytest(folder, "-x").stdout
    chosen = local_pytest(folder, "-k", "scaler")
    assert chosen.returncode == 0 and "3 other checks not run" in chosen.stdout
    assert "2 failed, 2 deselected" in local_pytest(folder, "-k", "mean").stdout
    assert "No check matches" in local_pytest(folder, "-k", "maen").stdout
    assert "1 failed" in local_pytest(folder, "test_public.py::test_mean[8]").stdout


@pytest.mark.parametrize(("fault", "option"), [("1 / 0", "--pdb"), ("breakpoint()", "-x")])
def test_the_debugger_opens_in_the_students_frame_and_stops_the_clock(work, fault, option):
    folder = work(f"def center(x):\n    mine = 41\n    {fault}\n    return x - x.mean()")
    typed = "import time; t = time.process_time(); all(iter(lambda t=t, c=time.process_time: c() < t + 1.3, False))"
    done = local_pytest(folder, "-k", "center", option, input=f"!{typed}\np mine + 1\nc\n")
    assert "42" in done.stdout.split() and "Timed out" not in done.stdout, done.stdout


def test_a_changed_data_file_is_pointed_out_when_a_check_fails(work):
    assert "data/numbers.csv differs" in local_pytest(work("def mean(x): return 0", **{"data/numbers.csv": ""})).stdout


def test_an_editors_panel_gets_the_explanation(work):
    folder = work("def center(x): return x.mean() - x")
    local_pytest(folder, "--junitxml=report.xml")
    assert "with the opposite sign" in (folder / "report.xml").read_text()


def test_an_endless_loop_ends_with_its_line_even_without_pthread_kill(work):
    done = local_pytest(work("def center(x):\n    while True: pass"), prelude="del signal.pthread_kill\n")
    assert "Timed out" in done.stdout and "in center: while True: pass" in done.stdout and "3 passed" in done.stdout


def test_a_loop_that_swallows_everything_still_ends_with_a_message(work):
    code = "def center(x):\n    while True:\n        try: __import__('time').sleep(9)\n        except: pass"
    done = local_pytest(work(code))
    assert done.returncode == 1 and "of stats.py" in done.stderr and "bare `except:`" in done.stderr


def test_a_students_own_failing_test_is_shown(work):
    done = local_pytest(work(**{"test_mine.py": "from stats import mean\ndef test_mine(): assert mean([1, 3]) == 5"}))
    assert "assert mean([1, 3]) == 5" in done.stdout and "1 failed, 4 passed" in done.stdout


def test_another_random_stream_and_other_last_bits_fail_nothing(tmp_path):
    checks = """
        def test_f(student, reference, rng):
            order = np.arange(5)
            rng.shuffle(order)
            x = np.sqrt(rng.uniform(size=5))[order]
            assert_close(student.f(x), reference.f(x))
    """
    course = small_course(tmp_path / "course", "def f(x):\n    return x.cumsum()", checks)
    folder = release(course, tmp_path / "out")
    elsewhere = """
import numpy as np
np.random.default_rng = lambda seed=None: np.random.Generator(np.random.MT19937(1))
np.sqrt = lambda x, sqrt=np.sqrt: np.nextafter(sqrt(x), 2)
"""
    assert local_outcomes(folder, prelude=elsewhere) == ["passed"]
    write_files(folder, {"work.py": "def f(x): return x"})
    assert local_outcomes(folder, prelude=elsewhere) == ["wrong"]


def test_report_writes_the_feedback_page(work):
    folder = work("def mean(x): return x.sum()")
    assert in_handout(folder, "-m", "grader", "report").returncode == 0
    page = (folder / "feedback.html").read_text(encoding="utf-8")
    assert '<span class="big">3</span>' in page and "times 8, which is a size of the data" in page


def test_what_pack_makes_is_graded_in_full(course, work, tmp_path):
    code = "from helpers.mine import mean\nimport pandas as pd\nimport not_installed\ndef plot(): pd.Series()"
    folder = work(
        code,
        **{
            "helpers/mine.py": "ONE = int(open('one.txt').read())\ndef mean(x): return ONE * sum(x) / len(x)",
            "one.txt": "1",
            "scratch.py": "",
        },
    )
    done = in_handout(folder, "-m", "grader", "pack")
    assert "Packed helpers/mine.py, models.py, one.txt, stats.py." in done.stdout, done.stderr
    assert "5 / 5" in done.stdout
    shutil.copy(folder / "lab-submission.zip", write_files(tmp_path / "class/ann", {}))
    assert grade(course, tmp_path / "class", tmp_path / "out").rows["ann"]["score"] == "10"


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def f(:", "stats.py:"),
        ("import pandas as pd\ndef helper(x): return pd.Series(x)\ndef mean(x): return helper(x).mean()", "`pandas`"),
        ("def mean(x):\n    from scipy.stats import tmean\n    return tmean(x)", "`scipy.stats`"),
    ],
    ids=["syntax", "through a helper", "inside a function"],
)
def test_pack_refuses_what_would_not_run(work, code, words):
    folder = work(code)
    done = in_handout(folder, "-m", "grader", "pack")
    assert done.returncode == 1 and words in done.stderr and "Traceback" not in done.stderr
    assert not list(folder.glob("*.zip"))


def test_a_corrected_handout_is_laid_over_without_touching_the_work(work, tmp_path):
    folder = work()
    (folder / "drivers.py").write_text("# my notes")
    course = copy_lab(tmp_path / "course")
    edit(course / "assignments/lab/test_public.py", "[3, 8]", "[3, 8, 9]")
    edit(course / "solutions/lab/stats.py", "The mean of", "The arithmetic mean of")
    (course / "assignments/lab/data/numbers.csv").rename(course / "assignments/lab/data/renamed.csv")
    corrected = release(course, tmp_path / "out")

    done = in_handout(folder, "-m", "grader", "update", corrected.with_suffix(".zip"))
    assert "stats.py.new" in done.stdout and "drivers.py.old1" in done.stdout, done.stderr
    assert {name: (folder / name).read_text() for name in CORRECT} == CORRECT
    assert (folder / "drivers.py.old1").read_text() == "# my notes"
    assert [path.name for path in (folder / "data").iterdir()] == ["renamed.csv"]
    assert local_outcomes(folder) == ["passed"] * 5
    assert "not a zip" in in_handout(folder, "-m", "grader", "update", "stats.py").stderr
