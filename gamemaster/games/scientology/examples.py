"""Mails that are legal now, and the buttons of a letter."""

from collections.abc import Sequence

from gamemaster.api import Seat, Suggestion
from gamemaster.games.scientology import bot
from gamemaster.games.scientology.bot import routes
from gamemaster.games.scientology.display import plain
from gamemaster.games.scientology.orders import move_by, spell
from gamemaster.games.scientology.rules import trading
from gamemaster.games.scientology.state import State
from gamemaster.kit import trades
from gamemaster.kit.seats import reader_in_play
from gamemaster.kit.wording import count


def examples(view: State) -> Sequence[str]:
    if (me := reader_in_play(view)) is None:
        return []
    member, answers = view.members[me], []
    for offer in trades.offered_to(view.book, me)[:1]:
        possible = not trading.unmet(view, offer.terms)
        answers = [f"Accept {offer.number}"] * possible + [f"Decline {offer.number}"]
    ideas = [
        *["Accept CASH 150 CARD SQUARE LOOK\nReserve 100"] * member.jailed,
        *["Cure all"] * (member.level >= 4 and bool(member.engrams) and not member.standing.cure),
        "Auto SELL BOOK at POOREST\nAuto DOWN at LOWEST",
        "Buy all up to 250",
    ]
    return [*answers, "Done", *[move_by(member.dice[1:])] * bool(member.dice), *ideas[:2]]


def suggestions(view: State) -> Sequence[Suggestion]:
    """An answer to any offer, then the bot's route, and others that are better in one way."""
    if (me := reader_in_play(view)) is None:
        return []
    found = [
        each for offer in trades.offered_to(view.book, me)[:1] for each in _answers(view, offer)
    ]
    member = view.members[me]
    if not (ranked := routes.ranked(view, me)):
        return [
            *found,
            Suggestion("Done", "Play on", reason="Your standing orders stay as they are."),
        ]
    sound = [route for route in ranked if route.jailings <= ranked[0].jailings and route.ethics > 1]
    choices = {
        "Take the best route": ranked[0],
        "Go for cash": max(sound or ranked[:1], key=lambda route: route.cash),
        "Guard your Ethics": max(sound or ranked[:1], key=lambda route: route.ethics),
    }
    distinct = {route: label for label, route in reversed(choices.items())}
    buttons = [_route(view, me, label, r) for label, r in choices.items() if distinct[r] == label]
    unwilling = {view.demand(seat, me).kind for seat in view.rivals(me)} - {"NOTHING"}
    if member.jailed and "PARDON" not in member.hand and unwilling - {*member.standing.accept}:
        terms = "You agree to every demand from now on, and keep $100 in reserve."
        best = buttons[0]
        text, reason = f"Accept all\nReserve 100\n{best.text}", f"{terms} {best.reason}"
        buttons.insert(0, Suggestion(text, "Barter your way out of jail", reason=reason))
    return [*found, *buttons[:3]]


def _answers(view: State, offer: trades.Proposal) -> list[Suggestion]:
    terms = plain(view, f"{spell(view.names, offer.terms)}.")
    yes = Suggestion(f"Accept {offer.number}", "Accept the offer", reason=terms)
    no = Suggestion(f"Decline {offer.number}", "Decline the offer")
    if trading.unmet(view, offer.terms):
        return [no]
    return [yes, no] if bot.is_good(view, view.my_seat, offer) else [no, yes]


def _route(view: State, me: Seat, label: str, route: routes.Route) -> Suggestion:
    gains = {
        count(route.cards, "card"): True,
        f"${route.cash:,}": route.cash,
        f"Ethics {route.ethics}": route.ethics != view.members[me].ethics,
        "and lands you in jail": route.jailings,
        "which puts you out": route.ethics == 1,
    }
    dice = ", ".join(map(str, route.dice))
    reason = f"Moving {dice} brings {', '.join(words for words in gains if gains[words])}."
    return Suggestion(move_by(route.dice), label, reason=reason)
