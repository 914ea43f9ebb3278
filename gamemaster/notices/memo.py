"""Keeping the dear parts of letters and pages, while what they were made from is unchanged."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import TypeVar, cast

Made = TypeVar("Made")


class Memo:
    """For one thread. Beyond `most`, what was used longest ago is dropped."""

    def __init__(self, most: int = 600) -> None:
        self._most = most
        self._kept: OrderedDict[Hashable, tuple[object, object]] = OrderedDict()

    def get(self, key: Hashable, made_from: object, make: Callable[[], Made]) -> Made:
        """`made_from` must hold no secret of a rival's, or a slow answer would betray a change."""
        if key not in self._kept or self._kept[key][0] != made_from:
            self._kept[key] = made_from, make()
        self._kept.move_to_end(key)
        if len(self._kept) > self._most:
            self._kept.popitem(last=False)
        return cast(Made, self._kept[key][1])
