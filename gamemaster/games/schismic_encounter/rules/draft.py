"""One step in the making: the state so far, what has happened, and the handling of hands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gamemaster import kit
from gamemaster.api import Seat
from gamemaster.games.schismic_encounter.components import HAND, encounter_cards, in_order
from gamemaster.games.schismic_encounter.rules import ships
from gamemaster.games.schismic_encounter.state import Encounter, Force, Phase, State
from gamemaster.kit.cards import without


class Draft(kit.Draft[State]):
    """The rules replace `state` as they go; no state is ever changed."""

    @property
    def now(self) -> Encounter:
        return self.state.encounter

    def change_encounter(self, **changes: Any) -> None:
        self.update(encounter=replace(self.now, **changes))

    def change_intent(self, seat: Seat, **changes: Any) -> None:
        self.change(seat, intent=replace(self[seat].intent, **changes))

    def ask(self, phase: Phase) -> None:
        """Open a new prompt, which nobody has answered."""
        self.update(phase=phase, prompts=self.state.prompts + 1)
        for seat, player in enumerate(self.state.players):
            if player.intent.answered:
                self.change_intent(seat, answered=False)

    def give(self, seat: Seat, cards: Sequence[str]) -> None:
        self.change(seat, hand=in_order((*self[seat].hand, *cards)))

    def take(self, seat: Seat, cards: Sequence[str]) -> None:
        """Take cards out of a hand. An order to use or pledge one lapses with it."""
        player = self[seat]
        hand = without(player.hand, *cards)
        self.change(seat, hand=hand)
        promised = [*player.intent.pledged, *(use.artifact for use in player.intent.armed)]
        for card in (Counter(promised) - Counter(hand)).elements():
            intent = self[seat].intent
            if card in intent.pledged:
                self.change_intent(seat, pledged=without(intent.pledged, card))
            else:
                last = [use for use in intent.armed if use.artifact == card][-1]
                self.change_intent(seat, armed=without(intent.armed, last))
            self.tell(seat, "order_lapsed", card=card)

    def discard(self, seat: Seat, cards: Sequence[str]) -> None:
        self.take(seat, cards)
        self.update(deck=self.state.deck.discard(*cards))

    def draw(self, seat: Seat, count: int) -> int:
        """Draw up to so many cards, and say how many there were."""
        cards = self.deal("deck", count)
        self.give(seat, cards)
        if cards:
            self.tell(seat, "drew", cards=in_order(cards))
        return len(cards)

    def refill(self, seat: Seat) -> None:
        """Give a seat that has no encounter card new hands until it has one."""
        while not encounter_cards(hand := self[seat].hand):
            if not encounter_cards(self.state.deck.cards + self.state.deck.discards):
                self.change_encounter(cardless=(*self.now.cardless, seat))
                self.announce("cardless", seat=seat)
                return
            self.announce("new_hand", seat=seat, discarded=hand)
            self.discard(seat, hand)
            self.draw(seat, HAND)

    def recall(self, forces: Sequence[Force]) -> None:
        """Send these ships in the encounter back to their colonies."""
        self.change_encounter(forces=without(self.now.forces, *forces))
        for force in forces:
            self.state = ships.bring_back(self.state, force.seat, force.ships)

    def send_home(self, allies: Sequence[Force]) -> None:
        self.recall(allies)
        self.announce("sent_home", seats=[force.seat for force in allies])

    def lose_ships(self, seat: Seat, count: int, power: str | None) -> int:
        """Lose ships that are already off the board, and say how many reached the warp."""
        before = self[seat].warp
        lose = ships.bring_back if power == "Zombie" else ships.to_warp
        self.state = lose(self.state, seat, count)
        sunk = self[seat].warp - before
        if count:
            self.announce("ships_lost", seat=seat, sunk=sunk, risen=count - sunk)
        return sunk

    def forfeit(self, seat: Seat, count: int, sparing: str | None = None) -> None:
        """Lose ships from a seat's largest colonies."""
        power = ships.power(self.state, seat)
        self.state, lifted = ships.lift(self.state, seat, count, sparing=sparing)
        self.lose_ships(seat, lifted, power)

    def hide(self, seat: Seat, cards: Sequence[str]) -> None:
        """Put schizoid cards that a seat has gained under one of its planets."""
        planets = self.state.planets
        strongest = max(self.state.homes(seat), key=lambda name: planets[name].ships[seat])
        name = self[seat].standing.hideout or strongest
        self.state = self.state.with_planet(name, hidden=(*planets[name].hidden, *cards))
        self.announce("rehidden", seat=seat, planet=name, count=len(cards))
        self.tell(seat, "schizoids_gained", cards=cards)
