"""Greetings, signatures and polite words, which change no order."""

from collections.abc import Iterator
from itertools import pairwise

from gamemaster.understanding.text import english
from gamemaster.understanding.text.page import Page

_BOUNDING = frozenset("no not never more than over above at most".split())


def mark_courtesies(page: Page) -> None:
    """Make them idle. Those that only look like orders are muted as well."""
    _mark_requests(page)
    greeted = "|".join(f"{word} SEAT|{word} all|{word} everyone" for word in english.GREETINGS)
    mended = {hit[1] for hit in page.exactly("no sorry")}  # "Bob, no sorry Cy"
    hits = page.exactly(f"{english.SET_PHRASES}|{greeted}")
    mended |= {hit[1] for hit in page.exactly("only if")}
    mended |= {hit[0] for hit in page.exactly("sorry SEAT") if _says_again(page, hit[-1])}
    page.mute(at for hit in hits if hit[0] not in mended for at in hit)
    for pattern in (english.CHEERS, english.ROUNDABOUT):
        page.mute([at for _, places, _ in page.matches(pattern) for at in places])
    for hit in page.exactly(english.FORWARDING):
        page.respell(hit[0], "forward")  # it is never the move
    for hit in page.exactly(english.CEILINGS):
        page.mute(at for at in hit if page.tokens[at].text in _BOUNDING)
    page.mute([*_signatures(page), *_passed_up(page)])
    for hit in page.exactly(english.COURTESY):
        is_praise = page.tokens[hit[0]].text == "best" and page.tokens[hit[0] - 1].text == "the"
        for at in () if is_praise else hit:  # "the best way" is no farewell
            page.tokens[at].idle = True
    for before, token in pairwise(page.tokens[-1:] + page.tokens):
        is_adverb = token.text.endswith("ly") and len(token.text) > 5 and not token.is_named
        token.idle |= is_adverb and not (page.knows(token) or before.text in english.LINKS)
    for (at,) in page.exactly("but"):
        # "Anyone but Bob" makes an exception; any other "but" only joins.
        named = any(at < m.at.start <= at + 2 for m in page.mentions)
        excepts = page.exactly(
            "all|any|anyone|anything|anywhere|everyone|everything", range(at - 3, at)
        )
        page.tokens[at].idle = not (named and excepts)


def _says_again(page: Page, name: int) -> bool:
    """Whether a name is followed as an earlier one was: "Cy's pack, sorry Bob's pack"."""
    words = [token.text for token in page.tokens]
    earlier = (m.at.stop for m in page.within(range(name)) if m.terminal == "SEAT")
    after = words[name + 1 : name + 3]
    return page.tokens[name + 1].is_word and any(words[at : at + 2] == after for at in earlier)


def _mark_requests(page: Page) -> None:
    """Take the question out of "Could you...?", and out of "Should it succeed, ..."."""
    tokens = page.tokens
    for _, places, _ in page.matches(english.REQUEST):
        mark = next(at for at in range(places[0], len(tokens)) if tokens[at].text in "?,\n")
        mark = next((at for at in range(mark, places[-1] + 2) if tokens[at].text == "?"), mark)
        asks = page.find(f"{english.ASKED_ABOUT}|{english.TELLING}", range(places[0], mark))
        if not asks and ":" not in page.typed(range(places[0], mark)):
            page.respell(mark, ".")
            page.mute([*places[:2], *(at for at in places if at > mark)])
    for hit in page.exactly("should it|should that|should he|should she|should they"):
        if not tokens[hit[0] - 1].is_word and "?" not in page.text[tokens[hit[0]].start :]:
            page.respell(hit[0], "if")


def _passed_up(page: Page) -> Iterator[int]:
    """A word that is given only as what is not wanted: "7 instead of 5"."""
    spans = [range(hit[0], hit[-1] + 1) for hit in page.exactly(english.SET_ASIDE)]
    for hit in page.exactly(english.PASSED_UP):
        start = hit[-1] + 1 + (page.tokens[hit[-1] + 1].text in ("the", "my"))
        spans += [range(hit[0], m.at.stop) for m in page.mentions if m.at.start == start]
        is_last = page.tokens[start].tells and not page.tokens[start + 1].is_word
        if (
            is_last
            and page.tokens[hit[-1]].text in ("of", "than")
            and not page.within(range(start, start + 1))
        ):
            yield from range(hit[0], start + 1)  # "south rather than north"
    for span in spans:
        for named in page.within(span):
            others = {m.key for m in page.mentions if m.terminal == named.terminal and m != named}
            if others and named.key not in others:
                yield from span


def _signatures(page: Page) -> Iterator[int]:
    """Lines of names and titles, under the first: the writer's own, or none that we know."""
    for block, places, _ in page.matches(english.SIGNATURE_BLOCK):
        first, named = page.tokens[places[0]], page.within(range(places[0], places[-1] + 1))
        things = [m for m in named if m.terminal not in ("SEAT", "NUMBER") and not m.slip]
        # "Building B2" is an address, but "cash the Slush Fund too" is an afterthought.
        is_of_the_game = any(len(m.at) > 1 or not block.istitle() for m in things)
        is_own = first.idle and "SEAT" in first.tags and not is_of_the_game
        if is_own and any(token.tells for token in page.tokens[: places[0]]):
            yield from places
    for line, places, _ in page.matches(english.SIGNATURE):
        tokens = [page.tokens[at] for at in places]
        if not (tokens and any(token.tells for token in page.tokens[: places[0]])):
            continue
        whole = {at for m in page.mentions if not m.slip and m.terminal != "NUMBER" for at in m.at}
        is_long = len(tokens) > 1  # "Accounts Payable" is no Swiss Bank Account
        known = [
            t
            for at, t in zip(places, tokens, strict=True)
            if page.knows(t) or at in whole or (t.is_named and not t.is_figure and not is_long)
        ]
        is_own = tokens[0].idle and "SEAT" in tokens[0].tags
        is_strange = all(t.idle for t in known) and not (tokens[0].guess and "|" not in line)
        if is_strange or (is_own and len(tokens) <= 3) or ("|" in line and tokens[0] not in known):
            yield from places
