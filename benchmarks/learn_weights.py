"""Learn gamemaster/understanding/weights.tsv from the labelled replies in benchmarks/replies.

    python -m benchmarks.learn_weights

Run it after adding replies, or after a change to the signs. It takes about ten minutes.
"""

from collections import Counter
from functools import cache
from multiprocessing import Pool
from pathlib import Path

import numpy as np
from scipy import optimize, sparse

from benchmarks.phrasings import load
from gamemaster.understanding.confidence import SCALE, WEIGHTS
from gamemaster.understanding.judge import as_typed
from gamemaster.understanding.loose import LooseMail
from gamemaster.understanding.shortlist import shortlist
from gamemaster.understanding.text.page import TooTangled
from tests.understanding import twins

REPLIES = Path(__file__).with_name("replies")
_LEAST_MAILS = 4  # that must show a sign
_LEAST_WEIGHT = 5
_CAUTION = 3  # the penalty on large weights

Lesson = list[tuple[Counter[str], bool]]  # each reading's signs, and whether it is right
_load = cache(load)


@cache
def _stage(path: Path, scene: str, seat: str) -> twins.Stage:
    return twins.Stage(_load(path)[0][scene], seat)


def lesson(path: Path, number: int) -> Lesson:
    """The readings of one reply."""
    case = _load(path)[1][number]
    stage, text = _stage(path, case["scene"], case["seat"]), case["says"]
    typed = as_typed(text, stage.situation)
    try:
        options = shortlist(LooseMail(text, stage.situation, typed), typed).options
    except TooTangled:
        return []
    return [
        (each.signs, not each.candidate.samples and stage.is_right(each.legal, case.get("means")))
        for each in options
    ]


def learn(lessons: list[Lesson]) -> dict[str, int]:
    """The weights that give most chance to the right readings, or to none where none is right."""
    lessons = [each for each in lessons if len(each) > 1]
    seen = Counter(sign for each in lessons for sign in set().union(*(s for s, _ in each)))
    signs = sorted(sign for sign, mails in seen.items() if mails >= _LEAST_MAILS)
    column = {sign: at for at, sign in enumerate(signs)}
    readings = [(at, *reading) for at, each in enumerate(lessons) for reading in each]
    mail, shown, is_right = zip(*readings, strict=True)
    cells = [
        (n, row, column[s])
        for row, each in enumerate(shown)
        for s, n in each.items()
        if s in column
    ]
    counts, rows, columns = zip(*cells, strict=True)
    table = sparse.csr_array((counts, (rows, columns)), (len(readings), len(signs)), float)
    mail, is_right = np.array(mail), np.array(is_right)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(table @ weights, -40, 40))
        of_all = np.bincount(mail, odds) + 1
        of_right = np.bincount(mail, odds * is_right) + (np.bincount(mail, is_right) == 0)
        slope = table.T @ (odds / of_all[mail] - odds * is_right / of_right[mail])
        penalty = _CAUTION * weights @ weights / 2
        return np.log(of_all / of_right).sum() + penalty, slope + _CAUTION * weights

    best = optimize.minimize(loss, np.zeros(len(signs)), jac=True, method="L-BFGS-B").x
    rounded = {sign: round(SCALE * weight) for sign, weight in zip(signs, best, strict=True)}
    return {sign: weight for sign, weight in rounded.items() if abs(weight) >= _LEAST_WEIGHT}


def main() -> None:
    paths = sorted([*REPLIES.glob("*.json"), *twins.SETS.iterdir()])
    with Pool() as pool:
        lessons = pool.starmap(lesson, [(p, n) for p in paths for n in range(len(_load(p)[1]))])
    weights = learn(lessons)
    WEIGHTS.write_text("".join(f"{s}\t{w}\n" for s, w in weights.items()), encoding="utf-8")
    print(f"{len(weights)} weights from {len(lessons)} replies")


if __name__ == "__main__":
    main()
