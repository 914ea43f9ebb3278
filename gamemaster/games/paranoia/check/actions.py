"""Checking turn actions, stowing and powers against the sender's view."""

from dataclasses import replace
from typing import cast

from gamemaster.api import Line, Refusal, Seat
from gamemaster.games.paranoia.components import (
    AIMED_POWERS,
    COLOURS,
    COMPARTMENT,
    Backpack,
    Pieces,
    Side,
    named,
    rank,
)
from gamemaster.games.paranoia.orders import Action, ActionKind, Orders
from gamemaster.games.paranoia.state import State
from gamemaster.kit.cards import holds, without


def read_action(view: State, me: Seat, line: Line) -> Action:
    """A turn action, as far as it can be judged before its slot."""
    if line.kind == "sit_out" and view.mission == "rations":
        raise Refusal(
            "Passing is PAPERWORK, and on this mission The Computer executes anyone who orders "
            "it. SNOOP is harmless. If you do mean it, write PAPERWORK.",
            line,
        )
    if line.kind in ("sit_out", "paperwork"):
        return Action("paperwork")
    if line.kind == "draw":
        return _draw(view, me, line)
    if line.kind == "play":
        return _play(view, me, line)
    if line.kind == "firefight" and not view.firefights:
        raise Refusal("This game has no firefights. Write ACCUSE and a name instead.", line)
    target = read_target(view, me, line, view.targets(me))
    pieces = tuple(line.values("COLOUR"))
    if line.kind == "frame":
        member = view.team[me]
        _check_held(view, me, line)
        if pieces[0] not in member.contraband:
            raise Refusal(
                f"You can plant only a piece above your clearance, {rank(member.clearance)}. "
                f"Your contraband: {named(member.contraband)}.",
                line,
                line.tokens("COLOUR")[0],
            )
    return Action(cast(ActionKind, line.kind), target, pieces, _side(line))


def read_target(view: State, me: Seat, line: Line, allowed: list[Seat]) -> Seat:
    """The seat that the line names, which must be one of those allowed."""
    (token,) = line.tokens("SEAT")
    target = int(token)
    if target != me and target in allowed:
        return target
    name = view.names[target]
    if target == me:
        fault = "You cannot choose yourself."
    elif view.team[target].clones:
        fault = f"{name} is dead, and will not be back in time."
    else:
        fault = f"{name} is out of the game."
    others = " or ".join(view.names[seat] for seat in allowed if seat != me)
    advice = f"Choose {others}." if others else "There is nobody to choose: leave this line out."
    raise Refusal(f"{fault} {advice}", line, token)


def read_power(view: State, me: Seat, line: Line, orders: Orders) -> Orders:
    """The orders with the seat's mutant power added."""
    member = view.team[me]
    if member.power is None:
        raise Refusal("This game has no mutant powers. Leave this line out.", line)
    name = member.power.upper()
    if member.power_used:
        raise Refusal(f"This clone has used its {name}. Your next clone gets a new power.", line)
    for token in line.tokens("MUTATION", "RAY"):
        if (str(token) if token.type == "MUTATION" else "xray") != member.power:
            raise Refusal(f"Your power is {name}. Write {name}, or just POWER.", line, token)
    aimed = member.power in AIMED_POWERS
    if aimed != bool(line.tokens("SEAT")):
        advice = f"needs a target: write {name} and a name" if aimed else "takes no target"
        raise Refusal(f"{name} {advice}.", line, line.token("SEAT"))
    if member.power == "pull" and not member.backpack.room:
        raise Refusal("You have no room for another piece. Make room first, and PULL later.", line)
    target = read_target(view, me, line, view.living) if aimed else None
    return replace(orders, uses_power=True, power_target=target)


def read_stow(view: State, me: Seat, line: Line, backpack: Backpack) -> Backpack:
    """The backpack rearranged: wholly if both sides are named, else by moving those pieces."""
    _check_held(view, me, line)
    if not backpack.pieces:
        raise Refusal("You hold nothing to stow. DRAW gets you pieces.", line)
    listed: dict[Side, Pieces] = {}
    for part in line.parts("side_first", "side_last"):
        listed[_side(part)] = listed.get(_side(part), ()) + tuple(part.values("COLOUR"))
    for side, pieces in listed.items():
        if len(pieces) > backpack.most:
            reason = f"The {side.upper()} takes two pieces. Put the rest in the other side."
            raise Refusal(reason, line)
    side, moved = next(iter(listed.items()))
    if len(listed) == 1 and moved:
        return backpack.moving(moved, side)
    stowed = Backpack(listed.get("pocket", ()), listed.get("pack", ()))
    if left := without(backpack.pieces, *stowed.pieces):
        raise Refusal(f"Say where every piece goes. You have left out: {named(left)}.", line)
    return stowed


def _draw(view: State, me: Seat, line: Line) -> Action:
    returned = tuple(line.values("COLOUR"))
    _check_held(view, me, line)
    if len(returned) > COMPARTMENT:
        raise Refusal("You may return two pieces at most.", line, line.tokens("COLOUR")[2])
    (count,) = line.numbers() or [COMPARTMENT]
    if count > COMPARTMENT or not (count or returned):
        raise Refusal("Write DRAW 1 or DRAW 2.", line, line.token("NUMBER"))
    member = view.team[me]
    may_digest = member.power == "digest" and not member.power_used
    if not (returned or member.backpack.room or may_digest):
        spare = named(member.backpack.pieces[:2], " ")
        raise Refusal(f"Your backpack is full. Hand pieces in, as in: Draw 2 return {spare}", line)
    return Action("draw", pieces=returned, side=_side(line), count=count)


def _play(view: State, me: Seat, line: Line) -> Action:
    held = view.team[me].backpack.pieces
    useful = [piece for piece in dict.fromkeys(held) if piece in view.needed]
    advice = f"You can play {named(useful, ' or ')}." if useful else "DRAW for a piece it needs."
    for token in line.tokens("COLOUR"):
        if token not in held:
            raise Refusal(f"You hold no {COLOURS[token]} piece. {advice}", line, token)
        if token not in view.needed:
            reason = f"The mission needs {named(view.needed)}, but no {COLOURS[token]}. {advice}"
            raise Refusal(reason, line, token)
    return Action("play", pieces=tuple(dict.fromkeys(line.values("COLOUR"))))


def _check_held(view: State, me: Seat, line: Line) -> None:
    held = view.team[me].backpack.pieces
    tokens = line.tokens("COLOUR")
    for count, token in enumerate(tokens, 1):
        if not holds(held, map(str, tokens[:count])):
            fault = f"You hold no {'more ' if token in held else ''}{COLOURS[token]}."
            raise Refusal(f"{fault} You hold: {named(held)}.", line, token)


def _side(line: Line) -> Side:
    return "pack" if "pack" in line.values("SIDE") else "pocket"
