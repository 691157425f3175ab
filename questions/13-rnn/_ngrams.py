"""What the questions on n-gram models share."""

from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow

TOKENS = ("start", "a", "b", "c")
START, V = 0, len(TOKENS)


def bigram_score(reference: Any, counts: dict[Any, np.ndarray], text: list[int], k: float) -> dict[str, Any]:
    """The parts `probabilities` and `perplexity`, and the counts behind them."""
    contexts = [reference.context_of(text[:t], 2, START) for t in range(len(text))]
    pairs = list(zip(contexts, text, strict=True))
    p = np.array([reference.ngram_distribution(counts, context, V, k)[token] for context, token in pairs])
    seen = np.array([counts[context][token] for context, token in pairs])
    totals = np.array([counts[context].sum() for context in contexts])
    perplexity = reference.perplexity(counts, [text], 2, V, START, k)
    added = "Each token of the vocabulary gets the extra count, the start token too. What does that add to a total?"
    return {
        "probabilities": Number(
            p,
            places=4,
            tolerance=0.0002,
            mistakes=[
                Mistake("not-smoothed", seen / totals, "These are the raw frequencies. Smooth the counts first."),
                Mistake("smoothing-added-once", (seen + k) / (totals + k), added),
                Mistake("start-not-in-vocabulary", (seen + k) / (totals + k * (V - 1)), added),
            ],
        ),
        "perplexity": Number(
            perplexity,
            places=2,
            tolerance=0.015,
            follows=follow("exp(-mean(ln(probabilities)))"),
            mistakes=[
                Mistake("not-per-token", 1 / p.prod(), "Perplexity is per token, so allow for the text's length."),
                Mistake("cross-entropy", np.log(perplexity), "That is the mean loss in nats. One step remains."),
                Mistake("probabilities-averaged", 1 / p.mean(), "Average the logarithms, not the probabilities."),
            ],
        ),
        "seen": seen,
        "totals": totals,
    }
