"""The demo in a browser: the real daemon and live table, with a newcomer against bots."""

import asyncio
import re
import secrets
import signal
from contextlib import closing
from datetime import datetime, timedelta
from html import escape
from socket import socket
from tempfile import TemporaryDirectory

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from gamemaster.config import WebSettings
from gamemaster.daemon.loops import Daemon
from gamemaster.daemon.ports import listen
from gamemaster.demo.clock import SkippingClock
from gamemaster.demo.servers import HOST, loopback_servers
from gamemaster.demo.show import NAME, REFEREE
from gamemaster.games.registry import NAMES, AnyGame, usual_size
from gamemaster.mail.client import Received
from gamemaster.referee.admin.games import new_game
from gamemaster.referee.service import Referee
from gamemaster.referee.transaction import Transaction
from gamemaster.store import games
from gamemaster.web.app import Routes
from gamemaster.web.guard import cookie_of, go_to, number_in, revalidated
from gamemaster.web.server import serving
from gamemaster.web.sign_in import admit, signed_in
from gamemaster.web.site import Site

YOU = f"{NAMES[0].lower()}@demo.example"
_SIGNED_IN_FOR = timedelta(days=3650)  # the demo's clock may skip for months
_LETTER_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'; "
    "sandbox allow-top-navigation-by-user-activation"
)
_WELCOME = """You are {you}, in a game of {title} against bots. Open this address to play:

    {url}

"Letters" there shows the game as it would arrive by mail. Press Ctrl-C to end the demo."""


async def run_live_demo(game: AnyGame, *, seed: str | None) -> None:
    demo = _LiveDemo()
    with TemporaryDirectory(prefix="gamemaster-") as folder, listen("web", HOST, 0) as listener:
        servers = loopback_servers([REFEREE, YOU], now=demo.clock, on_delivery=demo.delivered)
        async with servers as post_office:
            port = listener.getsockname()[1]
            web = WebSettings(port=port, url=f"http://{HOST}:{port}")
            referee = Referee(post_office.config(REFEREE, folder, web=web), demo.clock)
            with closing(referee.database):
                await demo.run(referee, listener, game, seed)


class _LiveDemo:
    def __init__(self) -> None:
        self.clock = SkippingClock()
        self._letters: list[Received] = []
        self._cookie = secrets.token_urlsafe(12)

    def delivered(self, address: str, raw: bytes) -> None:
        if address == YOU:
            self._letters.append(Received(raw))

    async def run(
        self, referee: Referee, listener: socket, game: AnyGame, seed: str | None
    ) -> None:
        with referee.transaction() as tx:
            players = [YOU] + ["bot"] * (usual_size(game) - 1)
            you = new_game(tx, game.spec.name, NAME, players, {}, seed=seed).seats[0].person
            assert you is not None
            admit(tx, you, self._cookie, _SIGNED_IN_FOR)
        daemon = Daemon(referee, watch_clock=False)
        self._wake = daemon.waker()
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, daemon.stop)
        site = Site(referee, self._wake, demo=True)
        routes: Routes = (
            ("GET", f"/demo/{self._cookie}", self._enter),
            ("GET", "/demo/letters", self._mailbox),
            ("GET", "/demo/letters/{number}", self._letter),
            ("POST", "/demo/skip", self._skip),
        )
        with serving(site, listener, routes):
            url = f"{site.settings.url}/demo/{self._cookie}"
            print(_WELCOME.format(you=NAMES[0], title=game.spec.title, url=url), flush=True)
            await daemon.run()

    async def _enter(self, site: Site, request: Request) -> Response:
        """The browser was signed in at the start, so this only hands it its cookie."""
        return go_to(site, f"{NAME}#rules", cookie=self._cookie)

    async def _mailbox(self, site: Site, request: Request) -> Response:
        subjects = [letter.subject for letter in self._letters]
        chosen = number_in(request.query_params.get("letter", ""), len(subjects))
        context = {
            "letters": subjects,
            "chosen": min(max(chosen, 1), len(subjects)),
            "table": site.settings.page_of(NAME),
        }

        def render(tx: Transaction) -> str:
            cookie = cookie_of(request)
            return site.page("letters", context, signed_in(tx, cookie), cookie)

        return revalidated(request, await site.read(render))

    async def _letter(self, site: Site, request: Request) -> Response:
        number = number_in(request.path_params["number"])
        if not 1 <= number <= len(self._letters):
            raise HTTPException(404)
        letter = self._letters[number - 1]
        html = letter.html_with_picture or f"<pre>{escape(letter.text)}</pre>"
        html = re.sub(r'(?<=href=")mailto:[^"]+', site.settings.page_of(NAME), html)
        html = html.replace("<head>", '<head><base target="_top">', 1)
        return HTMLResponse(html, headers={"Content-Security-Policy": _LETTER_POLICY})

    async def _skip(self, site: Site, request: Request) -> Response:
        def next_deadline(tx: Transaction) -> datetime | None:
            row = games.named(tx.session, NAME)
            prompts = games.open_prompts(tx.session, row) if row else []
            return min((timed.expires for timed in prompts if timed.public), default=None)

        if due := await site.read(next_deadline):
            self.clock.skip_to(due + timedelta(seconds=1))
            self._wake()
        return go_to(site, NAME)
