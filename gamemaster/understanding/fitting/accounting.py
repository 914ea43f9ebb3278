"""Whether a reading accounts for every name, number and negation of its words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gamemaster.understanding.fitting.slots import Filler
from gamemaster.understanding.text import english, spelling
from gamemaster.understanding.text.page import Hit, Page

_MOST_LEFT_OVER = 8
_MOST_COLOUR = 4
_NO_SUM = ("a", "at", "by", "in")


class Account(NamedTuple):
    """How well a reading fits."""

    used: frozenset[int]
    core: frozenset[int]  # its fillers, and the first words that meet each cue
    cost: float
    doubts: tuple[str, ...]
    spare: int  # how many telling words it leaves over


def listed(doubts: Mapping[str, int]) -> tuple[str, ...]:
    """The name of each doubt, as many times as it counts."""
    return tuple(Counter(doubts).elements())


def account_for(
    page: Page,
    span: range,
    cues: Sequence[str],
    also: str,
    fillers: Sequence[Filler],
    telling: set[int],
    is_whole: bool,
) -> Account | None:
    """None if it cannot be what was meant. `telling` tokens are never mere chat."""
    page.spend(len(span))
    tokens = page.tokens
    filled = {at for filler in fillers for at in filler.at}
    hits = {cue: [hit for hit in page.find(cue, span) if filled.isdisjoint(hit)] for cue in cues}
    cued = {at for each in hits.values() for hit in each for at in hit}
    allowed = [hit for hit in page.find(also, span) if not page.is_guessed(hit, also)]
    used = filled.union(cued, *allowed, *(filler.marker for filler in fillers))
    left = [at for at in span if at not in used and not tokens[at].idle]
    if not all(hits.values()) or any(tokens[at].text in english.NEGATIONS for at in left):
        return None

    excepted = (
        at + 1 + (tokens[at + 1].text == "the")
        for at in left
        if tokens[at].text in ("but", "except")
    )
    if not filled.isdisjoint(excepted):
        return None  # "anyone but Bob"
    kept = [hit for hit in page.exactly(english.KEEPING, span) if hit[0] in left]
    if kept and kept[0][0] < min(filled | cued):
        return None  # "keep the reinforcement back"

    stray, tricky, unknown = _sorted_out(page, span, left, telling)
    # A name that is idle in chat still matters in an order.
    stray += any("UNIT_WORD" in tokens[at].tags and tokens[at].is_named for at in set(span) - used)
    if stray > 1 or stray + len(tricky) + len(unknown) > _MOST_LEFT_OVER:
        return None
    telling_cues = [each for each in hits.values() if any(_is_a_verb(page, hit) for hit in each)]
    if unknown and not fillers and not any(tokens[at].tells for at in cued):
        return None  # "I'm in a meeting"
    evidence = len(telling_cues) + len(fillers) + any(_is_a_sum(page, f.at) for f in fillers)
    is_firm = is_whole and evidence > 1 and (bool(telling_cues) or not cues or len(fillers) > 1)
    aim = _purpose(page, span, max(filled | cued)) if is_firm else range(0)
    soft = {at for at in aim if at not in telling or tokens[at].text in english.TRICKY}
    if is_firm and telling_cues and any(filler.value.isdigit() for filler in fillers):
        # "Pull two out" is only to draw, but "vote Bob out" is no vote for him.
        soft |= {at for at in tricky if tokens[at].text in ("out", "back")}
    awkward = [at for at in tricky if at not in soft]
    is_weighty = any(tokens[a].text in english.TRICKY or _leads_to(page, a, cued) for a in awkward)
    loosely = (hit[0] for hit in allowed if len(hit) <= hit[-1] - hit[0] and hit[0] not in cued)
    is_governed = _is_governed(page, span, unknown, cued, filled)
    is_english = all(spelling.is_english(tokens[at].text) for at in unknown)
    leaves_a_chance = any(tokens[at].is_chance for at in span if at not in used)
    numbered = {hit[-1] for hit in page.exactly(english.BY_NUMBER, span)}
    doubts = {
        "leaves a name or number": stray,
        "leaves a weighty word": is_weighty,
        "leaves a tricky word": bool(awkward) and not is_weighty,
        "leaves an unknown card": any(tokens[at + 1].text == "card" for at in unknown),
        # The "not" of "don't set me to neutral" is not that of "not me".
        "may be forbidden": any(
            tokens[at].text == "not" and at < min(cued, default=0) for at in loosely
        ),
        "is governed": is_governed,
        # In "squash the Militia with Cthulhu", only that word says what is to be done.
        "has a strange verb": bool(cues and unknown and fillers[1:] and not telling_cues)
        and unknown[0] < min(filled),
        "leaves a strange word": bool(unknown) and not (is_governed or (is_firm and is_english)),
        "guesses a name": sum(filler.doubtful for filler in fillers),
        "guesses a verb": sum(all(page.is_guessed(h, c) for h in each) for c, each in hits.items()),
        "says not twice": sum(tokens[at].text == "not" for at in span if at not in filled) > 1,
        "is another's": _has_other_subject(page, span, cued, fillers),
        "leaves all the money": any(
            tokens[a].text == "all" and _is_of_money(page, a) for a in left
        ),
        "is for later": any(
            h[0] in left for h in page.exactly("next turn|next round|next go", span)
        ),
        # "Enough for 72%" names no sum that we know.
        "aims at a chance": leaves_a_chance
        and any(not tokens[filler.at[0]].is_named for filler in fillers),
        "leaves a chance": leaves_a_chance,
        "halves a sum": bool(page.exactly("half that|half of that", span)),
        "may pick a button": not cues and any(filler.at[0] in numbered for filler in fillers),
        # "Both inductions" is more than one order, and "three sixes" is no 3 and a 6.
        "leaves both": any(
            tokens[a].text == "both" and tokens[a + 1].text[-1] == "s" for a in left
        ),
        "takes another's sum": any(
            tokens[f.at[0]].is_figure and tokens[f.at[0] - 1].text == "your" for f in fillers
        ),
        "counts figures": 2 * any(_is_counted(page, filler) for filler in fillers),
        # "Raise it by 100" does not set it to 100, and "the first three" is no third.
        "changes a sum": any(hit[0] in left for hit in page.exactly("by NUMBER|by $ NUMBER", span))
        and bool(page.exactly(english.CHANGING, span)),
        "picks several": any(
            hit[0] in filled for hit in page.exactly("first NUMBER:2|first NUMBER:3", span)
        ),
        # "A2 is light" and "a5 got hit" only tell.
        "only tells": bool(not cues and fillers[1:])
        and any(tokens[at].text in english.LINKS for at in left),
        # In "going for cash leaves me poor", the order is only what is spoken of.
        "is a subject": any(
            at > max(filled | cued) and _is_a_predicate(page, at) for at in tricky + unknown
        ),
        "is passive": any(_is_passive(page, at) for at in cued if at > min(filled, default=at)),
        "may be a noun": len(used) == len(cued) == 1  # "that's a pass"
        and tokens[min(cued)].tells
        and tokens[min(cued) - 1].text in ("a", "the"),
        # "Buy everything over 150" sets no ceiling, but "hand over 5" is only a verb.
        "is a floor": any(
            hit[0] in left and hit[0] - 1 not in cued
            for hit in page.exactly("over NUMBER|above NUMBER|over $ NUMBER", span)
        ),
        # "At 7" tells the time. With no verb, so does "by 9", and "only a 4!" tells of the dice.
        "may be no sum": any(
            tokens[at].text in (("at",) if cued else _NO_SUM) and tokens[at + 1].is_figure
            for at in left
        ),
    }
    core = filled.union(*(min(each) for each in hits.values()))
    cost = 2 * stray + len(tricky) + len(unknown) / 2
    return Account(frozenset(used), frozenset(core), cost, listed(doubts), len(tricky + unknown))


def _leads_to(page: Page, at: int, cued: set[int]) -> bool:
    """Whether a word governs the order's verb: "decline to play", "reverse the transfer"."""
    after = page.tokens[at + 1].text
    return at + 1 + (after == "to" or after in english.DETERMINERS) == min(cued, default=0)


def _is_counted(page: Page, filler: Filler) -> bool:
    word, before = page.tokens[filler.at[-1]], page.tokens[filler.at[0] - 1]
    is_all = page.exactly("all|all the|all my", range(max(0, filler.at[0] - 2), filler.at[0]))
    return filler.value.isdigit() and word.text.endswith("s") and bool(before.is_figure or is_all)


def _is_a_predicate(page: Page, at: int) -> bool:
    return page.tokens[at].text.endswith("s") and page.tokens[at + 1].text in ("me", "us", "by")


def _is_passive(page: Page, at: int) -> bool:
    """Whether a verb that looks like a command follows "got" or "be"."""
    verb = page.tokens[at]
    is_plain = verb.tells and not verb.text.endswith(("ing", "ed"))
    return is_plain and page.tokens[at - 1].text in ("got", "be")


def _is_a_verb(page: Page, hit: Hit) -> bool:
    """Whether a cue says what to do. In "to mess with Ann", "with Ann" does not."""
    words = [page.tokens[at] for at in hit if "SEAT" not in page.tokens[at].tags]
    return len(words) > 1 or any(word.tells for word in words)


def _sorted_out(
    page: Page, span: range, left: Sequence[int], telling: set[int]
) -> tuple[int, list[int], list[int]]:
    """Of the words left over: how many name something, which could matter, and the rest."""
    tokens = page.tokens
    named = [mention.at for mention in page.within(span) if not mention.doubtful]
    stray = {name.start for name in named if any(at in left and tokens[at].tells for at in name)}
    stray |= {at for at in left if tokens[at].is_figure}
    rest = [at for at in left if at not in stray and not any(at in name for name in named)]
    tricky = [at for at in rest if tokens[at].text in english.TRICKY]
    tricky += [at for at in rest if at in telling and tokens[at].tells and at not in tricky]
    unknown = [at for at in rest if tokens[at].tells and at not in tricky]
    only_links = all(tokens[at].text in english.LINKS for at in unknown)
    return len(stray), tricky, [] if only_links else unknown


def _is_a_sum(page: Page, at: Sequence[int]) -> bool:
    """Whether a number comes with the game's unit, as in "$5" and "5 MB"."""
    before, after = page.tokens[at[0] - 1], page.tokens[at[-1] + 1]
    return page.tokens[at[0]].is_figure and (before.text == "$" or "UNIT_WORD" in after.tags)


def _is_of_money(page: Page, at: int) -> bool:
    """As in "all my cash"."""
    return any("UNIT_WORD" in token.tags for token in page.tokens[at + 1 : at + 3])


def _purpose(page: Page, span: range, last: int) -> range:
    """The words after an order that only say what it is for: "to keep it"."""
    for at in range(last + 1, span.stop - 1):
        token, after = page.tokens[at], page.tokens[at + 1]
        if token.text == "to" and after.text not in english.DETERMINERS and not after.is_named:
            rest = range(at, span.stop)
            return range(0) if page.words(rest) & english.CONDITIONS else rest
    return range(0)


def _is_governed(
    page: Page, span: range, unknown: Sequence[int], cued: set[int], filled: set[int]
) -> bool:
    """Whether words that we do not know may do more than dress up an order that is whole."""
    tokens = page.tokens
    if not unknown:
        return False
    verb = min((at for at in cued if tokens[at].tells), default=span.stop)
    leading = [at for at in unknown if at < verb]
    is_inflected = verb in span and tokens[verb].text.endswith(("s", "ing"))
    if verb in span and all(at < verb and not tokens[at].is_figure for at in filled):
        return True  # in "violence research for hippies", the verb is a noun
    for at in leading:
        word, following = tokens[at].text, tokens[at + 1].text
        governs = verb in span and (following == "to" or at + 1 == verb)  # "forgot to", "push back"
        is_past = word.endswith("ed") or word in english.PAST
        if governs or is_past or is_inflected or following in english.AUXILIARIES:
            return True
    for at in unknown:
        before, token, after = tokens[at - 1], tokens[at], tokens[at + 1]
        is_unit = before.is_figure and "UNIT_WORD" not in after.tags  # "5 minutes"
        if at - 1 == verb and after.is_figure:
            return True  # "support ticket 12"
        if is_unit or token.text in english.LINKS:
            return True
        if any(at in mention.at for mention in page.mentions):
            return True  # it may be a name misspelt
    return len(unknown) > _MOST_COLOUR or len(leading) > 2


def _has_other_subject(page: Page, span: range, cued: set[int], fillers: Sequence[Filler]) -> bool:
    """Whether another player is the one who does it: "Bob snoops"."""
    first = next((at for at in span if page.tokens[at].tells), span.start)
    token = page.tokens[first]
    if not cued or first >= min(cued):
        return False
    verb = page.tokens[min(cued)]
    is_a_topic = not fillers[1:] or page.tokens[span.start - 1].text == ","
    if verb.text.endswith("ing") and page.tokens[min(cued) - 1].is_named and is_a_topic:
        return True  # "New Age researching violence"
    if "SEAT" not in token.tags or token.idle:
        return False
    is_pointed_to = any(first in filler.at and filler.marker for filler in fillers)
    return not is_pointed_to and page.tokens[first + 1].text != "'s"
