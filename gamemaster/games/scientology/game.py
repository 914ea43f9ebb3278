"""Scientology, the board game, on the game contract."""

from random import Random

from gamemaster import api
from gamemaster.bundled import bundled_game
from gamemaster.games.modular import ModularGame, Modules
from gamemaster.games.scientology import bot, check, display, examples, host, phrasing, rules
from gamemaster.games.scientology.components import VOCABULARY
from gamemaster.games.scientology.orders import Orders, write
from gamemaster.games.scientology.state import ScientologyOptions, State, view_of


class Scientology(ModularGame[State, Orders]):
    spec = api.Spec(
        **bundled_game("scientology"),
        title="Scientology: the Board Game",
        seats=range(2, 5),
        state=State,
        options=ScientologyOptions,
        fillers=frozenset({"$", "dollars"}),
        prompts=["orders"],
        adjustments=host.FORMS,
        vocabulary=VOCABULARY,
    )
    modules = Modules(check, display, examples, host, phrasing, rules)

    view = staticmethod(view_of)
    examples = staticmethod(examples.examples)
    spell_out = staticmethod(display.spell_out)

    def bot(self, view: State, rng: Random) -> str:
        return write(view, bot.choose(view))
