"""The commands for looking after an installation."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import typer

from gamemaster.cli.invocation import fail, invocation, say, warn_of

_MOST_LISTED = 200

Action = Annotated[Literal["list", "show", "retry"], typer.Argument(metavar="ACTION")]
Number = Annotated[int | None, typer.Argument(metavar="NUMBER", min=0, max=2**62)]
Everything = Annotated[bool, typer.Option("--all", help="List what is done with, too.")]


def status(ctx: typer.Context) -> None:
    """Show the queues, the quota, the next deadlines, and whatever needs a person."""
    from gamemaster.notices.voice import short_time
    from gamemaster.referee.letters.capacity import capacity
    from gamemaster.store.upkeep.overview import next_deadlines, overview, troubles

    with invocation(ctx).transaction() as tx:
        seen, deadlines = overview(tx.session), next_deadlines(tx.session, 10)
        room, needs = capacity(tx), troubles(tx.session)
    zone = tx.config.zone
    for title, counts in (("Games", seen.games), ("Inbox", seen.inbox), ("Outbox", seen.outbox)):
        say(f"{title}: {', '.join(f'{count} {name}' for name, count in counts.items())}")
    if tx.config.imap:
        say(f"Mailbox last scanned: {short_time(seen.scanned, zone) if seen.scanned else 'never'}")
    if room:
        say(f"Quota: {room.used} of {room.quota} letters used in the last 24 hours")
        say(f"Room for more games of four players: about {room.more_games}")
    if seen.sending_paused_until and seen.sending_paused_until > tx.now:
        cause = "Sending is paused" if "blocked" in needs else "Over the provider's quota"
        say(f"{cause} until {short_time(seen.sending_paused_until, zone)}")
    for name, deadline in deadlines:
        say(f"Deadline: {short_time(deadline, zone)}  {name}")
    if needs:
        fail("\n".join(f"Needs attention: {text}" for text in needs.values()))


def inbox(
    ctx: typer.Context,
    action: Action = "list",
    number: Number = None,
    everything: Everything = False,
) -> None:
    """List, show or retry messages that are held or set aside."""
    from gamemaster.referee.admin import inspect
    from gamemaster.store.upkeep.overview import listed_mail

    command = invocation(ctx)
    with command.transaction() as tx:
        if action == "list":
            rows = listed_mail(tx.session, _MOST_LISTED, everything=everything)
            text = _listing((m.id, m.received_at, m.sender, m.status, m.why) for m in rows)
        elif action == "show":
            text = inspect.show_mail(tx, _needed(number))
        else:
            inspect.retry_mail(tx, _needed(number))
    if action == "retry":
        warn_of(command.once(fetch=False, referee=True, all_deadlines=False))
        with command.transaction() as tx:
            text = inspect.outcome_of(tx, _needed(number))
    say(text)


def outbox(
    ctx: typer.Context,
    action: Action = "list",
    number: Number = None,
    everything: Everything = False,
) -> None:
    """List, show or retry letters that have not gone."""
    from gamemaster.referee.admin import inspect
    from gamemaster.store.upkeep.overview import listed_letters

    command = invocation(ctx)
    with command.transaction() as tx:
        if action == "list":
            rows = listed_letters(tx.session, _MOST_LISTED, everything=everything)
            text = _listing((x.id, x.written_at, x.address, x.status, x.why) for x in rows)
        elif action == "show":
            text = inspect.show_letter(tx, _needed(number))
        else:
            inspect.retry_letter(tx, _needed(number))
            text = f"Letter {number} is queued again."
    if action == "retry":
        warn_of(command.once(fetch=False, referee=False))
    say(text)


def backup(ctx: typer.Context, file: Annotated[Path, typer.Argument(metavar="FILE")]) -> None:
    """Copy the database to a new file. Safe while running."""
    from gamemaster.store.upkeep.moving import back_up

    back_up(invocation(ctx).referee.database, file)
    say(f"Backed up to {file}. It holds every secret, so keep it private.")


def restore(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE")],
    force: Annotated[bool, typer.Option("--force", help="Replace games that are there.")] = False,
) -> None:
    """Load a backup. Stop the daemon first."""
    from gamemaster.referee.admin.restore import resume_games
    from gamemaster.store.database import Database
    from gamemaster.store.upkeep import moving

    moving.restore(file, Database(invocation(ctx).config.database), overwrite=force)
    told = resume_games(invocation(ctx).referee)
    say(
        f"Restored {file}. Start the daemon, or run `tick`: it tells each table ({told} in all) "
        "where play resumes, and reads the later mail again."
    )


def copy_to(ctx: typer.Context, url: Annotated[str, typer.Argument(metavar="URL")]) -> None:
    """Copy everything to an empty database. Stop the daemon first."""
    from gamemaster.store.upkeep import moving

    if not url.startswith(("postgresql", "sqlite:///")):
        fail("write the URL as postgresql://USER@HOST/NAME or sqlite:///FILE", 2)
    moving.copy_to(invocation(ctx).referee.database, url)
    say("Copied. Set `database` in the configuration to that URL, and start the daemon.")


def forget(ctx: typer.Context, address: Annotated[str, typer.Argument(metavar="ADDRESS")]) -> None:
    """Remove a person's addresses, name and mail."""
    from gamemaster.referee.admin import privacy

    with invocation(ctx).transaction() as tx:
        names = privacy.forget(tx, address)
    say(
        f"Forgot {address}."
        + (f" These games go on without them: {', '.join(names)}." if names else "")
    )


def _listing(rows: Iterable[tuple[int, datetime, str, str, str]]) -> str:
    lines = [f"{number}  {at:%F %R}  {who}  {state}  {why}" for number, at, who, state, why in rows]
    return "\n".join(lines) or "Nothing is waiting."


def _needed(number: int | None) -> int:
    if number is None:
        fail("say which, by the number that `list` prints", 2)
    return number
