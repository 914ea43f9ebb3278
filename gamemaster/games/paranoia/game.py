"""PARANOIA on the game contract."""

from random import Random

from gamemaster import api
from gamemaster.bundled import bundled_game
from gamemaster.games.modular import ModularGame, Modules
from gamemaster.games.paranoia import bot, check, display, examples, host, phrasing, rules
from gamemaster.games.paranoia.components import VOCABULARY
from gamemaster.games.paranoia.orders import Orders, write
from gamemaster.games.paranoia.state import ParanoiaOptions, State, view_of


class Paranoia(ModularGame[State, Orders]):
    spec = api.Spec(
        **bundled_game("paranoia"),
        title="PARANOIA",
        seats=range(3, 7),
        state=State,
        vocabulary=VOCABULARY,
        options=ParanoiaOptions,
        fillers=frozenset("and do my his her their piece pieces number #".split()),
        prompts=["elect", "act", "react"],
        adjustments=host.FORMS,
    )
    modules = Modules(check, display, examples, host, phrasing, rules)

    view = staticmethod(view_of)

    def bot(self, view: State, rng: Random) -> str:
        return write(bot.choose(view, rng), view)
