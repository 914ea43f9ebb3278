"""Model-written phrasings, each played beside its meaning in a twin game."""

from collections import Counter

import pytest

from tests.understanding import twins

SETS = sorted(twins.SETS.iterdir())


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_nothing_is_misread_and_most_is_understood(path):
    scored = [(case, verdict) for case, verdict, _ in twins.scores(path)]
    assert [case["says"] for case, verdict in scored if verdict == twins.MISREAD] == []
    orders = Counter(verdict for case, verdict in scored if isinstance(case.get("means"), str))
    assert orders[twins.AT_ONCE] >= 0.8 * orders.total()
    assert orders[twins.AT_ONCE] + orders[twins.AFTER_YES] >= 0.95 * orders.total()
    asked = [verdict for case, verdict in scored if isinstance(case.get("means"), dict)]
    assert set(asked) <= {twins.HEARD}
