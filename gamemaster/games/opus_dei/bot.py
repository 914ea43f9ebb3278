"""A bot that tries its cards on the view, and plays those that leave it furthest ahead."""

from collections.abc import Iterator
from random import Random

from gamemaster.api import Chance, Seat
from gamemaster.games.opus_dei import components as cards
from gamemaster.games.opus_dei.check.lookahead import unknown_after
from gamemaster.games.opus_dei.orders import Keep, Orders, Play
from gamemaster.games.opus_dei.rules import end_turn, plays
from gamemaster.games.opus_dei.rules.draft import Draft
from gamemaster.games.opus_dei.state import YEARS, State, Zeitgeist

_CARD_WORTH = 0.7
_SCIENTIST_PROMISE = 0.5  # for each year to come
_QUEUE_WEIGHTS = (0.4, 0.2)  # how surely the next players get whoever is in line for them
_SAMPLES = 3
_LASTING = {
    "The 3rd World": 0.8,
    "Asceticism": -1.2,
    "Dualism": 2.0,
    "Existentialism": -2.5,
    "A Posteriori": 0.3,
}
_PRIZED = "Teleology, Tabula Rasa, Dualism, Humanism, Quantum Leap, Deduction, The 3rd World"


def choose(view: State, rng: Random) -> Orders:
    """A whole turn, and a KEEP list if there is none yet."""
    standing = [] if view.zeitgeists[view.active].keep else [Keep(tuple(_PRIZED.split(", ")))]
    return [*standing, *plan(view, rng), "Create"]


def plan(view: State, rng: Random) -> list[Play]:
    """The best card, then the best after that, for as long as each is a gain."""
    chance, chosen = Chance(str(rng.random())), list[Play]()
    best = _standing(view, chance)
    while view.plays < view.plays_allowed(view.active):
        worth, play = next(iter(ranked(view, chance)), (best, None))
        if play is None or worth <= best:
            break
        chosen.append(play)
        if unknown_after(view, play):
            break
        best, view = worth, Draft(view, chance).play(plays.make, play).state
    return chosen


def ranked(view: State, chance: Chance) -> list[tuple[float, Play]]:
    """The plays worth a thought, each with the lead that it promises, the best first."""
    tried = [(_promise(view, play, chance), play) for play in _candidates(view)]
    return sorted(tried, key=lambda pair: -pair[0])


def _candidates(state: State) -> Iterator[Play]:
    me, own = state.active, state.zeitgeists[state.active]
    rivals = [seat for seat in state.playing if seat != me]
    leader = max(rivals, key=lambda seat: state.zeitgeists[seat].score)
    for card in dict.fromkeys(own.hand):
        if card in cards.POT_CARDS and card != "Via Negativa":
            yield from _pot_plays(state, card)
        elif card == "Falsification":
            for seat in state.playing:
                laid = dict.fromkeys(state.zeitgeists[seat].earth_cards)
                yield from (Play(card, seat=seat, earth=earth) for earth in laid)
        elif card == "Social Contract":
            for name in sorted(own.humans, key=lambda name: cards.human(name).value)[:1]:
                yield Play(card, human=name, seat=leader)
        elif card == "Altruism":
            yield Play(card, seat=leader)
        elif card in cards.SEAT_CARDS:
            yield from (Play(card, seat=seat) for seat in state.playing)
        elif card in cards.EARTH_CARDS:
            harmful = card in ("Asceticism", "Existentialism", "Nihilism")
            yield from (Play(card), Play(card, seat=leader)) if harmful else (Play(card),)
        else:
            yield Play(card)


def _pot_plays(state: State, card: str) -> Iterator[Play]:
    """Those that change who is at the front, or next to it."""
    distances = cards.DISTANCES.get(card, (0,))
    forward = len(state.pot) if card == "Teleology" else max(distances)
    reach = 2 if card in cards.BACKWARD else 2 + forward
    for name in state.pot[:reach]:
        for steps in distances if len(distances) > 1 else (None,):
            yield Play(card, human=name, steps=steps)


def _promise(state: State, play: Play, chance: Chance) -> float:
    samples = _SAMPLES if unknown_after(state, play) else 1
    outcomes = (Draft(state, chance).play(plays.make, play).state for _ in range(samples))
    return sum(_standing(outcome, chance) for outcome in outcomes) / samples


def _standing(state: State, chance: Chance) -> float:
    """How far ahead of its rivals the active seat would be if it ended its turn now."""
    state = Draft(state, chance).play(end_turn).state
    order = state.round_from(state.active)
    left = YEARS - state.year + min(1, len(state.pot) / (2 * len(order)))
    worth: dict[Seat, float] = {seat: _worth(state.zeitgeists[seat], left) for seat in order}
    for seat, name, weight in zip((*order[1:], order[0]), state.pot, _QUEUE_WEIGHTS, strict=False):
        worth[seat] += weight * cards.human(name).value
    mine = worth.pop(state.active)
    return mine - (max(worth.values()) + sum(worth.values()) / len(worth)) / 2


def _worth(one: Zeitgeist, years_left: float) -> float:
    lasting = sum(_LASTING.get(card, 0) for card in dict.fromkeys(one.earth_cards))
    future = min(1, years_left) * (lasting + _CARD_WORTH * min(len(one.hand), 6))
    return one.score + future + _SCIENTIST_PROMISE * years_left * one.scientists
