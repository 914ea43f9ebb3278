"""Trying orders on the asker's view, as TRY does, so that the game's own replies are reused."""

from dataclasses import dataclass

from gamemaster.answers.known import Known
from gamemaster.api import Refusal
from gamemaster.games.language import parse_orders


@dataclass(frozen=True, slots=True)
class Trial:
    """What the receipt would say: the echo and the notes, or why it is refused."""

    echo: str = ""
    notes: str = ""
    refusal: str = ""


def attempt(known: Known, text: str) -> Trial | None:
    """None unless the text is orders of the game, and the asker could send some."""
    game, window = known.game, known.window
    if not (game and window and known.language and known.prompts) or window.seat is None:
        return None
    try:
        lines = parse_orders(known.language, text)
    except Refusal:
        return None
    if any(line.tokens("TEXT") for line in lines):
        return None  # "Can I rant in French?" is no rant
    try:
        reading = game.check(window.view, lines)
    except Refusal as refusal:
        return Trial(refusal=refusal.reason)
    return Trial("; ".join(reading.echo), "\n".join(window.tell(reading.notes)))
