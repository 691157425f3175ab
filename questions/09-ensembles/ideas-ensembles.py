from typing import Any

import numpy as np
from _statements import singles

from grader.questions import Choice

STATEMENTS = {
    "Bagging deep trees mainly lowers their variance.": (True, "Their separate errors partly cancel in the vote."),
    "Boosting stumps can give a model with less bias than any one stump has.": (
        True,
        "Together they can fit shapes that no stump can.",
    ),
    "All else being equal, averaging helps more when the models' errors are less correlated.": (
        True,
        "Only unshared errors cancel.",
    ),
    "About 37% of a large set's examples are missing from a bootstrap sample of the same size.": (
        True,
        "The share tends to $1/e$.",
    ),
    "AdaBoost can give a mislabelled example a very large weight.": (True, "The example is wrong again and again."),
    "The time that a forest takes to predict grows in proportion to its number of trees.": (True, "Every tree votes."),
    "The average of several linear regression models is always linear itself.": (
        True,
        "Its weights are their average.",
    ),
    "The squared error of an average of models never exceeds the average of their squared errors.": (
        True,
        "The square is convex.",
    ),
    "Adding trees to a random forest is a common cause of overfitting.": (False, "More trees only steady the vote."),
    "The error of a majority vote is always at most that of its best voter.": (
        False,
        "Poor voters can outvote a good one.",
    ),
    "AdaBoost has to stop as soon as the ensemble has no training error.": (
        False,
        "It can go on widening the margins.",
    ),
    "An out-of-bag estimate of the error needs a separate validation set.": (False, "It uses only training examples."),
    "The test error of any forest tends to zero as trees are added.": (False, "Bias and noise remain."),
    "AdaBoost needs each weak model to have a weighted error below 0.1.": (False, "It need only beat guessing."),
    "One example can turn up twice in a bootstrap sample, but not three times.": (
        False,
        "Every draw is from the whole set.",
    ),
    "Each model added to an average of independent models of equal variance halves the average's variance.": (
        False,
        "With $T$ models, it is $1/T$ of one model's.",
    ),
}
POOL = singles(STATEMENTS)
METHODS = ["plain bagging", "random forest", "boosting", "stacking"]
CLUES = {
    "Models of one kind are fitted independently to resamples, with no random choice of features, and then vote.": 0,
    "The ordinary tree algorithm is run, unchanged, on many independent samples drawn with replacement.": 0,
    "Trees are grown on resamples, and each split may use only a few features, drawn afresh.": 1,
    "Even the strongest feature is often not on offer at a node, so that the trees differ more.": 1,
    "Models of one kind are fitted in turn, each depending on the results of those before it.": 2,
    "The importance of each training example changes from one model to the next, according to past results.": 2,
    "The predictions of several models become the input features of another model.": 3,
    "A logistic regression learns from held-out predictions how far to trust an SVM, a tree and k-NN.": 3,
}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"statements": POOL.draw(rng), "clue": rng.choice(list(CLUES))}


def solve(statements: list[str], clue: str) -> dict[str, Any]:
    return {
        "true": POOL.answer(statements),
        "method": Choice(METHODS, METHODS[CLUES[clue]]),
        "verdicts": POOL.explained(statements),
    }
