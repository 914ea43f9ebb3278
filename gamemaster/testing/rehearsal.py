"""The real referee with no servers: mail goes in and out as bytes, and time is ours to move."""

import atexit
import json
import shutil
import tempfile
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any

from sqlalchemy import event, select

from gamemaster.api import Chance, Step
from gamemaster.config import Config
from gamemaster.daemon.sending import departure
from gamemaster.mail import client as mail
from gamemaster.mail.client import Received
from gamemaster.notices.templates import Templates
from gamemaster.referee.admin.games import new_game
from gamemaster.referee.service import Arrival, Referee
from gamemaster.referee.table import setup
from gamemaster.referee.table.table import Table
from gamemaster.store import facts, games, outbox, schema
from gamemaster.store.database import Database
from gamemaster.store.tables import Fact, GameRow, LetterStatus, PromptRow

REFEREE = "gm@example.org"
SIGNED = "mx.example.org; dmarc=pass header.from=example.org"
START = datetime(2027, 1, 4, 12, tzinfo=UTC)  # a Monday
AS_SHIPPED: dict[str, Any] = {"notices": "needed", "letters": "short", "pictures": True}
_MOMENT = timedelta(seconds=1)
_TEMPLATES = Templates()


def address_of(name: str) -> str:
    return name if "@" in name else f"{name.lower()}@example.org"


@cache
def _scratch_url() -> str:
    folder = tempfile.mkdtemp(prefix="gamemaster-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return f"sqlite:///{folder}/rehearsal.db"


@cache
def _database(url: str) -> Database:
    """Kept between rehearsals, since making the tables takes longer than most scenarios."""
    database = Database(url)
    if database.file:
        event.listen(
            database.engine, "connect", lambda raw, _: raw.execute("PRAGMA synchronous=OFF")
        )
    schema.prepare(database)
    return database


class _LoadedDice(Chance):
    loaded: deque[int]
    thrown: dict[tuple[bytes, int, int], int]  # a transaction that runs again rolls the same

    def die(self, faces: int = 6) -> int:
        fair = super().die(faces)
        draw = self._seed, self.epoch, self.counter
        if self.loaded and draw not in self.thrown:
            self.thrown[draw] = self.loaded.popleft()
        face = self.thrown.get(draw, fair)
        assert 1 <= face <= faces, f"the loaded die shows {face}, but has {faces} faces"
        return face


class Rehearsal:
    """Players go by name: "ann" writes from ann@example.org, and "host" is the host.

    Beginning one empties its database, which is a temporary file unless `database` is a URL.
    Every notice is sent at once, in full and with no picture, unless the settings are `AS_SHIPPED`.
    """

    def __init__(self, database: str = "", *, strict: bool = True, **settings: Any) -> None:
        imap = {"host": "127.0.0.1", "user": "gm", "password": "x", "authserv_id": "mx.example.org"}
        usual = {
            "address": REFEREE,
            "hosts": [address_of("host")],
            "database": database or _scratch_url(),
            "imap": imap,
            "smtp": {"maildir": "unused"},
            "notices": "all",
            "letters": "full",
            "pictures": False,
        }
        config = Config.model_validate(usual | settings)
        shared = _database(config.database)
        with shared.engine.begin() as connection:
            for table in reversed(Fact.metadata.sorted_tables):
                connection.execute(table.delete())
        self.now = START
        self.dice: deque[int] = deque()
        self._thrown: dict[tuple[bytes, int, int], int] = {}
        self.letters: list[Received] = []
        self.sending = True  # False: the SMTP server is down
        templates = None if config.templates else _TEMPLATES
        self.referee = Referee(
            config,
            lambda: self.now,
            database=shared,
            templates=templates,
            dice=self._chance,
            strict=strict,
        )

    def new_game(
        self,
        kind: str,
        players: Sequence[str],
        options: Mapping[str, Any] | None = None,
        name: str = "friday",
        **more: Any,
    ) -> list[Received]:
        """As `gamemaster new` does; `more` may hold `seed`, `position` and `roll_call`."""
        seats = [each if each in setup.BOTS else address_of(each) for each in players]
        with self.referee.transaction() as tx:
            new_game(tx, kind, name, seats, options or {}, **more)
        return self.run()

    def deliver(
        self, *raws: bytes, received: datetime | None = None, junk: bool = False
    ) -> list[Received]:
        """Take messages in, and return the letters that they cause."""
        self.now += _MOMENT
        with self.referee.database.transaction() as session:
            self.referee.receive(
                session, [Arrival(raw, received or self.now, junk) for raw in raws]
            )
        return self.run()

    def mail(
        self, name: str, text: str, letter: Received | None = None, **headers: str
    ) -> list[Received]:
        """Reply to a letter: the writer's latest, press aside. With none yet, write afresh."""
        letter = letter or next((x for x in reversed(self.inbox(name)) if not x.is_press), None)
        if letter is None:
            return self.write(name, text, **headers)
        return self.deliver(
            mail.reply(letter, text, address_of(name), **self._signed(name) | headers)
        )

    def write(self, name: str, text: str, subject: str = "", **headers: str) -> list[Received]:
        """Send a new mail, which carries no key."""
        signed = self._signed(name) | headers
        return self.deliver(mail.write(address_of(name), REFEREE, subject, text, **signed))

    def inbox(self, name: str) -> list[Received]:
        return [letter for letter in self.letters if letter.to == address_of(name)]

    def wait_until(self, moment: datetime) -> list[Received]:
        """Let time run, stopping whenever the referee has something to do."""
        letters: list[Received] = []
        while self.now < moment:
            with self.referee.database.transaction() as session:
                wake = games.next_wake(session)
            self.now = min(moment, max(wake or moment, self.now + _MOMENT))
            letters += self.run()
        return letters

    def pass_deadline(self) -> list[Received]:
        """Let time run until the first prompt that asks somebody has expired."""
        asking = select(PromptRow.expires).where(PromptRow.closed_in.is_(None), PromptRow.public)
        with self.referee.database.transaction() as session:
            expires = min(session.scalars(asking), default=None)
        assert expires, "there is no deadline to pass"
        return self.wait_until(expires + _MOMENT)

    def run(self, *, scan: bool = True) -> list[Received]:
        """One round of the daemon's, as if the mailbox had just been scanned."""
        if scan:
            with self.referee.database.transaction() as session:
                facts.put(session, facts.SCAN_BEGUN, self.now)
        before = len(self.letters)
        for _ in self.referee.work():
            pass
        while self._send():
            for _ in self.referee.work():
                pass
        return self.letters[before:]

    @contextmanager
    def table(self, name: str | None = None) -> Iterator[Table]:
        """A game as it stands: the one named, or the latest."""
        with self.referee.transaction() as tx:
            latest = select(GameRow).order_by(GameRow.id.desc())
            row = games.named(tx.session, name) if name else tx.session.scalars(latest).first()
            assert row, "there is no such game"
            yield Table(tx, row)

    def state_json(self) -> Any:
        with self.table() as table:
            return json.loads(table.game.save(table.state))

    def set_state_json(self, stored: Any) -> None:
        """Put the latest game in another state, telling nobody."""
        with self.table() as table:
            table.take(
                Step(table.game.restore(json.dumps(stored), table.game.spec.version)), "table"
            )
            for timed in table.timing.values():
                timed.opened_in = 0  # the letters already sent must do to reply to
            table.save()

    def _send(self) -> bool:
        """True if one went so late that the referee has more to do."""
        late = False
        with self.referee.database.transaction() as session:
            while self.sending and (
                batch := outbox.next_letters(session, self.now, 200, prompts_only=False)
            ):
                gone = [departure(letter, self.now) for letter in batch]
                outbox.record_departures(session, gone)
                late |= any(each.status == LetterStatus.LATE for each in gone)
                self.letters += [Received(letter.raw) for letter in batch]
        return late

    def _signed(self, name: str) -> dict[str, str]:
        return {"Authentication_Results": SIGNED} if name == "host" else {}

    def _chance(self, seed: str, epoch: int, counter: int) -> Chance:
        dice = _LoadedDice(seed, epoch, counter)
        dice.loaded, dice.thrown = self.dice, self._thrown
        return dice
