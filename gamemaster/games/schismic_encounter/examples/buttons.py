"""Orders in plain words, with what they risk and what they may gain."""

from collections.abc import Iterator
from dataclasses import replace

from gamemaster.api import Seat, Suggestion
from gamemaster.games.schismic_encounter.bot import tactics
from gamemaster.games.schismic_encounter.components import COLOURS, kind_of, value_of
from gamemaster.games.schismic_encounter.display.words import plain
from gamemaster.games.schismic_encounter.orders import (
    Launch,
    Orders,
    colours,
    goods,
    in_ships,
    write,
)
from gamemaster.games.schismic_encounter.rules import reveal, ships
from gamemaster.games.schismic_encounter.state import Force, Intent, State, Use
from gamemaster.kit.trades import Move

_Words = tuple[str, str]  # a label and a reason


def text_of(view: State, me: Seat, orders: Orders) -> str:
    """The mail. It says an empty answer outright, since Done would leave an earlier one in."""
    intent = replace(orders.intent, answered=False)
    lines = [write(replace(orders, intent=intent))]
    if view.phase == "alliance" and not (intent.invited or intent.choices):
        lines.insert(0, "Invite nobody" if me == view.encounter.defense else "Stay")
    return "\n".join(filter(None, lines))


def button(view: State, me: Seat, orders: Orders) -> Suggestion:
    intent, chance = orders.intent, None
    if view.phase == "hide":
        label, reason = _hiding(intent)
    elif orders.launch:
        label, reason = _launching(view, me, orders.launch, intent)
        chance = _chance_alone(view, me, orders.launch)
    elif orders.redraw:
        label, reason = "Draw another destiny", "It may name a rival to attack."
    elif view.phase == "alliance":
        label, reason = _allying(view, me, intent)
    elif intent.card:
        label, reason = _playing(view, me, intent.card)
        chance = None if Use("EMOTION") in intent.armed else tactics.odds(view, me, intent.card)
    else:
        label, reason = _dealing(me, orders.bargain)
    reason = " ".join([reason, *_extras(orders)])
    return Suggestion(text_of(view, me, orders), plain(view, label), chance, plain(view, reason))


def _hiding(intent: Intent) -> _Words:
    places = " and ".join(dict.fromkeys(intent.hiding.values()))
    if guards := sum(shift.ships for shift in intent.shifts):
        return f"Hide under {places}, with a guard", f"You move {in_ships(guards)} more there."
    return f"Hide under {places}", "No ships move."


def _launching(view: State, me: Seat, launch: Launch, intent: Intent) -> _Words:
    planet, sent = view.planets[launch.planet], in_ships(launch.ships)
    if launch.defense is None:
        return f"Resettle {launch.planet}", f"With {sent}. It counts as a success."
    prize = "no new colony" if planet.ships[me] else "a new colony"
    if planet.owner == me:
        prize = "the end of that colony"
    if planet.hidden and planet.owner == launch.defense:
        prize += " and what is hidden there"
    stakes = f"You risk {sent} against {COLOURS[launch.defense]}'s {planet.ships[launch.defense]}"
    reason = f"{stakes}, for {prize}."
    if intent.invited:
        return f"Attack {launch.planet}, and invite {_guests(view, intent)}", reason
    return f"Attack {launch.planet} alone", reason


def _guests(view: State, intent: Intent) -> str:
    everyone = len(intent.invited) == len(view.playing) - 2 > 1
    return "everyone" if everyone else " and ".join(COLOURS[seat] for seat in intent.invited)


def _chance_alone(view: State, me: Seat, launch: Launch) -> float | None:
    """With the best card in the hand, before any ally joins."""
    if launch.defense is None:
        return None
    forces = (Force(me, "offense", launch.ships),)
    now = replace(view.encounter, defense=launch.defense, planet=launch.planet, forces=forces)
    launched = replace(view, encounter=now)
    chances = (tactics.odds(launched, me, card) for card in set(view.playable(me)))
    return max((chance for chance in chances if chance is not None), default=None)


def _allying(view: State, me: Seat, intent: Intent) -> _Words:
    offense, defense = view.encounter.mains
    if me == defense and intent.invited:
        return f"Ask {_guests(view, intent)} for help", "Asking is free."
    if me == defense:
        return "Defend alone", "No rival earns a reward."
    if not intent.choices:
        return "Stay out", "You risk no ships, and earn no reward."
    choice = intent.choices[0]
    risk = f"You risk {in_ships(choice.ships)}"
    if choice.side == "offense":
        return f"Help {COLOURS[offense]} attack", f"{risk}, to land on {view.encounter.planet}."
    proviso = "" if ships.power(view, me) == "Parasite" else ", if you are invited"
    return (
        f"Help {COLOURS[defense]} defend",
        f"{risk}{proviso}. Each wins you a card or a lost ship.",
    )


def _playing(view: State, me: Seat, card: str) -> _Words:
    if kind_of(card) == "attack":
        return f"Play {card}", f"Your side's total is {reveal.total(view, me, value_of(card))}."
    if card == "MORPH":
        return "Play MORPH", "It copies the other card, so ships decide."
    if ships.power(view, me) == "Pacifist":
        return "Play N", "You beat any Attack. If both negotiate, you try to deal."
    return "Play N", "If both do, you try to deal. If not, you lose and take a card for each ship."


def _dealing(me: Seat, move: Move | None) -> _Words:
    if move is None:
        return "Refuse to deal", "If the deal fails, you each lose 3 ships."
    give, get = (
        " and ".join(goods(h.kind, h.what, h.amount) for h in move.terms if (h.giver == me) == mine)
        for mine in (True, False)
    )
    label = (
        "Accept the offer" if move.word == "accept" else "Offer a swap" if get else "Offer a gift"
    )
    return label, f"You give {give or 'nothing'}, and get {get or 'nothing'}."


def _extras(orders: Orders) -> Iterator[str]:
    """Whatever else the mail orders, so that no button hides anything."""
    intent = orders.intent
    for use in intent.armed:
        yield f"Also spends {use.artifact}{f' on {colours(use.seats)}' if use.seats else ''}."
    also = {
        f"Reinforcements add up to {sum(map(value_of, intent.pledged))} if needed.": intent.pledged,
        "You keep the card.": intent.keep,
        "You swap hands.": intent.swap,
        "You will take rewards as cards.": orders.standing.reward == "cards",
    }
    yield from (words for words, wanted in also.items() if wanted)
