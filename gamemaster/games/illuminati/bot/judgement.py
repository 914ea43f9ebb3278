"""How likely each seat is to win. Every choice of the bot is weighed by that one measure."""

from collections.abc import Mapping
from functools import lru_cache
from math import exp, log
from typing import NamedTuple

from gamemaster.api import Seat
from gamemaster.games.illuminati.bot.weights import TUNED, Weights
from gamemaster.games.illuminati.components import CARDS, EFFECT, SPECIAL_GOALS
from gamemaster.games.illuminati.rules import goals, reckoning
from gamemaster.games.illuminati.state import SAFE_TURNS, State

WON, OUT = 16.0, -30.0  # the strength of a seat that meets a goal, and of one that is out
_ALARMING_TURNS = 1.6
_HORIZON = 2.5  # turns of income that count as money in hand
_TAX = 6  # what the I.R.S. collects from three rivals
_UNSEEN_SPECIAL = 11
_SPECIALS = {
    "take_uncontrolled": 20,
    "set_roll": 18,
    "skip_turn": 16,
    "double_income": 16,
    "cancel_special": 10,
    "launder": 8,
    "abolish_privilege": 7,
    "interfere": 6,
    "revive": 5,
    "destroy_powerless": 4,
    "spy": 4,
}


def card_price(special: str, goal: str = "") -> int:
    """What a special is worth in MB, to a player with this goal."""
    effect = EFFECT[special]
    if effect.kind in ("revive", "destroy_powerless") and goals.counts_kills(goal):
        return 16
    return _SPECIALS.get(effect.kind, effect.amount)


class Position(NamedTuple):
    """All that a seat's strength depends on."""

    goal: str
    cards: tuple[str, ...]
    kills: int
    cash: int  # on the Illuminati
    tied: int  # on the groups
    hand: int  # the specials' price
    wait: float  # the share of a round until its next turn
    enough: int  # the cards that win
    mortal: bool  # it is out if it has no group


class _Assets(NamedTuple):
    have: int
    want: int
    kind: str
    income: int
    muscle: float
    room: int


@lru_cache(maxsize=4096)
def _assets(goal: str, codes: tuple[str, ...]) -> _Assets:
    income, muscle, room = 0, 0.0, 1 - len(codes)
    alignments: list[str] = []
    for code in codes:
        card = CARDS[code]
        income += card.income + (_TAX if card.abilities and card.ability("tax") else 0)
        muscle += card.power / 2 + card.transferable + len(card.abilities)
        room += len(card.arrows_out)
        alignments += card.alignments
    have, want = goals.progress(goal, goals.Holding(codes, alignments, 0, 0))
    return _Assets(have, want, goals.kind_of(goal), income, muscle, max(0, room))


def turns_to_win(position: Position, weights: Weights = TUNED) -> float:
    """By either goal: two that are equally near are nearer than one."""
    have, want, kind, income, _, _ = _assets(position.goal, position.cards)
    rate = getattr(weights, kind)
    if kind == "total_money":
        have, rate = position.cash + position.tied, rate * income
    elif kind == "destroyed":
        have = position.kills
    lacking = position.enough - len(position.cards)
    if lacking <= 0 or have >= want:
        return 0
    return float(((weights.cards / lacking) ** 3 + (rate / (want - have)) ** 3) ** (-1 / 3))


def strength(position: Position, weights: Weights = TUNED) -> float:
    """The logarithm of a seat's odds against a rival of strength 0."""
    groups = len(position.cards) - 1
    if position.mortal and not groups:
        return OUT
    if not (turns := turns_to_win(position, weights)):
        return WON
    assets = _assets(position.goal, position.cards)
    return (
        (weights.finish - weights.tempo * position.wait) / (1 + turns)
        - weights.pace * turns
        + weights.muscle * log(assets.muscle / 20)
        + weights.room * log(1 + assets.room)
        + weights.cash * log(1 + position.cash / 10)
        + weights.wealth * log((position.cash + position.tied + _HORIZON * assets.income) / 50)
        + weights.hand * position.hand
        - weights.exposure / (1 + groups)
    )


class Race:
    """Every seat's position as one view shows it, and the chances that follow."""

    def __init__(self, view: State) -> None:
        self.view = view
        self.money: dict[Seat, Mapping[str, int]] = {s: self._money(s) for s in view.playing}
        self.positions = {seat: self._position(seat) for seat in view.playing}
        self.odds = {seat: exp(strength(position)) for seat, position in self.positions.items()}
        self._total = sum(self.odds.values())

    def _money(self, seat: Seat) -> Mapping[str, int]:
        view = self.view
        if seat == view.me:
            return {card: view.money(seat, card) for card in view.players[seat].layout.cards}
        guess = reckoning.treasuries(view, seat)
        spied = view.turn.seat == view.me and view.dossiers[view.turn.seat].spied
        if spied and spied.turn == view.turn.number and spied.card in guess:
            return guess | {spied.card: spied.money}
        return guess

    def _position(self, seat: Seat) -> Position:
        view, player, order = self.view, self.view.players[seat], self.view.order
        goal, cash = goals.goal_of(view, seat), self.money[seat][player.illuminati]
        held = sum(card_price(card, goal) for card in view.dossiers[seat].specials)
        position = Position(
            goal,
            player.layout.cards,
            player.kills,
            cash,
            sum(self.money[seat].values()) - cash,
            held if seat == view.me else _UNSEEN_SPECIAL * view.hands[seat],
            (order.index(seat) - order.index(view.turn.seat) - 1) % len(order) / len(order),
            goals.basic_goal(view),
            player.turns >= SAFE_TURNS,
        )
        if goal:
            return position
        # A secret goal is taken to be the nearest of those that would not have won already.
        guesses = (position._replace(goal=goal) for goal in SPECIAL_GOALS)
        return min(guesses, key=lambda guess: turns_to_win(guess) or WON)

    def odds_after(self, changes: Mapping[Seat, Position]) -> dict[Seat, float]:
        """Everyone's odds, if these seats had these positions."""
        return self.odds | {seat: exp(strength(position)) for seat, position in changes.items()}

    def chance(self, seat: Seat, odds: Mapping[Seat, float] | None = None) -> float:
        """That a seat wins, as things stand or by other odds."""
        return odds[seat] / sum(odds.values()) if odds else self.odds[seat] / self._total

    def is_alarming(self, seat: Seat) -> bool:
        """Whether a seat could win in its next turn or so."""
        return turns_to_win(self.positions[seat]) <= _ALARMING_TURNS

    def is_about_to_win(self, seat: Seat) -> bool:
        return turns_to_win(self.positions[seat]) <= 1

    def favourite(self, seats: list[Seat]) -> Seat:
        return max(seats, key=self.odds.__getitem__)

    def after_attack(self, seat: Seat, aim: str, target: str) -> dict[Seat, Position]:
        """The positions that a successful attack would change."""
        mine, owner = self.positions[seat], self.view.owner(target)
        changes, loot, kills = {}, 0, int(aim == "destroy")
        branch: tuple[str, ...] = (target,)
        if owner is not None:
            theirs = self.positions[owner]
            branch = tuple([link.card for link in self.view.players[owner].layout.branch(target)])
            loot = sum([self.money[owner][card] for card in branch])
            left = tuple([card for card in theirs.cards if card not in branch])
            changes[owner] = theirs._replace(cards=left, tied=theirs.tied - loot)
            kills += theirs.mortal and len(left) == 1
            mine = changes.get(seat, mine)
        if aim == "control":
            mine = mine._replace(cards=mine.cards + branch, tied=mine.tied + loot // 2)
        changes[seat] = mine._replace(kills=mine.kills + kills) if kills else mine
        return changes


def scaled(chance: float, factor: float) -> float:
    """A chance, once the odds behind it are multiplied."""
    return chance * factor / (chance * factor + 1 - chance)
