"""Entries as people type them. The form's reader is held to the same tables in test_paper_form.py."""

import math
import random

import pytest

from grader.exams.answers.entries import (
    Unclear,
    is_blank,
    is_labelled,
    read_letters,
    read_numbers,
    spell_letters,
    spell_numbers,
)
from grader.questions.face import Blank

MINUS, DASH, TIMES = "\N{MINUS SIGN}", "\N{EN DASH}", "\N{MULTIPLICATION SIGN}"
FULL_WIDTH = "".join(chr(ord(one) + 0xFEE0) for one in "0.79")
SCALARS = {
    0.79: [
        *["0.79", ".79", "0,79", "79%", "79 %", "79 percent", "7.9e-1", "7,9E-01", "+0.79", "0.790", "0,790", "00.79"],
        *["x = 0.79", "≈0.79", "~ 0.79", "about 0.79", "H(Y|X) = 0.79 bits", "η=0.79", "∂L/∂w₁ = .79", "e = 0.79"],
        *["0.79.", "$0.79$", "$0{,}79$", FULL_WIDTH, '"0.79', "“0.79”", "[0.79]", "0.79  # I think", "Answer: 0.79"],
        *[f"7.9 {TIMES} 10⁻¹", "7.9x10^-1", "7.9·10^(-1)", r"7.9 \times 10^{-1}", "1 - 0.21", "\u200b0.79\u00a0"],
    ],
    15 / 19: ["15/19", "15 / 19", "=15/19", "15/19 = 0.789", "0.79 ≈ 15/19", "p = 15/19 = 79%", r"\frac{15}{19}"],
    -0.5: ["-0.5", f"{MINUS}0.5", f"{DASH}.5", "- 0.5", "-½", "-1/2", "-50%", "-2^-1", "-0,5"],
    1.5: ["1 1/2", "1½", "1,5", "3÷2", "2(1 - 0.25)"],
    5.5: ["5.5 days", "mean = 5.5 Hours.", "5.5 support vectors", "5.5 entries", "5.5 batches", "11/2 leaves"],
    -1.5: ["-1 1/2", "-1½"],
    7: ["007", "7.", "7 parameters", "abs(-7)", "np.float64(7.0)"],
    -4: ["-2^2", "-2**2", "-2²"],
    1234567: ["1,234,567"],
    1234.5: ["1,234.5", "1234,5"],
    math.log2(3): ["log2(3)", "log₂3", "log_2(3)", r"$\log_2 3$", "ln(3)/ln(2)", "np.log2(3)", "LOG2 (3)"],
    math.log(2): ["ln 2", "ln2", "np.log(2)", "log_e(2)"],
    math.sqrt(3) / 2: ["√3/2", "sqrt(3)/2", "0.5√3", "½ sqrt(3)", r"\frac{\sqrt{3}}{2}"],
    2 * math.pi: ["2π", "2 pi", "2*pi"],
    1 / (1 + math.exp(-2)): ["1/(1+e^-2)", "1/(1 + exp(-2))", "sigmoid(2)"],
    math.log2(3) - 2 / 3: ["-(1/3)log2(1/3) - (2/3) log2(2/3)"],
}
LABELLED = [
    ([2], [-2.2, 2.8], ["w0 = -2.2, w1 = 2.8", "w₁=-2.2; w₀=2.8", "$w_0 = -2.2$ and $w_1 = 2.8$", "a=-2,2, b=2,8"]),
    ([2], [1, 0.8], ["FPR = 1, TPR = 0.8", "A: 1, B: 0.8", "class 0: 1\nclass 1: 80%", "{'a': 1, 'b': 0.8}"]),
    ([2], [1, 0.8], ["mean = 1 day, median = 0.8 days", "P(a, b) = 1, P(b|a) = 4/5 = 0.8", "(b, w) = (1, 0.8)"]),
    ([2], [1, 0.8], ["false positive rate = 1, true positive rate ≈ 0.8", "x = 1,\ny = 0.8", "b, w = 1, 0.8"]),
    ([3], [-45.25, 0.6, 0.75], ["b=-45.25 w1=0.6 w2=0.75", "f = -45.25, i = 0.6, and o = 0.75"]),
    ([3], [-2, 4, 0], ["w = (-2, 4), b = 0", "b = -2, w = [4 0]", "w = -2, 4; b = 0"]),
    ([2, 2], [1, 2, 3, 4], ["row 1: 1 2\nrow 2: 3 4", "TP=1, FN=2, FP=3, TN=4"]),
]
ARRAYS = [
    *LABELLED,
    ([2], [-1.97, 3.45], ["-1.97 and 3.45", "-1,97 and 3,45", "-1.97 days and 3.45 days"]),
    ([3], [14, -45.5, 2], ["14, -45.5 and 2", "14, -45.5, and 2", "14 and -45.5 and 2"]),
    ([2], [1, 2], ["[1, 2]", "(1; 2)", "1 2", "1,2", "1\n2", "[[1], [2]]", "[[1, 2]]", "w = (1, 2)ᵀ", "[1. 2.]"]),
    ([2], [1, 2], ["np.array([1, 2])", "['1', '2']", "[1, 2,]", r"\begin{bmatrix} 1 \\ 2 \end{bmatrix}", "[1 2]'"]),
    ([2], [1, -2], ["1 -2", f"1, {MINUS} 2", "3 - 2, -2", "(3-2) (-2)"]),
    ([2], [0.5, 1.5], ["0,5; 1,5", "0,5 1,5", "0,5, 1,5", "(0,5;1,5)", "1/2 3/2", "½ 1½", "[50%, 150%]"]),
    ([2], [1 / 3, 2 / 3], ["[1/3, 2/3] = [0.33, 0.67]"]),
    ([2], [100, 200], ["[100,200]"]),
    ([2, 2], [1, 2, 3, 4], ["[[1,2],[3,4]]", "1 2; 3 4", "1 2\n3 4", "1,2\n3,4", "1, 2, 3, 4", "[1 2][3 4]"]),
    ([2, 2], [1, 2, 3, 4], ["array([[1., 2.],\n       [3., 4.]])", "[[1 2]\n [3 4]]", "[\n[1, 2],\n[3, 4]\n]"]),
    ([2, 2], [0, 5, 1, 5], ["0,5; 1,5"]),
    ([2, 2], [0.5, 1, 2, 1.5], ["0,5 1\n2 1,5", "0,5;1\n2;1,5"]),
    ([1, 2], [1, 2], ["1 2"]),
    ([1], [0.5], ["[0.5]", "0,5"]),
]
READ = [(text, [], [value]) for value, texts in SCALARS.items() for text in texts]
READ += [(text, shape, values) for shape, values, texts in ARRAYS for text in texts]
REFUSALS = [
    ([], "decimals or thousands", ["1,585", "-12,000"]),
    ([], "no base", ["log(3)", "log 3", "log(2)", "lg(8)"]),
    ([], "more than one", ["0.5 or 0.6", "0.5 ± 0.1", "0.5+-0.1"]),
    ([], "two numbers", ["1 585", "0.5, 0.6", "1 -2", "0.5\n0.6"]),
    ([], "a date", ["2027-03-04", "04-Mar", "3/4/2027", "Mar-04", "04.03.27", "2027-03-04 00:00:00"]),
    ([], "sides", ["15/19 = 0.6", "0.5 = 0.6", "log2(3) = 1.2", "e^2 = 5", "0.5~0.6"]),
    ([], "what is multiplied", ["1/2pi", "1/2 log2(3)", "e^2pi", "1/(1+(2))sqrt(2)"]),
    ([], "too large", ["9**9**9", "9^9^9", "1/0", "sqrt(-1)", "1/1e999", "ln(0)"]),
    ([], "longer than 1000", ["1" * 1001]),
    ([], "more than 200", ["1+" * 200 + "1"]),
    ([], "brackets", ["(1", "(" * 400 + "1" + ")" * 400]),
    ([], "", ["0.79 (15/19)", "0.3(3)", "5 million", "3k", "x > 0.5", "x >= 0.5", "x != 2", "1 - x = 0.3", "0·79"]),
    ([], "", ["2e - 1", "2e^-1", "ln 3/2", "√2π", "10₂", "1:30", "0x10", "1_0", "1j", "1'5", "[1,2]", "5%3", "0.3..."]),
    ([], "", ["__import__('os')", "sum(1)", "7//2", "1<2", "2@3", "True", "nan", "inf", "", "x =", "--1", "1.234,5"]),
    ([2], "one number or two", ["1 1/2"]),
    ([2], "2 numbers", ["1", "1 2 3", "1 - 2", "[[1, 2], [3, 4]]", "1/2 (1, 2)"]),
    ([2], "", ["[1,2],[3,4]", "1,,2", "1,585; 2", "0.5; 1,5", "- 1\n- 2", "1,000"]),
    ([], "", ["8 and 1/2", "1,360", "x = 1, y = 1", "5 thousand days", "5 days squared", "5 negative", "5 days not"]),
    ([], "", ["5 half days", "5 m", "5 x", "5 days ago", "5 percentage points", "1 hour 30 minutes"]),
    ([2], "2 numbers", ["a = 1, b = 2, c = 3", "w = (1, 2), b = 3 4", "one, two", "between 1 and 2", "a = 1, b = x"]),
    ([2], "", ["a = 5 million b = 2", "a = 2 pi b = 3", "a = 1, 2b = 3", "a = 1, b > 2", "a = 1, b =", "1 and"]),
    ([2], "", ["a = 1 or b = 2", "a = 1, -b = 2", "a = 1, b = 1/2 = 0.7", "1, b = 2", "w = (1, 2), b = 3"]),
    ([3], "3 numbers", ["a = 1, b = 2", "w = (1, 2), b = (3, 4)", "a = 1 2, b = 3, c = 4"]),
    ([2, 3], "2 rows of 3", ["a = (1, 2), b = (3, 4), c = (5, 6)", "a = 1 2, b = 3 4 5 6"]),
    ([2, 3], "2 rows of 3", ["1 2; 3 4; 5 6", "1 2; 3 4 5 6", "[1 2 3; 4 5 6]'"]),
]
UNCLEAR = [(text, shape, reason) for shape, reason, texts in REFUSALS for text in texts]
BLANKS = ["", " \n", "-", DASH, "?", "??", "N/A", "null", "~", '""', "[]"]


def blank(kind="number", *options, stub=""):
    return Blank("1a", "", 1, kind, "", options=dict(zip("ABCDEF", options, strict=False)), stub=stub)


def test_numbers_are_read_as_people_type_them():
    for text, shape, values in READ:
        assert read_numbers(text, shape) == pytest.approx(values, rel=1e-12), text


def test_what_could_be_meant_in_two_ways_is_unclear_and_says_why():
    for text, shape, reason in UNCLEAR:
        with pytest.raises(Unclear, match=reason or "."):
            pytest.fail(f"{text!r} was read as {read_numbers(text, shape)}")


def test_numbers_with_names_of_their_own_are_labelled():
    assert [text for _, _, texts in LABELLED for text in texts if not is_labelled(text)] == []
    assert not any(map(is_labelled, ["1, 2", "w = (1, 2)", "w = (1/3, 1) = (0.33, 1)", "1 and 2", "1 or 2", ""]))


def test_how_numbers_were_read_can_be_read_again():
    assert spell_numbers([15 / 19, -0.0, 1234567, 1e-7], [2, 2]) == "[[0.789474, 0], [1234567, 1e-07]]"
    rng = random.Random(0)
    for shape in [[], [1], [3], [2, 3], [3, 1], [1, 1]] * 20:
        values = [rng.uniform(-1, 1) * 10.0 ** rng.randint(-20, 20) for _ in range(math.prod(shape))]
        assert read_numbers(spell_numbers(values, shape), shape) == pytest.approx(values, rel=1e-5, abs=0)


def test_a_blank_is_told_from_an_answer():
    assert all(is_blank(text, blank()) for text in BLANKS)
    assert not any(is_blank(text, blank("text")) for text in ["none", "0", "no", "-1", "? 5"])
    assert not is_blank("-", blank("choice", "$+$", "$-$"))
    code = blank("code", stub="def f(x):\n    ...\n")
    assert is_blank("def f(x):\r\n\t...", code)
    assert not is_blank("def f(x):\n    return x", code)


OPTIONS = ["Ridge", "The lasso", "$k$-means, with restarts", "A tree", "None of these"]


@pytest.mark.parametrize(
    ("letters", "texts"),
    [
        ("B", ["b", "B)", "(b)", "B.", "[B]", "option b", "Answer: B", "b # sure", "the  Lasso.", "B) The lasso"]),
        ("B", ["b - the lasso", "B (the lasso)", "(b) the lasso"]),
        ("AC", ["a, c", "ac", "A and C", "[A, C]", "c a", "A;C", "['A', 'C']", "- A\n- C"]),
        ("C", ["k-means, with restarts"]),
        ("D", ["a tree"]),
        ("AB", ["ridge, the lasso", "- Ridge\n- The lasso", "A) Ridge\nB) The lasso"]),
    ],
)
def test_letters_are_read_as_people_type_them(letters, texts):
    for text in texts:
        assert read_letters(text, blank("choices", *OPTIONS)) == list(letters), text


@pytest.mark.parametrize("text", ["bad", "F", "a or c", "a-c", "a/c", "not b", "A) The lasso", "2", "b?", "", "all"])
def test_doubtful_letters_are_unclear(text):
    with pytest.raises(Unclear):
        read_letters(text, blank("choices", *OPTIONS))


@pytest.mark.parametrize(
    ("option", "texts"),
    [
        ("10", ["λ = 10", "lambda=10", r"$\lambda = 10$", "B) λ = 10"]),
        (r"$\lambda = 10$", ["λ = 10", "λ=10", "lambda = 10", "10"]),
        (r"$x_1 \le 2.5$", ["x1<=2.5", "x₁ ≤ 2.5", "x_1 <= 2.5"]),
        (r"$O(n^{2} \log n)$", ["O(n^2 log n)", "o(n²logn)"]),
        (r"$\frac{1}{2}$", ["1/2", "½"]),
        ("$(1, -2)$", ["(1,-2)"]),
    ],
)
def test_an_option_is_read_without_its_latex(option, texts):
    for text in texts:
        assert read_letters(text, blank("choice", "1", option, "100")) == ["B"], text


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("C = 10", ["1", "10", "100"]),
        ("k = 10", [r"$\lambda = 10$", "1"]),
        ("k > 10", ["10", "1"]),
        ("10", ["$k = 10$", "$d = 10$"]),
        ("1 1/2", ["$11/2$", "1"]),
        ("e^2x", ["$e^{2x}$", "1"]),
        ("a", ["$x$", r"$\mathbf{a}$"]),
    ],
)
def test_what_is_only_like_an_option_is_unclear(text, options):
    choice = blank("choice", *options)
    with pytest.raises(Unclear):
        read_letters(text, choice)
    assert read_letters(spell_letters(["A"], choice), choice) == ["A"]


def test_a_single_choice_takes_one_letter():
    with pytest.raises(Unclear, match="asks for one"):
        read_letters("a, c", blank("choice", *OPTIONS))


def test_an_option_made_of_letters_is_read_as_its_text():
    sequences = blank("choice", "*a b*", "*a a*", "A and C")
    assert [read_letters(text, sequences) for text in ["a a", "A and C", "a"]] == [["B"], ["C"], ["A"]]


def test_a_letter_that_is_another_options_text_needs_the_word_option():
    points = blank("choices", "$B$", "$A$", "$C$", "$x$")
    for text in ["A", "(b)", "a, c", "A, D"]:
        with pytest.raises(Unclear, match="option A"):
            read_letters(text, points)
    assert [read_letters(text, points) for text in ["C", "x"]] == [["C"], ["D"]]
    for letters in (["A"], ["B"], ["A", "C"]):
        assert read_letters(spell_letters(letters, points), points) == letters
    assert spell_letters(["A", "C"], blank("choices", *OPTIONS)) == "A, C"
