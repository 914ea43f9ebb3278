"""One person's place at a table, and what they may be shown."""

from functools import cached_property
from typing import Any, cast

from gamemaster.api import Prompt, Seat, Suggestion
from gamemaster.notices.letter import Section
from gamemaster.notices.voice import Voice
from gamemaster.notices.window import Window
from gamemaster.referee.table.steps import events_of
from gamemaster.referee.table.table import Table
from gamemaster.referee.transaction import zone_of
from gamemaster.store import games
from gamemaster.store.tables import Guest, Person, PromptRow, Readership, SeatRow

_MOST_HISTORY = 14_000  # characters, so that the letter stays small enough for its HTML part


class Reader:
    """One person's place at a table, and the words that they get."""

    def __init__(self, table: Table, person: Person | None) -> None:
        self.table, self.person = table, person
        self.place = table.seat_of(person)
        self.seat: Seat | None = self.place.number if self.place else None

    @cached_property
    def window(self) -> Window | None:
        table = self.table
        if table.state is None:
            return None
        return Window(table.tx.templates, table.game, table.state, self.seat)

    @cached_property
    def voice(self) -> Voice:
        table = self.table
        return Voice(
            table.tx.templates,
            table.options.zone,
            own_zone=zone_of(self.person),
            game=table.row.name,
            titles=table.titles,
            seat=self.seat,
        )

    @cached_property
    def owed(self) -> list[tuple[Prompt, PromptRow]]:
        """The prompts that wait for this reader, each with its deadline."""
        asking = self.table.asking() if self.table.running else []
        return [(prompt, timed) for prompt, timed in asking if self.seat in prompt.owing]

    @property
    def banner(self) -> str:
        return f"{self.table.game.spec.title} · {self.table.row.name}"

    @property
    def links(self) -> list[Suggestion]:
        """The orders at the foot of a letter."""
        if self.table.state is None:
            return []
        shown = {"HELP": "Help", "RULES": "Rules", "HISTORY": "The story so far"}
        return [Suggestion(text, label) for text, label in shown.items()]

    @property
    def reading(self) -> Readership:
        """What we remember of this reader. A seat's last player leaves nothing to the next."""
        stored = self._row.reading if self._row else None
        person = self.person.id if self.person else 0
        return stored if stored and stored["person"] == person else {"person": person}

    def remember(self, **changes: Any) -> None:
        if self._row:
            self._row.reading = cast(Readership, {**self.reading, **changes})

    @property
    def sees_addresses(self) -> bool:
        """Only players do, and the host may hide them."""
        return self.seat is not None and not self.table.options.hide_addresses

    @property
    def follows_the_game(self) -> bool:
        return self._row is not None

    @property
    def follows_no_further(self) -> bool:
        """Whether they made the game, which has begun, and have not asked for its news."""
        is_due = self.table.state is not None and self.table.options.notices != "all"
        return is_due and not self.place and self.reading.get("until_start", False)

    @property
    def wants_every_notice(self) -> bool:
        usual = self.table.options.notices == "all"
        return not self.follows_the_game or self.reading.get("every_notice", usual)

    @property
    def _row(self) -> SeatRow | Guest | None:
        watching = (g for g in self.table.guests if g.watching and g.person is self.person)
        return self.place or next(watching, None)

    def how_to_play(self, *, whole: bool = True) -> Section:
        """The welcome's few words, and if `whole`, the rest of the rules in brief."""
        window, parts = self.window, ("welcome.txt", "help.txt") if whole else ("welcome.txt",)
        text = "\n\n".join(filter(None, map(window.text, parts))) if window else ""
        return Section(f"How to play {self.table.game.spec.title}", text, coded=True)

    def history(self) -> Section:
        """The story so far as this seat knows it, cut from the start if it is long."""
        told: list[str] = []
        size = 0
        for step in games.steps(self.table.tx.session, self.table.row, newest_first=True):
            events = [] if step.undone else events_of([step])
            if paragraphs := self.voice.tell(events, self.window):
                size += sum(map(len, paragraphs))
                if size > _MOST_HISTORY:
                    told.append("(The earlier steps are left out, for length.)")
                    break
                told.append(f"Step {step.notice}. " + "\n\n".join(paragraphs))
        return Section("The story so far", "\n\n".join(reversed(told)), coded=True)
