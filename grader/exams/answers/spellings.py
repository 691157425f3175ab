"""The ways in which people spell an answer, as tables that entries.py and the form's paper-entries.js both follow.

So each pattern must mean the same to Python, with `re.ASCII`, and to JavaScript, with the flag `u`.
"""

import unicodedata
from typing import NamedTuple

from grader.exams.answers.units import UNIT

LONGEST_ENTRY = 1000
LONGEST_NUMBER = 200
DEEPEST_BRACKETS = 8


class Rule(NamedTuple):
    """Replaces whatever matches or, if it has a refusal, finds the entry unclear."""

    pattern: str
    replacement: str = ""
    refusal: str = ""


MESSAGES = {
    "long": f"It is longer than {LONGEST_ENTRY} characters.",
    "number": "It cannot be read as a number. Write it like 0.79, 15/19 or log2(3).",
    "value": "It is not complete arithmetic, or its value is undefined or too large.",
    "brackets": f"Its brackets do not pair up, or are more than {DEEPEST_BRACKETS} deep.",
    "two": "It has two numbers, and one is asked for.",
    "sides": "The two sides of the = differ.",
    "vector": "It cannot be read as {}, with commas between them.",
    "matrix": "It cannot be read as {} of {}, with commas between numbers and semicolons between rows.",
    "letter": "It cannot be read as the letter or the text of an option.",
    "offered": "There is no option {}.",
    "one": "It names several options, and the question asks for one.",
    "both": "It could name different options, by letter or by text. To give a letter, write it like: option A.",
}

# Not NFKC, which would make 2³ into 23. The brackets ⟪⟫ and ⟦⟧ mark exponents and fractions for the rules below.
CHARACTERS = {
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # Full-width.
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212\ufe63", "-"),
    **dict.fromkeys("\t\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000", " "),
    **dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff", ""),
    **dict.fromkeys("\r\u2028\u2029", "\n"),
    **dict.fromkeys("\u2018\u2019\u2032", "'"),
    **dict.fromkeys("\u201c\u201d\u201e", '"'),
    **dict.fromkeys("\u00d7\u2217\u22c5\u2219", "*"),
    **dict.fromkeys("\u00f7\u2044\u2215", "/"),
    **{"√": "sqrt ", "π": "pi", "。": ".", "、": ","},
    **{raised: f"⟪{plain}⟫" for raised, plain in zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵀ", "0123456789+-t", strict=True)},
    **{lowered: f"_{digit}" for digit, lowered in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{part: "⟦{}/{}⟧".format(*unicodedata.normalize("NFKC", part).split("\u2044")) for part in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"},
}

_GROUP = r"\([^()]*\)"
for _ in range(DEEPEST_BRACKETS - 1):
    _GROUP = rf"\((?:[^()]|{_GROUP})*\)"
_BRACED = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
_DECIMAL = r"(?:\d+(?:\.\d*)?|\.\d+)"
_FUNCTION = "(?:sqrt|exp|ln|log2|log10|tanh|sigmoid|abs)"
_LETTER = "a-z\u00c0-\u03ff∂∇"
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_NOT_ARITHMETIC = rf"(?!(?:{_FUNCTION}|log)\([-\d.(]|(?:e|pi)[-+*/^].)"
_WORD = rf"{_NOT_ARITHMETIC}[{_LETTER}|‖](?:[-{_LETTER}\d_^|‖/*]|{_GROUP})*"
_NAMES = rf"(?:\({_WORD}(?:[,; ]+{_WORD})+\)(?:\^t)?|{_WORD}(?:(?:, ?| and ){_WORD})+)"
_GREEK = {
    unicodedata.name(one).split()[-1].lower().replace("lamda", "lambda"): one for one in map(chr, range(945, 970))
}
_SYMBOLS = {"leq?": "<=", "geq?": ">=", "neq?": "!=", "cdot|times": "*", "infty": "∞", "mid": "|", "ell": "l"}
_TRIM = Rule(r"^[ \n]+|[ \n]+$")
_REMARK = Rule(r"(?<=[^ \n])[ \n]#[^\n]*")
_PREAMBLE = Rule(r"^(?:(?:the |my )?answer(?: is)?|ans)\b:? ?")

PATTERNS = {
    "blank": r"^(?:-*|\?+|_+|\.\.\.|…|n/a|null|~|''|\x22\x22|\[ ?\])$",
    "balanced": rf"^(?:[^()]|{_GROUP})*$",
    "bracketed": rf"^{_GROUP}$",
    # What may stand before an =, such as h(y|x), dl/dw_1 or e, but nothing that could be worked out.
    "name": (
        rf"^{_NAMES}$|^{_NOT_ARITHMETIC}(?=[{_LETTER}|‖])"
        rf"(?:{_GROUP}|[-+{_LETTER} _^|‖/*]|(?<=[{_LETTER}_^\d])\d)+$"
    ),
    # After a mere space a label is one word, or `a=5 million b=2` would lose its million.
    "label": (
        rf"(?:(?:^|[,;]? and |[,;\n][ \n]?){_WORD}(?: {_WORD}| \d+){{0,3}}"
        rf"|(?<=[\d.)%]) (?!pi=|e=){_WORD})(?:=| ?:[ \n]?)"
    ),
    "list of names": rf"^(?:{_WORD}=)?{_NAMES}=",
    "named number": rf"^([{_LETTER}][{_LETTER}\d_]*)=([-+]?{_DECIMAL})$",
    "rounded": r"^[-+]?\d*(?=\.\d|%)\.?(\d*)(%?)$",
    "decimal comma": r"(?<=\d),(?=\d)",
    "letters": r"^(?!.*([a-z]).*\1)[a-z](?: [a-z])*$",
    "run": "^(?=..)" + "".join(f"{letter}?" for letter in "abcdefghij") + "$",  # In order, which `bad` is not.
    "letter and text": r"^(?:option )?\(?([a-z])(?:[.):]+ ?| )(?:[-:=] )?(.+)$",
    "item": r"[^,;\n]+",
    "line": r"[^\n]+",
}
# What lies between separators, outside any brackets, from the separator that binds least.
PIECES = [rf"(?:[^(){separator}]|{_GROUP})+" for separator in (r"\n", ";", ",", " ")]

RULES = {
    "spacing": [Rule(" +", " "), Rule(r" ?\n[ \n]*", "\n"), _TRIM],
    "numbers": [
        _REMARK,
        _PREAMBLE,
        Rule(r"\bor\b|±|\+/?-|\\pm", refusal="It gives more than one answer."),
        Rule(r"^- [^\n]*\n- ", refusal="Its dashes could be bullets or minus signs."),
        Rule(r"(?<![\d.])0·\d|^-?\d+·\d+$", refusal="Its dot could be a decimal point or a multiplication."),
        Rule(r"[\d.]e(?: [-+]|[-+] )", refusal="Its e could be a power of ten or Euler's number."),
        # LaTeX.
        Rule(r"\\\\", ";"),
        Rule(r"\$|`|\\left|\\right|\\[()\[\]]"),
        Rule(r"\\[,;! ]", " "),
        Rule(r"\\begin\{[bp]?matrix\}", "("),
        Rule(r"\\end\{[bp]?matrix\}", ")"),
        Rule("&", ", "),
        Rule(r"\{,\}", ","),
        Rule(rf"\\[dt]?frac{_BRACED}{_BRACED}", r"((\1)/(\2))"),
        Rule(r"\\cdot|\\times|·", "*"),
        Rule(r"\\approx|[≈≃~]", "="),
        Rule(r"\\(?=[a-z%])"),
        # NumPy.
        Rule(r"\b(?:np|numpy)\.log\(", "ln("),
        Rule(r"\b(?:np|numpy|math)\."),
        Rule(r"\b(?:array|matrix|float64|int64)(?=\()"),
        # Signs and words.
        Rule("⟫⟪"),
        Rule(r"(?<![\d./^])(\d+)⟦([\d/]+)⟧", r"(\1+\2)"),
        Rule("⟪", "^("),
        Rule(r"[\[{⟦⟨]", "("),
        Rule(r"[\]}⟧⟩⟫]", ")"),
        Rule(" +", " "),
        _TRIM,
        Rule(r"(?<!\.)\.$"),
        Rule(r"\)(?:'|\.t|\^\(t\))$", ")^t"),
        Rule("(?<!\\d)['\x22]|['\x22](?![\\d.,])|['\x22](?=, )"),
        Rule(r"[ \n]*=[ \n=]*", "="),
        Rule(r"^=|\b(?:about|approximately|approx\.?|roughly) "),
        Rule(r" ?(?:%|per ?cent\b)", "%"),
        Rule(rf"(?<=[\d).]) ?{UNIT}(?=$|[=,;)\n]| and )"),
        Rule(r"(?<=\d) ?x ?(?=10\^)", "*"),
        # A function without brackets takes one number, unless what follows might belong to it too.
        Rule("log_1_0", "log_10"),
        Rule(r"log_(?:\((2|10|e)\)|(2|10|e)) ?", r"log\1\2 "),
        Rule("loge ", "ln "),
        Rule(rf"({_FUNCTION}) \(", r"\1("),
        Rule(rf"sqrt ?({_DECIMAL}|pi|e)(?![\w.(]|,\d| pi)", r"sqrt(\1)"),
        Rule(rf"(?:(ln)|({_FUNCTION}) )({_DECIMAL}|pi|e)(?![\w.(]|,\d| ?(?:[*/^]|pi))", r"\1\2(\3)"),
        # From here on, a space that is left may part two numbers: `1 -2` keeps its space and `1 - 2` does not.
        Rule(" ?([*/^]) ?", r"\1"),
        Rule(r"\*\*", "^"),
        Rule(" ?([-+]) ", r"\1"),
        Rule(r"(?<=\()[ \n]+|[ \n]+(?=\))"),
        _TRIM,
    ],
    "scalar": [
        Rule(rf"^[-+]?{_DECIMAL}(?:[,;]? |[;\n])[-+]?{_DECIMAL}$", refusal=MESSAGES["two"]),
        Rule(r"^(-?)([1-9]\d*) (\d+/\d+)$", r"\1(\2+\3)"),
        Rule(r"^(-?[1-9]\d{0,2}),(\d{3}),(\d{3})(?:,(\d{3}))?(\.\d+)?$", r"\1\2\3\4\5"),
        Rule(r"^(-?[1-9]\d{0,2}),(\d{3}\.\d+)$", r"\1\2"),
    ],
    "vector": [Rule(r"\)\^t$", ")")],
    "array": [
        Rule(r"(?<![\w./^*])[1-9]\d* \d+/\d", refusal="A number before a fraction could be one number or two."),
        Rule(r",? and\b ?", ", "),
        Rule(r"[,;] ?[,;]|(?:^|[(\n])[,;]", refusal="A number is missing from the list."),
        Rule(r"(,[^()]*\)|[\d.] [^()]*\))\(", r"\1 ("),
    ],
    "listing commas": [Rule(r"\d,0\d", refusal="Its commas could part numbers, or be part of them.")],
    "decimal commas": [
        Rule(
            r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)",
            refusal="Its comma could mark decimals or thousands. Use a decimal point, or leave the comma out.",
        ),
        Rule(
            r"\.\d[\s\S]*\d,\d|\d,\d[\s\S]*\.\d|\d,\d+,\d|(?<!\w)\(-?\d+,\d+\)",
            refusal="It has the wrong count of numbers, or its commas are unclear. Use decimal points.",
        ),
        Rule(PATTERNS["decimal comma"], "."),
    ],
    "one number": [
        Rule(f"^.{{{LONGEST_NUMBER + 1}}}", refusal=f"One number takes more than {LONGEST_NUMBER} characters."),
        Rule(
            rf"^\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}(?:$|[ t])|^\d+[-/. ]+{_MONTH}|^{_MONTH}[a-z]*[-/. ]+\d",
            refusal="It looks like a date, which is what a spreadsheet makes of a fraction.",
        ),
        Rule(r"(?<![a-z])(?:log|lg)(?!2|10|[a-z])", refusal="Its logarithm has no base. Write ln, log2 or log10."),
        Rule(rf"^([-+]?{_DECIMAL})%$", r"\1/100"),
        Rule(r"[\d.]e\+?0*(?:[3-9]\d\d|[1-9]\d{3})", refusal=MESSAGES["value"]),
        Rule(" (?=[-+])"),
        Rule("@", refusal=MESSAGES["number"]),
        # @ marks a product that has no sign. `0.79 (15/19)` and `0.3(3)` are not products.
        Rule(rf"(?:(?<=[\d)])|(?<=pi)) ?(?={_FUNCTION}|pi)|(?<=\))(?=\()", "@"),
        Rule(rf"(?<![\w.])({_DECIMAL})(?=\([^()]+[-+])", r"\1@"),
        Rule(rf"[/^][-+]*[\w.]*(?:{_GROUP})?@", refusal="It needs brackets or a * to show what is multiplied."),
        Rule("@", "*"),
        Rule(
            rf"[^-+*/^().a-z\d]|^--|[-+]{{3}}|(?<![a-z])(?!(?:{_FUNCTION}|pi|e)(?![a-z]))[a-z]",
            refusal=MESSAGES["number"],
        ),
        Rule(r"(?<![\w.])0+(?=\d)"),
    ],
    "option": [
        Rule(r"[$`]"),
        Rule(" +", " "),
        Rule(r"^(?:[ \n'\x22]|- )+|[ \n'\x22.]+$"),
        Rule(r"^\*+([^*]+)\*+$", r"\1"),
    ],
    # What is the same formula, whether in LaTeX or typed.
    "formula": [
        Rule(r"\\(?:text|math|operatorname|boldsymbol)[a-z]*\{([^{}]*)\}", r"\1"),
        Rule(r"\\(?:left|right|q?quad)\b|\\[,;! ]", " "),
        *(Rule(rf"\\(?:{name})(?![a-z])", symbol) for name, symbol in _SYMBOLS.items()),
        *(Rule(symbol, typed) for symbol, typed in {"≤": "<=", "≥": ">=", "≠": "!=", "·": "*", "⟫⟪": ""}.items()),
        *(Rule(letter, name) for name, letter in _GREEK.items()),
        Rule(r"\\[dt]?frac\{(\d+|[a-z])\}\{(\d+|[a-z])\}", r"⟦\1/\2⟧"),
        Rule(r"^(-?)⟦([^⟦]*)⟧$", r"\1\2"),
        Rule("⟪([^⟫]*)⟫", r"^{\1}"),
        Rule(r"([_^])\{(-?\d+|[a-z])\}(?!\d)", r"\1\2"),
        Rule(r"\\|(?<!\d) | (?!\d)|_(?=\w)"),  # `1 1/2` is not 11/2.
    ],
    "aside": [Rule(r"^\((.*)\)$", r"\1")],
    "letters": [
        _REMARK,
        _PREAMBLE,
        Rule(r"\b(?:options?|and)\b|(?:^|\n)- |[ \n,;&+.()\[\]{}'\x22*]", " "),
        Rule(" +", " "),
        _TRIM,
    ],
}
