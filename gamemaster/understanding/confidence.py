"""How likely each reading of a mail, or each answer to a question, is to be the right one.

benchmarks/learn_weights.py learns the weights from labelled replies.
"""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights.tsv")
SCALE = 100  # whole numbers add up alike on every machine


@cache
def _weights(path: Path) -> dict[str, int]:
    rows = (line.split("\t") for line in path.read_text(encoding="utf-8").splitlines())
    return {sign: int(weight) for sign, weight in rows}


def score(signs: Counter[str], path: Path = WEIGHTS) -> int:
    """The sum of their weights."""
    weights = _weights(path)
    return sum(weights.get(sign, 0) * n for sign, n in signs.items())


def chances(readings: Sequence[Counter[str]], path: Path = WEIGHTS) -> list[float]:
    """They add up to less than 1. What is left is the chance that none of them is right."""
    scores = [score(each, path) for each in readings]
    top = max([0, *scores])
    *odds, of_none = (math.exp((each - top) / SCALE) for each in [*scores, 0])
    return [each / (sum(odds) + of_none) for each in odds]
