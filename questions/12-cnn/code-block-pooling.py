from typing import Any

import numpy as np

from grader.questions import Code, Mistake

# Each as source, and as a function of a block's largest and smallest entries.
SUMMARIES = {
    "its largest entry minus its smallest": ("high - low", np.subtract),
    "the mean of its largest and smallest entries": ("(high + low) / 2", lambda high, low: (high + low) / 2),
    "the product of its largest and smallest entries": ("high * low", np.multiply),
}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    rows, columns = rng.choice([2, 3, 4], 2, replace=False)
    return {"rows": rows, "columns": columns, "summary": rng.choice(list(SUMMARIES))}


def solve(reference: Any, rows: int, columns: int, summary: str) -> dict[str, Any]:
    formula, combine = SUMMARIES[summary]

    def arguments(rng: np.random.Generator) -> tuple[np.ndarray]:
        # Blocks at levels of their own, so that some have entries of one sign only.
        levels = np.kron(rng.integers(-6, 7, rng.integers(1, 4, 2)), np.ones((rows, columns)))
        return (levels + rng.integers(-8, 9, levels.shape) / 4,)

    def extremes(image: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        # The reference has one stride for both directions.
        high, negated = reference.pool_forward(np.array([[image, -image]]), (rows, columns), 1)[0][0]
        return high[::rows, ::columns], -negated[::rows, ::columns]

    def from_zero(image: np.ndarray) -> np.ndarray:
        high, low = extremes(image)
        return combine(np.maximum(high, 0), low)

    def consecutive(image: np.ndarray) -> np.ndarray:
        runs = image.reshape(len(image) // rows, -1, rows * columns)
        return combine(runs.max(axis=2), runs.min(axis=2))

    source = f"""
        def pool_blocks(image):
            H, W = image.shape
            blocks = image.reshape(H // {rows}, {rows}, W // {columns}, {columns})
            high, low = blocks.max(axis=(1, 3)), blocks.min(axis=(1, 3))
            return {formula}
    """
    mistakes = [
        Mistake("maximum-starts-at-zero", from_zero, "In a block of negative entries, your largest is 0."),
        Mistake("runs-for-blocks", consecutive, "Your reshape groups entries that follow one another along the rows."),
    ]
    return {
        "function": Code(
            source, arguments=arguments, expected=lambda image: combine(*extremes(image)), mistakes=mistakes
        )
    }
