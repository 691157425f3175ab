from collections.abc import Callable
from itertools import cycle
from typing import Any

import numpy as np

from grader.questions import Code, Mistake

Tokens = list[str]
SCOPES = {
    "`first`": ("a", lambda a, b: a),
    "`second`": ("b", lambda a, b: b),
    "at least one of them": ("a | b", lambda a, b: a | b),
}
WORDS = ["the", "cat", "dog", "sat", "ran", "on", "a", "mat", "and", "slept"]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"n": rng.integers(2, 5), "scope": rng.choice(list(SCOPES)), "empty": rng.integers(2)}


def solve(reference: Any, n: int, scope: str, empty: int) -> dict[str, Any]:
    source, counted = SCOPES[scope]
    lengths = cycle([(11, 8), (n - 1, 0), (7, 12), (n, n + 3), (0, 6), (6, n - 1), (12, 9), (n + 2, n)])

    def arguments(rng: np.random.Generator) -> tuple[Tokens, Tokens]:
        phrase = rng.choice(WORDS, size=n + 1).tolist()
        texts = [phrase * 2 + rng.choice(WORDS, size=6).tolist(), rng.choice(WORDS, size=2).tolist() + phrase * 4]
        first, second = (text[:length] for text, length in zip(texts, next(lengths), strict=True))
        return first, second

    def measure(runs: Callable[[Tokens], Tokens], size: Callable[..., int] = lambda a, b: 0) -> Callable[..., float]:
        def overlap(first: Tokens, second: Tokens) -> float:
            a, b = set(runs(first)), set(runs(second))
            divisor = size(runs(first), runs(second)) or len(counted(a, b))
            return len(a & b) / divisor if divisor else empty

        return overlap

    def ngrams(tokens: Tokens) -> Tokens:
        return reference.ngrams(tokens, n)

    def with_repeats(a: Tokens, b: Tokens) -> int:
        return len(counted(set(enumerate(a)), set(enumerate(b, len(a)))))

    shifted = ", ".join(["t", *(f"t[{start}:]" for start in range(1, n))])
    return {
        "overlap": Code(
            f"""
            def overlap(first, second):
                a, b = (set(zip({shifted})) for t in (first, second))
                divisor = len({source})
                return len(a & b) / divisor if divisor else {empty}
            """,
            arguments=arguments,
            expected=measure(ngrams),
            cases=8,
            mistakes=[
                Mistake(
                    "last-ngram-missing", measure(lambda t: ngrams(t)[:-1]), "Each document's last run is missing."
                ),
                Mistake("ngrams-do-not-overlap", measure(lambda t: ngrams(t)[::n]), "A run can start at any token."),
                Mistake("repeats-counted", measure(ngrams, with_repeats), "The divisor counts each run only once."),
            ],
        )
    }
