"""The part "Which of these statements are true?", for each way in which a question lists its statements."""

from collections.abc import Iterable

import numpy as np

from grader.questions import Choices

Verdicts = dict[str, tuple[bool, str]]  # For each statement, whether it is true and what the solution adds.


class Statements:
    """A paper shows at most one statement of a group, since a false twin would give the true one away."""

    def __init__(self, groups: Iterable[Verdicts]) -> None:
        self._groups = list(groups)
        self.verdicts = {text: verdict for group in self._groups for text, verdict in group.items()}

    def draw(self, rng: np.random.Generator, count: int = 4) -> list[str]:
        chosen = rng.choice(len(self._groups), count, replace=False)
        return [str(rng.choice(list(self._groups[at]))) for at in chosen]

    def answer(self, drawn: list[str]) -> Choices:
        return Choices(drawn, [text for text in drawn if self.verdicts[text][0]])

    def explained(self, drawn: list[str]) -> str:
        """A Markdown list, for the solution."""
        return "\n".join("- {} **{}.** {}".format(text, *self.verdicts[text]).rstrip() for text in drawn)


def singles(verdicts: Verdicts) -> Statements:
    return Statements({text: verdict} for text, verdict in verdicts.items())


def twins(false_of: dict[str, str]) -> Statements:
    return Statements({true: (True, ""), false: (False, f"True instead: {true}")} for true, false in false_of.items())


def twins_with_reasons(pairs: Iterable[tuple[str, str, str]]) -> Statements:
    return Statements({true: (True, why), false: (False, why)} for true, false, why in pairs)
