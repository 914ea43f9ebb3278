"""The parts of a letter, and laying them out as text and as HTML."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from textwrap import shorten
from typing import Any, Literal

from css_inline import CSSInliner

from gamemaster.api import Refusal, Suggestion
from gamemaster.notices.picture import Picture
from gamemaster.notices.templates import Templates

_MOST_QUOTED = 150
_LONGEST_PREVIEW = 140
NEWS = "What happened"  # the title of that section
# Some mail programs drop <style>. What stays in it is dark mode, which cannot be inlined.
_INLINER = CSSInliner(keep_at_rules=True, load_remote_stylesheets=False, minify_css=True)


@dataclass(frozen=True, slots=True)
class Section:
    """A titled part. Without `html`, the text serves for both."""

    title: str
    text: str
    html: str = ""
    fixed: bool = False  # the text is laid out in columns
    small: bool = False  # small print
    coded: bool = False  # the text is the game's own, and may hold its abbreviations
    text_only: bool = False
    picture: Picture | None = None  # one that its HTML shows

    def spelled_out(self, spell: Callable[[str], str]) -> "Section":
        return replace(self, text=_unmarked(self.text, spell)) if self.coded else self


@dataclass(frozen=True, slots=True)
class Personal:
    """What an event means for the reader."""

    text: str
    urgent: bool = False


@dataclass(frozen=True, slots=True)
class Mistake:
    """A line that was refused, a pointer into it, and why."""

    line: str
    pointer: str
    reason: str

    @classmethod
    def of(cls, refusal: Refusal) -> "Mistake":
        start, end = refusal.span or (0, 0)
        cut = max(0, start - _MOST_QUOTED // 2) if len(refusal.text) > _MOST_QUOTED else 0
        line = refusal.text[cut : cut + _MOST_QUOTED]
        pointer = " " * (start - cut) + "^" * min(end - start, _MOST_QUOTED // 2)
        return cls(line, pointer.rstrip(), refusal.reason)


@dataclass(slots=True)
class Receipt:
    """What became of one message."""

    verdict: Literal["accepted", "refused", "tried", "empty", "asked", "answered"] = "accepted"
    skipped: list[str] = field(default_factory=list)
    echo: list[str] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)  # to the questions in the mail
    question: str = ""  # ours, if we could not tell what was meant
    choices: list[list[str]] = field(default_factory=list)  # each in plain words, a line an order

    @property
    def choice_labels(self) -> list[str]:
        return [f"{number}. {'; '.join(said)}" for number, said in enumerate(self.choices, 1)]


def stored_receipt(receipt: Receipt, sections: Sequence[Section]) -> dict[str, Any]:
    """A receipt, and the sections that answer the same mail, as JSON for a page to show."""
    parts = [asdict(replace(section, picture=None)) for section in sections]
    return {"receipt": asdict(receipt), "sections": parts}


def loaded_receipt(stored: dict[str, Any]) -> tuple[Receipt, list[Section]]:
    receipt = Receipt(**stored["receipt"])
    receipt.mistakes = [Mistake(**each) for each in stored["receipt"]["mistakes"]]
    return receipt, [Section(**each) for each in stored["sections"]]


@dataclass(slots=True)
class Letter:
    """Everything that one reader is told at once."""

    heading: str
    opening: str  # what is asked of the reader, and by when
    examples: Sequence[str] = ()
    receipt: Receipt | None = None
    sections: Sequence[Section] = ()
    buttons: Sequence[Suggestion] = ()  # the examples with their labels; give either
    banner: str = ""  # the game and the table
    asks: bool = False  # the opening begins with a deadline
    headline: str = ""
    personal: Sequence[Personal] = ()
    warning: str = ""
    tip: str = ""
    links: Sequence[Suggestion] = ()  # at the foot
    sign_in: str = ""  # the one-time address of a sign-in letter
    receipt_first: bool = False
    after_answers: str = ""  # the opening without the receipt's answers, which begin it
    clarifies: bool = False  # it asks what a mail meant
    spell_out: Callable[[str], str] | None = None  # the game's
    coded_text: bool = False  # the text part keeps the game's abbreviations

    def __post_init__(self) -> None:
        self.buttons = self.buttons or [Suggestion(text) for text in self.examples]
        self.examples = [button.text for button in self.buttons]

    @property
    def picture(self) -> Picture | None:
        return next((section.picture for section in self.sections if section.picture), None)

    @property
    def preview(self) -> str:
        """What an inbox shows after the subject."""
        receipt, words = self.receipt, [each.text for each in self.personal]
        if receipt and receipt.verdict == "refused":
            words = ["Refused.", *(mistake.reason for mistake in receipt.mistakes)]
        elif receipt and receipt.verdict == "accepted" and self.receipt_first:
            words = [f"Accepted: {'; '.join(receipt.echo)}."]
        elif not (words or receipt or self.asks):
            news = (line for s in self.sections if s.title == NEWS for line in s.text.splitlines())
            words = [line.removeprefix("- ") for line in news if not line.startswith("|")]
        return shorten(
            " ".join([*words, self.warning, self.opening]), _LONGEST_PREVIEW, placeholder="…"
        )


def _unmarked(text: str, spell: Callable[[str], str]) -> str:
    return "\n".join(line if line.startswith("|") else spell(line) for line in text.split("\n"))


def spelled_out(letter: Letter) -> Letter:
    """The letter with full names in the game's words. What a player wrote stays as it was."""
    if (spell := letter.spell_out) is None:
        return letter
    receipt = letter.receipt and replace(
        letter.receipt,
        echo=[spell(line) for line in letter.receipt.echo],
        question=spell(letter.receipt.question),
        choices=[[spell(line) for line in said] for said in letter.receipt.choices],
        answers=[_unmarked(each, spell) for each in letter.receipt.answers],
        notes=[_unmarked(note, spell) for note in letter.receipt.notes],
        mistakes=[replace(each, reason=spell(each.reason)) for each in letter.receipt.mistakes],
    )
    return replace(
        letter,
        receipt=receipt,
        sections=[section.spelled_out(spell) for section in letter.sections],
        personal=[replace(each, text=spell(each.text)) for each in letter.personal],
        opening=_unmarked(letter.opening, spell),
        buttons=[replace(each, label=spell(each.label)) for each in letter.buttons],
        after_answers=_unmarked(letter.after_answers, spell),
        headline=spell(letter.headline),
        warning=spell(letter.warning),
        tip=spell(letter.tip),
    )


def lay_out(
    templates: Templates, letter: Letter, link: Callable[[str], str], page: str = ""
) -> tuple[str, str]:
    """The text and the HTML.

    `link` makes the address of a one-tap answer, and `page` is that of the game's public page.
    """
    plain, links = spelled_out(letter), {"link": link, "page": page}
    return (
        templates.render(
            "table/letter.txt", {"letter": letter if letter.coded_text else plain} | links
        ),
        templates.make("table/letter.html", {"letter": plain} | links, _INLINER.inline),
    )
