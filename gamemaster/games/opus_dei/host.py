"""A host's adjustments, and checking a position that a host wrote."""

from dataclasses import replace

from gamemaster.api import Chance, Line, Refusal, Step, announce
from gamemaster.games.opus_dei.components import COPIES, EARTH_CARDS, HUMANS, SUNS
from gamemaster.games.opus_dei.rules import worlds
from gamemaster.games.opus_dei.rules.draft import Draft
from gamemaster.games.opus_dei.state import MOST_EARTH, MOST_TURNS, WORTHS, YEARS, State
from gamemaster.kit.cards import Deck, without
from gamemaster.kit.positions import PLAYING, Part, check_one_each
from gamemaster.kit.reading import check_playing

FORMS = (
    "<human> to <player>",
    "<human> to #<position>",
    "<human> to Non",
    "<player> loses <Earth card>",
)


def adjust(state: State, line: Line) -> Step[State]:
    """Move a face-up human, or discard an Earth card."""
    check_playing(state, line)
    seat = line.number("SEAT")
    if seat is not None and line.kind == "lose_earth":
        (card,), laid = line.tokens("LAID"), state.zeitgeists[seat].earth_cards
        if card not in laid:
            raise Refusal(f"{card} is not in {state.names[seat]}'s World.", line, card)
        return Draft(state, Chance("unused")).play(worlds.discard_earth, seat, [laid.index(card)])
    (name,), position = line.values("HUMAN"), None
    state = _lifted(state, name, line)
    if seat is not None:
        state = state.changing(seat, humans=(*state.zeitgeists[seat].humans, name))
    elif line.numbers():
        place = max(0, min(line.numbers()[0] - 1, len(state.pot)))
        state = replace(state, pot=(*state.pot[:place], name, *state.pot[place:]))
        position = place + 1
    else:
        state = replace(state, pre=state.pre.discard(name))
    return Step(state, (announce("placed", name=name, seat=seat, position=position),))


def _lifted(state: State, name: str, line: Line) -> State:
    if name in state.pot:
        return replace(state, pot=without(state.pot, name))
    if name in state.pre.discards:
        return replace(state, pre=Deck(state.pre.cards, without(state.pre.discards, name)))
    for seat in state.playing:
        if name in state.zeitgeists[seat].humans:
            return worlds.uncreate(state, seat, name)
    reason = f"{name} is still in Pre. Only a human in the Pot, in Non or in a World can be moved."
    raise Refusal(reason, line, line.token("HUMAN"))


def check_position(state: State) -> None:
    """Refuse a position that no game could reach."""
    check_one_each(state, "zeitgeists")
    position = Part(state)
    position.require(state.playing, "zeitgeists", "must have a seat that is playing")
    position.among(range(len(state.names)) if state.over else state.playing, PLAYING, "active")
    position.between(1, YEARS + 1, "year")
    position.between(1, MOST_TURNS, "turn")
    position.between(0, 3, "plays")
    position.among(SUNS, "a Sun", "sun", "zeitgeists.*.lingering")
    position.among(EARTH_CARDS, "an Earth card", "zeitgeists.*.earth.*.card")
    position.among(COPIES, "an action card", "zeitgeists.*.keep")
    position.among(WORTHS, "the worth of a human", "zeitgeists.*.take")
    for part, one in zip(position.each("zeitgeists.*"), state.zeitgeists, strict=True):
        part.among(one.humans, "one of its `humans`", "last_created")
        part.require(len(one.hand) <= state.hand_limit, "hand", "is over the hand limit")
        part.require(len(one.earth) <= MOST_EARTH, "earth", f"has more than {MOST_EARTH} cards")
        part.among(SUNS * ("A Priori" in one.earth_cards), "held by A Priori", "lingering")
        has_cards = one.hand or one.humans or one.earth
        part.require(one.playing or not has_cards, "playing", "is false, yet the seat has cards")
    humans = ("pre.cards", "pre.discards", "pot", "zeitgeists.*.humans")
    position.count(dict.fromkeys(HUMANS, 1), *humans)
    in_play = ("sun", "zeitgeists.*.hand", "zeitgeists.*.earth.*.card")
    position.count(COPIES, "actions.cards", "actions.discards", *in_play)
