"""The typed orders, and their text."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from gamemaster.api import Seat
from gamemaster.games.paranoia.components import Backpack, Pieces, Side, named

if TYPE_CHECKING:
    from gamemaster.games.paranoia.state import State

ActionKind = Literal[
    "paperwork", "draw", "snoop", "frame", "play", "patdown", "accuse", "firefight"
]
REQUESTS = ("patdown", "accuse", "firefight")  # the actions that the others react to


@dataclass(frozen=True, slots=True)
class Action:
    """A turn action."""

    kind: ActionKind
    target: Seat | None = None
    pieces: Pieces = ()  # to return, to plant, to choose from, or claimed
    side: Side = "pocket"
    count: int = 0  # to draw


@dataclass(frozen=True, slots=True)
class Aim:
    number: int
    target: Seat
    if_aimed: bool = False


@dataclass(frozen=True, slots=True)
class Reaction:
    approved: tuple[int, ...] = ()
    joined: tuple[int, ...] = ()
    aims: tuple[Aim, ...] = ()
    yields_to: int | None = None


@dataclass(frozen=True, slots=True)
class Orders:
    """All that a seat has sent and that has yet to happen. Only `fun` outlasts the round."""

    voted: bool = False
    vote: Seat | None = None
    stow: Backpack | None = None
    action: Action | None = None
    uses_power: bool = False
    power_target: Seat | None = None
    reaction: Reaction | None = None
    fun: Seat | None = None


def write(orders: Orders, view: "State") -> str:
    """The mail in which the view's reader gives these orders."""
    passing = ["Pass"] if orders.reaction == Reaction() else []
    return "\n".join([*passing, *describe(view, view.my_seat, orders, brief=True)])


def describe(view: "State", me: Seat, orders: Orders, *, brief: bool = False) -> list[str]:
    """A line for each order: explained for a receipt, or `brief` as a player would type it."""
    names, lines = view.names, []
    if orders.voted:
        lines.append("Abstain" if orders.vote is None else f"Vote {names[orders.vote]}")
    if stow := orders.stow:
        joint = " " if brief else "; "
        lines.append(f"Stow POCKET {named(stow.pocket)}{joint}PACK {named(stow.pack)}")
    if orders.uses_power:
        target = "" if orders.power_target is None else f" on {names[orders.power_target]}"
        lines.append(f"Use {str(view.team[me].power).upper()}{target}")
    if orders.action:
        lines.append(_action(view, orders.action, brief))
    reaction = orders.reaction or Reaction()
    lines += [f"Approve {number}" for number in reaction.approved]
    for number in reaction.joined:
        victim = names[view.requests[number - 1].target]
        lines.append(f"Join {number}" if brief else f"Join {number}: shoot {victim}")
    for aim in reaction.aims:
        condition = (" if aimed at" if brief else ", but only if aimed at") if aim.if_aimed else ""
        lines.append(f"Shoot {names[aim.target]} in firefight {aim.number}{condition}")
    if shots := reaction.yields_to:
        meaning = f"Yield: die if {shots} or more shoot me in an execution"
        lines.append(f"Yield {shots}" if brief else meaning)
    if orders.fun is not None:
        lines.append(f"Most fun: {names[orders.fun]}")
    return lines


def _action(view: "State", action: Action, brief: bool) -> str:
    target = "" if action.target is None else view.names[action.target]
    pieces, side = named(action.pieces), action.side.upper()
    if action.kind == "draw" and brief:
        returning = f" return {named(action.pieces, ' ')}" if action.pieces else ""
        return f"Draw {action.count}{returning}{' into pack' if action.side == 'pack' else ''}"
    returning = f", returning {pieces}" if action.pieces else ""
    return {
        "paperwork": "Paperwork",
        "draw": f"Draw {action.count} as room allows, into the {side} first{returning}",
        "play": f"Play {named(action.pieces, ' or ')}",
        "snoop": f"Snoop {target}" if brief else f"Snoop in {target}'s POCKET",
        "frame": f"Frame {target} with {pieces} in the {side}",
        "patdown": f"Pat down {target}",
        "accuse": f"Accuse {target}",
        "firefight": f"Firefight with {target}, claiming {pieces} in the {side}",
    }[action.kind]
