"""Reading a whole mail."""

from collections.abc import Sequence

from gamemaster.api import Line, Reading, Refusal, Seat
from gamemaster.games.time_risk.check.lines import check_squares, read_actions, read_list
from gamemaster.games.time_risk.check.lookahead import Lookahead
from gamemaster.games.time_risk.orders import (
    PHASES,
    Add,
    Counterattack,
    Deploy,
    Guard,
    Orders,
    write,
)
from gamemaster.games.time_risk.state import LONGEST_LIST, State
from gamemaster.kit.reading import Questions, check_pause, noting_replacement

_GROUPS = {"sides": "Sides", "corners": "Corners", "everything": "all"}
_STANDING = ("guard", "counter")
_QUESTIONS = Questions(fact="topic", topic=lambda line: line.values("TOPIC", "SQUARE")[0])


def read(view: State, lines: Sequence[Line]) -> Reading[Orders]:
    """Questions, standing orders, and the deployment or the turn."""
    for line in lines:
        check_squares(line)
    return _QUESTIONS.read(view, lines, _read_orders)


def _read_orders(view: State, me: Seat, lines: Sequence[Line]) -> Reading[Orders]:
    standing = [line for line in lines if line.kind in _STANDING]
    orders = [_read_standing(line) for line in standing]
    echo = [noting_replacement(write([one]), standing, place) for place, one in enumerate(orders)]
    answer = [line for line in lines if line.kind not in _STANDING]
    if not answer:
        return Reading(orders, echo)
    if view.over:
        raise Refusal("The game is over.", answer[0])
    more, said = _read_deployment(view, me, answer) if view.deploying else _read_turn(view, answer)
    return Reading([*orders, *more], echo + said, [view.prompt_id])


def _read_standing(line: Line) -> Guard | Counterattack:
    if line.kind == "counter":
        return Counterattack(line.numbers()[0])
    places = (_GROUPS.get(word, word) for word in line.values("SQUARE", "GROUP"))
    return Guard(tuple(dict.fromkeys(places)))


def _read_deployment(view: State, me: Seat, lines: Sequence[Line]) -> tuple[Orders, list[str]]:
    squares: tuple[str, ...] = ()
    for line in lines:
        if line.kind not in ("deploy", "sit_out", "done"):
            raise Refusal("The armies are not on the board yet. Write: Deploy b2 x4 e2 x3", line)
        squares += tuple(read_list(line, LONGEST_LIST - len(squares)))
    earlier = view.generals[me].deployment
    if earlier and all(line.kind == "done" for line in lines):
        squares = earlier
    said = write([Deploy(squares)]) if squares else "Deploy nothing: all go to one random square"
    said += " (your new list)" * (earlier not in (None, squares))
    idle = (f"Adds nothing to the list: {line.text}" for line in lines if line.kind != "deploy")
    return [Deploy(squares)], [said, *idle] if squares or len(lines) > 1 else [said]


def _read_turn(view: State, lines: Sequence[Line]) -> tuple[Orders, list[str]]:
    for line in lines:
        if line.kind == "deploy":
            reason = "The deployment is over. Write Attack c2 c1, Move 2 c2 c1 or Add 2 c1."
            raise Refusal(reason, line)
    if view.me != view.active:
        now = f"It is {view.names[view.active]}'s turn"
        raise Refusal(f"{now}. Until yours, only Guard, Counter and Show.", lines[0])
    pause = next((line for line in lines if line.kind == "pause"), None)
    dropped: list[Line] = []
    if pause:
        before, after = lines[: lines.index(pause)], lines[lines.index(pause) + 1 :]
        lines = [line for line in before if line.kind.startswith("attack")]
        dropped = [*(line for line in before if line not in lines), *after]
        check_pause(pause, "an Attack", paused=view.paused, acted=bool(lines))

    acts = [line for line in lines if line.kind not in ("sit_out", "done")]
    pairs = [(order, line) for line in acts for order in read_actions(line)]
    pairs.sort(key=lambda pair: PHASES[type(pair[0])])
    passes = any(line.kind == "sit_out" for line in lines)
    lookahead, echo = Lookahead(view), list[str]()
    for order, line in pairs:
        if passes and not isinstance(order, Add):
            raise Refusal("Pass means doing nothing but reinforce. Leave out Pass, or this.", line)
        remark = lookahead.remark(order, line)
        echo.append(f"{write([order])} ({remark})" if remark else write([order]))
    turn = [order for order, _ in pairs]
    if pause:
        echo.append("Pause: you will be asked again")
        return [*turn, "Pause"], echo + [f"Dropped because of Pause: {d.text}" for d in dropped]
    if not any(isinstance(order, Add) and order.count is None for order in turn):
        echo.append("End the turn, placing any new armies left over automatically")
    elif len(acts) < len(lines):
        echo.append("End the turn")
    return turn or ["Pass"], echo
