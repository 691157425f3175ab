"""A lane's scratch folder: the submission's files, and whatever its code writes beside them."""

import os
from collections.abc import Mapping

from grader.sandbox.settings import MAX_FILE_BYTES, MAX_OPEN_FILES, MAX_SCRATCH_BYTES, MAX_SCRATCH_ENTRIES
from grader.workspace import remove_tree


def fill(folder: str, files: Mapping[str, bytes], data: str | None) -> None:
    """The assignment's data is linked in, and wins over a student's copy of it."""
    if data:
        os.mkdir(os.path.join(folder, "data"))
    shared = os.listdir(data) if data else []
    for name in shared:
        os.symlink(f"{data}/{name}", os.path.join(folder, "data", name))
    for name, content in files.items():
        top, _, rest = name.partition("/")
        if data and top == "data" and (not rest or rest.partition("/")[0] in shared):
            continue
        path = os.path.join(folder, name)
        if rest:
            os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "xb") as file:
            file.write(content)


def empty(folder: str) -> None:
    for entry in list(os.scandir(folder)):
        if entry.is_dir(follow_symlinks=False):
            remove_tree(entry.path)
        else:
            os.unlink(entry.path)


def has_room(folder: str) -> bool:
    """Whether a write that is within the limits could have succeeded. A disk of no stated size has room."""
    disk = os.statvfs(folder)
    lacks_bytes = disk.f_blocks and disk.f_bavail * disk.f_frsize < MAX_FILE_BYTES
    return not (lacks_bytes or (disk.f_files and disk.f_favail < MAX_OPEN_FILES))


def is_overfull(folder: str, unlinked_bytes: int) -> bool:
    size, entries, pending = unlinked_bytes, 0, [folder]
    while pending:
        try:
            with os.scandir(pending.pop()) as listing:
                for entry in listing:
                    entries += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if entries > MAX_SCRATCH_ENTRIES:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return True  # A folder that cannot be measured could hold anything.
    return size > MAX_SCRATCH_BYTES
