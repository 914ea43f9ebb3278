"""The contract for a game whose functions lie in modules of the usual names, as ours all do.

Each protocol lists what one module must define, and mypy holds the modules to it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from gamemaster import api, kit
from gamemaster.api import Chance, Line, Prompt, Reading, Result, Seat, Standing, Step, Suggestion
from gamemaster.api.phrasing import Phrasing

State = TypeVar("State", bound=api.Seated)
Orders = TypeVar("Orders")
# A protocol that only takes a type in must say so.
StateIn = TypeVar("StateIn", contravariant=True)
OrdersIn = TypeVar("OrdersIn", contravariant=True)


class CheckModule(Protocol[StateIn, Orders]):
    def read(self, view: StateIn, lines: Sequence[Line]) -> Reading[Orders]: ...


class DisplayModule(Protocol[StateIn]):
    @property
    def LORE(self) -> Mapping[str, Any]: ...  # noqa: N802
    def standings(self, view: StateIn) -> Sequence[Standing]: ...


class ExamplesModule(Protocol[StateIn]):
    def suggestions(self, view: StateIn) -> Sequence[Suggestion]: ...


class HostModule(Protocol[State]):
    def adjust(self, state: State, line: Line) -> Step[State]: ...
    def check_position(self, state: State) -> None: ...


class PhrasingModule(Protocol[StateIn]):
    def phrasing(self, view: StateIn, /) -> Phrasing | None: ...


class RulesModule(Protocol[State, OrdersIn]):
    def start(self, names: Sequence[str], options: Any, chance: Chance) -> Step[State]: ...
    def apply(self, state: State, seat: Seat, orders: OrdersIn, chance: Chance) -> Step[State]: ...
    def prompts(self, state: State) -> Sequence[Prompt]: ...
    def close(self, state: State, prompt: Prompt, chance: Chance) -> Step[State]: ...
    def resign(self, state: State, seat: Seat, chance: Chance) -> Step[State]: ...
    def result(self, state: State) -> Result | None: ...


@dataclass(frozen=True)
class Modules(Generic[State, Orders]):
    check: CheckModule[State, Orders]
    display: DisplayModule[State]
    examples: ExamplesModule[State]
    host: HostModule[State]
    phrasing: PhrasingModule[State]
    rules: RulesModule[State, Orders]


class ModularGame(api.Game[State, State, Orders]):
    """Passes each call on to one of the game's `modules`. Its view is a state too.

    A game adds its `spec`, `view` and `bot`. It may replace `examples`, which are the mails of its
    buttons, and `roles` and `reshuffle`, which suit any `kit.State`.
    """

    modules: Modules[State, Orders]

    def start(self, names: Sequence[str], options: Any, chance: Chance) -> Step[State]:
        return self.modules.rules.start(names, options, chance)

    def apply(self, state: State, seat: Seat, orders: Orders, chance: Chance) -> Step[State]:
        return self.modules.rules.apply(state, seat, orders, chance)

    def prompts(self, state: State) -> Sequence[Prompt]:
        return self.modules.rules.prompts(state)

    def close(self, state: State, prompt: Prompt, chance: Chance) -> Step[State]:
        return self.modules.rules.close(state, prompt, chance)

    def resign(self, state: State, seat: Seat, chance: Chance) -> Step[State]:
        return self.modules.rules.resign(state, seat, chance)

    def result(self, state: State) -> Result | None:
        return self.modules.rules.result(state)

    def check(self, view: State, lines: Sequence[Line]) -> Reading[Orders]:
        return self.modules.check.read(view, lines)

    def examples(self, view: State) -> Sequence[str]:
        return [suggestion.text for suggestion in self.suggestions(view)]

    def suggestions(self, view: State) -> Sequence[Suggestion]:
        return self.modules.examples.suggestions(view)

    def phrasing(self, view: State) -> Phrasing | None:
        return self.modules.phrasing.phrasing(view)

    def standings(self, view: State) -> Sequence[Standing]:
        return self.modules.display.standings(view)

    def lore(self) -> Mapping[str, Any]:
        return self.modules.display.LORE

    def adjust(self, state: State, line: Line) -> Step[State]:
        return self.modules.host.adjust(state, line)

    def check_position(self, state: State) -> None:
        self.modules.host.check_position(state)

    def roles(self, state: Any) -> Sequence[api.Role]:
        return kit.seats.roles(state)

    def reshuffle(self, state: Any, chance: Chance) -> Any:
        return kit.reshuffle(state, chance)
