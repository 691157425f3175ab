"""Generators, and what is rejected before a variant can be issued."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sittings import CODE, RECTANGLE, WORDS, Sitting, write_questions
from support import edit, starter, write_files
from term import Term

from grader.course.course import Course
from grader.errors import UserError
from grader.questions.arithmetic import NotArithmetic, evaluate
from grader.questions.bank import Bank
from grader.questions.comparing import gist
from grader.questions.plain import freeze, thaw
from grader.questions.rejection import Flaw, Unfit

pytestmark = pytest.mark.usefixtures("no_pdfs")


def built(folder, answer, givens, text="Given {{ x }}."):
    write_files(folder, {"course.yaml": "title: T"})
    template = f"# T\n{text}\n## a (1)\nWhat?\n## Solution\nIt is {{{{ a }}}}."
    write_questions(folder, {"t/q.md": template, "t/q.py": f"def solve(x):\n    return {{'a': {answer}, 'key': 1}}"})
    return Bank(Course.find(folder))["t/q"].build({"x": freeze(givens)}, np.random.default_rng(0))


@pytest.mark.parametrize(
    ("answer", "unfit", "fit", "flaw"),
    [
        ("Number(np.argmin(np.abs(x)), places=0)", np.array([2.0, -2.0]), np.array([2.0, -3.0]), Flaw.TIE),
        ("Choice('pq', largest(dict(zip('pq', x))))", [3, 3], [3, 4], Flaw.TIE),
        ("Number(x > 0, places=0)", 0.0, 0.5, Flaw.TIE),
        ("Number(np.linalg.pinv(x))", np.ones((2, 2)), np.eye(2), Flaw.TIE),
        ("Number(np.linalg.inv(x))", np.ones((2, 2)), np.eye(2), Flaw.SINGULAR),
        ("Number(np.log(x))", 0, 2, Flaw.SINGULAR),
        ("Choice([f'{x}', '4', '5'], '5')", 4, 3, Flaw.DUPLICATE),
        ("Choices('pq', 'pq'[:x])", 2, 1, Flaw.ALL_OR_NONE),
        ("Number(x)", 1 / 3, 0.3125, Flaw.UNWIELDY),
        ("Number(1 / x)", 700, 7, Flaw.UNWIELDY),
        ("Number(x / 2, places=0)", 3, 4, Flaw.UNWIELDY),
        ("Number(x * x, mistakes=[Mistake('doubled', 2 * x, '')])", 2, 3, Flaw.LAX),
        ("Number(x, tolerance=0.6, mistakes=[Mistake('m', 2 * x, '')])", 1, 9, Flaw.LAX),
        ("Text(['k-NN'], mistakes=[Mistake('m', x, '')])", "the kNN", "SVM", Flaw.LAX),
        ("Number(x, mistakes=[Mistake('m', x * x, ''), Mistake('n', 2 * x, '')])", 2, 3, Flaw.CONFUSED),
    ],
)
def test_a_flawed_draw_is_rejected_and_a_sound_one_is_not(tmp_path, answer, unfit, fit, flaw):
    assert built(tmp_path, answer, fit).points == 1
    with pytest.raises(Unfit) as rejected:
        built(tmp_path, answer, unfit)
    assert rejected.value.flaw is flaw


@pytest.mark.parametrize(
    ("answer", "text", "message"),
    [
        ("Number(x)", "{{ key }}", "Only the solution sees"),
        ("Number(x)", "{{ x[:, 0] }}", "no slices"),
        ("Number(x)", r"$\frac{{{ x }}}{2}$", "keep braces apart"),
        ("Number(x)", "![A](../../course.yaml)", "is not an SVG"),
        ("Number(y)", "", r"q.py, line 4: NameError"),
        ("x", "", "the template's parts are a"),
        ("Number(x, follows=follow('b + 1'))", "", "must name earlier Number parts"),
        ("Rubric({'Clear': 2}, '')", "", "do not add up"),
        ("Code('def f(v): return v', arguments=lambda rng: (1,), expected=lambda v: 2)", "", "disagrees"),
    ],
)
def test_an_authors_slip_is_named(tmp_path, answer, text, message):
    with pytest.raises(UserError, match=message):
        built(tmp_path, answer, 3, text)


def test_verify_passes_a_sound_exam_and_counts_what_it_rejected(tmp_path):
    said = Sitting.of(tmp_path, RECTANGLE, WORDS, CODE).do("verify", "exam", "--variants", "200")
    assert "exam is fit to release" in said
    assert "maths/rectangle: " in said
    assert "a mistake within tolerance" in said or "a tie" in said


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("rectangle.py", "places=2,", "places=2, tolerance=50,", "draws are unfit"),
        ("rectangle.py", "/ 10,", "/ 7 + 0.001,", "unfit for hand calculation"),
        ("rectangle.py", 'follow("area / 3")', 'follow("area / 2")', "but its key is"),
        ("rectangle.py", 'Number(area / 3, follows=follow("area / 3"))', "Number(1)", "the same answer in"),
        ("rectangle.py", "    return {\n", "    require(width > 10)\n    return {\n", "`require` lets through"),
        ("rectangle.md", "Its area?", r"$\nosuchcommand$", "cannot be rendered"),
    ],
)
def test_verify_fails_an_unsound_question(tmp_path, file, old, new, message):
    sitting = Sitting.of(tmp_path, RECTANGLE)
    edit(sitting.course / "questions/maths" / file, old, new)
    assert message in sitting.refusal("verify", "exam", "--variants", "60")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("points: 5", "points: 4", "are worth 5"),
        ("points: 5", "points: 5, draw: 2", "its pool has 1"),
        ("points: 5", "points: 5, without: [choice]", "its pool has 0"),
        ("from: [maths]", "from: [math]", "Did you mean `maths`"),
        ("sections:\n", "sections:\n- {title: A, from: [maths], points: 5}\n", "earlier sections can take 1"),
        ("title: Exam", "title: Exam\nmodules: [a.py]", "needs one of"),
    ],
)
def test_a_section_that_cannot_be_drawn_is_named(tmp_path, old, new, message):
    sitting = Sitting.of(tmp_path, RECTANGLE)
    edit(sitting.course / "assignments/exam/assignment.yaml", old, new)
    assert message in sitting.refusal("verify", "exam")


def test_a_new_exam_and_project_work_as_they_come(tmp_path):
    term = Term(tmp_path)
    starter(term.course)
    term.do("new", "quiz", "--exam")
    term.do("new", "report", "--project")
    assert "quiz is fit" in term.do("verify", "quiz", "--variants", "60")
    term.do("release", "report", "--out", tmp_path / "out")
    assert "compared with a baseline" in (tmp_path / "out/report.html").read_text()


@pytest.mark.parametrize(
    "text", ["9**9**9", "__import__('os')", "(1).real", "'a'", "[x for x in [1]]", "1/0", "sum(1, 2)"]
)
def test_a_formula_is_only_arithmetic(text):
    with pytest.raises(NotArithmetic):
        evaluate(text, {})


def test_short_text_keeps_what_changes_its_meaning():
    assert gist(" The K–nearest  neighbours.") == gist("k nearest neighbours")  # noqa: RUF001
    texts = "-1 1 1.5 15 .5 5 n^2 n2 a O(n) O(n!) (0,1) [0,1] k-1 k1 n-k nk f f'"
    assert len(set(map(gist, texts.split()))) == len(texts.split())


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.recursive(
        st.none() | st.booleans() | st.integers(-9, 9) | st.floats() | st.text(max_size=3),
        lambda inner: (
            st.lists(inner, max_size=3)
            | st.tuples(inner, inner)
            | st.dictionaries(st.sampled_from([1, "array", "tuple"]), inner)
        ),
    )
)
def test_givens_come_back_as_they_were(value):
    value = [value, np.zeros((0, 2)), np.array([[True]]), np.array([np.inf, 1]), np.arange(2)]
    assert repr(thaw(freeze(value))) == repr(value)
