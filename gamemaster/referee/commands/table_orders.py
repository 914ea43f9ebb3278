"""The table orders, which work in every game.

To add one, give it a rule in grammars/table.lark, a handler, and a row in TABLE_ORDERS.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gamemaster.api import Line, Refusal
from gamemaster.referee.commands.handlers import (
    addresses,
    host,
    lobby,
    press,
    queries,
    rematch,
    seasons,
    seats,
    standings,
    vacations,
)
from gamemaster.referee.commands.parse import Message, named_game
from gamemaster.referee.commands.request import Request
from gamemaster.store import games
from gamemaster.store.club.seasons import hosted_by, named

MOST_TABLE_ORDERS = 30  # in one mail, so that none can cost much work or make a huge letter


@dataclass(frozen=True, slots=True)
class TableOrder:
    handler: Callable[[Request, Any], None]  # it is given the Line, or the Block of free text
    hosts_only: bool = False
    only_asks: bool = False  # it changes nothing, so asking twice is answered once
    last: bool = False  # a later order's refusal would undo it, and betray what it dealt or showed
    upsets: bool = False  # game orders in the same mail were meant for the position before it


# By the name of the grammar's rule, or the kind of block.
TABLE_ORDERS = {
    "help": TableOrder(queries.help_, only_asks=True),
    "status": TableOrder(queries.status, only_asks=True),
    "rules": TableOrder(queries.rules, only_asks=True),
    "my_games": TableOrder(queries.my_games, only_asks=True),
    "history": TableOrder(queries.history, only_asks=True),
    "record": TableOrder(queries.record, only_asks=True),
    "list_games": TableOrder(queries.list_games, only_asks=True),
    "game": TableOrder(queries.game, only_asks=True),
    "code": TableOrder(queries.unknown_code, only_asks=True),
    "standings": TableOrder(standings.show, only_asks=True),
    "club_standings": TableOrder(standings.show, only_asks=True),
    "season_standings": TableOrder(standings.show, only_asks=True),
    "new_key": TableOrder(queries.new_key),
    "change_address": TableOrder(addresses.change),
    "timezone": TableOrder(queries.timezone),
    "all_notices": TableOrder(queries.notices),
    "needed_notices": TableOrder(queries.notices),
    "call_me": TableOrder(lobby.call_me),
    "join": TableOrder(lobby.join),
    "luck": TableOrder(lobby.luck),
    "watch": TableOrder(lobby.watch),
    "unwatch": TableOrder(lobby.unwatch),
    "stop": TableOrder(lobby.stop),
    "rematch": TableOrder(rematch.ask),
    "join_season": TableOrder(seasons.join),
    "leave_season": TableOrder(seasons.leave),
    "wait": TableOrder(seats.wait),
    "ready": TableOrder(seats.ready),
    "take_seat": TableOrder(seats.take_seat, last=True, upsets=True),
    "leave_seat": TableOrder(seats.leave_seat, upsets=True),
    "resign": TableOrder(seats.resign, last=True, upsets=True),
    "propose_end": TableOrder(seats.propose_end, last=True),
    "withdraw_end": TableOrder(seats.withdraw_end),
    "vacation": TableOrder(vacations.book),
    "cancel_vacation": TableOrder(vacations.cancel),
    "bot_plays": TableOrder(vacations.stray_bot),
    "press": TableOrder(press.send),
    "malformed_press": TableOrder(press.malformed),
    "new_game": TableOrder(lobby.new_game, hosts_only=True),
    "option": TableOrder(seasons.option, hosts_only=True),
    "invite": TableOrder(seasons.invite, hosts_only=True),
    "seat_bot": TableOrder(lobby.seat_bot, hosts_only=True),
    "start_game": TableOrder(lobby.start_game, hosts_only=True, last=True),
    "new_season": TableOrder(seasons.new_season, hosts_only=True),
    "invite_to_season": TableOrder(seasons.invite, hosts_only=True),
    "start_season": TableOrder(seasons.start, hosts_only=True),
    "end_season": TableOrder(seasons.end, hosts_only=True),
    "pause": TableOrder(host.pause, hosts_only=True),
    "resume": TableOrder(host.resume, hosts_only=True),
    "end_game": TableOrder(host.end_game, hosts_only=True, last=True),
    "extend": TableOrder(host.extend, hosts_only=True),
    "extend_to": TableOrder(host.extend_to, hosts_only=True),
    "replace": TableOrder(host.replace, hosts_only=True, upsets=True),
    "adjust": TableOrder(host.adjust, hosts_only=True, upsets=True),
    "rollback": TableOrder(host.rollback, hosts_only=True, last=True, upsets=True),
    "announce": TableOrder(host.announce, hosts_only=True),
    "order_for": TableOrder(host.order_for, hosts_only=True, upsets=True),
    "malformed_order_for": TableOrder(host.malformed_order_for, hosts_only=True),
}
_FOR_A_SEASON = {"join": "join_season", "leave_seat": "leave_season", "start_game": "start_season"}


def holds_hosts_orders(request: Request, message: Message) -> bool:
    """Whether the writer is using a host's powers."""
    if any(vacations.is_for_another(request, line) for line in message.table_lines):
        return True
    return any(TABLE_ORDERS[k].hosts_only and _may_give(request, k) for k in message.kinds)


def obey(request: Request, message: Message) -> None:
    """Carry out a message's table orders, in order. The caller undoes them on a Refusal."""
    lines = _without_repeated_questions(message.table_lines)
    _check_the_whole(request, message, lines)
    request.names_its_game = "game" in message.kinds or bool(request.table and not request.person)
    for line in lines:
        kind = _kind_meant(request, line)
        if kind == line.kind:
            _check_game_named(request, line)
        _check_authority(request, kind, line)
        TABLE_ORDERS[kind].handler(request, line)
    if message.blocks and request.made[1:]:
        raise Refusal("This mail opens several games. Send your words in a reply to one's letter.")
    for block in message.blocks:
        _check_authority(request, block.kind, None)
        TABLE_ORDERS[block.kind].handler(request, block)
    request.changed |= not all(TABLE_ORDERS[kind].only_asks for kind in message.kinds)


def _kind_meant(request: Request, line: Line) -> str:
    """In reply to a season's letter, a bare JOIN, LEAVE or START is for that season."""
    season = request.season if line.kind in _FOR_A_SEASON else None
    is_for_it = season and named_game(line) in (None, "season", season.name)
    is_bare = not {"game", "seat", "as"} & {*line.text.lower().split()}
    return _FOR_A_SEASON[line.kind] if is_for_it and is_bare else line.kind


def _without_repeated_questions(lines: list[Line]) -> list[Line]:
    firsts: dict[object, Line] = {}
    for place, line in enumerate(lines):
        question = line.kind, " ".join(line.values("WORD", "TEXT")).lower()
        only_asks = TABLE_ORDERS[line.kind].only_asks and line.kind != "game"
        firsts.setdefault(question if only_asks else place, line)
    return list(firsts.values())


def _check_the_whole(request: Request, message: Message, lines: list[Line]) -> None:
    kinds = [line.kind for line in lines] + [block.kind for block in message.blocks]
    if len(kinds) > MOST_TABLE_ORDERS and not request.runs_the_installation:
        raise Refusal(
            f"A mail may hold {MOST_TABLE_ORDERS} orders such as PRESS, HELP and VACATION, "
            f"and this has {len(kinds)}."
        )
    if message.game_lines and any(TABLE_ORDERS[kind].upsets for kind in kinds):
        raise Refusal(
            "Send your move in one mail, and orders that change a seat or the position in another."
        )
    for place, line in enumerate(lines, 1):
        if TABLE_ORDERS[line.kind].last and {*kinds[place:]} - {"announce", "game"}:
            reason = "This must be the last order of its mail. Send the rest in another."
            if place == len(lines):  # press is sent last, wherever it was written
                reason = "This cannot share a mail with press or ORDER FOR. Send it in another."
            raise Refusal(reason, line)


def _may_give(request: Request, kind: str) -> bool:
    if kind in ("new_game", "new_season"):
        return request.tx.config.anyone_may_create or request.runs_the_installation
    if kind.endswith("_season"):  # the handler sees that it is the right one
        made_one = request.person and hosted_by(request.tx.session, request.person.id)
        return bool(made_one) or request.runs_the_installation
    return request.is_host


def _check_authority(request: Request, kind: str, line: Line | None) -> None:
    if TABLE_ORDERS[kind].hosts_only and not _may_give(request, kind):
        is_general = kind == "new_game" or kind.endswith("_season") or request.season
        where = "" if is_general else f" of {request.need_table(line).row.name}"
        raise Refusal(f"Only a host may give that order, and you are not the host{where}.", line)


def _check_game_named(request: Request, line: Line) -> None:
    name = named_game(line)
    if name is None or (request.table and request.table.row.name == name):
        return
    if name in request.made:
        request.turn_to(next(other for other in request.others if other.row.name == name))
        return
    at = line.parts("game_name")[0].tokens("WORD")[0]
    if games.named(request.tx.session, name) is None:
        if named(request.tx.session, name):
            reason = f"{name} is a season, not a game. To play in it, send JOIN SEASON {name}."
            raise Refusal(reason, line, at)
        raise Refusal(f'There is no game called "{name}". LIST GAMES shows them.', line, at)
    raise Refusal(f"A mail is for one game. Send this in another, beginning GAME {name}.", line, at)
