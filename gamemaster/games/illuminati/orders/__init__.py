"""Orders, once they are understood. Plans and standing orders keep them in the state."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from gamemaster.api import Seat
from gamemaster.games.illuminati.components import Aim, Arrow
from gamemaster.games.illuminati.components.layout import Links
from gamemaster.kit.trades import Terms

Attitude = Literal["for", "against", "neutral"]
Sums = tuple[tuple[str, int], ...]
Topic = Literal["everything", "specials", "money", "goal", "response", "claim"]
Change = Literal["add", "remove", "reverse"]
Comparison = Literal["exactly", "at least", "at most"]

HIGHEST, LOWEST = 10, 2  # where FOR and AGAINST money stops, unless a response says otherwise
FEE = "fee"  # privilege bought with money, where a special's code would stand


@dataclass(frozen=True, slots=True)
class Condition:
    """That a seat has an attitude; or not, all or any of `parts`."""

    op: Literal["is", "not", "and", "or"]
    parts: tuple["Condition", ...] = ()
    seat: Seat = 0
    attitude: Attitude = "neutral"


@dataclass(frozen=True, slots=True)
class Clause:
    """Adds `amount` for each of its conditions that holds. A NEUTRAL's names a side."""

    conditions: tuple[Condition, ...]
    amount: int
    side: Attitude | None = None
    every: bool = False  # it was written "for every ..."


@dataclass(frozen=True, slots=True)
class Response:
    """An attitude to an attack, and the money behind it."""

    attitude: Attitude = "neutral"
    spends: Sums = ()  # from which treasury; "" is the group in the fight, then the Illuminati
    limit: int | None = None
    highest: int = HIGHEST
    lowest: int = LOWEST
    clauses: tuple[Clause, ...] = ()
    call_off: Condition | None = None

    @property
    def base(self) -> int:
        """What is pledged before any clause."""
        return sum(amount for _, amount in self.spends)


@dataclass(frozen=True, slots=True)
class Claim:
    """A statement about a secret of `owner`."""

    owner: Seat
    fact: Literal["special", "money", "total", "goal", "attitude", "pledge"]
    what: str = ""  # a card or an attitude
    comparison: Comparison = "exactly"
    amount: int = 0


@dataclass(frozen=True, slots=True)
class Declare:
    aim: Aim
    leader: str
    target: str
    aides: tuple[str, ...] = ()
    privilege: str = ""  # FEE, or the special to discard
    whisper: bool = False
    figures: Sums = ()  # the player's own working, to be checked
    response: Response | None = None
    armed: tuple[str, ...] = ()
    kind: Literal["declare"] = "declare"


@dataclass(frozen=True, slots=True)
class Place:
    card: str
    master: str = ""  # the leader, if none is named
    arrow: Arrow | None = None  # the first that fits, if none is named
    money: int = 0
    shifts: tuple[tuple[str, Arrow], ...] = ()
    losing: tuple[str, ...] = ()  # groups given up to make room, in a trade
    kind: Literal["place"] = "place"


@dataclass(frozen=True, slots=True)
class Move:
    to: Place
    kind: Literal["move"] = "move"


@dataclass(frozen=True, slots=True)
class Transfer:
    source: str
    to: str
    amount: int
    kind: Literal["transfer"] = "transfer"


@dataclass(frozen=True, slots=True)
class Drop:
    card: str
    kind: Literal["drop"] = "drop"


@dataclass(frozen=True, slots=True)
class Realign:
    change: Change
    alignment: str
    card: str
    kind: Literal["realign"] = "realign"


@dataclass(frozen=True, slots=True)
class Redistribute:
    shares: Sums
    kind: Literal["redistribute"] = "redistribute"


@dataclass(frozen=True, slots=True)
class Rearrange:
    links: Links
    kind: Literal["rearrange"] = "rearrange"


@dataclass(frozen=True, slots=True)
class Plain:
    """An order with nothing more to it."""

    what: Literal["pass", "end turn", "buy a draw", "call off", "cancel plan"]
    kind: Literal["plain"] = "plain"


PASS, END_TURN = Plain("pass"), Plain("end turn")
BUY_A_DRAW, CALL_OFF = Plain("buy a draw"), Plain("call off")


@dataclass(frozen=True, slots=True)
class Play:
    """A special that acts on receipt, with whatever it needs."""

    card: str
    target: str = ""
    rival: Seat | None = None
    to: Place | None = None
    shares: Sums = ()
    kind: Literal["play"] = "play"


@dataclass(frozen=True, slots=True)
class Respond:
    response: Response
    kind: Literal["respond"] = "respond"


@dataclass(frozen=True, slots=True)
class Arm:
    cards: tuple[str, ...]
    armed: bool = True
    kind: Literal["arm"] = "arm"


@dataclass(frozen=True, slots=True)
class Counter:
    """A sealed answer to privilege, or Secrets against a card announced for the attack."""

    how: Literal["cancel", "abolish", "pair", "interfere", "none"]
    cards: tuple[str, ...] = ()
    against: str = ""
    rivals: tuple[Seat, ...] = ()  # whose copy; anyone's, if empty
    kind: Literal["counter"] = "counter"


Occasion = Literal["attack", "defence", "privilege", "secrets", "senate", "tax"]


@dataclass(frozen=True, slots=True)
class Standing:
    """A standing order. Empty `rivals` or `cards` means all, but for the tax."""

    occasion: Occasion
    rivals: tuple[Seat, ...] = ()
    response: Response | None = None
    cards: tuple[str, ...] = ()
    discards: bool = False
    kind: Literal["standing"] = "standing"


@dataclass(frozen=True, slots=True)
class CancelStanding:
    occasion: Occasion | None = None
    rivals: tuple[Seat, ...] = ()
    kind: Literal["cancel_standing"] = "cancel_standing"


@dataclass(frozen=True, slots=True)
class Give:
    receiver: Seat
    money: int = 0
    specials: tuple[str, ...] = ()
    anonymous: bool = False
    kind: Literal["give"] = "give"


@dataclass(frozen=True, slots=True)
class Deal:
    terms: Terms  # empty only to cancel every trade
    how: Literal["trade", "offer", "accept", "decline", "cancel"]
    kind: Literal["deal"] = "deal"


@dataclass(frozen=True, slots=True)
class Berth:
    """Where a group that comes by trade shall go."""

    to: Place
    kind: Literal["berth"] = "berth"


@dataclass(frozen=True, slots=True)
class Allow:
    asker: Seat
    topic: Topic
    card: str = ""  # the one treasury, if not all
    claim: Claim | None = None
    kind: Literal["allow"] = "allow"


@dataclass(frozen=True, slots=True)
class Revoke:
    asker: Seat
    kind: Literal["revoke"] = "revoke"


@dataclass(frozen=True, slots=True)
class Confirm:
    claim: Claim
    kind: Literal["confirm"] = "confirm"


@dataclass(frozen=True, slots=True)
class Choose:
    goal: str
    kind: Literal["choose"] = "choose"


Order = (
    Declare | Place | Move | Transfer | Drop | Realign | Redistribute | Rearrange | Plain | Play
    | Respond | Arm | Counter | Standing | CancelStanding
    | Give | Deal | Berth | Allow | Revoke | Confirm | Choose
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Fork:
    """The two ways that a plan goes on, by the outcome of the attack before it."""

    success: "Plan" = ()
    failure: "Plan" = ()
    kind: Literal["fork"] = "fork"


Plan = tuple[Annotated[Order | Fork, Field(discriminator="kind")], ...]


@dataclass(frozen=True, slots=True)
class Mail:
    """A whole message: what to do now, after the pending attack, and in the next turn."""

    now: tuple[Order, ...] = ()
    plan: Plan | None = None
    next_turn: Plan | None = None
