"""Kills, Ctrl-C and full disks at seeded moments. GRADER_ROUNDS=N plays every accident on every command N times."""

import os
import subprocess
import sys

import pytest
from accidents import ACCIDENTS
from scenes import SCENES
from support import TESTS

ROUNDS = int(os.environ.get("GRADER_ROUNDS", 0))
OWN_MOUNTS = ["unshare", "--user", "--map-root-user", "--mount"]
NOT_IN_A_RELEASE = ("page worker", "fork server", "lane server")

pytestmark = pytest.mark.skipif(
    not os.path.exists(f"/proc/self/task/{os.getpid()}/children"), reason="This kernel does not list children."
)


def launcher(folder):
    """Where a small disk cannot be mounted, a limit on file size stands in for a full one."""
    probe = ["env", *OWN_MOUNTS, "mount", "-t", "tmpfs", "tmpfs", folder]
    may_mount = subprocess.run(probe, capture_output=True).returncode == 0
    return [*OWN_MOUNTS, "env", "ACCIDENTS_MAY_MOUNT=1"] if may_mount else []


def play(folder, rounds):
    command = [*launcher(folder), sys.executable, TESTS / "accidents.py", folder, *rounds]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout.count(" ok, ") == len(rounds), done.stdout + done.stderr


def test_a_second_run_mends_an_accident(tmp_path):
    play(tmp_path, ["grade:everything:1", "grade:full scratch:2"])


if ROUNDS:

    @pytest.mark.parametrize("command", SCENES)
    @pytest.mark.parametrize("seed", range(ROUNDS))
    def test_every_accident(tmp_path, command, seed):
        accidents = [each for each in ACCIDENTS if command != "release" or each not in NOT_IN_A_RELEASE]
        play(tmp_path, [f"{command}:{accident}:{seed}" for accident in accidents])
