from typing import Any

import numpy as np

from grader.questions import Mistake, Number, require


def draw(rng: np.random.Generator, reference: Any) -> dict[str, Any]:
    samples = np.sort(reference.bootstrap_samples(6, 5, rng.integers(2**32)))
    y = rng.permutation([0, 0, 0, 1, 1, 1])
    unseen = np.array([reference.out_of_bag(sample, 6) for sample in samples])
    votes = y ^ (rng.random((5, 6)) < np.where(unseen, 0.45, 0.1))
    listed = [", ".join(map(str, sample + 1)) for sample in samples]
    return {"samples": samples, "listed": listed, "votes": votes, "y": y, "size": rng.integers(4, 13)}


def solve(reference: Any, samples: np.ndarray, votes: np.ndarray, y: np.ndarray, size: int) -> dict[str, Any]:
    unseen = np.array([reference.out_of_bag(sample, len(y)) for sample in samples])
    error = reference.out_of_bag_error(votes, y, samples)
    require(0 < error < 1)
    ballots = [column[may_vote] for column, may_vote in zip(votes.T, unseen.T, strict=True)]
    missed = (1 - 1 / size) ** size
    return {
        "voters": Number(
            unseen.sum(axis=0),
            places=0,
            mistakes=[
                Mistake("in-the-bag", (~unseen).sum(axis=0), "You count the models that were fitted on the example.")
            ],
        ),
        "error": Number(
            error,
            places=2,
            mistakes=[
                Mistake(
                    "everyone-votes",
                    np.mean(reference.majority_vote(votes) != y),
                    "This is the training error. A model may not vote on an example that it was fitted on.",
                )
            ],
        ),
        "distinct": Number(
            size * (1 - missed),
            places=2,
            mistakes=[
                Mistake("left-out-counted", size * missed, "This is how many examples the sample lacks."),
                Mistake("limit-used", size * (1 - np.exp(-1)), "That share holds only in the limit of a large set."),
                Mistake("share-for-count", 1 - missed, "This is a share of the examples, and not their number."),
            ],
        ),
        "names": [", ".join(np.array(list("ABCDE"))[may_vote]) or "none" for may_vote in unseen.T],
        "ballots": [", ".join(map(str, ballot)) or "none" for ballot in ballots],
        "winners": [reference.majority_vote(ballot[:, None])[0] if len(ballot) else "none" for ballot in ballots],
        "missed": missed,
    }
