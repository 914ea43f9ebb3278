"""The bot's answer to an attack: defend its own, stop a winner, and back an attack on one."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property

from gamemaster.api import Manner, Seat
from gamemaster.games.illuminati import orders as o
from gamemaster.games.illuminati.bot import auction
from gamemaster.games.illuminati.bot.defence import Defence
from gamemaster.games.illuminati.bot.ideas import Idea, cheapest, held, pledging
from gamemaster.games.illuminati.bot.judgement import Race, turns_to_win
from gamemaster.games.illuminati.components import SECRETS
from gamemaster.games.illuminati.state import Attack, State

_GRAVE = 0.45  # losing this share of its chances is worth a special


def ideas(view: State, seat: Seat, attack: Attack, manner: Manner) -> Iterator[Idea]:
    """The best answer, and then the plain ones."""
    fight = _Fight(Race(view), seat, attack, manner)
    counter = fight.counter()
    if not attack.admits(seat) and not counter:
        yield Idea((o.Counter("none"),))
        return
    yield fight.answer(counter)
    some = min(5, fight.purse)
    if seat == attack.attacker:
        yield from (Idea((pledging("for", 0),)), Idea((o.CALL_OFF,)))
    elif not attack.admits(seat):
        yield Idea((o.Counter("none"),))
    else:
        yield Idea((pledging("neutral", 0),))
        sides: list[o.Attitude] = ["against"] if seat == attack.defender else ["against", "for"]
        yield from (Idea((pledging(side, some),)) for side in sides if some)


class _Fight:
    def __init__(self, race: Race, seat: Seat, attack: Attack, manner: Manner) -> None:
        self.race, self.view, self.seat = race, race.view, seat
        self.attack, self.manner = attack, manner
        self.defending = seat == attack.defender
        # The money on its group in the fight pays first, and counts double for a defender.
        group = attack.target if self.defending else attack.leader
        is_group = group != race.view.players[seat].illuminati
        self.group = group
        self.own = race.money[seat].get(group, 0) if is_group else 0
        self.doubled = 2 * self.own if self.defending else self.own
        self.purse = self.own + race.positions[seat].cash
        changes = race.after_attack(attack.attacker, attack.aim, attack.target)
        self.decisive = attack.decisive or (
            seat == attack.attacker and not turns_to_win(changes[seat])
        )
        if not self.decisive and not turns_to_win(changes[attack.attacker]):
            # It would win only by a guess at a secret, so it counts as a step short.
            changes[attack.attacker] = race.positions[attack.attacker]._replace(hand=100)
        self.success, self.failure = race.chance(seat, race.odds_after(changes)), race.chance(seat)
        self.fatal = self.decisive or (self.defending and self.success < 1e-6)
        self.grave = self.success < (1 - _GRAVE) * self.failure
        self.stakes = auction.Stakes(
            self.success, self.failure, cache(self._thrift), race.view.two_succeeds
        )

    def _in_mb(self, points: int) -> int:
        if points <= self.doubled:
            return -(-points // 2) if self.defending else points
        return self.own + points - self.doubled

    def _thrift(self, points: int) -> float:
        paid = self._in_mb(points)
        return self._defence.thrift(max(0, paid - self.own), self.group, min(paid, self.own))

    @cached_property
    def _defence(self) -> Defence:
        return Defence(self.race, self.seat)

    def _plays_cards(self) -> bool:
        return self.fatal or (self.grave and self.manner == "strong")

    def counter(self) -> tuple[o.Order, ...]:
        """The cheapest way past privilege, if this attack must be stopped."""
        view, seat, attack = self.view, self.seat, self.attack
        if seat not in attack.window or not self._plays_cards():
            return ()
        if cards := held(view, seat, "abolish_privilege"):
            return (o.Counter("abolish", cards[:1]),)
        paid = [played.card for played in attack.played if played.use == "privilege"]
        if paid and SECRETS in view.dossiers[seat].specials:
            return (o.Counter("cancel", (SECRETS,), paid[0]),)
        if not self.defending and (cards := held(view, seat, "interfere")):
            return (o.Counter("interfere", cards[:1]),)
        spare = [card for card in cheapest(view, seat) if card not in held(view, seat, "set_roll")]
        return (o.Counter("pair", tuple(spare[:2])),) if self.fatal and spare[1:] else ()

    def answer(self, counter: tuple[o.Order, ...]) -> Idea:
        attack, seat = self.attack, self.seat
        roll = 2 if seat == attack.attacker else 12
        armed = held(self.view, seat, "set_roll", roll) if self._plays_cards() else ()
        first = (*counter, *[o.Arm(armed)] * bool(armed))
        if self.fatal and seat == attack.attacker:
            return Idea((*first, pledging("for", self.purse)))
        if self.fatal:
            # Assassination needs the number to be 2 or more.
            lowest = 1 if self.view.hands[attack.attacker] and self.manner != "easy" else o.LOWEST
            pledge = self.purse // 2 if self.manner == "easy" and self.decisive else self.purse
            return Idea((*first, pledging("against", pledge, lowest)))
        if seat in (attack.attacker, attack.defender):
            bid = self._bid(0)
            side: o.Attitude = "against" if self.defending else "for"
            return Idea((*first, pledging(side, self._in_mb(bid.points))), bid.chance)
        return Idea((*first, self._as_bystander()))

    def _as_bystander(self) -> o.Respond:
        """It pledges one sum if it stands alone, and another if a second bystander joins in."""
        attack, race = self.attack, self.race
        backing = self.success > self.failure
        menace = attack.defender if backing else attack.attacker
        if menace is None or not race.is_alarming(menace) or self.manner != "strong":
            return pledging("neutral", 0)
        side: o.Attitude = "for" if backing else "against"
        rivals = self.view.rivals(self.seat)
        allies = [seat for seat in rivals if seat not in (attack.attacker, attack.defender)]
        alone = self._bid(0).points
        help_ = max((race.positions[ally].cash // 2 for ally in allies), default=0)
        together = self._bid(help_).points if help_ else alone
        if together == alone:
            return pledging(side if alone else "neutral", alone)
        tests = tuple(o.Condition("is", seat=ally, attitude=side) for ally in allies)
        joined = o.Condition("or", tests) if tests[1:] else tests[0]
        clause = o.Clause((joined,), together - alone, None if alone else side)
        response = pledging(side if alone else "neutral", alone).response
        return o.Respond(replace(response, clauses=(clause,)))

    def _bid(self, allied: int) -> auction.Bid:
        """The best pledge, if bystanders add so many points to its side."""
        most = self.doubled + self.purse - self.own
        pledges = [min(self.doubled, most), *(most * eighths // 8 for eighths in range(9))]
        backing = self.success > self.failure
        if (self.seat == self.attack.attacker and not backing) or (self.defending and backing):
            pledges = [0]
        guesses = [
            (likely, points + allied * backing, opposed + allied * (not backing))
            for likely, points, opposed in self._guesses()
        ]
        return auction.best_bid(self.stakes, self.attack.base, pledges, guesses)

    def _guesses(self) -> Iterator[tuple[float, int, int]]:
        """What the attacker and the defender may have pledged, leaving this seat out."""
        attack, race = self.attack, self.race
        money, root = race.money[attack.attacker], self.view.players[attack.attacker].illuminati
        purse = sum(money[card] for card in {attack.leader, root})
        own = cash = 0
        if attack.defender is not None:
            own = 2 * race.money[attack.defender][attack.target]
            cash = race.positions[attack.defender].cash
        short = o.HIGHEST - attack.base + own
        for likely, cushion in (0.25, 0), (0.35, 2 + cash // 3), (0.4, 10 + cash):
            pledged = 0 if self.seat == attack.attacker else max(0, min(purse, short + cushion))
            for share in (0,) if self.defending else (0, 0.5):
                opposed = 0 if self.defending else own + round(cash * share)
                yield likely / (1 if self.defending else 2), pledged, opposed
