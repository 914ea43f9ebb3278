"""What can be noticed about a reading. weights.tsv says how each sign bears on its being right."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from gamemaster.understanding.candidates import Candidate
from gamemaster.understanding.fitting.pieces import Piece, Reader, verb_of
from gamemaster.understanding.judge import Legal
from gamemaster.understanding.roles import kind_of, signs_of_words, words_of
from gamemaster.understanding.text import english

_CLASSES = {
    word: name
    for name, words in {
        "tricky": english.TRICKY,
        "past": english.PAST | english.UNREAL,
        "link": english.LINKS,
        "condition": english.CONDITIONS,
        "hesitant": english.HESITANT | {"wait"},
        "regret": english.REGRETS,
        "negation": english.NEGATIONS,
        "it": {"it", "that", "this", "those"},
        "they": {"he", "she", "they", "you", "his", "her", "your"},
    }.items()
    for word in words
}
_MOST = 4  # times that a sign counts, for few of the replies that taught us were long
_OF_THE_GAME = {"verb", "NUMBER", "SEAT", "THING"}


def signs_of(
    reader: Reader, reading: Candidate, legal: Legal | None, others: Sequence[Candidate]
) -> Counter[str]:
    """`others` are the mail's legal readings. No sign names a card or a player."""
    signs = Counter(_of_the_whole(reading, others))
    if legal and legal.reading and legal.reading.orders is not None:
        signs.update({f"warned {note.kind}" for note in legal.reading.notes})
    kinds = [kind_of(piece) for piece in reading.orders]
    traits = [trait for piece in reading.orders if piece.frame for trait in piece.frame.traits]
    # These count once, so that mere length says little.
    words = set(signs_of_words(words_of(reader, reading), kinds, traits))
    for piece in reading.orders:
        signs.update(_of_an_order(reader, piece, reading))
    for piece in reading.rest:
        if piece.text:
            signs["order taken back"] += 1
            continue
        place = _place(piece, reading)
        signs.update(f"{place} {sign}" for sign in _of_a_remark(reader, piece, reading))
        words.update(_words_of_a_remark(reader, piece, place))
        words.update(_of_a_pair(reader, piece, reading.orders))
    for clause in reader.clauses:
        if clause.turn:
            turn = Piece(clause.turn, clause.span, clause.sentence)
            words.add(f"{_place(turn, reading)} {clause.turn}" + " obeyed" * reading.withdrawn)
    return Counter({sign: min(count, _MOST) for sign, count in signs.items()}) + Counter(words)


def _of_the_whole(reading: Candidate, others: Sequence[Candidate]) -> Iterator[str]:
    orders, prices = reading.orders, [each.price for each in others if each is not reading]
    behind = reading.price - min(prices, default=reading.price + 30)
    what = "hunch" if any(piece.is_hunch for piece in orders) else "orders" if orders else "chat"
    yield f"{what} {min(len(orders), 3)}"
    yield f"{what} doubts {min(int(reading.doubts), 3)}"
    yield from (
        f"{what} behind by {step}" for step in (-20, -8, -1, 0, 1, 3, 8, 15) if behind > step
    )
    yield from [f"{what} withdrawn"] * reading.withdrawn
    yield from ["orders doubted together"] * (
        reading.doubts > sum(piece.doubts for piece in orders + reading.rest)
    )
    yield from (f"reading {concern}" for concern in reading.concerns)
    if len(set(reading.verbs)) < len(orders):
        yield "orders alike" + " apart" * (orders[0].sentence < orders[-1].sentence)


def _of_an_order(reader: Reader, piece: Piece, reading: Candidate) -> Iterator[str]:
    tokens, fit = reader.page.tokens, piece.fit
    kinds = {
        "button hunch": piece.points and piece.is_hunch,
        "hunch": piece.is_hunch,
        "button": piece.points,
        "bare": piece.is_bare,
        "weak": piece.is_weak,
        "table": piece.is_for_the_table,
        "loose": bool(fit),
        "parsed": True,
    }
    kind = next(name for name, holds in kinds.items() if holds)
    clauses = [c for c in reader.clauses if set(c.span) & set(piece.span)]
    yield f"{kind} doubts {min(int(piece.doubts), 2)}"
    yield from (f"{each} {concern}" for concern in set(piece.concerns) for each in ("order", kind))
    yield from [f"{kind} beside talk"] * bool(reading.rest)
    yield from ["order guessed"] * piece.is_guess
    yield from ["order told"] * any(clause.told for clause in clauses)
    yield from ["order across clauses"] * (len(clauses) - 1)
    yield from ["order in mid-clause"] * all(c.span.start != piece.span.start for c in clauses)
    yield from {f"order in {clause.mood}" for clause in clauses if clause.mood}
    if (mark := tokens[piece.span.stop].text) in "?:":
        yield f"order before {mark}"
    yield from (f"{kind}: {sign}" for sign in (piece.frame.likeness if piece.frame else ()))
    if piece.frame and not piece.points:
        form = re.sub(r"\W*\d+", "", piece.frame.form.order).split()[:4]
        yield " ".join([kind, "form", *form])
    if fit and piece.is_hunch:
        yield f"{kind} costs {round(fit.cost * 2)}"
        yield f"{kind} draws on {min(len(fit.core), 4)}"
        yield from [f"{kind} beside another"] * bool(reading.orders[1:])
        yield from [f"{kind} filled in"] * bool(fit.draft)
    if fit:
        yield from ["order filled in" + " beside another" * bool(reading.orders[1:])] * bool(
            fit.draft
        )
        for at in (at for at in piece.span if tokens[at].is_word):
            role = "needs" if at in fit.core else "allows" if at in fit.used else "leaves"
            yield f"{'hunch' if piece.is_hunch else 'order'} {role} {_class(reader, at)}"
            yield from [f"{kind} leaves {_class(reader, at)}"] * (role == "leaves")


def _place(piece: Piece, reading: Candidate) -> str:
    if not reading.orders:
        return "alone"
    return "after" if piece.span.start > min(p.span.start for p in reading.orders) else "before"


def _of_a_remark(reader: Reader, piece: Piece, reading: Candidate) -> Iterator[str]:
    clause = next(c for c in reader.clauses if c.span.stop > piece.span.start)
    is_beside = any(order.sentence == piece.sentence for order in reading.orders)
    yield f"{piece.kind} {clause.mood}".strip() + " beside" * is_beside
    yield from ["told"] * bool(clause.told)
    yield from piece.concerns
    if clause.mood != "footer":
        classes = [_class(reader, at) for at in piece.span if reader.page.tokens[at].is_word]
        yield from set(classes)
        yield from {f"{each} beside" for each in classes if is_beside}
        yield " ".join(
            [f"{min(classes.count('strange'), 3)} strange", *sorted(_OF_THE_GAME & {*classes})]
        )


def _of_a_pair(reader: Reader, remark: Piece, orders: Sequence[Piece]) -> Iterator[str]:
    """What a remark holds that an order may lack: "I oppose. Eight is my limit"."""
    held = _OF_THE_GAME & {_class(reader, at) for at in remark.span}
    for order in orders:
        has = {_class(reader, at) for at in order.span}
        verb = next((reader.page.tokens[at].text for at in order.span if at in reader.verbs), "")
        verb = verb_of(order.text) if order.fit else verb
        for each in held:
            stands = "has" if each in has else "lacks"
            yield from (f"order {stands} {each}", f"{verb} {stands} {each}")


def _words_of_a_remark(reader: Reader, piece: Piece, place: str) -> Iterator[str]:
    places = [at for at in piece.span if reader.page.tokens[at].is_word]
    words = [word for word, _ in groupby(reader.words[at] for at in places)]
    classes = [each for each, _ in groupby(_class(reader, at) for at in places)]
    classes = [each for each in classes if each not in ("small", "polite")]
    near = "alone" if place == "alone" else "talk"
    yield from (f'{where} "{word}"' for word in words for where in (place, near))
    yield from (f'{near} "{one} {other}"' for one, other in pairwise(["^", *words, "$"]))
    yield from (f"{near} {one} {other}" for one, other in pairwise(["^", *classes, "$"]))


def _class(reader: Reader, at: int) -> str:
    token, word = reader.page.tokens[at], reader.words[at]
    if token.idle:
        return "polite"
    if word in _OF_THE_GAME - {"verb"}:
        return word
    if at in reader.verbs:
        return "verb"
    if at in reader.fillers and token.tells and word not in _CLASSES:
        return "filler"
    plain = "known" if reader.page.knows(token) else "strange"
    return _CLASSES.get(word, plain if token.tells else "small")
