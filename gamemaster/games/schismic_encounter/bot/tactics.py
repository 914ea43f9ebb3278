"""Sensible moves, judged from one seat's view. The bot and the examples both draw on them."""

from collections import Counter

from gamemaster.api import Seat
from gamemaster.games.schismic_encounter.components import cosmic_deck, encounter_cards, value_of
from gamemaster.games.schismic_encounter.rules import reveal, ships
from gamemaster.games.schismic_encounter.state import Intent, Shift, State
from gamemaster.kit.trades import Handover, Terms, terms_of


def spare(view: State, seat: Seat) -> int:
    """How many ships to send, giving up no colony if that can be helped."""
    extra = sum(count - 1 for count in ships.colonies(view, seat).values())
    return min(ships.most_sent(view, seat), max(1, extra))


def guarded_hiding(view: State, seat: Seat, planet: str) -> Intent:
    """Every card under one planet, with two ships shifted in to guard it."""
    guards = [name for name in view.homes(seat) if name != planet][:2]
    hiding = dict.fromkeys(view.schizoids(seat).values(), planet)
    return Intent(hiding=hiding, shifts=tuple(Shift(1, name, planet) for name in guards))


def best_target(view: State, seat: Seat) -> tuple[str, Seat] | None:
    """A new colony, weakly held, with a schizoid card to steal if there is one."""

    def cost(target: tuple[str, Seat]) -> int:
        name, defense = target
        planet = view.planets[name]
        if planet.owner == seat:
            return planet.ships[defense] - 3 * ships.score(view, defense)
        wasted = 20 * bool(planet.ships[seat]) + 5 * ships.is_small(view, name)
        return planet.ships[defense] + wasted - 3 * len(planet.hidden)

    return min(ships.targets(view), key=cost, default=None)


def colony_for(view: State, giver: Seat, receiver: Seat) -> Handover | None:
    """The best colony that one seat could give another."""
    free = [name for name in ships.colonies(view, giver) if not view.planets[name].ships[receiver]]
    if not free or not ships.fleet(view, receiver):
        return None
    name = min(free, key=lambda n: (view.planets[n].owner == receiver, ships.is_small(view, n)))
    return Handover(giver, receiver, "colony", name, min(2, spare(view, receiver)))


def offers(view: State, seat: Seat) -> list[Terms]:
    """A colony each, if both have one to give; and a gift of the lowest card."""
    other = view.encounter.opponent(seat)
    mine, theirs = colony_for(view, seat, other), colony_for(view, other, seat)
    swaps = [terms_of([mine, theirs])] if mine and theirs else []
    return swaps + [(Handover(seat, other, "card", card),) for card in view.players[seat].hand[:1]]


def odds(view: State, me: Seat, card: str) -> float | None:
    """How often a card beats one drawn from those unseen, before artifacts and reinforcements."""
    foe, sign = view.encounter.opponent(me), reveal.direction(view)
    seen = Counter(view.players[me].hand + view.deck.discards)
    unseen = Counter(encounter_cards(cosmic_deck(len(view.players)))) - seen
    if not unseen or (card == "N" and ships.power(view, me) != "Pacifist"):
        return None

    def beats(other: str) -> bool:
        mine, theirs = (other if card == "MORPH" else card), (card if other == "MORPH" else other)
        if mine == "N":
            return theirs != "N"
        if theirs == "N":
            return ships.power(view, foe) != "Pacifist"
        ours, against = (0 if c == "MORPH" else value_of(c) for c in (mine, theirs))
        lead = sign * (reveal.total(view, me, ours) - reveal.total(view, foe, against))
        return lead > 0 or (lead == 0 and me == view.encounter.defense)

    return sum(count for other, count in unseen.items() if beats(other)) / unseen.total()
