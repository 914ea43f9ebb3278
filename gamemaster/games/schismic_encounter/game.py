"""Schismic Encounter on the game contract."""

from collections.abc import Mapping
from random import Random

from gamemaster import api
from gamemaster.bundled import bundled_game
from gamemaster.games.modular import ModularGame, Modules
from gamemaster.games.schismic_encounter import bot, check, display, examples, host, phrasing, rules
from gamemaster.games.schismic_encounter.components import names_with
from gamemaster.games.schismic_encounter.display.words import spell_out
from gamemaster.games.schismic_encounter.orders import Orders, write
from gamemaster.games.schismic_encounter.state import SchismicOptions, State, view_of


class SchismicEncounter(ModularGame[State, Orders]):
    spec = api.Spec(
        **bundled_game("schismic-encounter"),
        title="Schismic Encounter",
        seats=range(3, 9),
        state=State,
        options=SchismicOptions,
        prompts=list(rules.TITLES),
        adjustments=host.FORMS,
    )
    modules = Modules(check, display, examples, host, phrasing, rules)

    view = staticmethod(view_of)
    examples = staticmethod(examples.examples)
    roles = staticmethod(rules.roles)
    spell_out = staticmethod(spell_out)

    def bot(self, view: State, rng: Random) -> str:
        return write(bot.choose(view, rng))

    def vocabulary(self, view: State) -> Mapping[str, api.Names]:
        return names_with(tuple(view.planets))
