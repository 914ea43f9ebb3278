"""All that an answer may rest on. Nothing here is hidden from the asker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gamemaster.api import Prompt
from gamemaster.games.registry import AnyGame
from gamemaster.notices.templates import Templates
from gamemaster.notices.window import Window
from gamemaster.orders.lexer import Language


@dataclass(frozen=True, slots=True)
class Due:
    """An open prompt that asks somebody, and its deadline in the asker's words."""

    prompt: Prompt  # if it is sealed, `answered` holds no seat but the asker's
    deadline: str


@dataclass(frozen=True, kw_only=True)
class Known:
    """Outside a game there are only the templates. Before the start there is no window."""

    templates: Templates
    game: AnyGame | None = None
    table: str = ""  # the game's name: "friday"
    stage: str = ""  # the value of a `Stage`
    players: Sequence[str] = ()  # their own names, by seat
    size: int = 0  # how many seats there are
    host: str = ""  # the host's name, or the address if the asker has been shown it
    pitch: str = ""  # before the start, what the game is
    seat: int | None = None
    options: Mapping[str, Any] = field(default_factory=dict)  # the table's and the game's
    window: Window | None = None
    language: Language | None = None  # the game's, with the names that the asker knows
    winners: Sequence[int] = ()
    by_bots: Sequence[int] = ()  # the winning seats that a bot held for a player
    prompts: Sequence[Due] = ()  # empty unless the game is running


@dataclass(frozen=True, slots=True)
class Answer:
    """If nothing was `found`, the text says so, and points to the nearest passage."""

    text: str
    found: bool = True
    is_fact: bool = False  # it is of this position, and no passage
