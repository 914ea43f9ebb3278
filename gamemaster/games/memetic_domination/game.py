"""Memetic Domination on the game contract."""

from collections.abc import Mapping, Sequence
from random import Random

from gamemaster import api
from gamemaster.bundled import bundled_game
from gamemaster.games.memetic_domination import bot, check, display, examples, host, phrasing, rules
from gamemaster.games.memetic_domination.components import vocabulary
from gamemaster.games.memetic_domination.orders import Orders, write
from gamemaster.games.memetic_domination.state import MemeticOptions, State, view_of
from gamemaster.games.modular import ModularGame, Modules


class MemeticDomination(ModularGame[State, Orders]):
    spec = api.Spec(
        **bundled_game("memetic-domination"),
        title="Memetic Domination",
        seats=range(2, 7),
        state=State,
        options=MemeticOptions,
        terms={"CITY": "a city, such as b1", "UNIT": "a unit, such as U1", "TEXT": "a name"},
        fillers=frozenset({"and", "do", "my", "credits"}),
        prompts=["faction", "orders"],
        adjustments=host.FORMS,
    )
    modules = Modules(check, display, examples, host, phrasing, rules)

    view = staticmethod(view_of)
    examples = staticmethod(examples.examples)

    def bot(self, view: State, rng: Random) -> str:
        return write(bot.choose(view, rng), view)

    def roles(self, state: State) -> Sequence[api.Role]:
        return [
            api.Role(name, vocabulary.FACTION_NAMES.get(str(faith.faction), ()), faith.playing)
            for name, faith in zip(state.names, state.faiths, strict=True)
        ]

    def vocabulary(self, view: State) -> Mapping[str, api.Names]:
        return vocabulary.IN_PLAY if view.turn else vocabulary.AT_SET_UP
