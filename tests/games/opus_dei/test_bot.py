import pytest

from gamemaster.games.opus_dei import bot
from gamemaster.games.opus_dei.orders import write
from gamemaster.testing import Match
from tests.games.opus_dei.players import GAME, at_random
from tests.support.games import duels_won


@pytest.mark.parametrize("rival", [None, at_random], ids=["silent", "random"])
def test_the_bot_wins_most_games(rival):
    assert duels_won(GAME, rival) >= 8


def test_the_orders_that_the_bot_chooses_are_read_back_the_same():
    match = Match(GAME, 3, "typed")
    while not match.result:
        view = GAME.view(match.state, match.state.active)
        orders = bot.choose(view, match.rng)
        assert match.read(view.me, write(orders, view)).orders == orders
        match.mail(view.me, write(orders, view))
