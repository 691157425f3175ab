"""Applying the confinement: Landlock once per lane, and then user, limits and seccomp for each child."""

import ctypes
import os
import resource
import signal
import struct
from pathlib import Path

from grader.sandbox import readable
from grader.sandbox.settings import MAX_FILE_BYTES, MAX_OPEN_FILES, MAX_THREADS, Mode, ServerSettings

_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_SECCOMP_MODE_FILTER = 2
_CAPABILITY_VERSION_3 = 0x20080522
_BPF_INSTRUCTION_BYTES = 8
_ROOM_FOR_LIBRARIES = 1 << 30  # So that the code of an unused import does not take a check's memory.
_FIRST_USER = 2_000_000_000  # Plus a process id, which no other live child has.

_libc = ctypes.CDLL(None, use_errno=True)
_libc.prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]


class _Filter(ctypes.Structure):
    _fields_ = [("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p)]


def _checked(result: int, action: str) -> None:
    if result:
        raise OSError(ctypes.get_errno(), f"{action}: {os.strerror(ctypes.get_errno())}")


def die_with_parent(parent: int) -> None:
    _checked(_libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0), "prctl")
    if os.getppid() != parent:  # It died first.
        os._exit(1)


def memory_in_use() -> tuple[int, int]:
    """This process's address space, and the writable part of it, in bytes."""
    with open("/proc/self/statm") as statm:
        pages = statm.read().split()
    return int(pages[0]) * resource.getpagesize(), int(pages[5]) * resource.getpagesize()


class Confinement:
    def __init__(self, settings: ServerSettings) -> None:
        self._settings = settings
        self._filter = None
        if settings.mode is not Mode.NONE:
            from grader.sandbox.syscalls import compile_filter  # Needs libseccomp, which --no-sandbox does not.

            # Unix permissions would let a separate user write to /tmp, so that user gets no writing at all.
            program = compile_filter(may_write=settings.mode is Mode.LANDLOCK)
            self._filter = _Filter(len(program) // _BPF_INSTRUCTION_BYTES, program)
        self._address_space, self._data = (size + (settings.memory_mb << 20) for size in memory_in_use())

    def enter_lane(self, scratch: str) -> None:
        self._lane_server = os.getpid()
        if self._settings.mode is Mode.LANDLOCK:
            self._apply_landlock(scratch)
            _checked(_libc.capset(struct.pack("Ii", _CAPABILITY_VERSION_3, 0), bytes(24)), "dropping capabilities")

    def enter_child(self, scratch: str) -> None:
        limits = {
            resource.RLIMIT_DATA: self._data,
            resource.RLIMIT_AS: self._address_space + _ROOM_FOR_LIBRARIES,
            resource.RLIMIT_FSIZE: MAX_FILE_BYTES,
            resource.RLIMIT_NOFILE: MAX_OPEN_FILES,
            resource.RLIMIT_CORE: 0,
        }
        if self._settings.mode is Mode.USER:
            limits[resource.RLIMIT_NPROC] = 2 * MAX_THREADS
        for limit, value in limits.items():
            resource.setrlimit(limit, (value, value))
        if self._settings.mode is Mode.USER:
            _become_own_user(scratch)
        die_with_parent(self._lane_server)  # After the change of user, which clears it.
        if self._filter:
            _checked(_libc.prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no_new_privs")
            _checked(
                _libc.prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(self._filter), 0, 0), "seccomp"
            )

    def _apply_landlock(self, scratch: str) -> None:
        from landlock import FSAccess, Ruleset

        ctypes.set_errno(0)  # The package judges its calls by errno alone.
        rules = Ruleset()
        protected = [Path(path) for path in [*self._settings.protected, self._settings.workspace]]
        for path in readable.without(readable.library_paths(self._settings.packages), protected):
            rules.allow(path, rules=FSAccess.READ_FILE | (FSAccess.READ_DIR if path.is_dir() else 0))
        rules.allow(os.path.join(self._settings.workspace, "data"), rules=FSAccess.READ_FILE | FSAccess.READ_DIR)
        rules.allow(os.devnull, rules=FSAccess.READ_FILE | FSAccess.WRITE_FILE)
        rules.allow(scratch, rules=FSAccess.all() & ~FSAccess.EXECUTE)
        rules.apply()


def _become_own_user(scratch: str) -> None:
    user = _FIRST_USER + os.getpid()
    for path in [Path(scratch), *Path(scratch).rglob("*")]:
        os.chown(path, user, user, follow_symlinks=False)
    os.setgroups([])
    os.setresgid(user, user, user)
    os.setresuid(user, user, user)
