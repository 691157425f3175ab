"""Which lines of an answer sheet belong to which label.

A YAML parser would refuse the whole sheet for one bad line, and cut an answer short at a `#`.
"""

import re
from dataclasses import dataclass, field

FIELDS = ("paper", "student")

_LABEL = r"(?P<q>q(?:uestion)?\.? ?)?0{0,2}(?P<number>[1-9][0-9]{0,2})(?:(?P<gap>[._-]? ?\(?)(?P<letter>[a-z]))?"
_HEADING = re.compile(rf"[('\"]?{_LABEL}[.):='\" ]{{0,4}}", re.IGNORECASE | re.ASCII)
_START = re.compile(
    rf"(?:- (?=\w+:))?[('\"]?(?:(?P<field>paper|student)|{_LABEL})['\"]?"
    r"(?P<mark>[.)]{0,2}[ \t\xa0]{0,8}[:=\uff1a]|[.)]{1,2}(?=\s|$)|(?<=\d[a-z])(?=\s|$))(?P<rest>.*)",
    re.IGNORECASE | re.ASCII | re.DOTALL,
)
_OUR_COMMENT = re.compile(r"# ?\[(?:Note|Question \d+|(?P<label>\d+[a-z])): [^\]]*\](?P<rest>.*)", re.DOTALL)
_BLOCK = re.compile(r"(?P<style>[|>])[1-9]?(?P<chomp>[-+]?)[1-9]?(?:\s+(?P<rest>[^|\s][^|]*))?")
_DIVIDER = re.compile(r"---|\.\.\.|```\w*|%YAML.*")
QUOTED = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^']|'')*'(?!')""", re.DOTALL)


@dataclass
class Passage:
    """A label, and the lines up to the next."""

    label: str
    indent: int
    mark: str  # What follows the label: one of `:=.)`, nothing, or # if it is our comment that names the label.
    first: str  # The rest of the label's line.
    block: str = ""  # Its YAML block header, such as |-.
    body: list[str] = field(default_factory=list)
    has_doubtful_dash: bool = False
    has_body: bool = False
    is_unindented: bool = False
    next_item: int = 1  # Of a numbered list within it.
    lookalikes: list[tuple[str, str]] = field(default_factory=list)

    @property
    def is_short(self) -> bool:
        """Whether it is a whole answer on one line, rather than the start of prose or code."""
        is_line = not (self.block or self.has_body) and 0 < len(self.first) < 60
        return is_line and len(self.first.split()) <= 3 and not self.first.endswith(":")

    @property
    def is_open_ended(self) -> bool:
        """Whether nothing but the next label shows where it ends."""
        return self.is_unindented or bool(self.block and not self.has_body)

    def add(self, line: str) -> None:
        self.body.append(line)
        if line.strip() and not line.lstrip().startswith("#"):
            self.has_body = True
            self.is_unindented |= indent_of(line) <= self.indent


@dataclass
class _Start:
    """A line that might start an answer."""

    passage: Passage
    number: int
    letter: str
    may_be_item: bool

    @property
    def is_firm(self) -> bool:
        return self.passage.mark == ":" and self.letter < "m"  # `2x:` is more likely algebra.


def label_of(text: str) -> str | None:
    """`1a` for `1A`, `Q1a`, `1 (a)` and the like, and `3` for a question's number alone."""
    match = _HEADING.fullmatch(text.strip())
    return match["number"] + (match["letter"] or "").lower() if match else None


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def passages_of(text: str) -> tuple[list[Passage], list[str]]:
    """Also gives the lines that belong to no label."""
    lines = _lines(text)
    starts = [_start(line) for line in lines]
    margin = min((start.passage.indent for start in starts if start and start.is_firm), default=0)
    firm = [start for start in starts if start and start.is_firm and start.passage.indent == margin]
    taken = {name for start in firm for name in (start.passage.label, str(start.number))}
    passages: list[Passage] = []
    strays: list[str] = []
    seen: set[str] = set()
    current: Passage | None = None
    for line, start in zip(lines, starts, strict=True):
        bare = line.strip()
        is_inside = current is not None and indent_of(line) > current.indent
        comment = None if is_inside and current and current.block else _OUR_COMMENT.fullmatch(bare)
        if comment and comment["label"]:
            passages.append(current := Passage(comment["label"], indent_of(line), "#", comment["rest"].strip()))
        elif comment:
            current = None
            strays += [comment["rest"].strip()] if comment["rest"] else []
        elif start and (current is None or _is_label(start, current, taken, seen)):
            passages.append(current := start.passage)
            seen |= {current.label, str(start.number)}
        elif _DIVIDER.fullmatch(bare) and not is_inside:
            continue
        elif current and (current.label not in FIELDS or ((is_inside or not bare) and not current.first)):
            current.add(line)
            _note(start, current)
        elif bare and not bare.startswith("#"):
            strays.append(bare)
    return passages, strays


def _start(line: str) -> _Start | None:
    match = _START.fullmatch(line.strip())
    if not match:
        return None
    mark, rest = match["mark"][-1:].replace("\uff1a", ":"), match["rest"]
    number, letter = int(match["number"] or 0), (match["letter"] or "").lower()
    if match["field"] and mark not in (":", "="):
        return None
    if match["gap"] and ". " in match["gap"] and mark in ".)" and not rest:  # `1. (b)` answers 1, and is not 1b.
        letter, mark, rest = "", ".", match.string[match.end("number") + 1 :]
    passage = Passage((match["field"] or f"{number}{letter}").lower(), indent_of(line), mark, rest.strip())
    passage.has_doubtful_dash = bool(re.match(r"-\s" if mark in (":", "=") else r"\s*[-\u2013\u2014]\s", rest))
    if (block := _BLOCK.fullmatch(passage.first)) and not (block["style"] == ">" and block["rest"]):
        passage.block, passage.first = block["style"] + block["chomp"], block["rest"] or ""
    return _Start(passage, number, letter, not (letter or match["q"] or match["field"]))


def _is_label(start: _Start, current: Passage, taken: set[str], seen: set[str]) -> bool:
    """`taken` holds the labels, and their numbers, that stand at the margin with a colon anywhere in the sheet."""
    new = start.passage
    is_inside = new.indent > current.indent
    if current.block and is_inside:
        return False
    if current.label in FIELDS:
        return True
    if new.label in FIELDS:
        return current.is_short or current.mark == "#" or not (is_inside or new.label in seen)
    if current.mark == "#" and new.label in (current.label, current.label[:-1]):
        return bool(start.letter or new.first)
    is_alike = new.mark == current.mark and not is_inside
    if start.may_be_item and start.number == current.next_item:
        opens_list = not (is_alike and current.label.isdigit()) and (new.mark != ":" or "1" in seen)
        if start.number > 1 or (opens_list and not (current.is_short and new.mark == ":")):
            return False
    if start.is_firm and not is_inside:
        return True
    if start.letter >= "m":
        return False
    is_free = new.label not in taken and new.label not in seen
    if current.is_short:
        return bool(start.letter or (new.first and is_free))
    return is_free and (is_alike or _follows(start, current.label))


def _follows(start: _Start, label: str) -> bool:
    number = int(label.rstrip("abcdefghijklmnopqrstuvwxyz"))
    return start.passage.label in (f"{number + 1}a", f"{number}{chr(ord(label[-1]) + 1)}") and bool(start.letter)


def _note(start: _Start | None, current: Passage) -> None:
    """Remember a line that was taken as part of an answer, though it might have started one."""
    if start and start.may_be_item and start.number == current.next_item:
        current.next_item += 1
    elif start and "a" <= start.letter < "m" and start.passage.mark and start.passage.first:
        current.lookalikes.append((start.passage.label, start.passage.first))


def _lines(text: str) -> list[str]:
    """A quoted answer that is folded over indented lines counts as one, so that none of them is taken for a label."""
    text, lines, at = re.sub(r"\r\n?", "\n", text) + "\n", [], 0
    while at < len(text):
        end = text.index("\n", at)
        start = _START.fullmatch(text, at, end)
        quoted = start and QUOTED.match(text, end - len(start["rest"].lstrip()))
        if quoted and quoted.end() > end and text[quoted.end()] == "\n" and not re.search(r"\n\S.", quoted[0]):
            end = quoted.end()
        lines.append(text[at:end])
        at = end + 1
    return lines
