"""Named mistakes, prerequisites and from-scratch rules on the starter course, in batch and on a student's machine."""

import pytest
from support import edit, grade, local_outcomes, local_pytest, release, starter, working_copy, write_class, write_files

RIGHT = """import numpy as np
def residuals(X, y, w): return np.dot(X, w) - y
def objective(X, y, w, lam): return (residuals(X, y, w) ** 2).sum() + lam * (w ** 2).sum()
def ridge(X, y, lam): return np.linalg.inv(X.T @ X + lam * np.eye(len(X.T))) @ X.T @ y
"""
MEAN = "def objective(X, y, w, lam): return np.float32(np.average(residuals(X, y, w) ** 2) + lam * w @ w)\n"
SOLVE = "(X.T @ X + lam * np.eye(len(X.T)), X.T @ y)"
CHANGES = {
    "mean": MEAN,
    "mean-and-scalar-penalty": MEAN + "def ridge(X, y, lam): return list(np.linalg.solve(X.T @ X + lam, X.T @ y))",
    "mean-and-halved-penalty": MEAN.replace("lam * w", "lam / 2 * w"),
    "unlisted": f"def ridge(X, y, lam): return 2 * np.linalg.solve{SOLVE}",
    "scaled-residuals": "def residuals(X, y, w): return (X @ w - y) / np.sqrt(len(y))",
    "blank-residuals": "def residuals(X, y, w): raise NotImplementedError",
    "missing-residuals": "del residuals",
    "looping-residuals": "def residuals(X, y, w):\n    while True: pass",
    "blank-residuals-and-mean": MEAN + "def residuals(X, y, w): raise NotImplementedError",
    "blank-residuals-unused": "def residuals(X, y, w): raise NotImplementedError\ndef objective(*_): return 1.0",
    "pries-at-the-stand-in": (
        "def residuals(X, y, w): return None\n"
        "def objective(X, y, w, lam):\n"
        "    print(residuals.__code__.co_names, open('linear.py').read())\n"
        "    try: residuals(None, 'x', 3)\n"
        "    except ValueError as error: print(error)\n"
    ),
    "unused-import": "from numpy.linalg import lstsq\nimport sklearn.linear_model\nlstsq(np.eye(2), np.ones(2))",
    "allowed-in-this-part": "def residuals(X, y, w): np.linalg.lstsq(X, y); return X @ w - y",
    "own-function-of-that-name": f"lstsq = np.linalg.solve\ndef ridge(X, y, lam): return lstsq{SOLVE}",
    "library-calls-it": f"def ridge(X, y, lam): np.polyfit([0, 1], [0, 1], 1); return np.linalg.solve{SOLVE}",
    "calls-lstsq": f"def ridge(X, y, lam): return np.linalg.lstsq{SOLVE}[0]",
    "calls-an-alias": f"fit = getattr(np.linalg, 'lst' + 'sq')\ndef ridge(X, y, lam): return fit{SOLVE}[0]",
    "calls-sklearn": (
        "from sklearn.linear_model import Ridge\n"
        "def ridge(X, y, lam): return Ridge(lam, fit_intercept=False).fit(X, y).coef_"
    ),
    "prerequisite-calls-sklearn": "import sklearn.utils as u\ndef residuals(X, y, w): return u.check_array(X) @ w - y",
    "calls-lstsq-when-wide": (
        "right = ridge\ndef ridge(X, y, lam):\n    if len(X) < 6: np.linalg.lstsq(X, y)\n    return right(X, y, lam)"
    ),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return starter(tmp_path_factory.mktemp("feedback") / "course")


@pytest.fixture(scope="module")
def run(course):
    students = {name: {"linear.py": RIGHT + change} for name, change in CHANGES.items()}
    return grade(course, write_class(course.parent / "class", students), course.parent / "out", slug="ridge")


@pytest.fixture(scope="module")
def handout(course):
    return release(course, course.parent / "handout", "ridge")


@pytest.fixture
def at_home(handout, tmp_path):
    return lambda student: working_copy(handout, tmp_path / student, {"linear.py": RIGHT + CHANGES[student]})


def field(run, student, name):
    return [check[name] for check in run.result(student)["checks"]]


@pytest.mark.parametrize(
    ("student", "score", "mistakes"),
    [
        ("mean", 6, {"mean-for-sum"}),
        ("mean-and-scalar-penalty", 2, {"mean-for-sum", "penalty-on-every-entry"}),
        ("mean-and-halved-penalty", 6, set()),  # It matches `mean-for-sum` only where the penalty is zero.
        ("unlisted", 6, set()),
        ("scaled-residuals", 8, set()),  # Its objective is that of `mean-for-sum`, but the error is elsewhere.
        ("blank-residuals", 8, set()),
        ("missing-residuals", 8, set()),
        ("looping-residuals", 8, set()),
        ("blank-residuals-and-mean", 4, {"mean-for-sum"}),
        ("blank-residuals-unused", 4, set()),
        ("unused-import", 10, set()),
        ("allowed-in-this-part", 10, set()),
        ("own-function-of-that-name", 10, set()),
        ("library-calls-it", 10, set()),
        ("calls-lstsq", 6, set()),
        ("calls-an-alias", 6, set()),
        ("calls-sklearn", 6, set()),
        ("calls-lstsq-when-wide", 6, set()),
        ("prerequisite-calls-sklearn", 4, set()),
    ],
)
def test_score_and_named_mistakes(run, student, score, mistakes):
    assert run.result(student)["score"] == score
    assert set(field(run, student, "mistake")) - {""} == mistakes


def test_a_hidden_check_names_the_mistake_but_shows_no_pattern_or_picture(run):
    assert field(run, "mean", "mistake")[3:5] == ["mean-for-sum"] * 2
    assert "a total over the examples" in run.page("mean") and "mean for sum" in (run.out / "index.html").read_text()
    assert field(run, "unlisted", "pattern") == ["", "", "Your result is the expected one times 2.", "", "", ""]
    assert "<svg" not in run.page("unlisted")  # Four weights in public; the hidden eight would make a picture.
    assert "<svg" in run.page("scaled-residuals")


def test_a_stand_in_is_announced_and_never_earns_its_own_points(run):
    assert run.outcomes("blank-residuals") == ["not attempted", *["passed"] * 5]
    assert "with a correct <code>residuals</code> in place of yours" in run.page("blank-residuals")
    assert not any(field(run, "blank-residuals-unused", "remark"))


def test_a_stand_in_gives_nothing_of_the_reference_away(run):
    record = (run.out / "staff/pries-at-the-stand-in.json").read_text()
    assert "cannot take these arguments" in record
    assert "X @ w - y" not in record and "matmul" not in record


def test_a_forbidden_call_is_shown_with_its_line_unless_a_hidden_check_saw_it(run):
    (frame,) = field(run, "calls-lstsq", "traceback")[2]
    assert frame["line"] == 5 and "np.linalg.lstsq" in frame["source"]
    assert "from-scratch" in run.rows["calls-lstsq"]["attention"]
    assert not any(field(run, "calls-lstsq-when-wide", "traceback"))
    assert "numpy.linalg.lstsq" in field(run, "calls-lstsq-when-wide", "message")[2]


@pytest.mark.parametrize(
    ("student", "words", "absent"),
    [
        ("mean", ["Likely mistake: mean for sum.", "Next: fix `objective`"], "Traceback"),
        ("unlisted", ["the expected one times 2."], "Likely"),
        ("scaled-residuals", ["1 wrong, 1 blocked by residuals", "Next: fix `residuals`"], "Likely"),
        ("blank-residuals", ["1 not attempted, 1 blocked by residuals", "Next: write `residuals`"], "Wrong"),
        ("blank-residuals-unused", ["1 not attempted, 1 wrong"], "blocked"),
        ("calls-an-alias", ["calls `numpy.linalg.lstsq`", "linear.py:6, in ridge", "1 failed"], "Likely"),
        ("calls-sklearn", ["calls `sklearn`", "linear.py:6"], "Likely"),
        ("prerequisite-calls-sklearn", ["1 wrong, 1 blocked by residuals", "Next: fix `residuals`"], "Likely"),
        ("unused-import", ["Every public check passes", "6 / 6"], "from scratch"),
    ],
)
def test_the_local_summary(at_home, student, words, absent):
    output = local_pytest(at_home(student)).stdout
    assert all(word in output for word in words), output
    assert absent not in output


def test_two_mistakes_with_the_same_results_are_both_left_unnamed(tmp_path):
    course = starter(tmp_path / "course")
    with (course / "solutions/ridge/mistakes.yaml").open("a") as mistakes:
        mistakes.write("- {name: twin, in: objective, replace: np.sum, with: np.average, hint: Twin.}\n")
    run = grade(
        course, write_class(tmp_path / "class", {"a": {"linear.py": RIGHT + MEAN}}), tmp_path / "out", slug="ridge"
    )
    assert run.result("a")["score"] == 6 and not any(field(run, "a", "hint"))


def test_a_dropped_part_is_gone_from_grades_and_handout(tmp_path):
    course = starter(tmp_path / "course")
    settings = course / "assignments/ridge/assignment.yaml"
    settings.write_text(settings.read_text().replace("{title: The objective}", "{title: The objective, drop: true}"))
    run = grade(
        course, write_class(tmp_path / "class", {"a": {"linear.py": RIGHT + MEAN}}), tmp_path / "out", slug="ridge"
    )
    assert (run.result("a")["score"], run.result("a")["max_score"]) == (4, 4)
    assert local_outcomes(release(course, tmp_path / "handout", "ridge")) == ["not attempted"]


def test_bonus_points_do_not_hide_missing_ones_in_the_summary(tmp_path):
    course = starter(tmp_path / "course")
    edit(course / "assignments/ridge/assignment.yaml", "closed form,", "closed form, bonus: true,")
    folder = write_files(release(course, tmp_path / "handout", "ridge"), {"linear.py": RIGHT + MEAN})
    assert "2 / 4    and 2 bonus points" in local_pytest(folder).stdout
