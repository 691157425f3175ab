import itertools
from typing import Any

import numpy as np
from _ngrams import START, TOKENS, V, bigram_score

from grader.questions import Choice, Mistake, Number, follow, require, smallest

MODELS = {1: "The unigram model.", 2: "The bigram model.", 3: "The trigram model."}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    motif = rng.permutation([*TOKENS[1:], rng.choice(TOKENS[1:])])  # So that context sometimes helps.

    def text(length: int) -> str:
        repeated = np.resize(np.roll(motif, rng.integers(2)), length)
        return " ".join(np.where(rng.random(length) < 0.3, rng.choice(TOKENS[1:], length), repeated))

    *training, held_out = map(text, (6, 5, 6, 4))
    require(not any(one.startswith(other) for one, other in itertools.permutations(training, 2)))
    require(all(any(word in words[:-1] for words in training) for word in TOKENS[1:]))
    return {"training": training, "held_out": held_out, "k": float(rng.choice([0.5, 1]))}


def solve(reference: Any, training: list[str], held_out: str, k: float) -> dict[str, Any]:
    *texts, text = ([TOKENS.index(word) for word in words.split()] for words in [*training, held_out])
    counts = {n: reference.count_ngrams(texts, n, V, START) for n in MODELS}
    perplexities = {n: reference.perplexity(counts[n], [text], n, V, START, k) for n in MODELS}
    joined = reference.count_ngrams([np.concatenate(texts).tolist()], 2, V, START)

    def as_table(bigrams: dict[Any, np.ndarray]) -> np.ndarray:
        return np.array([bigrams[token,][1:] for token in range(V)])

    def fraction(n: int, t: int) -> str:
        row = counts[n].get(reference.context_of(text[:t], n, START), np.zeros(V))
        return f"{row[text[t]] + k:g} / {row.sum() + V * k:g}"

    def perplexity_of(n: int) -> Number:
        slip = Mistake("cross-entropy", np.log(perplexities[n]), "That is the mean loss in nats. One step remains.")
        return Number(perplexities[n], places=2, tolerance=0.015, mistakes=[slip])

    score = bigram_score(reference, counts[2], text, k)
    cells = [(row, token - 1) for row, token in zip([START, *text], text, strict=False)]
    terms = (f"(counts[{row}][{column}] + k) / (sum(counts[{row}]) + {V} * k)" for row, column in cells)
    score["probabilities"].follows = follow(f"[{', '.join(terms)}]", k=k)
    return score | {
        "counts": Number(
            as_table(counts[2]),
            places=0,
            mistakes=[
                Mistake("texts-run-together", as_table(joined), "Each text begins afresh, from the start token.")
            ],
        ),
        "unigram": perplexity_of(1),
        "trigram": perplexity_of(3),
        "best": Choice(
            list(MODELS.values()),
            MODELS[smallest(perplexities, 0.05)],
            shuffle=False,
            follows=follow("argmin([unigram, perplexity, trigram])"),
        ),
        "fractions": [[fraction(n, t) for t in range(len(text))] for n in MODELS],
    }
