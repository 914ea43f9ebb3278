"""The buttons and sample replies in letters."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from gamemaster.api import Chance, Suggestion
from gamemaster.games.opus_dei import bot
from gamemaster.games.opus_dei.check.lookahead import unknown_after
from gamemaster.games.opus_dei.components import ACTIONS, human
from gamemaster.games.opus_dei.orders import Keep, Play, Take, write
from gamemaster.games.opus_dei.rules import end_turn, plays
from gamemaster.games.opus_dei.rules.draft import Draft
from gamemaster.games.opus_dei.state import State
from gamemaster.kit.seats import reader_in_play


def suggestions(view: State) -> list[Suggestion]:
    """Whole turns, or out of turn the standing orders."""
    if (me := reader_in_play(view)) is None:
        return []
    if me == view.active:
        return _turns(view)
    held = tuple(dict.fromkeys(view.zeitgeists[me].hand))
    topic = held[-1] if held else "Pot"
    return [
        Suggestion(f"Show card {topic}", f"Explain {topic}"),
        *[Suggestion(write([Keep(held[:2])], view), "Protect your oldest cards")] * bool(held),
        Suggestion(write([Take(4)], view), "Always take a human worth 4 or more, unasked"),
    ]


def _turns(view: State) -> list[Suggestion]:
    """The bot's turn, the best single card that gets somebody else, and no card at all."""
    best, idle = _turn(view, bot.plan(view, Random(0))), _turn(view, [])
    ranked = bot.ranked(view, Chance("suggestion"))
    legal = (_turn(view, [play]) for _, play in ranked if not plays.fault(view, play))
    others = (turn for turn in legal if turn.label not in (best.label, idle.label))
    if best != idle and best.label == idle.label:
        idle = replace(idle, label=f"{idle.label}, and keep your cards")
    return list(dict.fromkeys([best, *islice(others, 1), idle]))


def _turn(view: State, chosen: Sequence[Play]) -> Suggestion:
    """The label says who would be created, unless chance decides that."""
    draft, unknown = Draft(view, Chance("suggestion")), set[str]()
    for play in chosen:
        unknown |= unknown_after(draft.state, play)
        plays.make(draft, play)
    before = draft[view.active].humans
    end_turn(draft)
    label = "End your turn with nobody"
    for name in draft[view.active].humans[len(before) :]:
        label = f"Take {name} ({human(name).worth})"
    if "pot" in unknown:
        label = "Take whoever comes to the front"
    reason = " ".join(_in_words(view, play) for play in chosen) or "Play no card."
    if not unknown & {"pot", "world"}:
        reason += f" Your score is then {draft[view.active].score}."
    return Suggestion(write([*chosen, "Create"], view), label, reason=reason)


def _in_words(view: State, play: Play) -> str:
    card = ACTIONS[play.card]
    if play.human and play.seat is None:
        effect = card.effect.replace("a human in the Pot", "a human").replace("a human", play.human)
        return f"{play.card}: {effect.replace('1 or 2', str(play.steps))}."
    on = "" if play.seat in (None, view.me) else f" on {view.names[plays.target(view, play)]}"
    named = f" ({play.earth or play.human})" if play.earth or play.human else ""
    return f"{play.card}{on}: {card.effect}{named}."
