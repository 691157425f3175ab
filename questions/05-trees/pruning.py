from typing import Any

import numpy as np

from grader.questions import Choice, Mistake, Number, follow, require

# Tests are not named from A, which would clash with the letters of the options.
CHILDREN = {"P": "QR", "Q": "S3", "R": "45", "S": "12"}
NODES = "PQRS12345"
# A row for each node, which marks the leaves at or below it.
BELOW = np.vstack([[1, 1, 1, 1, 1], [1, 1, 1, 0, 0], [0, 0, 0, 1, 1], [1, 1, 0, 0, 0], np.eye(5, dtype=int)])
OUTCOMES = {
    "": "no test",
    "P": "P only",
    "PQ": "P and Q",
    "PQS": "P, Q and S",
    "PR": "P and R",
    "PQR": "P, Q and R",
    "PQRS": "all four tests",
}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    first, second = rng.integers(2, size=2)
    majority = np.array([first, 1 - first, rng.integers(2), second, 1 - second])  # Sister leaves disagree.
    own = np.eye(2, dtype=bool)[majority]
    training = np.where(own, rng.integers(3, 10, size=(5, 2)), rng.integers(0, 3, size=(5, 2)))
    require(np.diff(BELOW @ training).all())
    return {"training": training, "validation": rng.integers(0, 6, size=(5, 2)) + own}


def solve(reference: Any, training: np.ndarray, validation: np.ndarray) -> dict[str, Any]:
    labels, reaching = (BELOW @ training).argmax(axis=1), BELOW @ validation
    errors = reaching[range(len(NODES)), 1 - labels]
    replaced, leaf_errors = errors[:4], errors[4:]

    def grown(name: str) -> dict[str, Any]:
        """The one feature is the number of the leaf that a row reaches."""
        node = {"name": name, "value": labels[NODES.index(name)]}
        if name not in CHILDREN:
            return node
        left, right = CHILDREN[name]
        threshold = np.flatnonzero(BELOW[NODES.index(left)]).max()
        return node | {"feature": 0, "threshold": threshold, "children": {"<=": grown(left), ">": grown(right)}}

    def tests_in(node: dict[str, Any]) -> str:
        return node["name"] + "".join(map(tests_in, node["children"].values())) if "children" in node else ""

    leaf, y = np.divmod(np.repeat(np.arange(10), validation.ravel()), 2)
    tree = reference.prune(grown("P"), leaf[:, None], y)

    def as_test(name: str) -> str:
        return " + ".join(map(fewest, CHILDREN[name]))

    def fewest(name: str) -> str:
        """As a formula in the student's own answers."""
        if name in CHILDREN:
            return f"minimum(replaced[{NODES.index(name)}], {as_test(name)})"
        return str(errors[NODES.index(name)])

    p, q, r, s = (f"({as_test(name)} < replaced[{at}])" for at, name in enumerate(CHILDREN))
    best = dict(zip(NODES, errors, strict=True))
    as_tests = {}
    for name in "SRQP":
        as_tests[name] = sum(best[child] for child in CHILDREN[name])
        best[name] = min(best[name], as_tests[name])
    return {
        "full": Number(leaf_errors.sum(), places=0),
        "replaced": Number(
            replaced,
            places=0,
            mistakes=[
                Mistake(
                    "labels-from-validation",
                    reaching[:4].min(axis=1),
                    "The validation examples only judge a leaf. Its label comes from the training examples.",
                )
            ],
        ),
        "kept": Choice(
            list(OUTCOMES.values()),
            OUTCOMES["".join(sorted(tests_in(tree)))],
            shuffle=False,
            follows=follow(f"{p} * (1 + {q} * (1 + {s}) + 3 * {r})"),
        ),
        "pruned": Number(np.sum(reference.predict(tree, leaf[:, None]) != y), places=0, follows=follow(fewest("P"))),
        "predicted": [["yes", "no"][label] for label in labels],
        "leaf_errors": leaf_errors,
        "as_tests": [as_tests[name] for name in CHILDREN],
    }
