"""Which files a child may read: Python, its packages and the system's libraries, less anything protected."""

import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

_SYSTEM = [
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *("/usr/share/fonts", "/usr/share/zoneinfo", "/etc/localtime"),
    *("/dev/urandom", "/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu"),
]


def library_paths(packages: Iterable[str]) -> list[Path]:
    # Not all of sys.path: an editable install or `python cli.py` puts the course on it.
    sites = [
        entry for entry in sys.path if os.path.basename(entry) in ("site-packages", "dist-packages", "lib-dynload")
    ]
    loaded = [folder for name in packages for folder in getattr(sys.modules[name], "__path__", [])]
    python = [os.path.dirname(os.__file__), sysconfig.get_path("stdlib"), os.path.join(sys.base_prefix, "lib")]
    return sorted({Path(path).resolve() for path in [*python, *sites, *loaded, *_SYSTEM] if os.path.exists(path)})


def without(roots: Iterable[Path], protected: list[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a root that holds something protected is replaced by its other entries."""
    for root in roots:
        if root in protected:
            continue
        if any(root in path.parents for path in protected):
            yield from without((entry for entry in root.iterdir() if not entry.is_symlink()), protected)
        else:
            yield root
