"""Opus-Dei on the game contract."""

from random import Random

from gamemaster import api
from gamemaster.bundled import bundled_game
from gamemaster.games.modular import ModularGame, Modules
from gamemaster.games.opus_dei import bot, check, display, examples, host, phrasing, rules
from gamemaster.games.opus_dei.components import VOCABULARY
from gamemaster.games.opus_dei.orders import Orders, write
from gamemaster.games.opus_dei.state import OpusDeiOptions, State, view_of


class OpusDei(ModularGame[State, Orders]):
    spec = api.Spec(
        **bundled_game("opus-dei"),
        title="Opus-Dei",
        seats=range(2, 7),
        state=State,
        options=OpusDeiOptions,
        prompts=["turn"],
        adjustments=host.FORMS,
        vocabulary=VOCABULARY,
    )
    modules = Modules(check, display, examples, host, phrasing, rules)

    view = staticmethod(view_of)

    def bot(self, view: State, rng: Random) -> str:
        return write(bot.choose(view, rng), view)
