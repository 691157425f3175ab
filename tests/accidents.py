"""Runs a command, lets an accident befall it at a seeded moment, runs it again, and compares with an undisturbed run.

    python tests/accidents.py FOLDER COMMAND:ACCIDENT:SEED...

This is a process of its own, so that it can adopt orphans, and mount small disks where no one else sees them.
"""

import collections
import contextlib
import ctypes
import functools
import json
import os
import random
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

from scenes import SCENES

from grader.gradebook.results import unpack_result

KILLS = ["coordinator", "worker", "page worker", "fork server", "lane server", "child"]
DISKS = {"full gradebook": "course/.grader", "full output": "disk", "full scratch": "tmp"}
ACCIDENTS = [*KILLS, "everything", "Ctrl-C", *DISKS]
PATIENCE_SECONDS = 120
SET_CHILD_SUBREAPER = 36


def descendants(pid, depth=1):
    """Each with its depth. Orphans come to this process, so none escapes the list."""
    with contextlib.suppress(OSError):
        for child in map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()):
            yield child, depth
            yield from descendants(child, depth + 1)


def cast(coordinator):
    """The live processes of a run, by role."""
    roles = collections.defaultdict(list, coordinator=[coordinator])
    for pid, depth in descendants(coordinator):
        with contextlib.suppress(OSError):
            command = Path(f"/proc/{pid}/cmdline").read_bytes()
            if b"sandbox.server" in command:
                roles[["fork server", "lane server", "child"][min(depth, 3) - 1]].append(pid)
            elif command:
                roles["worker" if depth == 1 else "child"].append(pid)  # A release's children are converters.
    if not roles["fork server"]:
        roles["page worker"] = roles["worker"]
    return roles


def kill(pids, how=signal.SIGKILL):
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, how)


def survivors(seconds):
    deadline = time.monotonic() + seconds
    while (found := [pid for pid, _ in descendants(os.getpid())]) and time.monotonic() < deadline:
        os.waitpid(-1, os.WNOHANG)
        time.sleep(0.01)
    return found


class Stage:
    """A copy of a scene's files, with its own scratch folder."""

    def __init__(self, folder, scene, template):
        self.folder, self.scene = folder, scene
        shutil.copytree(template, folder)
        for name in ("disk", "tmp"):
            (folder / name).mkdir()

    def run(self, watch=lambda roles: None):
        """Returns the exit status and what was said. `watch` is called often, once the command has begun."""
        command = [sys.executable, "-B", "-m", "grader", "--course", "course", *self.scene.arguments]
        environment, deadline = os.environ | {"TMPDIR": str(self.folder / "tmp")}, time.monotonic() + PATIENCE_SECONDS
        process = subprocess.Popen(
            [*command, "--out", "disk/out", "--jobs", "2"],
            cwd=self.folder,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        while process.poll() is None:
            assert time.monotonic() < deadline, "It hangs."
            if any(self.folder.glob("course/.grader/*.lock")):
                watch(cast(process.pid))
            time.sleep(0.01)
        said = process.communicate(timeout=PATIENCE_SECONDS)[0].decode()
        assert "Traceback" not in said, said
        return process.returncode, said

    def output(self):
        """Without the contents of files that say when they were made."""
        out = self.folder / "disk/out"
        files = {str(path.relative_to(out)): path for path in out.rglob("*") if path.is_file()}
        return {name: name.endswith((".pdf", ".xlsx")) or path.read_bytes() for name, path in files.items()}

    def stored(self):
        """Every paper and result that was ever stored, but for faults, which must have no score."""
        with contextlib.closing(sqlite3.connect(self.folder / "course/.grader/gradebook.sqlite")) as book:
            if not book.execute("PRAGMA user_version").fetchone()[0]:
                return collections.Counter()
            results = [unpack_result(row) for (row,) in book.execute("SELECT compressed FROM results")]
            papers = book.execute("SELECT code, compressed FROM papers").fetchall()
        assert all(result.score is None for result in results if result.status == "grader fault")
        return collections.Counter([*papers, *(repr(each) for each in results if each.status != "grader fault")])

    @contextlib.contextmanager
    def small_disk(self, name):
        folder = self.folder / name
        files = {path: path.read_bytes() for path in folder.iterdir()}
        mount = ["mount", "-t", "tmpfs", "-o", "size=24m", "tmpfs", folder]
        if mounted := "ACCIDENTS_MAY_MOUNT" in os.environ:
            subprocess.run(mount, check=True)
        try:
            for path, content in files.items():
                path.write_bytes(content)
            yield
        finally:
            if mounted:
                subprocess.run(["umount", "--lazy", folder], check=True)

    def strike(self, accident, roles, rng):
        (coordinator,), everyone = roles["coordinator"], [pid for pids in roles.values() for pid in pids]
        if accident in KILLS:
            kill([rng.choice(roles[accident])], rng.choice([signal.SIGKILL, signal.SIGTERM]))
        elif accident == "everything":
            kill(everyone)
        elif accident == "Ctrl-C":
            os.killpg(coordinator, signal.SIGINT)
        elif os.path.ismount(disk := self.folder / DISKS[accident]):
            with contextlib.suppress(OSError), (disk / "ballast").open("wb", buffering=0) as ballast:
                for _ in range(25):
                    ballast.write(bytes(1 << 20))
        else:
            for pid in [coordinator, *roles["worker"]]:
                with contextlib.suppress(ProcessLookupError):
                    resource.prlimit(pid, resource.RLIMIT_FSIZE, (100, resource.RLIM_INFINITY))


@functools.cache
def undisturbed(folder, command):
    """Its stage, and which roles were there at each look, which is the clock that moments are chosen by."""
    scene, template, seen = SCENES[command], folder / f"{command}-template", []
    scene.build(template)
    stage = Stage(folder / command, scene, template)
    status, said = stage.run(lambda roles: seen.append({role for role, pids in roles.items() if pids}))
    assert status == 0, said
    scene.confirm(stage.folder / "disk/out")
    return stage, template, seen


def play(folder, command, accident, seed, haste=1):
    """Returns the first run's exit status. A run that ends before its moment is played again, with an earlier one."""
    model, template, seen = undisturbed(folder, command)
    rng = random.Random(f"{command} {accident} {seed}")
    # Half of the accidents wait for the workers, since starting up is much of a small run.
    needed = {accident if accident in KILLS else "coordinator", rng.choice(["coordinator", "worker"])}
    remaining = int(rng.random() * sum(needed <= present for present in seen) / haste)
    stage = Stage(folder / f"{command}-{accident}-{seed}-{haste}", model.scene, template)

    def watch(roles):
        nonlocal remaining
        if all(roles[role] for role in needed) and (remaining := remaining - 1) == -1:
            stage.strike(accident, roles, rng)

    with stage.small_disk(DISKS[accident]) if accident in DISKS else contextlib.nullcontext():
        status, said = stage.run(watch)
        if remaining >= 0:
            assert haste < 100, f"There is no moment with {needed}."
            return play(folder, command, accident, seed, 3 * haste)
        for ballast in stage.folder.rglob("ballast"):
            ballast.unlink()
        assert not stage.stored() - model.stored(), f"A wrong result was stored: {stage.stored() - model.stored()}"
        for name, content in stage.output().items():
            if name.startswith("results/") and content != model.output()[name]:
                assert status and json.loads(content)["score"] is None, f"{name} is wrong: {content}"
        assert status or stage.output() == model.output(), f"It claims success: {said}"

        again, said = stage.run()
        assert again == 0, said
        assert stage.stored() == model.stored(), "Someone has no result, or two."
        got, want = stage.output(), model.output()
        differing = {name for name in got | want if got.get(name) != want.get(name)}
        # The second run rightly reports who has a score now, and keeps files that it cannot vouch for.
        assert not {name for name in differing if not name.startswith(("changes.csv", "earlier/"))}, differing
        assert not survivors(10), "Processes stay behind."
        assert not (left := os.listdir(stage.folder / "tmp")), f"Scratch stays behind: {left}"
    shutil.rmtree(stage.folder)
    return status


def main(folder, *rounds):
    assert ctypes.CDLL(None).prctl(SET_CHILD_SUBREAPER, 1, 0, 0, 0) == 0
    failed = False
    for each in rounds:
        try:
            print(each, "ok, after exit status", play(Path(folder).resolve(), *each.split(":")), flush=True)
        except AssertionError as error:
            failed = True
            print(each, "FAILED:", error, flush=True)
        finally:
            kill(survivors(0))
            survivors(10)
    sys.exit(failed)


if __name__ == "__main__":
    main(*sys.argv[1:])
