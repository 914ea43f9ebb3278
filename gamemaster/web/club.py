"""The front page: the club's games, its standings and its seasons."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from gamemaster.api import Refusal, Standing
from gamemaster.notices.memo import Memo
from gamemaster.referee.club.standings import (
    Ladder,
    SeasonTable,
    distinct_names,
    season_table,
    standings,
)
from gamemaster.referee.letters import opening
from gamemaster.referee.letters.reader import Reader
from gamemaster.referee.table.table import Table
from gamemaster.referee.transaction import Transaction
from gamemaster.store import games, people
from gamemaster.store.club import browsers, seasons
from gamemaster.store.tables import GameRow, Person, Season

_A_PAGE = 12  # of games in play, and of finished ones
_SEASONS_A_PAGE = 4
_MOST_OWN = 30


@dataclass(frozen=True, slots=True)
class Tile:
    """A game in a few lines."""

    name: str
    title: str
    stage: str
    headline: str
    deadline: str
    players: list[str]
    size: int
    race: list[Standing]
    colours: tuple[str, ...]
    wants_players: bool
    your_turn: bool = False


def front(tx: Transaction, memo: Memo, person: Person | None, page: int) -> dict[str, Any]:
    """`page` counts from 1, and goes back through the games and the seasons at once."""
    theirs = people.games_of(tx.session, person.id)[:_MOST_OWN] if person and page == 1 else []
    listed = partial(browsers.listed_games, tx.session, skip=(page - 1) * _A_PAGE, most=_A_PAGE + 1)
    playing, finished = listed(finished=False), listed(finished=True)
    later = seasons.listing(tx.session)[(page - 1) * _SEASONS_A_PAGE :]
    yours = _tiles(tx, memo, theirs, person)
    return {
        "yours": sorted(yours, key=lambda tile: not tile.your_turn),
        "playing": _tiles(tx, memo, [row for row in playing[:_A_PAGE] if row not in theirs]),
        "finished": _tiles(tx, memo, finished[:_A_PAGE]),
        "ladders": _ladders(tx, memo) if page == 1 else [],
        "seasons": [_season(tx, season) for season in later[:_SEASONS_A_PAGE]],
        "you": person and person.id,
        "page": page,
        "more": max(len(playing), len(finished)) > _A_PAGE or len(later) > _SEASONS_A_PAGE,
    }


def _ladders(tx: Transaction, memo: Memo) -> list[Ladder]:
    """They are a fold over every result, and change only with the results or the names."""
    made_from = browsers.results_so_far(tx.session), distinct_names(tx.session)
    return memo.get("standings", made_from, lambda: standings(tx.session))


def _season(tx: Transaction, season: Season) -> SeasonTable:
    """Without those who are only invited, who have not chosen to be named in public."""
    table = season_table(tx.session, season)
    listed = browsers.listed_among(tx.session, [name for _, name in table.games])
    return replace(table, awaited=[], games=[each for each in table.games if each[1] in listed])


def _tiles(
    tx: Transaction, memo: Memo, rows: list[GameRow], person: Person | None = None
) -> list[Tile]:
    contents, tiles = games.contents(tx.session, [row.id for row in rows]), []
    for row in rows:
        stored = contents[row.id]
        seats = [(seat.name, seat.offered) for seat in stored.seats]
        public = row.notice, row.stage, seats, [t.deadline for t in stored.prompts if t.public]
        with suppress(Refusal):  # its game is no longer installed
            tile = memo.get((row.thread, "tile"), public, partial(_tile, tx, row, stored))
            if person:
                tile = replace(tile, your_turn=bool(Reader(Table(tx, row, stored), person).owed))
            tiles.append(tile)
    return tiles


def _tile(tx: Transaction, row: GameRow, stored: games.Contents) -> Tile:
    table = Table(tx, row, stored)
    public = Reader(table, None)
    deadlines = [timed.deadline for _, timed in table.asking() if table.running]
    return Tile(
        name=row.name,
        title=table.game.spec.title,
        stage=row.stage,
        headline=table.game.spell_out(opening.headline(public)),
        deadline=public.voice.when(min(deadlines)) if deadlines else "",
        players=[seat.name for seat in table.seats],
        size=row.size,
        race=public.window.race if public.window else [],
        colours=tuple(public.window.colours) if public.window else (),
        wants_players=bool(table.free_seats or table.seats_on_offer),
    )
