"""Queries about games, their seats, prompts and steps. The busiest are built once."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, func, insert, or_, select, union_all
from sqlalchemy.orm import Session, defer

from gamemaster.store.session import append
from gamemaster.store.tables import (
    GameRow,
    Guest,
    HostNews,
    PromptRow,
    Rematch,
    Season,
    SeatRow,
    Stage,
    StepRow,
)


@dataclass(slots=True)
class Contents:
    """What is needed to play on in a game, beside its own row."""

    seats: list[SeatRow] = field(default_factory=list)
    guests: list[Guest] = field(default_factory=list)
    prompts: list[PromptRow] = field(default_factory=list)  # the open ones
    snapshot: tuple[str, int] | None = None  # the latest state and its version, once it has begun


_GAME = bindparam("game", type_=GameRow.id.type)
_GAMES = bindparam("games", type_=GameRow.id.type, expanding=True)
# FOR NO KEY UPDATE: filing a message under a game need not wait for it.
_LOCK = (
    select(GameRow)
    .where(GameRow.id.in_(_GAMES))
    .order_by(GameRow.id)
    .execution_options(populate_existing=True)
)
_LOCK_OR_WAIT = _LOCK.with_for_update(key_share=True)
_LOCK_OR_SKIP = _LOCK.with_for_update(key_share=True, skip_locked=True)
_SEATS = select(SeatRow).where(SeatRow.game_id.in_(_GAMES)).order_by(SeatRow.number)
_GUESTS = select(Guest).where(Guest.game_id.in_(_GAMES)).order_by(Guest.person_id)
_OPEN_PROMPTS = (
    select(PromptRow)
    .where(PromptRow.game_id.in_(_GAMES), PromptRow.closed_in.is_(None))
    .order_by(PromptRow.id)
)
_SNAPSHOT = select(StepRow.state, StepRow.version).where(
    StepRow.game_id == _GAME, StepRow.number == bindparam("number")
)
# Not a join, for which SQLite would read every step of the game.
_AT_LATEST = StepRow.game_id == GameRow.id, StepRow.number == GameRow.step
_LATEST = select(
    GameRow.id,
    select(StepRow.state).where(*_AT_LATEST).scalar_subquery(),
    select(StepRow.version).where(*_AT_LATEST).scalar_subquery(),
).where(GameRow.id.in_(_GAMES), GameRow.step > 0)
_ADD_STEP = insert(StepRow.metadata.tables["steps"])
_WAKES = union_all(
    *(select(func.min(each.wake_at).label("at")) for each in (GameRow, Rematch, Season, HostNews))
)
_NEXT_WAKE = select(func.min(_WAKES.subquery().c.at))
_DUE = (
    select(GameRow.id)
    .where(GameRow.wake_at <= bindparam("until"))
    .order_by(GameRow.wake_at)
    .limit(bindparam("most"))
)


def add_step(session: Session, step: Mapping[str, Any]) -> None:
    append(session, _ADD_STEP, step)


def named(session: Session, name: str) -> GameRow | None:
    return session.scalars(select(GameRow).where(GameRow.name == name.lower())).first()


def lock(session: Session, game_id: int) -> GameRow:
    """Take a game for this transaction."""
    return lock_all(session, [game_id], wait=True)[game_id]


def lock_all(session: Session, game_ids: Collection[int], *, wait: bool) -> dict[int, GameRow]:
    """Without `wait`, those that another process has are left out."""
    rows = session.scalars(_LOCK_OR_WAIT if wait else _LOCK_OR_SKIP, {"games": list(game_ids)})
    return {row.id: row for row in rows}


def contents(session: Session, game_ids: Collection[int]) -> dict[int, Contents]:
    found, which = {game_id: Contents() for game_id in game_ids}, {"games": list(game_ids)}
    for seat in session.scalars(_SEATS, which):
        found[seat.game_id].seats.append(seat)
    for guest in session.scalars(_GUESTS, which):
        found[guest.game_id].guests.append(guest)
    for prompt in session.scalars(_OPEN_PROMPTS, which):
        found[prompt.game_id].prompts.append(prompt)
    for game_id, state, version in session.execute(_LATEST, which):
        found[game_id].snapshot = state, version
    return found


def seats(session: Session, game: GameRow) -> list[SeatRow]:
    return list(session.scalars(_SEATS, {"games": [game.id]}))


def open_prompts(session: Session, game: GameRow) -> list[PromptRow]:
    return list(session.scalars(_OPEN_PROMPTS, {"games": [game.id]}))


def has_yet_to_move(session: Session, game_id: int, person_id: int) -> bool:
    """Whether a prompt has opened since this player's last orders."""
    seat = SeatRow.game_id == PromptRow.game_id, SeatRow.person_id == person_id
    asking = PromptRow.game_id == game_id, PromptRow.closed_in.is_(None), PromptRow.public
    since = or_(SeatRow.last_orders_at.is_(None), SeatRow.last_orders_at < PromptRow.opened_at)
    return session.scalar(select(PromptRow.id).where(*seat, *asking, since).limit(1)) is not None


def snapshot(session: Session, game: GameRow, number: int) -> tuple[str, int]:
    """The saved state after a step, and its version."""
    state, version = session.execute(_SNAPSHOT, {"game": game.id, "number": number}).one()
    return state, version


def was_open(session: Session, game: GameRow, kind: str, notice: int) -> bool:
    """Whether a prompt of this kind, closed since, was open when that notice was written."""
    query = select(PromptRow.id).where(
        PromptRow.game_id == game.id,
        PromptRow.closed_in > notice,
        PromptRow.opened_in <= notice,
        PromptRow.kind == kind,
    )
    return session.scalars(query.limit(1)).first() is not None


def steps(session: Session, game: GameRow, *, newest_first: bool = False) -> Iterator[StepRow]:
    """The whole log. Snapshots are loaded only if they are touched."""
    order = StepRow.number.desc() if newest_first else StepRow.number
    query = select(StepRow).where(StepRow.game_id == game.id).options(defer(StepRow.state))
    return iter(session.scalars(query.order_by(order)).all())


def public_numbers(session: Session, game: GameRow) -> list[int]:
    """The public numbers of a game's steps, in order, without those that were rolled back."""
    query = select(StepRow.notice).where(StepRow.game_id == game.id, ~StepRow.undone)
    return list(session.scalars(query.distinct().order_by(StepRow.notice)))


def steps_between(session: Session, game: GameRow, first: int, last: int) -> list[StepRow]:
    """The steps under these public numbers. Snapshots are loaded only if they are touched."""
    query = select(StepRow).where(
        StepRow.game_id == game.id, StepRow.notice.between(first, last), ~StepRow.undone
    )
    return list(session.scalars(query.options(defer(StepRow.state)).order_by(StepRow.number)))


def orders_since(session: Session, game: GameRow, seat: int, moment: datetime) -> list[str]:
    """A seat's mails of orders, the latest first."""
    own = StepRow.game_id == game.id, StepRow.seat == seat, StepRow.cause == "orders"
    query = select(StepRow.text).where(*own, StepRow.at >= moment, ~StepRow.undone)
    return list(session.scalars(query.order_by(StepRow.number.desc())))


def events_since(session: Session, game: GameRow, moment: datetime) -> list[Any]:
    query = select(StepRow.events).where(StepRow.game_id == game.id, StepRow.at >= moment)
    return [event for events in session.scalars(query) for event in events]


def due(session: Session, until: datetime, most: int) -> list[int]:
    """The games with something to do by then, earliest first."""
    return list(session.connection().scalars(_DUE, {"until": until, "most": most}))


def timed_after(session: Session, moment: datetime) -> list[int]:
    """The games with an open prompt whose time was counted from later than this."""
    ahead = PromptRow.closed_in.is_(None), PromptRow.timed_from > moment
    return list(session.scalars(select(PromptRow.game_id).where(*ahead).distinct()))


def next_wake(session: Session) -> datetime | None:
    """When a game, a rematch, a season or a digest next needs the referee."""
    wake: datetime | None = session.scalar(_NEXT_WAKE)
    return wake


def wanting_players(session: Session, most: int) -> list[GameRow]:
    """Games that are filling up, or have a seat on offer."""
    offered = select(SeatRow.game_id).where(SeatRow.offered)
    wanted = or_(GameRow.stage == Stage.LOBBY, GameRow.id.in_(offered))
    query = select(GameRow).where(wanted, GameRow.stage != Stage.FINISHED)
    return list(session.scalars(query.order_by(GameRow.id.desc()).limit(most)))


def unfinished(session: Session) -> list[GameRow]:
    query = select(GameRow).where(GameRow.stage != Stage.FINISHED)
    return list(session.scalars(query.order_by(GameRow.name)))


def listing(session: Session) -> list[tuple[GameRow, datetime | None]]:
    """Every game, with its next deadline."""
    soonest = (
        select(func.min(PromptRow.deadline))
        .where(PromptRow.game_id == GameRow.id, PromptRow.closed_in.is_(None), PromptRow.public)
        .scalar_subquery()
    )
    query = select(GameRow, soonest).order_by(GameRow.id)
    return [(row, deadline) for row, deadline in session.execute(query)]
