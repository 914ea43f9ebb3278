"""The demo: the real daemon, with players who answer its letters over SMTP."""

import asyncio
import secrets
from collections import Counter, deque
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from gamemaster.daemon.loops import Daemon
from gamemaster.demo.clock import SkippingClock
from gamemaster.demo.servers import HOST, LoopbackServers, loopback_servers
from gamemaster.demo.terminal import Terminal
from gamemaster.games.registry import NAMES, AnyGame, usual_size
from gamemaster.kit.wording import series
from gamemaster.mail import client as mail
from gamemaster.mail.smtp import Sender
from gamemaster.referee.admin.games import new_game, table_named
from gamemaster.referee.service import Referee
from gamemaster.store import inbox, outbox
from gamemaster.store.tables import LetterRow, LetterStatus, Mail, MailStatus

REFEREE = "referee@demo.example"
NAME = "demo"
_MAILS_A_PROMPT = 12
_SHOWN_WHOLE = 2  # the welcome, and the first position
_HOW_TO_PLAY = """You are {you}. Type your orders, and an empty line to send them.
"skip" lets the deadline pass, and "quit" ends the demo.
Or use a mail program, with no encryption:
  IMAP {host} port {imap}, SMTP {host} port {smtp}, user {you}, password {password}"""


@dataclass(frozen=True, slots=True)
class _Scene:
    """The game, once the referee has caught up with its mail."""

    owing: dict[int, tuple[str, Any]]  # by seat: the prompt's id, and that seat's own view
    waiting: bool = False  # the person has said WAIT
    due: datetime | None = None
    winners: list[str] | None = None


async def run_demo(game: AnyGame, *, play: bool, seed: str | None) -> None:
    players = [f"{name.lower()}@demo.example" for name in NAMES[: usual_size(game)]]
    demo = _Demo(game, players, play=play, seed=seed or (None if play else NAME))
    with TemporaryDirectory(prefix="gamemaster-") as folder:
        servers = loopback_servers([REFEREE, *players], now=demo.clock, on_delivery=demo.delivered)
        async with servers as post_office:
            await demo.run(post_office, folder)


class _Demo:
    def __init__(self, game: AnyGame, players: list[str], *, play: bool, seed: str | None) -> None:
        self.clock = SkippingClock()
        self._game, self._players, self._play, self._seed = game, players, play, seed
        self._terminal = Terminal(paced=not play)
        self._rng = Random(seed or secrets.token_hex())
        self._latest: dict[str, mail.Received] = {}
        self._unread: deque[mail.Received] = deque()
        self._mails = 0
        self._sent: Counter[tuple[int, str]] = Counter()

    def delivered(self, address: str, raw: bytes) -> None:
        if address == REFEREE:
            self._mails += 1
            return
        letter = mail.Received(raw)
        if not letter.is_press:
            self._latest[address] = letter
        if address == self._players[0]:
            self._unread.append(letter)

    async def run(self, servers: LoopbackServers, folder: str) -> None:
        # Only a mail program could show pictures.
        config = servers.config(REFEREE, folder, pictures=self._play)
        self._servers, self._sender = servers, Sender(config.smtp)
        self._referee = Referee(config, self.clock)
        self._daemon = Daemon(self._referee, watch_clock=False)
        with self._referee.transaction() as tx:
            new_game(tx, self._game.spec.name, NAME, self._players, {}, seed=self._seed)
        running = asyncio.create_task(self._daemon.run())
        with closing(self._referee.database):
            try:
                await self._play_out()
            finally:
                self._daemon.stop()
                await running
                await self._sender.close()

    async def _play_out(self) -> None:
        say, began = self._terminal.say, self.clock()
        say(
            f"{self._game.spec.title}, by mail, through real IMAP and SMTP servers on this machine."
        )
        say(f"These are the letters that {NAMES[0]} gets, at {self._players[0]}.")
        others = series(NAMES[1 : len(self._players)])
        say(f"Bots write the mail of {others}{'' if self._play else f', and of {NAMES[0]} too'}.")
        if not self._play:
            say("The first two and the last are shown whole. Of the rest you see the news.")
        typed = self._terminal.listen() if self._play else None
        shown = 0
        while True:
            scene = await self._catch_up()
            while self._unread:
                last = scene.winners is not None and len(self._unread) == 1
                whole = self._play or shown < _SHOWN_WHOLE or last
                await self._terminal.letter(self._unread.popleft(), whole=whole)
                shown += 1
            if scene.winners is not None:
                break
            bots = {seat: owed for seat, owed in scene.owing.items() if seat or not typed}
            if await self._bots_write(bots):
                continue
            if typed is None or not (0 in scene.owing or scene.waiting):
                await self._skip(scene)
            elif not await self._person_writes(typed, scene):
                return
        days = (self.clock() - began) / timedelta(days=1)
        say(f"{self._mails} mails were refereed, over {days:.1f} days of the demo's clock.")
        say(f"Winner: {series(scene.winners) or 'nobody'}", "bold")

    async def _bots_write(self, owing: dict[int, tuple[str, Any]]) -> bool:
        able = [s for s, (prompt, _) in owing.items() if self._sent[s, prompt] < _MAILS_A_PROMPT]
        if able and not self._play:
            self.clock.skip_to(self.clock() + timedelta(minutes=self._rng.randint(20, 240)))
        for seat in able:
            prompt, view = owing[seat]
            self._sent[seat, prompt] += 1
            text = self._game.bot(view, self._rng)
            if not self._play and seat == 0:  # the others' mail is their secret
                orders = self._game.spell_out(" / ".join(filter(None, text.splitlines())))
                self._terminal.say(f"{NAMES[seat]} mails: {orders}", "cyan")
            await self._send(seat, text)
        return bool(able)

    async def _person_writes(self, typed: "asyncio.Queue[str | None]", scene: _Scene) -> bool:
        """Wait for the keyboard or a mail program. False to quit."""
        servers, mails = self._servers, self._mails
        place = {"host": HOST, "imap": servers.imap_port, "smtp": servers.smtp_port}
        self._terminal.say(
            _HOW_TO_PLAY.format(you=self._players[0], password=servers.password, **place), "cyan"
        )
        while typed.empty():
            if self._mails != mails:
                return True
            await asyncio.sleep(0.05)
        text = typed.get_nowait()
        if text is None or text.lower() == "quit":
            return False
        await (self._skip(scene) if text.lower() == "skip" else self._send(0, text))
        return True

    async def _send(self, seat: int, text: str) -> None:
        letter = self._latest[self._players[seat]]
        await self._sender.send(letter.to, REFEREE, mail.reply(letter, text))

    async def _skip(self, scene: _Scene) -> None:
        assert scene.due, "nobody is asked anything, and no deadline runs"
        self.clock.skip_to(scene.due + timedelta(seconds=1))

    async def _catch_up(self) -> _Scene:
        self._daemon.scan_now()
        while (scene := await self._daemon.worker.run(self._look)) is None:
            await asyncio.sleep(0.01)
        return scene

    def _look(self) -> _Scene | None:
        with self._referee.transaction() as tx:
            busy = Mail.status.in_([MailStatus.NEW, MailStatus.QUEUED])
            unsent = outbox.count(tx.session, LetterRow.status == LetterStatus.QUEUED)
            if unsent or inbox.count(tx.session, ~busy) < self._mails:
                return None
            table = table_named(tx, NAME)
            if table.row.wake_at and table.row.wake_at <= tx.now:
                return None
            if table.over:
                result = self._game.result(table.state)
                seats = sorted(result.winners if result else ())
                return _Scene({}, winners=[table.seats[seat].name for seat in seats])
            owing = {
                seat: (prompt.id, self._game.view(table.state, seat))
                for prompt in table.prompts
                for seat in sorted(prompt.owing)
                if table.seats[seat].person and not table.seats[seat].offered
            }
            waiting = any(0 in timed.waiting for _, timed in table.asking())
            due = min((timed.expires for _, timed in table.asking()), default=None)
            return _Scene(owing, waiting, due)
