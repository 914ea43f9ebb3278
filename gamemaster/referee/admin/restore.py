"""Going on from a backup: each table is told where play resumes, with new dice and full time."""

import secrets

from gamemaster.api import Chance, Step
from gamemaster.referee.letters.compose import post_letters
from gamemaster.referee.service import Referee
from gamemaster.referee.table.table import Table
from gamemaster.referee.transaction import Transaction
from gamemaster.store import facts, games

_EPOCHS = range(1_000_000, 2**30)


def resume_games(referee: Referee) -> int:
    """Returns how many tables were told."""
    with referee.transaction() as tx:
        # Mail servers tell the time of a message to the second.
        facts.put(tx.session, facts.RESTORED, tx.now.replace(microsecond=0))
        rows = games.unfinished(tx.session)
    return sum(referee.guard.for_game(row.id, _resume) for row in rows)


def _resume(tx: Transaction, game_id: int) -> bool:
    table = Table.lock(tx, game_id)
    row = table.row
    # Mail that came after the first deadline was written for a position that is lost.
    ends = [timed.expires for _, timed in table.asking() if table.running]
    facts.put(tx.session, f"{facts.REPLAY_ENDS}{game_id}", min([tx.now, *ends]))
    table.announce("restored", notice=row.notice)
    if table.state is not None:
        # By lot, since the lost time, or an earlier restore, may have used the next epoch.
        chance = Chance(table.seed, secrets.choice(_EPOCHS))
        state = table.game.reshuffle(table.state, chance)
        table.take(Step(state), "restore", chance, text=str(chance.epoch))
        table.restart_time(table.prompts, tx.now, None)
    post_letters(table)
    return True
