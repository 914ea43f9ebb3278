"""What a reply to our question could mean: a choice as it is or changed, new orders, or none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

from gamemaster.understanding.asking import CONCEIVABLE
from gamemaster.understanding.fitting.pieces import verb_of
from gamemaster.understanding.follow_ups.changes import Change, changed, ways_to_change
from gamemaster.understanding.judge import Legal, judge
from gamemaster.understanding.loose import LooseMail
from gamemaster.understanding.shortlist import Option, Shortlist

_MOST_TRIED = 60


@dataclass(frozen=True, slots=True)
class Meaning:
    """One thing that the reply could mean."""

    kind: str  # "picks", "joins", "says afresh", "declines" or "leaves open"
    legal: Legal | None = None
    number: int = 0  # of the choice that it starts from
    changes: Sequence[Change] = ()
    reading: Option | None = None  # the same orders, as the reply gives them with no question


def meanings(reply: LooseMail, listed: Shortlist, choices: Sequence[Legal]) -> list[Meaning]:
    """Each that is legal. The same orders may be reached from more than one choice."""
    found = [Meaning("leaves open"), Meaning("declines")]
    afresh = [each for each in listed.options if each.legal and not each.candidate.samples]
    afresh = [each for each in afresh if each in listed.readings or each.chance > CONCEIVABLE]
    ways = [
        (number, changes)
        for number, choice in enumerate(choices, 1)
        for changes in [(), *ways_to_change(choice, reply)]
    ]
    tags = set[str]().union(*(t.tags for t in reply.page.tokens), *reply.reader.verbs.values())
    ways.sort(key=lambda way: (bool(way[1]), _cost(way[1], choices[way[0] - 1].text, reply, tags)))
    tried: dict[str, Legal | None] = {each.text: each for each in choices}
    for number, changes in ways:
        text = changed(choices[number - 1].text, changes) if changes else choices[number - 1].text
        if text not in tried and len(tried) < _MOST_TRIED:
            outcome = judge(text, reply.situation)
            tried[text] = outcome if isinstance(outcome, Legal) else None
        legal = tried.get(text)
        # A swap is kept beside a new line that comes to the same, for it may be the surer.
        is_a_swap = len(changes) == 1 and changes[0].is_a_swap
        known = (x.legal for x in found if x.number == number and not (is_a_swap and x.changes))
        repeats = legal and _repeated(legal) > _repeated(choices[number - 1])
        if legal and not (repeats or any(map(legal.is_like, known))):
            found.append(Meaning("picks", legal, number, changes, _reading(legal, afresh)))
    for both in _joined(choices):
        if isinstance(outcome := judge(both, reply.situation), Legal):
            found.append(Meaning("joins", outcome))
    return found + [Meaning("says afresh", each.legal, reading=each) for each in afresh]


def _cost(changes: Sequence[Change], offered: str, reply: LooseMail, tags: set[str]) -> float:
    """Those are tried first that change least, and draw on most of the reply's words, or `tags`."""
    named = sum(
        not tags.isdisjoint(terms_in(offered[each.start : each.end], reply)) for each in changes
    )
    drawn = sum(min(len(each.words), 2) + bool(each.words) for each in changes)
    different = len({each.new or each.kind for each in changes})
    return 2 * different**2 - drawn - 2 * named + sum(each.doubts for each in changes)


def _repeated(legal: Legal) -> int:
    return len(legal.choice.said) - len(set(legal.choice.said))


def _reading(legal: Legal, afresh: Sequence[Option]) -> Option | None:
    return next((each for each in afresh if each.legal and each.legal.is_like(legal)), None)


def _joined(choices: Sequence[Legal]) -> Iterator[str]:
    """A reply of "both" means the lines of one choice and then those that another adds."""
    for one, other in permutations(choices[:2], 2):
        lines = one.text.splitlines()
        added = [line for line in other.text.splitlines() if line not in lines]
        if added and len(added) + len(lines) > len(other.text.splitlines()):
            yield "\n".join([*lines, *added])


def terms_in(orders: str, reply: LooseMail) -> set[str]:
    """Their names, numbers and telling words, and their verbs."""
    return {*reply.terms_of(orders), *map(verb_of, orders.splitlines())} - {""}
