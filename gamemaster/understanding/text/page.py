"""A mail as a row of tokens, with the names, numbers and phrases that stand in it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from gamemaster.api import Names
from gamemaster.orders.lexer import Language, name_runs
from gamemaster.orders.rows import paragraphs
from gamemaster.orders.words import Word, split
from gamemaster.understanding.text import english, spelling

BREAK = "\n"
_WORK = 30_000  # words looked at, so that no text can hold up the queue
_MOST_TOKENS = 600
_SMALL = english.HARMLESS | english.TRICKY | english.NEGATIONS
_GAP = 3  # words that may stand between two of a phrase
_RUN_ON_LIST = re.compile(r"\A1[.)] .*\Z")
_WORD_AND_FIGURE = re.compile(
    r"(?!(?:to|of|on|at|by|in|for|with|about) )(?:\w+:? \d+|\d+ for)(?: \w+){0,3}\W*"
)  # "Bet 38"
_UNREAD = re.compile(r"~~[^~\n]*~~|Sent from my \w+$", re.MULTILINE)
_SMILEY = re.compile(r"(?<!\S)(?:[:;=]-?[()DPp/]|<3|xx+)(?!\S)")

Hit = tuple[int, ...]  # the places of a phrase's words


class TooTangled(Exception):
    """A mail has more readings than are worth the time."""


@dataclass(slots=True)
class Token:
    """A word or a mark."""

    text: str  # in lower case, with its slip mended
    start: int
    end: int
    tags: set[str] = field(default_factory=set)  # its stems, and the names that it is part of
    guess: str = ""  # a word of the game that this real word could be a slip for
    idle: bool = False  # courtesy, which changes nothing

    @property
    def is_word(self) -> bool:
        """Whether it is more than a mark."""
        return self.text[-1].isalnum()

    @property
    def is_figure(self) -> bool:
        """Whether it is a number, or looks like one."""
        return "NUMBER" in self.tags or self.text[0].isdigit()

    @property
    def is_named(self) -> bool:
        """Whether it is part of a name or a number."""
        return any(":" in tag for tag in self.tags)

    @property
    def is_chance(self) -> bool:
        """Whether it is part of a percentage."""
        return any(tag.startswith("CHANCE") for tag in self.tags)

    @property
    def tells(self) -> bool:
        """Whether a reading must account for it."""
        return self.is_word and not self.idle and self.text not in english.HARMLESS


class Mention(NamedTuple):
    """Tokens that name something, or are a number."""

    terminal: str
    key: str
    written: str  # as the order language spells it
    at: range
    slip: bool = False
    doubtful: bool = False


@lru_cache(maxsize=4096)
def phrases_of(phrases: str) -> tuple[tuple[str, ...], ...]:
    """Each phrase of "a|b c" as its words."""
    return tuple(
        tuple(
            part
            for chunk in phrase.split()
            for part in ([chunk] if chunk[0].isupper() else _spelt_out(split(chunk)))
        )
        for phrase in phrases.split("|")
        if phrase.strip()
    )


def _spelt_out(words: Iterable[Word]) -> list[str]:
    return [part for word in words for part in english.SHORTHAND.get(word.text, word.text).split()]


def own_paragraphs(text: str) -> list[str]:
    """The text that the order language would read, with wrapped lines joined again."""
    text = _UNREAD.sub(
        "", re.sub(r"\bw/(?!o)|(?<=\w )w (?!of |arrow)(?=\w)", "with ", text.strip())
    )
    text = re.sub(
        r" (?:\+|'?n'?(?! (?:of|arrow|with|and|then|please)\b)) (?=[^\W\d]|(?<=n )\d)",
        " and ",
        text,
    )
    text = re.sub(r"(?<=\d) ?> ?(?=[a-z]\d)", " to ", text)  # "U8 > b4"
    text = re.sub(r"(\$\d+)\.00\b", r"\1", text).replace("half a dozen", "6")
    text = re.sub(r"([👍👎])(?= (?:on|to) )", lambda thumb: english.THUMBS[thumb[1]], text)
    for spoken, mark in english.DICTATED.items():
        text = re.sub(rf"(?<!\ba)(?<!the) {spoken}\b", mark, text)
    if text.count("*") == 1:  # "*c3" corrects
        text = re.sub(r"(?<=\w)[.,]?\s+\*(?=\w)", ", I mean ", text)
    text = _RUN_ON_LIST.sub(lambda line: re.sub(r" (?=[2-9][.)] )", "\n", line[0]), text)
    text = re.sub(r"^(?:TRY\b:?|[Tt]ry:) +", "TRY\n", text)
    text = re.sub(r"^(?!1\.)(\d+)\. ", r"\1, ", text)  # "6. Go for it" numbers no list
    text = re.sub(r"(?i)\A(end)\.?\Z", r"\1!", text)  # alone, it does not mark the end of the mail
    found = []
    for first, *rows in paragraphs(text, ()):
        found.append(first.text)
        for row in rows:
            is_wrapped = row.follows_full_line and not found[-1].endswith((".", "!", "?", ":"))
            # A long row in capitals is a sentence of its own, but "Pass" may end the one above.
            is_wrapped = is_wrapped and (not row.text[0].isupper() or row.text.count(" ") < 3)
            is_wrapped = is_wrapped and not _WORD_AND_FIGURE.fullmatch(row.text)
            found[-1] += (" " if is_wrapped else BREAK) + row.text
    return found


class Page:
    """`lexicon` is the words that slips are mended to, and `terminals` the names to look for."""

    def __init__(
        self,
        text: str,
        language: Language,
        terminals: Collection[str],
        lexicon: Sequence[str] = (),
    ) -> None:
        self.text = text
        self.tokens: list[Token] = []
        self.mentions: list[Mention] = []
        self._language, self._terminals, self._lexicon = language, terminals, lexicon
        self._known = {*lexicon, *english.HARMLESS}
        self._hits: dict[tuple[str, int], list[Hit]] = {}
        self._matches: dict[str, list[tuple[str, Hit, Hit]]] = {}
        self._work = 0
        if len(text) > 8 * _MOST_TOKENS or len(split(text)) + text.count(BREAK) > _MOST_TOKENS:
            raise TooTangled
        offset = 0
        for line in text.split("\n"):
            self._add_line(line, offset)
            offset += len(line) + 1
            self.tokens.append(Token(BREAK, offset - 1, offset))
        self._resolve_pronouns()
        self._places: dict[str, list[int]] = defaultdict(list)
        for at, token in enumerate(self.tokens):
            for tag in {*token.tags, token.guess}:
                self._places[tag].append(at)

    def spend(self, work: int) -> None:
        """Count work done on this page. Raises TooTangled once there has been too much."""
        self._work += work
        if self._work > _WORK:
            raise TooTangled

    def typed(self, span: range) -> str:
        """What was typed there, on one line."""
        first, last = self.tokens[span.start], self.tokens[span.stop - 1]
        return " ".join(self.text[first.start : last.end].split())

    def words(self, span: range) -> set[str]:
        """The words and marks there, courtesies aside."""
        return {self.tokens[at].text for at in span if not self.tokens[at].idle}

    def kind_or_word(self, at: int) -> str:
        """The kind of thing that a word names, or else the word. It is what the weights know."""
        token = self.tokens[at]
        if token.is_chance:
            return "CHANCE"
        named = (m.terminal for m in self.mentions if at in m.at and not m.doubtful)
        if token.is_named and (kind := next(named, "")):
            return kind if kind in ("NUMBER", "SEAT") else "THING"
        return self.typed(range(at, at + 1)).lower() if token.idle else token.text

    def within(self, span: range) -> list[Mention]:
        """The mentions that lie there."""
        return [m for m in self.mentions if span.start <= m.at.start and m.at.stop <= span.stop]

    def mute(self, places: Iterable[int]) -> None:
        """Make these words idle, and no part of any name or phrase."""
        for at in places:
            token = self.tokens[at]
            token.tags = set()
            if self.tokens[at + 1].text in ("%", "percent"):
                # It may still pick the sample reply that has this chance.
                token.tags.add(f"CHANCE:{token.text}")
                self._places[f"CHANCE:{token.text}"].append(at)
                self.tokens[at + 1].text, self.tokens[at + 1].idle = "please", True
                self.tokens[at + 1].tags = set(token.tags)
            token.text, token.guess, token.idle = "please", "", True
            self.mentions = [mention for mention in self.mentions if at not in mention.at]
        self._hits.clear()

    def respell(self, at: int, word: str) -> None:
        """Put another word in a token's place."""
        self.tokens[at].text, self.tokens[at].tags = word, {word}
        self._places[word].append(at)
        self._hits.clear()

    def knows(self, token: Token) -> bool:
        """Whether it is a word of the game's, or a common one."""
        return not self._known.isdisjoint(token.tags)

    def matches(self, pattern: str) -> list[tuple[str, Hit, Hit]]:
        """What a pattern or its group finds, the places of that, and those of the whole match."""

        def places(start: int, end: int) -> Hit:
            return tuple(
                at for at, t in enumerate(self.tokens) if start <= t.start < end and t.is_word
            )

        if pattern not in self._matches:
            self._matches[pattern] = [
                (match[group].strip(), places(*match.span(group)), places(*match.span()))
                for match in re.finditer(pattern, self.text, re.IGNORECASE | re.MULTILINE)
                for group in [match.lastindex or 0]
            ]
        return self._matches[pattern]

    def find(self, phrases: str, span: range | None = None, gap: int = _GAP) -> list[Hit]:
        """Where these phrases stand."""
        if (phrases, gap) not in self._hits:
            self._hits[phrases, gap] = [
                hit
                for phrase in phrases_of(phrases)
                for at in self._places.get(phrase[0], ())
                if (hit := self._follow(phrase, at, gap))
            ]
        hits = self._hits[phrases, gap]
        return hits if span is None else [h for h in hits if h[0] in span and h[-1] in span]

    def exactly(self, phrases: str, span: range | None = None) -> list[Hit]:
        """Where they stand unbroken and rightly spelt."""
        return [hit for hit in self.find(phrases, span, 0) if not self.is_guessed(hit, phrases)]

    def covered_by(self, phrases: str, span: range | None = None) -> set[int]:
        """The tokens of all that `exactly` finds."""
        return {at for hit in self.exactly(phrases, span) for at in hit}

    def is_guessed(self, hit: Hit, phrases: str) -> bool:
        """Whether a real word was taken for a slip to make the phrase."""
        guessed = [self.tokens[at] for at in hit if self.tokens[at].guess]
        return any(all(t.tags.isdisjoint(p) for p in phrases_of(phrases)) for t in guessed)

    def _follow(self, phrase: Sequence[str], at: int, gap: int) -> Hit:
        # Between small words, anything at all would make a phrase.
        gap *= not english.HARMLESS.issuperset(phrase)
        hit: list[int] = []
        for word in phrase:
            reach = at + (gap if hit else 0)
            while word not in (token := self.tokens[at]).tags and word != token.guess:
                is_another = "SEAT" in token.tags and word.startswith("SEAT:")
                if at == reach or not (token.is_word or token.text == "$") or is_another:
                    return ()
                at += 1
            hit.append(at)
            at += 1
            while word[0].isupper() and word in self.tokens[at].tags:
                hit.append(at)
                at += 1
        return tuple(hit)

    def _add_line(self, line: str, offset: int) -> None:
        words = split(_SMILEY.sub(lambda face: ",".ljust(len(face[0])), line))
        words = [part for word in words for part in self._parts(word)]
        words = [_as_no_sum(words, at) for at in range(len(words))]
        first = len(self.tokens)
        tokens = [Token(w.text, w.start + offset, w.end + offset) for w in words]
        found = [*self._names(words), *self._slips_of_names(words)]
        found += [
            Mention("NUMBER", f"{n}", f"{n}", range(*at))
            for n, *at in spelling.numbers(words, self._known)
        ]
        found += [
            one._replace(at=range(one.at.start, other.at.stop), slip=True)  # "Swiss account"
            for one in found
            for other in found
            if (one[:2], one.at.stop) == (other[:2], other.at.start) and (one.slip or other.slip)
        ]
        # In "the health food shops", the last word is not the Copy Shops.
        ends = {(m.terminal, m.at.stop) for m in found if len(m.at) > 1 and m.slip}
        found = [m for m in found if not (m.slip and (m.terminal, m.at.start) in ends)]
        found = [m for m in found if not _is_everyday(m, words, line)]
        found = [m for m in dict.fromkeys(found) if not any(_outdoes(o, m) for o in found)]
        for mention in found:
            for at in () if mention.doubtful else mention.at:
                tokens[at].tags |= {
                    mention.terminal,
                    f"{mention.terminal}:{mention.key.replace(' ', '_')}",
                }
            moved = range(mention.at.start + first, mention.at.stop + first)
            self.mentions.append(mention._replace(at=moved))
        for token in tokens:
            self._mend(token)
        self.tokens += tokens

    def _resolve_pronouns(self) -> None:
        """Let "him" stand in a phrase for the only player who has been named before it."""
        for at, token in enumerate(self.tokens):
            if token.text in ("him", "her"):
                seats = {m.key for m in self.within(range(at)) if m.terminal == "SEAT"}
                token.tags |= {f"SEAT:{seat}" for seat in seats if len(seats) == 1}

    def _parts(self, word: Word) -> Iterator[Word]:
        """Shorthand spelt out, "spend5" parted, and a picture as a comma."""
        text = english.SHORTHAND.get(word.text, word.text)
        if unicodedata.category(text[0]) in ("So", "Sk", "Mn", "Me", "Cf"):
            text = ","
        elif text[-1] == "s" and self._is_possessive(text):
            text = f"{text[:-1]} 's"
        elif re.search(r"([a-z])\1\1|[oy]{2}$|ss$", text) and not spelling.is_english(text):
            shorter = re.sub(r"(.)\1+$|(.)\2\2+", r"\1\2", text)  # "yesss", "nooo"
            is_a_name = any(names.exactly(text) for _, names in self._vocabulary())  # "KKK"
            text = shorter if shorter in self._known and not is_a_name else text
        elif (glued := re.fullmatch(r"([a-z]{3,}|x)(\d+)", text)) and glued[1] in self._known:
            text = " ".join(glued.groups())
        if text == word.text:
            yield word
        else:
            yield from (Word(p, p * p.isalnum(), word.start, word.end) for p in text.split())

    def _is_possessive(self, text: str) -> bool:
        """As "anns" is."""
        seats = self._language.vocabulary.get("SEAT")
        return bool(seats and seats.exactly(text[:-1]) and not seats.exactly(text))

    def _mend(self, token: Token) -> None:
        text = token.text
        is_address = self.text[token.start - 1 : token.start] == "." and "@" in self.text
        if not (token.tags or is_address) and self._known.isdisjoint(spelling.stems(text)):
            near = spelling.nearest(text, self._lexicon)
            if len(near) == 1 and not spelling.is_english(text):
                token.text = near[0]
            elif near and near[0] not in _SMALL:
                token.guess = near[0]
        token.tags |= spelling.stems(token.text)

    def _vocabulary(self) -> Iterator[tuple[str, Names]]:
        return ((t, n) for t, n in self._language.vocabulary.items() if t in self._terminals)

    def _names(self, words: Sequence[Word]) -> Iterator[Mention]:
        grammar = self._language.grammar
        for at, word in enumerate(words):
            here = range(at, at + 1)
            for terminal in self._terminals:
                pattern = grammar.patterns.get(terminal)
                if terminal in grammar.keywords.get(word.text, ()) or (
                    pattern and pattern.fullmatch(word.text)
                ):
                    yield Mention(terminal, word.text, word.text, here)
                elif pattern and pattern.fullmatch(spelt := _spaced_code(words, at)):
                    yield Mention(terminal, spelt, spelt, range(at, at + 2), slip=True)
            for terminal, names in self._vocabulary():
                if words[at + 1 :] and words[at + 1].number and words[at + 1].text.isalpha():
                    for key in names.exactly(f"{word.key}{words[at + 1].number}"):  # "Red three"
                        yield Mention(terminal, key, names.usual(key), range(at, at + 2), slip=True)
                for keys, stop in name_runs(names, self._known, words, at):
                    whole = names.exactly("".join(w.key for w in words[at:stop]))
                    # "Mark" begins Market Manipulation, but is a word of its own.
                    if whole or stop > at + 1 or not spelling.is_english(word.text):
                        yield from (
                            Mention(terminal, k, names.usual(k), range(at, stop)) for k in keys
                        )
                if word.text not in self._known:
                    for key in names.with_word(word.key):
                        yield Mention(terminal, key, names.usual(key), here, slip=True)

    def _slips_of_names(self, words: Sequence[Word]) -> Iterator[Mention]:
        for at, word in enumerate(words if self._lexicon else ()):
            if len(word.key) < 3 or not self._known.isdisjoint(spelling.stems(word.text)):
                continue
            real = spelling.is_english(word.text)
            is_counted = at and words[at - 1].text in self._language.grammar.openers
            if (is_counted or len(words) <= 2 - real) and (n := spelling.slipped_number(word.text)):
                yield Mention("NUMBER", f"{n}", f"{n}", range(at, at + 1), True, not is_counted)
            for run in (range(at, at + 1), range(at, at + 2), range(at - 1, at + 1)):
                beside = [words[i] for i in run if 0 <= i < len(words) and i != at]
                if len(beside) < len(run) - 1 or any(
                    not w.key.isalpha() or w.text in _SMALL for w in beside
                ):
                    continue
                if beside and (real or any(n.exactly(word.key) for _, n in self._vocabulary())):
                    continue
                squeezed = "".join(words[i].key for i in run)
                for terminal, names in self._vocabulary():
                    for key, spelt in names.slips(squeezed):
                        if abs(len(spelt) - len(squeezed)) < min(len(words[i].key) for i in run):
                            doubtful = real and not beside and spelt not in spelling.stems(squeezed)
                            yield Mention(terminal, key, names.usual(key), run, True, doubtful)


def _as_no_sum(words: Sequence[Word], at: int) -> Word:
    """In "the two requests", "the pair of them" and "the 97% 1", there is no sum."""
    word, around = words[at], " ".join(w.text for w in words[max(0, at - 1) : at + 3])
    if at and around.startswith("% 1") and word.text == "1" and "mb" not in around:
        return Word("one", "one", word.start, word.end)
    is_both = at and re.match(r"the (?:two (?!plus)[a-z]{3,}s\b|(?:two|pair) of them)", around)
    return Word("both", "both", word.start, word.end) if is_both else word


def _spaced_code(words: Sequence[Word], at: int) -> str:
    """The square that "c two" or "c 2" would be."""
    letter, number = words[at].text, words[at + 1].number if words[at + 1 :] else None
    is_article = letter == "a" and not (at and words[at - 1].text in ("to", "on", "from", "into"))
    return f"{letter}{number}" if len(letter) == 1 and number and not is_article else ""


def _is_everyday(mention: Mention, words: Sequence[Word], line: str) -> bool:
    """Whether a name is also a small word, as "up" and "I" are, and is used as one."""
    at = mention.at.start
    if words[at - 1].text == "to" and [w.text for w in words[at + 1 : at + 2]] == ["it"]:
        return True  # "to sell it"
    if (
        len(mention.at) > 1
        or mention.terminal == "NUMBER"
        or words[at].text not in english.HARMLESS
    ):
        return False
    typed = line[words[at].start : words[at].end]
    is_proper = typed.istitle() and at and words[at - 1].text not in ".!?"
    is_marked = (typed.isupper() or is_proper) and len(typed) > 1
    return not (is_marked or (at and words[at - 1].text in ("my", "the")))


def _outdoes(better: Mention, mention: Mention) -> bool:
    """Whether a mention is only a part, or a worse reading, of another."""
    if better.at.start > mention.at.start or better.at.stop < mention.at.stop:
        return False
    if better.at == mention.at:
        return (better.slip, better.doubtful) < (mention.slip, mention.doubtful)
    is_part = mention.terminal == "NUMBER" and better.key[-1].isdigit() and better.slip
    return is_part or better.terminal == mention.terminal or (mention.slip and not better.doubtful)
