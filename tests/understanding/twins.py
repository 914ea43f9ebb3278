"""The benchmark of phrasings, played in memory, which is quick enough for the tests."""

import copy
import json
import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from benchmarks.phrasings import load, position_of, size_of, with_given
from gamemaster.api import Refusal
from gamemaster.api.names import squeeze
from gamemaster.games.language import seat_names
from gamemaster.games.registry import find_game
from gamemaster.orders.lexer import Language
from gamemaster.referee.commands.parse import languages_at, table_grammar
from gamemaster.testing import Match
from gamemaster.understanding import Asked, Interpretation, Situation, interpret
from gamemaster.understanding.judge import judge

SETS = Path(__file__).with_name("phrasings")
_OPTION = re.compile(r"(?i)option|\bset (?!(?:my )?time|address)")
AT_ONCE, AFTER_YES, NOT_UNDERSTOOD, MISREAD = (
    "at once",
    "after one yes",
    "not understood",
    "MISREAD",
)
LEFT_ALONE, QUERIED, HEARD = "left alone", "queried", "heard"


def stage(scene):
    """A game at the scene's prompt."""
    game = find_game(scene.get("game", "illuminati"))
    match = Match(game, size_of(scene), scene.get("seed", "phrasings"))
    if "position" in scene:
        names, options = match.state.names, game.spec.options()
        match.state = game.load_position(position_of(scene), names, options, match.chance).state
    stored = with_given(json.loads(game.save(match.state)), scene)
    match.state = game.restore(json.dumps(stored), game.spec.version)
    for step in () if "lobby" in scene else scene.get("setup", ()):
        _play(match, step)
    return match


def _seat(match, name):
    return int(seat_names(match.game, match.state).exactly(squeeze(name))[0])


def _play(match, step):
    if isinstance(step, str):
        for prompt in [prompt for prompt in match.game.prompts(match.state) if prompt.asked][:1]:
            match.close(prompt)
    else:
        match.mail(_seat(match, step[0]), step[1])
    while done := [p for p in match.game.prompts(match.state) if p.sealed and not p.owing]:
        match.close(done[0])


def situation_of(match, scene, name):
    """The table takes any of its own orders that parses."""
    if "lobby" in scene or "roll_call" in scene:
        languages = [Language(table_grammar(), {})]
        asked = Asked(about=scene.get("lobby", "roll_call"))
        return Situation(
            languages=languages, legal=lambda _: None, name=name, table="friday", asked=asked
        )
    game, seat = match.game, _seat(match, name)
    view = game.view(match.state, seat)
    return Situation(
        languages=languages_at(game, match.state, view),
        legal=lambda text: Refusal("Only a host may.") if _OPTION.search(text) else None,
        game=game,
        view=view,
        seat=seat,
        name=match.state.names[seat],
        table="friday",
        asked=Asked(examples=[each.text for each in game.suggestions(view)]),
    )


@cache
def at(scene, seat="Ann", name="illuminati"):
    scenes, _ = load(SETS / f"{name}.toml")
    return situation_of(stage(scenes[scene]), scenes[scene], seat)


def reply(situation, asking, text):
    asked = Asked(choices=[choice.text for choice in asking.choices], draft=asking.draft)
    return interpret(text, replace(situation, asked=asked))


def _outcome(match, scene, situation, read):
    """The position and the table orders, once the mail and what follows it have been played."""
    twin = copy.copy(match)
    twin.chance = copy.deepcopy(match.chance)
    table = []
    if read and read.parsed:
        table = [
            (
                line.kind,
                [w.lower() for w in line.values("NUMBER", "SEAT", "WORD", "TEXT") if w != "friday"],
            )
            for line in read.parsed.lines(situation.languages[-1])
        ]
        lines = [
            line.text for each, line in read.parsed.orders if each is not situation.languages[-1]
        ]
        if lines:
            _play(twin, [situation.name, "\n\n".join(lines)])
    for step in scene.get("close", ["deadline"]):
        with suppress(Refusal):
            _play(twin, step)
    return twin.state, table


def score(match, scene, case):
    """How one mail fared, and what was made of it."""
    situation, means = situation_of(match, scene, case["seat"]), case.get("means")
    read = interpret(case["says"], situation)
    got, untouched = (_outcome(match, scene, situation, each) for each in (read, None))
    if not isinstance(means, str):
        if got != untouched or (read.reading and read.reading.orders is not None):
            return MISREAD, read
        if means:
            return HEARD if read.questions or read.text else NOT_UNDERSTOOD, read
        return QUERIED if read.ask or read.refusals else LEFT_ALONE, read
    legal = judge(means, situation)
    assert not isinstance(legal, Refusal), f"{means!r} is not legal: {legal.reason}"
    meant = _outcome(match, scene, situation, Interpretation(parsed=legal.parsed))
    if read.text:
        return AT_ONCE if got == meant else MISREAD, read
    if read.choices:
        asked = Asked(choices=[choice.text for choice in read.choices], draft=read.draft)
        agreed = interpret("yes", replace(situation, asked=asked))
        if agreed.text and _outcome(match, scene, situation, agreed) == meant:
            return AFTER_YES, read
    return NOT_UNDERSTOOD, read


def scores(path):
    """Each case of a file, with its score."""
    scenes, cases = load(path)
    staged = {name: stage(scene) for name, scene in scenes.items()}
    for case in cases:
        yield case, *score(staged[case["scene"]], scenes[case["scene"]], case)
