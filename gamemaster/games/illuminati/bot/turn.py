"""The bot's turn: its next step, and a plan made by trying step after step on its view."""

from collections.abc import Iterator, Mapping
from itertools import chain
from math import exp
from random import Random

from gamemaster.api import Manner, Seat
from gamemaster.games.illuminati import orders as o
from gamemaster.games.illuminati.bot import attacks, deals, housekeeping, specials
from gamemaster.games.illuminati.bot.defence import Defence
from gamemaster.games.illuminati.bot.ideas import Idea, held, pledging
from gamemaster.games.illuminati.bot.judgement import Race, card_price, scaled, turns_to_win
from gamemaster.games.illuminati.bot.weights import TUNED
from gamemaster.games.illuminati.components import EFFECT
from gamemaster.games.illuminati.components.layout import lone
from gamemaster.games.illuminati.rules import actions, dispatch, goals, money, structures
from gamemaster.games.illuminati.rules.attacks import resolution
from gamemaster.games.illuminati.state import State

UFO_GOALS = ("BAVA", "GNOM", "BERM", "ASSA")
_WORTH_A_CARD = 0.5  # adding this share to its chances is worth Assassination
_TROUBLE = 1.01  # an attack must multiply its odds by this much to be worth a round of mail
_SURE = 0.8  # it plans nothing for the failure of an attack this likely


def ideas(view: State, seat: Seat, manner: Manner, unsure: Mapping[str, int]) -> Iterator[Idea]:
    """The next step, the best first. `unsure` money may be spent by the time it is taken."""
    if not goals.goal_of(view, seat):
        yield from (Idea((o.Choose(goal),)) for goal in UFO_GOALS)
        return
    if capture := view.capture:
        places = housekeeping.placements(view.players[seat].layout, capture.branch, capture.leader)
        yield from (Idea((place,)) for place in places)
        return
    if goals.goal_met(view, seat) or not view.rivals(seat):
        yield Idea((o.END_TURN,))
        return
    race = Race(view)
    if view.turn.stage == "acting":
        yield from (Idea((order,)) for order in specials.free_plays(race, seat, manner))
    if view.turn.actions_left:
        yield from _actions(race, seat, manner)
    tidying = housekeeping.tidying(race, seat, unsure)
    yield Idea((*tidying, o.PASS if view.turn.untouched and not tidying else o.END_TURN))


def _actions(race: Race, seat: Seat, manner: Manner) -> Iterator[Idea]:
    view, now = race.view, race.chance(seat)
    passing = _TROUBLE
    if view.turn.untouched:  # passing earns money, but gives up the free transfers
        passing = Defence(race, seat, acting=True).thrift(-(actions.PASS_MONEY // 2))
    least = scaled(now, passing) - now
    position = race.positions[seat]
    paid = position._replace(cash=position.cash + actions.PASS_MONEY)
    if view.turn.untouched and not turns_to_win(paid):
        return
    strikes = attacks.ranked(race, seat, manner, least)
    gain, bribe = max(_bribes(race, seat, manner), key=lambda b: b[0], default=(0, None))
    if bribe and gain > max([least, *(strike.gain for strike in strikes)]):
        yield Idea((bribe,))
    shown = set()
    for strike in strikes:
        if strike.order.target not in shown:
            shown.add(strike.order.target)
            yield _attack(race, seat, manner, strike)


def _bribes(race: Race, seat: Seat, manner: Manner) -> Iterator[tuple[float, o.Play]]:
    view, layout = race.view, race.view.players[seat].layout
    master = housekeeping.innermost_room(layout)
    if master is None:
        return
    for card in held(view, seat, "take_uncontrolled"):
        for group in view.uncontrolled:
            changes = race.after_attack(seat, "control", group)
            chance = race.chance(seat, race.odds_after(changes))
            if manner != "caretaker" or not turns_to_win(changes[seat]):
                place = housekeeping.placements(layout, lone(group), master)[0]
                # Nobody can spend against it, so it is worth most as the last step.
                gain = scaled(chance, exp(-2 * TUNED.hand * card_price(card))) - race.chance(seat)
                yield gain, o.Play(card, group, to=place)


def _attack(race: Race, seat: Seat, manner: Manner, strike: attacks.Strike) -> Idea:
    view, order = race.view, strike.order
    aligning = goals.counts_alignments(goals.goal_of(view, seat))
    keeps_lasers = aligning and race.is_alarming(seat)
    orders: list[o.Order] = [] if keeps_lasers else [*specials.softening(view, seat, order)]
    orders += [order, pledging("for", strike.bid.points)]
    rich = manner == "strong" and strike.gain > _WORTH_A_CARD * race.chance(seat)
    if (strike.decisive or rich) and (cards := held(view, seat, "set_roll", 2)):
        orders.append(o.Arm(cards))
    if order.aim == "control":
        branch = structures.branch_of(view, order.target)
        orders.append(housekeeping.placements(view.players[seat].layout, branch, order.leader)[0])
    return Idea(tuple(orders), strike.bid.chance, round(strike.bid.spent), strike.decisive)


def plan(view: State, seat: Seat, manner: Manner, rng: Random, *, stepwise: bool) -> o.Plan:
    """The rest of the turn; or, `stepwise`, as far as its next attack."""
    planner = _Planner(seat, manner, rng, stepwise)
    return tuple(planner.steps(view, {}))


class _Planner:
    def __init__(self, seat: Seat, manner: Manner, rng: Random, stepwise: bool) -> None:
        self.seat, self.manner, self.rng, self.stepwise = seat, manner, rng, stepwise
        self.offers = manner == "strong" and not stepwise and rng.random() < deals.HOW_OFTEN

    def steps(self, state: State, unsure: Mapping[str, int]) -> Iterator[o.Order | o.Fork]:
        while True:
            idea = self._choose(state, unsure)
            if idea.chance is not None:
                yield from self._attacking(state, idea, unsure)
                return
            *first, last = idea.orders
            if last in (o.PASS, o.END_TURN):
                offer = deals.offer(state, self.seat) if self.offers and not first else ()
                yield from chain(offer, first, [last])
                return
            yield last
            if _brings_news(last):
                return
            state = dispatch.perform(state, self.seat, last).state

    def _choose(self, state: State, unsure: Mapping[str, int]) -> Idea:
        found = ideas(state, self.seat, self.manner, unsure)
        if not goals.goal_of(state, self.seat):  # it is a secret only if it could be any of them
            return self.rng.choice(list(found))
        best = next(found)
        is_idle = self.manner == "easy" and best.chance is not None and self.rng.random() < 0.4
        return next(found) if is_idle else best

    def _attacking(
        self, state: State, idea: Idea, unsure: Mapping[str, int]
    ) -> Iterator[o.Order | o.Fork]:
        places = [order for order in idea.orders if isinstance(order, o.Place)]
        for order in idea.orders:
            if order not in places:
                state = dispatch.perform(state, self.seat, order).state
                yield order
        if self.stepwise:
            return
        state, unsure = self._paid(state, idea, unsure)
        won, lost = (resolution.conclude(state, success).state for success in (True, False))
        for place in places:
            won = dispatch.perform(won, self.seat, place).state
        success = tuple(self.steps(won, unsure))
        new = set(won.players[self.seat].layout.cards) - set(lost.players[self.seat].layout.cards)
        if not state.turn.actions_left and all(_holds_without(step, new) for step in success):
            yield from (*places, *success)
        elif idea.chance and idea.chance >= _SURE and state.turn.actions_left:
            yield o.Fork((*places, *success))  # after a surprise, it is asked again
        else:
            yield o.Fork((*places, *success), tuple(self.steps(lost, unsure)))

    def _paid(
        self, state: State, idea: Idea, unsure: Mapping[str, int]
    ) -> tuple[State, Mapping[str, int]]:
        """Take off what the attack is likely to cost. The rest of its pledge becomes unsure."""
        response = state.dossiers[self.seat].response
        likely, most = idea.spent, response.base if response else 0
        for card in resolution.treasuries(state, self.seat, "for"):
            there, doubt = state.money(self.seat, card), unsure.get(card, 0)
            paid = min(likely, there)
            state = money.pay(state, self.seat, (card, paid))
            unsure = {**unsure, card: doubt + max(0, min(most, there) - paid)}
            likely, most = likely - paid, max(0, most - max(0, there - doubt))
        return state, unsure


def _holds_without(step: o.Order | o.Fork, cards: set[str]) -> bool:
    """Whether a step is as good if these cards are not won."""
    if isinstance(step, o.Transfer):
        return cards.isdisjoint((step.source, step.to))
    return step == o.END_TURN


def _brings_news(order: o.Order) -> bool:
    """Whether the bot should see what comes of an order before it goes on."""
    is_spying = isinstance(order, o.Play) and EFFECT[order.card].kind == "spy"
    return is_spying or order == o.BUY_A_DRAW
