"""What a player can foresee of their own turn, so that a hopeless line is refused at once.

A line that depends on the dice is accepted, and is skipped later if it has become impossible.
"""

from collections import Counter
from collections.abc import Sequence

from gamemaster.api import Line, Refusal
from gamemaster.games.time_risk.components import CORNERS
from gamemaster.games.time_risk.orders import Action, Add, Attack, Landing, Move, Swap
from gamemaster.games.time_risk.state import MOST_ENTRIES, State


class Lookahead:
    """Give it the orders in the order of the phases."""

    def __init__(self, view: State) -> None:
        self._view = view
        own = view.generals[view.active]
        self._hand = Counter(own.hand)
        self._held = set(own.armies)  # squares that may be the player's by now
        self._unmoved = Counter(own.armies)  # exact, but for the squares in doubt
        self._in_doubt: set[str] = set()  # squares that a battle or a swap may have changed
        self._emptied: set[str] = set()
        self._entered: set[str] = set()
        self._entries = 0
        self._fought = False  # so a card may have been won
        self._rest_added = False

    def remark(self, order: Action, line: Line) -> str:
        """A warning for the echo, or nothing; or it raises Refusal."""
        match order:
            case Attack():
                return self._attack(order, line)
            case Landing():
                return self._landing(order, line)
            case Swap():
                return self._swap(order, line)
            case Move():
                return self._move(order, line)
        return self._add(order, line)

    def _attack(self, order: Attack, line: Line) -> str:
        source, target = order.source, order.target
        self._must_hold(source, line)
        if not self._is_rivals(target) and target not in self._in_doubt:
            state = "yours" if target in self._held else "empty"
            reason = f"{target} is {state}: nobody to attack. Write: Move 1 {source} {target}"
            raise _refusal(reason, line, target)
        armies = self._unmoved[source]
        if source not in self._in_doubt and armies <= order.until:
            reason = (
                f"You have {armies} on {source}, and the attack breaks off at {order.until}, so it "
                f'would never start. Write "until {armies - 1}" to fight with so few.'
            )
            raise _refusal(reason, line, source)
        self._must_have(order.cards, line)
        self._fight(source, target)
        return "" if order.until else f"if you lose, you lose {source}"

    def _landing(self, order: Landing, line: Line) -> str:
        self._must_have([order.card, *order.cards], line)
        self._hand[order.card] -= 1
        if self._is_rivals(order.square) or order.square in self._in_doubt:
            self._fight(order.square)
            return ""
        if self._hand[order.card] < 0:
            self._in_doubt.add(order.square)
        self._held.add(order.square)
        self._unmoved[order.square] += 1
        return "no battle, so no battle card is used" if order.cards else ""

    def _swap(self, order: Swap, line: Line) -> str:
        self._must_have(["SWAP"], line)
        self._must_hold(order.square, line)
        if self._view.corner_holder is None and not self._fought:
            return "will be skipped: no rival holds all four Corners"
        self._hand["SWAP"] -= 1
        self._held.add(order.corner)
        self._in_doubt |= {order.square, order.corner}
        return ""

    def _move(self, order: Move, line: Line) -> str:
        source, target = order.source, order.target
        if source not in self._entered:
            self._must_hold(source, line)
        if self._is_rivals(target) and target not in self._in_doubt:
            reason = f"A rival holds {target}. Write: Attack {source} {target}"
            raise _refusal(reason, line, target)
        if source not in self._in_doubt and not self._unmoved[source]:
            reason = f"No army on {source} would be free to move: each moves only once a turn."
            raise _refusal(reason, line, source)
        if {source, target} & self._in_doubt:
            self._in_doubt |= {source, target}
            self._entered.add(target)
            return ""
        return self._sure_move(order)

    def _sure_move(self, order: Move) -> str:
        source, target = order.source, order.target
        if target in self._emptied or target not in self._held | self._entered:
            if self._entries == MOST_ENTRIES:
                return "will be skipped: only two moves a turn may enter empty squares"
            self._entries += 1
            if self._in_doubt:  # an earlier move may have used up the entries
                self._in_doubt |= {source, target}
        free = self._unmoved[source]
        self._unmoved[source] -= min(order.count or free, free)
        self._entered.add(target)
        self._emptied.discard(target)
        if not self._unmoved[source] and source not in self._entered | self._in_doubt:
            self._emptied.add(source)
        return f"only {free} can move" if (order.count or 0) > free else ""

    def _add(self, order: Add, line: Line) -> str:
        held = (self._held | self._entered) - self._emptied
        if not held & set(order.squares):
            reason = f"You would not hold {' or '.join(order.squares)}. {_choose_from(held)}"
            raise _refusal(reason, line, order.squares[0])
        if self._rest_added:
            reason = 'Nothing is left after "Add rest". Put that line last.'
            raise _refusal(reason, line, order.squares[0])
        self._rest_added = order.count is None and bool(set(order.squares) & held - self._in_doubt)
        own = self._view.generals[self._view.active]
        most = self._view.reinforcement - own.corners + len(held.intersection(CORNERS))
        if (order.count or 0) > most:
            return f"you will have at most {most}"
        return "all on the first of these that you hold" if len(order.squares) > 1 else ""

    def _is_rivals(self, square: str) -> bool:
        return self._view.owner(square) not in (None, self._view.active)

    def _fight(self, *squares: str) -> None:
        self._fought = True
        self._held.update(squares)
        self._in_doubt.update(squares)

    def _must_hold(self, square: str, line: Line) -> None:
        if square not in self._held:
            reason = f"You would have no armies on {square}. {_choose_from(self._held)}"
            if line.kind in ("attack", "attack_from"):
                reason += " Battles come before cards and moves, and run from the first square."
            raise _refusal(reason, line, square)

    def _must_have(self, cards: Sequence[str], line: Line) -> None:
        for card in cards:
            if self._hand[card] < 1 and not self._fought:
                hand = ", ".join(self._hand.elements()) or "no cards"
                raise _refusal(f"You have no {card} to play. You would hold {hand}.", line, card)


def _refusal(reason: str, line: Line, name: str) -> Refusal:
    """A refusal that points at where the line names this square or card."""
    tokens = line.tokens("SQUARE", "BATTLE_CARD", "SHADE", "SWAP")
    return Refusal(reason, line, next(token for token in tokens if token == name.lower()))


def _choose_from(squares: set[str]) -> str:
    return f"Choose from {', '.join(sorted(squares))}."
