"""How many processes share an exam's work."""

import os


def worker_count(jobs: int | None) -> int:
    """What `--jobs` asked for, or else one for each core that this process may use."""
    return jobs or len(os.sched_getaffinity(0))
