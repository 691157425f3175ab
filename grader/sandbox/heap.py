"""How a process's memory is kept. Where the C library or the kernel lacks one of these settings, it does nothing."""

import ctypes

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_LARGEST_ON_HEAP = 32 << 20
_MADV_COLLAPSE, _HUGE_PAGE = 25, 2 << 20

_libc = ctypes.CDLL(None)


def keep_freed_memory() -> None:
    """glibc drifts towards these values by itself. Fixed, page faults are few, and do not depend on what ran before."""
    if hasattr(_libc, "mallopt"):
        _libc.mallopt(_M_MMAP_THRESHOLD, _LARGEST_ON_HEAP)
        _libc.mallopt(_M_TRIM_THRESHOLD, 2 * _LARGEST_ON_HEAP)


def return_freed_memory() -> None:
    if hasattr(_libc, "malloc_trim"):
        _libc.malloc_trim(0)


def use_huge_pages() -> None:
    """A fork copies an entry for each page, and an exit frees it. With PyTorch that is most of a child's cost."""
    with open("/proc/self/maps") as maps:
        regions = [line.split() for line in maps]
    for addresses, permissions, *_, name in regions:
        start, end = (int(address, 16) for address in addresses.split("-"))
        if permissions == "rw-p" and name in ("0", "[heap]") and end - start >= _HUGE_PAGE:
            _libc.madvise(ctypes.c_size_t(start), ctypes.c_size_t(end - start), _MADV_COLLAPSE)
