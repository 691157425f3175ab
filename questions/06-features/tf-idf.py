from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require

WORDS = ["apple", "bridge", "cloud", "garden", "harbour", "lamp", "river", "stone", "train", "window"]
DOCUMENTS = 6


def draw(rng: np.random.Generator) -> dict[str, Any]:
    words = sorted(rng.choice(WORDS, size=3, replace=False).tolist())
    frequencies = rng.choice(np.arange(1, DOCUMENTS - 1), size=3, replace=False)
    present = rng.permuted(np.arange(DOCUMENTS)[:, None] < frequencies, axis=0)
    require(present.any(axis=1).all() and present.sum(axis=1).max() > 1)
    counts = present * rng.integers(1, 5, size=present.shape)
    query = rng.choice(words, size=2, replace=False).tolist()
    return {"words": words, "counts": counts, "document": present.sum(axis=1).argmax(), "query": query}


def solve(reference: Any, words: list[str], counts: np.ndarray, document: int, query: list[str]) -> dict[str, Any]:
    weights = reference.inverse_document_frequency(counts)
    own, asked = counts[document], reference.count_features([query], words)[0]
    vector, direction = reference.tf_idf(np.array([own, asked]), weights)
    weighted = own * weights
    require(vector @ direction > 0.2)
    return {
        "weights": Number(
            weights,
            mistakes=[
                Mistake("idf-base-ten", weights / np.log(10), "The logarithm is the natural one."),
                Mistake(
                    "idf-from-total-counts",
                    np.log((1 + len(counts)) / (1 + counts.sum(axis=0))),
                    "A document that repeats a word is still one document.",
                ),
            ],
        ),
        "vector": Number(
            vector,
            places=2,
            follows=follow("own * weights / norm(own * weights)", own=own),
            mistakes=[
                Mistake("not-scaled", weighted, "The vector does not have length 1 yet."),
                Mistake(
                    "rows-add-to-one", weighted / weighted.sum(), "Entries that add up to 1 are not a length of 1."
                ),
            ],
        ),
        "similarity": Number(
            vector @ direction,
            places=2,
            tolerance=0.013,  # It adds up two rounded entries.
            follows=follow("vector @ (asked * weights) / norm(asked * weights)", asked=asked),
            mistakes=[
                Mistake("query-not-scaled", vector @ (asked * weights), "The query's vector needs length 1 as well."),
            ],
        ),
        "frequencies": np.count_nonzero(counts, axis=0),
        "weighted": weighted,
        "length": np.linalg.norm(weighted),
        "asked": asked,
        "direction": direction,
    }
