"""What a question's generator imports."""

from grader.questions.answers import Choice, Choices, Code, Mistake, Number, Rubric, Text, follow
from grader.questions.rejection import largest, require, smallest

__all__ = [
    "Choice",
    "Choices",
    "Code",
    "Mistake",
    "Number",
    "Rubric",
    "Text",
    "follow",
    "largest",
    "require",
    "smallest",
]
