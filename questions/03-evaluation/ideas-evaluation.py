from typing import Any

import numpy as np
from _statements import twins

from grader.questions import Choice

# Each true statement has a false twin, and a paper shows at most one of the two.
CLAIMS = {
    "Lowering the threshold can never lower the recall.": "Raising the threshold can never lower the precision.",
    "Adding 10 to every score leaves the AUC unchanged.": "Negating every score always leaves the AUC unchanged.",
    "Giving every example the same score results in an AUC of 0.5.": (
        "Giving every example the same score results in an AUC of 0."
    ),
    "The F1 score does not depend on the number of true negatives.": (
        "The F1 score is always the same whichever class is called positive."
    ),
    "The F1 score is never greater than the mean of precision and recall.": (
        "The F1 score is never greater than the smaller of precision and recall."
    ),
    "Specificity and the false positive rate always add up to 1.": (
        "Recall and the false positive rate always add up to 1."
    ),
    "Counting every negative test example twice leaves the ROC curve unchanged.": (
        "Counting every negative test example twice always leaves the precision unchanged."
    ),
    "In regression, the RMSE is never less than the MAE.": "In regression, the MSE is never less than the MAE.",
    "In regression, the RMSE has the same units as the target.": (
        "In regression, the MSE has the same units as the target."
    ),
    "More flexible models usually have less bias and more variance.": (
        "More flexible models usually have more bias and less variance."
    ),
    "More training examples usually reduce a model's variance.": (
        "More training examples usually reduce the noise in each target."
    ),
    "An accuracy of 99% can go together with a recall of 0.": (
        "An accuracy of 99% guarantees a recall of at least 0.5."
    ),
    "Choosing the threshold on the test set tends to make the test result optimistic.": (
        "Choosing the threshold on the test set is harmless if the model itself is not refitted."
    ),
}
POOL = twins(CLAIMS)
NEEDS = {
    "A filter flags spam. Of the messages that it flags, what share really are spam?": "precision",
    "A sensor flags faults. When it raises an alarm, how likely is there to be a fault?": "precision",
    "A scan flags disease. Of the patients who are ill, what share does it flag?": "recall",
    "A bank flags fraud. How likely is a fraudulent payment to be caught?": "recall",
    "A scan flags disease. Of the patients who are healthy, what share does it clear?": "specificity",
    "A filter flags spam. How likely is a genuine message to get through?": "specificity",
    "A bank flags fraud. Of the honest payments, what share does it flag?": "false positive rate",
    "A sensor flags faults. How likely is a sound part to set off the alarm?": "false positive rate",
    "A bank scores payments for fraud. How often does a fraudulent one outscore an honest one?": "AUC",
    "A filter flags spam. What share of all its decisions are right?": "accuracy",
}


def draw(rng: np.random.Generator) -> dict[str, Any]:
    return {"claims": POOL.draw(rng), "need": str(rng.choice(list(NEEDS)))}


def solve(claims: list[str], need: str) -> dict[str, Any]:
    return {
        "true": POOL.answer(claims),
        "measure": Choice(sorted(set(NEEDS.values())), NEEDS[need]),
        "verdicts": POOL.explained(claims),
    }
