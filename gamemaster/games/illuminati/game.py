"""Illuminati on the game contract."""

from random import Random

from gamemaster import api
from gamemaster.bundled import bundled_game
from gamemaster.games.illuminati import bot, check, display, examples, host, phrasing, rules
from gamemaster.games.illuminati.check import words
from gamemaster.games.illuminati.display import names
from gamemaster.games.illuminati.host import positions
from gamemaster.games.illuminati.orders import Mail
from gamemaster.games.illuminati.state import IlluminatiOptions, State, view_of
from gamemaster.games.modular import ModularGame, Modules


class Illuminati(ModularGame[State, Mail]):
    spec = api.Spec(
        **bundled_game("illuminati"),
        title="Illuminati",
        seats=range(2, 9),
        state=State,
        options=IlluminatiOptions,
        terms=words.TERMS,
        fillers=frozenset({"mb", "mbs", "megabuck", "megabucks", "$", "my"}),
        prompts=("act", "respond", "interfere", "place"),
        adjustments=host.FORMS,
    )
    modules = Modules(check, display, examples, host, phrasing, rules)

    view = staticmethod(view_of)
    examples = staticmethod(examples.examples)
    is_irreversible = staticmethod(phrasing.is_gift)
    misleads = staticmethod(phrasing.misleads)
    spell_out = staticmethod(names.spell_out)
    roles = staticmethod(display.roles)
    vocabulary = staticmethod(words.vocabulary)
    reshuffle = staticmethod(positions.reshuffle)
    print_position = staticmethod(positions.write)
    load_position = staticmethod(positions.load)
    has_fixed_dice = staticmethod(positions.has_fixed_dice)
    awaited = staticmethod(bot.awaited)
    small_talk = staticmethod(bot.small_talk)

    def bot_as(self, view: State, rng: Random, manner: api.Manner) -> str:
        return bot.write(view, rng, manner)

    def bot(self, view: State, rng: Random) -> str:
        return bot.write(view, rng)
