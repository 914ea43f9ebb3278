"""A finished game's record, and checking that its dice were what the seed gave."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy.orm import Session

from gamemaster.api import Chance, Refusal, Step
from gamemaster.games.language import language_of, parse_orders, read_orders
from gamemaster.games.registry import AnyGame, find_game
from gamemaster.notices.voice import TABLE_EVENT
from gamemaster.referee.table.steps import (
    commitment,
    dice_seed,
    opening_step,
    release,
    rewound,
    stored_event,
)
from gamemaster.referee.table.table import Table
from gamemaster.store import games
from gamemaster.store.tables import GameRow

Record = Mapping[str, Any]


class Mismatch(Exception):
    """The record is not what the seed and the orders give."""


@dataclass(frozen=True, slots=True)
class Verified:
    commitment: str
    rolls: int
    shuffles: int
    replayed: bool  # the orders, played again with these dice, gave the same events


def record_of(session: Session, row: GameRow) -> Record:
    """Every step with its orders, events and draws, and the seed. Press is no part of it."""
    steps = list(games.steps(session, row))
    first = find_game(row.kind).restore(steps[0].state, steps[0].version)
    fields = ("number", "notice", "cause", "seat", "text", "undone", "draws")
    return {
        "format": 1,
        "name": row.name,
        "game": row.kind,
        "release": row.release,
        "names": list(first.names),
        "seats_by_lot": row.seats_by_lot,
        "options": row.options,
        "position": row.position,
        "commitment": commitment(row.secret),
        "secret": row.secret,
        "luck": row.luck,
        "steps": [
            {field: getattr(step, field) for field in fields}
            | {"events": [e for e in step.events if not e["kind"].startswith(TABLE_EVENT)]}
            for step in steps
        ],
    }


def finished_record(table: Table) -> Record:
    if not table.over or table.state is None:
        raise Refusal("The record holds every secret, so it is shown once a game is played out.")
    return record_of(table.tx.session, table.row)


def verify(record: Record) -> Verified:
    """Recompute every roll and shuffle; and replay the game, if today's rules can."""
    try:
        if commitment(record["secret"]) != record["commitment"]:
            raise Mismatch("the secret seed does not have the hash that the first letter gave")
        seed = dice_seed(record["secret"], record["luck"])
        kinds = _check_draws(record, seed)
        replayed = record["release"] is not None and _replays(record, seed)
    except (LookupError, TypeError, ValueError, AttributeError, ZeroDivisionError) as error:
        raise Mismatch(f"this is not a whole record of a game ({error!r})") from error
    return Verified(record["commitment"], kinds.count("roll"), kinds.count("shuffle"), replayed)


def _plain(value: Any) -> Any:
    return json.loads(json.dumps(value))


def _dice_for(step: Record, seed: str, before: Chance) -> Chance:
    """A rollback or a restore begins another epoch, so that no known roll comes again."""
    if step["cause"] == "rollback":
        return Chance(seed, before.epoch + 1)
    if step["cause"] == "restore":
        return Chance(seed, int(step["text"]))
    return Chance(seed, before.epoch, before.counter)


def _check_draws(record: Record, seed: str) -> list[str]:
    """Draws must follow one another with no gap, so that none can be skipped or thrown again."""
    chance, kinds = Chance(seed), []
    for step in record["steps"]:
        chance = _dice_for(step, seed, chance)
        for draw in step["draws"]:
            if draw["kind"] == "roll":
                chance.die(draw["size"])
            else:
                chance.shuffled(range(len(draw["outcome"])))
            if (right := _plain(asdict(chance.draws[-1]))) != draw:
                raise Mismatch(
                    f"step {step['notice']}: the record has the {draw['kind']} {draw['outcome']}, "
                    f"but the seed gives {right['outcome']}"
                )
            kinds.append(draw["kind"])
    return kinds


def _replays(record: Record, seed: str) -> bool:
    try:
        _replay(record, seed)
    except Mismatch:
        # Another release may have had a rule, or a reading of an order, that is since corrected.
        if record["release"] == release():
            raise
        return False
    return True


def _replay(record: Record, seed: str) -> None:
    game, chance, state = find_game(record["game"]), Chance(seed), None
    states: dict[int, Any] = {}
    # A game that began before its rules had editions was played by the first.
    first_edition = {"edition": 1} if "edition" in game.spec.options.model_fields else {}
    options = first_edition | record["options"]
    for logged in record["steps"]:
        chance = _dice_for(logged, seed, chance)
        try:
            if logged["cause"] == "start":
                if record["seats_by_lot"]:
                    chance.shuffled(record["names"])  # which are recorded as they were drawn
                step = opening_step(game, record["names"], options, record["position"], chance)
            else:
                step = _again(game, state, states, logged, chance)
        except Refusal as refusal:
            raise Mismatch(
                f"step {logged['notice']}: its orders are not legal: {refusal}"
            ) from None
        again = _plain([[stored_event(e) for e in step.events], [asdict(d) for d in chance.draws]])
        if again != [logged["events"], logged["draws"]]:
            raise Mismatch(f"step {logged['notice']}: its orders and dice give other events")
        state = states[logged["number"]] = step.state


def _again(
    game: AnyGame, state: Any, states: dict[int, Any], logged: Record, chance: Chance
) -> Step[Any]:
    seat, text = logged["seat"], logged["text"]
    match logged["cause"]:
        case "orders":
            reading, _ = read_orders(game, state, game.view(state, seat), text)
            return game.apply(state, seat, reading.orders, chance)
        case "close":
            return game.close(state, {p.id: p for p in game.prompts(state)}[text], chance)
        case "resign":
            return game.resign(state, seat, chance)
        case "rename":
            return Step(game.rename(state, seat, text))
        case "adjust":
            language = language_of(game, state, game.view(state, None), "adjustment")
            return game.adjust(state, parse_orders(language, text)[0])
        case "restore":
            return Step(game.reshuffle(state, chance))
        case "rollback":
            return Step(rewound(game, states[int(text)], state.names, chance))
    return Step(state)
