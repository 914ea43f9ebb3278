"""The specials and powers that the bot uses in its turn, and the standing orders that it files."""

from collections.abc import Iterator
from itertools import product

from gamemaster.api import Manner, Seat
from gamemaster.games.illuminati import orders as o
from gamemaster.games.illuminati.bot.ideas import held
from gamemaster.games.illuminati.bot.judgement import Race, card_price, turns_to_win
from gamemaster.games.illuminati.components import (
    ALIGNMENTS,
    CARDS,
    EFFECT,
    OPPOSITE,
    SECRETS,
    SENATE,
)
from gamemaster.games.illuminati.rules import actions, goals, turns
from gamemaster.games.illuminati.rules.attacks.number_needed import barred_by, work_out
from gamemaster.games.illuminati.state import State

_WORTH_CANCELLING = tuple(card for card in EFFECT if card_price(card) > card_price(SECRETS) + 5)
_HOPELESS = -100
_GOOD_INCOME = 20
_WORTH_FETCHING = 12


def free_plays(race: Race, seat: Seat, manner: Manner) -> Iterator[o.Order]:
    """What costs no action and is worth doing now."""
    view, position = race.view, race.positions[seat]
    if realign := winning_alignment(view, seat):
        yield realign
    yield from _money_cards(race, seat, manner)
    if manner != "strong":
        return
    layout, rival = view.players[seat].layout, race.favourite(view.rivals(seat))
    if view.turn.actions_left:
        aim = "destroy" if goals.counts_kills(position.goal) else "control"

        def use(group: str) -> float:
            after = race.odds_after(race.after_attack(seat, aim, group))[seat]
            return after if aim == "control" or CARDS[group].power else 0

        on_offer = sorted(map(use, view.uncontrolled), reverse=True)[1:2]
        for card in held(view, seat, "revive") if view.dead else ():
            if use(best := max(view.dead, key=use)) > 1.1 * max([race.odds[seat], *on_offer]):
                yield o.Play(card, best)
        for card, power in layout.abilities.get("buy_draw", ()):
            can = view.deck and power.kind not in view.turn.spent
            if can and view.money(seat, card) >= power.amount and position.cash >= _WORTH_FETCHING:
                yield o.BUY_A_DRAW
        spies = held(view, seat, "spy")
        if spies and view.dossiers[seat].specials[1:] and race.is_alarming(seat):
            richest = max(view.rivals(seat), key=lambda other: race.positions[other].cash)
            yield o.Play(spies[0], view.players[richest].illuminati)
    wanted = {
        SECRETS: o.Standing("secrets", cards=_WORTH_CANCELLING),
        SENATE: o.Standing("senate", (rival,)) if race.is_alarming(rival) else None,
    }
    for card, order in wanted.items():
        dossier = view.dossiers[seat]
        if order and card in dossier.specials and order not in dossier.standing:
            yield order


def _money_cards(race: Race, seat: Seat, manner: Manner) -> Iterator[o.Order]:
    """A saver hides them in the hand until they win, and a caretaker plays them for that alone."""
    view, position = race.view, race.positions[seat]
    income = turns.income_of(view, seat)
    doubling = () if view.turn.begun else held(view, seat, "double_income")
    cash, laundering = held(view, seat, "cash"), held(view, seat, "launder")
    windfall = income * len(doubling) + sum(EFFECT[card].amount for card in cash + laundering)
    wins = not turns_to_win(position._replace(cash=position.cash + windfall))
    if not wins and (manner == "caretaker" or goals.kind_of(position.goal) == "total_money"):
        return
    hurry = wins or race.is_alarming(seat)
    yield from (o.Play(card) for card in doubling if hurry or income >= _GOOD_INCOME)
    yield from map(o.Play, cash)
    for card in laundering if hurry or position.tied >= _WORTH_FETCHING else ():
        everything = view.wealth(seat) + EFFECT[card].amount
        yield o.Play(card, shares=((view.players[seat].illuminati, everything),))


def _realignments(view: State, seat: Seat, cards: tuple[str, ...]) -> Iterator[o.Realign]:
    lasers = view.players[seat].layout.abilities.get("change_alignment")
    if lasers and "change_alignment" not in view.turn.spent:
        for card, one in product(cards, ALIGNMENTS):
            now = view.alignments(card)
            if card != lasers[0][0] and one not in now and OPPOSITE.get(one) not in now:
                yield o.Realign("add", one, card)


def winning_alignment(view: State, seat: Seat) -> o.Realign | None:
    """The alignment that the Lasers could add to meet the seat's goal."""
    if goals.counts_alignments(goals.goal_of(view, seat)):
        for order in _realignments(view, seat, view.players[seat].layout.cards[1:]):
            if goals.goal_met(actions.change_alignment(view, seat, order).state, seat):
                return order
    return None


def softening(view: State, seat: Seat, attack: o.Declare) -> tuple[o.Realign, ...]:
    """The alignment that the Lasers could add to a target to make the attack easier."""

    def needed(state: State) -> int:
        owner = view.owner(attack.target)
        fight = attack.aim, attack.leader, attack.target
        if barred_by(state, seat, owner, attack.leader, attack.aim, attack.target):
            return _HOPELESS
        return work_out(state, seat, owner, *fight).needed

    tried = {
        order: needed(actions.change_alignment(view, seat, order).state)
        for order in _realignments(view, seat, (attack.target,))
    }
    best = max(tried, key=tried.__getitem__, default=None)
    return (best,) if best and tried[best] > needed(view) else ()


def standing_aside(race: Race, seat: Seat) -> list[o.Order]:
    """Attacks need not wait for the bot until somebody is near to winning."""
    neutral = o.Standing("attack", response=o.Response())
    calm = not any(race.is_alarming(rival) for rival in race.view.rivals(seat))
    if calm == (neutral in race.view.dossiers[seat].standing):
        return []
    return [neutral if calm else o.CancelStanding("attack")]
