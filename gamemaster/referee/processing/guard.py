"""Running the referee's transactions so that a fault of ours, even a fatal one, stays contained."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from typing import TypeVar

from gamemaster.games.language import grammar_of
from gamemaster.games.registry import find_game
from gamemaster.games.thinking import MustThink, Thoughts
from gamemaster.referee.commands.parse import table_grammar
from gamemaster.referee.processing import faults
from gamemaster.referee.transaction import Transaction
from gamemaster.store import facts, inbox
from gamemaster.store.database import is_transient
from gamemaster.store.inbox import Waiting
from gamemaster.store.tables import GameRow, Mail

log = logging.getLogger(__name__)

MOST_ATTEMPTS = 3
# While something else is killing the process, three hits on one message may be mere chance.
MOST_ATTEMPTS_IN_DOUBT = 10
_MOST_THINKS = 4
_DOUBT_LASTS = timedelta(hours=1)

Result = TypeVar("Result")


class Guard:
    """Faults of the disk, a lock or a connection pass through. With `strict`, so do our own."""

    def __init__(
        self, transaction: Callable[[], AbstractContextManager[Transaction]], strict: bool
    ) -> None:
        self._transaction, self._strict = transaction, strict
        self._thoughts: Thoughts | None = None
        self._counted: set[int] = set()
        self._warm_kinds: set[str] = set()
        self._warm_games: set[int] = set()

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        with self._transaction() as tx:
            yield replace(tx, thoughts=self._thoughts)

    def _given(self, thoughts: Thoughts | None, job: Callable[[], Result]) -> Result:
        outer, self._thoughts = self._thoughts, thoughts
        try:
            return job()
        finally:
            self._thoughts = outer

    def _thinking_between(self, job: Callable[[], Result]) -> Result:
        """Run a job again once the bots have thought. If the game keeps changing, hold it still."""
        thoughts: Thoughts = {}
        for _ in range(_MOST_THINKS):
            try:
                return self._given(thoughts, job)
            except MustThink as snapshot:
                thoughts |= snapshot.think()
        return self._given(None, job)

    def run_batch(self, job: Callable[[], Result]) -> Result | None:
        """Several items in one transaction. None: one failed or needs a bot, so go singly."""
        try:
            return self._given({}, job)
        except MustThink:
            return None
        except Exception as error:
            if self._strict or is_transient(error):
                raise
            log.error("a batch failed, and is taken singly: %s", faults.trace_of(error))
            return None

    def for_game(self, game_id: int, job: Callable[[Transaction, int], bool]) -> bool:
        """One transaction on one game. A fault of ours pauses that game alone."""

        def attempt() -> bool:
            with self.transaction() as tx:
                return job(tx, game_id)

        return self._contained(attempt, faults.pause_game, game_id)

    def for_mail(self, waiting: Waiting, job: Callable[[], bool]) -> bool:
        """Work on one message. A fault of ours sets it aside."""
        return self._contained(job, faults.set_aside, waiting.id)

    def run_counting_attempts(self, waiting: Waiting, job: Callable[[], bool]) -> bool:
        """Count the attempt before making it, in case it is this message that kills the process."""
        self._warm_up(waiting.game_id)
        if waiting.id not in self._counted:
            with self.transaction() as tx:
                mail = tx.session.get_one(Mail, waiting.id)
                if _kills_the_process(tx, mail):
                    why = f"the process died on it {mail.attempts} times"
                    faults.set_aside(tx, mail.id, why)
                    return True
                mail.suspect, mail.attempts = True, mail.attempts + 1
            self._counted.add(waiting.id)
        done = False
        try:
            done = self.for_mail(waiting, job)
            return done
        finally:
            self._uncount(waiting.id, acquitted=done and waiting.attempts > 0)

    def _contained(
        self, job: Callable[[], bool], on_fault: Callable[[Transaction, int, str], None], key: int
    ) -> bool:
        try:
            return self._thinking_between(job)
        except Exception as error:
            if self._strict or is_transient(error):
                raise
            with self.transaction() as tx:
                on_fault(tx, key, faults.trace_of(error))
            return True

    def _uncount(self, mail_id: int, *, acquitted: bool) -> None:
        """The process lived. If this fails too, `_counted` stops the retry from counting again."""
        with suppress(Exception):
            with self.transaction() as tx:
                inbox.uncount(tx.session, mail_id)
                if acquitted:
                    facts.put(tx.session, facts.ACQUITTED, tx.now)
            self._counted.discard(mail_id)

    def _warm_up(self, game_id: int | None) -> None:
        """Load what is slow to load, so that being stopped meanwhile is held against no message."""
        table_grammar()
        if game_id is None or game_id in self._warm_games:
            return
        with self.transaction() as tx:
            kind = tx.session.get_one(GameRow, game_id).kind
        self._warm_games.add(game_id)
        if kind not in self._warm_kinds:
            self._warm_kinds.add(kind)
            with suppress(Exception):  # the message itself will meet the fault, and report it
                grammar_of(find_game(kind), "order")
                tx.templates.warm(find_game(kind))


def _kills_the_process(tx: Transaction, mail: Mail) -> bool:
    if mail.attempts < MOST_ATTEMPTS:
        return False
    acquitted = facts.moment(tx.session, facts.ACQUITTED)
    in_doubt = acquitted is not None and abs(tx.now - acquitted) < _DOUBT_LASTS
    return not in_doubt or mail.attempts >= MOST_ATTEMPTS_IN_DOUBT
