import pytest

from gamemaster.games.time_risk import bot
from gamemaster.games.time_risk.orders import write
from gamemaster.testing import Match
from tests.games.time_risk.players import GAME, at_random
from tests.support.games import duels_won


@pytest.mark.parametrize("rival", [None, at_random], ids=["silent", "random"])
def test_the_bot_wins_most_games(rival):
    assert duels_won(GAME, rival) >= 9


def test_the_orders_that_the_bot_chooses_are_read_back_the_same():
    def writer(view, rng):
        orders = bot.choose(view, rng)
        assert match.read(view.me, write(orders)).orders == orders
        return write(orders)

    match = Match(GAME, 2, "typed")
    assert match.play({0: writer, 1: writer})
