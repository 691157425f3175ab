"""The fork server. It starts by exec with a clean environment, imports the packages once, and never sees a check.

It forks one lane server for each worker, and a lane server forks that worker's children, one at a time.
"""

import contextlib
import fcntl
import gc
import itertools
import os
import signal
import socket
import sys
from collections.abc import Callable
from functools import partial

import msgspec

from grader.sandbox.child import Child
from grader.sandbox.confine import Confinement
from grader.sandbox.guard import Guard
from grader.sandbox.heap import keep_freed_memory, use_huge_pages
from grader.sandbox.host import load_drivers
from grader.sandbox.settings import MAX_OPEN_FILES, ServerSettings
from grader.sandbox.warming import preload, rehearse
from grader.workspace import remove_tree

CHILD_DESCRIPTOR = 3


def main(control_descriptor: int) -> None:
    control = socket.socket(fileno=control_descriptor)
    settings = msgspec.json.decode(sys.stdin.buffer.read(), type=ServerSettings)
    try:
        preload(settings.packages)
        rehearse()
        drivers = load_drivers(settings.drivers_source)
        guard = Guard(settings.forbidden)
        confinement = Confinement(settings)
        make_child = partial(Child, settings, drivers, guard)
        keep_freed_memory()
        gc.collect()
        gc.freeze()  # Or a child's first collection would copy every page.
        for lanes in itertools.count():
            request, descriptors, _, _ = socket.recv_fds(control, 1 << 16, 1)
            if not descriptors:
                break
            with socket.socket(fileno=descriptors[0]) as lane:
                _fork(partial(_serve_lane, control, lane, request, settings, confinement, make_child))
            if not lanes:  # While the first lane grades the reference, and before any worker needs one.
                use_huge_pages()
        with contextlib.suppress(ChildProcessError):
            while True:
                os.wait()
    finally:
        # Done here because this process outlives a grader that was killed.
        remove_tree(settings.workspace)
    os._exit(0)


def _fork(run: Callable[[], None]) -> int:
    pid = os.fork()
    if pid:
        return pid
    try:
        run()
    except BaseException:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(1)


def _serve_lane(
    control: socket.socket,
    lane: socket.socket,
    request: bytes,
    settings: ServerSettings,
    confinement: Confinement,
    make_child: Callable[[socket.socket, str], Child],
) -> None:
    """Fork a child for each socket that arrives. Any next message, or none, kills the child."""
    control.close()
    scratch, cores = msgspec.json.decode(request, type=tuple[str, list[int]])
    os.sched_setaffinity(0, cores)
    os.environ.update(HOME=scratch, TMPDIR=scratch)
    os.chdir(scratch)
    sys.dont_write_bytecode = True
    sys.argv = settings.modules[:1]
    null = fcntl.fcntl(os.open(os.devnull, os.O_RDWR), fcntl.F_DUPFD, CHILD_DESCRIPTOR + 1)
    # Made once, around a socket that each child replaces with its own.
    lane, old = socket.socket(fileno=fcntl.fcntl(lane, fcntl.F_DUPFD, CHILD_DESCRIPTOR + 1)), lane
    old.close()
    with socket.socket(socket.AF_UNIX) as spare:
        placeholder = (
            spare.detach() if spare.fileno() == CHILD_DESCRIPTOR else os.dup2(spare.fileno(), CHILD_DESCRIPTOR)
        )
    child = make_child(socket.socket(fileno=placeholder), scratch)
    highest_descriptor = max(map(int, os.listdir("/proc/self/fd")))
    confinement.enter_lane(scratch)

    def run_child(descriptor: int) -> None:
        os.dup2(descriptor, CHILD_DESCRIPTOR)
        confinement.enter_child(scratch)  # Before stderr goes, so that staff learn why it failed.
        for stream in range(CHILD_DESCRIPTOR):
            os.dup2(null, stream)
        os.closerange(CHILD_DESCRIPTOR + 1, highest_descriptor + MAX_OPEN_FILES)
        child.run()

    with contextlib.suppress(ConnectionError):
        while descriptors := socket.recv_fds(lane, 1, 1)[1]:
            pid = _fork(partial(run_child, descriptors[0]))
            os.close(descriptors[0])
            try:
                lane.send(b"%d" % pid)
                lane.recv(1)
            finally:
                os.kill(pid, signal.SIGKILL)
                _, status = os.waitpid(pid, 0)
            lane.send(b"%d" % os.waitstatus_to_exitcode(status))
