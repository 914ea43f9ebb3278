"""Time Cube on the game contract."""

from random import Random

from gamemaster import api
from gamemaster.bundled import bundled_game
from gamemaster.games.modular import ModularGame, Modules
from gamemaster.games.time_cube import bot, check, display, examples, host, phrasing, rules
from gamemaster.games.time_cube.components import VOCABULARY
from gamemaster.games.time_cube.orders import Entry, write
from gamemaster.games.time_cube.state import State, TimeCubeOptions, view_of


class TimeCube(ModularGame[State, Entry]):
    spec = api.Spec(
        **bundled_game("time-cube"),
        title="Time Cube",
        seats=range(2, 13),
        state=State,
        options=TimeCubeOptions,
        terms={"TEXT": "your rant", "TELLING": "your rant"},
        fillers=frozenset({"about", "around"}),
        prompts=["rant"],
        adjustments=["<player> score <number>"],
        vocabulary=VOCABULARY,
    )
    modules = Modules(check, display, examples, host, phrasing, rules)

    view = staticmethod(view_of)
    misleads = staticmethod(phrasing.misleads)
    examples = staticmethod(examples.examples)

    def bot(self, view: State, rng: Random) -> str:
        return write(bot.choose(view, rng))
