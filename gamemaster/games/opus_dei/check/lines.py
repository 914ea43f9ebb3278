"""One line read as a play, refusing arguments that its card does not take."""

from lark import Token

from gamemaster.api import Line, Refusal
from gamemaster.games.opus_dei import components as cards
from gamemaster.games.opus_dei.components import ACTIONS, BACKWARD
from gamemaster.games.opus_dei.orders import Play
from gamemaster.games.opus_dei.state import State
from gamemaster.kit.reading import check_playing


def card_token(line: Line) -> Token:
    """The card that a line plays."""
    return line.tokens(*cards.PLAYABLE)[0]


def read_play(view: State, line: Line) -> Play:
    """The play that a line asks for, if it has the right arguments for its card."""
    card = str(card_token(line))
    if card in cards.POT_CARDS:
        return _read_pot_play(card, line)
    check_playing(view, line)
    human, earth = line.value("HUMAN"), line.value("LAID")
    seat = view.me if line.tokens("ME") else line.number("SEAT")
    if card == "Falsification" and earth and seat is None:
        holders = [s for s in view.playing if earth in view.zeitgeists[s].earth_cards]
        seat = holders[0] if len(holders) == 1 else None
    if human and card in cards.SEAT_CARDS:
        reason = f"With {card}, {ACTIONS[card].effect}. Name no human: {ACTIONS[card].form}"
        raise Refusal(reason, line, line.token("HUMAN"))
    needs = {"Falsification": (seat, earth), "Social Contract": (seat, human)}
    if None in needs.get(card, (seat,) if card in cards.SEAT_CARDS else ()):
        raise _incomplete(card, line)
    if card in cards.RIVAL_CARDS and seat == view.me:
        reason = f"{card} is played on a rival, not on yourself. Write: {ACTIONS[card].form}"
        raise Refusal(reason, line, line.token("SEAT", "ME"))
    return Play(card, human=human, seat=seat, earth=earth)


def _read_pot_play(card: str, line: Line) -> Play:
    form = ACTIONS[card].form
    positions = [part.tokens("NUMBER")[0] for part in line.parts("position")]
    targets = line.tokens("HUMAN") + positions
    counts = [part.tokens("NUMBER")[0] for part in line.parts("steps")]
    if counts and not targets:
        reason = f"Name a human, or write a position with its sign: #{counts[0]}."
        raise Refusal(reason, line, counts[0])
    for extra in (*targets[1:], *counts[1:]):
        raise Refusal(f"That is one thing too many for {card}. Write: {form}", line, extra)
    if not targets and card != "Via Negativa":
        raise _incomplete(card, line)
    if positions and int(positions[0]) == 0:
        raise Refusal("Positions are counted from #1, the front.", line, positions[0])

    distances = cards.DISTANCES.get(card, ())
    wrong = [count for count in counts if int(count) not in distances]
    wrong += line.tokens(*["BACK"] * (card not in BACKWARD))
    wrong += line.tokens(*["FORWARD"] * (card in (*BACKWARD, "Razor")))
    if wrong:
        raise Refusal(f"With {card}, {ACTIONS[card].effect}. Write: {form}", line, wrong[0])
    if len(distances) > 1 and not counts:
        raise Refusal(f"Say how far, 1 or 2. Write: {form}", line, targets[0])
    position, steps = (int(found[0]) if found else None for found in (positions, counts))
    return Play(card, line.value("HUMAN"), position, steps)


def _incomplete(card: str, line: Line) -> Refusal:
    reason = f"{card} needs more than that. Write: {ACTIONS[card].form}"
    return Refusal(reason, line, card_token(line))
