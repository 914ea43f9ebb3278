"""Whole mails that are legal for a seat right now."""

from gamemaster.api import Seat
from gamemaster.games.illuminati.components import COMPASS, EFFECT, label
from gamemaster.games.illuminati.components.layout import first_fit
from gamemaster.games.illuminati.examples.buttons import suggestions
from gamemaster.games.illuminati.orders import HIGHEST, wording
from gamemaster.games.illuminati.rules import deals, goals
from gamemaster.games.illuminati.rules.attacks import resolution
from gamemaster.games.illuminati.rules.attacks.odds import best_attacks
from gamemaster.games.illuminati.state import Attack, State
from gamemaster.kit.seats import reader_in_play

__all__ = ["examples", "suggestions"]


def examples(view: State) -> list[str]:
    """The likeliest first."""
    if (seat := reader_in_play(view)) is None:
        return []
    offers = [f"Accept {proposal.number}" for proposal in deals.acceptable(view, seat)]
    if view.attack:
        found = _answers(view, seat, view.attack)
    elif view.turn.seat != seat:
        found = ["Odds", "Goals"]
    else:
        found = _placements(view, seat) if view.capture else _moves(view, seat)
    return (found + offers[:1])[:5]


def _moves(view: State, seat: Seat) -> list[str]:
    layout, turn = view.players[seat].layout, view.turn
    found: list[str] = []
    attacks = best_attacks(view, seat) if turn.actions_left else []
    for order, needed in sorted(attacks, key=lambda attack: attack[0].aim != "control")[:2]:
        purse = sum(view.money(seat, card) for card in {order.leader, layout.root})
        if needed + purse < HIGHEST // 2:
            continue
        lines = [wording.declaration(order), f"Spend {max(0, min(purse, HIGHEST - needed))}"]
        if order.aim == "control" and not found:
            way = COMPASS[layout.open_arrows(order.leader)[0]]
            lines.append(f"Place {order.target} {way} of {order.leader}")
        found.append("\n".join(lines))
    rich = max(layout.links, key=lambda link: view.money(seat, link.card), default=None)
    if (
        rich
        and turn.transfers_left
        and not turn.untouched
        and (sum_ := view.money(seat, rich.card))
    ):
        found.append(f"Transfer {sum_} MB from {rich.card} to {rich.master}\nEnd turn")
    found.append("Pass" if turn.untouched else "End turn")
    if not goals.goal_of(view, seat):
        return [f"Goal Bavarians\n{mail}" for mail in found]
    return found + ["Odds"] * bool(attacks)


def _placements(view: State, seat: Seat) -> list[str]:
    assert view.capture
    leader, arrow = first_fit(view.players[seat].layout, view.capture.branch, [view.capture.leader])
    place = f"Place {view.capture.card} {COMPASS[arrow]} of {leader}"
    dowry = min(3, view.money(seat, leader))
    return [f"{place}\nEnd turn", f"{place} with {dowry} MB" if dowry else place]


def _answers(view: State, seat: Seat, attack: Attack) -> list[str]:
    purse = resolution.spendable(view, seat)
    some = min(purse, 5)
    if seat == attack.attacker:
        enough = max(0, min(purse, HIGHEST - attack.base))
        return list(dict.fromkeys([f"Spend {enough or some}", "Spend 0", "Call off"]))
    found = []
    if seat in attack.window:
        found.append("No interference")
        usable = ["abolish_privilege"] + ["interfere"] * (seat != attack.defender)
        for card in dict.fromkeys(view.dossiers[seat].specials):
            found += [f"Play {label(card)}\nAgainst {some}"] * (EFFECT[card].kind in usable)
    if seat == attack.defender:
        return [f"Against {some}", "Neutral", *found] if some else ["Neutral", *found]
    if not attack.admits(seat):
        return [*found, "Standing: no interference"]
    sides = [f"Against {some}", f"For {some}"] if some else []
    return ["Neutral", *sides, "Standing: neutral"]
