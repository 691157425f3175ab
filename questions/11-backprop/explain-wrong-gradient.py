from typing import Any

import numpy as np

from grader.questions import Rubric, require


def draw(rng: np.random.Generator, reference: Any) -> dict[str, Any]:
    x, exponent, factor = rng.integers([2, 2, 3], [6, 4, 10]).tolist()
    shares = [reference.dual_power((x, 1), exponent)[1], factor]
    require(shares[0] != factor)
    return {"x": x, "exponent": exponent, "factor": factor, "reported": rng.choice(shares)}


def solve(reference: Any, x: int, exponent: int, factor: int, reported: int) -> dict[str, Any]:
    _, through_power = reference.dual_power((x, 1), exponent)
    total, term = through_power + factor, "linear term" if reported == factor else "power"
    criteria = [
        f"Gives the derivative {total}",
        f"Says that {reported} is the share through the {term} alone",
        "Says that a node keeps only one share (it is overwritten, or later ones are ignored), and must add them up",
        "Says that the first function uses each node once, so none gets a second share",
    ]
    model = (
        f"The derivative is {through_power} through the power plus {factor} through the linear term, which makes "
        f"{total}. The reported {reported} is the share through the {term} alone. So a node that is used twice keeps "
        "only one share of its gradient, as when each is assigned over the last. The engine must add every share to "
        "what the node already holds. The first function is a chain in which each node is used once, so no second "
        "share ever arrives."
    )
    return {"diagnosis": Rubric(dict.fromkeys(criteria, 1), model)}
