"""Answering offers and making them.

Every deal must raise the bot's own strength by a margin, so no run of deals can wear it down.
"""

from collections.abc import Iterator
from math import log
from typing import Literal

from gamemaster.api import Seat
from gamemaster.games.illuminati import orders as o
from gamemaster.games.illuminati.bot.judgement import Position, Race, card_price, turns_to_win
from gamemaster.games.illuminati.rules import deals, goals, structures
from gamemaster.games.illuminati.rules.money import least_on
from gamemaster.games.illuminati.state import State, view_of
from gamemaster.kit import trades
from gamemaster.kit.trades import Handover, Terms, parties_to, terms_of

HOW_OFTEN = 0.25  # of its turns, it looks for an offer to make

_MARGIN = 0.01  # of strength
_ACTION = 0.12  # the strength that handing over a group may cost in a lost action
_MARK_UP = 1.25  # it asks this much of a special's price, and pays the inverse
_FEWEST_GROUPS = 2
_PRICES = (*range(2, 20, 2), *range(20, 101, 5))


def awaited(state: State) -> list[Seat]:
    """The seats that have an offer to answer."""
    return sorted({seat for p in state.book if p.offered for seat in p.parties - p.agreed})


def answers(view: State, seat: Seat) -> list[o.Order]:
    """Yes, no or a counter-offer, to the first offer that waits."""
    for proposal in trades.offered_to(view.book, seat)[:1]:
        # Each deal is weighed alone, so only one may be pending.
        terms, pending = proposal.terms, trades.agreed_by(view.book, seat)
        gave_its_word = any(p.matched or len(p.parties) > 2 for p in pending)
        may_agree = not gave_its_word and not _is_a_free_look(view, seat, terms)
        if may_agree and _is_acceptable(view, seat, terms, "accept"):
            return [*[o.Deal((), "cancel")] * bool(pending), o.Deal(terms, "accept")]
        return [o.Deal(terms, "decline"), *(() if pending else _counter(view, seat, terms))]
    return []


def _is_a_free_look(view: State, seat: Seat, terms: Terms) -> bool:
    """Whether a yes would show a secret card or sum to one who can still cancel the trade."""
    if len(parties_to(terms)) == 2 and deals.is_time(view, terms):
        return False
    given = [h for h in terms if h.giver == seat]
    paid = sum(h.amount for h in given if h.kind == "money")
    known = least_on(view, view.players[seat].illuminati)
    return paid > known or any(h.kind == "special" for h in given)


def second_thoughts(view: State, seat: Seat) -> list[o.Order]:
    """Terms wait for days, so it withdraws from those that have turned bad."""
    pending = trades.agreed_by(view.book, seat)
    if all(_is_acceptable(view, seat, proposal.terms, "offer") for proposal in pending):
        return []
    return [o.Deal((), "cancel")]


def _is_acceptable(view: State, seat: Seat, terms: Terms, how: Literal["accept", "offer"]) -> bool:
    return deals.is_legal(view, seat, o.Deal(terms, how)) and _suits(Race(view), seat, terms)


def _suits(race: Race, seat: Seat, terms: Terms) -> bool:
    """Whether the terms serve a seat, and bring no other party to the brink of winning."""
    changes = {party: _after(race, party, terms, seat) for party in parties_to(terms)}
    mine, now = changes[seat], race.positions[seat]
    if len(mine.cards) < min(len(now.cards), 1 + _FEWEST_GROUPS):
        return False
    odds = race.odds_after(changes)
    if any(odds[s] > race.odds[s] and turns_to_win(changes[s]) < 1 for s in changes if s != seat):
        return False
    margin = _MARGIN + _ACTION * len(deals.groups_in(terms))
    is_gift = all(h.giver != seat and h.kind != "group" for h in terms)
    gain = log(odds[seat] / race.odds[seat])
    return is_gift or (gain > margin and race.chance(seat, odds) > race.chance(seat))


def _after(race: Race, party: Seat, terms: Terms, judge: Seat) -> Position:
    """A party's position after the terms, at the worst for the seat that judges them."""
    position = race.positions[party]
    cards, cash, tied = position.cards, position.cash, position.tied
    for h in (h for h in terms if party in (h.giver, h.receiver)):
        giving = h.giver == party
        if h.kind == "group":
            # What comes to the judge may be stripped of its puppets and money before it does.
            branch = structures.cards_in(structures.branch_of(race.view, h.what))
            branch = branch[:1] if h.receiver == judge else branch
            loot = sum(race.money[h.giver][card] for card in branch) * (h.receiver != judge)
            cards = tuple(c for c in cards if c not in branch) if giving else (*cards, *branch)
            tied += -loot if giving else loot
        else:
            worth = float(h.amount)
            if h.kind == "special":
                worth *= card_price(h.what, position.goal) * _MARK_UP ** (1 if giving else -1)
            cash += round(-worth if giving else worth)
    return position._replace(cards=cards, cash=max(0, cash), tied=max(0, tied))


def _priced(goods: Terms, payer: Seat, payee: Seat, price: int) -> Terms:
    return terms_of([*goods, Handover(payer, payee, "money", amount=price)])


def _counter(view: State, seat: Seat, terms: Terms) -> tuple[o.Deal, ...]:
    """The same goods at its own price. That rests on public facts, so haggling reveals nothing."""
    goods = tuple(h for h in terms if h.kind != "money")
    others = parties_to(terms) - {seat}
    # To name a price for a special would show that it holds it.
    if len(others) > 1 or not goods or any((h.giver, h.kind) == (seat, "special") for h in goods):
        return ()
    if any(view.owner(h.what) != h.giver for h in deals.groups_in(goods)):
        return ()
    (other,), public = others, Race(view_of(view, None))
    sure = least_on(view, view.players[seat].illuminati)
    paying = (_priced(goods, seat, other, price) for price in reversed(_PRICES) if price <= sure)
    asking = (_priced(goods, other, seat, price) for price in _PRICES)
    for candidate in (*paying, *asking):
        if _suits(public, seat, candidate):
            is_better = _takings(candidate, seat) > _takings(terms, seat)
            good = is_better and _is_acceptable(view, seat, candidate, "offer")
            return (o.Deal(candidate, "offer"),) if good else ()
    return ()


def _takings(terms: Terms, seat: Seat) -> int:
    return sum(h.amount if h.receiver == seat else -h.amount for h in terms if h.kind == "money")


def offer(view: State, seat: Seat) -> tuple[o.Deal, ...]:
    """Terms that serve both sides, at the middle of the prices that do."""
    if view.book or not view.rivals(seat) or goals.goal_met(view, seat):
        return ()
    race, public = Race(view), Race(view_of(view, None))
    for goods in _wares(race, seat):
        payer, payee = goods.receiver, goods.giver
        other = payer if payee == seat else payee
        priced = (_priced((goods,), payer, payee, price) for price in _PRICES)
        affordable = (t for t in priced if _takings(t, payee) <= race.positions[payer].cash)
        fair = [t for t in affordable if _suits(race, seat, t) and _suits(public, other, t)]
        if fair and _is_acceptable(view, seat, middle := fair[len(fair) // 2], "offer"):
            return (o.Deal(middle, "offer"),)
    return ()


def _wares(race: Race, seat: Seat) -> Iterator[Handover]:
    """Its specials that a rival's goal makes dearer, and the rival's group that it wants most."""
    view, goal = race.view, race.positions[seat].goal
    rivals = [rival for rival in view.rivals(seat) if not race.is_alarming(rival)]
    for rival in rivals:
        for card in view.dossiers[seat].specials:
            if card_price(card, goals.public_goal(view, rival)) > card_price(card, goal):
                yield Handover(seat, rival, "special", card)

    def surplus(handover: Handover) -> float:
        changes = {s: _after(race, s, (handover,), seat) for s in (seat, handover.giver)}
        odds = race.odds_after(changes)
        return sum(log(odds[s] / race.odds[s]) for s in changes)

    leaves = [
        Handover(rival, seat, "group", link.card)
        for rival in rivals
        for link in view.players[rival].links
        if link.card not in view.players[rival].layout.puppets
    ]
    yield from sorted(leaves, key=surplus, reverse=True)[:1]
