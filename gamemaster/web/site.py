"""The live table's threads and pages. The referee's own thread is never used."""

import asyncio
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any, TypeVar

from gamemaster.notices.memo import Memo
from gamemaster.notices.page import render_page
from gamemaster.referee.service import Referee
from gamemaster.referee.transaction import Transaction
from gamemaster.store.club import browsers
from gamemaster.store.tables import Browser
from gamemaster.web.sign_in import form_token

Result = TypeVar("Result")

MOST_WAITING = 32  # for each thread; more are told to come back


class Busy(Exception):
    """Too many requests are waiting."""


class _Lane:
    """One thread with a short queue. In a crowd it rests half of the time."""

    def __init__(self, name: str) -> None:
        self._thread, self._waiting = ThreadPoolExecutor(1, name), 0

    async def run(self, job: Callable[[], Result]) -> Result:
        if self._waiting >= MOST_WAITING:
            raise Busy
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(self._paced, job))
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _paced(self, job: Callable[[], Result]) -> Result:
        began = time.thread_time()
        try:
            return job()
        finally:
            # Threads share the interpreter, so one that never rests would slow the referee.
            if self._waiting > 2:
                time.sleep(time.thread_time() - began)


class Site:
    def __init__(self, referee: Referee, wake: Callable[[], object], *, demo: bool = False) -> None:
        """`wake` tells the daemon, from any thread, that there is work."""
        assert referee.config.web is not None
        self.referee, self.settings, self.demo = referee, referee.config.web, demo
        self.prefix, self.name = self.settings.prefix, referee.config.name
        self.memo = Memo()  # for the reading thread alone
        self._wake, self._reading, self._writing = wake, _Lane("pages"), _Lane("forms")

    async def read(self, job: Callable[[Transaction], Result]) -> Result:
        """On a snapshot, which takes no lock."""
        referee = self.referee

        def on_a_snapshot() -> Result:
            with browsers.snapshot(referee.database) as session:
                return job(Transaction(referee.config, referee.templates, session, referee.clock()))

        return await self._reading.run(on_a_snapshot)

    async def write(self, job: Callable[[Transaction], Result]) -> Result:
        """This takes the write lock, so first `read` whether there is anything to write."""

        def in_a_transaction() -> Result:
            with self.referee.transaction() as tx:
                result = job(tx)
            self._wake()
            return result

        return await self._writing.run(in_a_transaction)

    def page(
        self,
        name: str,
        context: Mapping[str, Any],
        browser: Browser | None = None,
        cookie: str = "",
    ) -> str:
        viewer = browser and {"name": browser.person.name, "token": form_token(cookie)}
        frame = {"site": self, "viewer": viewer, "style": self.address_of("site.css")}
        return render_page(self.referee.templates, f"web/{name}.html", frame | dict(context))

    @cached_property
    def assets(self) -> dict[str, str]:
        return {x: self.referee.templates.render(f"web/{x}", {}) for x in ("site.css", "site.js")}

    def address_of(self, asset: str) -> str:
        """It changes with the asset, so a browser may keep that for good."""
        return f"{self.prefix}/{asset}?v={browsers.digest_of(self.assets[asset])[:8]}"

    def close(self) -> None:
        self._reading.close()
        self._writing.close()
