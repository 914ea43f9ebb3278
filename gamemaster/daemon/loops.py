"""The three loops, which fetch, referee and send. Each recovers by itself from any fault."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta

from gamemaster.daemon.fetching import Fetcher
from gamemaster.daemon.sending import OutboxSender
from gamemaster.daemon.worker import Worker
from gamemaster.mail.errors import MailError
from gamemaster.referee.keys import blank_keys
from gamemaster.referee.letters.alerts import alert
from gamemaster.referee.processing import maintenance
from gamemaster.referee.processing.faults import trace_of
from gamemaster.referee.service import Referee
from gamemaster.referee.table.deadlines import mail_is_in_until
from gamemaster.store import games
from gamemaster.store.database import describe, is_transient
from gamemaster.store.upkeep.overview import troubles

log = logging.getLogger(__name__)

_IDLE_SECONDS = 2.0  # how soon we notice work that another process left
_FIRST_RETRY_SECONDS = 0.5
_LONGEST_RETRY_SECONDS = 60.0
_ALERT_AFTER_SECONDS = 1800
_STOP_SECONDS = 1.5
_JUMP = timedelta(minutes=10)


def explain(error: Exception) -> str:
    """A fault in one line that holds no secret."""
    if isinstance(error, MailError):
        return blank_keys(f"{error}. {error.advice}".strip())
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename or 'the system'}: {error.strerror}"
    return f"the database: {describe(error)}" if is_transient(error) else trace_of(error)


class Daemon:
    def __init__(self, referee: Referee, *, watch_clock: bool = True) -> None:
        self.referee, self.worker = referee, Worker(referee)
        self.faults: dict[str, str] = {}  # by loop, while it is failing
        self._mail_came, self._letters_wait = asyncio.Event(), asyncio.Event()
        self._scan_wanted, self._stop = asyncio.Event(), asyncio.Event()
        imap = referee.config.imap
        self._fetcher = Fetcher(self.worker, imap, self._mail_came.set) if imap else None
        self._outbox = OutboxSender(self.worker, lambda: self._works("sending"))
        self._poll_seconds = imap.poll_seconds if imap else 0.0
        self._next_whole_scan = 0.0
        self._watch_clock = watch_clock
        self._clock_seen = referee.clock(), time.monotonic()
        self._clock_checked = not watch_clock

    async def run(self) -> None:
        """Until `stop`. The step and the letter in hand are finished."""
        rounds = {"refereeing": self._referee_round, "sending": self._sending_round}
        if self._fetcher:
            rounds["fetching"] = self._fetching_round
        loops = {name: asyncio.create_task(self._keep_up(name, rounds[name])) for name in rounds}
        try:
            await self._stop.wait()
        finally:
            self.stop()
            if self._fetcher:
                loops["fetching"].cancel()
            await asyncio.wait(loops.values(), timeout=_STOP_SECONDS)
            for task in loops.values():
                task.cancel()
            await asyncio.wait(loops.values(), timeout=_STOP_SECONDS)
            await self.close()

    async def once(
        self, *, fetch: bool, referee: bool, all_deadlines: bool = True, patient: bool = False
    ) -> list[str]:
        """One pass, as for `tick`. A stage that fails stops no other; returns the faults."""
        faults = []

        async def attempt(stage: Awaitable[object]) -> object:
            try:
                return await stage
            except Exception as error:
                if not isinstance(error, MailError | OSError) and not is_transient(error):
                    raise
                faults.append(explain(error))
                return None

        async def add_troubles() -> None:
            faults.extend((await self.worker.transact(troubles)).values())

        try:
            if fetch and self._fetcher:
                await attempt(self._fetcher.scan(whole=True))
            again = True
            while again:
                if referee:
                    await attempt(self._work(all_deadlines=all_deadlines))
                again = bool(await attempt(self._outbox.send_all(patient=patient))) and referee
            await attempt(add_troubles())
        finally:
            await self.close()
        return list(dict.fromkeys(faults))

    def stop(self) -> None:
        self._outbox.stopping = True
        for event in (self._stop, self._mail_came, self._letters_wait):
            event.set()

    def scan_now(self) -> None:
        """Look at the mailbox, and then at the deadlines, without waiting for the next poll."""
        self._scan_wanted.set()

    def waker(self) -> Callable[[], None]:
        """A function by which another thread says that it has stored a mail or a letter."""
        loop = asyncio.get_running_loop()

        def wake() -> None:
            with suppress(RuntimeError):  # the loop has closed, and the work waits in the database
                for event in (self._mail_came, self._letters_wait):
                    loop.call_soon_threadsafe(event.set)

        return wake

    async def close(self) -> None:
        closing = [self._outbox.close()]
        if self._fetcher:
            closing.append(self._fetcher.mailbox.close())
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*closing, return_exceptions=True), 0.5)
        self.worker.close()

    async def _keep_up(self, name: str, one_round: Callable[[], Awaitable[None]]) -> None:
        pause, failing_since = _FIRST_RETRY_SECONDS, time.monotonic()
        while not self._stop.is_set():
            try:
                await one_round()
            except Exception as error:
                fault = explain(error)
                if name not in self.faults:
                    pause, failing_since = _FIRST_RETRY_SECONDS, time.monotonic()
                if self.faults.get(name) != fault:
                    log.error("%s failed, and will be tried again: %s", name, fault)
                self.faults[name] = fault
                if time.monotonic() - failing_since > _ALERT_AFTER_SECONDS:
                    with suppress(Exception):
                        await self.worker.run(lambda: self._alert(name))
                await _wait(self._stop, pause, clear=False)
                pause = min(2 * pause, _LONGEST_RETRY_SECONDS)

    def _works(self, name: str) -> None:
        """Said at the first sign of progress, since under load a round may never end."""
        if self.faults.pop(name, None):
            log.info("%s works again", name)

    def _alert(self, name: str) -> None:
        text = f"For half an hour, {name} has failed. No turn is lost.\n| {self.faults[name]}"
        with self.referee.transaction() as tx:
            alert(tx, name, f"The referee's {name} is failing", text)

    async def _fetching_round(self) -> None:
        assert self._fetcher is not None
        whole = self._scan_wanted.is_set() or time.monotonic() >= self._next_whole_scan
        self._scan_wanted.clear()
        self._next_whole_scan = 0.0 if whole else self._next_whole_scan
        scanned = await self._fetcher.scan(whole=whole)
        self._works("fetching")
        if scanned and whole:
            self._next_whole_scan = time.monotonic() + self._poll_seconds
        left = max(0.0, self._next_whole_scan - time.monotonic())
        seconds = left if scanned else min(self._poll_seconds, _FIRST_RETRY_SECONDS)
        waits = [self._fetcher.mailbox.wait(seconds), self._scan_wanted.wait()]
        tasks = [asyncio.ensure_future(wait) for wait in waits]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()

    async def _referee_round(self) -> None:
        await self._work(all_deadlines=True)
        seconds, awaits_a_scan = await self.worker.run(self._next_wake)
        self._works("refereeing")
        if awaits_a_scan:
            self.scan_now()
        await _wait(self._mail_came, seconds)

    async def _sending_round(self) -> None:
        if await self._outbox.send_all():
            self._mail_came.set()
        self._works("sending")
        await _wait(self._letters_wait, _IDLE_SECONDS)

    async def _work(self, *, all_deadlines: bool) -> None:
        steps = self.referee.work(all_deadlines=all_deadlines)

        def step() -> bool | None:
            self._check_clock()
            return next(steps, None)

        while not self._stop.is_set() and (progress := await self.worker.run(step)) is not None:
            if progress:
                self._works("refereeing")
                self._letters_wait.set()

    def _next_wake(self) -> tuple[float, bool]:
        """Seconds until a game needs us, and whether one waits only for a scan of the mailbox."""
        with self.referee.transaction() as tx:
            wake = games.next_wake(tx.session)
            if wake is None or wake <= tx.now:
                return _IDLE_SECONDS, wake is not None and wake > mail_is_in_until(tx)
        return min(_IDLE_SECONDS, (wake - tx.now).total_seconds()), False

    def _check_clock(self) -> None:
        if not self._watch_clock:
            return
        (then, ticks), seen = self._clock_seen, (self.referee.clock(), time.monotonic())
        expected = then + timedelta(seconds=seen[1] - ticks)
        jumped = abs(seen[0] - expected) > _JUMP
        if jumped or not self._clock_checked:
            with self.referee.transaction() as tx:
                if jumped:
                    maintenance.note_clock_jump(tx, expected)
                ahead = maintenance.games_timed_in_the_future(tx)
            for game_id in ahead:
                self.referee.guard.for_game(game_id, maintenance.bring_back_from_the_future)
        self._clock_seen, self._clock_checked = seen, True


async def _wait(event: asyncio.Event, seconds: float, *, clear: bool = True) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    if clear:
        event.clear()
