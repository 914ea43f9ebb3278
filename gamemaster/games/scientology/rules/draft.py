"""One step in the making: the state so far, the story of it, and the smallest moves."""

from collections import defaultdict
from typing import Any

from gamemaster import kit
from gamemaster.api import Chance, Json, Seat, Step
from gamemaster.games.scientology.components import CONDITIONS, RPF, TECH
from gamemaster.games.scientology.state import Deed, State
from gamemaster.kit.cards import without

_ORDER = list(TECH)


class Draft(kit.Draft[State]):
    """The rules replace `state` as they go; no state is ever changed.

    A round has scores of small happenings. They gather as notes, worded by notes.txt, so that
    a letter can give one line to each turn.
    """

    def __init__(self, state: State, chance: Chance) -> None:
        super().__init__(state, chance)
        self.on_turn: Seat = 0
        self._notes: list[Json] = []
        self._secrets: dict[Seat, list[Json]] = defaultdict(list)

    @property
    def over(self) -> bool:
        return self.state.winners is not None

    def step(self) -> Step[State]:
        if notes := self.take_notes():
            self.announce("happened", notes=notes)
        self.tell_secrets()
        return super().step()

    def note(self, kind: str, /, **facts: Any) -> None:
        self._notes.append([kind, facts])

    def note_privately(self, reader: Seat, kind: str, /, **facts: Any) -> None:
        self._secrets[reader].append([kind, facts])

    def take_notes(self) -> list[Json]:
        notes, self._notes = self._notes, []
        return notes

    def tell_secrets(self) -> None:
        for reader, notes in self._secrets.items():
            self.tell(reader, "confided", notes=notes)
        self._secrets.clear()

    def can_spend(self, seat: Seat, cash: int) -> bool:
        """Whether paying this would leave the seat its reserve."""
        return self[seat].cash - cash >= self[seat].standing.reserve

    def pay(self, seat: Seat, cash: int, payee: Seat | None = None) -> None:
        """Pay a seat, or the Registrar, as much of a debt as the seat can."""
        paid = min(cash, self[seat].cash)
        self.change(seat, cash=self[seat].cash - paid)
        if payee is not None:
            self.change(payee, cash=self[payee].cash + paid)
        self.note("paid", seat=seat, cash=paid, payee=payee)

    def shift_ethics(self, seat: Seat, by: int) -> None:
        self.change(seat, ethics=max(1, min(len(CONDITIONS), self[seat].ethics + by)))
        self.note("ethics", seat=seat, ethics=self[seat].ethics)

    def jail(self, seat: Seat) -> None:
        self.change(seat, jailed=True, square=RPF)
        self.note("jailed", seat=seat)

    def receive(self, seat: Seat, *cards: str) -> None:
        self.change(seat, hand=tuple(sorted((*self[seat].hand, *cards), key=_ORDER.index)))

    def draw(self, seat: Seat) -> None:
        cards = self.deal("deck", 1)
        self.receive(seat, *cards)
        self.note("drew" if cards else "deck_empty")
        if cards:
            self.note_privately(seat, "you_drew", card=cards[0])

    def spend(self, seat: Seat, *cards: str) -> None:
        """Put cards from a hand under the deck."""
        self.change(seat, hand=without(self[seat].hand, *cards))
        self.update(deck=self.state.deck.put_under(*cards))

    def hand_over(self, giver: Seat, receiver: Seat, *cards: str) -> None:
        self.change(giver, hand=without(self[giver].hand, *cards))
        self.receive(receiver, *cards)

    def pass_card(self, giver: Seat, receiver: Seat, card: str, shown_as: str) -> None:
        """Hand over a card that only the two of them are told the name of."""
        self.hand_over(giver, receiver, card)
        self.note("gained", seat=receiver, what=shown_as)
        for party in (giver, receiver):
            self.note_privately(party, "card_passed", giver=giver, receiver=receiver, card=card)

    def spare_cards(self, seat: Seat) -> list[str]:
        """The cards that a seat would give up, first choice first."""
        member = self[seat]
        return [card for kind in member.standing.spare for card in member.hand if card == kind]

    def give_square(self, engram: str, owner: Seat, price: int | None = None) -> None:
        """Give an Engram Square a new owner, at its recorded price unless there is a new one."""
        deed = Deed(owner, self.state.deeds[engram].price if price is None else price)
        self.update(deeds=self.state.deeds | {engram: deed})
