"""Names that nobody can guess, and that survive handwriting and spreadsheets."""

import hmac
import re

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # No vowels, so no words.


def paper_code(key: bytes, content: bytes) -> str:
    digest = hmac.digest(key, b"paper\0" + content, "sha256")
    return f"{_letters(digest[:6])}-{int.from_bytes(digest[6:], 'big') % 10_000:04}"


def script_code(key: bytes, student: str) -> str:
    """Stands for a student while their answers are marked."""
    return _letters(hmac.digest(key, b"script\0" + student.encode(), "sha256")[:10]).lower()


def as_issued(typed: str) -> str:
    """A paper's code, whatever its letter case and spacing."""
    bare = re.sub(r"[\W_]", "", typed).upper()
    return f"{bare[:6]}-{bare[6:]}" if bare else ""


def _letters(digest: bytes) -> str:
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest)
