"""A question cut into the terms that an answer has to account for, and the cues that it meets."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import snowballstemmer

from gamemaster.api import Names
from gamemaster.orders.lexer import name_runs
from gamemaster.orders.words import Word, plain, split
from gamemaster.understanding.text.english import SHORTHAND
from gamemaster.understanding.text.spelling import is_english, nearest

_ENGLISH = tomllib.loads(Path(__file__).with_name("english.toml").read_text(encoding="utf-8"))
_IDLE = frozenset(_ENGLISH["idle"].split())
_KINDS = frozenset({"<seat>", "<name>", "<number>", "<code>"})
_LONGEST = 300  # characters that are read
_LONGEST_PHRASE = 4
_NEGATION = re.compile(r"\b(do|does|did|is|have|has|are)nt\b|\b(can)(?:'?t|not)\b|\bwon'?t\b", re.I)
_IS = re.compile(r"\b(what|who|how|when|where|it|that|there)'?s\b", re.IGNORECASE)
_SHORTHAND = re.compile(r"\b(?:u|ur|wat|wats|wot|hw|abt|ppl|ppls|til|till|msg|rn)\b", re.IGNORECASE)


@lru_cache(maxsize=20_000)
def stem(phrase: str) -> str:
    """What the forms of a word share. The words of a phrase are joined by "_"."""
    return "_".join(snowballstemmer.stemmer("english").stemWords(phrase.split("_")))


@lru_cache(maxsize=4096)
def stems(text: str) -> tuple[str, ...]:
    return tuple(stem(word) for word in re.findall(r"[^\W_]+", text.lower()))


@cache
def _synonyms() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for meant, typed in _ENGLISH["synonyms"].items():
        for phrase in typed.split():
            found.setdefault(stem(phrase), set()).update(stems(meant))
    return found


@dataclass(frozen=True, slots=True)
class Term:
    """A telling word, and every form that counts as it: stems, phrases and kinds like <seat>."""

    word: str
    forms: frozenset[str]
    stands_for: str  # its kind, or else its stem


class Question:
    """`spellings` are the words that a slip may be mended to."""

    def __init__(self, text: str, vocabulary: Mapping[str, Names], spellings: Sequence[str]):
        self.text = plain(text[:_LONGEST])
        spelt_out = _NEGATION.sub(lambda m: f"{m[1] or m[2] or 'will'} not", self.text)
        spelt_out = _SHORTHAND.sub(lambda m: SHORTHAND[m[0].lower()], spelt_out)
        words = [word for word in split(_IS.sub(r"\1 is", spelt_out)) if word.key]
        words = [_mended(word, vocabulary, spellings) for word in words]
        self.words = [word.key for word in words]
        self.numbers = [w.number for w in words if w.number is not None and w.key != "one"]
        self.seats: list[int] = []
        self.names: list[str] = []
        self._forms = [{word, stem(word)} for word in self.words]
        self.outline = [stem(word) for word in self.words]  # with a kind for each name or number
        # Its words, with each sum as a number and each player's name as the seat in a tuple.
        self.told: list[str | int | tuple[int]] = list(self.words)
        self._add_names(words, vocabulary)
        self._add_figures(words)
        implied = list(self._add_phrases())
        self._all = set[str]().union(*self._forms)
        terms = map(Term, self.words, map(frozenset, self._forms), self.outline)
        self.terms = [*{t.word: t for t in terms if t.word not in _IDLE}.values(), *implied]
        self._telling = set[str]().union(*(term.forms for term in self.terms)) - _KINDS
        self.manners = {f"<{m}>" for m, cue in _ENGLISH["manners"].items() if self.meets(cue)}
        self._all |= self.manners

    def meets(self, cues: str) -> int:
        """How many words the fullest of these cues has that the question meets; 0 for none."""
        met, lacking = self.nearest(cues)
        return 0 if lacking else met

    def nearest(self, cues: str) -> tuple[int, int]:
        """How many words it has of the cue that it comes nearest, and how many parts it lacks."""
        near = (each for each in map(self._nearness, _each_cue(cues)) if each[0])
        return min(near, key=lambda each: (each[1], -each[0]), default=(0, 0))

    def _nearness(self, cue: str) -> tuple[int, int]:
        """It may lack one part, if that is no kind of name and another part is a telling word."""
        met, lacking, tells = 0, 0, False
        for group in (group for group in cue.split() if group[0] != "?"):
            forms = _forms_of(group)
            found = forms & self._all
            if group[0] == "-":
                lacking += 2 * bool(found)
            elif found:
                met += 1 + max(form.count("_") for form in found)
                tells = tells or any(form in self._telling or "_" in form for form in found)
            else:
                lacking += 1 + (forms <= _KINDS)
        return (met, lacking) if lacking <= tells else (0, 0)

    def allowed_by(self, cues: str, lacking: int) -> set[str]:
        """Every form that there is room for in the cues of which it lacks so many parts."""
        near = [c for c in _each_cue(cues) if (n := self._nearness(c))[0] and n[1] == lacking]
        groups = (group for cue in near for group in cue.split() if group[0] != "-")
        return {form for group in groups for form in _forms_of(group)}

    def _add_names(self, words: list[Word], vocabulary: Mapping[str, Names]) -> None:
        reach = dict.fromkeys(("<seat>", "<name>"), 0)
        for at in range(len(words)):
            for stop, terminal, key in sorted(_names_at(words, at, vocabulary), reverse=True):
                kind = "<seat>" if terminal == "SEAT" else "<name>"
                if at < reach[kind] or _IDLE.issuperset(self.words[at:stop]):
                    continue
                reach[kind] = stop
                if terminal == "SEAT":
                    self.seats.append(int(key))
                    self.told[at] = (int(key),)
                else:
                    self.names.append(key)
                # A short form, such as a card's code, also counts as the end of its usual name.
                ending = stems(vocabulary[terminal].usual(key))[-1:]
                usual = [f"<seat {key}>"] if terminal == "SEAT" else ending
                self.outline[at:stop] = [kind] * (stop - at)
                for forms in self._forms[at:stop]:
                    forms.update([kind, *usual])

    def _add_figures(self, words: list[Word]) -> None:
        for at, (word, forms) in enumerate(zip(words, self._forms, strict=True)):
            is_a_sum = word.key != "one" or self.words[at - 1] in ("spend", "pay", "pledge")
            is_a_chance = re.search(rf"\b{word.key} ?(?:%|percent)", self.text)
            if word.number is not None and is_a_sum and not is_a_chance:
                self.told[at] = word.number
            if word.number in self.numbers:
                forms.update(["<number>", str(word.number)])
                self.outline[at] = "<number>"
            elif re.fullmatch(r"[a-z]\d+", word.key):
                forms.add("<code>")
                self.outline[at] = "<code>"

    def _add_phrases(self) -> Iterator[Term]:
        """Idle words may say something together, as "how much is" does. Those are yielded."""
        for at in range(len(self.words)):
            for stop in range(at + 1, min(at + _LONGEST_PHRASE, len(self.words)) + 1):
                phrase = stem("_".join(self.words[at:stop]))
                is_name = "<name>" in self._forms[at]  # the Slush Fund is not my funds
                meant = {phrase, *(() if is_name else _synonyms().get(phrase, ()))}
                for forms in self._forms[at:stop]:
                    forms |= meant
                if phrase in _synonyms() and _IDLE.issuperset(self.words[at:stop]):
                    yield Term(self.words[stop - 1], frozenset(meant), phrase)


def _mended(word: Word, vocabulary: Mapping[str, Names], spellings: Sequence[str]) -> Word:
    """A slip put right. "Stars" is none for "start", but "neutralise" is "neutralize"."""
    key, every = word.key, vocabulary.values()
    is_real = is_english(key) and not re.search(r"....is(?:e|ing|ed)$", key)
    if is_real or key in spellings or stem(key) in _synonyms() or key in _IDLE or len(key) < 3:
        return word
    if any(names.could_begin(key) or names.with_word(key) for names in every):
        return word
    near = [spelt for names in every for _, spelt in names.slips(key) if len(key) > 4]
    near += nearest(key, [*sorted(_IDLE), *spellings])
    return word._replace(text=near[0], key=near[0]) if near else word


def _names_at(
    words: list[Word], at: int, vocabulary: Mapping[str, Names]
) -> Iterator[tuple[int, str, str]]:
    """Where each name that starts here stops, its terminal and its key. No name is cut short."""
    singular = [word._replace(key=word.key.removesuffix("s") or word.key) for word in words]
    typed = {word.text for word in words}
    for terminal, names in vocabulary.items():
        for spelling in (words, singular):
            for keys, stop in name_runs(names, typed, spelling, at):
                if len(keys) == 1:
                    yield stop, terminal, keys[0]


@lru_cache(maxsize=1024)
def _each_cue(cues: str) -> list[str]:
    return re.sub(r"@(\w+)", lambda topic: _ENGLISH["topics"][topic[1]], cues).split(",")


@lru_cache(maxsize=4096)
def _forms_of(group: str) -> frozenset[str]:
    """A word in -ing stands only for itself, so that "winning" is not "win"."""
    words = group.lstrip("-?").split("|")
    return frozenset(w if re.fullmatch(r"<\w+>|[a-z]+ing", w) else stem(w) for w in words)
