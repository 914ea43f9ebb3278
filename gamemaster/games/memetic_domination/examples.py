"""The buttons in a seat's letters: the bot's turn, whole and in parts."""

from collections import Counter
from dataclasses import replace
from random import Random

from gamemaster.api import Seat, Suggestion
from gamemaster.games.memetic_domination import bot
from gamemaster.games.memetic_domination.components.tables import GEAR, PROJECTS, TOOLS
from gamemaster.games.memetic_domination.orders import Orders, Plan, write
from gamemaster.games.memetic_domination.state import State
from gamemaster.kit.seats import reader_in_play
from gamemaster.kit.wording import series

_MOST_NAMED = 3  # cities, in a label


def examples(view: State) -> list[str]:
    """Legal mails, the likeliest first."""
    mails = [suggestion.text for suggestion in suggestions(view)]
    if mails and not view.turn:
        return ["Faction Newage Satanism JWs", "Faction Own Illuminati\nName The Tidy Ones", "Pass"]
    return mails


def suggestions(view: State) -> list[Suggestion]:
    """Moves worth making, the best first."""
    if (me := reader_in_play(view)) is None:
        return []
    if not view.turn:
        return [
            Suggestion(
                write(replace(view.faiths[me].orders, choices=(word,)), view),
                f.name,
                reason=f.summary,
            )
            for word, f in view.factions.items()
        ]
    advised = bot.choose(view, Random(view.turn))
    plan = advised.plan or Plan()
    plans = dict.fromkeys([plan, Plan(moves=plan.moves), Plan(plan.purchases)])
    return [_in_words(view, me, replace(advised, plan=each)) for each in plans]


def _in_words(view: State, me: Seat, orders: Orders) -> Suggestion:
    plan, faith = orders.plan or Plan(), view.faiths[me]
    kinds = Counter(purchase.kind for purchase in plan.purchases)
    ready = view.changing(me, tool=faith.tool + kinds["research"], orders=orders)
    chances = bot.chances(ready, me, plan.moves)
    if len(chances) > _MOST_NAMED:
        moving = f"Attack {len(chances)} cities"
    else:
        moving = f"Attack {series(chances)}" if chances else "Bring your units up"
    buying = _purchases_in_words(view, me, plan)
    label = f"{moving if plan.moves else 'Stay put'}, and {buying or 'save your credits'}"
    cost = sum(view.cost(me, purchase) for purchase in plan.purchases)
    reasons = [f"Costs {cost:,} of your {faith.credits:,}."] if cost else []
    if len(chances) > _MOST_NAMED:
        reasons.append(f"Expect to take about {sum(chances.values()):.0f}, if no defenders come.")
    elif len(chances) > 1:
        odds = (f"{city} {chance:.0%}" for city, chance in chances.items())
        reasons.append(f"If no defenders come: {', '.join(odds)}.")
    elif chances:
        reasons.append("The chance holds if no defenders come.")
    if orders.zeal != faith.orders.zeal:
        reasons.append("Turns zeal on: +1 in debates." if orders.zeal else "Turns zeal off.")
    chance = max(chances.values()) if len(chances) == 1 else None
    return Suggestion(write(orders, view), label, chance, " ".join(reasons))


def _purchases_in_words(view: State, me: Seat, plan: Plan) -> str:
    kinds = Counter(purchase.kind for purchase in plan.purchases)
    deeds = [f"bid for {PROJECTS[p.project].name}" for p in plan.purchases if p.project]
    if kinds["research"]:
        deeds.append(f"research {TOOLS[view.faiths[me].tool + 1][0]}")
    if units := kinds["missionary"] + kinds["special"]:
        deeds.append("build a unit" if units == 1 else f"build {units} units")
    deeds += ["buy gear"] if kinds.keys() & GEAR else []
    deeds += ["probe"] if kinds["probe"] else []
    return series(deeds)
