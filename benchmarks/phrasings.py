"""Mail each phrasing and its meaning to twin referees, and compare where things then stand.

    python -m benchmarks.phrasings [-v] FILE...
    python -m benchmarks.phrasings --letters FILE

A file, in JSON or TOML, has `scenes` by name and a list of `cases`. A file of cases alone names
its scenes' file in `scenes`.

A scene is a `game` (Illuminati unless it says) and either a `position`, or `players`, `seed` and
`given` (values by their dotted paths in the state). With `lobby`, it starts with no game. Its
`setup` leads to a prompt, and its `close` follows the case's mail. Each step is a writer and a
mail, or a time, or "deadline". A scene that is `like` another takes what it lacks from that.

A case has a `scene`, a `seat` (unless the scene has one), what it `says` (one mail or a list) and
what that `means`: the same in the order language, nothing for chat, or for a question
`{"asks": [patterns that the answer must hold]}`.

A case that follows the referee's own question has what was `asked` (its `choices` and `draft`) and
`replies`, each a mail and its meaning. There a meaning may also be a choice's number, or false for
turning them all down.
"""

import argparse
import json
import re
import tomllib
from collections import Counter
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import select

from gamemaster.api.names import squeeze
from gamemaster.games.language import seat_names
from gamemaster.games.registry import NAMES
from gamemaster.mail.client import Received
from gamemaster.store.tables import GameRow, Guest, LetterRow, Person, PromptRow, SeatRow
from gamemaster.testing.rehearsal import AS_SHIPPED, Rehearsal, address_of

Json = Any
AT_ONCE, AFTER_YES, LOST, MISREAD = "at once", "after one yes", "not understood", "MISREAD"
LEFT_ALONE, QUERIED, ANSWERED, UNANSWERED = "left alone", "queried", "answered", "unanswered"
COLUMNS = (AT_ONCE, AFTER_YES, LOST, MISREAD, LEFT_ALONE, QUERIED, ANSWERED, UNANSWERED)

_START = datetime(2027, 1, 11, 19, tzinfo=UTC)
# Seats are drawn by lot, so their numbers are left out.
_COMPARED = (
    select(
        GameRow.name, GameRow.kind, GameRow.stage, GameRow.size, GameRow.options, GameRow.customs
    ),
    select(SeatRow.name, SeatRow.offered, SeatRow.proposes_end, SeatRow.vacations),
    select(SeatRow.name, SeatRow.luck.is_(None)),
    select(PromptRow.kind, PromptRow.deadline, PromptRow.waiting).where(PromptRow.public),
    select(Guest.person_id, Guest.watching),
    select(Person.address, Person.timezone, Person.invitable).where(
        Person.address != address_of("host")
    ),
)


def load(path: Path) -> tuple[Json, list[Json]]:
    """The scenes of a file, and a case for each mail."""
    data = (tomllib.loads if path.suffix == ".toml" else json.loads)(path.read_text("utf-8"))
    given = data["scenes"]
    if isinstance(given, str):
        given, _ = load(path.parent / given)
    scenes = {name: given.get(each.get("like"), {}) | each for name, each in given.items()}
    cases = [
        {"seat": scenes[case["scene"]].get("seat"), **case, **mail}
        for case in data.get("cases", ())
        for mail in _mails(case)
    ]
    return scenes, cases


def _mails(case: Json) -> list[Json]:
    if "asked" not in case:
        said = case["says"]
        return [{"says": says} for says in ([said] if isinstance(said, str) else said)]
    choices = case["asked"]["choices"]
    return [
        {"says": says, "means": choices[means - 1] if type(means) is int else means}
        for says, means in case["replies"]
    ]


def position_of(scene: Json) -> str:
    """The scene's position, as Illuminati reads one."""

    def value(each: Json) -> str:
        if isinstance(each, dict):
            return "{" + ", ".join(f"{key} = {value(v)}" for key, v in each.items()) + "}"
        return f"[{', '.join(map(value, each))}]" if isinstance(each, list) else json.dumps(each)

    seats, top = scene["position"]["seats"], scene["position"]["top"]
    whole = {"game": "illuminati", "turn": seats[0]["illuminati"], **top, "seat": seats}
    return "\n".join(f"{key} = {value(each)}" for key, each in whole.items())


def with_given(stored: Json, scene: Json) -> Json:
    """A stored state, with the scene's values put in."""
    for path, value in scene.get("given", {}).items():
        *way, last = (int(key) if key.isdigit() else key for key in path.split("."))
        holder = stored
        for key in way:
            holder = holder[key]
        holder[last] = value
    return stored


def size_of(scene: Json) -> int:
    return len(scene["position"]["seats"]) if "position" in scene else scene.get("players", 3)


class Twin:
    """A referee, brought to a scene's prompt. There can be only one at a time."""

    def __init__(self, scene: Json, seat: str) -> None:
        settings = AS_SHIPPED | {"pictures": False, "timezone": "America/Denver"}
        self.club = club = Rehearsal(**settings)
        self.scene, club.now = scene, _START
        if "lobby" not in scene:
            more = {"position": position_of(scene)} if "position" in scene else {}
            more |= {"seed": scene.get("seed", "phrasings"), "roll_call": "roll_call" in scene}
            club.new_game(scene.get("game", "illuminati"), NAMES[: size_of(scene)], **more)
        if "given" in scene:
            club.set_state_json(with_given(club.state_json(), scene))
        self.writer = self._player(seat)
        self._play(scene.get("setup", ()))
        if "given" in scene:
            club.mail(self.writer, "STATUS")

    def send(self, text: str) -> Received | None:
        """Reply to the writer's latest letter, and return the receipt.

        A stranger sends back the code that proves her address.
        """
        caused = self.club.mail(self.writer, text)
        own = [letter for letter in caused if letter in self.club.inbox(self.writer)]
        if "lobby" in self.scene and own and own[0].code:
            return self.send(own[0].code)
        return next((letter for letter in own if letter.verdict), None)

    def suppose_asked(self, asked: Json) -> None:
        """As if the writer's latest letter had put this question."""
        theirs = select(LetterRow).where(LetterRow.address == address_of(self.writer))
        with self.club.referee.transaction() as tx:
            letter = tx.session.scalars(theirs.order_by(LetterRow.id.desc())).first()
            letter.asked = asked | {"at": self.club.now.isoformat()}

    def outcome(self) -> Json:
        """Where things stand, once the scene has been played out."""
        self._play(self.scene.get("close", ["deadline"]))
        with self.club.referee.transaction() as tx:
            rows = [sorted(map(repr, tx.session.execute(query))) for query in _COMPARED]
        press = [letter.to for letter in self.club.letters if letter.is_press]
        return rows, press, None if "lobby" in self.scene else self.club.state_json()

    def _play(self, steps: Json) -> None:
        for step in steps:
            if step == "deadline":
                if not self._is_over():
                    self.club.pass_deadline()
            elif isinstance(step, str):
                self.club.wait_until(datetime.fromisoformat(step))
            else:
                caused = self.club.mail(name := self._player(step[0]), step[1])
                for code in (letter.code for letter in caused if letter.code):
                    self.club.mail(name, code)

    def _is_over(self) -> bool:
        if "lobby" in self.scene or "roll_call" in self.scene:
            return False
        with self.club.table() as table:
            return table.game.result(table.state) is not None

    def _player(self, name: str) -> str:
        if name in NAMES or name == "host" or "lobby" in self.scene:
            return name
        with self.club.table() as table:
            return NAMES[int(seat_names(table.game, table.state).exactly(squeeze(name))[0])]


def score(path: Path, verbose: bool) -> Counter[str]:
    """How the cases of a file fare."""
    scenes, cases = load(path)

    @cache
    def outcome(scene: str, seat: str, text: str | None) -> Json:
        twin = Twin(scenes[scene], seat)
        if text and ((receipt := twin.send(text)) is None or receipt.verdict != "accepted"):
            print(f"The meaning {text!r} is not accepted in the scene {scene}.")
        return twin.outcome()

    counts: Counter[str] = Counter()
    for case in cases:
        place, means = (case["scene"], case["seat"]), case.get("means")
        untouched = outcome(*place, None)
        meant = outcome(*place, means) if isinstance(means, str) else None
        verdict, receipt = _verdict(Twin(scenes[place[0]], place[1]), case, meant, untouched)
        counts[verdict] += 1
        if verbose and verdict not in (AT_ONCE, LEFT_ALONE, ANSWERED):
            print(f"{verdict} [{place[0]}] {case['says']!r} for {means!r}\n    {receipt[:300]}")
    return counts


def _verdict(twin: Twin, case: Json, meant: Json, untouched: Json) -> tuple[str, str]:
    if "asked" in case:
        twin.suppose_asked(case["asked"])
    receipt, means = twin.send(case["says"]), case.get("means")
    verdict = receipt.verdict if receipt else ""
    text = " ".join(receipt.text.split("\n", 1)[1].split()) if receipt else ""
    if meant is not None and verdict == "asked":
        agreed = twin.send("yes")
        is_right = agreed and agreed.verdict == "accepted" and twin.outcome() == meant
        return AFTER_YES if is_right else LOST, text
    got = twin.outcome()
    if meant is not None:
        # Silence may come to the same position, so the mail must have been taken too.
        if got == meant and verdict == "accepted":
            return AT_ONCE, text
        return LOST if got == untouched and verdict != "accepted" else MISREAD, text
    if got != untouched:
        return MISREAD, text
    if "asked" in case and not means:  # a no must close the question, and talk must not
        return LEFT_ALONE if (verdict == "asked") == (means is None) else QUERIED, text
    if means is None:
        return QUERIED if verdict in ("asked", "refused") else LEFT_ALONE, text
    holds = all(re.search(pattern, text, re.IGNORECASE) for pattern in means["asks"])
    is_heard = verdict in ("answered", "accepted") or (verdict == "asked" and "asked" in case)
    return ANSWERED if holds and is_heard else UNANSWERED, text


def print_letters(path: Path) -> None:
    """The letters that each scene's writer holds: the latest, and the first if it is new."""
    shown = set()
    for name, scene in load(path)[0].items():
        twin = Twin(scene, scene["seat"])
        inbox = twin.club.inbox(twin.writer)
        print(f"\n######## Scene {name}. You are {twin.writer}. {scene.get('about', '')}")
        game = scene.get("game", "illuminati")
        is_new = game not in shown and "lobby" not in scene
        for letter in inbox[:-1][: int(is_new)] + inbox[-1:]:
            print(f"\nSubject: {letter.subject}\n\n{letter.text}")
        shown.add(game)


def main() -> None:
    parser = argparse.ArgumentParser(description="Score phrasings against their meanings.")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("-v", action="store_true", help="show each mail that fell short")
    parser.add_argument("--letters", action="store_true", help="print the scenes' letters instead")
    arguments = parser.parse_args()
    if arguments.letters:
        for path in arguments.files:
            print_letters(path)
        return
    scores = {path.stem: score(path, arguments.v) for path in arguments.files}
    print(f"| Set | {' | '.join(COLUMNS)} |\n|{'---|' * (1 + len(COLUMNS))}")
    for name, counts in scores.items():
        print(f"| {name} | {' | '.join(str(counts[column]) for column in COLUMNS)} |")


if __name__ == "__main__":
    main()
