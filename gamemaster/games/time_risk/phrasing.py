"""How players put their orders in ordinary words."""

from gamemaster.api.phrasing import ALL, DONE, NOTHING, PASS, PLAY, PUT, Form, Phrasing, Slot
from gamemaster.games.time_risk.components import KINDS, NEIGHBOURS
from gamemaster.games.time_risk.state import State

_IDLE = """men|guy|unit|soldier|square|force|new|fresh|of them|stack|man|times|corner|side|lad|bloke
    |ones|legion|troop|dude|boy"""
_PUT = f"{PUT}|deploy|add|reinforce|start|station|go|reinforcement|stack|the other|begin|gets"
_ATTACK = """attack|go get|hit|invade|take|capture|assault|strike|go after|go for|conquer|charge
    |grab|smash|crush|storm|go at|crack at|shot at|take on|raid|seize|fight|throw at
    |finish off|wipe out|kill"""
_MOVE = "move|walk|march|send|shift|bring|advance|retreat|pull|transfer|fortify|slide|push|step"
_REST = f"""{ALL}|whole army|rest|remainder|remaining|others|what's left|whatever's left
    |reinforcements"""


def phrasing(view: State) -> Phrasing:
    """The deployment's forms, or a turn's."""
    armies = view.generals[view.my_seat].armies
    mine = sorted(armies, key=lambda square: -armies[square])
    theirs = [square for square in KINDS if view.owner(square) not in (None, view.my_seat)]
    near = [square for square in theirs if not armies.keys().isdisjoint(NEIGHBOURS[square])]
    owners = [view.owner(square) for square in near]
    lone = {
        f"SEAT:{seat}": at for seat, at in zip(owners, near, strict=True) if owners.count(seat) == 1
    }
    slots = {
        "square": Slot("SQUARE"),
        "other": Slot("SQUARE"),
        "count": Slot("NUMBER"),
        "squares": Slot("SQUARE", many=" "),
        "own": Slot(
            "SQUARE", among=mine, after="from|with|using|out of|off", ask="From which square?"
        ),
        "enemy": Slot("SQUARE", among=theirs, words=lone, ask="Which square?"),
        "from": Slot(
            "SQUARE",
            after="from|out of|off",
            among=list(dict.fromkeys([*mine, *KINDS])),
            ask="From which square?",
        ),
        "to": Slot("SQUARE", after="to|into|onto"),
        "armies": Slot(
            "NUMBER",
            words={
                f"{ALL}|everyone": "all",
                "an army|a soldier|him": 1,
            },
            ask="How many armies?",
        ),
        "new": Slot("NUMBER", words={_REST: "rest"}, default="rest"),
        "start": Slot("NUMBER", words={f"{_REST}|everyone": view.starting_armies}),
        "until": Slot(
            "NUMBER",
            after="""until|down to|stop at|until i have|until i'm at|until i'm down to
                |stop if i drop to|stop if i get down to|stop if i have|stop if i'm down to
                |bail if i'm down to|break off at|quit at""",
            marked=True,
        ),
        "in": Slot("NUMBER", after="move|move in", marked=True),
        "leave": Slot("NUMBER", after="leave|keep", marked=True),
        "card": Slot("BATTLE_CARD", after="with|using", many=" and "),
        "shade": Slot("SHADE"),
        "guarded": Slot("SQUARE|GROUP", many=" "),
    }
    if view.deploying:
        total, half = view.starting_armies, view.starting_armies // 2
        shares = range(1, half + 1)
        slots |= {f"each{n}": Slot("SQUARE", many=f" x{n} ") for n in shares}
        forms = [
            Form("Deploy {start} on {square}", _PUT),
            Form("Deploy {start} on {square}", also="give me|x|the other|last|remaining|more"),
            Form(
                f"Deploy {{square}} x{half} {{other}} x{half}",
                "evenly|half|equally",
                also=f"{_PUT}|split|spread|between|across|each",
            ),
            *(
                Form(
                    f"Deploy {{square}} x{n} {{other}} x{total - n}",
                    f"NUMBER:{n}",
                    "rest|remainder",
                    also=_PUT,
                )
                for n in range(1, total)
            ),
            *(
                Form(f"Deploy {{each{n}}} x{n}", f"NUMBER:{n} each|NUMBER:{n} apiece", also=_PUT)
                for n in shares
            ),
            Form("Deploy {squares}", "deploy|spread|split|start", also="me|across|between"),
        ]
        return Phrasing(forms, slots, _IDLE, named=("SEAT",))
    attack = "Attack {own} {enemy}[ until {until}][ move {in}][ leave {leave}][ with {card}]"
    terms = f"my NUMBER on|left|behind|back|stop|when|{PLAY}|card|SEAT|if i win|{ALL}"
    forms = [
        Form(attack, _ATTACK, also=terms),
        Form(
            "Attack {own} {enemy} until 0",
            _ATTACK,
            "to the death|to the last man|to the end",
            also="fight",
        ),
        Form(attack, "into|against", also=terms, guess=True),
        Form("Card SWAP {own} {square}", "swap", also=f"{PLAY}|card|trade"),
        Form("Move {armies} {from} {to}", _MOVE, also="back|across|down"),
        Form("Move {armies} {from} {to}", "from"),
        Form("Move {armies} {from} {to}"),
        Form("Add {new} {square}", _PUT),
        Form("Add {new} {square}", "on|to|in|at"),
        Form(
            "Add {new} {square} or {other}",
            "or|otherwise|else|if not|failing that",
            f"{_PUT}|armies",
            also="if i win|if i take it|if i get it|if i hold it|if i lose|if that fails",
        ),
        Form("Card {shade} {square}", f"{PLAY}|land|drop", also="card|army"),
        Form("Guard {guarded}", "guard|defend|protect"),
        Form("Counter {count}", "counter", also="set|change"),
        Form(
            "Pause",
            """pause|show me the result|ask me again|see what happens|see how it goes
            |show me how it went|show me what happens|let me see""",
            also="""before i continue|before i go on|before i do the rest|before i decide
                |before i carry on""",
        ),
        Form("Pass", PASS),
        Form(
            "Pass",
            f"""{NOTHING}|no attack|no fight|not attack|just reinforce|only reinforce
            |only reinforcement|just reinforcement|hold""",
            also="position",
            weak=True,
        ),
        Form("Done", DONE),
    ]
    return Phrasing(forms, slots, _IDLE, named=("SEAT",))
