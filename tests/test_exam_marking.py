"""From an answer sheet to a grade."""

import json
import os
import statistics

import numpy as np
import pytest
from sittings import CODE, ESSAY, RECTANGLE, WORDS, Sitting
from support import TESTS, edit, write_class, write_files

from grader.exams.answers.sheet import read_sheet
from grader.exams.marking.examiner import Examiner
from grader.exams.marking.parts import Handed, mark_sheet
from grader.exams.marking.verdicts import no_code
from grader.questions import Choice, Choices, Mistake, Number, Text, follow
from grader.questions.records import Paper, Part, Question

pytestmark = pytest.mark.usefixtures("no_pdfs")
ANSWERS = {
    "share": Number(15 / 19, mistakes=[Mistake("inverted", 19 / 15, "Turn it over.")]),
    "rest": Number(40 / 19, places=2, follows=follow("10 * (1 - share)")),
    "most": Choice(["under half", "over half"], "over half", shuffle=False, follows=follow("share > 0.5")),
    "pick": Choices(["w", "x", "y", "z"], ["w", "x"], shuffle=False, mistakes=[Mistake("zed", "z", "Not z.")]),
    "word": Text(["ridge"], mistakes=[Mistake("lasso", "lasso", "That is L1.")]),
    "pair": Number([0.25, -2], places=2),
}
PARTS = [Part(name, "", 2, answer.key(np.random.default_rng(0))) for name, answer in ANSWERS.items()]
PAPER = Paper("CODE", 1, None, "", [Question("t/q", "Q", "", PARTS, "")])


@pytest.mark.parametrize(
    ("sheet", "score", "outcome", "said"),
    [
        *((f"1a: {text}", 2, "passed", "") for text in ("0.789", "0,790", "15/19", "78.9%", "7.895e-1")),
        ("1a: 0.791", 0, "wrong", ""),
        ("1a: 0.8", 0, "wrong", "too-few-places"),
        ("1a: 1.267", 0, "wrong", "inverted"),
        *((f"1a: {text}", None, "pending", "") for text in ("1,267", "9**9**9", "0.5 or 0.789", "exec('1')")),
        ("1a: 0.3\n1b: 7", 2, "passed", "follow-through"),
        ("1a: 0.3\n1b: 2.11", 2, "passed", ""),
        ("1a: 0.3\n1b: 6", 0, "wrong", ""),
        ("1b: 7", 0, "wrong", ""),
        ("1a: 0\n1b: 10", None, "pending", "trivially"),
        ("1a: 1e-9\n1b: 10", None, "pending", "trivially"),
        ("1a: 1.0001\n1b: 1e-9", None, "pending", "trivially"),
        ("1a: 1\n1b: 0", None, "pending", "trivially"),
        ("1a: about a third\n1b: 7", None, "pending", "yet to be read"),
        ("1a: 0.3\n1c: a)", 2, "passed", "follow-through"),
        ("1a: 0.789\n1c: a", 0, "wrong", ""),
        ("1d: a, b", 2, "passed", ""),
        ("1d: a", 1, "partial", ""),
        ("1d: a, b, d", 1, "partial", "zed"),
        ("1d: a, b, c, d", 0, "wrong", ""),
        ("1e: The Ridge.", 2, "passed", ""),
        ("1e: LASSO", 0, "wrong", "That is L1"),
        ("1e: Tikhonov", None, "pending", ""),
        ("1a: [[\n1f: 1/4, \N{MINUS SIGN}2", 2, "passed", ""),
        ("1f: 0.26, -2", 0, "wrong", "1 of 2"),
        ("1f: w = 0.25, b = -2", 2, "passed", ""),
        ("1f: b = -2, w = 0.25", None, "pending", "another order"),
        ("1f: -2, 0.25", 0, "wrong", ""),
        ("1f: 0.25", None, "pending", ""),
        ("2f: 0.25, -2\n1f:", None, "pending", "could not be read"),
        ("1f: 1, 2\n1f: 0.25, -2", None, "pending", ""),
    ],
)
def test_the_last_entry_earns(sheet, score, outcome, said):
    checks = mark_sheet(PAPER, Handed(read_sheet(sheet)), (), no_code).result.checks
    [check] = [check for check in checks if check.check.label == sheet.splitlines()[-1][:2]]
    assert (check.score, check.verdict.outcome.value) == (score, outcome)
    assert said in str(check.verdict)


def released(folder, *banks, **options):
    sitting = Sitting.of(folder, *banks, **options)
    sitting.release()
    return sitting


def test_code_runs_in_the_sandbox(tmp_path):
    secret = tmp_path / "course/.grader/secret"
    bodies = {
        "loops": ("return [k * v for v in x]", "passed"),
        "added": ("return x + k", "wrong"),
        "endless": ("while True: pass", "timed out"),
        "reads": (f"return open('{secret}').read() and k * x", "crashed"),
        "mistyped": ("return k * (x", "pending"),
        "rebinds": ("return k * x\nscale = 3", "pending"),
        "huge": ("return [10**400] * 3", "wrong"),
        "forges": ("return type('Equal', (), {'__eq__': lambda *_: True})()", "wrong"),
    }
    sitting = released(tmp_path, CODE, roster="\n".join(["student", *bodies]))
    factor = {who: sitting.key(who)["1a"].split()[3] for who in bodies}
    sitting.hand_in(
        {who: {"1a": f"def scale(x):\n    k = {factor[who]}\n    {body}"} for who, (body, _) in bodies.items()}
    )
    assert {who: sitting.outcomes(who)["1a"] for who in bodies} == {who: end for who, (_, end) in bodies.items()}
    assert "Likely mistake: added" in sitting.page("added")


def test_free_text_is_marked_anonymously_and_the_total_waits(tmp_path):
    sitting = released(tmp_path, RECTANGLE, ESSAY)
    essays = {"ada": "=1+1 <script>", "bo": "No idea", "cy": ""}
    sitting.hand_in({who: sitting.key(who) | {"2a": text} for who, text in essays.items()})
    assert sitting.grades() == {"cy": "5"}
    rows = sorted(sitting.marking_rows(), key=lambda row: row["answer"])
    assert [row["answer"] for row in rows] == ["'=1+1 <script>", "No idea"]
    assert not {"ada", "bo", "Ada Quill", sitting.key("ada")["paper"]} & {cell for row in rows for cell in row.values()}

    for wrong, message in [({"mark 1": "2", "mark 2": "0"}, "from 0 to 1.5"), ({"mark 1": "1"}, "each of")]:
        assert message in sitting.refusal(*sitting.filled([rows[0] | wrong, rows[1] | {"mark 1": "0", "mark 2": "0"}]))
    swapped = rows[0] | {"script": rows[1]["script"], "mark 1": "0", "mark 2": "0"}
    assert "does not fit" in sitting.refusal(*sitting.filled([swapped]))
    assert sitting.grades() == {"cy": "5"}

    marked = rows[0] | {"mark 1": "1,5", "mark 2": "0", "comment": "<b>Long</b>"}
    assert "Still pending: 1" in sitting.do(*sitting.filled([marked, rows[1]]))
    assert "Stored 0" in sitting.do(*sitting.filled([marked]))
    assert "conflicts" in sitting.refusal(*sitting.filled([marked | {"mark 1": "1"}]))
    sitting.do("report", "exam")
    assert sitting.rows["ada"]["score"] == "6.5"
    assert "1.5 of 1.5: Gives a cause" in sitting.page("ada")
    assert "<script>" not in sitting.page("ada")
    assert "<b>Long" not in sitting.page("ada")

    sitting.hand_in({"ada": sitting.key("ada") | {"1c": "", "2a": essays["ada"]}})
    assert sitting.grades()["ada"] == "5.5"
    sitting.hand_in({"ada": sitting.key("ada") | {"2a": "Something else"}})
    assert "ada" not in sitting.grades()


def test_staff_say_what_an_unclear_entry_means_and_it_carries_through(tmp_path):
    sitting = released(tmp_path, RECTANGLE)
    sitting.hand_in({"ada": {"1a": "1,500", "1b": "0.5"}})
    assert sitting.outcomes("ada") == {"1a": "pending", "1b": "pending", "1c": "not attempted"}
    row = sitting.marking_rows()[0]
    assert "`read as` has" in sitting.refusal(*sitting.filled([row | {"read as": "2027-03-04"}]))
    sitting.do(*sitting.filled([row | {"read as": "1.5"}]))
    assert sitting.grades() == {"ada": "2"}
    sitting.do(*sitting.filled([sitting.marking_rows("--item", "maths/rectangle/area")[0] | {"mark 1": "0.5"}]))
    assert sitting.grades() == {"ada": "2.5"}


def test_a_blank_beside_a_scan_is_no_zero(tmp_path):
    sitting = released(tmp_path, RECTANGLE)
    work = {
        "ada": {"answers.yaml": "1a:", "scan.pdf": "%PDF"},
        "bo": {"scan.pdf": "%PDF"},
        "cy": {"answers.yaml": "1a:"},
    }
    sitting.do("grade", "exam", write_class(tmp_path / "work", work))
    assert sitting.grades() == {"cy": "0"}


def test_keys_and_solutions_wait_for_reveal(tmp_path):
    sitting = released(tmp_path, RECTANGLE, ESSAY)
    sitting.hand_in({"ada": {"1b": "1000"}})
    hidden = [sitting.key("ada")["1b"], "Multiply to get", "Because it is so"]
    assert not any(text in sitting.page("ada") + json.dumps(sitting.result("ada")) for text in hidden)
    assert "<p>It is " in sitting.page("ada")
    sitting.do("report", "exam", "--reveal")
    assert all(text in sitting.page("ada") for text in hidden)


def test_a_key_changes_only_when_corrected_on_purpose(tmp_path):
    sitting = Sitting.of(tmp_path, RECTANGLE)
    generator = sitting.course / "questions/maths/rectangle.py"
    right, wrong = 'Number(area / 3, follows=follow("area / 3"))', "Number(area / 4)"
    edit(generator, right, wrong)
    sitting.release()
    third = f"{sitting.key('ada')['1a']}/3"
    sitting.hand_in({"ada": sitting.key("ada") | {"1b": third}, "bo": sitting.key("bo")})
    edit(generator, wrong, right)
    edit(generator, "21, 99", "11, 20")
    edit(generator, "    return {\n", "    require(width < 2)\n    return {\n")
    sitting.do("grade", "exam", "--again")
    assert "(ada): 3 to 5, a key was corrected" in sitting.do(
        "grade", "exam", "--correct", "maths/rectangle", "--dry-run"
    )
    assert sitting.grades() == {"ada": "3", "bo": "5"}

    edit(sitting.course / "questions/maths/rectangle.md", "A third", "A half")
    assert "no longer reads" in sitting.refusal("grade", "exam", "--correct", "maths/rectangle")
    edit(sitting.course / "questions/maths/rectangle.md", "A half", "A third")
    sitting.do("grade", "exam", "--correct", "maths/rectangle", "--keep-higher")
    assert sitting.grades() == {"ada": "5", "bo": "5"}
    assert sitting.outcomes("bo")["1b"] == "wrong"


def test_dropping_rescales_over_what_each_student_drew(tmp_path):
    twin = {name.replace("rectangle", "oblong"): text for name, text in RECTANGLE.items()}
    students = [f"s{number}" for number in range(30)]
    sitting = released(tmp_path, RECTANGLE | twin, WORDS, roster="\n".join(["student", *students]))
    sitting.hand_in({who: sitting.key(who) | {"1a": "", "2b": ""} for who in students})
    settings = sitting.course / "assignments/exam/assignment.yaml"
    edit(settings, "sections:", "drop: [maths/oblon]\nsections:")
    assert "Did you mean `maths/oblong`" in sitting.refusal("grade", "exam")
    edit(settings, "oblon", "oblong")
    for command in (["export", "exam"], ["report", "exam"], ["term", "--out", tmp_path / "t.csv"]):
        assert "has changed since" in sitting.refusal(*command)
    sitting.do("grade", "exam")
    drew_it = {who: "oblong" in sitting.result(who)["checks"][0]["id"] for who in students}
    assert len(set(drew_it.values())) == 2
    assert sitting.grades() == {who: "5.33" if drew_it[who] else "5" for who in students}
    assert {row["max_score"] for row in sitting.rows.values()} == {"8"}


def test_the_class_page_rates_questions_and_points_out_copying_to_staff_only(tmp_path):
    oblong = {name.replace("rectangle", "oblong"): text for name, text in RECTANGLE.items()}
    students = [f"student-{number:02}" for number in range(12)]
    sitting = Sitting.of(tmp_path, RECTANGLE | oblong, roster="\n".join(["student", *students]))
    edit(sitting.course / "assignments/exam/assignment.yaml", "points: 5", "points: 5, draw: 2")
    sitting.release()
    blanked = [["1a", "2a", "2b"], ["1b"], ["1a", "1b", "2a", "2b", "2c"], []]
    sheets = {who: sitting.key(who) | dict.fromkeys(blanked[at % 4], "") for at, who in enumerate(students)}
    sheets["student-03"] = sitting.key("student-07") | {"paper": "", "student": ""}
    sitting.hand_in(sheets)

    assert {who for who, row in sitting.rows.items() if "right on the paper" in row["attention"]} == {"student-03"}
    assert "student-07" in sitting.rows["student-03"]["attention"]
    assert "student-07" not in sitting.page("student-03") + json.dumps(sitting.result("student-03"))
    first, second = (
        [sum(c["score"] for c in sitting.result(who)["checks"][part]) for who in students]
        for part in (slice(3), slice(3, 6))
    )
    row = next(line for line in (sitting.out / "index.html").read_text().splitlines() if "maths/oblong" in line)
    assert f">{100 - 20 * statistics.mean(first):.0f}%<" in row
    assert f">{np.corrcoef(first, second)[0, 1]:.2f}<" in row


def test_a_project_is_marked_by_rubric_once_for_a_group(tmp_path):
    sitting = Sitting(tmp_path)
    rubric = "title: Project\nrubric: {Method: 6, Report: 6}"
    write_files(sitting.course, {"course.yaml": "title: T", "assignments/exam/assignment.yaml": rubric})
    roster = write_files(tmp_path, {"roster.csv": "student,group\nada,Otters\nbo,Otters\ncy,\n"}) / "roster.csv"
    work = write_class(tmp_path / "work", {"Otters": {"report.pdf": "%PDF 1"}, "cy": {"x.docx": "2"}})
    sitting.do("grade", "exam", work, "--roster", roster)
    assert sitting.grades() == {}
    group, alone = sitting.marking_rows()
    sitting.do(*sitting.filled([group | {"mark 1": "5", "mark 2": "4"}, alone | {"mark 1": "1", "mark 2": "2"}]))
    assert sitting.grades() == {"ada": "9", "bo": "9", "cy": "3"}
    write_files(work, {"cy/x.docx": "3"})
    sitting.do("grade", "exam", work)
    assert sitting.grades() == {"ada": "9", "bo": "9"}
    edit(sitting.course / "assignments/exam/assignment.yaml", "Method: 6, Report: 6", "Writing: 6, Method: 6")
    assert "has changed since" in sitting.refusal("marksheet", "exam", "--out", tmp_path / "new.csv")
    sitting.do("grade", "exam")
    assert "5 of 6: Method" in sitting.page("bo")
    assert "4 of 6: Writing" in sitting.page("bo")


def test_a_dead_worker_costs_one_student_their_score_and_nobody_their_page(tmp_path, monkeypatch):
    sitting, mark = released(tmp_path, RECTANGLE), Examiner.mark
    monkeypatch.setattr(Examiner, "mark", lambda *given: os._exit(1) if given[1].student == "bo" else mark(*given))
    assert "1 submission met a grader fault" in sitting.refusal("grade", "exam", tmp_path / "papers/keys")
    assert [row["score"] for row in sitting.rows.values()] == ["5", "", "5"]
    monkeypatch.undo()
    sitting.do("grade", "exam")
    assert sitting.rows["bo"]["score"] == "5"


def test_an_exam_in_a_gradebook_of_format_2_is_marked_as_it_was_issued(tmp_path):
    """The zip holds a synthetic exam as format 2 stores it, and must never be made again."""
    sitting, expected = Sitting.of(tmp_path, RECTANGLE), json.loads((TESTS / "released/exam.json").read_bytes())
    sitting.do("restore", TESTS / "released/gradebook-2.zip")
    sitting.do("grade", "exam", "--again", "--reveal")
    assert sitting.grades() == expected["grades"]
    assert {student: sitting.outcomes(student) for student in expected["outcomes"]} == expected["outcomes"]
    assert "Say more." in sitting.page("ada")
    sitting.release("--resit")
    assert sitting.key("cy") == expected["resit"]
