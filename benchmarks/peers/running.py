"""Timing each peer on all cores, at its fastest: no containers or plugins, one BLAS thread, bytecode cached."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import time
import venv
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import click

from grader.course.assignment import Assignment
from grader.sandbox.settings import ONE_THREAD

HERE = Path(__file__).resolve().parent
CORES = len(os.sched_getaffinity(0))
OTTER_PACKAGES = ["otter-grader==7.0.0", "ipykernel"]


class Graded(NamedTuple):
    seconds: float
    scores: dict[str, float]  # By student.
    start_up: float = 0  # Seconds more, which a class pays once.


class Peers:
    def __init__(self, assignment: Assignment, scratch: Path, otter_environment: Path) -> None:
        self._scratch, self._otter_environment = scratch, otter_environment
        path = os.pathsep.join(map(str, (HERE, assignment.solution_dir, assignment.public_dir)))
        own = {"PYTHONPATH": path, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "IPYTHONDIR": str(scratch / "ipython")}
        self._variables = os.environ | ONE_THREAD | own

    def gradescope(self, students: list[Path]) -> Graded:
        def grade(student: Path) -> float:
            return float(json.loads(self._run(sys.executable, HERE / "with_gradescope.py", student))["score"])

        return _process_each(grade, students)

    def pytest(self, students: list[Path]) -> Graded:
        options = ["-q", "--assert=plain", "--tb=no", "-p", "no:cacheprovider", "--noconftest", "-c", os.devnull]
        command = [sys.executable, "-m", "pytest", *options, f"--rootdir={HERE}", f"--confcutdir={HERE}"]

        def grade(student: Path) -> float:
            printed = self._run(*command, HERE / "with_pytest.py", statuses=(0, 1), SUBMISSION=str(student))
            return sum(map(float, re.findall(r"(\d+) passed", printed.splitlines()[-1])))

        return _process_each(grade, students)

    def otter(self, students: list[Path]) -> Graded:
        return self._process_a_core(_otter_python(self._otter_environment), "with_otter.py", students)

    def floor(self, students: list[Path]) -> Graded:
        return self._process_a_core(sys.executable, "floor.py", students)

    def _process_a_core(self, python: Path | str, script: str, students: list[Path]) -> Graded:
        shares = [students[core::CORES] for core in range(min(CORES, len(students)))]
        launched = time.monotonic()  # On Linux, all processes share this clock.
        with ThreadPoolExecutor(CORES) as pool:
            reports = list(pool.map(lambda share: json.loads(self._run(python, HERE / script, *share)), shares))
        seconds = max(report["ended"] - report["began"] for report in reports)
        scores = {Path(path).name: score for report in reports for path, score in report["scores"].items()}
        return Graded(seconds, scores, max(report["ended"] for report in reports) - launched - seconds)

    def _run(self, *command: Path | str, statuses: tuple[int, ...] = (0,), **more: str) -> str:
        done = subprocess.run(command, cwd=self._scratch, env=self._variables | more, capture_output=True, text=True)
        if done.returncode not in statuses:
            raise click.ClickException(f"A peer failed:\n{done.stdout}{done.stderr}")
        return done.stdout


def _process_each(grade: Callable[[Path], float], students: list[Path]) -> Graded:
    started = time.perf_counter()
    with ThreadPoolExecutor(CORES) as pool:
        scores = dict(zip((student.name for student in students), pool.map(grade, students), strict=True))
    return Graded(time.perf_counter() - started, scores)


def _otter_python(folder: Path) -> Path:
    """Made on first use. It sees our packages behind its own, so NumPy and PyTorch are the same builds."""
    python, receipt, wanted = folder / "bin" / "python", folder / "installed.txt", " ".join(OTTER_PACKAGES)
    if not receipt.exists() or receipt.read_text() != wanted:
        click.echo(f"Installing {wanted} in {folder}", err=True)
        venv.create(folder, symlinks=True)
        packages = sysconfig.get_path("purelib", vars={"base": str(folder)})
        Path(packages, "ml-grader.pth").write_text(sysconfig.get_path("purelib") + "\n")
        if subprocess.run([python, "-m", "pip", "install", "-q", *OTTER_PACKAGES], stdout=sys.stderr).returncode:
            raise click.ClickException("otter-grader could not be installed. Leave it out with --peers.")
        receipt.write_text(wanted)
    return python
