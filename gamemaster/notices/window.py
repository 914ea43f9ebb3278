"""What one reader sees of a game, in words."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from gamemaster.api import Event, Prompt, Seat, Seated, Standing, Suggestion
from gamemaster.games.registry import AnyGame
from gamemaster.notices.picture import SEAT_COLOURS, Picture, draw
from gamemaster.notices.templates import Templates


class Window:
    """Renders a game's templates for one seat, or the public. They get its view and no more."""

    def __init__(self, templates: Templates, game: AnyGame, state: Seated, seat: Seat | None):
        templates.learn(game)
        self._templates = templates
        self._game = game
        self.seat = seat
        self.view = game.view(state, seat)
        self.roles = game.roles(state)
        self.titles = [role.title for role in self.roles]
        self._names = {**game.lore(), "me": seat, "who": self.titles.__getitem__}
        self.colours = self._names.get("colours", SEAT_COLOURS)

    def text(self, part: str, **more: Any) -> str:
        """One of the game's templates, such as "notice.txt"; empty if it has none."""
        name = self._path(part)
        if not self._templates.has(name):
            return ""
        return self._templates.render(name, {**self._names, "view": self.view, **more})

    def ask(self, prompt: Prompt) -> str:
        """What a prompt wants of this seat, and what silence will mean."""
        return self.text("ask.txt", prompt=self._own(prompt))

    def headline(self, prompt: Prompt) -> str:
        """The same in a few words."""
        return self.text("headline.txt", prompt=self._own(prompt)).strip() or prompt.title

    def tell(self, events: Iterable[Event]) -> list[str]:
        """A paragraph for each event that this reader may know of."""
        told = (self._word(e.kind, **e.facts) for e in events if e.reaches(self.seat))
        return [paragraph for paragraph in told if paragraph.strip()]

    def personal(self, event: Event, before: Seated) -> str | None:
        """What an event means for this seat. None if the game has no such words for its kind."""
        name = self._path("personal.txt")
        wanted = self._templates.signatures(name).get(event.kind)
        if wanted is None or self.seat is None or not event.reaches(self.seat):
            return None
        facts = {key: value for key, value in event.facts.items() if key in wanted}
        if "before" in wanted:
            facts["before"] = self._game.view(before, self.seat)
        return self._personal(event.kind, **facts).strip()

    def tips(self, prompt: Prompt, known: Sequence[str] = ()) -> Iterable[tuple[str, str]]:
        """The name and the words of each tip that matters now."""
        name = self._path("tips.txt")
        context = {**self._names, "view": self.view, "prompt": self._own(prompt)}
        call = self._templates.macros(name, context)
        for tip in self._templates.signatures(name):
            if tip not in known and (words := call(tip).strip()):
                yield tip, words

    def picture(self) -> Picture | None:
        """The board, if the game draws one. Every reader shares it, so it is the public's."""
        assert self.seat is None
        name = self._path("board.svg")
        if not self._templates.has(name):
            return None
        return self._templates.make(name, {**self._names, "view": self.view}, draw)

    def is_the_hosts(self, part: str) -> bool:
        """Whether the host has replaced this template."""
        return self._templates.is_the_hosts(self._path(part))

    @cached_property
    def examples(self) -> list[str]:
        """Mails that are legal now."""
        return [] if self.seat is None else list(self._game.examples(self.view))

    @cached_property
    def suggestions(self) -> list[Suggestion]:
        return [] if self.seat is None else list(self._game.suggestions(self.view))

    @cached_property
    def standings(self) -> list[Standing]:
        return list(self._game.standings(self.view))

    @property
    def race(self) -> list[Standing]:
        """The standings, the leader first."""
        return sorted(self.standings, key=lambda row: -row.score / (row.goal or 1))

    def _path(self, part: str) -> str:
        return f"{self._game.spec.name}/{part}"

    def _own(self, prompt: Prompt) -> Prompt:
        return replace(prompt, answered=prompt.answered & {self.seat})

    @cached_property
    def _word(self) -> Callable[..., str]:
        return self._templates.macros(self._path("events.txt"), self._names)

    @cached_property
    def _personal(self) -> Callable[..., str]:
        return self._templates.macros(self._path("personal.txt"), self._names)
