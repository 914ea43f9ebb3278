"""What follows when a side has won: landings, losses, theft, rewards and compensation."""

from collections.abc import Collection, Mapping

from gamemaster.api import Seat
from gamemaster.games.schismic_encounter.rules import artifacts, planets, ships
from gamemaster.games.schismic_encounter.rules.draft import Draft
from gamemaster.games.schismic_encounter.rules.reveal import present
from gamemaster.games.schismic_encounter.state import State
from gamemaster.kit.cards import take_at_random

Powers = Mapping[Seat, str | None]


def powers_of(state: State) -> Powers:
    """Each seat's power. One that is on as a resolution begins lasts through it."""
    return {seat: ships.power(state, seat) for seat in state.playing}


def resolve(draft: Draft, winner: Seat, *, negotiated: bool) -> None:
    """Carry out a win for this main player's side."""
    now, powers, fleets = draft.now, powers_of(draft.state), present(draft.state)
    assert now.planet is not None
    offense, defense = now.mains
    loser = now.opponent(winner)
    victors = [seat for seat in fleets if now.side_of(seat) == now.side_of(winner)]
    draft.announce("decided", side=now.side_of(winner), seats=victors, planet=now.planet)
    gassed = artifacts.fires(draft, "GAS")

    draft.change_encounter(forces=())
    if winner == offense:
        draft.state = ships.add(draft.state, defense, now.planet, -fleets[defense])
    sunk = {
        s: draft.lose_ships(s, count, powers[s]) for s, count in fleets.items() if s not in victors
    }
    prizes = planets.at_risk(draft.state, loser) if victors == [winner] else []
    if winner == offense:
        for seat in victors:
            draft.state = ships.land(draft.state, seat, now.planet, fleets[seat])
        if powers[offense] == "Locust" and now.planet in prizes:
            planets.devour(draft, offense, now.planet)
        else:
            _steal(draft, now.planet)
    else:
        for ally in victors[1:]:
            draft.state = ships.bring_back(draft.state, ally, fleets[ally])
            if not gassed:
                _reward(draft, ally, fleets[ally] * _weight(powers[ally]))
        drop_tick_tocks_token(draft, powers)
        if powers[defense] == "Claw" and prizes:
            planets.drag(draft, defense, offense)
    if negotiated and not gassed:
        _compensate(draft, loser, winner, sunk[loser] * _weight(powers[loser]))
    add_warriors_tokens(draft, powers, [winner])


def drop_tick_tocks_token(draft: Draft, powers: Powers) -> None:
    """After a defensive win or a deal."""
    for seat, power in powers.items():
        if power == "Tick-Tock":
            _add_tokens(draft, seat, -1)


def add_warriors_tokens(draft: Draft, powers: Powers, successful: Collection[Seat]) -> None:
    """The Warrior gains from its encounter."""
    for seat in draft.now.mains:
        if powers[seat] == "Warrior":
            _add_tokens(draft, seat, 1 if seat in successful else 2)


def _add_tokens(draft: Draft, seat: Seat, count: int) -> None:
    player = draft[seat]
    tokens = max(0, player.tokens + count)
    draft.change(seat, tokens=tokens)
    draft.announce("tokens", seat=seat, alien=player.alien, tokens=tokens)


def _weight(power: str | None) -> int:
    return 2 if power == "Macron" else 1


def _steal(draft: Draft, name: str) -> None:
    planet, thief = draft.state.planets[name], draft.now.offense
    if planet.hidden and planet.owner == draft.now.defense:
        draft.state = draft.state.with_planet(name, hidden=())
        draft.announce("stolen", seat=thief, planet=name, count=len(planet.hidden))
        draft.hide(thief, planet.hidden)


def _reward(draft: Draft, seat: Seat, due: int) -> None:
    wants_ships = draft[seat].standing.reward == "ships"
    draft.state, freed = ships.free(draft.state, seat, due if wants_ships else 0)
    draft.announce("rewarded", seat=seat, ships=freed, cards=draft.draw(seat, due - freed))


def _compensate(draft: Draft, seat: Seat, payer: Seat, due: int) -> None:
    if cards := take_at_random(draft[payer].hand, due, draft.chance)[0]:
        draft.announce("compensated", seat=seat, payer=payer, count=len(cards))
        draft.tell((seat, payer), "cards_taken", cards=cards)
        draft.take(payer, cards)
        draft.give(seat, cards)
