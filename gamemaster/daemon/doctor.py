"""Check a configuration with a real round trip, and say how to fix what fails."""

import asyncio
import os
import re
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from sqlalchemy import inspect
from sqlalchemy.exc import DBAPIError

from gamemaster.config import Config, ImapSettings
from gamemaster.config.starter import daily_limit
from gamemaster.mail.authentication import is_trusted, server_id
from gamemaster.mail.compose import Outgoing, compose
from gamemaster.mail.errors import MailError
from gamemaster.mail.imap import Batch, Cursor, Fetched, Mailbox
from gamemaster.mail.imap.folders import find_junk
from gamemaster.mail.marks import LETTER_HEADER
from gamemaster.mail.outcomes import SENT, Outcome, Verdict
from gamemaster.mail.reading import read
from gamemaster.mail.reading.headers import addresses
from gamemaster.mail.reading.mime import parse_headers
from gamemaster.mail.smtp import Sender
from gamemaster.referee.keys import is_addressed_to_us, is_ours, keys_of, new_key, reply_address
from gamemaster.store.database import Database, StoreError, describe
from gamemaster.store.upkeep.overview import troubles


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Literal["ok", "note", "FAILED"]
    text: str
    advice: str = ""


async def examine(config: Config, path: Path, patience: float) -> AsyncIterator[Finding]:
    """Run the checks in turn. A test letter has `patience` seconds to come back."""
    for finding in _files(config, path) + _database(config):
        yield finding
    watcher = _MailboxWatcher(config.imap) if config.imap else None
    if watcher is None:
        yield Finding("note", "There is no [imap]: mail must come through `gamemaster deliver`.")
    try:
        for finding in await watcher.log_in() if watcher else ():
            yield finding
        async for finding in _test_letters(config, watcher, patience):
            yield finding
    except MailError as error:
        yield Finding("FAILED", str(error), error.advice)
    finally:
        if watcher:
            await watcher.mailbox.close()


class _MailboxWatcher:
    """Watches for the test letters, and leaves all other mail as it was."""

    def __init__(self, settings: ImapSettings) -> None:
        self.settings, self.mailbox = settings, Mailbox(settings, self._is_awaited)
        self.awaited: set[str] = set()  # subjects
        self.arrived: dict[str, tuple[str, bytes]] = {}  # by subject: the folder and the letter
        self.logged_in = False
        self._cursors: dict[str, Cursor] = {}
        self._junk: str | None = None
        self._began = datetime.now(UTC)

    async def log_in(self) -> list[Finding]:
        settings = self.settings
        try:
            connection = await self.mailbox.connected()
            self._junk = await find_junk(connection, settings.junk_folder)
            await self.watch(0)  # finds where each folder ends
        except MailError as error:
            return [Finding("FAILED", str(error), error.advice)]
        self.logged_in = True
        found = [Finding("ok", f"Logged in to {connection.name} as {settings.user}.")]
        if "IDLE" not in connection.capabilities:
            text = f"The server has no IDLE: mail is noticed every {settings.poll_seconds:g} s."
            found.append(Finding("note", text, "Lower poll_seconds for quicker receipts."))
        advice = "Set junk_folder under [imap] to the folder where the server files spam."
        if self._junk:
            found.append(Finding("ok", f'Orders filed as spam are looked for in "{self._junk}".'))
        elif settings.junk_folder:
            found.append(Finding("FAILED", f'There is no folder "{settings.junk_folder}".', advice))
        else:
            found.append(Finding("note", "No Junk folder was found.", advice))
        return found

    async def watch(self, patience: float) -> None:
        deadline = time.monotonic() + patience
        while True:
            await self.mailbox.scan(self._cursors, self._began, self._note, junk=bool(self._junk))
            left = deadline - time.monotonic()
            if self.awaited == self.arrived.keys() or left <= 0:
                return
            await asyncio.sleep(min(1, left))

    def _is_awaited(self, message: Fetched) -> bool:
        return _subject(message) in self.awaited

    async def _note(self, batch: Batch) -> None:
        self._cursors[batch.folder] = batch.cursor
        self.arrived |= {_subject(each): (batch.folder, each.raw) for each in batch.messages}


def _subject(message: Fetched) -> str:
    """A test letter's subject, less any tag that a server put before it."""
    headers = parse_headers(message.raw)
    ours = re.search(r"gamemaster doctor \w+$", headers.get("subject", ""))
    # A bounce may repeat the subject, but not our header.
    return ours[0] if ours and LETTER_HEADER in headers else ""


def _files(config: Config, path: Path) -> list[Finding]:
    found = [Finding("ok", f"{path} is a valid configuration.")]
    holds_password = config.smtp.password or (config.imap and config.imap.password)
    if holds_password and path.stat().st_mode & 0o077:
        found.append(Finding("note", "Others can read its password.", f"Run: chmod 600 {path}"))
    if config.templates and not config.templates.is_dir():
        text = f"The templates folder {config.templates} does not exist."
        found.append(Finding("FAILED", text, "Make it, or remove templates."))
    if not config.hosts:
        text = "No host is listed, so nobody is told when something needs a person."
        found.append(Finding("note", text, "Add your own address to hosts."))
    most = None if config.relay else daily_limit(config.address)
    if most and config.provider and most < (config.limits.letters_per_day or 0):
        text = f"An account of this kind can send about {most} letters a day."
        found.append(Finding("note", text, f"Set letters_per_day = {most} under [limits]."))
    return found


def _database(config: Config) -> list[Finding]:
    """Whether it can be used, and what the referee has met. It is neither made nor changed."""
    try:
        with closing(Database(config.database)) as database:
            if database.file:
                _check_access(database.file)
                if not database.file.exists():
                    return []
            if not inspect(database.engine).has_table("facts"):
                return []
            with database.reading() as session:
                met = troubles(session)
    except (StoreError, DBAPIError, OSError) as error:
        advice = "Check database at the top of the file, and run every command as the same user."
        return [Finding("FAILED", f"The database cannot be used: {describe(error)}", advice)]
    # The test letter shows whether the SMTP server still fails. It cannot show the others.
    return [Finding("FAILED", text) for about, text in met.items() if about != "sending"]


def _check_access(file: Path) -> None:
    if not file.parent.is_dir():
        raise StoreError(f"there is no folder {file.parent}")
    for place in (file.parent, *file.parent.glob(f"{file.name}-*"), file):
        if place.exists() and not os.access(place, os.R_OK | os.W_OK):
            raise StoreError(f"this user may not write to {place}")


async def _test_letters(
    config: Config, watcher: _MailboxWatcher | None, patience: float
) -> AsyncIterator[Finding]:
    plain, outcome = await _send(config, config.address)
    yield _sending(config, outcome)
    if not (watcher and watcher.logged_in) or outcome != SENT or config.smtp.maildir:
        return
    plus_address = config.address.replace("@", f"+{secrets.token_hex(6)}@")
    tagged, outcome = await _send(config, plus_address)
    watcher.awaited = {plain, tagged} if outcome == SENT else {plain}
    await watcher.watch(patience)
    folder, raw = watcher.arrived.get(plain, (None, b""))
    yield _round_trip(config, watcher.settings, folder, patience)
    if folder is None:
        return
    yield _addresses(config, raw)
    if outcome.advice:
        yield _sending(config, outcome)
    else:
        yield _plus_addresses(config, watcher.settings, plus_address, tagged in watcher.arrived)
    yield _authserv_id(watcher.settings.authserv_id, server_id(read(raw)))


async def _send(config: Config, to: str) -> tuple[str, Outcome]:
    """The test letter's subject, and what became of it."""
    token, key = secrets.token_hex(8), new_key()
    domain = config.address.rpartition("@")[2].encode("idna").decode()
    letter = Outgoing(
        sender=config.address,
        sender_name=config.name,
        to=to,
        subject=f"gamemaster doctor {token}",
        text="This letter tested the referee's mailbox. You may delete it.",
        html=None,
        message_id=f"{key}@{domain}",
        date=datetime.now(UTC),
        reply_to=reply_address(config, key),
        references=(f"{key}.key@{domain}",),
    )
    sender = Sender(config.smtp)
    try:
        return letter.subject, await sender.send(config.address, to, compose(letter))
    finally:
        await sender.close()


def _sending(config: Config, outcome: Outcome) -> Finding:
    if outcome.verdict is Verdict.OVER_QUOTA:
        return Finding("FAILED", f"The sending quota is used up: {outcome.reason}", outcome.advice)
    if outcome.advice:
        return Finding("FAILED", f"Sending failed: {outcome.reason}", outcome.advice)
    if outcome != SENT:
        text = f"The test letter to {config.address} was refused: {outcome.reason}"
        return Finding("FAILED", text, "Check that address is the mailbox's own address.")
    if config.smtp.maildir:
        text = f"Letters are written to {config.smtp.maildir}, and none is sent."
        return Finding("note", text, "To send them, replace maildir under [smtp] with host.")
    return Finding("ok", f"Sent a test letter to {config.address} through {config.smtp.host}.")


def _round_trip(config: Config, imap: ImapSettings, folder: str | None, patience: float) -> Finding:
    if folder is None:
        return Finding(
            "FAILED",
            f"The test letter did not come back within {patience:g} s.",
            f"Check that mail to {config.address} reaches {imap.user}, and that no filter moves "
            f'it out of "{imap.folder}". If the server is slow, try --wait 300.',
        )
    if folder != imap.folder:
        return Finding(
            "FAILED",
            f'The test letter was filed as spam, in "{folder}".',
            "Players' servers may do the same: publish SPF and DKIM records for your domain.",
        )
    return Finding("ok", "The test letter came back.")


def _addresses(config: Config, raw: bytes) -> Finding:
    """Put the letter through the checks that an order meets, and see what a player would."""
    letter, reply_to = read(raw), addresses(parse_headers(raw), "reply-to")
    thread = (letter.message_id, *letter.references)  # as a reply would give them
    if not is_addressed_to_us(config, raw):
        seen = next(iter(letter.to), "")
        text = f"The provider changed To to {seen or 'nobody'}, so new mail would be left unread."
    elif not is_ours(config, letter.sender):
        seen = letter.sender
        text = f"The provider changed From to {seen}, so mail to that would be left unread."
    elif not (reply_to and all(is_ours(config, address) for address in reply_to)):
        text = f"The provider changed Reply-To to {', '.join(reply_to) or 'nobody'}."
        return Finding("FAILED", text, "Turn off the rule that does so, or send through a relay.")
    elif not keys_of(config, replace(letter, to=reply_to, references=thread)):
        text = "The provider removed the letter's key, so replies would need confirming."
        return Finding("FAILED", text, "Set plus_addresses = true, or send through a relay.")
    else:
        return Finding("ok", "Its To, From and Reply-To came back as the referee's.")
    return Finding("FAILED", text, f'Set aliases = ["{seen}"], or make that the address.')


def _plus_addresses(config: Config, imap: ImapSettings, to: str, works: bool) -> Finding:
    if works and config.plus_addresses:
        return Finding("ok", "Plus-addresses work.")
    if works:
        return Finding("note", "Plus-addresses work, but are off.", "Set plus_addresses = true.")
    if not config.plus_addresses:
        return Finding("ok", "Plus-addresses do not work, and are off.")
    return Finding(
        "FAILED",
        f'Mail to {to} does not reach "{imap.folder}", so replies would be lost.',
        "Set plus_addresses = false at the top of the file.",
    )


def _authserv_id(configured: str | None, seen: str | None) -> Finding:
    if seen is None and configured:
        return Finding(
            "note",
            f'authserv_id = "{configured}" is unconfirmed: servers seldom judge their own mail.',
            "Send a mail from another provider, and check that its topmost "
            "Authentication-Results header is your server's. If not, remove authserv_id.",
        )
    if seen is None:
        return Finding(
            "note",
            "The test letter had no Authentication-Results: players prove themselves by replying.",
            "If your server writes that header on all outside mail, set authserv_id to its name.",
        )
    advice = f'Set authserv_id = "{seen}" under [imap].'
    if configured is None:
        return Finding("note", "The server checks who sends mail, but is not trusted yet.", advice)
    if is_trusted(seen, configured):
        return Finding("ok", f'Senders are checked by "{seen}", which is trusted.')
    return Finding("FAILED", f'Senders are checked by "{seen}", not by "{configured}".', advice)
