"""Reading a whole mail."""

from collections.abc import Sequence

from gamemaster.api import Line, Reading, Refusal, Seat
from gamemaster.games.opus_dei.check.lines import read_play
from gamemaster.games.opus_dei.check.lookahead import Lookahead
from gamemaster.games.opus_dei.orders import Keep, Order, Orders, Take, write
from gamemaster.games.opus_dei.state import WORTHS, State
from gamemaster.kit.reading import Questions, check_pause, noting_replacement

_NOT_ORDERS = {
    "draw": "You draw without asking, as each turn starts. Leave this line out.",
    "discard": "You discard only when you must. List the cards that you want most after Keep.",
}


def read(view: State, lines: Sequence[Line]) -> Reading[Orders]:
    """Questions, standing orders and the turn, each checked against the view."""
    return Questions(fact="topic", echo="Show card").read(view, lines, _read_orders)


def _read_orders(view: State, me: Seat, lines: Sequence[Line]) -> Reading[Orders]:
    """Standing orders come first, so that KEEP governs the plays beside it."""
    orders, echo, turn = list[Order](), list[str](), list[Line]()
    for number, line in enumerate(lines):
        if reason := _NOT_ORDERS.get(line.kind):
            raise Refusal(reason, line)
        if line.kind == "keep":
            orders.append(keep := Keep(tuple(dict.fromkeys(line.values("CARD")))))
            view = view.changing(me, keep=keep.cards)
            meaning = "" if keep.cards else ": give up the oldest card first"
        elif line.kind == "take":
            orders.append(take := _read_take(line))
            meaning = ", from your next turn"
            if take.least is not None:
                meaning += ": create the front human unasked if it is worth that or more"
        else:
            turn.append(line)
            continue
        echo.append(noting_replacement(write(orders[-1:], view) + meaning, lines, number))
    if not turn:
        return Reading(orders, echo)
    plays, said = _read_turn(view, turn)
    return Reading([*orders, *plays], echo + said, [view.prompt_id])


def _read_take(line: Line) -> Take:
    if (number := line.number()) is None:
        return Take(None)
    if (least := -number if line.tokens("MINUS") else number) not in WORTHS:
        reason = "Humans are worth -4 to 5. Write such a number, or Take off."
        raise Refusal(reason, line, line.token("NUMBER"))
    return Take(least)


def _read_turn(view: State, lines: Sequence[Line]) -> tuple[Orders, list[str]]:
    if view.over or view.me != view.active:
        now = "The game is over" if view.over else f"It is {view.names[view.active]}'s turn"
        raise Refusal(f"{now}. Out of turn you can send only Keep, Take and Show card.", lines[0])
    lookahead, plays, echo = Lookahead(view), list[Order](), list[str]()
    ending = None
    for number, line in enumerate(lines):
        if line.kind == "pause" and not ending:
            check_pause(line, "a Play", paused=view.paused, acted=bool(plays))
            dropped = (f"Dropped, for it follows Pause: {one.text}" for one in lines[number + 1 :])
            return [*plays, "Pause"], [*echo, "Pause: you will be asked again", *dropped]
        if line.kind == "create":
            lookahead.create(ending := line)
        elif ending:
            reason = f'"{ending.text}" ends your turn, so nothing may follow it. Put it last.'
            raise Refusal(reason, line)
        else:
            plays.append(play := read_play(view, line))
            echo.append(lookahead.play(play, line))
    return [*plays, "Create"], [*echo, lookahead.create(None)]
