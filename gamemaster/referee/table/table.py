"""One game, taken from the database for one transaction."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from typing import Any

from pydantic_core import to_json

from gamemaster.api import Chance, Event, Prompt, Result, Seat, Step
from gamemaster.games.registry import find_game
from gamemaster.notices.voice import TABLE_EVENT
from gamemaster.referee.table import results
from gamemaster.referee.table.calendar import DAY, OUTAGE, bot_days, days_of, deadline_for
from gamemaster.referee.table.options import TableOptions
from gamemaster.referee.table.steps import dice_seed, stored_event
from gamemaster.referee.transaction import Transaction
from gamemaster.store import games
from gamemaster.store.tables import GameRow, Guest, Person, PromptRow, Readership, SeatRow, Stage

AWAY = "away"  # why a game is paused, while all of its people are on vacation


@lru_cache(maxsize=256)
def _options(stored: bytes) -> TableOptions:
    return TableOptions.model_validate_json(stored)


class Table:
    """Holds the state, takes steps, keeps prompts timed, and gathers the news for the letters."""

    def __init__(self, tx: Transaction, row: GameRow, stored: games.Contents | None = None) -> None:
        stored = stored or games.contents(tx.session, [row.id])[row.id]
        self.tx, self.row = tx, row
        self.game = find_game(row.kind)
        self.seats, self.guests = stored.seats, stored.guests
        self.state: Any = self.game.restore(*stored.snapshot) if stored.snapshot else None
        self.prompts: list[Prompt] = []
        self.timing: dict[str, PromptRow] = {timed.name: timed for timed in stored.prompts}
        self.news: list[Event] = []
        self.state_before: dict[int, Any] = {}  # by an event's place in the news
        self.newcomers: set[int] = set()  # people who get the welcome
        self.taking_over: set[int] = set()  # and the story so far
        self.unseated: list[Person] = []
        self.opened: set[str] = set()
        self.counting_from = tx.now  # when the time of new prompts begins
        self.wake_by: datetime | None = None  # work is left for a later transaction
        self.prompts_changed = False  # one that asks somebody has opened or closed
        self._steps: list[dict[str, Any]] = []
        self._recorded = 0
        # A corrected rule may ask something else of a stored state.
        self._time_prompts()
        self.owed_before = {prompt.id: prompt.owing for prompt in self.prompts}

    @classmethod
    def lock(cls, tx: Transaction, game_id: int) -> "Table":
        return cls(tx, games.lock(tx.session, game_id))

    @property
    def options(self) -> TableOptions:
        return _options(to_json(self.row.customs))

    @property
    def running(self) -> bool:
        return self.row.stage == Stage.RUNNING

    @property
    def over(self) -> bool:
        return self.row.stage == Stage.FINISHED

    @property
    def is_held(self) -> bool:
        """Whether no prompt may close for now, because a mail was set aside."""
        return self.row.held_until is not None and self.row.held_until > self.tx.now

    @property
    def seed(self) -> str:
        return dice_seed(self.row.secret, self.row.luck)

    @property
    def today(self) -> date:
        return self.tx.now.astimezone(self.options.zone).date()

    @property
    def titles(self) -> list[str]:
        if self.state is None:
            return [seat.name for seat in self.seats]
        return [role.title for role in self.game.roles(self.state)]

    @property
    def people_in_play(self) -> list[SeatRow]:
        return [s for s in self.seats if s.person and not s.offered and self.is_playing(s.number)]

    @property
    def seats_on_offer(self) -> list[SeatRow]:
        return [seat for seat in self.seats if seat.offered and self.is_playing(seat.number)]

    @property
    def all_away_until(self) -> datetime | None:
        """When the first returns, if caretakers play for all of two or more people today."""
        away = [bot_days(seat.vacations) for seat in self.people_in_play]
        day = self.today
        while len(away) > 1 and all(day in days for days in away):
            day += DAY
        midnight = datetime.combine(day, time(), self.options.zone).astimezone(UTC)
        return midnight if day > self.today else None

    @property
    def waits_for_a_return(self) -> bool:
        return self.row.stage == Stage.PAUSED and self.row.paused_for == AWAY

    def seat_of(self, person: Person | None) -> SeatRow | None:
        return next((seat for seat in self.seats if person and seat.person is person), None)

    def guest(self, person: Person) -> Guest:
        """This person's standing outside the seats, which is made if they have none."""
        found = next((guest for guest in self.guests if guest.person is person), None)
        if found is None:
            found = Guest(
                game_id=self.row.id, person=person, watching=False, substitute=False, expected=False
            )
            self.tx.session.add(found)
            self.guests.append(found)
        return found

    @property
    def expected(self) -> list[Person]:
        """Those for whom a rematch keeps a seat."""
        return [guest.person for guest in self.guests if guest.expected]

    @property
    def free_seats(self) -> int:
        """Those of a lobby that are neither taken nor kept for a rematch."""
        is_open = self.row.stage == Stage.LOBBY
        return max(0, self.row.size - len(self.seats) - len(self.expected)) if is_open else 0

    def mark_invited(self, person: Person, *, is_awaited: bool) -> None:
        guest = self.guest(person)
        guest.reading = (guest.reading or Readership(person=person.id)) | {"invited": is_awaited}

    def is_playing(self, seat: Seat) -> bool:
        return self.state is None or self.game.roles(self.state)[seat].playing

    def asking(self) -> list[tuple[Prompt, PromptRow]]:
        """The prompts that ask somebody, each with its deadline."""
        return [(prompt, self.timing[prompt.id]) for prompt in self.prompts if prompt.asked]

    def chance(self) -> Chance:
        """The dice, at the point that the last step left them. Pass them back to `take`."""
        return self.tx.dice(self.seed, self.row.epoch, self.row.counter)

    def announce(self, kind: str, /, only: Seat | None = None, **facts: Any) -> None:
        """News of the table itself, for everyone or for one seat."""
        self.news.append(
            Event(TABLE_EVENT + kind, facts, None if only is None else frozenset([only]))
        )

    def take(
        self,
        step: Step[Any],
        cause: str,
        chance: Chance | None = None,
        *,
        seat: Seat | None = None,
        text: str = "",
    ) -> None:
        """Make a step the game's latest, and log it."""
        places = range(len(self.news), len(self.news) + len(step.events))
        self.state_before |= dict.fromkeys(places, self.state or step.state)
        self.state = step.state
        self.news += step.events
        self.row.step += 1
        if chance:
            self.row.epoch, self.row.counter = chance.epoch, chance.counter
        logged = {
            "game_id": self.row.id,
            "number": self.row.step,
            "at": self.tx.now,
            "cause": cause,
            "seat": seat,
            "text": text,
            "events": self._unrecorded(),
            "draws": [asdict(draw) for draw in chance.draws] if chance else [],
            "state": self.game.save(step.state),
            "version": self.game.spec.version,
        }
        self._steps.append(logged)
        if not self.over and (result := self.game.result(step.state)):
            self.end(result)
        self._time_prompts()

    def end(self, result: Result | None) -> None:
        """Finish the game, and reveal the seed. None: it was stopped, not played out."""
        self.row.stage = Stage.FINISHED
        if self.state is not None:
            results.record(self.tx, self.row, self.seats, self.guests, result, self._steps)
        winners = sorted(result.winners) if result else None
        held = [seat for seat in winners or () if self.seats[seat].offered]
        by_bots = {"by_bots": held} if held else {}  # a host's older template may not take it
        self.announce("ended", None, winners=winners, secret=self.row.secret, **by_bots)
        for seat in self.seats:
            seat.offered = False
        self._time_prompts()

    def move_deadline(self, prompt: Prompt, deadline: datetime, why: str | None) -> None:
        """The table is told, if there is a `why` and the prompt asks somebody."""
        self._set_deadline(self.timing[prompt.id], deadline)
        if why and prompt.asked:
            self.announce("retimed", title=prompt.title, deadline=deadline.isoformat(), why=why)

    def restart_time(self, prompts: Iterable[Prompt], start: datetime, why: str | None) -> None:
        """Give prompts their full time from `start`, and tell the table `why` if one moves."""
        for prompt in prompts:
            timed, deadline = self.timing[prompt.id], self.full_time(prompt, start)
            # Time is only ever added, unless it was counted from a clock that ran ahead.
            if deadline > timed.deadline or timed.timed_from > self.tx.now + OUTAGE:
                self.move_deadline(prompt, deadline, why)
                timed.timed_from = start

    def full_time(self, prompt: Prompt, start: datetime) -> datetime:
        """The deadline of this prompt, were it to open then."""
        booked = (vacation for seat in prompt.principals for vacation in self.seats[seat].vacations)
        away = {day for vacation in booked if not vacation["bot"] for day in days_of(vacation)}
        return deadline_for(self.options, prompt, start, away)

    def close_all_prompts(self) -> None:
        """Forget every deadline, so that the next step's prompts open afresh."""
        for name in list(self.timing):
            self._close_timing(name)

    def save(self) -> None:
        """Number what happened, and note when the game next needs the referee."""
        row = self.row
        if self.state is not None and self._recorded < len(self.news):
            if not self._steps:
                self.take(Step(self.state), "table")
            self._steps[-1]["events"] += self._unrecorded()
        row.notice += self.prompts_changed or any(event.audience is None for event in self.news)
        for step in self._steps:
            games.add_step(self.tx.session, step | {"notice": row.notice})
        expiries = [max(t.expires, row.held_until or t.expires) for t in self.timing.values()]
        ends = [self.wake_by] if self.wake_by else expiries
        reminders = [timed.remind_at for timed in self.timing.values() if timed.remind_at]
        row.wake_at = min(ends + reminders, default=None) if self.running else None
        if self.waits_for_a_return:
            row.wake_at = self.all_away_until or self.tx.now

    def _unrecorded(self) -> list[dict[str, Any]]:
        fresh, self._recorded = self.news[self._recorded :], len(self.news)
        return [stored_event(event) for event in fresh]

    def _time_prompts(self) -> None:
        live = self.state is not None and not self.over
        self.prompts = list(self.game.prompts(self.state)) if live else []
        for name in self.timing.keys() - {prompt.id for prompt in self.prompts}:
            self._close_timing(name)
        for prompt in self.prompts:
            if prompt.id not in self.timing:
                self._open_timing(prompt)

    def _set_deadline(self, timed: PromptRow, deadline: datetime) -> None:
        options = self.options
        notice = timedelta(hours=options.reminder)
        timed.deadline = deadline
        timed.expires = deadline + timedelta(hours=options.grace if timed.public else 0)
        worth_it = timed.public and notice and deadline - self.tx.now > 2 * notice
        timed.remind_at = deadline - notice if worth_it else None

    def _close_timing(self, name: str) -> None:
        timed = self.timing.pop(name)
        self.prompts_changed |= timed.public
        timed.closed_in = self.row.notice + timed.public

    def _open_timing(self, prompt: Prompt) -> None:
        public, now = bool(prompt.asked), self.tx.now
        self.prompts_changed |= public
        timed = self.timing[prompt.id] = PromptRow(
            game_id=self.row.id,
            name=prompt.id,
            kind=prompt.kind,
            public=public,
            opened_in=self.row.notice + public,
            opened_at=now,
            timed_from=now,
            full_time=False,
            waiting=[],
            correcting=[],
            late=[],
            restarted=[],
        )
        start = now if prompt.hours is not None else self.counting_from
        self._set_deadline(timed, self.full_time(prompt, start))
        self.tx.session.add(timed)
        self.opened.add(prompt.id)
