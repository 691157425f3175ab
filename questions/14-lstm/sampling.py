import itertools
from typing import Any

import numpy as np
from _cells import batch

from grader.questions import Choice, Mistake, Number, require

TOKENS, END = ("x", "y", "end"), 2  # Not a and b, which could be taken for the letters of options.
ROWS = ((0.1, 0.3, 0.6), (0.2, 0.3, 0.5), (0.1, 0.4, 0.5), (0.1, 0.2, 0.7))
# Every text of three tokens, so that the options point to none of them.
TEXTS = [" ".join(text) for text in itertools.product(TOKENS[:END], TOKENS[:END], TOKENS)]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    p = np.array([rng.permutation(row) for row in rng.choice(ROWS, 3, replace=False)])
    draws = rng.choice(np.arange(5, 100, 10), 3, replace=False) / 100
    return {
        "p": p,
        "words": " ".join([*rng.choice(TOKENS[:END], 2), "end"]),
        "draws": draws,
        "temperature": float(rng.choice([0.5, 2])),
    }


def solve(reference: Any, p: np.ndarray, words: str, draws: np.ndarray, temperature: float) -> dict[str, Any]:
    def row(prefix: list[int]) -> np.ndarray:
        return p[prefix[-1] + 1 if prefix else 0]

    def distribution(prefix: list[int]) -> Any:
        return batch(row(prefix))[0]

    def tempered(by: float) -> np.ndarray:
        return reference.next_token_distribution(lambda _: batch(np.log(p[:1])), [], 0, by).numpy()

    text = [TOKENS.index(word) for word in words.split()]
    score, factors = reference.sequence_log_probability(distribution, text), [row(text[:t])[text[t]] for t in range(3)]
    sample = reference.sample(distribution, [], END, draws.tolist())
    require(len(sample) == len(draws))
    written = [TOKENS[token] for token in sample]
    misread = np.exp(p[0] / temperature)
    return {
        "score": Number(
            score,
            places=2,
            mistakes=[
                Mistake("token-not-scored", score - np.log(factor), "Every token counts, the first and the last too.")
                for factor in (factors[0], factors[-1])
            ]
            + [Mistake("wrong-base", score / np.log(base), "Use the natural logarithm.") for base in (2, 10)],
        ),
        "sampled": Choice([f"*{each}*" for each in TEXTS], f"*{' '.join(written)}*", shuffle=False),
        "tempered": Number(
            tempered(temperature),
            tolerance=0.002,
            mistakes=[
                Mistake("temperature-multiplies", tempered(1 / temperature), "Divide the logits by the temperature."),
                Mistake(
                    "probabilities-as-logits", misread / misread.sum(), "The table holds probabilities, not logits."
                ),
            ],
        ),
        "factors": factors,
        "trace": [(["start", *written][t], row(sample[:t]).cumsum(), word) for t, word in enumerate(written)],
    }
