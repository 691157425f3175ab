import base64
import html
import io
import re
import urllib.parse
import zipfile
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz as TextQuiz

from grader.errors import UserError
from grader.exams.papers.quiz import Pool, write_quiz
from grader.exams.papers.quiz.canvas_items import bounds
from grader.questions.records import ChoiceKey, CodeKey, Formula, NumberKey, Part, Question, RubricKey, Slip, TextKey

NUMBER = NumberKey([0.78884], [], 3, 0.000999, [Slip("nats", [0.54678], "Use base 2.")])
CHOICE = ChoiceKey(["$L_1$", "L2", "none"], [2, 0, 1], [0], slips=[Slip("ridge", 1, "That only shrinks.")])
SEVERAL = ChoiceKey(["a", "b", "c"], [1, 2, 0], [0, 1], True, [Slip("missed", 0, "You missed one.")])
RUBRIC = RubricKey({"Names <overfitting>": 1}, "It overfits.")
CODE = CodeKey("f", "def f(): ...", "def f(): return 1", [], [])


def question(*keys, id="t/q", text="Text.", points=1, solution="WORKING", figures=None):
    parts = [Part(f"p{at}", "Prompt?", points, key) for at, key in enumerate(keys)]
    return Question(id, "Title", text, parts, solution, figures or {})


def export(lms, *questions):
    return write_quiz(lms, "midterm", "Midterm", [Pool(each.id, 1, [[each]]) for each in questions])


def moodle_question(asked):
    return ElementTree.fromstring(export("moodle", asked).content)[1]


def gaps(asked):
    """As Moodle reads them: the weight, the kind, and each answer with whether it is right and its feedback."""
    found = re.findall(r"\{(\d+):([A-Z_]+):(.*?)(?<!\\)\}", moodle_question(asked).findtext("questiontext/text"))

    def answer(source):
        text, *feedback = re.split("(?<!&)#", source.removeprefix("="), maxsplit=1)
        return html.unescape(text), source.startswith("="), html.unescape("".join(feedback))

    return [(int(weight), kind, list(map(answer, answers.split("~")))) for weight, kind, answers in found]


def versions(content):
    """The items of each quiz in a package, found through its manifest."""
    package = zipfile.ZipFile(io.BytesIO(content))
    resources = ElementTree.fromstring(package.read("imsmanifest.xml")).findall(".//{*}resource")
    assert all(file.get("href") in package.namelist() for each in resources for file in each.findall("{*}file"))
    paths = [each[0].get("href") for each in resources if each.get("type") == "imsqti_xmlv1p2"]
    return [ElementTree.fromstring(package.read(path)).findall(".//{*}item") for path in paths]


def text_of(item):
    return item.findtext("{*}presentation/{*}material/{*}mattext")


def points_of(item):
    return float(item.findall(".//{*}fieldentry")[1].text)


def test_a_cloze_holds_every_part_with_its_key_and_hints():
    assert gaps(question(NUMBER, CHOICE, SEVERAL, TextKey(["ridge", "L2"], [Slip("l1", "lasso", "No.")]))) == [
        (1, "NUMERICAL", [("0.78884:0.000999", True, ""), ("0.54678:0.000999", False, "Use base 2.")]),
        (1, "MULTICHOICE_H", [("A", False, ""), ("B", True, ""), ("C", False, "That only shrinks.")]),
        (1, "MULTIRESPONSE_H", [("A", True, ""), ("B", False, ""), ("C", True, "")]),
        (1, "SHORTANSWER", [("ridge", True, ""), ("L2", True, ""), ("lasso", False, "No.")]),
    ]
    page = moodle_question(question(CHOICE)).findtext("questiontext/text")
    assert re.findall(r"none|\\\(L_1\\\)|L2", page) == ["none", r"\(L_1\)", "L2"]


def test_cloze_weights_are_whole_and_in_proportion_and_a_right_entry_gets_no_hint():
    vector = NumberKey([1, -0.0, 100], [3], 0, 1e-6, [Slip("sign", [-1, 0, 100], "Sign.")])
    found = gaps(question(NUMBER, vector, points=0.5))
    assert [weight for weight, _, _ in found] == [3, 1, 1, 1]
    assert [[text for text, _, _ in answers] for _, _, answers in found[1:]] == [
        ["1:0.000001", "-1:0.000001"],
        ["0:0.000001"],
        ["100:0.000001"],
    ]


def test_text_is_never_read_as_cloze_syntax():
    odd = "=a} ~b #c \\ %50% <i> &"
    key = TextKey([odd, "A*"], [Slip("odd", odd, odd)])
    ((_, _, answers),) = gaps(question(key, text="{1:NUMERICAL:=3} and $a < b$"))
    assert answers == [(odd, True, ""), ("A\\*", True, ""), (odd, False, html.escape(odd))]


def test_free_text_is_a_moodle_essay_with_notes_for_the_marker():
    asked = question(RUBRIC, NUMBER, CHOICE, points=0.5)
    element = moodle_question(asked)
    assert (element.get("type"), element.findtext("defaultgrade")) == ("essay", "1.5")
    assert re.search(r"Names &lt;overfitting&gt;.*\(b\).*0.78884.*\(c\).*>B<", element.findtext("graderinfo/text"))
    assert not re.search("overfit|0.78|=[AB]", element.findtext("questiontext/text"))
    assert any("all its parts are marked by hand" in remark for remark in export("moodle", asked).remarks)


def test_figures_go_with_the_text_that_shows_them():
    figures = {"figure-1.svg": b"asked", "figure-2.svg": b"solved"}
    asked = question(NUMBER, text="![a](figure-1.svg)", solution="![b](figure-2.svg)", figures=figures)
    for tag, content in {"questiontext": b"asked", "generalfeedback": b"solved"}.items():
        text, file = moodle_question(asked).find(tag)
        assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in text.text and base64.b64decode(file.text) == content
    content = export("canvas", asked).content
    path = re.search(r'src="%24IMS-CC-FILEBASE%24/(.*?)"', text_of(versions(content)[0][0]))[1]
    assert zipfile.ZipFile(io.BytesIO(content)).read(path) == b"asked"


def overlapping_pools():
    def variants(name):
        keys = (NumberKey([n + ord(name)], [], 0, 1e-6) for n in range(6))
        return [question(key, key, id=f"t/{name}", text=f"[{name} {key.values[0]}]") for key in keys]

    return [Pool("t", 2, [variants(name) for name in "abcde"]), Pool("t/a", 1, [variants("a")])]


def test_no_question_is_in_two_moodle_categories():
    categories = {}
    for element in ElementTree.fromstring(write_quiz("moodle", "m", "Mid/term", overlapping_pools()).content):
        if element.get("type") == "category":
            ids = categories[element.findtext("category/text").removeprefix("$course$/top/Mid - term/")] = []
        else:
            ids.append(element.findtext("name/text")[2])
    assert {name: "".join(ids) for name, ids in categories.items()} == {
        "01 t": "bbbbbbdddddd",
        "02 t": "cccccceeeeee",
        "03 t - a": "aaaaaa",
    }


def test_a_canvas_version_keeps_parts_with_their_numbers_and_repeats_no_question():
    found, seen = versions(write_quiz("canvas", "m", "Midterm", overlapping_pools()).content), set()
    for items in found:
        drawn = [re.search(r"\[(\w) (\d+)\]", text_of(item)).groups() for item in items[::3]]
        assert len({name for name, _ in drawn}) == 3
        keys = [float(bound.text) for item in items for bound in item.findall(".//{*}vargte")]
        assert keys == [int(value) for _, value in drawn for _ in range(2)]
        seen.update(drawn)
    assert len(seen) == 18 and {name for name, _ in seen} == set("abcde")
    assert len({item.get("ident") for items in found for item in items}) == 6 * 9


def test_canvas_items_are_built_as_text2qti_builds_them():
    source = (
        "Text: T\n\n1. N\n= [0.7879, 0.7898]\n\n2. C\na) none\n*b) L1\nc) L2\n... hint\n\n"
        "3. S\n[*] b\n[ ] c\n[*] a\n\n4. T\n* ridge\n* L2\n\n5. E\n... working\n____\n"
    )

    def outline(item):
        """All but the HTML, with the options' ids as their positions."""
        names = {label.get("ident"): str(at) for at, label in enumerate(item.findall(".//{*}render_choice/*"))}
        names |= {f"{id}_fb": f"{at}_fb" for id, at in names.items()}
        for field in item.findall(".//{*}qtimetadatafield")[2:]:
            field[1].text = ""

        def tree(element):
            text = "" if element.tag.endswith("mattext") else (element.text or "").strip()
            attributes = {name: names.get(value, value) for name, value in element.items()}
            text = names.get(text, text) if element.tag.endswith("varequal") else text
            return element.tag, attributes, text, list(map(tree, element))

        return [tree(each) for each in item]

    (theirs,) = versions(QTI(TextQuiz(source, config=Config())).zip_bytes())
    (ours,) = versions(export("canvas", question(NUMBER, CHOICE, SEVERAL, TextKey(["ridge", "L2"]), RUBRIC)).content)
    essay = theirs[-1].find("{*}resprocessing")
    essay[1:] = essay[:0:-1]  # Canvas's own exports put an essay's feedback first, as for any other item.
    for mine, other in zip(ours, theirs, strict=True):
        assert outline(mine) == outline(other)


def test_each_entry_of_a_matrix_is_a_canvas_item_and_their_points_add_up():
    ((_, *items),) = versions(export("canvas", question(NumberKey([0, 1, 2, 3, 4, -5], [2, 3], 0, 1e-6))).content)
    assert [float(item.findtext(".//{*}varlte")) for item in items] == [0, 1, 2, 3, 4, -5]
    assert "1a, row 2, column 1" in text_of(items[3])
    assert [points_of(item) for item in items] == [0.17, 0.16, 0.17, 0.17, 0.16, 0.17]


@settings(max_examples=60)
@given(st.integers(-(10**9), 10**9), st.integers(1, 4))
def test_canvas_accepts_the_same_four_place_answers_as_the_key(millionths, places):
    value, tolerance = millionths / 1e6, 0.999 * 10.0**-places
    low, high = bounds(value, tolerance)
    assert low <= round(value, places) <= high
    assert max(value - low, high - value) <= tolerance + 1e-9
    assert min(value - low, high - value) + 1e-4 > tolerance - 1e-9


def test_canvas_hides_solutions_until_staff_show_them():
    content = export("canvas", question(NUMBER, RUBRIC)).content
    package = zipfile.ZipFile(io.BytesIO(content))
    meta = ElementTree.fromstring(package.read(next(name for name in package.namelist() if "_meta" in name)))
    expected = {"hide_results": "always", "show_correct_answers": "false", "available": "false", "points_possible": "2"}
    assert {name: meta.findtext("{*}" + name) for name in expected} == expected
    (items,) = versions(content)
    assert "WORKING" in items[-1].findtext("{*}itemfeedback//{*}mattext")
    assert not re.search("WORKING|overfit|0.78", "".join(map(text_of, items)))


def test_a_canvas_formula_survives_its_address_and_attributes():
    latex = r'a < b + 5\% \text{"c/d"}'
    page = text_of(versions(export("canvas", question(NUMBER, text=f"${latex}$")).content)[0][0])
    address, content = re.search(r'/equation_images/([^/]*)\?scale=1".*data-equation-content="(.*?)"', page).groups()
    assert urllib.parse.unquote(urllib.parse.unquote(address)) == html.unescape(content) == latex


@pytest.mark.parametrize(
    ("lms", "unheld", "reason"),
    [
        ("moodle", question(NUMBER, CODE), "Moodle cannot run code"),
        ("canvas", question(NUMBER, CODE), "Canvas cannot run code"),
        (
            "moodle",
            question(*(NumberKey([1] * n, [n], 0, 1e-6) for n in (29, 31, 35, 36)), points=0.5),
            "whole weights",
        ),
        ("canvas", question(NUMBER, NumberKey([0.123456], [], 5, 1e-5)), "4 decimal places, and `p1` needs more"),
        ("canvas", question(NUMBER, NUMBER, text="$x$ " * 200), "longer than Canvas takes"),
    ],
)
def test_what_a_format_cannot_hold_is_named_with_the_new_total(lms, unheld, reason):
    quiz = export(lms, unheld, question(NUMBER, id="t/kept"))
    assert quiz.remarks[0].startswith("`t/q` is left out: ") and reason in quiz.remarks[0]
    assert quiz.remarks[1:3] == ["`t/q` gives 0 questions instead of 1.", "The quiz is worth 1 point, and the exam 3."]
    with pytest.raises(UserError, match=f"can hold no question of `midterm`.\n.*{reason}"):
        export(lms, unheld)


def test_only_the_losses_that_apply_are_listed():
    following = NumberKey([1], [], 0, 1e-6, follows=Formula("p0"))
    said = [" ".join(export("moodle", question(*keys)).remarks) for keys in ([NUMBER, following], [TextKey(["a"])])]
    assert [("follow-through" in each, "marked wrong" in each) for each in said] == [(True, False), (False, True)]
