"""The referee's round: one transaction at a time, and no fault in one stops the rest."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

from sqlalchemy.orm import Session

from gamemaster.api import Chance
from gamemaster.config import Config
from gamemaster.games.language import grammar_of
from gamemaster.games.registry import find_game
from gamemaster.notices.templates import Templates
from gamemaster.referee import chores, deadlines, faults, queues
from gamemaster.referee.intake import take_in
from gamemaster.referee.office import Dice, Office
from gamemaster.referee.understanding import table_grammar
from gamemaster.store import facts, games, inbox, schema
from gamemaster.store.database import Database, is_passing
from gamemaster.store.inbox import Waiting
from gamemaster.store.tables import GameRow, Mail, Received

log = logging.getLogger(__name__)

Clock = Callable[[], datetime]
Result = TypeVar("Result")

MOST_ATTEMPTS = 3
_MAIL_AT_ONCE = 50
_ORDERS_A_COMMIT = 25
_DEADLINES_AT_ONCE = 20  # few, so that fresh orders are answered while thousands of deadlines pass
_DEADLINES_A_COMMIT = 10
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


def real_time() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True, slots=True)
class Arrival:
    """A message as the mail server handed it over."""

    raw: bytes
    received_at: datetime
    junk: bool = False
    oversize: bool = False


class Referee:
    """Several may work on one database at once, in any number of processes."""

    def __init__(
        self,
        config: Config,
        clock: Clock = real_time,
        *,
        database: Database | None = None,
        templates: Templates | None = None,
        dice: Dice = Chance,
        strict: bool = False,
    ) -> None:
        """The keywords are for rehearsals. With `strict`, our own faults are raised."""
        self.config, self.clock, self._dice, self._strict = config, clock, dice, strict
        self.templates = templates or Templates(config.templates)
        self.database = database or Database(config.database)
        self.behind = False  # more deadlines are due than one round passes
        self._counted: set[int] = set()
        self._warm: set[str] = set()
        schema.prepare(self.database)
        with self.database.transaction() as session:
            facts.put_first(session, facts.FIRST_STARTED, min(clock(), real_time()))

    @contextmanager
    def office(self) -> Iterator[Office]:
        """One transaction."""
        with self.database.transaction() as session:
            yield Office(self.config, self.templates, session, self.clock(), self._dice)

    def receive(self, session: Session, arrivals: Sequence[Arrival]) -> None:
        """Store messages as they are. Nothing reads them yet, so nothing can fail on them."""
        now = self.clock()
        rows = [
            {
                "raw": a.raw,
                "received_at": min(a.received_at, now),
                "junk": a.junk,
                "oversize": a.oversize,
            }
            for a in arrivals
        ]
        inbox.add(session, rows)

    def work(self, *, all_deadlines: bool = True) -> Iterator[bool]:
        """Do everything that can be done now, yielding after each transaction whether it did any.

        Without `all_deadlines`, only those pass that stand before a message in its game's queue.
        """
        busy = True
        while busy:
            busy = False
            jobs = [self._do_chores, self._identify, self._referee_mail]
            for job in jobs + [self._keep_time] * all_deadlines:
                for progress in job():
                    busy |= progress
                    yield progress

    def horizon(self, session: Session) -> datetime:
        """The time up to which all mail is known to be in."""
        if self.config.imap is None:
            return self.clock()
        scanned = facts.moment(session, facts.SCAN_BEGUN) or _LONG_AGO
        # A scan "in the future" was timed by a clock that has since been put right.
        return scanned if scanned <= self.clock() + deadlines.OUTAGE else _LONG_AGO

    def at_table(self, game_id: int, job: Callable[[Office, int], bool]) -> bool:
        """One transaction on one game. A fault of ours pauses that game alone."""
        try:
            with self.office() as office:
                return job(office, game_id)
        except Exception as error:
            if self._strict or is_passing(error):
                raise
            with self.office() as office:
                faults.pause_game(office, game_id, faults.trace_of(error))
            return True

    def _do_chores(self) -> Iterator[bool]:
        with self.database.exclusive("intake") as ours:
            if not ours:
                return
            with self.office() as office:
                more = chores.do_chores(office)
                late = chores.games_told_late(office)
        yield more
        for game_id in late:
            yield self.at_table(game_id, chores.restart_late_prompts)

    def _identify(self) -> Iterator[bool]:
        while True:
            with self.database.exclusive("intake") as ours:
                batch = self._next(Received.NEW) if ours else []
                if not batch:
                    return
                if (
                    len(batch) == 1
                    or any(mail.suspect for mail in batch)
                    or not self._together(partial(self._take_in, [mail.id for mail in batch]))
                ):
                    for mail in batch:
                        self._with_care(mail, partial(self._take_in, [mail.id]))
            yield True

    def _together(self, job: Callable[[], Result]) -> Result | None:
        """Several items in one transaction. None: one of them failed, so take them singly."""
        try:
            return job()
        except Exception as error:
            if is_passing(error):
                raise
            return None

    def _take_in(self, ids: Sequence[int]) -> bool:
        with self.office() as office:
            take_in(office, inbox.with_bytes(office.session, ids))
            self.database.confirm("intake")
        return True

    def _referee_mail(self) -> Iterator[bool]:
        # One that was cut short before goes last, when all is warm and it is done soonest.
        left = sorted(self._next(Received.QUEUED), key=lambda mail: mail.attempts)
        alone = len(left) == 1
        while left:
            some = _for_one_commit(left)
            if len(some) > 1 and (done := self._together(partial(self._referee_some, some))):
                yield self._follow_up(done)
                del left[: done.reached]
                continue
            for mail in some:
                job = partial(self._referee_one, mail)
                if mail.suspect or alone:
                    with self.database.exclusive("suspects") as ours:
                        progress = ours and self._with_care(mail, job)
                else:
                    progress = self._shielded(mail, job)
                yield progress
            del left[: len(some)]

    def _referee_one(self, mail: Waiting) -> bool:
        return self._follow_up(self._referee_some([mail]))

    def _referee_some(self, batch: Sequence[Waiting]) -> queues.Refereed:
        with self.office() as office:
            return queues.referee_mail(office, batch)

    def _follow_up(self, refereed: queues.Refereed) -> bool:
        for mail, game in refereed.done:
            log.info("message %s: %s", mail.status, mail.why, extra={"mail": mail.id, "game": game})
        passed = [self.at_table(game_id, self._pass_time) for game_id in refereed.overdue]
        return bool(refereed.done) or any(passed)

    def _keep_time(self) -> Iterator[bool]:
        with self.office() as office:
            due = games.due(office.session, self.horizon(office.session), _DEADLINES_AT_ONCE)
        self.behind = len(due) == _DEADLINES_AT_ONCE
        for start in range(0, len(due), _DEADLINES_A_COMMIT):
            some = due[start : start + _DEADLINES_A_COMMIT]
            if (progress := self._together(partial(self._pass_times, some))) is not None:
                yield progress
            else:
                yield from (self.at_table(game_id, self._pass_time) for game_id in some)

    def _pass_times(self, game_ids: Sequence[int]) -> bool:
        with self.office() as office:
            return queues.pass_time(office, game_ids, self.horizon(office.session))

    def _pass_time(self, office: Office, game_id: int) -> bool:
        return queues.pass_time(office, [game_id], self.horizon(office.session))

    def _next(self, status: Received) -> list[Waiting]:
        """The oldest messages. If this process dies among them, the next takes them one by one."""
        with self.database.transaction() as session:
            batch = inbox.waiting(session, status, _MAIL_AT_ONCE)
            if len(batch) > 1:
                inbox.mark_suspect(session, [m.id for m in batch if not m.suspect], status)
        return batch

    def _with_care(self, waiting: Waiting, job: Callable[[], bool]) -> bool:
        """Count the attempt before making it, in case it is this message that kills the process."""
        self._warm_up(waiting.game_id)
        if waiting.id not in self._counted:
            with self.office() as office:
                mail = office.session.get_one(Mail, waiting.id)
                if mail.attempts >= MOST_ATTEMPTS:
                    faults.set_aside(
                        office, mail.id, f"the process died on it {mail.attempts} times"
                    )
                    return True
                mail.suspect, mail.attempts = True, mail.attempts + 1
            self._counted.add(waiting.id)
        try:
            return self._shielded(waiting, job)
        finally:
            self._uncount(waiting.id)

    def _uncount(self, mail_id: int) -> None:
        """The process lived. If this fails too, `_counted` stops the retry from counting again."""
        with suppress(Exception):
            with self.database.transaction() as session:
                inbox.uncount(session, mail_id)
            self._counted.discard(mail_id)

    def _shielded(self, waiting: Waiting, job: Callable[[], bool]) -> bool:
        try:
            return job()
        except Exception as error:
            if self._strict or is_passing(error):
                raise
            with self.office() as office:
                faults.set_aside(office, waiting.id, faults.trace_of(error))
            return True

    def _warm_up(self, game_id: int | None) -> None:
        """Load what is slow to load, so that being stopped meanwhile is held against no message."""
        table_grammar()
        if game_id is not None:
            with self.database.transaction() as session:
                kind = session.get_one(GameRow, game_id).kind
            if kind not in self._warm:
                self._warm.add(kind)
                with suppress(Exception):  # the message itself will meet the fault, and report it
                    grammar_of(find_game(kind), "order")
                    self.templates.warm(find_game(kind))


def _for_one_commit(queued: Sequence[Waiting]) -> list[Waiting]:
    """The first message, and those after it that are each for another game. Suspects go alone."""
    some = [queued[0]]
    for mail in queued[1:_ORDERS_A_COMMIT]:
        if some[0].suspect or mail.suspect or any(mail.game_id == m.game_id for m in some):
            break
        some.append(mail)
    return some
