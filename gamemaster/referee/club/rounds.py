"""A season's course: each round as the last ends, a nudge if one stalls, and the champion."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from gamemaster.api import Suggestion
from gamemaster.games.registry import find_game
from gamemaster.referee.club import letters, members
from gamemaster.referee.club.seating import bots_for, seat_round, table_sizes
from gamemaster.referee.letters.compose import post_letters
from gamemaster.referee.table import attendance, play, setup
from gamemaster.referee.table.table import Table
from gamemaster.referee.transaction import Transaction
from gamemaster.store import games
from gamemaster.store.club import results, seasons
from gamemaster.store.tables import GameRow, Membership, Person, Season, SeasonGame, Stage

_PATIENCE = timedelta(days=7)


def advance(tx: Transaction, season_id: int) -> None:
    """Do whatever is due. Another process may have done it already."""
    season = seasons.lock(tx.session, season_id)
    season.held_until = None
    if season.stage == Stage.FINISHED:
        return
    is_time = season.wake_at is not None and season.wake_at <= tx.now
    latest = seasons.games_of_round(tx.session, season)
    if season.answer_by and tx.now < season.answer_by:
        if is_time:
            members.remind(tx, season)
            season.wake_at = season.answer_by
    elif any(row.stage != Stage.FINISHED for row in latest):
        if is_time:
            _chase(tx, season, [row for row in latest if row.stage == Stage.PAUSED])
    elif season.round == season.rounds:
        finish(tx, season, "played")
    else:
        _drop_those_who_walked_out(tx, season, latest)
        people = members.having(tx, season, Membership.IN)
        if len(people) < members.FEWEST:
            finish(tx, season, "too few")
        else:
            _begin_round(tx, season, people)


def finish(tx: Transaction, season: Season, why: str) -> None:
    """Only whole rounds count. The games of one that is cut short play on, outside the season."""
    cut_short = any(g.stage != Stage.FINISHED for g in seasons.games_of_round(tx.session, season))
    if cut_short:
        seasons.drop_round(tx.session, season)
    season.stage, season.answer_by, season.wake_at = Stage.FINISHED, None, None
    people = members.having(tx, season, Membership.IN)
    played = [p for p in people if results.latest_of(tx.session, p.id, season.id)]
    again = Suggestion("REMATCH", tx.voice().head("rematch"), reason=letters.say(tx, "last_table"))
    others = [each for each in people + letters.hosts_of(tx, season) if each not in played]
    for readers, buttons in ((played, [again] * (why == "played")), (others, [])):
        letters.write(tx, season, readers, "over", buttons=buttons, why=why, cut_short=cut_short)


def _begin_round(tx: Transaction, season: Season, people: Sequence[Person]) -> None:
    game, by_id = find_game(season.kind), {person.id: person for person in people}
    past = [[p.person_id for p in g.people] for g in results.finished(tx.session, season.id)]
    sizes = table_sizes(len(people), game.spec.seats, season.table_size)
    seating = seat_round(list(by_id), sizes, past, Random(f"{season.name} {season.round}"))
    season.stage, season.round = Stage.RUNNING, season.round + 1
    season.answer_by, season.wake_at = None, tx.now + _PATIENCE
    tables = []
    for number, seated in enumerate(seating):
        name = setup.free_name(tx, f"{season.name}-{season.round}{_suffix(number)}")
        bots = bots_for(len(seated), game.spec.seats)
        table = setup.create_table(tx, game, name, len(seated) + bots, season.settings)
        table.row.host_id, table.row.seats_by_lot = season.host_id, True
        tx.session.add(SeasonGame(game_id=table.row.id, season_id=season.id, round=season.round))
        for person in [by_id[each] for each in seated] + [None] * bots:
            setup.add_seat(table, person, "")
        tables.append(table)
    # This goes first, so that each player's latest letter is the one that asks for a move.
    plan = [(table.row.name, table.titles, ids) for table, ids in zip(tables, seating, strict=True)]
    letters.write(tx, season, [*people, *letters.hosts_of(tx, season)], "round", tables=plan)
    for table in tables:
        setup.begin(table)
        play.advance(table)
        post_letters(table)


def _suffix(number: int) -> str:
    """a, b, ... z, aa, ab."""
    return (_suffix(number // 26 - 1) if number >= 26 else "") + chr(ord("a") + number % 26)


def _drop_those_who_walked_out(tx: Transaction, season: Season, latest: Sequence[GameRow]) -> None:
    """Or each later table of theirs would wait for them again."""
    ids = {row.id for row in latest}
    parts = [each for game in results.finished(tx.session, season.id) for each in game.people]
    gone = {p.person_id for p in parts if p.game_id in ids and p.walked_out and not p.substitute}
    back = Suggestion(f"JOIN SEASON {season.name}", letters.say(tx, "come_back"))
    if dropped := [each for each in members.having(tx, season, Membership.IN) if each.id in gone]:
        members.leave(tx, season, *dropped)
        letters.write(tx, season, dropped, "dropped", buttons=[back])


def _chase(tx: Transaction, season: Season, paused: Sequence[GameRow]) -> None:
    """A game that runs has deadlines to end it. One that is paused has only this."""
    season.wake_at, waiting = tx.now + _PATIENCE, []
    for row in [games.lock(tx.session, row.id) for row in paused]:
        if row.stage != Stage.PAUSED:
            continue
        is_silent = row.paused_for == attendance.SILENCE
        last = next(games.steps(tx.session, row, newest_first=True))
        if is_silent and tx.now - last.at >= _PATIENCE:
            _abandon(Table(tx, row))
        else:
            waiting.append((row.name, row.paused_for))
    if waiting:
        readers = members.having(tx, season, Membership.IN) + letters.hosts_of(tx, season)
        letters.write(tx, season, readers, "stalled", games=waiting, until=season.wake_at)


def _abandon(table: Table) -> None:
    for seat in table.seats:
        seat.offered = seat.person is not None and table.is_playing(seat.number)
    table.announce("abandoned")
    table.end(None)
    post_letters(table)
