"""A host's adjustments, and checking a position that a host wrote."""

from dataclasses import replace

from gamemaster.api import Line, Refusal, Step, announce
from gamemaster.games.time_risk.check.lines import check_squares
from gamemaster.games.time_risk.components import COPIES, GROUPS, KINDS, UNMARKED
from gamemaster.games.time_risk.state import HIGHEST_CAP, LOWEST_CAP, State
from gamemaster.kit.positions import PLAYING, Part, check_one_each
from gamemaster.kit.reading import check_playing, number_within

MOST_SET = 500  # armies on one square; every one of them may have to be diced for
FORMS = ("<player> has <number> on <square>", "clear <square>", "cap <number>")


def adjust(state: State, line: Line) -> Step[State]:
    """Set the armies on a square, or the last round."""
    if line.kind == "set_cap":
        low = max(LOWEST_CAP, state.round)
        cap = number_within(line, low, HIGHEST_CAP, f"The cap can now be {low} to {HIGHEST_CAP}.")
        return Step(replace(state, cap=cap), (announce("cap_set", cap=cap),))
    check_squares(line)
    if state.deploying:
        raise Refusal("The armies are not on the board yet.", line)
    (square,), count = line.values("SQUARE"), sum(line.numbers())
    seat, owner = line.number("SEAT"), state.owner(square)
    if count > MOST_SET:
        raise Refusal(f"Put at most {MOST_SET} on a square.", line, line.token("NUMBER"))
    check_playing(state, line)
    if owner is not None:
        state = state.adding(owner, square, -state.armies_on(square))
    if seat is not None:
        state = state.adding(seat, square, count)
    if owner is not None and not state.generals[owner].armies:
        reason = f"That is {state.names[owner]}'s last square. Give them another one first."
        raise Refusal(reason, line, line.token("SQUARE"))
    return Step(state, (announce("square_set", square=square, seat=seat, armies=count),))


def check_position(state: State) -> None:
    """Refuse a position that no game could reach."""
    check_one_each(state, "generals")
    position, in_turn = Part(state), not state.over and not state.deploying
    position.require(state.playing, "generals", "must have a seat that is playing")
    position.among(state.playing if in_turn else range(len(state.names)), PLAYING, "active")
    position.between(LOWEST_CAP, HIGHEST_CAP, "cap")
    position.between(0, state.cap + 1, "round")
    position.require(not (state.paused and state.deploying), "paused", "must be false in round 0")
    position.among({*KINDS, *GROUPS}, "a square or a group of them", "generals.*.guard")
    position.among(UNMARKED, "a dark or light square", "generals.*.deployment")
    position.at_least(0, "generals.*.counter")
    position.at_least(1, "generals.*.armies.*")
    position.among(KINDS, "a square", "generals.*.armies")
    position.distinct("generals.*.armies")
    for part, one in zip(position.each("generals.*"), state.generals, strict=True):
        is_placed = one.playing and not state.deploying
        when = "if the seat is playing after round 0"
        part.require(bool(one.armies) == is_placed, "armies", f"has entries {when}, and only then")
        part.require(one.playing or not one.hand, "playing", "is false, yet the seat has cards")
        # A list left over would count as the answer to every turn.
        is_due = one.deployment is None or state.deploying
        part.require(is_due, "deployment", "must be null after round 0")
    position.require(not state.deck.discards, "deck.discards", "must be empty")
    position.count(COPIES, "deck.cards", "generals.*.hand")
