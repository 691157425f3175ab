"""Timing one whole `grader` command."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import click


class Timed(NamedTuple):
    seconds: float
    megabytes: int  # The peak of its largest process.


def time_command(course: Path, *arguments: object) -> Timed:
    started = time.perf_counter()
    command = [sys.executable, "-m", "grader", *map(str, arguments)]
    _, status, usage = os.wait4(subprocess.Popen(command, cwd=course, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        raise click.ClickException(f"grader {arguments[0]} failed.")
    return Timed(time.perf_counter() - started, usage.ru_maxrss >> 10)


def linked_course(folder: Path, original: Path) -> Path:
    """The same course, with a gradebook of its own."""
    folder.mkdir(exist_ok=True)
    for name in ("course.yaml", "assignments", "solutions", "questions"):
        if (original / name).exists():
            (folder / name).symlink_to(original / name)
    return folder
