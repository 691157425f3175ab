import io
import re
import struct
import subprocess
import sys
import unicodedata
import zlib

import pytest
from pypdf import PdfReader

from grader.errors import UserError
from grader.exams.papers.printing import can_print, pdfs
from grader.exams.papers.printing.formulas import Formula, translated
from grader.intake.people import Person
from grader.questions.face import face_of
from grader.questions.figures import plot
from grader.questions.records import ChoiceKey, CodeKey, NumberKey, Paper, Part, Question, RubricKey, TextKey

needs_extra = pytest.mark.skipif(not can_print(), reason="needs the extra `pdf`")

ADA = Person("s001", "Ada Quill")
NUMBER = Part("value", "What is it?", 1, NumberKey([0.4321], [], 3, 0.001))


def question(text="Text.", parts=(NUMBER,), title="Entropy", figures=None):
    return Question("trees/entropy", title, text, list(parts), "SECRET working", figures or {})


def face(*questions, holder=ADA, code="K7M2"):
    return face_of(Paper(code, 1, holder, "Take **90 minutes**.", list(questions)), "Machine Learning", "Midterm")


def pages(pdf):
    """The text of each, with mathematical letters as plain ones and without spaces."""
    texts = (page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)
    return [squeezed(text) for text in texts]


def squeezed(text):
    return "".join(unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-").split())


def printed(*questions, **details):
    return pages(*pdfs([face(*questions, **details)]))


def png():
    def chunk(content):
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    header = b"IHDR" + struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, [header, b"IDAT" + zlib.compress(b"\0\0"), b"IEND"]))


def test_without_the_extra_the_module_imports_and_says_what_to_install():
    script = (
        "import sys; sys.modules['typst'] = sys.modules['pypandoc'] = None\n"
        "from grader.exams.papers.printing import can_print, pdfs\n"
        "print(can_print()); list(pdfs([]))"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout == "False\n"
    assert "UserError: PDFs need the extra `pdf`" in result.stderr


@needs_extra
def test_each_paper_has_its_own_numbers_and_every_page_says_whose_it_is():
    def paper(n):
        questions = [question(f"There are ${n}{n}7$ examples.")] * (8 * n - 7)
        return face(*questions, holder=Person(f"s{n}", f"Name {n}"), code=f"CODE{n}")

    for n, pdf in enumerate(pdfs([paper(1), paper(2), paper(3)]), 1):
        found = pages(pdf)
        assert len(found) % 2 == 0
        assert set(re.findall(r"are(\d+)examples", "".join(found))) == {f"{n}{n}7"}
        assert f"MachineLearningMidterm{8 * n - 7}point" in found[0] and "Take90minutes." in found[0]
        for at, page in enumerate(found, 1):
            assert f"Name{n}Ids{n}PaperCODE{n}Page{at}of{len(found)}" in page
    assert len(found) > 2


@needs_extra
def test_a_spare_has_room_for_a_name_on_every_page():
    assert [page.count("NameIdPaperK7M2") for page in printed(question(), holder=None)] == [1, 1]


@needs_extra
def test_names_ids_and_titles_stay_text():
    odd = r'#panic() *Ło* $x$ <b> \ "q" // @r ]'
    first = printed(question(title=odd), holder=Person("a_b_`c`", odd))[0]
    assert first.count(squeezed(odd)) == 2 and "a_b_`c`" in first


@needs_extra
def test_each_kind_of_part_says_what_it_wants_and_shows_no_key():
    parts = [
        Part("a", "Matrix?", 2, NumberKey([0.4321] * 6, [2, 3], 2, 0.01)),
        Part("b", "Which?", 1, ChoiceKey(["first", "$y^2$", "third"], [2, 0, 1], [0])),
        Part("c", "Word?", 0.5, TextKey(["SECRET"])),
        Part("d", "Code?", 3, CodeKey("f", "def f(x):\n    ...\n", "SECRET", [], [])),
        Part("e", "Why?", 2, RubricKey({"SECRET": 2}, "SECRET")),
    ]
    text = "".join(printed(question(parts=parts)))
    for expected in [
        "1a 2 points Matrix? 2 rows of 3 numbers, to 2 decimal places",
        "1b 1 point Which? one option A third B first C y2",
        "1c 0.5 points Word? a word or a short phrase",
        "def f(x): 1e 2 points Why? a few sentences",
    ]:
        assert squeezed(expected) in text
    assert "SECRET" not in text and "0.43" not in text


@needs_extra
def test_markdown_is_read_as_on_the_web_and_never_as_typst():
    text = (
        'It costs $5 or $6, #panic() @ref // "so" a\\*b `x["#"]\\` H<sub>2</sub>O<!-- SECRET -->\n\n'
        "3. *three*\n4. four\n\n> said\n\n| $P(a \\| b)$ | n |\n|:-:|--:|\n| left | 12 |\n\n    code $x$\n"
    )
    expected = r'It costs $5 or $6, #panic() @ref // “so” a*b x["#"]\ H2O 3. three 4. four said P(a|b) n left 12'
    assert squeezed(expected + "code $x$") in printed(question(text))[0]


@needs_extra
def test_figures_of_one_name_stay_with_their_own_questions():
    drawings = [{"figure-1.svg": plot({name: [[0, 0], [1, 1]]}).encode()} for name in ("apples", "pears")]
    questions = [question("![a](figure-1.svg)", figures=each) for each in drawings]
    (pdf,) = pdfs([face(*questions, question("![a](f.png)", figures={"f.png": png()}))])
    assert re.findall("apples|pears", "".join(pages(pdf))) == ["apples", "pears"]
    assert sum("/Image" in str(each.get_object()) for each in objects(pdf)) == 1


def test_a_point_in_the_corner_of_a_plot_is_clear_of_the_tick_labels():
    svg = plot({"": [[0, 0], [1, 1]]})
    x, y = map(float, re.search(r'cx="(.*?)" cy="(.*?)"', svg).groups())
    under, beside = [tuple(map(float, at)) for at in re.findall(r'<text x="([\d.]+)" y="([\d.]+)"[^>]*>0<', svg)]
    assert under[1] - y >= 24 and x - beside[0] >= 14


def objects(pdf):
    return [
        each for page in PdfReader(io.BytesIO(pdf)).pages for each in page["/Resources"].get("/XObject", {}).values()
    ]


@needs_extra
def test_a_question_splits_only_if_no_page_holds_it_and_then_loses_nothing():
    rows = "".join(f"| row{n}. |\n" for n in range(60))
    found = printed(*[question(parts=[NUMBER] * 3)] * 5, question(f"| head |\n|-|\n{rows}", [NUMBER] * 20))
    for n in range(1, 6):
        assert [f"{n}c1point" in page for page in found] == [f"{n}.Entropy" in page for page in found]
    assert len(re.findall(r"row\d+\.", "".join(found))) == 60
    assert all(page.count("Whatisit?") == page.count("anumber") for page in found)
    assert max(page.count("Whatisit?") for page in found) < 12 and "".join(found).count("Whatisit?") == 35


def placed(*questions):
    """The height above the foot of the first page, in points, of each run of text."""
    runs = []

    def note(text, outer, inner, *_):
        runs.append((squeezed(text), inner[5] * outer[3] + outer[5]))

    PdfReader(io.BytesIO(*pdfs([face(*questions)]))).pages[0].extract_text(visitor_text=note)
    return lambda wanted: [height for text, height in runs if wanted in text]


@needs_extra
def test_quotes_curl_in_prose_but_not_in_code():
    text = printed(question("""The "best" $k$'s `'a'`""", title="Bayes' rule"))[0]
    assert "Bayes\u2019rule" in text and "The“best”k\u2019s'a'" in text


@needs_extra
def test_a_formula_breaks_only_if_it_is_wider_than_a_line():
    heights = placed(question("words " * 14 + "$3 + 1 + 1 + 1 + 1 + 1 + 5$, and $6" + " + 1" * 60 + " + 8$"))
    assert heights("3")[0] == pytest.approx(heights("5")[0])
    assert heights("6")[0] > heights("8")[0] + 5


@needs_extra
def test_an_option_shares_its_letters_baseline():
    heights = placed(question(parts=[Part("a", "?", 1, ChoiceKey(["$6^{2^2}$", "$8$"], [0, 1], [0]))]))
    assert heights("6") + heights("8") == pytest.approx(heights("A")[-1:] + heights("B"), abs=0.1)


@needs_extra
def test_spare_height_is_room_for_working_above_each_box():
    heights = placed(question(parts=[NUMBER] * 2))
    first, second = (prompt - box for prompt, box in zip(heights("Whatisit"), heights("anumber"), strict=True))
    assert first == pytest.approx(second, abs=0.1) and first > 200


@needs_extra
def test_a_long_question_gives_up_room_to_keep_its_last_part_beside_its_data():
    figures = {"f.svg": plot({"": [[0, 0], [1, 1]]}).encode()}
    parts = [Part("a", "What is it?", 5, NUMBER.key)] * 6
    found = printed(question(), question("| n |\n|-|\n" + "| 1 |\n" * 6 + "\n![a](f.svg)", parts, figures=figures))
    assert "2.Entropy" in found[1] and found[1].count("anumber") == 6


@needs_extra
def test_symbols_that_pandoc_names_wrongly_are_printed():
    latex = r"a \odot b \otimes c \cap d \& e \begin{vmatrix} 1 \end{vmatrix} \big\{ f \big\} g \bmod h"
    assert re.search("a⊙b⊗c∩d&e.*1.*f.*gmodh", printed(question(f"${latex}$"))[0])


@needs_extra
def test_layouts_that_pandoc_would_garble_are_kept():
    expected = {
        r"\begin{array}{cc} 1 & 2 \\ 3 & 4 \end{array}": "$mat(delim: #none, 1, 2; 3, 4)$",
        r"a\!b\;c": "$a b med c$",
        r"\|w\|": '$class("normal", ‖) w class("normal", ‖)$',
        r"\operatorname{sign} \text{sect | parallel}": '$op("sign") upright("sect | parallel")$',
    }
    assert list(translated([Formula(latex, False) for latex in expected]).values()) == list(expected.values())


@needs_extra
@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (question(r"Fine $x$, not $\nosuch{y}$."), r"the formula `\nosuch{y}` cannot be printed"),
        (question(parts=[Part("a", "?", 1, ChoiceKey(["a", r"$\frac{1$"], [0, 1], [0]))]), r"formula `\frac{1`"),
        (question("<div>Text</div>"), "`<div>Text</div>` is HTML"),
        (question("![a](gone.png)"), "no figure `gone.png`"),
        (question("![a](f.png)", figures={"f.png": b"not a picture"}), "image format"),
    ],
)
def test_what_cannot_be_printed_is_refused_by_name(broken, cause):
    with pytest.raises(UserError, match=rf"^Question 2 \(Entropy\).*{re.escape(cause)}"):
        printed(question(), broken)
