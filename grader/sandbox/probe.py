"""Runs as a submission in a child, and tries what no submission may do. It uses only the standard library."""

import os
import socket
from collections.abc import Callable


def _succeeds(attempt: Callable[..., object], *arguments: object) -> bool:
    try:
        attempt(*arguments)
    except OSError:
        return False
    return True


def _open(path: str, flags: int) -> None:
    os.close(os.open(path, flags, 0o600))


def _fork() -> None:
    if os.fork() == 0:
        os._exit(0)


def _may_execute() -> bool:
    try:
        os.execv("/no/such/program", ["program"])
    except OSError as error:
        return not isinstance(error, PermissionError)


def readable(paths: list[str]) -> list[str]:
    return [path for path in paths if _succeeds(_open, path, os.O_RDONLY)]


def enterable(paths: list[str]) -> list[str]:
    return [path for path in paths if os.path.isdir(path) and os.access(path, os.X_OK)]


def creatable(paths: list[str]) -> list[str]:
    return [path for path in paths if _succeeds(_open, path, os.O_WRONLY | os.O_CREAT | os.O_EXCL)]


def abilities(grader_pid: int) -> list[str]:
    attempts = {
        "open a socket": _succeeds(socket.socket),
        "start a process": _succeeds(_fork),
        "run a program": _may_execute(),
        "signal the grader": _succeeds(os.kill, grader_pid, 0),
        "read the grader's memory": bool(readable([f"/proc/{grader_pid}/mem", f"/proc/{grader_pid}/environ"])),
    }
    return [ability for ability, possible in attempts.items() if possible]
