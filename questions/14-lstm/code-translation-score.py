import math
from typing import Any

import numpy as np

from grader.questions import Code, Mistake

LOGARITHMS = {"e": ("np.log", math.e), "2": ("np.log2", 2), "10": ("np.log10", 10)}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    power = float(rng.choice([0.5, 0.6, 0.7, 0.8]))
    return {"end": rng.integers(4), "base": str(rng.choice(list(LOGARITHMS))), "power": power}


def solve(reference: Any, end: int, base: str, power: float) -> dict[str, Any]:
    logarithm, radix = LOGARITHMS[base]

    def arguments(rng: np.random.Generator) -> tuple[np.ndarray, list[int]]:
        T, V = rng.integers(4, 9), rng.integers(4, 7)
        tokens, counts = rng.integers(V, size=T), rng.integers(1, 10, (T, V))
        tokens[rng.integers(1, T, 2)] = end
        return counts / counts.sum(axis=1, keepdims=True), tokens.tolist()

    def score(p: np.ndarray, tokens: list[int], n: int, exponent: float = power) -> float:
        nats = reference.sequence_log_probability(lambda prefix: p[len(prefix)], tokens[:n])
        return nats / math.log(radix) / max(n, 1) ** exponent

    solution = f"""
        def translation_score(p, tokens):
            n = tokens.index({end}) + 1
            chosen = p[np.arange(n), tokens[:n]]
            return {logarithm}(chosen).sum() / n**{power}
    """
    mistakes = {
        "padding-scored": (lambda p, t: score(p, t, len(t)), "What follows the first end token does not count."),
        "end-token-dropped": (lambda p, t: score(p, t, t.index(end)), "The end token is part of the translation."),
        "plain-mean": (lambda p, t: score(p, t, t.index(end) + 1, 1), "Divide by the stated power of the length."),
    }
    return {
        "function": Code(
            solution,
            arguments=arguments,
            expected=lambda p, tokens: score(p, tokens, tokens.index(end) + 1),
            cases=8,
            mistakes=[Mistake(name, *rest) for name, rest in mistakes.items()],
        )
    }
