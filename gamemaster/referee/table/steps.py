"""What playing a game and checking its record must agree on: events, the seed, the first step."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.metadata import version
from typing import Any

from gamemaster.api import Chance, Event, Refusal, Step
from gamemaster.games.registry import AnyGame
from gamemaster.store.tables import StepRow


@cache
def release() -> str:
    """This release's number. Another may have corrected a rule, and so replay differently."""
    return version("gamemaster")


def stored_event(event: Event) -> dict[str, Any]:
    audience = None if event.audience is None else sorted(event.audience)
    return {"kind": event.kind, "facts": dict(event.facts), "audience": audience}


def loaded_event(stored: Mapping[str, Any]) -> Event:
    audience = stored["audience"]
    return Event(stored["kind"], stored["facts"], None if audience is None else frozenset(audience))


def events_of(run: Iterable[StepRow]) -> list[Event]:
    return [loaded_event(event) for step in run for event in step.events]


def commitment(secret: str) -> str:
    """What the first letter promises about the secret seed."""
    return hashlib.sha256(secret.encode()).hexdigest()


def dice_seed(secret: str, luck: Sequence[str]) -> str:
    """The secret, with what the players added after it was fixed."""
    return "\n".join([secret, *luck])


def opening_step(
    game: AnyGame,
    names: Sequence[str],
    options: Mapping[str, Any],
    position: str | None,
    chance: Chance,
) -> Step[Any]:
    """The deal, or the position that the game takes over from."""
    settings = game.spec.options.model_validate(options)
    if position is None:
        return game.start(names, settings, chance)
    step = game.load_position(position, names, settings, chance)
    try:
        game.prompts(step.state)
        for seat, _ in zip(range(len(names)), game.roles(step.state), strict=True):
            game.examples(game.view(step.state, seat))
    except (LookupError, ValueError, AssertionError) as error:
        raise Refusal(f"its parts do not fit together ({error!r})") from error
    return step


def rewound(game: AnyGame, old: Any, names: Sequence[str], chance: Chance) -> Any:
    """An earlier state as a rollback brings it back: today's players, unseen cards reshuffled."""
    for seat, name in enumerate(names):
        old = game.rename(old, seat, name)
    return game.reshuffle(old, chance)
