from typing import Any

import numpy as np
from _cells import draw_step, lstm_step


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return draw_step(rng)


def solve(reference: Any, rows: np.ndarray, x: float, h: float, c: float) -> dict[str, Any]:
    return lstm_step(reference, rows, x, h, c)
