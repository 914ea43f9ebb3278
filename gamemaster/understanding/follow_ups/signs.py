"""What can be noticed about a meaning. weights.tsv says how each sign bears on its being right."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from gamemaster.api.phrasing import NO, YES
from gamemaster.understanding.follow_ups.parts import NEW, Parts
from gamemaster.understanding.loose import LooseMail
from gamemaster.understanding.text import english

_SKIPPED = frozenset("the a an my please".split())
_TURNING = english.NEGATIONS | {"but", "and", "?", "just", "only", "if"}
_PLACES = {"NUMBER:1", "NUMBER:2", "NUMBER:3"}


def signs_of(parts: Parts) -> Counter[str]:
    """No sign names a card or a player."""
    meaning = parts.meaning
    changes = sorted({each.kind for each in meaning.changes})
    kinds = [
        meaning.kind,
        *changes,
        *["changes" if changes else "as offered"] * bool(meaning.number),
    ]
    noticed = {
        *parts.grave_doubts,
        *parts.mild_doubts,
        *_of_the_words(parts),
        *_of_the_reply(parts),
    }
    signs = Counter(f"{kind}: {sign}" for kind in kinds for sign in noticed)
    words = {_word(parts.reply, at) for at, part in enumerate(parts.of) if part != NEW}
    for trait in _traits(parts):
        signs.update([trait, *(f'{trait} "{word}"' for word in words)])
    for change in meaning.changes:
        signs.update([*change.signs, f"{change.kind}, lines named: {parts.lines_named(change)}"])
    return signs


def _word(reply: LooseMail, at: int) -> str:
    token = reply.page.tokens[at]
    return token.text if token.tags & _PLACES else reply.reader.words[at].strip() or "¶"


def _traits(parts: Parts) -> Iterator[str]:
    """The weights learn the words for each: "b" is no. 2, and "keep going" drops an "End turn"."""
    number, choices = parts.meaning.number, parts.choices
    if number and choices[1:]:
        yield f"no. {number}"
        yield from ["last"] * (number == len(choices))
        sizes = sorted(map(len, parts.offers))
        yield from ["shortest"] * (len(parts.offers[number - 1]) < sizes[1])
        yield from ["longest"] * (len(parts.offers[number - 1]) > sizes[-2])
        only_here = parts.offers[number - 1].difference(
            *parts.offers[: number - 1], *parts.offers[number:]
        )
        yield from (
            f"alone has {term}" for term in only_here if term.islower() and len(only_here) < 3
        )
    yield from (
        each.signs[0]
        for each in parts.meaning.changes
        if each.kind in ("drops a line", "adds a part")
    )


def _of_the_words(parts: Parts) -> Iterator[str]:
    reply, page = parts.reply, parts.reply.page
    kept = [at for at, token in enumerate(page.tokens[:-1]) if token.text not in _SKIPPED]
    words = ["^", *(w for w, _ in groupby(parts.of[at] or _word(reply, at) for at in kept)), "$"]
    yield from (f'"{word}"' for word in words)
    yield from (f'"{one} {other}"' for one, other in pairwise(words))
    yield from (f'{parts.of[at]} "{_word(reply, at)}"' for at in kept if parts.of[at])
    answers = {at: "NO" for hit in page.exactly(NO) for at in hit}
    answers |= {at: "YES" for hit in page.exactly(YES) for at in hit}
    classes = [parts.of[at] or answers.get(at) or _class(reply, at) for at in kept]
    classes = ["^", *(each for each, _ in groupby(filter(None, classes))), "$"]
    for length in (1, 2, 3):
        yield from (" ".join(classes[at : at + length]) for at in range(len(classes) - length + 1))
    yield from (f"denies {part}" for part in parts.denied)
    yield from (f"leaves over {n}" for n in (1, 2, 3, 5) if len(parts.left) >= n)
    for part, count in Counter(part for part, _ in groupby(parts.of) if part).items():
        yield from (f"{n} {part}" for n in (2, 3) if count >= n)


def _class(reply: LooseMail, at: int) -> str:
    token = reply.page.tokens[at]
    if token.text in _TURNING:
        return token.text
    return ("verb" if at in reply.reader.verbs else "word") * token.tells


def _of_the_reply(parts: Parts) -> Iterator[str]:
    reply, meaning, choices = parts.reply, parts.meaning, parts.choices
    yield f"no. {meaning.number} of {len(choices)}"
    yield from ["has a gap"] * bool(reply.situation.asked.draft)
    for clause in reply.reader.clauses:
        plays = " with a part" * any(parts.of[at] for at in clause.span)
        yield f"clause {clause.turn or clause.mood or 'told' * bool(clause.told)}{plays}"
    for piece in reply.as_chat().rest:
        if not any(parts.of[at] for at in piece.span):
            yield from (f"passes over what {concern}" for concern in piece.concerns)
    if alone := meaning.reading:
        yield from (f"alone over {bar}" for bar in (0, 0.2, 0.5, 0.8, 0.95) if alone.chance > bar)
        yield f"alone doubts {min(alone.candidate.doubts, 2)}"
        yield from ["alone points"] * any(piece.points for piece in alone.candidate.orders)
        yield from ["alone is weak"] * any(piece.is_weak for piece in alone.candidate.orders)
    if meaning.legal and (meaning.changes or not meaning.number):
        yield from ["is a choice"] * any(map(meaning.legal.is_like, choices))
