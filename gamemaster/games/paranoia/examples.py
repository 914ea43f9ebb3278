"""The buttons in a seat's letters: the bot's ideas, in words."""

from collections.abc import Iterator
from dataclasses import replace

from gamemaster.api import Seat, Suggestion
from gamemaster.games.paranoia import bot
from gamemaster.games.paranoia.check.reactions import open_to
from gamemaster.games.paranoia.components import POWERS, RED, named
from gamemaster.games.paranoia.orders import Action, Aim, Orders, Reaction, write
from gamemaster.games.paranoia.state import State

_MOST = 3  # kinds of turn action


def suggestions(view: State) -> list[Suggestion]:
    """Moves worth making, the best first."""
    me = view.me
    if me is None or view.phase == "over" or not view.team[me].alive:
        return []
    return list({"elect": _votes, "act": _actions, "react": _reactions}[view.phase](view, me))


def _votes(view: State, me: Seat) -> Iterator[Suggestion]:
    yield Suggestion("Vote for myself", "Vote for yourself", reason="A tie is settled by lot.")
    for seat in view.rivals(me):
        yield Suggestion(write(Orders(voted=True, vote=seat), view), f"Vote for {view.names[seat]}")


def _actions(view: State, me: Seat) -> Iterator[Suggestion]:
    best: dict[str, bot.Idea] = {}
    for idea in bot.ideas(view, me):
        best.setdefault(idea.action.kind, idea)
    ideas, stow = list(best.values())[:_MOST], bot.stow(view, me)
    for idea in ideas:
        label, reason = _action_in_words(view, me, idea.action)
        if stow and idea is ideas[0]:
            reason += " Each button also moves contraband to your POCKET."
        text = write(Orders(stow=stow, action=idea.action), view)
        yield Suggestion(text, label, idea.chance, reason)
    if (target := bot.power_target(view, me)) is not None:
        power, label = str(view.team[me].power), _action_in_words(view, me, ideas[0].action)[0]
        orders = Orders(stow=stow, action=ideas[0].action, uses_power=True, power_target=target)
        label += f", and use {power.upper()} on {view.names[target]}"
        yield Suggestion(write(orders, view), label, reason=_power_in_words(power))


def _action_in_words(view: State, me: Seat, action: Action) -> tuple[str, str]:
    """Its label, and what it costs and gains."""
    name = "" if action.target is None else view.names[action.target]
    pieces = named(action.pieces, " or " if action.kind == "play" else " and ")
    leave = "" if view.in_charge == me else f" {view.names[view.in_charge]} must approve."
    if action.kind == "draw":
        if len(action.pieces) > len(set(action.pieces)):
            pieces = f"two {named(action.pieces[:1])}s"
        label = f"Hand in {pieces}, and draw two" if action.pieces else "Draw two pieces"
        return label, "The chance is of a colour that the mission needs now."
    if action.kind == "play":
        unless = "" if view.in_charge == me else ", unless somebody beats you to it"
        return f"Play {pieces}", f"It helps the mission{_fun(view, 'play')}{unless}."
    if action.kind == "frame":
        return f"Plant {pieces} on {name}", f"It goes into their PACK{_fun(view, 'frame')}."
    if action.kind == "patdown":
        gain = f"Contraband exposes them{_fun(view, 'expose')}."
        return f"Pat down {name}", f"{gain} {_if_clean(view, me)}{leave}"
    if action.kind == "accuse":
        shots = view.team[action.target or 0].clearance
        gain = f"{'One shot kills' if shots == 1 else f'{shots} shots kill'}{_fun(view, 'kill')}."
        return f"Accuse {name}", gain + leave
    if action.kind == "firefight":
        return f"Open fire on {name}", f"They shoot back. If the {pieces} has moved, you die."
    return f"Snoop on {name}", "You alone see what is in their POCKET."


def _fun(view: State, deed: str) -> str:
    return f", for {view.fun_for(deed)} fun" if view.scored else ""


def _if_clean(view: State, me: Seat) -> str:
    penalty = "die" if view.team[me].clearance == RED else "drop a level"
    return f"If there is none, you {penalty}."


def _power_in_words(power: str) -> str:
    return f"{POWERS[power][0].upper()}{POWERS[power][1:]}. It exposes you."


def _reactions(view: State, me: Seat) -> Iterator[Suggestion]:
    """The bot's own reaction, and then each request backed by itself."""
    in_charge, advised = view.in_charge == me, bot.react(view, me)
    # The Leader cannot join in a shooting that the same mail denies.
    joined = tuple(number for number in advised.joined if number in advised.approved)
    advised = replace(advised, joined=joined) if in_charge else replace(advised, approved=())
    if bot.needs_power(view, me):
        power = str(view.team[me].power)
        text = write(Orders(reaction=advised, uses_power=True), view)
        yield Suggestion(text, f"Use {power.upper()}", reason=_power_in_words(power))
    choices = [advised, Reaction()]
    for number, request in enumerate(view.requests, 1):
        if request.kind == "firefight" and request.seat != me:
            choices.append(Reaction(aims=(Aim(number, request.seat),)))
        elif me not in (request.seat, request.target):
            joins = number in open_to(view, me, "join")
            choices.append(Reaction(approved=(number,) * in_charge, joined=(number,) * joins))
        elif request.kind == "accuse" and request.target == me and view.team[me].clearance > 2:
            choices.append(Reaction(yields_to=2))
    for reaction in list(dict.fromkeys(choices))[: _MOST + 1]:
        yield _reaction_in_words(view, me, reaction)


def _reaction_in_words(view: State, me: Seat, reaction: Reaction) -> Suggestion:
    text, names = write(Orders(reaction=reaction), view), view.names
    if reaction.yields_to:
        reason = "It costs a clone, but only one level."
        return Suggestion(text, "Die if two or more shoot you", reason=reason)
    if reaction.aims:
        label = f"Shoot {names[reaction.aims[0].target]}"
        return Suggestion(text, label, reason="It takes a level, but you leave cover.")
    deeds, reasons, chance = [], [], None
    for number in sorted({*reaction.approved, *reaction.joined}):
        request = view.requests[number - 1]
        target, exposed = names[request.target], view.team[request.target].exposed
        if request.kind == "patdown":
            chance = bot.guilt(view, me, request.target)
            deeds.append(f"let {names[request.seat]} search {target}")
            gain = "" if exposed else _fun(view, "approve")
            reasons.append(f"Contraband is shown to all{gain}. {_if_clean(view, me)}")
        else:
            deeds.append(f"help {names[request.seat]} shoot {target}")
            gain = _fun(view, "join") if exposed else ", though they are not exposed"
            reasons.append(f"Your shot takes a level, and may kill{gain}.")
    if not deeds:
        rules = view.in_charge == me and any(
            r.seat != me and r.kind != "firefight" for r in view.requests
        )
        label = "Deny the requests" if rules else "Keep quiet"
        fight = any(request.kind == "firefight" for request in view.requests)
        reason = "You take cover if you can, and else fire back." if fight else ""
        return Suggestion(text, label, reason=reason)
    label = ", and ".join(deeds)
    reason = " ".join(dict.fromkeys(reasons))
    return Suggestion(
        text, label[0].upper() + label[1:], chance if len(deeds) == 1 else None, reason
    )
