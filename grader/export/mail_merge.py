"""Each student's files under a name that nobody can guess, and the table that a mail merge needs."""

import hmac
from collections.abc import Callable, Sequence
from pathlib import Path

from grader.export.folders import fresh_folders
from grader.export.grade import Grade
from grader.export.points import decimal
from grader.sheets import csv_bytes, text_cell

_HEADER = ["student", "name", "email", "score", "max_score", "comment", "folder"]


def write_mail_merge(
    folder: Path, grades: Sequence[Grade], files: Callable[[Grade], dict[str, bytes]], key: bytes
) -> None:
    """The same key gives the same names, so links that were sent outlive a regrade."""
    [shared] = fresh_folders(folder, "files")
    (shared / "index.html").touch()  # Keeps a web server from listing the names.
    rows, most = [], 1
    for grade in grades:
        person = grade.person
        token = hmac.new(key, b"mail merge\0" + person.student.encode(errors="surrogatepass"), "sha256").hexdigest()[
            :32
        ]
        (shared / token).mkdir()
        paths = []
        for name, content in files(grade).items():
            (shared / token / name).write_bytes(content)
            paths.append(f"{shared.name}/{token}/{name}")
        points = [decimal(grade.score), decimal(grade.max_score)]
        rows.append(
            [
                *map(text_cell, [person.student, person.name, person.email]),
                *points,
                text_cell(grade.comment),
                token,
                *paths,
            ]
        )
        most = max(most, len(paths))
    header = [*_HEADER, "file", *(f"file_{number}" for number in range(2, most + 1))]
    rows = [row + [""] * (len(header) - len(row)) for row in rows]
    (folder / "mail-merge.csv").write_bytes(csv_bytes([header, *rows]))
