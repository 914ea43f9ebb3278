"""The ways to win, checked at the end of each phase."""

from collections.abc import Collection

from gamemaster.api import Seat
from gamemaster.games.schismic_encounter.rules import ships
from gamemaster.games.schismic_encounter.rules.draft import Draft
from gamemaster.games.schismic_encounter.state import State
from gamemaster.kit.seats import leaders

ENOUGH = 3  # the foreign colonies that every schizoid card asks for


def meets(state: State, seat: Seat, card: str, *, dealt: bool = False) -> bool:
    """Whether a seat meets a schizoid card's condition."""
    held = {name: state.planets[name] for name in ships.abroad(state, seat)}
    player, score = state.players[seat], ships.score(state, seat)
    if card == "Besieger":
        systems = {planet.owner for planet in held.values()}
        sieges = ([name for name in held if held[name].owner == owner] for owner in systems)
        return any(ships.worth(state, siege) >= ENOUGH for siege in sieges)
    if card == "Garrison":
        return ships.worth(state, (name for name in held if held[name].ships[seat] >= 5)) >= ENOUGH
    also = {
        "Diplomat": dealt,
        "Bluffer": score >= 4,
        "Hoarder": len(player.hand) >= 10,
        "Martyr": player.warp >= 8,
    }
    return score >= ENOUGH and also[card]


def check(draft: Draft, dealers: Collection[Seat] = ()) -> bool:
    """End the game if anybody has won, and say whether it has ended."""
    state, winners = draft.state, []
    for seat in state.playing:
        score, clock = ships.score(state, seat), _has_run_down(state, seat)
        held = state.schizoids(seat).values() if score >= ENOUGH else ()
        cards = [card for card in held if meets(state, seat, card, dealt=seat in dealers)]
        if score >= state.goal or cards or clock:
            winners.append(seat)
            colonies = score if score >= state.goal else 0
            draft.announce("won", seat=seat, colonies=colonies, cards=cards, clock=clock)
    if winners:
        draft.update(winners=tuple(winners))
    return bool(winners)


def _has_run_down(state: State, seat: Seat) -> bool:
    """Whether this is Tick-Tock, with no token left."""
    return state.players[seat].alien == "Tick-Tock" and state.players[seat].tokens == 0


def ran_out(state: State) -> bool:
    """Whether the cap ended a game that is over, with nobody at a goal."""
    reached = (
        ships.score(state, seat) >= state.goal
        or _has_run_down(state, seat)
        or any(meets(state, seat, card) for card in state.schizoids(seat).values())
        for seat in state.playing
    )
    return max(state.turns, state.encounters) >= state.cap and not any(reached)


def check_cap(draft: Draft) -> bool:
    """End the game if it has run its length, and say whether it has ended."""
    state = draft.state
    if max(state.turns, state.encounters) < state.cap:
        return False
    winners = sorted(leaders(state.playing, lambda seat: ships.score(state, seat)))
    draft.announce("capped", cap=state.cap, colonies=ships.score(state, winners[0]))
    draft.update(winners=tuple(winners))
    return True
