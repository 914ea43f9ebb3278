"""What a receipt adds to the orders that stand: retractions, defaults and warnings."""

from collections.abc import Sequence

from gamemaster.api import Line, Seat
from gamemaster.games.paranoia.check.reactions import open_to, read_reaction
from gamemaster.games.paranoia.components import contraband, rank
from gamemaster.games.paranoia.orders import Orders, Reaction
from gamemaster.games.paranoia.state import State

_DECLINING = ("deny", "stay_out", "cover")


def retractions(view: State, me: Seat, lines: Sequence[Line], orders: Orders) -> list[str]:
    """The lines that only take something back, where the orders and defaults would hide them."""
    reaction, said = orders.reaction or Reaction(), []
    for line in lines:
        if line.kind == "cancel":
            said.append("Cancel what I sent before")
        elif line.kind == "sit_out" and view.phase == "react" and len(lines) > 1:
            said.append("Pass on everything else")
        elif line.kind in _DECLINING and read_reaction(view, me, line, reaction) != reaction:
            said.append(f"{line.text} (replaced where a later line differs)")
    return said


def remarks(view: State, me: Seat, orders: Orders) -> list[str]:
    """What the orders leave to the defaults, and where they court an execution."""
    lines = []
    action = orders.action
    if view.phase == "react":
        lines += _defaults(view, me, orders.reaction or Reaction())
    elif view.phase == "elect":
        lines += [] if orders.voted else ["No vote yet"]
    elif action is None:
        lines.append("No turn action yet")
    elif action.kind == "paperwork" and view.mission == "rations":
        lines.append("Warning: on this mission The Computer executes you for PAPERWORK")
    elif action.kind == "firefight" and action.target is not None:
        clearance = view.team[action.target].clearance
        if not contraband(action.pieces, clearance):
            lines.append(f"Warning: that is no contraband at {rank(clearance)}, so the claim fails")
    if orders.uses_power and view.mission == "prototype":
        lines.append("Warning: on this mission The Computer executes you for using a power")
    return lines


def _defaults(view: State, me: Seat, reaction: Reaction) -> list[str]:
    lines = []
    for number in open_to(view, me, "deny"):
        if view.requests[number - 1].seat != me and number not in reaction.approved:
            lines.append(f"Deny {number}")
    if view.in_charge != me and (lines or reaction.approved):
        lines.append("Your rulings count only if you come to be in charge")
    for number in open_to(view, me, "join"):
        if view.requests[number - 1].seat != me and number not in reaction.joined:
            lines.append(f"Stay out of execution {number}")
    aimed = [aim.number for aim in reaction.aims]
    for number in open_to(view, me, "cover"):
        if number not in aimed:
            lines.append(f"Cover {number}, or shoot back if aimed at first")
    return lines
