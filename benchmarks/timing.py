"""Timing one whole `grader` command."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import click

# A small process of its own, since a command's peak memory starts at that of its parent.
_TIMER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Timed(NamedTuple):
    seconds: float
    megabytes: int  # The peak of its largest process.


def time_command(course: Path, *arguments: object) -> Timed:
    command = [sys.executable, "-S", "-c", _TIMER, sys.executable, "-m", "grader", *map(str, arguments)]
    if (done := subprocess.run(command, cwd=course, stdout=subprocess.PIPE)).returncode:
        raise click.ClickException(f"grader {arguments[0]} failed.")
    seconds, kilobytes = done.stdout.split()
    return Timed(float(seconds), int(kilobytes) >> 10)


def linked_course(folder: Path, original: Path) -> Path:
    """The same course, with a gradebook of its own."""
    folder.mkdir(exist_ok=True)
    for name in ("course.yaml", "assignments", "solutions", "questions"):
        if (original / name).exists():
            (folder / name).symlink_to(original / name)
    return folder
