"""How likely each legal reading is to be the one that was meant.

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
def _weights() -> dict[str, int]:
    rows = (line.split("\t") for line in WEIGHTS.read_text(encoding="utf-8").splitlines())
    return {sign: int(weight) for sign, weight in rows}


def chances(readings: Sequence[Counter[str]]) -> list[float]:
    """They add up to less than 1. What is left is the chance that none of them is right."""
    scores = [sum(_weights().get(sign, 0) * n for sign, n in each.items()) for each in readings]
    top = max([0, *scores])
    *odds, of_none = (math.exp((score - top) / SCALE) for score in [*scores, 0])
    return [each / (sum(odds) + of_none) for each in odds]
