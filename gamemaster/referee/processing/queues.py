"""Choosing what goes next: new mail, each game's queue, and the deadlines that are due."""

import logging
import time
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import accumulate

from gamemaster.referee.processing import batches, maintenance
from gamemaster.referee.processing.guard import Guard
from gamemaster.referee.table.deadlines import mail_is_in_until
from gamemaster.store import games, inbox, outbox
from gamemaster.store.database import Database
from gamemaster.store.inbox import Waiting
from gamemaster.store.tables import MailStatus

log = logging.getLogger(__name__)

_MAIL_AT_ONCE = 50
_BYTES_AT_ONCE = 1_000_000  # of mail to be read, unless one message is larger
_MOST_STUCK = 1000
_ORDERS_A_COMMIT = 50
_LEFT_ALONE = 3.0  # seconds, which is longer than a batch takes
_DEADLINES_AT_ONCE = 20  # few, so that fresh orders are answered while thousands of deadlines pass
_DEADLINES_A_COMMIT = 10


class Queues:
    """Each job yields, after each of its transactions, whether that did anything."""

    def __init__(self, database: Database, guard: Guard) -> None:
        self._database, self._guard = database, guard
        self._first_seen: dict[int, float] = {}  # of the suspects
        self.behind = False  # more deadlines are due than one round passes

    def maintain(self) -> Iterator[bool]:
        with self._database.exclusive("intake") as ours:
            if not ours:
                return
            with self._guard.transaction() as tx:
                more = maintenance.maintain(tx)
                late = outbox.games_told_late(tx.session)
        yield more
        for game_id in late:
            yield self._guard.for_game(game_id, maintenance.restart_late_prompts)

    def screen_new_mail(self) -> Iterator[bool]:
        while True:
            with self._database.exclusive("intake") as ours:
                batch = self._oldest(MailStatus.NEW, _MAIL_AT_ONCE) if ours else []
                if not batch:
                    return
                singly = len(batch) == 1 or any(mail.suspect for mail in batch)
                if singly or not self._guard.run_batch(partial(self._screen, batch)):
                    for mail in batch:
                        self._guard.run_counting_attempts(mail, partial(self._screen, [mail]))
            yield True

    def referee_queued_mail(self) -> Iterator[bool]:
        """The oldest messages. If all of them must wait, the oldest for other games."""
        stuck: set[int] = set()
        while len(stuck) < _MOST_STUCK and (batch := self._next_orders(stuck)):
            busy = False
            for progress in self._referee_batch(batch):
                busy |= progress
                yield progress
            if busy:
                return
            stuck |= {mail.game_id or 0 for mail in batch}

    def pass_deadlines(self) -> Iterator[bool]:
        with self._guard.transaction() as tx:
            due = games.due(tx.session, mail_is_in_until(tx), _DEADLINES_AT_ONCE)
        self.behind = len(due) == _DEADLINES_AT_ONCE
        for start in range(0, len(due), _DEADLINES_A_COMMIT):
            some = due[start : start + _DEADLINES_A_COMMIT]
            if (progress := self._guard.run_batch(partial(self._pass_time, some))) is not None:
                yield progress
            else:
                yield from (self._guard.for_game(game_id, batches.pass_time) for game_id in some)

    def _screen(self, batch: Sequence[Waiting]) -> bool:
        with self._guard.transaction() as tx:
            batches.screen_mail(tx, inbox.with_bytes(tx.session, [mail.id for mail in batch]))
            self._database.confirm("intake")
        return True

    def _referee_batch(self, batch: Sequence[Waiting]) -> Iterator[bool]:
        # One that was cut short before goes last, when all is warm and it is done soonest.
        left = sorted(batch, key=lambda mail: mail.attempts)
        alone = len(left) == 1
        while left:
            some = _for_one_commit(left)
            if len(some) > 1 and (done := self._guard.run_batch(partial(self._referee_some, some))):
                yield self._follow_up(done)
                del left[: done.reached]
                continue
            for mail in some:
                job = partial(self._referee_one, mail)
                if mail.suspect or alone:
                    with self._database.exclusive("suspects") as ours:
                        progress = ours and self._guard.run_counting_attempts(mail, job)
                else:
                    progress = self._guard.for_mail(mail, job)
                yield progress
            del left[: len(some)]

    def _referee_one(self, mail: Waiting) -> bool:
        return self._follow_up(self._referee_some([mail]))

    def _referee_some(self, batch: Sequence[Waiting]) -> batches.Refereed:
        with self._guard.transaction() as tx:
            return batches.referee_mail(tx, batch)

    def _follow_up(self, refereed: batches.Refereed) -> bool:
        for mail, game in refereed.done:
            log.info("message %s: %s", mail.status, mail.why, extra={"mail": mail.id, "game": game})
        passed = [self._guard.for_game(game_id, batches.pass_time) for game_id in refereed.overdue]
        return bool(refereed.done) or any(passed)

    def _pass_time(self, game_ids: Sequence[int]) -> bool:
        with self._guard.transaction() as tx:
            return batches.pass_time(tx, *game_ids)

    def _next_orders(self, stuck: set[int]) -> list[Waiting]:
        """Suspects may be in a live process's hands, so for a while other games go before them."""
        with self._database.reading() as session:
            suspects, now = inbox.queued_suspects(session), time.monotonic()
        self._first_seen = {mail: self._first_seen.get(mail, now) for mail in suspects}
        taken = {suspects[mail] for mail, at in self._first_seen.items() if now - at < _LEFT_ALONE}
        free = taken and self._oldest(MailStatus.QUEUED, _ORDERS_A_COMMIT, stuck | taken)
        return free or self._oldest(MailStatus.QUEUED, _ORDERS_A_COMMIT, stuck)

    def _oldest(
        self, status: MailStatus, most: int, besides: Collection[int] = ()
    ) -> list[Waiting]:
        """If this process dies among these messages, the next takes them one by one."""
        with self._database.transaction() as session:
            batch = inbox.waiting(session, status, most, besides)
            if status == MailStatus.NEW:
                fit = sum(total <= _BYTES_AT_ONCE for total in accumulate(m.size for m in batch))
                batch = batch[: max(1, fit)]
            if len(batch) > 1:
                inbox.mark_suspect(session, [m.id for m in batch if not m.suspect], status)
        return batch


def _for_one_commit(queued: Sequence[Waiting]) -> list[Waiting]:
    """The first message, and those after it that are each for another game. Suspects go alone."""
    some = [queued[0]]
    for mail in queued[1:]:
        if some[0].suspect or mail.suspect or any(mail.game_id == m.game_id for m in some):
            break
        some.append(mail)
    return some
