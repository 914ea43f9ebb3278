"""Emptying the outbox: in order for each reader, within the provider's quota, dropping nothing."""

import asyncio
import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta

from sqlalchemy.orm import Session

from gamemaster.config import Limits
from gamemaster.daemon.worker import Worker
from gamemaster.mail.errors import MailError
from gamemaster.mail.outcomes import SENT, Outcome, Verdict
from gamemaster.mail.smtp import Sender
from gamemaster.referee.keys import blank_keys
from gamemaster.referee.letters.alerts import report_trouble
from gamemaster.referee.table.calendar import OUTAGE
from gamemaster.referee.transaction import Transaction
from gamemaster.store import facts, outbox
from gamemaster.store.journal import Journal, catch_up
from gamemaster.store.outbox import Departure, Queued
from gamemaster.store.tables import LetterRow, LetterStatus
from gamemaster.store.upkeep.overview import retry_hint

log = logging.getLogger(__name__)

_AT_ONCE = 100
_LOOK_AGAIN_SECONDS = 0.5  # for more urgent letters than those in hand
# Next to a provider's delay it is nothing, but a local server would take half of the processor.
_GIVE_WAY_SECONDS = 0.02
_KEPT_FOR_PROMPTS = 0.2  # of the daily quota
_PAUSES = {Verdict.OVER_QUOTA: timedelta(minutes=15), Verdict.BLOCKED: timedelta(hours=1)}
_PACE_SECONDS = 1.0  # between looks for room in the minute's quota
_FAILING, _BLOCKED = facts.TROUBLE + "sending", facts.TROUBLE + "blocked"
_FIRST_RETRY = timedelta(seconds=2)
_LONGEST_RETRY = timedelta(minutes=30)
_MOST_DEFERRALS = 250  # about five days


class OutboxSender:
    def __init__(self, worker: Worker, on_sent: Callable[[], None]) -> None:
        self._worker, self._referee, self._on_sent = worker, worker.referee, on_sent
        self._sender = Sender(worker.referee.config.smtp)
        self._address = worker.referee.config.address
        file = worker.referee.database.file
        self._journal = Journal(file) if file else None
        self._unrecorded: tuple[Queued, Outcome, datetime] | None = None
        self._failed_on: set[str] = set()  # readers at whose letters the server gave out
        self._works = False  # the server took the latest letter
        self._attention = False
        self._troubled = False  # the database says that sending fails
        self._paced = False  # only the minute's quota holds letters back
        self.stopping = False

    async def send_all(self, *, patient: bool = False) -> bool:
        """Send what may go now. True if the referee has something to do about it.

        If `patient`, go on at the pace of `letters_per_minute` until no more may go.
        Raises MailError if the server cannot be reached.
        """
        async with self._worker.exclusive("sending") as ours:
            await self._record()
            try:
                while ours:
                    if batch := await self._worker.run(self._next):
                        await self._send_some(batch)
                    elif patient and self._paced:
                        await asyncio.sleep(_PACE_SECONDS)
                    else:
                        break
            except MailError as error:
                fault = blank_keys(f"{error}. {error.advice}")
                await self._worker.transact(lambda session: facts.put(session, _FAILING, fault))
                raise
            finally:
                if self._journal:
                    self._journal.close()
        attention, self._attention = self._attention, False
        return attention

    async def close(self) -> None:
        await self._sender.close()

    async def _send_some(self, batch: list[Queued]) -> None:
        deferred, look_again = set[str](), time.monotonic() + _LOOK_AGAIN_SECONDS
        for letter in sorted(batch, key=lambda letter: letter.address in self._failed_on):
            if self.stopping or letter.address in deferred:
                continue
            outcome, now = await self._send(letter), self._referee.clock()
            self._unrecorded = letter, outcome, now
            if outcome == SENT and self._journal:
                self._journal.add(departure(letter, now))
                self._unrecorded = None
            await self._record()
            if outcome == SENT:
                if self._troubled:
                    await self._worker.transact(self._note_recovery)
                self._on_sent()
            if outcome.verdict in (Verdict.DEFERRED, Verdict.UNCONFIRMED):
                deferred.add(letter.address)
            if outcome.verdict in _PAUSES or time.monotonic() > look_again:
                return
            if self._referee.queues.behind:
                await asyncio.sleep(_GIVE_WAY_SECONDS)

    async def _send(self, letter: Queued) -> Outcome:
        """A letter that the server gives out on, while it takes others, must not hold them up."""
        just_worked, self._works = self._works, False
        try:
            outcome = await self._sender.send(self._address, letter.address, letter.raw)
        except MailError as error:
            if just_worked and letter.address in self._failed_on:
                return Outcome(Verdict.DEFERRED, str(error))
            self._failed_on.add(letter.address)
            raise
        self._works = outcome == SENT
        self._failed_on.discard(letter.address)
        return outcome

    async def _record(self) -> None:
        """If the disk fails here, the outcome is kept, so that the letter does not go twice."""
        if self._unrecorded is None:
            return
        letter, outcome, at = self._unrecorded

        def record() -> None:
            with self._referee.transaction() as tx:
                self._attention |= _note(tx, letter, outcome, at)
            self._unrecorded = None
            self._referee.database.confirm("sending")

        # PostgreSQL takes it beside the referee's transaction. A stop request must not cancel it.
        await asyncio.shield(
            self._worker.run(record) if self._journal else asyncio.to_thread(record)
        )

    def _next(self) -> list[Queued]:
        """Enter what the journal lists, whichever process left it, and choose the next letters."""
        if self._journal and (gone := catch_up(self._referee.database)):
            self._attention |= any(each.status == LetterStatus.LATE for each in gone)
            self._journal.clear()
        if self.stopping:
            return []
        with self._referee.database.transaction() as session:
            return self._choose(session)

    def _choose(self, session: Session) -> list[Queued]:
        now, self._paced = self._referee.clock(), False
        paused = facts.moment(session, facts.SENDING_PAUSED)
        if paused and now < paused <= now + max(_PAUSES.values()):
            return []
        this_minute, for_prompts, for_others = allowance(session, self._referee.config.limits, now)
        if not for_prompts:
            return []
        most = min(_AT_ONCE, this_minute or 1, for_others or for_prompts)
        letters = outbox.next_letters(session, now, most, prompts_only=not for_others)
        self._troubled = facts.any_of(session, _FAILING, _BLOCKED)
        if self._troubled and not letters:
            self._note_recovery(session)
        self._paced = bool(letters) and not this_minute
        return [] if self._paced else letters

    def _note_recovery(self, session: Session) -> None:
        facts.remove(session, _FAILING, _BLOCKED)
        self._troubled = False


def allowance(session: Session, limits: Limits, now: datetime) -> tuple[int, int, int]:
    """The quota's room: for this minute, for today's prompts, and for today's other letters."""

    def room(limit: float | None, span: timedelta) -> int:
        if limit is None:
            return _AT_ONCE
        sent = outbox.count(session, LetterRow.sent_at.between(now - span, now + OUTAGE))
        return max(0, int(limit) - sent)

    this_minute = room(limits.letters_per_minute, timedelta(minutes=1))
    today = room(limits.letters_per_day, timedelta(days=1))
    kept = int((limits.letters_per_day or 0) * _KEPT_FOR_PROMPTS)
    return this_minute, today, max(0, today - kept)


def departure(letter: Queued, now: datetime) -> Departure:
    """It is late if it tells of a prompt, and left so late that its time must start again."""
    late = letter.opens is not None and now - letter.written_at > OUTAGE
    # Its time tells one sending from the last, and under --now the clock stands still.
    at = now + timedelta.resolution if now == letter.sent_at else now
    return Departure(letter.key, LetterStatus.LATE if late else LetterStatus.SENT, at)


def _note(tx: Transaction, letter: Queued, outcome: Outcome, now: datetime) -> bool:
    """True if the referee has something to do about it."""
    session = tx.session
    if outcome == SENT:
        outbox.record_departures(session, [gone := departure(letter, now)])
        return gone.status == LetterStatus.LATE
    why = blank_keys(outcome.reason)
    log.warning("letter not sent: %s", why, extra={"letter": letter.id})
    cure = f"{why.rstrip('.')}. {outcome.advice}"
    if outcome.verdict is Verdict.BLOCKED:
        text = f"The provider has blocked sending, and deadlines wait: {cure}"
        report_trouble(tx, "blocked", "Sending is blocked", f"{text} {retry_hint(letter.id)}")
    if outcome.verdict in _PAUSES:
        facts.put(session, facts.SENDING_PAUSED, now + _PAUSES[outcome.verdict])
        return False
    if outcome.verdict is Verdict.UNCONFIRMED and letter.attempts:
        outbox.postpone(session, letter, cure, now)  # its reader may have two copies by now
        return False
    if outcome.verdict is Verdict.REJECTED or letter.attempts >= _MOST_DEFERRALS:
        outbox.record(session, letter.id, status=LetterStatus.FAILED, why=why, reported=False)
        return True
    outbox.record(session, letter.id, attempts=letter.attempts + 1, why=why)
    pause = min(_LONGEST_RETRY, _FIRST_RETRY * 2 ** min(letter.attempts, 12))
    outbox.defer(session, letter.address, now + pause)
    return False
