"""A bot that sees only its view, and writes ordinary orders. Players get its ranking as advice."""

from collections.abc import Iterable
from random import Random

from gamemaster.api import Manner, Seat
from gamemaster.games.illuminati import orders as o
from gamemaster.games.illuminati.bot import deals, responses, specials, turn
from gamemaster.games.illuminati.bot.deals import awaited
from gamemaster.games.illuminati.bot.ideas import Idea
from gamemaster.games.illuminati.bot.judgement import Race, turns_to_win
from gamemaster.games.illuminati.orders import wording
from gamemaster.games.illuminati.rules.attacks.odds import targets_for
from gamemaster.games.illuminati.state import State
from gamemaster.kit.seats import reader_in_play

__all__ = ["Idea", "awaited", "ranking", "small_talk", "winning_attack", "write"]

_MOST_IDEAS = 5


def write(view: State, rng: Random, manner: Manner = "strong", *, stepwise: bool = False) -> str:
    """A mail. A `stepwise` bot plays as in 1992: no plans, and no standing responses."""
    seat, dealing = view.my_seat, manner != "caretaker"
    if dealing and (answers := deals.answers(view, seat)):
        return wording.write(view, answers)
    orders: list[o.Order | o.Fork] = [*deals.second_thoughts(view, seat)] if dealing else []
    if view.attack:
        orders += next(responses.ideas(view, seat, view.attack, manner)).orders
    elif view.turn.seat == seat:
        orders += specials.standing_aside(Race(view), seat) if dealing and not stepwise else []
        orders += turn.plan(view, seat, manner, rng, stepwise=stepwise)
    return wording.write(view, orders) or "Goals"


def ranking(view: State) -> list[Idea]:
    """The steps that the strong bot would take in this seat, the best first."""
    if (seat := reader_in_play(view)) is None:
        return []
    found: Iterable[Idea] = ()
    if attack := view.attack:
        if attack.admits(seat) or seat in attack.window:
            found = responses.ideas(view, seat, attack, "strong")
    elif view.turn.seat == seat:
        *others, ending = turn.ideas(view, seat, "strong", {})
        found = [*others[: _MOST_IDEAS - 1], ending]
    distinct: dict[tuple[o.Order, ...], Idea] = {}
    for idea in found:
        distinct.setdefault(idea.orders, idea)
    return list(distinct.values())


def winning_attack(view: State) -> o.Declare | None:
    """The best attack of the seat whose turn it is, if its success would win the game."""
    seat, race = view.turn.seat, Race(view)
    # Ranking is dear, and in most turns no attack at all could win.
    after = (race.after_attack(seat, aim, card)[seat] for card, _, aim in targets_for(view, seat))
    if len(view.playing) > 2 and all(map(turns_to_win, after)):
        return None
    attacks = ((each, x) for each in ranking(view) for x in each.orders if isinstance(x, o.Declare))
    return next((attack if each.decisive else None for each, attack in attacks), None)


def small_talk(view: State, author: Seat | None) -> str:
    """The answer to press. It rests on the public view, so it can give nothing away."""
    race = Race(view)
    ahead = race.favourite(view.playing)
    name = "you" if ahead == author else view.title(ahead)
    return (
        f"By the public notice I give {name} the best chance to win. I spend against whoever is "
        "about to win, and I answer an Offer at once."
    )
