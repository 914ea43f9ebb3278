"""Reading a response, with its conditions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from lark import Token, Tree

from gamemaster.api import Line, Refusal
from gamemaster.games.illuminati.check.words import attitude_of, rival_of, seat_of, signed
from gamemaster.games.illuminati.orders import (
    HIGHEST,
    LOWEST,
    Attitude,
    Clause,
    Condition,
    Response,
    wording,
)
from gamemaster.games.illuminati.rules.attacks.conditions import named
from gamemaster.games.illuminati.state import State

Part = Literal["attacker", "defender", "other"]
_NATURAL: dict[Part, Attitude] = {"attacker": "for", "defender": "against", "other": "neutral"}
_HIGHEST_ROLL = 12
_IMPLIED: dict[str, Attitude] = {"staying_out": "neutral", "to_stop": "against"}


@dataclass(slots=True)
class _Said:
    """What the lines have said so far, and where."""

    attitude: Attitude | None = None
    spends: list[tuple[str, int, Line]] = field(default_factory=list)
    numbers: dict[str, tuple[int, Line]] = field(default_factory=dict)  # limit, max and min


def read_response(
    view: State, lines: Sequence[Line], part: Part, group: str = "", target: str = ""
) -> Response:
    """One response from all its lines. `group` is the sender's own card in the fight."""
    so_far = _Said()
    for line in lines:
        for token in (token for token in line.tokens("GROUP") if token != target):
            raise Refusal(f"This response is not to an attack on {token}.", line, token)
        if line.kind in ("reply", "outlay"):
            _read_reply(view, line, so_far)
    attitude = so_far.attitude or _NATURAL[part]
    if part == "attacker" and attitude == "against":
        raise Refusal("You cannot be against your own attack. Write Call off to end it.", lines[0])
    tests = [c for line in lines for p in line.parts("condition") for c in [_condition(view, p)]]
    clauses = [
        (clause, line)
        for line in lines
        if line.kind in ("clause", "every")
        for clause in _clauses(view, line, set(named(tests)))
    ]
    for clause, line in clauses:
        _check_side(clause, line, attitude, part)
    if not (so_far.spends or clauses) and attitude != "neutral":
        _pledge_the_cap(so_far)
    _check_spends(view, so_far, attitude, group if attitude == _NATURAL[part] else "")
    numbers = {name: value for name, (value, _) in so_far.numbers.items()}
    response = Response(
        attitude,
        tuple((card, amount) for card, amount, _ in so_far.spends if amount),
        numbers.get("limit"),
        numbers.get("max", HIGHEST),
        numbers.get("min", LOWEST),
        tuple(clause for clause, _ in clauses),
    )
    _check_numbers(so_far, response)
    return _with_call_off(view, response, [ln for ln in lines if ln.kind == "call_off"], part)


def _pledge_the_cap(so_far: _Said) -> None:
    """With no other sum, "at most 9" is the pledge. "Limit 9" only ever caps."""
    amount, line = so_far.numbers.get("limit", (0, None))
    words = line.text.lower() if line else ""
    if line and (line.parts("limit") or "spend" in words) and "limit" not in words:
        so_far.spends.append(("", amount, line))
        del so_far.numbers["limit"]


def _read_reply(view: State, line: Line, so_far: _Said) -> None:
    for party in line.parts("party"):
        (token,) = party.tokens("SEAT", "WE")
        if seat_of(view, line, token) != view.me:
            raise Refusal(f"You answer for {view.title(view.my_seat)} alone.", line, token)
    said: list[tuple[Attitude, Token | None]] = [
        (attitude_of(token), token) for token in line.tokens("ATTITUDE")
    ]
    said += [(_IMPLIED[phrase.kind], None) for phrase in line.parts(*_IMPLIED)]
    for attitude, word in said:
        if so_far.attitude not in (None, attitude):
            raise Refusal(
                f"This response is already {str(so_far.attitude).upper()}, and has one attitude. "
                "If a standing order is above it, put that last.",
                line,
                word,
            )
        so_far.attitude = attitude
    for spend in [line] if line.kind == "outlay" else line.parts("spend"):
        source = "".join(spend.values("CARD"))
        if any(card == source and earlier is line for card, _, earlier in so_far.spends):
            reason = "This gives two sums. Write the one that you mean."
            raise Refusal(reason, line, spend.token("NUMBER"))
        so_far.spends.append((source, spend.numbers()[0], line))
    for name, token in _bounds(line):
        if name in so_far.numbers:
            raise Refusal(f"This response already has a {name}. Give one.", line, token)
        if name != "limit" and not 1 <= int(token) <= HIGHEST:
            reason = f"{name.upper()} is the roll at which your money stops, from 1 to 10."
            raise Refusal(f'{reason} To cap the money, write "Limit {token}".', line, token)
        so_far.numbers[name] = int(token), line


def _bounds(line: Line) -> Iterator[tuple[str, Token]]:
    """Each "limit" on money, and each "max" or "min" roll, with its figure."""
    for given in line.parts("limit", "stop", "stops"):
        words, as_roll = given.values("STOP") or ["limit"], given.tokens("ALLOWED")
        is_money = given.kind == "limit" or given.part("unit") or given.tokens("MONEY")
        for word, token in zip(words, given.tokens("NUMBER"), strict=True):
            past_the_dice = word == "maximum" and int(token) > _HIGHEST_ROLL and not as_roll
            if not (is_money or past_the_dice):
                yield word[:3], token
            elif word.startswith("min") or "roll" in as_roll:
                reason = 'Give a roll without MB, as in "Min 4", and money as "Spend" or "Limit".'
                raise Refusal(reason, line, token)
            else:
                yield "limit", token


def without_effect(lines: Sequence[Line], response: Response) -> list[str]:
    """What these lines say that changes nothing, and so is not in the response's own words."""
    sums = [
        spend for line in lines for spend in line.parts("spend", "outlay") if spend.number() == 0
    ]
    found = [" from ".join(["spend 0 MB", *spend.values("CARD")]) for spend in sums]
    shown = wording.stops(response)
    for name, token in (bound for line in lines for bound in _bounds(line)):
        if name != "limit" and f"{name} {token}" not in shown:
            found.append(f"{name} {token} (a roll, not money; it changes nothing)")
        elif name == "limit" and not (response.base or response.clauses or sums):
            found.append('nothing is pledged without "Spend"')
    return found


def _check_spends(view: State, so_far: _Said, attitude: Attitude, group: str) -> None:
    root = view.players[view.my_seat].illuminati
    for card, amount, line in so_far.spends:
        if amount and attitude == "neutral":
            reason = f'A NEUTRAL spends nothing. Name a side: "For {amount}" or "Against {amount}".'
            raise Refusal(reason, line)
        if card not in ("", root, group):
            payers = " or ".join(dict.fromkeys(filter(None, [group, root])))
            token = next(token for token in line.tokens("CARD") if token == card)
            raise Refusal(f"Here you can spend only from {payers}.", line, token)


def _check_numbers(so_far: _Said, response: Response) -> None:
    if response.limit is not None and response.base > response.limit:
        reason = f"You spend {response.base}, which is above your limit of {response.limit}."
        raise Refusal(reason, so_far.numbers["limit"][1])
    for name, default, side in (("max", HIGHEST, "for"), ("min", LOWEST, "against")):
        if name not in so_far.numbers or so_far.numbers[name][0] == default:
            continue
        line = so_far.numbers[name][1]
        if response.attitude == "neutral":
            raise Refusal("A NEUTRAL always has MAX 10 and MIN 2. Say FOR or AGAINST.", line)
        if response.attitude != side and not {"max", "min"} <= set(so_far.numbers):
            raise Refusal("MAX is where money FOR stops, and MIN where money AGAINST does.", line)


def _check_side(clause: Clause, line: Line, attitude: Attitude, part: Part) -> None:
    if clause.side == "neutral":
        raise Refusal("Money goes FOR or AGAINST. To pledge less, write a minus sign.", line)
    if attitude == "neutral" and not clause.side:
        reason = 'Say For or Against on a line above, or name the side here, as in "5 against".'
        raise Refusal(reason, line)
    if part == "attacker" and clause.side == "against":
        raise Refusal("The attacker's money can only go FOR.", line)
    if attitude != "neutral" and clause.side not in (None, attitude):
        reason = f"You are {attitude.upper()}. To let conditions choose your side, write Neutral."
        raise Refusal(reason, line)


def _with_call_off(view: State, response: Response, lines: list[Line], part: Part) -> Response:
    tests = []
    for line in lines:
        if part != "attacker":
            raise Refusal("Only the attacker can call an attack off.", line)
        if response.base:
            reason = "A conditional call-off needs a base of 0. Pledge with conditions instead."
            raise Refusal(reason, line)
        tests.append(_condition(view, line.parts("condition")[0]))
        if line.parts("not", "is_not") or set(map(attitude_of, line.values("ATTITUDE"))) != {
            "neutral"
        }:
            raise Refusal("A call-off may test only for NEUTRAL: not FOR, AGAINST or NOT.", line)
    return replace(response, call_off=_joined("or", tests)) if tests else response


def _joined(op: Literal["and", "or"], tests: list[Condition]) -> Condition:
    return Condition(op, tuple(tests)) if tests[1:] else tests[0]


def _condition(view: State, line: Line) -> Condition:
    if line.kind in ("is", "is_not"):
        seats = [rival_of(view, line, token) for token in line.tokens("SEAT")]
        sides = [attitude_of(word) for word in line.values("ATTITUDE")]
        each = [_joined("or", [Condition("is", (), s, side) for side in sides]) for s in seats]
        test = _joined("and", each)
        return test if line.kind == "is" else Condition("not", (test,))
    below = (Line(line.text, child) for child in line.tree.children if isinstance(child, Tree))
    parts = tuple(_condition(view, child) for child in below)
    if line.kind == "condition":
        return parts[0]
    return Condition(
        "not" if line.kind == "not" else "or" if line.kind == "any_of" else "and", parts
    )


def _clauses(view: State, line: Line, already_named: set[int]) -> list[Clause]:
    effects: list[int | Attitude] = [
        attitude_of(child) if isinstance(child, Token) else signed(Line(line.text, child))
        for child in line.tree.children
        if isinstance(child, Token) or child.data == "amount"
    ]
    if line.kind == "every":
        counted, effects = effects[0], effects[1:]
        assert isinstance(counted, str)
        seats = sorted(
            set(view.rivals(view.my_seat)) - (already_named if line.part("other") else set())
        )
        tests = tuple(Condition("is", seat=seat, attitude=counted) for seat in seats)
        amount, side, rest = _first_effect(line, effects)
        if rest:
            raise Refusal('Give "For every" one sum, and the next a line of its own.', line)
        return [Clause(tests, amount, side, every=True)]
    test = _condition(view, line.parts("condition")[0])
    clauses = []
    while True:
        amount, side, effects = _first_effect(line, effects)
        clauses.append(Clause((test,), amount, side))
        if not effects:
            return clauses
        # "If the UFOs are AGAINST -3, FOR +6" goes on about the same player.
        if test.op != "is" or not isinstance(effects[0], str):
            raise Refusal('Give each sum its own "If", on a line of its own.', line)
        test, effects = replace(test, attitude=effects[0]), effects[1:]


def _first_effect(
    line: Line, effects: list[int | Attitude]
) -> tuple[int, Attitude | None, list[int | Attitude]]:
    match effects:
        case [str() as side, int() as amount]:
            return amount, side, []
        case [int() as amount, str(), int(), *_]:
            return amount, None, effects[1:]
        case [int() as amount, str() as side, *rest]:
            return amount, side, rest
        case [int() as amount, *rest]:
            return amount, None, rest
    raise Refusal('Say how much, as in "If Gnomes are FOR, +5".', line)
