"""Text that comes from users: reading it, showing it, and guessing what it meant."""

import difflib
import hashlib
import re
from collections.abc import Iterable, Sequence

# Control codes drive terminals, direction overrides disguise text, and lone surrogates cannot be encoded.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes) -> str | None:
    """The text of a file as an editor saved it, or None if it is not text."""
    if data.isascii() and b"\0" not in data:  # With zeros, it may be UTF-16.
        return data.decode()
    import charset_normalizer  # Imported here because most runs have no need of it.

    encodings = ["ascii", "utf_8", "utf_16", "cp1252"]  # ASCII is named because it ends the search early.
    match = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=10).best()
    return None if match is None else str(match)


def printable(text: str, limit: int = 2000) -> str:
    """Cut text to a length, and spell out every character that would not show as itself."""
    if len(text) > limit:
        text = text[:limit] + "…"
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str, limit: int = 300) -> str:
    return printable(text, limit).replace("\n", "\\n").replace("\t", "\\t")


def near_match(name: str, candidates: Iterable[str]) -> str | None:
    by_folded = {candidate.casefold(): candidate for candidate in candidates}
    matches = difflib.get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.7)
    return by_folded[matches[0]] if matches else None


def did_you_mean(name: str, candidates: Iterable[str]) -> str:
    """A sentence to append to an error, or nothing."""
    match = near_match(name, candidates)
    return f" Did you mean `{match}`?" if match else ""


def counted(count: float, noun: str) -> str:
    return f"{count:g} {noun}{'' if count == 1 else 's'}"


def number(value: float | None, places: int = 6) -> str:
    return "" if value is None else f"{value:.{places}f}".rstrip("0").rstrip(".")


def encodable(text: str) -> str:
    """Spell out the stray bytes of a file name or an argument that is not UTF-8."""
    return text.encode(errors="backslashreplace").decode()


def kept_apart(safe: str, original: str, digits: int) -> str:
    """A name that was changed to suit a file, with a hash so that no other name gives the same."""
    return f"{safe}-{hashlib.sha256(original.encode(errors='surrogatepass')).hexdigest()[:digits]}"


def some_of(names: Sequence[str], most: int = 10) -> str:
    return "; ".join(names[:most]) + f"; and {len(names) - most} more" * (len(names) > most)
