from typing import Any

import numpy as np

from grader.questions import Mistake, Number, follow, require

SETTINGS = [("parts", "faulty"), ("payments", "fraudulent"), ("messages", "spam"), ("samples", "contaminated")]


def draw(rng: np.random.Generator) -> dict[str, Any]:
    things, condition = SETTINGS[rng.integers(len(SETTINGS))]
    positives, negatives = int(rng.choice([40, 50, 60, 80])), int(rng.choice([100, 125, 200]))
    misses, alarms = int(rng.integers(3, 16)), int(rng.integers(15, 36))
    require(alarms > misses + 8)
    return {
        "things": things,
        "condition": condition,
        "total": positives + negatives,
        "positives": positives,
        "flagged": positives - misses + alarms,
        "alarms": alarms,
        "percent": int(rng.choice([4, 5, 8, 10])),
    }


def solve(reference: Any, total: int, positives: int, flagged: int, alarms: int, percent: int) -> dict[str, Any]:
    tp = flagged - alarms
    cells = [total - positives - alarms, alarms, positives - tp, tp]
    y, predicted = np.repeat([0, 0, 1, 1], cells), np.repeat([0, 1, 0, 1], cells)
    matrix, counts = reference.confusion_matrix(y, predicted, 2), reference.confusion_counts(y, predicted)
    precision, recall = reference.precision(counts), reference.recall(counts)
    specificity, f1, share = reference.specificity(counts), reference.f1_score(counts), percent / 100
    hits, false_alarms = share * recall, (1 - share) * reference.false_positive_rate(counts)
    return {
        "matrix": Number(
            matrix,
            places=0,
            mistakes=[
                Mistake("matrix-transposed", matrix.T, "Each row is a true class, not a predicted one."),
                Mistake("positive-first", matrix[::-1, ::-1], "The negative class comes first."),
            ],
        ),
        "rates": Number(
            [precision, recall, specificity],
            follows=follow(
                "[matrix[1][1] / sum(transpose(matrix)[1]), matrix[1][1] / sum(matrix[1]),"
                " matrix[0][0] / sum(matrix[0])]"
            ),
            mistakes=[
                Mistake("precision-is-recall", [recall, precision, specificity], "Precision and recall are swapped."),
                Mistake(
                    "specificity-of-predictions",
                    [precision, recall, counts["tn"] / (total - flagged)],
                    "Specificity is a share of the truly negative examples, not of those predicted negative.",
                ),
            ],
        ),
        "f1": Number(
            f1,
            tolerance=0.0015,
            follows=follow("2 * rates[0] * rates[1] / (rates[0] + rates[1])"),
            mistakes=[
                Mistake("arithmetic-mean", (precision + recall) / 2, "F1 is not the arithmetic mean."),
                Mistake("f1-halved", f1 / 2, "When precision and recall are equal, F1 must equal them too."),
            ],
        ),
        "elsewhere": Number(
            reference.precision({"tp": hits, "fp": false_alarms}),
            places=2,
            follows=follow("p * rates[1] / (p * rates[1] + (1 - p) * (1 - rates[2]))", p=share),
            mistakes=[
                Mistake("precision-unchanged", precision, "Precision depends on how common the positives are."),
                Mistake(
                    "specificity-as-false-alarms",
                    hits / (hits + (1 - share) * specificity),
                    "Specificity is the share of the negatives that are not flagged.",
                ),
            ],
        ),
        "hits": hits,
        "false_alarms": false_alarms,
    }
