"""Damaged input ends in a value or a documented exception. GRADER_ROUNDS=N tries N times as many examples."""

import contextlib
import os
import struct
import tracemalloc
import zipfile

import msgspec
import numpy as np
import pytest
from downloads import Upload, blackboard, brightspace, canvas, folders, gradescope, moodle, notebook, zipped
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.checks.failures import Outcome
from grader.errors import UserError
from grader.exams.answers.sheet import read_sheet
from grader.exams.marking.parts import Handed, mark_sheet
from grader.grading.result import Result, Verdict
from grader.intake import Download
from grader.questions.records import ChoiceKey, CodeKey, Formula, NumberKey, Paper, Part, Question, RubricKey, TextKey
from grader.sandbox import wire
from grader.sandbox.host import Host
from grader.sandbox.remote import Remote

fuzzing = settings(max_examples=50 * max(1, int(os.environ.get("GRADER_ROUNDS", 1))))
MOST_BYTES = 32 << 20  # No input here is over some tens of kB.


@contextlib.contextmanager
def bounded_memory():
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < MOST_BYTES
    finally:
        tracemalloc.stop()


@st.composite
def mutated(draw, original, scraps, most=4):
    """Bytes or text, with scraps written over it or put into it, and pieces cut out or repeated."""
    rng = draw(st.randoms(use_true_random=True))  # Drawn numbers would favour the first few places.
    for _ in range(draw(st.integers(1, most))):
        at, scrap, span = rng.randint(0, len(original)), rng.choice(scraps), rng.randint(1, 12)
        edits = [(scrap, len(scrap))] * 3 + [(scrap, 0), (scrap[:0], span), (original[at : at + span] * 3, 0)]
        new, replaced = rng.choice(edits)
        original = original[:at] + new + original[at + replaced :]
    return original


BYTES = [bytes([value]) * count for value in (0, 1, 8, 12, 46, 47, 99, 127, 128, 255) for count in (1, 1, 2, 4)]
VALUES = [
    {"w": np.arange(6.0).reshape(2, 3), 3: (None, True, -1.5)},
    [np.array(["ab", "c"]), np.float32(2), np.zeros((0, 3), bool), np.array("x")],
    ({1, 2}, frozenset("é"), b"raw", 2**70, 1j, float("nan")),
    [range(3), object(), len],
]
NODES = [
    *("array", "scalar", "tensor", "dict", "set", "float", "int", "complex", "bytes", "text", "original", "handle"),
    *("<U1", "<U9999", "<c8", "|O", "<f2", "", -1, 0, 1, 2**63, 10**30, 1e308, 0.5, True, None, [], [0], [[]], {}),
]


@st.composite
def mutated_tree(draw, node):
    if not isinstance(node, list) or not node or draw(st.integers(0, 4)) == 4:
        return draw(st.sampled_from(NODES))
    at = draw(st.sampled_from(range(len(node))))
    middle = [draw(mutated_tree(node[at])) for _ in range(draw(st.sampled_from([1, 1, 1, 0, 2])))]
    return [*node[:at], *middle, *node[at + 1 :]]


@fuzzing
@given(st.sampled_from(VALUES), st.data())
def test_a_damaged_message_is_malformed_or_a_value_that_can_be_used(value, data):
    valid = wire.pack(value, Host({}.__getitem__, None, None))
    end = 4 + struct.unpack_from("<I", valid)[0]
    tree = msgspec.json.encode(data.draw(mutated_tree(msgspec.json.decode(valid[4:end]))))
    for message in (data.draw(mutated(valid, BYTES)), struct.pack("<I", len(tree)) + tree + valid[end:]):
        remote = Remote()
        with bounded_memory():
            try:
                received = wire.unpack(message, remote)
            except wire.Malformed:
                continue
        assert repr(received) and wire.pack(received, remote)


WORK = {"knn.py": b"def near(): return 1", "svm.py": b"def margin(): return 2"}
LAYOUTS = [canvas, moodle, brightspace, blackboard, gradescope, folders]
NAME_SCRAPS = [*"_-/\\. :(é0\n", "..", " - ", "_LATE_", "99", "9" * 30, "Feb 30", "attempt", ".zip", "²", "٣"]
TEXT_SCRAPS = [scrap.encode() for scrap in (*":-[]{}\"'\n &*!9", "null", "!!binary ", "99-99", "[]")] + BYTES[::4]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzzing") / "class.zip"


@fuzzing
@given(st.sampled_from(LAYOUTS), st.sampled_from(["download", "upload", "name", "content"]), st.data())
def test_a_damaged_download_is_refused_or_read(path, layout, place, data):
    compression = data.draw(st.sampled_from([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED]))
    upload = zipped({"hw/knn.py": WORK["knn.py"], "hw/svm.ipynb": notebook(WORK["svm.py"].decode())}, compression)
    upload = data.draw(mutated(upload, BYTES)) if place == "upload" else upload
    files = layout([Upload("1001", "Ada Quill", {"hw.zip": upload}), Upload("1002", "Bo Fox", WORK)])
    name = data.draw(st.sampled_from(sorted(files)))
    if place == "name":
        files[data.draw(mutated(name, NAME_SCRAPS))] = files.pop(name)
    elif place == "content":  # Which includes the LMS's own metadata.
        content = files[name].encode() if isinstance(files[name], str) else files[name]
        files[name] = data.draw(mutated(content, TEXT_SCRAPS))
    whole = zipped(files, compression)
    path.write_bytes(data.draw(mutated(whole, BYTES)) if place == "download" else whole)
    with bounded_memory():
        try:
            download = Download(path, list(WORK), functions={"near": "knn.py", "margin": "svm.py"})
        except UserError:
            assert place != "upload"
            return
        submissions = {student: download.submission(student) for student in download.students}
    for student, submission in submissions.items():
        assert download.envelope(student) and not (submission.held and submission.files)
        assert not any({"", ".", ".."} & set(name.split("/")) for name in submission.files)
    if place == "upload":
        assert submissions["1002"].files == WORK


KEYS_AND_ENTRIES = [
    (NumberKey([0.75], [], 2, 0.005), "3/4"),
    (NumberKey([1.5], [], 2, 0.005, follows=Formula("2 * a")), "sqrt(9) / 2^1"),
    (NumberKey([1, -2], [2], 2, 0.005), "w1 = 1, w2 = -2e0"),
    (NumberKey([1, 2, 3, 4], [2, 2], 2, 0.005), "[[1, 2], [3, 4]]"),
    (ChoiceKey(["Ridge", "The lasso, $\\ell_1$", "0.5"], [0, 1, 2], [1]), "B"),
    (ChoiceKey(["One", "Two", "Three"], [0, 1, 2], [0, 2], several=True), "A and C"),
    (TextKey(["composite"]), '"composite"'),
    (CodeKey("f", "def f(x):\n    ...\n", "", [], []), "|\n  def f(x):\n      return x"),
    (RubricKey({"Why": 1}, "Because."), ">\n  It is so.\n  Truly."),
]
PARTS = [Part(name, "What?", 1, key) for name, (key, _) in zip("abcdefghi", KEYS_AND_ENTRIES, strict=True)]
PAPER = Paper("7K3-QF2", 1, None, "", [Question("topic/all", "All", "Text.", PARTS, "")])
ENTRIES = {f"1{part.name}": entry for part, (_, entry) in zip(PARTS, KEYS_AND_ENTRIES, strict=True)}
SHEETS = ["".join(f"{label}: {entry}\n" for label, entry in ENTRIES.items()), msgspec.json.encode(ENTRIES).decode()]
SHEET_SCRAPS = [
    *"\n\t :#\"'\\|>-+*/^!%$=[]{}(),;.019eEAx\r\x00\u2028\ufeff\u2212\u00d7²½√π∞٣😀",
    *("1a: ", "\n1b) ", "**", "9^9^9", "1e999", "1e-999", "/0", "nan", "inf", "log(", "exp(", "sqrt(-", "\\frac{"),
    *("\\ud800", "\\U99999999", "\\x", "10^", " or ", "option ", "(" * 300, "[" * 2000, "-" * 2000, "9" * 5000),
]


def marked(text):
    return mark_sheet(PAPER, Handed(read_sheet(text)), [], lambda key, source: Verdict(Outcome.PASSED)).result


@pytest.mark.parametrize("sheet", SHEETS, ids=["yaml", "json"])
def test_the_undamaged_sheets_are_right(sheet):
    assert [check.score for check in marked(sheet).checks] == [*[1] * 8, None]


@fuzzing
@given(
    st.sampled_from(SHEETS).flatmap(lambda sheet: mutated(sheet, SHEET_SCRAPS, 12)),
    st.lists(st.sampled_from(SHEET_SCRAPS), max_size=6).map("".join),
)
def test_a_damaged_sheet_is_marked_and_can_be_stored(sheet, entry):
    for text in (sheet, msgspec.json.encode(dict.fromkeys(ENTRIES, entry)).decode()):
        with bounded_memory():
            result = marked(text)
        assert all(check.score is None or 0 <= check.score <= 1 for check in result.checks)
        assert len(msgspec.json.decode(msgspec.json.encode(result), type=Result).checks) == len(PARTS)
