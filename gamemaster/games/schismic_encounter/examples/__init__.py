"""Mails that are legal now, and the same as buttons, led by the bot's choice."""

from dataclasses import replace
from random import Random

from gamemaster.api import Seat, Suggestion
from gamemaster.games.schismic_encounter import bot, rules
from gamemaster.games.schismic_encounter.bot import tactics
from gamemaster.games.schismic_encounter.check.deals import fault
from gamemaster.games.schismic_encounter.components import of_kind
from gamemaster.games.schismic_encounter.examples.buttons import button, text_of
from gamemaster.games.schismic_encounter.orders import Launch, Orders
from gamemaster.games.schismic_encounter.rules import ships
from gamemaster.games.schismic_encounter.state import Choice, Intent, Side, State
from gamemaster.kit import trades
from gamemaster.kit.seats import reader_in_play

_MOST_BUTTONS = 4


def examples(view: State) -> list[str]:
    """The likeliest answers first."""
    if (me := reader_in_play(view)) is None:
        return []
    found = [text_of(view, me, orders) for orders in _answers(view, me)]
    return list(dict.fromkeys(found)) or [f"Show {view.players[me].alien}", "Reward cards"]


def suggestions(view: State) -> list[Suggestion]:
    me = view.me
    if me is None or not (answers := _answers(view, me)):
        return [Suggestion(text) for text in examples(view)]
    # Seeded by a secret, so that no rival can work out what the top button was.
    best = bot.choose(view, Random(f"{view.prompts} {view.players[me].hand}"))
    buttons: dict[str, Suggestion] = {}
    for orders in (best, *answers):
        made = button(view, me, orders)
        buttons.setdefault(made.label, made)
    *others, last = buttons.values()  # the last is the way out, such as staying at home
    return [*others[: _MOST_BUTTONS - 1], last]


def _answers(view: State, me: Seat) -> list[Orders]:
    if not any(me in prompt.asked for prompt in rules.prompts(view)):
        return []
    by_phase = {"hide": _hide, "launch": _launch, "alliance": _ally, "plan": _plan, "deal": _deal}
    return by_phase[view.phase](view, me)


def _hide(view: State, me: Seat) -> list[Orders]:
    cards, homes = view.schizoids(me).values(), view.homes(me)
    plain = Intent(hiding=dict(zip(cards, homes, strict=False)))
    return [Orders(intent=plain), Orders(intent=tactics.guarded_hiding(view, me, homes[1]))]


def _launch(view: State, me: Seat) -> list[Orders]:
    count = tactics.spare(view, me)
    found = [Orders(launch=Launch(name, None, min(2, count))) for name in ships.vacancies(view)[:1]]
    if target := tactics.best_target(view, me):
        alone = Orders(launch=Launch(*target, count))
        others = tuple(seat for seat in view.playing if seat not in (me, target[1]))
        found += [alone, replace(alone, intent=Intent(invited=others))]
    return found + [Orders(redraw=True)] * view.encounter.at_home


def _ally(view: State, me: Seat) -> list[Orders]:
    if me == view.encounter.defense:
        return [Orders(intent=Intent(invited=view.bystanders)), Orders()]
    welcome = ships.may_join_offense(view, me)
    sides: list[Side] = ["offense", "defense"] if welcome else ["defense"]
    count = min(2, tactics.spare(view, me))
    joining = [Orders(intent=Intent(choices=(Choice(side, count),))) for side in sides if count]
    return [*joining, Orders()]


def _plan(view: State, me: Seat) -> list[Orders]:
    held = view.playable(me)
    attacks = of_kind(held, "attack")
    cards = [*attacks[-1:], *attacks[:1], *of_kind(held, "morph"), *of_kind(held, "negotiate")]
    keep = ships.power(view, me) == "Clone"
    return [Orders(intent=Intent(card=card, keep=keep)) for card in cards]


def _deal(view: State, me: Seat) -> list[Orders]:
    offers = trades.offered_to(view.encounter.book, me)
    moves = [trades.Move("accept", o.terms) for o in offers if not fault(view, o.terms)]
    moves += [trades.Move("offer", terms) for terms in tactics.offers(view, me)]
    return [*(Orders(bargain=move) for move in moves), Orders(no_deal=True)]
