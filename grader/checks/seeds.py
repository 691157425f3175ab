"""The randomness of one check."""

import functools
import hashlib
import random
import sys
from typing import NamedTuple

import numpy as np


class Seeds(NamedTuple):
    inputs: int  # For the `rng` fixture. Never sent to student code.
    ambient: int  # For the global generators, on both sides.


@functools.lru_cache(maxsize=4096)
def seeds_for(check_id: str, key: bytes) -> Seeds:
    digest = hashlib.blake2b(check_id.encode(), key=key, digest_size=20).digest()
    return Seeds(int.from_bytes(digest[:16], "big"), int.from_bytes(digest[16:], "big"))


def reset_globals(seed: int) -> None:
    """Undo what earlier checks did to the global generators and to autograd's switch."""
    random.seed(seed)
    np.random.seed(seed)
    torch = sys.modules.get("torch")
    if torch:
        torch.default_generator.manual_seed(seed)
        torch.set_grad_enabled(True)
