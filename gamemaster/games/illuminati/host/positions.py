"""Positions as TOML: taking over a game in progress, and printing one."""

import json
import re
import tomllib
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gamemaster.api import Chance, Names, Refusal, Step, announce
from gamemaster.api.names import squeeze
from gamemaster.games.illuminati.components import (
    ARROWS,
    CARDS,
    COMPASS,
    EFFECT,
    GROUPS,
    ILLUMINATI,
    SPECIAL_GOALS,
    SPECIALS,
    Arrow,
    label,
    names_of,
)
from gamemaster.games.illuminati.components.layout import Illegal, Link, lay_out
from gamemaster.games.illuminati.orders import Place
from gamemaster.games.illuminati.rules import actions, money, structures
from gamemaster.games.illuminati.state import Dossier, IlluminatiOptions, Player, State, Turn
from gamemaster.kit.cards import without
from gamemaster.orders.words import plain

_Count = Annotated[int, Field(ge=0, le=1_000_000)]
_Roll = Annotated[list[Annotated[int, Field(ge=1, le=6)]], Field(min_length=2, max_length=2)]
_APOSTROPHE = re.compile(r"(?<=\w)\u2019(?=\w)")  # made straight, it could end a string
_ILLUMINATI = names_of("an Illuminati", ILLUMINATI)
_GOALS = names_of("an Illuminati with a goal of its own", SPECIAL_GOALS)
_GROUPS = names_of("a group", GROUPS)
_SPECIALS = names_of("a special", EFFECT)
_MASTERS = names_of("an Illuminati or a group", ILLUMINATI + GROUPS)
_DECK = names_of("a group or a special", (*GROUPS, *EFFECT))


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class _Group(_Table):
    card: str
    master: str
    arrow: str
    money: _Count = 0


class _Seat(_Table):
    illuminati: str
    money: _Count = 0
    goal: str = ""
    specials: list[str] = []
    groups: list[_Group] = []
    kills: _Count = 0
    turns: _Count = 0
    out: bool = False


class _Position(_Table):
    game: str
    turn: str
    seat: list[_Seat]
    order: list[str] = []
    uncontrolled: list[str] = []
    dead: list[str] = []
    discards: list[str] = []
    deck: list[str] = []
    rolls: list[_Roll] = []


def load(
    text: str, names: Sequence[str], options: IlluminatiOptions, chance: Chance
) -> Step[State]:
    """The game at the `act` prompt of the position's turn. Raises Refusal if it is impossible."""
    position = _parse(text)
    if len(position.seat) != len(names):
        raise Refusal(f"the position has {len(position.seat)} seats, for {len(names)} players")
    box = _Box()
    players, dossiers = zip(*(_seat(seat, box) for seat in position.seat), strict=True)
    seats = [player.illuminati for player in players]
    order = [_seat_named(name, seats, "order") for name in position.order]
    if order and sorted(order) != list(range(len(seats))):
        raise Refusal("order must name each seat's Illuminati once")
    on_turn = _seat_named(position.turn, seats, "turn")
    state = State(
        names=tuple(names),
        players=players,
        dossiers=dossiers,
        order=tuple(order or range(len(seats))),
        turn=Turn(on_turn, 1 + sum(player.turns for player in players), prompt=1),
        serial=1,
        uncontrolled=box.take(position.uncontrolled, _GROUPS, "uncontrolled"),
        dead=box.take(position.dead, _GROUPS, "dead"),
        discards=box.take(position.discards, _SPECIALS, "discards"),
        deck=box.take(position.deck, _DECK, "deck") + chance.shuffled(box.rest()),
        stacked=bool(position.deck),
        rolls=tuple((first, second) for first, second in position.rolls),
        two_succeeds=options.two_succeeds,
        edition=options.edition,
        issued=sum(sum(dossier.money.values()) for dossier in dossiers),
    )
    check_position(state)
    began = announce("turn_began", seat=on_turn, number=state.turn.number)
    return Step(money.publish(state), (announce("seated", order=state.order), began))


def has_fixed_dice(state: State) -> bool:
    """Whether a position laid down rolls or cards to come."""
    return bool(state.rolls) or state.stacked


def reshuffle(state: State, chance: Chance) -> State:
    """Shuffle the deck, and forget what a position laid down."""
    return state.but(deck=chance.shuffled(state.deck), rolls=(), stacked=False)


def _lowered(value: Any) -> Any:
    if isinstance(value, dict):
        if len({key.lower() for key in value}) < len(value):
            raise Refusal(f"a key is given twice, in different letter case: {', '.join(value)}")
        return {key.lower(): _lowered(inner) for key, inner in value.items()}
    return [_lowered(inner) for inner in value] if isinstance(value, list) else value


def _parse(text: str) -> _Position:
    lines = [plain(_APOSTROPHE.sub("", line)) for line in text.splitlines()]
    try:
        data = _lowered(tomllib.loads("\n".join(lines)))
        if squeeze(str(data.get("game", "illuminati"))) != "illuminati":
            raise Refusal(f"this is a position of {data['game']}, not of illuminati")
        return _Position.model_validate(data)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        at = re.search(r"at line (\d+)", str(error))
        quoted = f": {lines[int(at[1]) - 1][:80]}" if at else ""
        raise Refusal(f"the position is not TOML: {error}{quoted}") from None
    except ValidationError as error:
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        where = " ".join(str(p + 1) if isinstance(p, int) else p for p in fault["loc"])
        causes = {"extra_forbidden": "there is no such key", "missing": "this key is missing"}
        why = causes.get(fault["type"], f"{fault['msg']}, and it is {fault['input']!r}")
        raise Refusal(f"{where}: {why}") from None


def _code(name: str, known: Names, where: str) -> str:
    key = squeeze(name.strip().lower().removeprefix("the "))
    if found := known.exactly(key):
        return found[0]
    hint = "".join(f" Did you mean {known.usual(near)}?" for _, near in known.near(key)[:1])
    raise Refusal(f'{where}: "{name}" is not {known.noun}.{hint}')


def _seat_named(name: str, seats: list[str], where: str) -> int:
    code = _code(name, _ILLUMINATI, where)
    if code not in seats:
        raise Refusal(f"{where}: {code} has no seat; the seats are {', '.join(seats)}")
    return seats.index(code)


class _Box:
    """The cards of the game, each of which can be taken once."""

    def __init__(self) -> None:
        self._left = ILLUMINATI + GROUPS + SPECIALS
        self._went: dict[str, str] = {}

    def take(self, names: Sequence[str], known: Names, where: str) -> tuple[str, ...]:
        codes = tuple(_code(name, known, where) for name in names)
        for code in codes:
            if code not in self._left:
                often = "twice" if SPECIALS.count(code) < 2 else "more often than the box has it"
                places = f"in {self._went[code]} and in {where}"
                raise Refusal(f"{label(code)} is used {often}: {places}")
            self._left, self._went[code] = without(self._left, code), where
        return codes

    def rest(self) -> list[str]:
        return [code for code in self._left if code not in ILLUMINATI]


def _arrow(word: str, where: str) -> Arrow:
    for arrow in ARROWS:
        if word.strip().lower() in (arrow.lower(), COMPASS[arrow]):
            return arrow
    raise Refusal(f'{where}: the arrow "{word}" is not N, E, S or W')


def _seat(seat: _Seat, box: _Box) -> tuple[Player, Dossier]:
    (root,) = box.take([seat.illuminati], _ILLUMINATI, "a seat's illuminati")
    where = f"the groups of {root}"
    cards = box.take([group.card for group in seat.groups], _GROUPS, where)
    links, sums = [], {root: seat.money}
    for card, group in zip(cards, seat.groups, strict=True):
        master = _code(group.master, _MASTERS, f"the master of {card}")
        if master not in (root, *cards):
            raise Refusal(f"the master of {card} is {master}, which is not among {where}")
        links.append(Link(card, master, _arrow(group.arrow, card)))
        sums[card] = group.money
    try:
        layout = lay_out(root, tuple(links))
    except Illegal as illegal:
        raise Refusal(f"{where}: {illegal.reason}") from None
    if seat.goal and root in SPECIAL_GOALS:
        raise Refusal(f"{root} has a goal of its own; only the UFOs choose one")
    if seat.out and (seat.money or seat.specials or seat.groups):
        raise Refusal(f"{root} is out, and so can hold no money, specials or groups")
    dossier = Dossier(
        money={card: amount for card, amount in sums.items() if amount},
        specials=box.take(seat.specials, _SPECIALS, f"the specials of {root}"),
        goal=_code(seat.goal, _GOALS, f"the goal of {root}") if seat.goal else "",
    )
    return Player(root, layout.links, seat.kills, seat.turns, not seat.out), dossier


def check_position(state: State) -> None:
    """Refuse seats that play could not go on from. `load` has checked the cards."""
    if len(state.playing) < 2:
        raise Refusal("a position needs two players who are still in")
    for seat, player in enumerate(state.players):
        if seat == state.turn.seat and not player.playing:
            raise Refusal(f"turn: {player.illuminati} is out")
        if structures.is_finished(state, seat):
            reason = f"has no group after {player.turns} turns, and so would be out"
            raise Refusal(f"{player.illuminati} {reason}")


def _left_out(state: State) -> list[str]:
    pending = {
        "the pending attack": state.attack,
        f"the placement of {state.capture.card if state.capture else ''}": state.capture,
        "the actions taken in this turn": not state.turn.untouched,
        "plans": any(d.plan or d.next_turn for d in state.dossiers),
        "standing orders": any(d.standing for d in state.dossiers),
        "trades and offers": state.book,
        "permissions": state.permits,
        "that the game is over": state.winners is not None,
    }
    return [what for what, there in pending.items() if there]


def write(state: State) -> str:
    """The whole position, secrets included."""
    lines = [f"# Not part of a position, and left out: {what}." for what in _left_out(state)]
    if state.capture:
        state = actions.place(state, state.turn.seat, Place(state.capture.card)).state
    roots = [player.illuminati for player in state.players]
    in_seat_order = state.order == tuple(range(len(roots)))
    lines += _keys(
        game="illuminati",
        turn=roots[state.turn.seat],
        order=None if in_seat_order else [roots[seat] for seat in state.order],
        uncontrolled=state.uncontrolled,
        dead=state.dead,
        discards=[label(card) for card in state.discards],
        deck=[label(card) for card in state.deck],
        rolls=state.rolls or None,
    )
    for seat, (player, dossier) in enumerate(zip(state.players, state.dossiers, strict=True)):
        lines += ["", "[[seat]]"]
        lines += _keys(
            illuminati=player.illuminati,
            out=not player.playing or None,
            money=state.money(seat),
            goal=dossier.goal or None,
            specials=[CARDS[card].name for card in dossier.specials],
            kills=player.kills,
            turns=player.turns,
        )
        groups = (
            _keys(**link._asdict(), money=state.money(seat, link.card)) for link in player.links
        )
        rows = "".join(f"\n  {{ {', '.join(keys)} }}," for keys in groups)
        lines.append(f"groups = [{rows}\n]" if rows else "groups = []")
    return "\n".join(lines) + "\n"


def _keys(**values: object) -> list[str]:
    return [f"{key} = {json.dumps(value)}" for key, value in values.items() if value is not None]
