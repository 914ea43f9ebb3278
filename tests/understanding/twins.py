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
from gamemaster.understanding import Asked, Situation, interpret
from gamemaster.understanding.judge import judge

SETS = Path(__file__).with_name("phrasings")
_NOT_FOR_A_PLAYER = re.compile(r"(?i)option|\bset (?!(?:my )?time|address)|(?-i:START GAME|WATCH)")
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
        legal=lambda text: Refusal("Not now.") if _NOT_FOR_A_PLAYER.search(text) else None,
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


class Stage:
    """A writer at a scene's prompt."""

    def __init__(self, scene, seat):
        self.scene, self.match = scene, stage(scene)
        self.situation = situation_of(self.match, scene, seat)
        self._outcomes = {}

    def is_right(self, read, means):
        """Whether a reading, or None, does what the order language's `means` does."""
        if not isinstance(means, str):
            acts = read and read.reading and read.reading.orders is not None
            return not acts and self._outcome(read) == self._outcome(None)
        exact = re.sub(r"(?s)PRESS TO (?!.*END PRESS).*", r"\g<0> END PRESS", means)
        meant = judge(exact, self.situation)
        assert not isinstance(meant, Refusal), f"{means!r} is not legal: {meant.reason}"
        return bool(read and read.text) and self._outcome(read) == self._outcome(meant)

    def _outcome(self, read):
        """The position and the table orders, once the mail and what follows have been played."""
        text = read.text if read else ""
        if text not in self._outcomes:
            twin, table = copy.copy(self.match), self.situation.languages[-1]
            twin.chance = copy.deepcopy(twin.chance)
            orders = read.parsed.orders if text else []
            if lines := [line.text for language, line in orders if language is not table]:
                _play(twin, [self.situation.name, "\n\n".join(lines)])
            for step in self.scene.get("close", ["deadline"]):
                with suppress(Refusal):
                    _play(twin, step)
            effects = [e for language, line in orders if language is table for e in _effects(line)]
            self._outcomes[text] = twin.state, sorted(effects)
        return self._outcomes[text]

    def facing(self, case):
        """The writer's situation, once the referee has put the case's question, if it has one."""
        if "asked" not in case:
            return self.situation
        return replace(
            self.situation, asked=Asked(about=self.situation.asked.about, **case["asked"])
        )

    def score(self, case):
        """How one mail fared, and what was made of it."""
        read, means = interpret(case["says"], self.facing(case)), case.get("means")
        if read.text and not self.is_right(read, means):
            return MISREAD, read
        if isinstance(means, dict):
            return HEARD if read.questions or read.text else NOT_UNDERSTOOD, read
        if "asked" in case and not means:  # a no must close the question, and talk must not
            return LEFT_ALONE if bool(read.ask) == (means is None) else QUERIED, read
        if means is None:
            return QUERIED if read.ask or read.refusals else LEFT_ALONE, read
        if read.text:
            return AT_ONCE, read
        agreed = reply(self.situation, read, "yes") if read.choices else None
        return AFTER_YES if self.is_right(agreed, means) else NOT_UNDERSTOOD, read


def _effects(line):
    """What a table order does, alike for "SEAT 2 BOTS" and for "SEAT BOT" twice."""
    if line.kind == "seat_bot":
        return [(line.kind, str(bool(line.part("easy_bot"))))] * int([*line.values("NUMBER"), 1][0])
    values = [v.lower() for v in line.values("NUMBER", "SEAT", "WORD", "TEXT") if v != "friday"]
    if line.kind == "invite":
        return [(line.kind, each.rstrip(".,!")) for each in values if "@" in each]
    said = " ".join(values).removesuffix(" end press")
    if "press" in line.kind:
        said = said.partition(": ")[2]  # a seat has several names
    if line.kind == "vacation":
        said = " ".join(re.findall(r"\d+|bot|today|tomorrow", said))
    return [(line.kind, said.rstrip(".!"))]


def scores(path):
    """Each case of a file, with its score."""
    scenes, cases = load(path)
    stages = cache(lambda scene, seat: Stage(scenes[scene], seat))
    for case in cases:
        yield case, *stages(case["scene"], case["seat"]).score(case)
