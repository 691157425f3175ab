"""Source code laid out for similarity checkers: JPlag and MOSS compare folders, and Dolos compares files."""

from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path

from grader.export.folders import fresh_folders, plain_name
from grader.text import decode, kept_apart

_REFERENCE = "_reference"  # No student's folder starts with an underscore.


def write_sources(
    folder: Path,
    submissions: Iterable[tuple[str, Mapping[str, bytes]]],
    starter: Mapping[str, bytes],
    reference: Mapping[str, bytes],
) -> None:
    """The reference is compared like a submission, so that a leaked solution shows."""
    students, joined, base = fresh_folders(folder, "students", "joined", "starter")
    (base / "starter.py").write_bytes(b"\n".join(_sources(starter).values()))
    named = ((_unique_name(student), files) for student, files in submissions)
    for name, files in chain([(_REFERENCE, reference)], named):
        if sources := _sources(files):
            (students / name).mkdir()
            for path, source in sources.items():
                (students / name / f"{_unique_name(path[:-3])}.py").write_bytes(source)
            (joined / f"{name}.py").write_bytes(b"\n".join(sources.values()))


def _sources(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The Python files, in UTF-8 and with plain line ends."""
    texts = {path: decode(files[path]) for path in sorted(files) if path.endswith(".py")}
    return {
        path: text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n").encode() + b"\n"
        for path, text in texts.items()
        if text and text.strip()
    }


def _unique_name(text: str) -> str:
    name = plain_name(text)
    return name if name == text else kept_apart(name or "x", text, 8)
