"""What an attack would need, given the sums in a question: "what if Ann puts in 20?"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamemaster.api import Seat
from gamemaster.games.illuminati.state import Attack, State

_AGAINST = frozenset("against stop block oppose defend defending defence defense".split())
_HELPING = frozenset("for help helps support supports back backs".split())
_ANYBODY = frozenset("someone somebody anyone they others".split())
_NO_SUM = frozenset("need needs roll rolls".split())


class Pledge(NamedTuple):
    """A sum that is only supposed."""

    seat: Seat | None  # None for somebody who is not named
    amount: int
    against: bool | None  # None if neither the words nor the seat tell


def pledges(view: State, words: Sequence[str | int | tuple[Seat]]) -> Iterator[Pledge]:
    """`words` has each number as such, and each player's name as a seat in a tuple."""
    assert view.attack
    cuts = [at for at, word in enumerate(words) if word in ("and", "but", "while")]
    for start, stop in zip([0, *cuts], [*cuts, len(words)], strict=True):
        clause = words[start:stop]
        for at, word in enumerate(clause):
            if isinstance(word, int) and _NO_SUM.isdisjoint(clause[max(0, at - 2) : at]):
                seat = _spender(view, view.attack, clause[:at])
                yield Pledge(seat, word, _is_against(view.attack, seat, clause))


def _spender(view: State, attack: Attack, words: Sequence[object]) -> Seat | None:
    for word in words:
        if word == "i":
            break
        if word in ("he", "she"):
            return attack.defender if view.me == attack.attacker else attack.attacker
        if isinstance(word, tuple) or word in _ANYBODY:
            return word[0] if isinstance(word, tuple) else None
    return view.me


def _is_against(attack: Attack, seat: Seat | None, words: Sequence[object]) -> bool | None:
    if seat is not None and seat in (attack.attacker, attack.defender):
        return seat == attack.defender
    if _AGAINST.isdisjoint(words) and _HELPING.isdisjoint(words):
        return None
    # Money for the defender is against the attack.
    return _AGAINST.isdisjoint(words) == ((attack.defender,) in words)


def needed(attack: Attack, spent: Sequence[Pledge], doubled: int) -> int:
    """The defender's first `doubled` MB count twice. Money stops at 2 and at 10."""
    change = sum(-each.amount if each.against else each.amount for each in spent)
    defence = sum(each.amount for each in spent if each.against and each.seat == attack.defender)
    total = attack.base + change - min(defence, doubled)
    return max(min(attack.base, 2), min(max(attack.base, 10), total))
