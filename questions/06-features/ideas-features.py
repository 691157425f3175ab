from typing import Any

import numpy as np
from _statements import twins

from grader.questions import Text

# Each true statement has a false twin, and a paper shows at most one of the two.
TWINS = {
    f"{start} {true}.": f"{start} {false}."
    for start, true, false in [
        ("PCA chooses its directions", "without using the labels", "to separate the labels"),
        (
            "If features are not standardised, changing the units of one",
            "can change the principal directions",
            "never changes the principal directions",
        ),
        (
            "On the training data, coordinates on different principal components are always",
            "uncorrelated",
            "independent",
        ),
        (
            "Keeping one more principal component",
            "never raises the reconstruction error",
            "can raise the reconstruction error",
        ),
        ("The direction of lowest variance", "can be the best one for classifying", "is never of use for classifying"),
        (
            "If a feature has zero correlation with the label, it",
            "can still determine the label",
            "must be independent of the label",
        ),
        ("Filters that score each feature on its own", "can keep two copies of one", "never keep two copies of one"),
        (
            "An exhaustive search over all subsets of $d$ features takes a number of fits that is",
            "exponential in $d$",
            "quadratic in $d$",
        ),
        ("Wrapper methods judge features by", "training the model on them", "a statistic that needs no model"),
        ("Choosing features on the test set tends to make the test score", "too optimistic", "too pessimistic"),
        ("Words that are in every document have the", "lowest IDF weight", "highest IDF weight"),
        (
            "Averaging a fixed embedding of each word of a text gives a vector that",
            "ignores the order of the words",
            "records the order of the words",
        ),
        (
            "In a large collection, count vectors of word 3-grams are usually",
            "sparser than those of single words",
            "denser than those of single words",
        ),
        ("Writing a document out twice leaves unchanged its words'", "relative frequencies", "raw counts"),
    ]
}
POOL = twins(TWINS)
TERMS = {
    'What are very common words such as "the" and "of" called, when they are dropped before counting?': [
        "stop words",
        "stop word",
        "stop list",
        "function words",
        "stop word removal",
    ],
    'What is the dictionary form of a word called, such as "mouse" for "mice"?': [
        "lemma",
        "lemmas",
        "lemmata",
        "its lemma",
        "headword",
        "citation form",
        "base form",
        "canonical form",
    ],
    "What is the step called that cuts a text into words or similar units?": [
        "tokenisation",
        "tokenization",
        "tokenising",
        "tokenizing",
        "tokenise",
        "tokenize",
        "word segmentation",
    ],
    "What is the model of a text called that keeps how often each word occurs, but not their order?": [
        "bag of words",
        "bag of words model",
        "BoW",
        "unigram model",
    ],
    "What is subtracting each feature's mean, as PCA does first, called?": [
        "centring",
        "centering",
        "mean centring",
        "mean centering",
        "zero centring",
        "zero centering",
        "centring the data",
        "centering the data",
        "demeaning",
    ],
}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"claims": POOL.draw(rng), "clue": rng.choice(list(TERMS))}


def solve(claims: list[str], clue: str) -> dict[str, Any]:
    return {
        "statements": POOL.answer(claims),
        "term": Text(TERMS[clue]),
        "verdicts": POOL.explained(claims),
    }
