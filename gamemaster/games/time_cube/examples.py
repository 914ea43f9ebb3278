"""The buttons and sample replies in letters."""

from random import Random

from gamemaster.api import Suggestion
from gamemaster.games.time_cube import bot
from gamemaster.games.time_cube.components import hits_in
from gamemaster.games.time_cube.orders import Entry, write
from gamemaster.games.time_cube.state import State
from gamemaster.kit.seats import reader_in_play

_PASS = Suggestion("Pass", "Sit this round out", reason="You score nothing.")


def examples(view: State) -> list[str]:
    if reader_in_play(view) is None:
        return []
    guess = view.last_total or 12 * len(view.playing)
    return [write(Entry("Four corners prove it, and no media dares debate me!", guess)), "Pass"]


def suggestions(view: State) -> list[Suggestion]:
    """Two of the bot's entries, or the half of one that is missing. Each seat gets its own."""
    if (me := reader_in_play(view)) is None:
        return []
    rng = Random(f"{view.names} {me} {view.round} {view.last_total}")
    own = view.ranters[me]
    sent = own.entry if own.entry and not own.entry.is_whole else Entry()
    if sent.rant:
        bet = bot.bet_with(view, sent.rant, rng)
        return [Suggestion(write(Entry(bet=bet)), f"Bet {bet}", reason="The nearest scores 5.")]
    odds, buttons = bot.odds_of(view), []
    for _ in range(2):
        entry = bot.choose(view, rng)
        assert entry.rant
        themes = [hit.theme for hit in hits_in(entry.rant) if hit.theme.number not in own.resting]
        likely = sum(theme.sips * bot.chance_alone(odds, me, theme) for theme in themes)
        reason = f"Scores up to {sum(theme.sips for theme in themes)}, and likely {likely:.0f}."
        if sent.bet is None:
            reason += f" Bets {entry.bet}."
        text = write(entry if sent.bet is None else Entry(entry.rant))
        buttons.append(Suggestion(text, f"“{entry.rant}”", reason=reason))
    return [*buttons, _PASS]
