"""Choosing, from one student's files, those that go into the sandbox."""

import contextlib
import itertools
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from grader.intake.entries import MAX_DEPTH, Entry, unzipped
from grader.text import decode, near_match

MAX_FILES = 5000
MAX_SOURCE_BYTES = 1 << 20
MAX_ZIP_BYTES = 32 << 20
MAX_COPIED_FILES = 200
MAX_COPIED_BYTES = 16 << 20
_MAX_NAME_BYTES = 255
_UNREADABLE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)
_HANDOUT_RUNTIME = "grader"
_COULD_HOLD_THE_WORK = (".ipynb", ".zip", ".rar", ".7z", ".tar", ".gz", ".tgz")


@dataclass(frozen=True)
class Submission:
    student: str
    files: dict[str, bytes] = field(default_factory=dict)  # By relative path. Python files are UTF-8.
    notes: list[str] = field(default_factory=list)  # What was guessed or left out.
    missing: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # Choices that staff may want to confirm.
    held: str | None = None  # Why staff must look before this can have a score.


class _Held(Exception):
    pass


def gather(student: str, listing: Callable[[], Iterable[Entry]], modules: list[str]) -> Submission:
    try:
        return _gather(student, list(itertools.islice(listing(), MAX_FILES + 1)), modules)
    except _Held as reason:
        return Submission(student, held=str(reason))
    except _UNREADABLE as error:
        reason_text = error.strerror if isinstance(error, OSError) else "the zip is damaged, encrypted or not deflated"
        return Submission(student, held=f"The files could not be read: {reason_text}.")


def _gather(student: str, entries: list[Entry], modules: list[str]) -> Submission:
    names = {entry.parts[-1].casefold() for entry in entries}
    if not all(module.casefold() in names for module in modules):
        entries = list(itertools.islice(_with_zips_opened(entries), MAX_FILES + 1))
    _refuse_unsafe(entries)
    chosen = {module: entry for module in modules if (entry := _find(module, entries))}
    others = [entry for entry in entries if entry not in chosen.values()]
    missing = [module for module in modules if module not in chosen]
    for module in missing:
        _hold_if_perhaps_elsewhere(module, others, nothing_found=not chosen)

    notes = [f"Graded {entry.path} as {module}." for module, entry in chosen.items() if entry.path != module]
    files = {module: _read_module(entry) for module, entry in chosen.items()}
    root = min((entry.parts[:-1] for entry in chosen.values()), key=len, default=())
    beside = [entry._replace(parts=entry.parts[len(root) :]) for entry in others if entry.parts[: len(root)] == root]
    left_out = _add_companions(files, [entry for entry in beside if entry.parts[0] != _HANDOUT_RUNTIME])
    if left_out:
        more = f" and {len(left_out) - 3} more" if len(left_out) > 3 else ""
        notes.append(f"Left out, as links or for size: {', '.join(left_out[:3])}{more}.")
    rest: list[Entry] = []
    with contextlib.suppress(*_UNREADABLE):  # A damaged zip beside good modules holds nothing up.
        rest.extend(itertools.islice(_with_zips_opened(others), MAX_FILES))
    doubts = [doubt for module, entry in chosen.items() if (doubt := _rival(module, entry, rest))]
    return Submission(student, files, notes + doubts, missing, doubts)


def _rival(module: str, chosen: Entry, others: list[Entry]) -> str | None:
    """Name another version of a module, which may be the one that the student meant."""
    stem = module.removesuffix(".py").casefold()
    copy_name = re.compile(rf"(copy of )?{re.escape(stem)}([ (_-].*|\d+)?\.py")
    with contextlib.suppress(*_UNREADABLE):
        for other in others:
            is_copy = copy_name.fullmatch(other.parts[-1].casefold())
            if is_copy and other.read and chosen.read and (other.size != chosen.size or other.read() != chosen.read()):
                return f"Graded {chosen.path}, and not {other.path}."
    return None


def _with_zips_opened(entries: list[Entry]) -> Iterator[Entry]:
    """One level deep, which covers what a handout's `pack` makes."""
    room = MAX_ZIP_BYTES
    for entry in entries:
        if entry.read and entry.path.casefold().endswith(".zip") and entry.size <= room:
            room -= entry.size
            yield from unzipped(entry, entry.read())
        else:
            yield entry


def _refuse_unsafe(entries: list[Entry]) -> None:
    if len(entries) > MAX_FILES:
        raise _Held(f"There are more than {MAX_FILES:,} files.")
    paths = set()
    for entry in entries:
        too_long = any(len(part.encode(errors="replace")) > _MAX_NAME_BYTES for part in entry.parts)
        if ".." in entry.parts or len(entry.parts) > MAX_DEPTH or too_long or len(entry.path) > 1000:
            raise _Held(f"The path {entry.path[:100]} leaves the folder, is too long, or is over {MAX_DEPTH} deep.")
        if entry.parts in paths:
            raise _Held(f"There are two files named {entry.path}.")
        paths.add(entry.parts)


def _find(module: str, entries: list[Entry]) -> Entry | None:
    """The copy nearest the top, and the exact spelling before another letter case."""

    def rank(entry: Entry) -> tuple[int, bool]:
        return len(entry.parts), entry.parts[-1] != module

    matches = sorted((entry for entry in entries if entry.parts[-1].casefold() == module.casefold()), key=rank)
    if len(matches) > 1 and rank(matches[0]) == rank(matches[1]):
        raise _Held(f"Both {matches[0].path} and {matches[1].path} could be {module}.")
    return matches[0] if matches else None


def _hold_if_perhaps_elsewhere(module: str, others: list[Entry], *, nothing_found: bool) -> None:
    """A zero is only safe when the work cannot be in a file of another name."""
    stem = module.removesuffix(".py").casefold()

    def could_hold_it(entry: Entry) -> bool:
        name = entry.parts[-1].casefold()
        alike = not name.startswith("test_") and (stem in name or near_match(stem, [name.partition(".")[0]]))
        return bool(alike) or name.endswith(_COULD_HOLD_THE_WORK)

    suspects = list(filter(could_hold_it, others)) or (others if nothing_found else [])
    if suspects:
        raise _Held(f"There is no {module}, but there is {suspects[0].path}.")


def _read_module(entry: Entry) -> bytes:
    if entry.read is None:
        raise _Held(f"{entry.path} is a link or a special file.")
    if entry.size > MAX_SOURCE_BYTES:
        raise _Held(f"{entry.path} is larger than {MAX_SOURCE_BYTES >> 20} MB.")
    source = _as_utf8(entry.read())
    if source is None or b"\0" in source or re.match(rb'%PDF|\{\\rtf|\{\s*"(cells|nbformat|metadata)"', source):
        raise _Held(f"{entry.path} is not Python source.")
    return source


def _add_companions(files: dict[str, bytes], entries: list[Entry]) -> list[str]:
    """Add helper modules and then data, smallest first, up to the limits. Returns what did not fit."""
    left_out, room = [], MAX_COPIED_BYTES
    folders = {entry.parts[:depth] for entry in entries for depth in range(len(entry.parts))}
    for entry in sorted(entries, key=lambda entry: (not entry.path.endswith(".py"), len(entry.parts), entry.size)):
        is_source = entry.path.endswith(".py")
        fits = entry.size <= min(room, MAX_SOURCE_BYTES if is_source else room) and len(files) < MAX_COPIED_FILES
        if entry.read is None or not fits or entry.parts[0] in files or entry.parts in folders:
            left_out.append(entry.path)
            continue
        content = entry.read()
        files[entry.path] = (is_source and _as_utf8(content)) or content
        room -= entry.size
    return left_out


def _as_utf8(content: bytes) -> bytes | None:
    text = decode(content)
    return None if text is None else text.encode()
