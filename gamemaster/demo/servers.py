"""IMAP and SMTP servers in this process, on loopback, with their mail in memory."""

import asyncio
import logging
import re
import secrets
from argparse import Namespace
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import UTC
from typing import Any

from aiosmtpd.smtp import SMTP, AuthResult, Envelope, Session
from proxyprotocol.sock import SocketInfoLocal
from pymap.backend.dict import DictBackend, Identity
from pymap.imap import IMAPServer
from pymap.parsing.message import AppendMessage
from pymap.user import Passwords, UserMetadata
from pysasl.hashing import Cleartext

from gamemaster.config import Config, ImapSettings, Limits, SmtpSettings
from gamemaster.referee.service import Clock

HOST = "127.0.0.1"

OnDelivery = Callable[[str, bytes], object]


@dataclass
class LoopbackServers:
    """Each address logs in under its own name, with the one `password`.

    It is also aiosmtpd's handler, and relays nothing: mail for anyone else is refused.
    """

    users: dict[str, Identity]  # by address
    password: str
    now: Clock
    on_delivery: OnDelivery
    imap_port: int = 0
    smtp_port: int = 0

    def config(self, address: str, folder: str, **more: Any) -> Config:
        """For a referee at this address, with its database in that folder."""
        return Config(
            address=address,
            database=f"sqlite:///{folder}/demo.db",
            imap=self.imap_settings(address),
            smtp=self.smtp_settings(),
            limits=Limits(sender_per_hour=10_000),
            **more,
        )

    def imap_settings(self, address: str) -> ImapSettings:
        login = {"user": address, "password": self.password}
        place = {"host": HOST, "port": self.imap_port, "security": "none"}
        # pymap misses mail that comes while it is writing a notice, so poll often.
        return ImapSettings.model_validate(place | login | {"poll_seconds": 1})

    def smtp_settings(self) -> SmtpSettings:
        return SmtpSettings(host=HOST, port=self.smtp_port, security="none")

    async def handle_RCPT(  # noqa: N802
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        owner = re.sub(r"\+[^@]*", "", address.lower())
        if owner not in self.users:
            return "550 5.1.1 No such mailbox in this demo"
        envelope.rcpt_tos.append(owner)
        return "250 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:  # noqa: N802
        raw = envelope.original_content or b""
        for owner in envelope.rcpt_tos:
            async with self.users[owner].new_session() as account:
                inbox = await account.mailbox_set.get_mailbox("INBOX")
                await inbox.append(AppendMessage(raw, self.now().astimezone(UTC)), recent=True)
            self.on_delivery(owner, raw)
        return "250 OK"


@asynccontextmanager
async def loopback_servers(
    addresses: Iterable[str], *, now: Clock, on_delivery: OnDelivery
) -> AsyncIterator[LoopbackServers]:
    """Serve a mailbox for each lower-case address. `now` gives a message its received time."""
    logging.getLogger("mail.log").setLevel(logging.ERROR)  # aiosmtpd's; it logs every command
    logging.getLogger("pymap").setLevel(logging.WARNING)
    backend = await _imap_backend()
    users = {address: Identity(address, backend.login, None, frozenset()) for address in addresses}
    servers = LoopbackServers(users, secrets.token_hex(4), now, on_delivery)
    hashed = await Passwords(backend.config).hash_password(servers.password)
    for address, user in users.items():
        await user.set(UserMetadata(backend.config, address, password=hashed))
    converse = IMAPServer(backend.login, backend.config)
    imap_sessions: dict[asyncio.Task[Any], asyncio.StreamWriter] = {}
    smtp_sessions: list[SMTP] = []

    async def imap_session(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # A client that goes away is no error, and nor is the end of the demo.
        with suppress(OSError, EOFError, asyncio.CancelledError):
            await converse(reader, writer, SocketInfoLocal(writer))

    def open_imap(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        task = asyncio.create_task(imap_session(reader, writer))
        imap_sessions[task] = writer
        task.add_done_callback(lambda done: imap_sessions.pop(done).close())

    def open_smtp() -> SMTP:
        # Mail programs like to log in, so any login will do.
        session = SMTP(
            servers,
            hostname="localhost",
            enable_SMTPUTF8=True,
            auth_require_tls=False,
            authenticator=lambda *_: AuthResult(success=True),
        )
        smtp_sessions.append(session)
        return session

    async def hang_up() -> None:
        for session in smtp_sessions:
            if session.transport:
                session.transport.close()
        for task, writer in imap_sessions.items():
            writer.transport.abort()
            task.cancel()
        await asyncio.gather(*imap_sessions, asyncio.sleep(0), return_exceptions=True)

    async with AsyncExitStack() as stack:
        stack.push_async_callback(hang_up)
        imap = await asyncio.start_server(open_imap, HOST, 0)
        stack.callback(imap.close)
        smtp = await asyncio.get_running_loop().create_server(open_smtp, HOST, 0)
        stack.callback(smtp.close)
        servers.imap_port = imap.sockets[0].getsockname()[1]
        servers.smtp_port = smtp.sockets[0].getsockname()[1]
        yield servers


async def _imap_backend() -> DictBackend:
    arguments = Namespace(
        host=HOST,
        port=0,
        debug=False,
        cert=None,
        key=None,
        tls=False,
        passlib_cfg=None,
        proxy_protocol=None,
        demo_data=False,
        demo_user="unused",
        demo_password=secrets.token_hex(),
    )
    # The password lives only in this process, and hashing it would slow every login.
    backend, config = await DictBackend.init(arguments, hash_context=Cleartext())
    config.apply_context()
    return backend
