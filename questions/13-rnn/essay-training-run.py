from typing import Any

import numpy as np

from grader.questions import Mistake, Number, Rubric


def draw(rng: np.random.Generator) -> dict[str, Any]:
    V, spike, usual = int(rng.integers(28, 65)), 20 * int(rng.integers(15, 31)), int(rng.integers(1, 4))
    worst = round(float(np.log(V) + rng.uniform(0.5, 1.6)), 1)
    before, after = np.arange(0, spike + 1, 20), np.arange(spike + 1, 1000, 20)
    falling = 2 + (np.log(V) - 2) * np.exp(-before / 120)
    recovering = 3 + (worst - 3) * np.exp((after[0] - after) / 300)
    return {
        "V": V,
        "rate": float(rng.choice([0.1, 0.2, 0.5])),
        "length": int(rng.choice([100, 150, 200])),
        "curve": np.column_stack([np.append(before, after), np.append(falling, recovering).round(2)]),
        "spike": spike,
        "usual": usual,
        "peak": usual * int(rng.choice([200, 300, 500])),
        "worst": worst,
    }


def solve(V: int, rate: float, length: int, usual: int, peak: int, worst: float) -> dict[str, Any]:
    criteria = {
        "Names an exploding gradient": 1,
        "Each step back multiplies by the recurrent weights and slopes, so growth compounds over the sequence": 1,
        "One huge step threw the weights far off, so what was learnt is lost, or the units are left saturated": 1,
        f"Clips the gradient, with a limit of the order of the usual norm of {usual}, far below {peak}": 1,
        "A much smaller learning rate also shrinks every ordinary step, so training would be far slower": 1,
    }
    model = f"""
        The gradient exploded. Each step back multiplies it by the activation's slopes and by the transposed recurrent
        matrix. Where those factors stretch it step after step, it grows exponentially over the {length} steps.

        That update moved the weights by about {rate * peak:g}, where the usual move is {rate * usual:g}. The gradient
        describes the loss only nearby, so this threw away what had been learnt, and ordinary steps must learn it again.

        Clip the gradient by its global norm, with a limit of about {2 * usual}. Ordinary updates are below that and do
        not change, while the rare huge one keeps its direction and moves the weights by only {2 * rate * usual:g}.

        The smaller learning rate would tame that update too, but every ordinary step would shrink by a factor
        of {peak // usual}, so training would take far longer.
    """
    mistakes = [
        Mistake("ratio-of-losses", worst / np.log(V), "That compares the losses. Turn each into a perplexity first."),
        Mistake("loss-in-bits", 2**worst / V, "The loss is in nats, not in bits."),
    ]
    return {
        "diagnosis": Rubric(criteria, model),
        "perplexity": Number(np.exp(worst) / V, places=2, mistakes=mistakes),
    }
