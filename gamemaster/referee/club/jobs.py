"""What rematches and seasons need done as time passes, each in a transaction of its own."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from gamemaster.referee.club import rematch, rounds
from gamemaster.referee.letters.alerts import alert
from gamemaster.referee.table.deadlines import mail_is_in_until
from gamemaster.referee.transaction import Transaction
from gamemaster.store import games
from gamemaster.store.club import rematches, seasons
from gamemaster.store.tables import Rematch

_TRY_AGAIN = timedelta(hours=6)


@dataclass(frozen=True, slots=True)
class Job:
    id: int
    run: Callable[[Transaction, int], None]
    put_off: Callable[[Transaction, int], None]  # after a fault of ours


def due(tx: Transaction) -> list[Job]:
    until = mail_is_in_until(tx)
    return [
        *(Job(each, rematch.lapse, _put_off_rematch) for each in rematches.due(tx.session, until)),
        *(Job(each, rounds.advance, _put_off_season) for each in seasons.due(tx.session, until)),
    ]


def _put_off_rematch(tx: Transaction, game_id: int) -> None:
    tx.session.get_one(Rematch, game_id).wake_at = tx.now + _TRY_AGAIN
    _report(tx, f"The rematch {games.lock(tx.session, game_id).name}")


def _put_off_season(tx: Transaction, season_id: int) -> None:
    season = seasons.lock(tx.session, season_id)
    season.held_until = season.wake_at = tx.now + _TRY_AGAIN
    _report(tx, f"The season {season.name}")


def _report(tx: Transaction, what: str) -> None:
    text = (
        f"{what} cannot go on. The log says where the fault is; check also that its game is still "
        "installed. Nothing is lost, and the referee tries again every six hours."
    )
    alert(tx, f"fault {what}", f"{what} is held up by a fault", text)
