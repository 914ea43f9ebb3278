"""Learn the referee's weights from the labelled mails in benchmarks/replies.

    python -m benchmarks.learn_weights [questions] [readings] [follow-ups] [answers]

`questions` says which clauses ask something, `readings` what a mail orders, `follow-ups` what a
reply to the referee's own question means, and `answers` what answers a player's. Each rests on
those before it. With no name it learns them all, which takes about 45 minutes on two cores.
"""

import re
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from multiprocessing import Pool
from pathlib import Path

import numpy as np
from scipy import optimize, sparse

from benchmarks.phrasings import Json, load
from gamemaster import answers
from gamemaster.answers import choosing
from gamemaster.understanding import confidence, interpret
from gamemaster.understanding.follow_ups import deciding, plain
from gamemaster.understanding.judge import as_typed
from gamemaster.understanding.loose import LooseMail
from gamemaster.understanding.shortlist import shortlist
from gamemaster.understanding.text import questions
from gamemaster.understanding.text.page import TooTangled
from tests.answers import support
from tests.understanding import twins

REPLIES = Path(__file__).with_name("replies")
_DEADLINES = "Tue 12 Jan, Wed 13 Jan 21:00 MST"  # as the letters gave them to the writers
_MOST_RIGHT = 0.3  # of a question's offers; a label that more of them meet is too lenient

Lesson = list[tuple[Counter[str], bool]]  # each choice's signs, and whether it is right
_load = cache(load)


@cache
def _stage(path: Path, scene: str, seat: str) -> twins.Stage:
    return twins.Stage(_load(path)[0][scene], seat)


@cache
def _known(stage: twins.Stage) -> answers.Known:
    if "lobby" in stage.scene:
        return support.scene("lobby")
    if "roll_call" in stage.scene:
        return replace(support.scene("lobby"), seat=0, stage="roll-call")
    known = support.known_to(stage.match.game, stage.match.state, stage.situation.seat)
    return replace(known, host="host@example.org")


def _case(path: Path, number: int) -> tuple[Json, twins.Stage]:
    case = _load(path)[1][number]
    return case, _stage(path, case["scene"], case["seat"])


def clauses_of(path: Path, number: int) -> Lesson:
    """In a question, any clause may be the one that asks. Orders may have one beside them."""
    case, stage = _case(path, number)
    text, asks = case["says"], isinstance(case.get("means"), dict)
    if not asks and re.search(r"\?.*\w|[.!,\n].*\?", text, re.DOTALL):
        return []
    try:
        mail = LooseMail(text, stage.situation, as_typed(text, stage.situation))
    except TooTangled:
        return []
    return [(questions.signs_of(mail.page, clause.span), asks) for clause in mail.reader.clauses]


def readings_of(path: Path, number: int) -> Lesson:
    case, stage = _case(path, number)
    typed = as_typed(case["says"], stage.situation)
    try:
        options = shortlist(LooseMail(case["says"], stage.situation, typed)).options
    except TooTangled:
        return []
    return [
        (each.signs, not each.candidate.samples and stage.is_right(each.legal, case.get("means")))
        for each in options
        if options[1:]
    ]


def meanings_of(path: Path, number: int) -> Lesson:
    case, stage = _case(path, number)
    situation, means = stage.facing(case), case["means"]
    if not (choices := plain.still_legal(situation.asked.choices, situation)):
        return []
    typed = as_typed(case["says"], situation)
    try:
        reply = LooseMail(case["says"], situation, typed)
        weighed = deciding.weighed(reply, shortlist(reply), choices)
    except TooTangled:
        return []
    if isinstance(means, str):
        return [(signs, stage.is_right(each.meaning.legal, means)) for each, signs in weighed]
    kind = "declines" if means is False else "leaves open"
    return [(signs, each.meaning.kind == kind) for each, signs in weighed]


def offers_of(path: Path, number: int) -> Lesson:
    """An offer is right if it holds what the question's label asks for."""
    case, stage = _case(path, number)
    if not isinstance(case.get("means"), dict):
        return []

    def holds(text: str) -> bool:
        text = " ".join(text.replace(support.DEADLINE, _DEADLINES).split())
        return all(re.search(pattern, text, re.IGNORECASE) for pattern in case["means"]["asks"])

    heard = interpret(case["says"], stage.situation).questions
    offers = answers.offers_for(heard[0] if len(heard) == 1 else case["says"], _known(stage))
    has_none = holds("I cannot answer that")  # but a fact may say that it is a secret
    right = [each for each, _ in offers if holds(each.text)]
    if len(right) > max(3, _MOST_RIGHT * len(offers)):
        return []
    # A long line may hold the answer by the way, but a fact that was asked for is about it.
    if has_none or any("lacks 0" in each.signs for each in right):
        right = [each for each in right if each.kind == "fact"]
    return [(signs, each in right) for each, signs in offers]


def learn(
    lessons: list[Lesson], least_mails: int = 4, least_weight: int = 5, caution: float = 3
) -> dict[str, int]:
    """The weights that give most chance to the right choices, or to none where none is right.

    A sign counts if `least_mails` show it. `caution` is the penalty on large weights.
    """
    lessons = [each for each in lessons if each]
    seen = Counter(sign for each in lessons for sign in set().union(*(s for s, _ in each)))
    signs = sorted(sign for sign, mails in seen.items() if mails >= least_mails)
    column = {sign: at for at, sign in enumerate(signs)}
    choices = [(at, *choice) for at, each in enumerate(lessons) for choice in each]
    mail, shown, is_right = zip(*choices, strict=True)
    cells = [
        (n, row, column[s])
        for row, each in enumerate(shown)
        for s, n in each.items()
        if s in column
    ]
    counts, rows, columns = zip(*cells, strict=True)
    table = sparse.csr_array((counts, (rows, columns)), (len(choices), len(signs)), float)
    mail, is_right = np.array(mail), np.array(is_right)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(table @ weights, -40, 40))
        of_all = np.bincount(mail, odds) + 1
        of_right = np.bincount(mail, odds * is_right) + (np.bincount(mail, is_right) == 0)
        slope = table.T @ (odds / of_all[mail] - odds * is_right / of_right[mail])
        penalty = caution * weights @ weights / 2
        return np.log(of_all / of_right).sum() + penalty, slope + caution * weights

    best = optimize.minimize(loss, np.zeros(len(signs)), jac=True, method="L-BFGS-B").x
    rounded = {sign: round(confidence.SCALE * w) for sign, w in zip(signs, best, strict=True)}
    return {sign: weight for sign, weight in rounded.items() if abs(weight) >= least_weight}


SUBJECTS: dict[str, tuple[Path, Callable[[Path, int], Lesson], tuple[int, int, float]]] = {
    "questions": (questions.WEIGHTS, clauses_of, (4, 25, 0.7)),
    "readings": (confidence.WEIGHTS, readings_of, (6, 6, 2)),
    "follow-ups": (deciding.WEIGHTS, meanings_of, (4, 10, 1)),
    "answers": (choosing.WEIGHTS, offers_of, (8, 15, 2)),
}


def main() -> None:
    paths = sorted([*REPLIES.glob("*.json"), *twins.SETS.iterdir()])
    for name in sys.argv[1:] or SUBJECTS:
        target, lesson_of, settings = SUBJECTS[name]
        cases = [
            (path, number)
            for path in paths
            for number, case in enumerate(_load(path)[1])
            if ("asked" in case) == (name == "follow-ups")
        ]
        with Pool() as pool:
            lessons = pool.starmap(lesson_of, cases)
        weights = learn(lessons, *settings)
        target.write_text("".join(f"{s}\t{w}\n" for s, w in weights.items()), encoding="utf-8")
        print(f"{name}: {len(weights)} weights from {sum(map(bool, lessons))} mails")


if __name__ == "__main__":
    main()
