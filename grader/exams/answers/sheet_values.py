"""The text of one answer on a sheet, without YAML's quotes and indentation. Nothing is given a type, or expanded."""

import re

import yaml

from grader.exams.answers.sheet_lines import FIELDS, QUOTED, Passage, indent_of

_FOLDED_AFTER = 80  # The column after which PyYAML breaks a line.
_COMMENT = re.compile(r"\s*#(?! ?of )")  # In prose, `# of` is "number of".
_ITEM = re.compile(r"( *)((?:- +){1,2})(\[[^\[\]]*\]|\S+)\s*")
_SMART_QUOTED = re.compile("[\u201c\u201e\u2018]([^\u201c\u201d\u2018\u2019]*)[\u201c\u201d\u2019]")


def value_of(passage: Passage) -> str:
    first, body = passage.first, _without_closing_comments(passage)
    if passage.block and (first or body or passage.block[0] == "|"):
        text = "\n".join(_joined(first, body))
        return text + "\n" * bool(text and not passage.block.endswith("-"))
    if not first and (listed := _as_list(body)):
        passage.has_doubtful_dash |= bool(re.fullmatch(r"\[[\d.][^,]*\]", listed))
        return listed
    if _is_folded(passage, body):
        return " ".join([first, *(line.strip() for line in body)])
    text = "\n".join(_joined(first, body)).strip() or passage.block
    if passage.label in FIELDS:
        quoted = QUOTED.match(text)
        text = quoted[0] if quoted else re.sub(r"(?:^|\s)#.*|^(?:null|~)$", "", text).strip()
    return _unquoted(text)


def _without_closing_comments(passage: Passage) -> list[str]:
    """Comments after a whole answer go. Any other line with a # may be part of the answer."""
    body = passage.body
    is_indented = passage.has_body and not passage.is_unindented
    is_whole = is_indented or passage.is_short or passage.mark == "#" or QUOTED.fullmatch(passage.first)
    end = len(body)
    while end:
        line = body[end - 1]
        is_comment = _COMMENT.match(line) and (indent_of(line) <= passage.indent or passage.is_short)
        if line.strip() and not (is_whole and is_comment):
            break
        end -= 1
    return body[next((at for at in range(end) if passage.first or body[at].strip()), end) : end]


def _joined(first: str, body: list[str]) -> list[str]:
    """The first line's indentation goes for as long as lines have it. What follows was pasted at the margin."""
    if re.match(r"(?:def|class) ", first):
        return [first, *body]
    top = next((line for line in body if line.strip()), "")
    margin, lines = top[: indent_of(top)], [first] if first else []
    for line in body:
        if not line.startswith(margin) and line.strip() and not line.lstrip().startswith("#"):
            margin = ""
        lines.append(line.removeprefix(margin))
    return lines


def _is_folded(passage: Passage, body: list[str]) -> bool:
    if not body or not all(line.strip() and indent_of(line) == 2 for line in body) or passage.first.endswith(":"):
        return False
    return all(len(line) > _FOLDED_AFTER for line in [f"{passage.label}: {passage.first}", *body[:-1]])


def _as_list(body: list[str]) -> str:
    """A YAML block list of single words, or of such lists, in brackets. Bullet points of prose stay as they are."""
    items: list[str | list[str]] = []
    for line in body:
        if not (match := _ITEM.fullmatch(line)):
            return ""
        item = _unquoted(match[3])
        if match[2].count("-") == 2:
            items.append([item])
        elif len(match[1]) == indent_of(body[0]):
            items.append(item)
        elif items and isinstance(items[-1], list):
            items[-1].append(item)
        else:
            return ""
    spelled = [item if isinstance(item, str) else f"[{', '.join(item)}]" for item in items]
    return f"[{', '.join(spelled)}]" if items else ""


def _unquoted(text: str) -> str:
    if smart := _SMART_QUOTED.fullmatch(text):
        return smart[1]
    quoted = QUOTED.match(text)
    # After it may stand a remark, or the comma of JSON that did not parse.
    if not quoted or not re.fullmatch(r",?(?:\s*\})?|\s+#.*", rest := text[quoted.end() :]):
        return text
    try:
        inner = yaml.load(quoted[0], yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, OverflowError):
        inner = quoted[0][1:-1]
    return str(inner) + (rest if "#" in rest else "")
