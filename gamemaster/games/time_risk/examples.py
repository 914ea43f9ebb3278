"""The buttons and sample replies in letters."""

from gamemaster.api import Suggestion
from gamemaster.games.time_risk import bot
from gamemaster.games.time_risk.components import KINDS, NEIGHBOURS, SIDES
from gamemaster.games.time_risk.orders import Attack, Deploy, write
from gamemaster.games.time_risk.state import State
from gamemaster.kit.seats import reader_in_play
from gamemaster.kit.wording import count

# Each square lies between a Side and a Corner. Seats begin at different places in this list.
_FRONTS = (
    ("north", ("c2", "d2", "b3")),
    ("south", ("d5", "c5", "e4")),
    ("east", ("e3", "e4", "d2")),
    ("west", ("b4", "b3", "c5")),
)
_OUT_OF_TURN = (
    Suggestion("Guard Sides, Corners", "Use your battle cards to defend Corners too"),
    Suggestion("Counter 1", "Follow a beaten attacker with 1 army"),
    Suggestion("Show card SMILE", "Explain the card SMILE"),
)


def suggestions(view: State) -> list[Suggestion]:
    """The bot's turn, then more careful ones."""
    if (me := reader_in_play(view)) is None:
        return []
    if view.deploying:
        return [_deployment(view, *_FRONTS[(me + n) % len(_FRONTS)]) for n in range(3)]
    if me != view.active:
        return list(_OUT_OF_TURN)
    turns = {}
    for most in (bot.MOST_ATTACKS, 1, 0):
        turn = _turn(view, bot.plan(view, most))
        turns[turn.text] = turn
    spread = f"Your {view.reinforcement} new armies go where you are weakest."
    return [*turns.values(), Suggestion("Pass", "Only reinforce", reason=spread)]


def _deployment(view: State, front: str, squares: tuple[str, ...]) -> Suggestion:
    text = write([Deploy(tuple(at for at in squares for _ in range(view.starting_armies // 3)))])
    sides = sorted(side for at in squares for side in NEIGHBOURS[at] if side in SIDES)
    reason = "On {}, {} and {}, beside the Sides {}, {} and {}.".format(*squares, *sides)
    return Suggestion(text, f"Start in the {front}", reason=reason)


def _turn(view: State, plan: bot.Plan) -> Suggestion:
    attacks = [order for order in plan.orders if isinstance(order, Attack)]
    gain = f"hold {plan.sides} of the {len(SIDES)} Sides, and reinforce {plan.reinforced}."
    if not attacks:
        label = "Advance without attacking" if plan.orders[1:] else f"Build up {plan.reinforced}"
        return Suggestion(write(plan.orders), label, reason=f"You will {gain}")
    source, target = attacks[0].source, attacks[0].target
    ours, theirs = view.armies_on(source), view.armies_on(target)
    rival = view.owner(target)
    assert rival is not None
    kind = f"{KINDS[target]} " if KINDS[target] in ("Side", "Corner") else ""
    label = f"Take {view.names[rival]}'s {kind}{target}"
    label += f", then {count(len(attacks) - 1, 'more square')}" if attacks[1:] else ""
    first = " in the first battle" if attacks[1:] else ""
    reason = f"{ours} armies against {theirs}{first}. If all goes well you {gain}"
    chance = min(bot.odds(ours, theirs)[0], 0.99)  # no battle is certain
    return Suggestion(write(plan.orders), label, chance, reason)
