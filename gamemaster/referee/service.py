"""The referee as the daemon and the commands see it: give it mail, and let it work."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from functools import partial

from sqlalchemy.orm import Session

from gamemaster.api import Chance
from gamemaster.config import Config
from gamemaster.notices.templates import Templates
from gamemaster.referee.club import jobs as club_jobs
from gamemaster.referee.processing.guard import Guard
from gamemaster.referee.processing.queues import Queues
from gamemaster.referee.transaction import Dice, Transaction
from gamemaster.store import facts, inbox, journal, schema
from gamemaster.store.database import Database

Clock = Callable[[], datetime]


def real_time() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True, slots=True)
class Arrival:
    """A message as the mail server handed it over."""

    raw: bytes
    received_at: datetime
    junk: bool = False
    oversize: bool = False
    delayed: bool = False  # later mail has passed it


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
        self.config, self.clock, self._dice = config, clock, dice
        self.templates = templates or Templates(config.templates)
        self.database = database or Database(config.database)
        self.guard = Guard(self.transaction, strict)
        self.queues = Queues(self.database, self.guard)
        schema.prepare(self.database)
        with self.database.transaction() as session:
            facts.put_first(session, facts.FIRST_STARTED, min(clock(), real_time()))

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        with self.database.transaction() as session:
            yield Transaction(self.config, self.templates, session, self.clock(), self._dice)

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        """For looking only, so it keeps no writer waiting."""
        with self.database.reading() as session:
            yield Transaction(self.config, self.templates, session, self.clock(), self._dice)

    def receive(self, session: Session, arrivals: Sequence[Arrival]) -> None:
        """Store messages as they are. Nothing reads them yet, so nothing can fail on them."""
        now = self.clock()
        inbox.add(session, [asdict(a) | {"received_at": min(a.received_at, now)} for a in arrivals])

    def work(self, *, all_deadlines: bool = True) -> Iterator[bool]:
        """Do everything that can be done now, yielding after each transaction whether it did any.

        Without `all_deadlines`, only those pass that stand before a message in its game's queue.
        """
        journal.catch_up(self.database)  # a letter that still seems queued holds its deadline
        jobs = [self.queues.maintain, self.queues.screen_new_mail, self.queues.referee_queued_mail]
        jobs.append(self.run_club_jobs)
        busy = True
        while busy:
            busy = False
            for job in jobs + [self.queues.pass_deadlines] * all_deadlines:
                for progress in job():
                    busy |= progress
                    yield progress

    def run_club_jobs(self) -> Iterator[bool]:
        """Move on the seasons and rematches that are due. A fault of ours holds up only its own."""
        with self.reading() as tx:
            jobs = club_jobs.due(tx)
        for job in jobs:
            if not self.guard.run_batch(partial(self._run, job.run, job.id)):
                self._run(job.put_off, job.id)
            yield True

    def _run(self, job: Callable[[Transaction, int], None], key: int) -> bool:
        with self.transaction() as tx:
            job(tx, key)
        return True
