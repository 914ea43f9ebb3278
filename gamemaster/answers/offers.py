"""A text that could answer a question."""

from dataclasses import dataclass
from typing import Literal

Source = Literal["fact", "prompt", "button", "tip", "notice", "file", "guide", "manual"]
_KINDS = {"fact": "fact", "guide": "passage", "manual": "passage"}


@dataclass(frozen=True, slots=True)
class Offer:
    """A fact, a few lines of the letter, or a few sentences of a passage."""

    source: Source
    text: str
    topics: tuple[str, ...]  # what the weights know it by
    heading: str = ""
    words: frozenset[str] = frozenset()  # what it accounts for, beside the words of its text
    signs: tuple[str, ...] = ()  # those that only its source can notice

    @property
    def kind(self) -> str:
        """Whether it is a fact, a passage or a line."""
        return _KINDS.get(self.source, "line")
