"""The files of a folder or a zip, listed alike. Links are listed as such and never followed."""

import contextlib
import functools
import io
import os
import stat
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from typing import NamedTuple

MAX_DEPTH = 20
_JUNK = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "site-packages", "conda-meta", "node_modules"}
_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
# Only these are skipped, since `python -m venv .` puts an environment around the student's own files.
_ENVIRONMENT_ENTRIES = {"pyvenv.cfg", "bin", "etc", "include", "lib", "lib64", "library", "scripts", "share", "ssl"}
_UTF8_NAME_FLAG = 0x800


class Entry(NamedTuple):
    parts: tuple[str, ...]
    size: int
    read: Callable[[], bytes] | None  # None for a link, a pipe or a device.

    @property
    def path(self) -> str:
        return "/".join(self.parts)


def is_junk(name: str) -> bool:
    return name.casefold() in _JUNK or name.endswith(("~", ".pyc")) or (name.startswith(".") and name != "..")


def normal(name: str) -> str:
    """macOS stores accents decomposed."""
    return unicodedata.normalize("NFC", name)


def walk_folder(folder: str, parts: tuple[str, ...] = ()) -> Iterator[Entry]:
    with os.scandir(folder) as listing:
        items = sorted(listing, key=lambda item: item.name)
    is_environment = _ENVIRONMENT_MARKS.intersection(item.name for item in items)
    for item in items:
        if is_junk(item.name) or (is_environment and item.name.casefold() in _ENVIRONMENT_ENTRIES):
            continue
        inner = (*parts, normal(item.name))
        if item.is_dir(follow_symlinks=False) and len(inner) <= MAX_DEPTH:
            yield from walk_folder(item.path, inner)
        elif item.is_file(follow_symlinks=False):
            size = item.stat().st_size
            yield Entry(inner, size, functools.partial(_read_file, item.path, size))
        else:
            yield Entry(inner, 0, None)


def _read_file(path: str, size: int) -> bytes:
    with open(os.open(path, os.O_RDONLY | os.O_NOFOLLOW), "rb") as file:
        return file.read(size)


def walk_zip(archive: Callable[[], zipfile.ZipFile]) -> Iterator[tuple[Entry, bool]]:
    """Each member, junk included, and whether it is a folder."""
    members = [(_member_parts(info), info) for info in archive().infolist()]
    skipped = {
        (*parts[:depth], name)
        for parts, _ in members
        for depth, part in enumerate(parts[:MAX_DEPTH])
        if part in _ENVIRONMENT_MARKS
        for name in _ENVIRONMENT_ENTRIES
    }
    for parts, info in members:
        if parts and not any(
            (*parts[:depth], part.casefold()) in skipped for depth, part in enumerate(parts[:MAX_DEPTH])
        ):
            is_link = stat.S_ISLNK(info.external_attr >> 16)
            read = None if is_link else functools.partial(_read_member, archive, info)
            yield Entry(parts, info.file_size, read), info.filename.endswith(("/", "\\"))


def unzipped(entry: Entry, content: bytes) -> Iterator[Entry]:
    """A zip's files, as if it were a folder."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    for member, is_folder in walk_zip(lambda: archive):
        if not is_folder and not any(map(is_junk, member.parts)):
            yield member._replace(parts=entry.parts + member.parts)


def _member_parts(info: zipfile.ZipInfo) -> tuple[str, ...]:
    name = info.filename
    if not info.flag_bits & _UTF8_NAME_FLAG:  # macOS writes UTF-8 names without saying so.
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return tuple(part for part in normal(name).replace("\\", "/").split("/") if part not in ("", "."))


def _read_member(archive: Callable[[], zipfile.ZipFile], info: zipfile.ZipInfo) -> bytes:
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # The other decompressors cannot be told to stop at the declared size.
        raise NotImplementedError("it is compressed by a method other than deflate")
    with archive().open(info) as file:
        return file.read(info.file_size)


def zip_on_disk(path: str) -> Callable[[], zipfile.ZipFile]:
    """Opened once in each process, because forked workers would share a file position."""
    for_process = functools.cache(lambda _pid: zipfile.ZipFile(path))
    return lambda: for_process(os.getpid())
