"""The contract between a game's rules and the referee."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, Generic, TypeVar, cast

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from gamemaster.api.advice import Standing, Suggestion
from gamemaster.api.chance import Chance
from gamemaster.api.lines import Line, Reading, Refusal
from gamemaster.api.names import Names
from gamemaster.api.phrasing import Phrasing
from gamemaster.api.play import Manner, Prompt, Result, Role, Seat, Seated, Step
from gamemaster.api.position_files import NOT_PRINTED, read_json, unknown_fields

Json = Any
State = TypeVar("State", bound=Seated)
View = TypeVar("View", bound=Seated)
Orders = TypeVar("Orders")


class Options(BaseModel):
    """The base of a game's options. Give each field a default and a description."""

    model_config = ConfigDict(frozen=True, extra="forbid")


@dataclass(frozen=True, kw_only=True)
class Spec:
    """What the referee needs to know about a game before playing it."""

    name: str  # as typed in commands: "time-cube"
    title: str  # as printed: "Time Cube"
    seats: range
    state: type[Seated]
    grammar: Path  # starts at the rule `order`, and at `adjustment` for a host's corrections
    templates: Path
    guide: Path | None = None  # Markdown; RULES sends it, and HELP with an order quotes it
    version: int = 1  # raise it when the stored state changes shape, and write `upgrade`
    options: type[Options] = Options
    terms: Mapping[str, str] = field(default_factory=dict)  # {"SQUARE": "a square, such as c2"}
    fillers: frozenset[str] = frozenset()  # words that never matter, such as "mb"
    prompts: Sequence[str] = ()  # the kinds whose days a table may set one by one
    adjustments: Sequence[str] = ()  # the forms that `adjust` reads, shown to a host who errs
    vocabulary: Mapping[str, Names] = field(default_factory=dict)  # if it never changes in play
    lore: Mapping[str, Any] = field(default_factory=dict)


class Game(ABC, Generic[State, View, Orders]):
    """Pure rules: no I/O, no clock, and no change to a state once it has been returned."""

    spec: Spec

    @abstractmethod
    def start(self, names: Sequence[str], options: Any, chance: Chance) -> Step[State]:
        """Set up, and play on to the first prompt. `options` is an instance of `spec.options`."""

    @abstractmethod
    def view(self, state: State, seat: Seat | None) -> View:
        """All that this seat may know, and nothing more; None is the public."""

    @abstractmethod
    def check(self, view: View, lines: Sequence[Line]) -> Reading[Orders]:
        """Read a whole message, or raise Refusal. It sees the view alone, so it cannot leak."""

    @abstractmethod
    def apply(self, state: State, seat: Seat, orders: Orders, chance: Chance) -> Step[State]:
        """Carry out checked orders. Never refuses: what is now impossible yields an event."""

    @abstractmethod
    def prompts(self, state: State) -> Sequence[Prompt]:
        """What is open now. Somebody is asked something until the game is over."""

    @abstractmethod
    def close(self, state: State, prompt: Prompt, chance: Chance) -> Step[State]:
        """End a prompt: all have answered, or time is up and silence takes its default."""

    @abstractmethod
    def resign(self, state: State, seat: Seat, chance: Chance) -> Step[State]:
        """Take a seat out of the game, at any moment."""

    @abstractmethod
    def result(self, state: State) -> Result | None:
        """How the game ended, once it has."""

    @abstractmethod
    def examples(self, view: View) -> Sequence[str]:
        """Whole mails that are legal now, the likeliest first, for letters and links."""

    @abstractmethod
    def bot(self, view: View, rng: Random) -> str:
        """A mail that answers all that this seat is asked, or gets nearer to it."""

    @abstractmethod
    def roles(self, state: State) -> Sequence[Role]:
        """What each seat is called, and whether it is still in. A player's own name also works."""

    def suggestions(self, view: View) -> Sequence[Suggestion]:
        """Moves worth making now, the best first. A letter's buttons show them."""
        return [Suggestion(text) for text in self.examples(view)]

    def standings(self, view: View) -> Sequence[Standing]:
        """How near each seat is to winning, as far as this view shows."""
        return ()

    def spell_out(self, text: str) -> str:
        """The game's own words with a full name for each abbreviation, as letters show them."""
        return text

    def bot_as(self, view: View, rng: Random, manner: Manner) -> str:
        """The bot's mail in one of its manners. The referee's bots write with this."""
        return self.bot(view, rng)

    def awaited(self, state: State) -> Sequence[Seat]:
        """The seats that have an offer to answer. Their bots write at once, though not asked."""
        return ()

    def small_talk(self, view: View, author: Seat | None) -> str:
        """A sentence for a bot's answer to press, from the public view. None: it was unsigned."""
        return ""

    def vocabulary(self, view: View) -> Mapping[str, Names]:
        """The names behind each terminal that the grammar declares. SEAT needs none."""
        return self.spec.vocabulary

    def phrasing(self, view: View) -> Phrasing | None:
        """How this seat's orders may be put in ordinary words."""
        return None

    def is_irreversible(self, lines: Sequence[Line]) -> bool:
        """Whether these orders give something away for good, and so are confirmed if in doubt."""
        return False

    def misleads(self, line: Line) -> bool:
        """Whether a line parses as what its writer seldom wants, and so is read as loose words."""
        return False

    def lore(self) -> Mapping[str, Any]:
        """Fixed public data and functions for the templates, such as the cards."""
        return self.spec.lore

    def rename(self, state: State, seat: Seat, name: str) -> State:
        """The same position, with another player in this seat."""
        return replace(state, names=(*state.names[:seat], name, *state.names[seat + 1 :]))

    def reshuffle(self, state: State, chance: Chance) -> State:
        """Shuffle whatever nobody has seen yet, after a rollback."""
        return state

    def adjust(self, state: State, line: Line) -> Step[State]:
        """Make a host's correction and announce it. A Refusal may rest on public facts alone."""
        raise Refusal(f"{self.spec.title} has no corrections. ROLLBACK undoes a step.", line)

    def upgrade(self, stored: Json, version: int) -> Json:
        """Turn a state stored at `version` into one of `version + 1`."""
        raise ValueError(f"{self.spec.title} cannot upgrade a state of version {version}")

    def save(self, state: State) -> str:
        """The state as JSON."""
        return self._adapter.dump_json(state).decode()

    def restore(self, stored: str, version: int) -> State:
        """A state from JSON that this version of the game, or an earlier one, saved."""
        if version > self.spec.version:
            raise ValueError(f"this {self.spec.title} game was saved by a newer release")
        for old in range(version, self.spec.version):
            stored = json.dumps(self.upgrade(json.loads(stored), old))
        return self._adapter.validate_json(stored)

    def print_position(self, state: State) -> str:
        """The full position, secrets included, as `load_position` reads it."""
        saved = {"game": self.spec.name, "version": self.spec.version}
        return json.dumps(saved | {"state": json.loads(self.save(state))}, indent=1) + "\n"

    def load_position(
        self, text: str, names: Sequence[str], options: Any, chance: Chance
    ) -> Step[State]:
        """Start from a position, or raise Refusal saying why it is impossible."""
        try:
            saved = read_json(text)
            if saved["game"] != self.spec.name:
                raise Refusal(f"this is a position of {saved['game']}, not of {self.spec.name}")
            version = int(saved["version"])
            state = self.restore(json.dumps(saved["state"]), version)
        except ValidationError as error:
            fault = error.errors()[0]
            raise Refusal(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}") from error
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise Refusal(f"{NOT_PRINTED}: {cause}") from error
        if version == self.spec.version:
            for unknown in unknown_fields(saved["state"], json.loads(self.save(state))):
                raise Refusal(f"`{unknown}` is no field of {self.spec.title}. Check its spelling")
        if len(state.names) != len(names):
            raise Refusal(f"the position has {len(state.names)} seats, for {len(names)} players")
        state = replace(state, names=tuple(names))
        self.check_position(state)
        return Step(state)

    def check_position(self, state: State) -> None:
        """Raise Refusal if a position that `load_position` has read could not arise in play."""

    def has_fixed_dice(self, state: State) -> bool:
        """Whether a position has laid down rolls or cards to come. The table is told."""
        return False

    @cached_property
    def _adapter(self) -> TypeAdapter[State]:
        return TypeAdapter(cast("type[State]", self.spec.state))
