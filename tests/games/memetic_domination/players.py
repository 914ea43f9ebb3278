"""A table set for each kind of prompt, and a player who sends random legal mails."""

from dataclasses import replace

from gamemaster.games.memetic_domination import MemeticDomination
from gamemaster.games.memetic_domination.components.planet import around
from gamemaster.games.memetic_domination.components.tables import FACTIONS, PROJECTS
from gamemaster.games.memetic_domination.state import Unit
from gamemaster.testing import Match
from tests.support.games import legal_mails

GAME = MemeticDomination()


def any_line(view, rng):
    home, city = rng.choice(view.cities_held(view.me)), rng.choice(list(view.cities))
    lines = [
        *(f"build {thing} {home}" for thing in ("missionary", "special", "special", "sensor")),
        *["research", f"probe {city}", f"zeal {rng.choice(['on', 'off'])}"],
        *[f"vote {rng.choice(view.names)}", f"bid {rng.choice(list(PROJECTS))} 1500"],
    ]
    for unit in rng.sample(view.units, min(4, len(view.units))):
        to = rng.choice(around(unit.city, view.width, unit.steps))
        verbs = ("sneak", "move") if unit.kind == "operative" else ("move",)
        lines += [f"{verb} U{unit.number} {to}" for verb in verbs] + [f"probe U{unit.number}"]
        lines.append(f"equip U{unit.number} {rng.choice(['rover', 'armour'])}")
    return rng.choice(lines)


def at_random(view, rng):
    """Random lines, kept if they are legal together."""
    if not view.turn:
        return f"faction {rng.choice(list(FACTIONS))}"
    mail, answers = [], ()
    for so_far, reading in legal_mails(GAME, view, (any_line(view, rng) for _ in range(9))):
        mail, answers = so_far, reading.answers
    return "\n".join(mail if answers else [*mail, "pass"])


def table(when):
    match = Match(GAME, 2, "orders")
    if when != "set-up":
        match.mail(0, "Faction Illuminati")
        match.mail(1, "Faction Right")
        match.close(GAME.prompts(match.state)[0])
        units = (Unit(1, 0, "b1", "operative"), Unit(2, 0, "b1"), Unit(3, 1, "b2"))
        match.state = replace(match.state, units=units).changing(0, credits=2500)
    return match
