"""Ranking the attacks that a seat could make, each with its team and its money."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from math import exp
from typing import NamedTuple

from gamemaster.api import Manner, Seat
from gamemaster.games.illuminati.bot import auction
from gamemaster.games.illuminati.bot.defence import Defence
from gamemaster.games.illuminati.bot.ideas import cheapest, held
from gamemaster.games.illuminati.bot.judgement import Race, card_price, scaled, turns_to_win
from gamemaster.games.illuminati.bot.weights import TUNED
from gamemaster.games.illuminati.components import CARDS, WHISPER
from gamemaster.games.illuminati.orders import FEE, HIGHEST, Declare
from gamemaster.games.illuminati.rules import goals
from gamemaster.games.illuminati.rules.attacks.declaration import would_win
from gamemaster.games.illuminati.rules.attacks.number_needed import POSITION
from gamemaster.games.illuminati.rules.attacks.odds import Prospect, Target, prospects, targets_for

# The budget of work. It is counted, not timed, so that a seeded game repeats.
_MOST_TARGETS = 7
_MOST_LEADERS = 5
_LEADERS_WEIGHED = 2
_OPENINGS = 6

_LIKELY = (0.3, 0.4, 0.3)  # that the opposition is light, middling or heavy
_DEFENCE = (0, 0.35, 0.9)  # the share of a defender's Illuminati that it then spends
_ALARM = (0, 0.05, 0.25)  # the same for the others, against a player who is nearly home
_DESPAIR = (0.8, 1, 1.15)  # and against an attack that would win
_NUISANCE = (0, 0, 2)
_SPITE = 0.3  # how much it counts the loss to a rival who is far from winning
_SPARED = 2  # groups
_SOONER = 1.05  # of two attacks, the better goes first
_BREAK_IN = 0.25  # the part of that which gets past privilege
_LONG_SHOT = 0.5  # below this chance, it spends on an attack only to win the game
_FLUKE = 0.15  # and below this, an attack is not worth the table's time


class Strike(NamedTuple):
    """An attack, and what to pledge for it."""

    gain: float  # in the chance to win the game
    order: Declare
    bid: auction.Bid
    decisive: bool


class _Prize(NamedTuple):
    chance: float  # to win the game, once the attack has succeeded
    decisive: bool
    size: int  # of the branch
    defence: tuple[int, ...]  # the defender's points, light to heavy
    others: tuple[int, ...]


def ranked(race: Race, seat: Seat, manner: Manner, least: float) -> list[Strike]:
    """The attacks, if they gain more than `least`. The first of two leaves room for the second."""
    strikes = sorted(_Search(race, seat, manner).strikes(), key=lambda strike: -strike.gain)
    if race.view.turn.actions_left == 1:
        return [strike for strike in strikes if strike.gain > least]
    pair = partial(_with_sequel, race, seat, strikes)
    strikes[:_OPENINGS] = sorted(strikes[:_OPENINGS], key=pair, reverse=True)
    return strikes if strikes and pair(strikes[0]) > least else []


def _with_sequel(race: Race, seat: Seat, strikes: list[Strike], first: Strike) -> float:
    """What an attack gains, together with the best that can still follow it."""
    if first.decisive:
        return first.gain + 1
    money, root = race.money[seat], race.view.players[seat].illuminati
    busy = {first.order.leader, *first.order.aides}
    if CARDS[root].ability("attacks_per_turn"):
        busy.discard(root)
    for second in strikes:
        order = second.order
        purse = sum(money[card] for card in {root, first.order.leader, order.leader})
        if (
            order.target != first.order.target
            and busy.isdisjoint((order.leader, *order.aides))
            and first.bid.spent + second.bid.spent <= purse
        ):
            return _SOONER * first.gain + second.gain
    return _SOONER * first.gain


class _Search:
    def __init__(self, race: Race, seat: Seat, manner: Manner) -> None:
        self.race, self.view, self.seat, self.manner = race, race.view, seat, manner
        self.root = race.view.players[seat].illuminati
        self.now = race.chance(seat)
        self.money = race.money[seat]
        self.defence = Defence(race, seat, acting=True)
        self.thrift = cache(self.defence.thrift)

    def strikes(self) -> Iterator[Strike]:
        prizes = {target: self._prize(target) for target in self._within_reach()}
        prizes = {t: prize for t, prize in prizes.items() if prize.decisive or self._is_fair(t)}
        promising = sorted(prizes, key=lambda target: -self._promise(target, prizes[target]))
        for target in promising[:_MOST_TARGETS]:
            prize = prizes[target]
            if prize.chance <= self.now:
                continue
            found = prospects(self.view, self.seat, [target], _MOST_LEADERS)
            for prospect in sorted(found, key=self._reach, reverse=True)[:_LEADERS_WEIGHED]:
                for strike in self._variants(prospect, prize):
                    least = _LONG_SHOT if strike.bid.points and not strike.decisive else _FLUKE
                    if strike.gain > 0 and strike.bid.chance >= least:
                        yield strike

    def _is_fair(self, target: Target) -> bool:
        """Being out is no fun, so a small rival keeps its last branch unless a win hangs on it."""
        card, owner, _ = target
        if owner is None:
            return True
        layout = self.view.players[owner].layout
        size = len(layout.branch(card))
        return size < len(layout.links) or size > _SPARED or self.race.is_about_to_win(owner)

    def _reach(self, prospect: Prospect) -> float:
        """A group that leads can spend its own money. What the Illuminati wins is safer."""
        if prospect.leader == self.root:
            return prospect.needed + POSITION[2] * (prospect.aim == "control")
        return prospect.needed + self.money[prospect.leader] / 2

    def _within_reach(self) -> Iterator[Target]:
        """A rough sieve, since weighing a target costs far more than this."""
        view, cards = self.view, [CARDS[card] for card in self.money]
        force = max(card.power for card in cards) + sum(card.transferable for card in cards)
        force += self.money[self.root]
        targets = targets_for(view, self.seat)
        if self.manner == "easy":
            targets = [(card, owner, aim) for card, owner, aim in targets if owner is None]
        if self.manner == "strong" and WHISPER in view.dossiers[self.seat].specials:
            powerless = (t for t in targets if t[2] == "control" and not CARDS[t[0]].power)
            targets += [(card, owner, "destroy") for card, owner, _ in list(powerless)]
        killer = goals.counts_kills(goals.goal_of(view, self.seat))
        threats = [seat for seat in view.rivals(self.seat) if self.race.is_alarming(seat)]
        for card, owner, aim in targets:
            wanted = aim == "control" or owner in threats or (killer and aim == "destroy")
            if wanted and force > self._hardness((card, owner, aim)):
                yield card, owner, aim

    def _hardness(self, target: Target) -> int:
        card, owner, aim = target
        hardness = CARDS[card].power if aim == "destroy" else CARDS[card].resistance
        if owner is not None:
            hardness += POSITION.get(self.view.players[owner].layout.depth[card], 0)
            hardness += 2 * self.race.money[owner][card]
        return hardness - 6 * (aim == "neutralize")

    def _promise(self, target: Target, prize: _Prize) -> float:
        return (prize.chance - self.now) / (8 + max(0, self._hardness(target)))

    def _prize(self, target: Target) -> _Prize:
        (card, owner, aim), race, seat = target, self.race, self.seat
        changes = race.after_attack(seat, aim, card)
        odds = race.odds_after(changes)
        if owner is not None and not race.is_alarming(owner):
            odds[owner] += (1 - _SPITE) * (race.odds[owner] - odds[owner])
        chance = race.chance(seat, odds)
        ousts = owner is not None and changes[owner].mortal and len(changes[owner].cards) == 1
        decisive = not turns_to_win(changes[seat]) or (ousts and len(race.odds) == 2)
        seen = decisive and would_win(self.view, seat, owner, Declare(aim, self.root, card))
        rest = sum(p.cash for s, p in race.positions.items() if s not in (seat, owner))
        shares = _DESPAIR if seen else _ALARM if race.is_alarming(seat) else (0, 0, 0)
        others = tuple(round(rest * share) + n for share, n in zip(shares, _NUISANCE, strict=True))
        if owner is None:
            return _Prize(chance, decisive, 1, (0, 0, 0), others)
        theirs, own = changes[owner], 2 * race.money[owner][card]
        shares = _DESPAIR if seen or len(theirs.cards) == 1 else _DEFENCE
        defence = tuple(own + round(theirs.cash * share) for share in shares)
        return _Prize(chance, decisive, len(race.money[owner]) - len(theirs.cards), defence, others)

    def _variants(self, prospect: Prospect, prize: _Prize) -> Iterator[Strike]:
        """With all the aid that is of use or without the Illuminati's, and with privilege."""
        heavy = prize.defence[-1] + prize.others[-1]
        teams = [prospect if prize.decisive else prospect.trimmed(HIGHEST + heavy)]
        if self.root in teams[0].aides and not prize.decisive:
            aides = tuple(card for card in prospect.aides if card != self.root)
            needed = prospect.needed - CARDS[self.root].transferable
            teams.append(prospect._replace(needed=needed, aides=aides).trimmed(HIGHEST + heavy))
        for team in teams:
            yield self._strike(team, prize, "")
        if prize.others[1] > 4 and (privilege := self._privilege(teams[0], prize)):
            yield self._strike(teams[0], prize, privilege)

    def _privilege(self, prospect: Prospect, prize: _Prize) -> str:
        if self.manner == "easy" or (self.manner == "caretaker" and not prize.decisive):
            return ""
        fee = CARDS[self.root].ability("buy_privilege")
        if fee and self.money[self.root] >= fee.amount and fee.kind not in self.view.turn.spent:
            return FEE
        needed = (*held(self.view, self.seat, "set_roll", 2), *[WHISPER] * _whispers(prospect))
        return next((card for card in cheapest(self.view, self.seat) if card not in needed), "")

    def _strike(self, team: Prospect, prize: _Prize, privilege: str) -> Strike:
        fee = CARDS[self.root].abilities[0].amount if privilege == FEE else 0
        own = self.money[team.leader] if team.leader != self.root else 0
        purse, short = own + self.money[self.root] - fee, HIGHEST - team.needed
        cards = [privilege] * (privilege not in ("", FEE)) + [WHISPER] * _whispers(team)
        kept = exp(-TUNED.hand * sum(map(card_price, cards)))
        through = 1 if not privilege else _BREAK_IN if self._rivals_hold_cards() else 0
        opposed = [d + round(n * through) for d, n in zip(prize.defence, prize.others, strict=True)]
        for_a_win = purse // 2 if self.manner == "easy" else purse  # so that it can be stopped
        pledges = (
            [for_a_win] if prize.decisive else [max(0, min(purse, short + n)) for n in opposed]
        )
        success = prize.chance
        if team.aim == "control" and not prize.decisive:
            left = self.money[self.root] - fee - max(0, pledges[1] - own)
            holding = self.defence.holding(team.target, prize.size, team.leader, left)
            success = self.now + holding * (success - self.now)
        chances = scaled(success, kept), scaled(self.now, kept)
        stakes = auction.Stakes(
            *chances, self._paying(team.leader, own, fee), self.view.two_succeeds
        )
        guesses = [(likely, 0, points) for likely, points in zip(_LIKELY, opposed, strict=True)]
        bid = auction.best_bid(stakes, team.needed, [0, *pledges], guesses)
        order = Declare(team.aim, team.leader, team.target, team.aides, privilege, _whispers(team))
        return Strike(bid.worth - self.now, order, bid, prize.decisive)

    def _paying(self, leader: str, own: int, fee: int) -> Callable[[int], float]:
        """The leader pays first."""
        thrift = self.thrift
        return lambda sum_: thrift(fee + max(0, sum_ - own), leader, min(sum_, own))

    def _rivals_hold_cards(self) -> bool:
        return any(self.view.hands[rival] for rival in self.view.rivals(self.seat))


def _whispers(prospect: Prospect) -> bool:
    return prospect.aim == "destroy" and not CARDS[prospect.target].power
