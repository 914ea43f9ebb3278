"""Time Risk on the game contract."""

from random import Random

from gamemaster import api
from gamemaster.bundled import bundled_game
from gamemaster.games.modular import ModularGame, Modules
from gamemaster.games.time_risk import bot, check, display, examples, host, phrasing, rules
from gamemaster.games.time_risk.components import VOCABULARY
from gamemaster.games.time_risk.orders import Orders, write
from gamemaster.games.time_risk.state import State, TimeRiskOptions, view_of


class TimeRisk(ModularGame[State, Orders]):
    spec = api.Spec(
        **bundled_game("time-risk"),
        title="Time Risk",
        seats=range(2, 5),
        state=State,
        options=TimeRiskOptions,
        terms={
            "SQUARE": "a square such as c2",
            "RUN": "a square such as c2",
            "TIMES": "a repeat such as x4",
        },
        fillers=frozenset({"army", "armies", "troops"}),
        prompts=["deploy", "turn"],
        adjustments=host.FORMS,
        vocabulary=VOCABULARY,
    )
    modules = Modules(check, display, examples, host, phrasing, rules)

    view = staticmethod(view_of)

    def bot(self, view: State, rng: Random) -> str:
        return write(bot.choose(view, rng))
