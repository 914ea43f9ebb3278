"""A game as its web pages tell it, whether they are served or exported.

All of it comes from the public view and the public count of steps, but for the secrets that
`step` is asked for.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from textwrap import shorten
from typing import Any, NamedTuple

from gamemaster.api import Event, Seat
from gamemaster.notices.cards import Cards
from gamemaster.notices.letter import Section
from gamemaster.notices.memo import Made, Memo
from gamemaster.notices.page import without_addresses
from gamemaster.notices.prose import marked
from gamemaster.notices.sections import drawn_board, news, private_file, race
from gamemaster.notices.voice import TABLE_EVENT, Voice
from gamemaster.notices.window import Window
from gamemaster.referee.letters import milestones, opening
from gamemaster.referee.letters.reader import Reader
from gamemaster.referee.table.attendance import held_by_caretakers
from gamemaster.referee.table.steps import commitment, events_of
from gamemaster.referee.table.table import Table
from gamemaster.store import games
from gamemaster.store.tables import StepRow

_SUMMARY = 110
_LINE_MARK = re.compile(r"^[-|] ", re.MULTILINE)


class Links(NamedTuple):
    """Where a game's pages are. An empty one is not there."""

    game: str
    step: str  # with {} for its number
    cards: str
    history: str = ""
    record: str = ""


class Entry(NamedTuple):
    """A line of the history."""

    number: int
    when: str
    summary: str


class _Step(NamedTuple):
    """All that happened under one public number."""

    number: int
    run: list[StepRow]
    state: Any
    public: Window
    events: list[Event]  # the public ones
    voice: Voice


class Story:
    """Each method gives a template its variables."""

    def __init__(self, table: Table, links: Links, memo: Memo) -> None:
        self.table, self._links, self._memo = table, links, memo
        self._templates, self._public = table.tx.templates, Reader(table, None)

    @cached_property
    def numbers(self) -> list[int]:
        return games.public_numbers(self.table.tx.session, self.table.row)

    def front(self, contents: Sequence[int]) -> dict[str, Any]:
        """The news, the board, the race and any ending. Its history lists these steps."""
        table, public = self.table, self._public
        sections: list[Section] = []
        if window := public.window:
            latest, held = self._news(self._step(self.numbers[-1])), held_by_caretakers(table)
            sections = [latest, *self._position(window, "now", over=table.over, held=held)]
            if table.over:
                sections += self.kept("ending", window, lambda: milestones.ending(public))
        # Who has answered is a secret, so a prompt shows all whom it asks.
        awaited = [
            (table.game.spell_out(prompt.title), sorted(prompt.asked), timed.deadline)
            for prompt, timed in (table.asking() if table.running else ())
        ]
        return self.common() | {
            "headline": table.game.spell_out(opening.headline(public)),
            "sections": self._spelled_out(sections),
            "contents": self.entries(contents),
            "awaited": awaited,
            "clock": public.voice.when,
            "rules": self.rules_for(public),
        }

    def step(self, number: int, secrets: Sequence[Seat] = ()) -> dict[str, Any]:
        """One of `numbers`, with what only these seats knew."""
        step, place = self._step(number), self.numbers.index(number)
        over = self.table.game.result(step.state) is not None
        told = self.kept(
            ("told", number),
            step.public,
            lambda: "\n\n".join(step.voice.tell(step.events, step.public)),
            step.events,
        )
        sections = [
            Section("What happened", told, coded=True),
            *self._position(step.public, number, over=over),
            *(section for seat in secrets for section in self._secrets_of(step, seat)),
        ]
        return self.common() | {
            "step": number,
            "when": step.voice.when(step.run[0].at),
            "sections": self._spelled_out(sections),
            "before": self.numbers[place - 1] if place else None,
            "after": next(iter(self.numbers[place + 1 :]), None),
        }

    def common(self) -> dict[str, Any]:
        table, window = self.table, self._public.window
        return {
            "name": table.row.name,
            "title": table.game.spec.title,
            "stage": table.row.stage,
            "over": table.over,
            "size": table.row.size,
            "players": [(t, seat.name) for t, seat in zip(table.titles, table.seats, strict=True)],
            "offered": [seat.number for seat in table.seats if seat.offered],
            "unlisted": table.options.unlisted,
            "commitment": commitment(table.row.secret),
            "links": self._links,
            "numbers": self.numbers,
            "cards": self.kept("cards", window, lambda: Cards.of(window)) if window else Cards([]),
            "step": None,
            "contents": [],
            "own": None,
        }

    def rules_for(self, reader: Reader) -> Section:
        return reader.how_to_play(whole=False).spelled_out(self.table.game.spell_out)

    def entries(self, numbers: Sequence[int]) -> list[Entry]:
        return [self._entry(self._step(number)) for number in numbers]

    def kept(self, what: object, window: Window, make: Callable[[], Made], *more: object) -> Made:
        """What `make` gave when this reader last had this view, and `more` was the same."""
        key = self.table.row.thread, window.seat, what
        return self._memo.get(key, (window.view, window.titles, *more), make)

    def _step(self, number: int) -> _Step:
        table = self.table
        run = games.steps_between(table.tx.session, table.row, number, number)
        state = table.game.restore(run[-1].state, run[-1].version)
        public = Window(self._templates, table.game, state, None)
        voice = Voice(
            self._templates, table.options.zone, game=table.row.name, titles=public.titles
        )
        events = [event for event in events_of(run) if event.reaches(None)]
        return _Step(number, run, state, public, events, voice)

    def _position(
        self, public: Window, which: object, *, over: bool, held: Sequence[Seat] = ()
    ) -> list[Section]:
        def make() -> list[Section]:
            board = drawn_board(self._templates, public)
            return [board, race(self._templates, public, over=over, held=held)]

        return self.kept(("position", which), public, make, over, held)

    def _news(self, step: _Step) -> Section:
        def make() -> Section:
            return news(step.events, step.voice, step.public, summed_up=True)

        return self.kept(("news", step.number), step.public, make, step.events)

    def _entry(self, step: _Step) -> Entry:
        told = without_addresses(self._news(step).spelled_out(self.table.game.spell_out).text)
        first = told.partition("\n\n")[0]
        words = told if len(first) < _SUMMARY // 3 else first  # "Round 2:" tells nothing
        summary = shorten(_LINE_MARK.sub("", words), _SUMMARY, placeholder=" …")
        if not summary and step.number == self.numbers[0]:
            summary = "The game begins."
        return Entry(step.number, step.voice.when(step.run[0].at), summary)

    def _secrets_of(self, step: _Step, seat: Seat) -> list[Section]:
        own = Window(self._templates, self.table.game, step.state, seat)
        orders = [
            marked(each.text.replace("\n\n", "\n"))
            for each in step.run
            if each.cause == "orders" and each.seat == seat
        ]
        told = own.tell(event for event in events_of(step.run) if _is_private(event))
        title = own.titles[seat]
        return [
            Section(f"{title}, in secret", "\n\n".join(orders + told), coded=True),
            private_file(own, f"{title}: the private file"),
        ]

    def _spelled_out(self, sections: Sequence[Section]) -> list[Section]:
        return [section.spelled_out(self.table.game.spell_out) for section in sections]


def _is_private(event: Event) -> bool:
    return event.audience is not None and not event.kind.startswith(TABLE_EVENT)
