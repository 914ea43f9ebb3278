"""What a mail is read in the light of, and what comes of reading it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

from gamemaster.api import Reading, Refusal, Seat
from gamemaster.games.registry import AnyGame
from gamemaster.orders.lexer import Language
from gamemaster.orders.message import Parsed

if TYPE_CHECKING:
    from gamemaster.understanding.judge import Legal

_MOST_CHOICES = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Asked:
    """What the letter that a mail answers put to its reader."""

    about: Literal["invitation", "roll_call", ""] = ""
    examples: Sequence[str] = ()  # its sample replies, in the order shown
    choices: Sequence[str] = ()  # the mails that it offered, in the order shown
    draft: str = ""  # the mail whose missing piece it asked for
    ask: str = ""  # how it asked for that


@dataclass(frozen=True, slots=True, kw_only=True)
class Situation:
    """All that the writer of a mail may know. It holds none of the state's secrets."""

    languages: Sequence[Language]  # the game's, once it has begun, and last the table's
    legal: Callable[[str], Refusal | None]  # tries table orders, and leaves no trace
    game: AnyGame | None = None  # once it has begun
    view: Any = None
    seat: Seat | None = None
    name: str = ""  # the writer's, which may sign the mail
    table: str = ""  # the name of the game that the mail is for
    tables: Sequence[str] = ()  # the names of other games that the writer could mean
    asked: Asked = Asked()
    sent: Sequence[str] = ()  # the writer's orders since a sealed prompt opened, the latest first


@dataclass(frozen=True, slots=True)
class Choice:
    """A whole mail that the writer may have meant."""

    text: str
    said: Sequence[str]  # the same in plain words, a line an order


@dataclass(frozen=True, slots=True, kw_only=True)
class Interpretation:
    """At most one of `text`, `ask` and `refusals` is set. With none, the mail orders nothing."""

    text: str = ""  # the mail to obey, in the order language
    mended: bool = False  # it is not as it was typed, so the receipt should say it back
    parsed: Parsed | None = None  # `text` parsed, and
    reading: Reading[Any] | None = None  # its game orders checked, so that neither is done twice

    ask: str = ""  # the question to put to the writer
    choices: Sequence[Choice] = ()  # at most three, the best first
    takes_up: bool = False  # `text` or `ask` goes on from our question, whose press goes with it
    is_only_talk: bool = False  # so `ask` just puts our question again
    draft: str = ""  # set if `ask` is for a missing piece; it comes back in `Asked`

    refusals: Sequence[Refusal] = ()

    skipped: Sequence[str] = ()  # chat, and whatever was taken back
    questions: Sequence[str] = ()  # what the writer asks; these change nothing
    supposed: Choice | None = None  # the move that a question is about
    declined: bool = False  # a plain no to our choices or to an invitation
    reaction: bool = False  # a thumbs-up or the like, and nothing else

    def obeying(self, legal: "Legal", *, mended: bool) -> "Interpretation":
        """The same chat and questions, with a mail to obey."""
        return replace(
            self, text=legal.text, mended=mended, parsed=legal.parsed, reading=legal.reading
        )

    def offering(self, choices: Sequence[Choice], lead: str = "") -> "Interpretation":
        """The same chat and questions, with choices to put to the writer."""
        choices = choices[: 1 if _sums_are_like_places(choices[:_MOST_CHOICES]) else _MOST_CHOICES]
        ask = "Which do you mean?" if choices[1:] else "Do you mean this?"
        return replace(self, ask=f"{lead} {ask}".strip(), choices=choices)


def _sums_are_like_places(choices: Sequence[Choice]) -> bool:
    """To "1. Spend 2; 2. Spend 3", a reply of "2" could mean either."""
    words = [" ".join(each.said).split() for each in choices]
    if len(set(map(len, words))) > 1:
        return False
    differing = [column for column in zip(*words, strict=True) if len(set(column)) > 1]
    places = [str(n + 1) for n in range(len(choices))]
    sums = zip(differing[0], places, strict=True) if len(differing) == 1 else ()
    return any(word in places and word != place for word, place in sums)
