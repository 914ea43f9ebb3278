"""One line read as one order, refusing what could be legal in no position."""

from gamemaster.api import Line, Refusal
from gamemaster.games.time_risk.components import CORNERS, FORMS, KINDS, NEIGHBOURS, UNMARKED
from gamemaster.games.time_risk.orders import Action, Add, Attack, Landing, Move, Swap
from gamemaster.games.time_risk.state import LONGEST_LIST


def check_squares(line: Line) -> None:
    """Every square in the line is on the board."""
    for token in line.tokens("SQUARE", "RUN"):
        if token[:2] not in KINDS or (token.type == "SQUARE" and token not in KINDS):
            board = "They run from a1 to f6, without a1, f1, a6 and f6."
            raise Refusal(f"There is no square {token}. {board}", line, token)


def read_list(line: Line, room: int) -> list[str]:
    """The entries of a deployment list, of which there may be `room`."""
    entries: list[str] = []
    for entry in line.parts("entry", "counted"):
        (token,) = entry.tokens("SQUARE", "RUN")
        square, repeats = token[:2], "".join([token[2:], *entry.values("TIMES", "NUMBER")])
        count = int(repeats.lstrip("x") or 1)
        if square not in UNMARKED:
            reason = f"{square} is a {KINDS[square]}. Deploy on dark and light squares only."
            raise Refusal(reason, line, token)
        if not 1 <= count <= room - len(entries):
            reason = f"A list has at most {LONGEST_LIST} entries, and each repeat is 1 or more."
            raise Refusal(reason, line, token)
        entries += [square] * count
    return entries


def read_actions(line: Line) -> list[Action]:
    """The orders of a turn in one line. Only Add can hold several."""
    match line.kind:
        case "attack" | "attack_from":
            return [_attack(line)]
        case "landing":
            return [_landing(line)]
        case "swap":
            return [_swap(line)]
        case "move" | "move_from":
            return [_move(line)]
        case "route":
            route = " ".join(_route(line))
            raise Refusal(f"Say which you mean: Attack {route}, or Move 1 {route}", line)
        case "add":
            return [Add(_count(s), tuple(s.values("SQUARE"))) for s in line.parts("share")]
    (card,) = line.tokens("BATTLE_CARD")
    reason = f"{card.upper()} is played in a battle. Write: {FORMS[card.upper()]}"
    raise Refusal(reason, line, card)


def _route(line: Line) -> tuple[str, str]:
    source, target = line.tokens("SQUARE")[:: -1 if line.kind.endswith("_from") else 1]
    if target not in NEIGHBOURS[source]:
        reason = f"{target} is not next to {source}, which borders {', '.join(NEIGHBOURS[source])}."
        raise Refusal(reason, line, target)
    return str(source), str(target)


def _move(line: Line) -> Move:
    source, target = _route(line)
    if not line.tokens("NUMBER", "ALL"):
        route = f"{source} {target}"
        raise Refusal(f"Say how many armies: Move 1 {route}, or Move all {route}", line)
    return Move(_count(line), source, target)


def _count(line: Line) -> int | None:
    if line.number() == 0:
        reason = "That is no armies at all. Write 1 or more, or leave it out."
        raise Refusal(reason, line, line.token("NUMBER"))
    return line.number()


def _battle_cards(line: Line) -> tuple[str, ...]:
    tokens = line.tokens("BATTLE_CARD")
    for place, token in enumerate(tokens):
        if token in tokens[:place]:
            raise Refusal(f"One battle can use only one {token.upper()}.", line, token)
    return tuple(token.upper() for token in tokens)


def _attack(line: Line) -> Attack:
    source, target = _route(line)
    for part in line.parts("detachment"):
        (count,) = part.tokens("NUMBER")
        reason = (
            f'Every army on {source} fights. Write "move {count}" to send in so many if you win, '
            'or "until 2" to break off when you are down to 2.'
        )
        raise Refusal(reason, line, count)
    untils, afters = line.parts("until"), line.parts("move_in", "leave")
    for extra in (*untils[1:], *afters[1:]):
        reason = "An attack takes one UNTIL, and one MOVE or LEAVE. Leave this one out."
        raise Refusal(reason, line, extra.token("NUMBER", "ALL"))
    # "To the end" and "move all" hold no number, and sum to 0.
    until = sum(untils[0].numbers()) if untils else 1
    move = afters[0].number() if line.part("move_in") else None
    leave = sum(afters[0].numbers()) if afters and move is None else 1
    return Attack(source, target, until, move, leave, _battle_cards(line))


def _landing(line: Line) -> Landing:
    (shade,), (square,) = line.values("SHADE"), line.tokens("SQUARE")
    if KINDS[square] != shade:
        fitting = ", ".join(at for at, kind in KINDS.items() if kind == shade)
        raise Refusal(f"{square} is not a {shade} square. Choose from {fitting}.", line, square)
    return Landing(shade.upper(), str(square), _battle_cards(line))


def _swap(line: Line) -> Swap:
    *squares, corner = sorted(line.tokens("SQUARE"), key=lambda token: token in CORNERS)
    if corner not in CORNERS or not squares or squares[0] in CORNERS:
        reason = f"SWAP takes one square of yours and one Corner ({', '.join(CORNERS)})."
        raise Refusal(reason, line, corner)
    return Swap(str(squares[0]), str(corner))
