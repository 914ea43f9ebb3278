"""Cutting a page into clauses."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from gamemaster.understanding.text import english
from gamemaster.understanding.text.page import BREAK, Hit, Page

Mood = Literal["", "question", "musing", "report", "footer"]
Turn = Literal["", "retraction", "correction"]

_ENDS = frozenset({".", "!", "?", BREAK})
_PAUSES = frozenset(",;:()*")
_OPENS_A_CLAUSE = (
    english.CONJUNCTIONS | english.REASONS | english.CONDITIONS | {"or", "he", "she", "they"}
)
_RUNS_ON = english.CONDITIONS | english.REASONS | {"what", "only", "even", "but"}
_AFTER_A_NO = frozenset(
    """i it he she that the my on at with from ok let make use go just everyone north south east
    west under""".split()
)
_NOT_ONESELF = frozenset("you be 're are not 's is".split())  # "you must be joking"


@dataclass(slots=True)
class Clause:
    """Words between two marks or conjunctions."""

    span: range
    sentence: int
    paragraph: int
    turn: Turn = ""  # it does no more than take back or correct what came before
    mood: Mood = ""
    marker: Hit = ()  # the words that set the mood, here or in an earlier clause
    told: Hit = ()  # the words that show it to tell of something, and not to order it


def turns_of(page: Page) -> dict[int, Turn]:
    """The place of each word that takes back or corrects."""
    tokens = page.tokens
    corrections = {
        at
        for hit in page.exactly(english.CORRECTIONS)
        if tokens[hit[0] - 1].text != "to"
        if not page.exactly("am i actually|is it actually", range(hit[0] - 2, hit[0] + 1))
        if not (tokens[hit[-1]].text == "on" and tokens[hit[-1] + 1].text == "to")  # "hold on to"
        for at in hit
    }
    retractions = {
        at
        for hit in page.exactly(english.RETRACTIONS)
        if tokens[hit[0] - 1].text not in _NOT_ONESELF or "not" in tokens[hit[0]].tags
        for at in hit
    }
    marked = corrections | retractions
    ruled = _ruled_on(page)
    for (at,) in sorted(page.exactly(english.INTERJECTIONS), reverse=True):
        before, after = tokens[at - 1], tokens[at + 1]
        follows = not before.is_word or before.is_named or before.text in english.HESITANT
        alone = not after.is_word and (follows or at - 1 in marked)
        mends = ("NUMBER" in after.tags and before.text != "please") or (
            tokens[at].text == "sorry" and tokens[at + 1 + (after.text == "the")].is_named
        )
        is_last = after.tells and page.knows(after) and not tokens[at + 2].is_word
        is_short = at > 1 and (is_last or after.is_named)  # "west, sorry east"
        mends = mends or (tokens[at].text in ("sorry", "nah", "wait") and is_short)
        mends = mends or ((before.text, tokens[at].text) == ("no", "sorry") and at > 2)
        mends = mends or (tokens[at].text == "meant" and follows and after.text != "to")
        mends = mends or (tokens[at].text == "no" and before.is_named and after.is_named)
        mends = mends or (follows and at > 1 and after.is_named and tokens[at + 2].text == "'s")
        # "North... no, everyone picks that"
        alone = alone or (
            at > 1 and follows and tokens[at].text == "no" and after.text in _AFTER_A_NO
        )
        # "Yes on 1, no on 2"
        answering = "|".join(f"{yes} {after.text}" for yes in ("yes", "ok", "okay"))
        is_ruling = at - 1 in ruled or page.exactly(answering * after.text.isalpha())
        if (alone or at + 1 in marked | corrections or mends) and not is_ruling:
            corrections.add(at)
    return {at: "retraction" if at in retractions else "correction" for at in marked | corrections}


def _ruled_on(page: Page) -> set[int]:
    """The ends of the names in a list such as "Cy yes, Di no"."""
    ends = {m.at[-1] for m in page.mentions}
    ruled = {at - 1 for (at,) in page.exactly("yes|no") if at - 1 in ends}
    return ruled if len({page.tokens[at + 1].text for at in ruled}) > 1 else set()


def _quotations(page: Page) -> Iterator[range]:
    """Each from its first word up to its closing mark."""
    for _, words, _ in page.matches(english.QUOTATION):
        if words:
            after = range(words[-1], len(page.tokens))
            yield range(words[0], next(at for at in after if page.tokens[at].text in '"\n'))


def cut(page: Page) -> Iterator[Clause]:
    """The clauses, with no moods yet."""
    tokens, turns = page.tokens, turns_of(page)
    inside_names = {at for mention in page.mentions for at in mention.at[1:]}
    for _, places, _ in page.matches(rf"{english.ADDRESS}|\b\d\d?:\d\d\b|\b\d(?:, ?\d\b){{3,}}"):
        inside_names.update(range(places[0] + 1, places[-1] + 1) if places else ())
    quotes = list(_quotations(page))
    closing = {quote.stop for quote in quotes}
    inside_names.update(*quotes)
    pairs = {at[0] + 1 for _, at, _ in page.matches(r"\b[a-z]\d+ ?[:=] ?\d+\b")}  # "b3:4 c2:3"
    rulings = {at + 2 for at in _ruled_on(page)}
    sentence = paragraph = start = 0
    for at, token in enumerate(tokens):
        if at in inside_names:
            continue
        is_dash = token.text == "-" and page.text[token.end : token.end + 1] in " -\n"
        is_mark = token.text in _ENDS or (token.text in _PAUSES and at not in pairs) or is_dash
        if (
            is_mark
            or at + 1 in pairs
            or at in rulings
            or at - 1 in closing
            or _opens(page, start, at)
            or (at in turns) != (at - 1 in turns)
        ):
            if any(word.is_word for word in tokens[start:at]):
                turn = max(turns.get(place, "") for place in range(start, at))
                yield Clause(range(start, at), sentence, paragraph, turn)
            start = at + is_mark
        is_ellipsis = token.text == "." and "." in (tokens[at - 1].text, tokens[at + 1].text)
        sentence += token.text in _ENDS and not is_ellipsis
        paragraph += token.text == BREAK == tokens[at - 1].text


def _begins_again(page: Page, start: int, at: int) -> bool:
    """Whether a clause's pattern repeats with no comma: "U1 to b2 U2 to b6"."""
    first, last, here = (
        {m.terminal for m in page.mentions if i in m.at} for i in (start, at - 1, at)
    )
    has_link = any(token.text in ("to", "on") for token in page.tokens[start:at])
    is_a_pair = at == start + 2 or (page.tokens[at - 2].is_figure and page.tokens[at - 3].is_named)
    is_a_pair = is_a_pair and any(m.at.start == at + 1 for m in page.mentions if m.terminal in last)
    return (has_link or is_a_pair) and bool(first & here and last and last.isdisjoint(here))


def _follows_a_pick(page: Page, at: int) -> bool:
    """As in "option 2 with a bet of 40"."""
    return any(hit[-1] == at - 1 for hit in page.exactly("option|suggestion|plan|option NUMBER"))


def _opens(page: Page, start: int, at: int) -> bool:
    """Whether a word ends the clause that began at `start`, and opens another."""
    if not page.tokens[at].is_word:
        return False
    before, word, after = (page.tokens[place].text for place in (at - 1, at, at + 1))
    so_far = page.words(range(start, at))
    if before in _RUNS_ON or before == "case" or after in _ENDS or so_far <= english.CONJUNCTIONS:
        return False
    if word == "so" and before in {"not", "'s", "'m", "'re", "was", "were", "am", *english.LINKS}:
        return False  # "she was so kind"
    if word in ("he", "she", "they") and before in ("do", "does", "can", "will", "would", "are"):
        return False
    last = page.tokens[at - 1]
    ends_one = (last.is_named or "UNIT_WORD" in last.tags) and not so_far & english.NEGATIONS
    is_meanwhile = word == "while" and last.is_named and page.tokens[at + 1].is_named
    if before in english.ASIDES or is_meanwhile or _begins_again(page, start, at):
        return True
    if word == "not":  # "5 not 4", "Satanism dont tell my nan"
        is_verb = page.typed(range(at, at + 1)).lower() == "dont" and "SEAT" not in last.tags
        return ends_one and (is_verb or page.tokens[at + 1 + (after == "the")].is_named)
    if word == "i" and ends_one and last.is_figure and after in ("'m", "do", "not", "ca"):
        return True
    if (word, after) in (("in", "case"), ("followed", "by")):
        return before != "just"
    if word in ("with", "minus", "without", "but", "except") and _follows_a_pick(page, at):
        return True
    if word == "but" and not page.tokens[at].idle:
        return False  # "anyone but Bob"
    if page.exactly(english.INVERSIONS, range(at, at + 3)):
        return word in ("what", "how") and before not in english.PREPOSITIONS
    if (word, after) == ("end", "turn"):
        return last.tells and before not in english.NEGATIONS
    if word == "just":
        return bool(so_far & english.NEGATIONS)  # "no attacks just pass"
    return word in _OPENS_A_CLAUSE or (word == "only" and after in english.CONDITIONS)
