"""The commands for standings and seasons."""

from enum import StrEnum
from typing import Annotated

import typer

from gamemaster.cli.games import Options, settings_of
from gamemaster.cli.hosting import give
from gamemaster.cli.invocation import invocation, say, warn_of


class Action(StrEnum):
    NEW = "new"
    INVITE = "invite"
    START = "start"
    END = "end"


def standings(
    ctx: typer.Context,
    topic: Annotated[str, typer.Argument(metavar="[GAME|SEASON]", help="Default: all.")] = "",
) -> None:
    """Print the ratings, the records of reliability and the seasons' tables."""
    from gamemaster.referee.commands.handlers.standings import sections

    with invocation(ctx).referee.reading() as tx:
        found = sections(tx, topic, None)
    say("\n\n".join(f"{each.title}\n\n{each.text}" for each in found if not each.small))


def season(
    ctx: typer.Context,
    action: Annotated[Action, typer.Argument(metavar="new|invite|start|end")],
    name: Annotated[str, typer.Argument(metavar="NAME", help="The season's name.")],
    game: Annotated[str, typer.Option(metavar="KIND", help="Such as illuminati.")] = "",
    rounds: Annotated[int | None, typer.Option(metavar="N", min=0)] = None,
    member: Annotated[
        list[str] | None, typer.Option(metavar="ADDRESS", help='Repeat; also "Ann <address>".')
    ] = None,
    tables_of: Annotated[int | None, typer.Option(metavar="N", min=0, help="Default: 4.")] = None,
    options: Options = None,
) -> None:
    """Make a season, invite more members, or start or end it early."""
    from gamemaster.referee.admin.games import register
    from gamemaster.referee.table.names import game_name

    name, is_new = game_name(name), action == Action.NEW
    if is_new and not (game and rounds is not None):
        raise typer.BadParameter("a new season needs --game and --rounds")
    if not is_new and (game or options or rounds is not None or tables_of is not None):
        raise typer.BadParameter("--game, --rounds, --tables-of and --option go with new")
    if (action in (Action.NEW, Action.INVITE)) != bool(member):
        raise typer.BadParameter("new and invite need --member, and the others take none")
    orders = [] if member else [f"{action} SEASON {name}"]
    if is_new:
        tables = "" if tables_of is None else f" AT TABLES OF {tables_of}"
        orders = [f"NEW SEASON {game} {name} FOR {rounds} ROUNDS{tables}"]
        orders += [f"OPTION {key} = {value}" for key, value in settings_of(options).items()]
    command = invocation(ctx)
    with command.transaction() as tx:
        orders += [f"INVITE {register(tx, each).address} TO SEASON {name}" for each in member or ()]
        receipt = give(tx, None, "\n".join(orders))
    say(receipt)
    if action == Action.START and any(list(command.referee.run_club_jobs())):
        warn_of(command.once(fetch=False, referee=False))
