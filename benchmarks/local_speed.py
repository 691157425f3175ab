"""Time checking one function in a handout, beside a bare pytest that imports the same packages."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from grader.course.course import Course

FUNCTIONS = {"01-regression": "squared_error_gradient", "14-lstm": "lstm_cell_batch"}
# As on a student's machine: no other plugins, and bytecode is cached.
ENVIRONMENT = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONDONTWRITEBYTECODE": ""}


def time_pytest(folder: Path, keyword: str) -> float:
    started = time.perf_counter()
    command = [sys.executable, "-m", "pytest", "-k", keyword]
    subprocess.run(command, cwd=folder, env=ENVIRONMENT, check=True, capture_output=True)
    return time.perf_counter() - started


@click.command()
@click.option("--rounds", default=15, show_default=True)
def main(rounds: int) -> None:
    course = Course.find(Path(__file__).resolve().parents[1])
    click.echo(
        f"Median of {rounds} alternating runs\n\n| Handout | Its pytest | Bare pytest | Difference |\n|---|---|---|---|"
    )
    for slug, keyword in FUNCTIONS.items():
        assignment = course.assignment(slug)
        with tempfile.TemporaryDirectory() as name:
            handout, bare = Path(name, slug), Path(name, "bare")
            release = [sys.executable, "-m", "grader", "--course", course.root, "release", slug, "--out", name]
            subprocess.run(release, check=True, capture_output=True)
            for module, source in assignment.reference_sources.items():
                (handout / module).write_text(source, encoding="utf-8")
            bare.mkdir()
            imports = ", ".join(assignment.settings.packages)
            (bare / "test_bare.py").write_text(
                f"import {imports}\n\ndef test_bare():\n    assert numpy.ones(1).all()\n"
            )
            pairs = [(time_pytest(handout, keyword), time_pytest(bare, "bare")) for _ in range(rounds + 1)][1:]
        ours, theirs = (statistics.median(column) for column in zip(*pairs, strict=True))
        click.echo(f"| {slug} | {ours:.2f} s | {theirs:.2f} s | {statistics.median(a - b for a, b in pairs):.2f} s |")


if __name__ == "__main__":
    main()
