"""Text scenarios that a player could read, played by mail against the real referee."""

import json
import re
import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from gamemaster.mail.client import Received
from gamemaster.referee.table.record import verify
from gamemaster.testing.rehearsal import Rehearsal, address_of

_OPENING = re.compile(r"game \S+ with |no game yet")


@dataclass(slots=True)
class _Sentence:
    number: int
    head: str
    more: list[str] = field(default_factory=list)


def run_scenario(text: str, *, database: str = "") -> None:
    """Play each scenario in the text. If one goes otherwise, AssertionError names the line."""
    sentences = _sentences(text)
    assert sentences and _OPENING.match(sentences[0].head), "a scenario begins: game GAME with a, b"
    runner = _Runner(database)
    for sentence in [*sentences, _Sentence(len(text.splitlines()), "no game yet")]:
        try:
            runner.perform(sentence)
        except AssertionError as error:
            raise AssertionError(f"line {sentence.number}: {sentence.head}\n{error}") from None
        except Exception as error:
            error.add_note(f"in the scenario, at line {sentence.number}: {sentence.head}")
            raise


def _sentences(text: str) -> list[_Sentence]:
    sentences: list[_Sentence] = []
    for number, line in enumerate(textwrap.dedent(text).splitlines(), 1):
        if sentences and (line[:1].isspace() or not line):
            sentences[-1].more.append(line)
        elif line.strip() and not line.startswith("#"):
            sentences.append(_Sentence(number, line.rstrip()))
    return sentences


def _flat(text: str) -> str:
    return " ".join(text.split())


def _shown(letters: Iterable[Received]) -> str:
    return "\n".join(f"--- {letter.subject}\n{letter.text}" for letter in letters) or "(no letter)"


def _says(letters: Iterable[Received], words: str) -> bool:
    return any(_flat(words) in _flat(f"{letter.subject} {letter.text}") for letter in letters)


def _find(stored: Any, path: str) -> tuple[Any, Any]:
    """The list or object that holds what a dotted path names, and its key there."""
    *parents, last = path.strip().split(".")
    for key in parents:
        stored = stored[int(key) if isinstance(stored, list) else key]
    return stored, int(last) if isinstance(stored, list) else last


class _Runner:
    """Carries out sentences. `latest` is the letters that the last mail or wait caused."""

    def __init__(self, database: str) -> None:
        self._database = database
        self._rehearsal: Rehearsal | None = None
        self._setup: dict[str, Any] = {}
        self._players: list[str] = []
        self._refused: Received | None = None
        self.latest: list[Received] = []

    @property
    def rehearsal(self) -> Rehearsal:
        """The game starts when first needed, so that options can follow its line."""
        if self._rehearsal is None:
            self._rehearsal = Rehearsal(self._database, limits={"sender_per_hour": 10_000})
            if self._setup:
                self.latest = self._rehearsal.new_game(players=self._players, **self._setup)
        return self._rehearsal

    def perform(self, sentence: _Sentence) -> None:
        head, _, first = sentence.head.partition(":")
        if sentence.head.startswith("option "):
            head, first = sentence.head, ""
        rest = textwrap.dedent("\n".join(sentence.more))
        text = f"{first.strip()}\n{rest}".strip("\n")
        if self._refused and not head.endswith(" is refused"):
            raise AssertionError(
                f"the mail before this line was refused:\n{_shown([self._refused])}"
            )
        for pattern, action in _SENTENCES:
            if match := re.fullmatch(pattern, head):
                action(self, *match.groups(), text)
                return
        raise AssertionError("this is no line of the scenario language")

    def begin(self, kind: str | None, players: str | None, _: str) -> None:
        self._rehearsal, self.latest = None, []
        self._players = re.split(r" *, *(?:and )?| and ", players) if players else []
        self._setup = {"kind": kind, "options": {}, "seed": "scenario"} if kind else {}

    def option(self, key: str, value: str, _: str) -> None:
        assert self._rehearsal is None, "options come straight after the game's line"
        self._setup["options"][key] = value

    def start_with(self, key: str, text: str) -> None:
        assert self._rehearsal is None, f"{key} comes straight after the game's line"
        self._setup[key] = text

    def given(self, text: str) -> None:
        stored = self.rehearsal.state_json()
        for path, _, value in (line.partition("=") for line in text.splitlines() if line.strip()):
            holder, key = _find(stored, path)
            known = isinstance(holder, list) or key in holder or "." in path
            assert known, f"the state has no {key}"
            holder[key] = json.loads(value)
        self.rehearsal.set_state_json(stored)

    def state(self, text: str) -> None:
        stored = self.rehearsal.state_json()
        for path, _, value in (line.partition("=") for line in text.splitlines() if line.strip()):
            holder, key = _find(stored, path)
            assert holder[key] == json.loads(value), f"{path}is {json.dumps(holder[key])}"

    def dice(self, text: str) -> None:
        self.rehearsal.dice.extend(int(face) for face in re.findall(r"\d+", text))

    def mails(self, name: str, how: str, text: str) -> None:
        inbox = self.rehearsal.inbox(name)
        if how == "writes":
            self.latest = self.rehearsal.write(name, text)
        elif how == "confirms":
            asking = [letter for letter in inbox if letter.code]
            assert asking, "no code was sent"
            self.latest = self.rehearsal.mail(name, asking[-1].code, asking[-1])
        elif how == "answers the press":
            self.latest = self.rehearsal.mail(name, text, [x for x in inbox if x.is_press][-1])
        else:
            self.latest = self.rehearsal.mail(name, text)
        receipts = (x for x in self._to(name) if x.verdict in ("refused", "empty", "asked"))
        self._refused = next(receipts, None)

    def is_refused(self, name: str, text: str) -> None:
        refused, self._refused = self._refused, None
        assert refused and refused.to == address_of(name), f"it was not:\n{_shown(self._to(name))}"
        self.reads(name, "reads", text)

    def reads(self, name: str, verb: str, text: str) -> None:
        assert text, "say which words"
        for reader in self._players if name == "everyone" else [name]:
            letters = self.rehearsal.inbox(reader) if verb == "never read" else self._to(reader)
            for words in filter(str.strip, text.splitlines()):
                found = _says(letters, words)
                assert found == (verb == "reads"), (
                    f"{words!r}, but {reader} got:\n{_shown(letters)}"
                )

    def no_letter(self, name: str, _: str) -> None:
        assert not self._to(name), _shown(self._to(name))

    def deadline(self, _: str) -> None:
        self.latest = self.rehearsal.pass_deadline()

    def wait(self, amount: str, unit: str, _: str) -> None:
        span = timedelta(**{f"{unit}s": int(amount)})
        self.latest = self.rehearsal.wait_until(self.rehearsal.now + span)

    def asked(self, name: str, negated: str | None, kind: str) -> None:
        with self.rehearsal.table() as table:
            seats = [
                s.number for s in table.seats if s.person and s.person.address == address_of(name)
            ]
            owed = [prompt.kind for prompt in table.prompts if prompt.owing & set(seats)]
        assert (kind in owed if kind else bool(owed)) != bool(negated), f"{name} owes {owed}"

    def wins(self, names: str, _: str) -> None:
        with self.rehearsal.table() as table:
            result = table.game.result(table.state)
            assert result is not None, "the game goes on"
            winners = {table.seats[seat].name.lower() for seat in result.winners} or {"nobody"}
        assert winners == set(re.split(r", (?:and )?| and ", names.lower())), f"won by {winners}"

    def goes_on(self, _: str) -> None:
        with self.rehearsal.table() as table:
            assert not table.over, "the game is over"

    def verifies(self, name: str, _: str) -> None:
        attached = self.rehearsal.inbox(name)[-1].part("application/json")
        assert attached, "the latest letter has no record attached"
        assert verify(json.loads(attached)).replayed

    def _to(self, name: str) -> list[Received]:
        theirs = self.rehearsal.inbox(name)
        return [letter for letter in self.latest if letter in theirs]


_SENTENCES: tuple[tuple[str, Callable[..., None]], ...] = (
    (r"game (\S+) with (.+)|no game yet", _Runner.begin),
    (r"option (\S+) ?= ?(.+)", _Runner.option),
    (r"(seed|position)", _Runner.start_with),
    (r"given", _Runner.given),
    (r"state", _Runner.state),
    (r"dice", _Runner.dice),
    (r"(\w+) (mails|writes|confirms|answers the press)", _Runner.mails),
    (r"(\w+) is refused", _Runner.is_refused),
    (r"(\w+) (reads|does not read|never read)", _Runner.reads),
    (r"(\w+) gets no letter", _Runner.no_letter),
    (r"the deadline passes", _Runner.deadline),
    (r"(\d+) (day|hour|minute)s? pass(?:es)?", _Runner.wait),
    (r"(\w+) is (not )?asked", _Runner.asked),
    (r"(\w+) verifies the record", _Runner.verifies),
    (r"the game goes on", _Runner.goes_on),
    (r"(.+) wins?", _Runner.wins),
)
