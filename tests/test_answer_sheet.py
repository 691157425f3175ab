"""Answer sheets as they are written, and as they come back."""

import ast
import json
import random
import textwrap

import pytest
import yaml
from msgspec.structs import replace

from grader.exams.answers.entries import Unclear, is_blank
from grader.exams.answers.sheet import LONGEST_SHEET, Sheet, label_of, read_sheet, write_sheet
from grader.questions.face import Blank, Face, Posed

STUB = 'def f(x):\n    """Twice x."""\n    ...\n'
OPTIONS = {"A": "Ridge", "B": "The lasso, $\\ell_1$", "C": "A tree"}
FIRST = [
    Blank("1a", "What is $H$?", 1, "number", "a number, to 3 decimal places"),
    Blank("1b", "What is $w$?", 1, "number", "2 numbers", shape=[2]),
    Blank("1c", "What is $W$?", 1, "number", "2 rows of 2 numbers", shape=[2, 2]),
]
SECOND = [
    Blank("2a", "Which is sparse?", 1, "choice", "one option", options=OPTIONS),
    Blank("2b", "Which are linear?", 1, "choices", "every option that applies", options=OPTIONS),
    Blank("2c", "Name it.", 1, "text", "a word or a short phrase"),
]
THIRD = [Blank("3a", "Write it.", 2, "code", "Python", stub=STUB), Blank("3b", "Why?", 2, "rubric", "a few sentences")]
PARTS = {"Gain [bits]": FIRST, "Models": SECOND, "Doubling": THIRD}
QUESTIONS = [Posed(at, title, 3, "Text.", blanks, {}) for at, (title, blanks) in enumerate(PARTS.items(), 1)]
FACE = Face("Learning", "Midterm", "7K3-QF2", "007", "Ann Lee", "Work alone.", QUESTIONS)
PROSE = 'Two reasons: the # of weights, and "noise".\n\n1. It\'s biased\n2) 2a = 4\n# of rows: 3\n'
CODE = "def f(x):\n    # Twice.\n    q1 = {\n        1: x,\n    }\n\n    return 2 * x\n"
FILLED = {"1a": "0.79", "1b": "[1, -2]", "1c": "1 2\n3 4", "2a": "B", "2b": "A, C", "2c": "no", "3a": CODE, "3b": PROSE}
SCRAPS = [
    *"\n\n\n   \t:#\"'\\|>-[]{},&*!%@`~.=)01aqé\r\x00\x1b\x85\xa0\u2028\u3000\ufeff“”😀",
    *[
        "1a",
        "3b",
        "4a",
        "1a: ",
        "\n2a) ",
        "# [1a: x]",
        "paper: ",
        "no",
        "null",
        "1e3",
        "010",
        "---",
        "- ",
        "def ",
        "0.5",
    ],
]


def random_texts(count):
    rng = random.Random(8)
    return ["".join(rng.choices(SCRAPS, k=rng.randint(0, 7))) for _ in range(count)]


def test_a_blank_sheet_says_what_each_label_asks_for():
    text = write_sheet(FACE, heading="Key")
    assert text.startswith("# Key\n")
    assert "# [Question 1: Gain (bits)]\n# [1a: a number, to 3 decimal places]\n1a:\n" in text
    assert yaml.safe_load(text)["3a"] == STUB
    sheet = read_sheet(text)
    assert (sheet.paper, sheet.student, sheet.unclear, sheet.strays) == ("7K3-QF2", "007", {}, [])
    assert all(is_blank(sheet.entries[blank.label], blank) for blank in FACE.blanks)


def test_a_filled_sheet_is_yaml_and_reads_back_however_it_is_saved():
    text = write_sheet(FACE, FILLED)
    assert yaml.safe_load(text) == FILLED | {"paper": "7K3-QF2", "student": "007", "1a": 0.79, "1b": [1, -2]}
    indented = textwrap.indent(text, "  ")
    for saved in (text, "\ufeff" + text.replace("\n", "\r\n"), f"---\n{text}...\n", text.rstrip(), indented):
        assert read_sheet(saved) == Sheet("7K3-QF2", "007", FILLED, {}, [])


def test_any_text_reads_back_exactly():
    texts = iter(random_texts(1500))
    for student in texts:
        entries = {blank.label: next(texts) for blank in FACE.blanks}
        text = write_sheet(replace(FACE, student=student), entries, heading=next(texts))
        assert read_sheet(text) == Sheet(FACE.code, student, entries, {}, [])
        loaded = yaml.safe_load(text)
        for label, entry in entries.items():
            assert loaded[label] == entry or loaded[label] == yaml.safe_load(entry), text
            assert not isinstance(loaded[label], bool | dict)


def test_labels_are_normalised():
    assert {label_of(text) for text in ["1a", "1A", "Q1a", "1 (a)", "1.a)", " 01a: ", "Question 1 a", "1_a"]} == {"1a"}
    assert [label_of(text) for text in ["3", "Q3.", "student", "1ab", "1.5", "", "2027"]] == ["3", "3", *[None] * 5]
    for line in ["1A: 0.5", "Q1a: 0.5", "1 (a) 0.5", "1.a) 0.5", "1a = 0.5", "1a:0.5", "\t1a :\t0.5", "1a 0.5"]:
        assert read_sheet(f"paper: X\n{line}\n1b: 2").entries == {"1a": "0.5", "1b": "2"}, line


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("1: B\n2: 0.5\n3) A\n4a) 1", {"1": "B", "2": "0.5", "3": "A", "4a": "1"}),
        ("1. B\n2. A bias\n3. (c)", {"1": "B", "2": "A bias", "3": "(c)"}),
        ("1a:\n  1b: 2\n 1c: 3\n2a: B", {"1a": "", "1b": "2", "1c": "3", "2a": "B"}),
        ("1a: no\n1b: 1e3\n1c: 1:30\n2a: 010", {"1a": "no", "1b": "1e3", "1c": "1:30", "2a": "010"}),
        ("1a: &x !!int 1\n1b: *x", {"1a": "&x !!int 1", "1b": "*x"}),
        ('1a: "0.5\n1b: [1, 2\n1c: 3"\n2a: “B”', {"1a": '"0.5', "1b": "[1, 2", "1c": '3"', "2a": "B"}),
        ("1a: > 0.5\n1b: |x| + |y|\n1c:\n  5.", {"1a": "> 0.5", "1b": "|x| + |y|", "1c": "5."}),
        ("1a: 0.5\n# Check this.\n1b: the # of rows: 3", {"1a": "0.5", "1b": "the # of rows: 3"}),
        ('1a: "Bias" is high\n1b: "\\sqrt{2}"', {"1a": '"Bias" is high', "1b": "\\sqrt{2}"}),
        ("# [1a: a number] 0.5\n1a:\n# [1b: a number]\n2\n1b:", {"1a": "0.5", "1b": "2"}),
        ("# [1a: a number]\n# Hard.\n1a: 0.5\n1a: 0.5", {"1a": "0.5"}),
        ("1a: The high\n# of weights", {"1a": "The high\n# of weights"}),
        ("1a:\n1b:\n1a: 0.5", {"1a": "0.5", "1b": ""}),
        ("1a: As it is\n2x = 4\n2d plots\n1. A model\n2. B", {"1a": "As it is\n2x = 4\n2d plots\n1. A model\n2. B"}),
        (
            "1a: | Because\n  it is.\n1b:\n- high bias\n- noise",
            {"1a": "Because\nit is.\n", "1b": "- high bias\n- noise"},
        ),
        ('{\n "1a": "0.5",\n "1b": "B"\n "1c": "2"\n}', {"1a": "0.5", "1b": "B", "1c": "2"}),
    ],
)
def test_a_sheet_typed_by_hand(text, entries):
    sheet = read_sheet(text)
    assert (sheet.entries, sheet.unclear) == (entries, {})


@pytest.mark.parametrize("opening", [" |\n", "\n", " ", " |\n  "])
def test_code_and_prose_pasted_at_the_margin_are_whole(opening):
    code = CODE + "# More.\nq1 = f(2)\n"
    text = write_sheet(FACE, FILLED | {"3a": "", "3b": ""})
    text = text.replace("3a: |\n  \n", f"3a:{opening}{code}").replace("3b: |\n  \n", f"3b:{opening}{PROSE}")
    sheet = read_sheet(text)
    assert ast.dump(ast.parse(sheet.entries["3a"])) == ast.dump(ast.parse(code))
    assert sheet.entries["3b"].strip() == PROSE.strip()
    assert (sheet.entries["2a"], len(sheet.entries), sheet.unclear, sheet.strays) == ("B", 8, {}, [])


def test_code_pasted_below_its_stub_is_still_python():
    assert read_sheet(write_sheet(FACE).replace("      ...\n", "      ...\n" + CODE)).entries["3a"] == STUB + CODE


@pytest.mark.parametrize("dump", [yaml.safe_dump, json.dumps, lambda values: json.dumps(values, indent=2)])
def test_a_sheet_that_a_program_rewrote(dump):
    texts = {"2c": "word " * 40 + "6. Then 1a) ends", "3a": CODE, "3b": PROSE, "4a": "é 1a: no, " * 30, "10a": "1:30"}
    values = {"paper": "7K3", "student": None, "1a": -0.5, "1b": [1, -2], "1c": [[1, 2], [-3, "1/2"]], "2b": ["A"]}
    entries = {"1a": "-0.5", "1b": "[1, -2]", "1c": "[[1, 2], [-3, 1/2]]", "2b": "[A]"}
    assert read_sheet(dump(values | texts)) == Sheet("7K3", "", entries | texts, {}, [])


@pytest.mark.parametrize(
    ("text", "entries", "unclear"),
    [
        ("1a: 0.5\n1A: 0.6", {"1a": "0.5\n0.6"}, ["1a"]),
        ('{"1a": 0.5, "1a": 0.6}', {"1a": "0.5\n0.6"}, ["1a"]),
        ("1a - 0.5\n1b:- 2\n1c:\n- 3", {"1a": "- 0.5", "1b": "- 2", "1c": "[3]"}, ["1a", "1b", "1c"]),
        ("1a: |\n  Yes.\n  1b: 2", {"1a": "Yes.\n1b: 2\n", "1b": "2"}, ["1a", "1b"]),
        ("1a: 2\n3b: |\nAs in\n1a: it is", {"1a": "2\nit is", "3b": "As in\n"}, ["1a", "3b"]),
    ],
)
def test_what_cannot_be_trusted_is_said_to_be(text, entries, unclear):
    sheet = read_sheet(text)
    assert (sheet.entries, sorted(sheet.unclear)) == (entries, unclear)


def test_lines_without_a_label_are_kept():
    sheet = read_sheet("Hello\npaper: X # mine\nname: Ann\n# [Question 1: Gain] 0.5\n1a: 1\npaper: Y")
    assert sheet == Sheet("X", "", {"1a": "1"}, {}, ["Hello", "name: Ann", "0.5", "paper: Y"])


def test_a_malformed_line_is_kept_and_costs_no_other_answer():
    text = write_sheet(FACE, FILLED)
    for scrap in random_texts(400):
        sheet = read_sheet(text.replace("1b: [1, -2]", f"1b: {scrap}WORD"))
        assert "WORD" in repr(sheet) or "#" in scrap, scrap
        assert all(sheet.entries[at] == FILLED[at] or at in sheet.unclear for at in FILLED if at != "1b"), scrap


def test_a_sheet_past_the_limit_is_refused():
    assert read_sheet("[" * LONGEST_SHEET).entries == {}
    with pytest.raises(Unclear, match="longer than 262,144"):
        read_sheet("1" * (LONGEST_SHEET + 1))
