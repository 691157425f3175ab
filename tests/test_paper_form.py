"""The paper as a form, in a real browser."""

import json
import random

import pytest
from msgspec.structs import replace
from test_answer_sheet import CODE, FACE, FILLED, PROSE, SECOND, STUB, random_texts
from test_class_page import SCRIPT, browser, pytestmark, visit  # noqa: F401
from test_entries import BLANKS, READ, UNCLEAR, blank

from grader.exams.answers.entries import Unclear, is_blank, read_letters, read_numbers, shape_refusal
from grader.exams.answers.sheet import Sheet, read_sheet, write_sheet
from grader.exams.papers.form import paper_page

TYPED = {"1a": "15/19", "1b": "0,5; 1,5", "1c": "1 2\n3 4", "2c": "no", "3a": CODE, "3b": PROSE}
READ_IN_THE_PAGE = """(cases) => JSON.stringify(JSON.parse(cases).map(([text, shape, misfit]) => {
  try {
    return isBlank(text, { stub: "" }) ? null : readNumbers(text, { shape, misfit });
  } catch (error) {
    if (error instanceof Unclear) return error.message;
    throw error;
  }
}))"""
WRITE_IN_THE_PAGE = """(sheets) => JSON.stringify(JSON.parse(sheets).map((entries) => {
  const text = writeSheet(paper.blanks, entries);
  return [text, readOwnSheet(paper.blanks, text)];
}))"""


@pytest.fixture
def open_paper(visit, tmp_path):  # noqa: F811
    def opened(face=FACE):
        (tmp_path / "paper.html").write_text(paper_page(face), encoding="utf-8")
        return visit(tmp_path / "paper.html")

    return opened


def downloaded(page):
    with page.expect_download() as download:
        page.click("footer .save")
    assert download.value.suggested_filename == "answers.yaml"
    return download.value.path().read_text(encoding="utf-8")


def load(page, text, message):
    page.set_input_files("#file", {"name": "answers.yaml", "mimeType": "text/plain", "buffer": text.encode()})
    page.get_by_text(message).wait_for()


def test_answers_are_read_kept_across_a_reload_and_saved(open_paper):
    page = open_paper()
    assert page.inner_text("#count") == "8 of 8 unanswered"
    page.get_by_role("textbox", name="1a What is").fill("1,585")
    assert "decimals or thousands" in page.inner_text("#reading-1a")
    page.check("[name='2a'][value=B]")
    page.get_by_role("button", name="Clear 2a").click()
    assert page.inner_text("#count") == "7 of 8 unanswered · 1 unclear"
    for label, text in TYPED.items():
        page.fill(f"[name='{label}']", text)
    for letter in "CA":
        page.check(f"[name='2b'][value={letter}]")
    page.reload()
    assert page.locator("#part-1a, #part-1b").locator("[data-state]").all_inner_texts() == [
        "Read as 0.789474",
        "Read as [0.5, 1.5]",
    ]
    assert page.inner_text("#unanswered") == "Unanswered: 2a"
    text = downloaded(page)
    assert read_sheet(text) == Sheet("7K3-QF2", "007", TYPED | {"2a": "", "2b": "A, C"}, {}, [])
    assert page.input_value("#sheet") == text
    assert open_paper(replace(FACE, code="OTHER")).input_value("[name='3a']") == STUB


def test_it_loads_only_its_own_sheet_and_says_when_it_cannot_keep_answers(open_paper):
    page, text = open_paper(), write_sheet(FACE, FILLED)
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('denied'); }")
    page.reload()
    assert (page.is_visible("#not-kept"), page.is_visible("#kept")) == (True, False)
    for other in (text.replace("7K3", "8K3"), text + "more\n", text.replace("2a: B", "2a: Ridge")):
        page.evaluate("byId('loaded').textContent = ''")
        load(page, other, "Nothing was loaded")
    load(page, text, "The sheet was loaded")
    assert page.inner_text("#count") == "All answered"
    assert page.input_value("#sheet") == text


def test_names_stay_text_and_options_that_are_letters_are_saved_clearly(open_paper):
    points, name = replace(SECOND[0], options={"A": "$B$", "B": "$A$"}), f"</script>{SCRIPT}"
    page = open_paper(replace(FACE, name=name, student=name, questions=[replace(FACE.questions[1], blanks=[points])]))
    assert page.locator("header bdi").all_inner_texts() == [name, name]
    page.check("[value=B]")
    sheet = read_sheet(page.input_value("#sheet"))
    assert (sheet.student, read_letters(sheet.entries["2a"], points)) == (name, ["B"])


def read_here(text, shape):
    try:
        return None if is_blank(text, blank()) else pytest.approx(read_numbers(text, shape), rel=1e-9)
    except Unclear as unclear:
        return str(unclear)


def mutated(cases, count):
    """Each with a little of another in it, so that many can still be read."""
    rng = random.Random(8)
    scraps = [text for text, _ in cases if len(text) < 50] + random_texts(40)
    for text, shape in rng.choices(cases, k=count):
        at, scrap = rng.randint(0, len(text)), rng.choice(scraps)
        start = rng.randint(0, len(scrap))
        yield text[:at] + scrap[start : start + rng.randint(0, 4)] + text[at + rng.randint(0, 1) :], shape


def test_the_page_reads_and_writes_as_the_marker_does(open_paper):
    page = open_paper()
    cases = [(text, shape) for text, shape, _ in READ + UNCLEAR] + [(text, []) for text in BLANKS]
    cases += list(mutated(cases, 3000))
    sent = json.dumps([(text, shape, shape_refusal(shape)) for text, shape in cases])
    readings = json.loads(page.evaluate(READ_IN_THE_PAGE, sent))
    for case, reading in zip(cases, readings, strict=True):
        assert reading == read_here(*case), case
    assert sum(isinstance(reading, list) for reading in readings) > 800

    texts = iter(random_texts(800))
    sheets = [{part.label: next(texts) for part in FACE.blanks} for _ in range(100)]
    there = json.loads(page.evaluate(WRITE_IN_THE_PAGE, json.dumps(sheets)))
    for entries, (text, loaded) in zip(sheets, there, strict=True):
        assert (text, loaded) == (write_sheet(FACE, entries), entries)
