"""How players put their orders in ordinary words."""

from collections.abc import Mapping, Sequence

from gamemaster.api.phrasing import ALL, DONE, EACH, NOTHING, PASS, PLAY, PUT, Form, Phrasing, Slot
from gamemaster.games.time_risk.components import KINDS, NEIGHBOURS
from gamemaster.games.time_risk.state import State

_IDLE = """men|guy|unit|soldier|square|force|new|fresh|of them|stack|man|times|corner|side|lad|bloke
    |ones|legion|troop|dude|boy"""
_PUT = (
    f"{PUT}|deploy|add|reinforce|start|station|go|reinforcement|stack|the other|begin|gets|top up"
)
_ATTACK = """attack|go get|hit|invade|take|capture|assault|strike|go after|go for|conquer|charge
    |grab|smash|crush|storm|go at|crack at|shot at|take on|raid|seize|fight|throw at
    |finish off|wipe out|kill|knock out|kick off|pop at"""
_MOVE = (
    "move|walk|march|send|shift|bring|advance|retreat|pull|transfer|fortify|slide|push|step|occupy"
)
_REST = f"""{ALL}|whole army|rest|remainder|remaining|others|what's left|whatever's left
    |reinforcements|recruits"""
_WAYS = "back|across|down|left|right|north|south|east|west|lone|single"
_ATTACKING = "Attack {own} {enemy}[ until {until}][ move {in}][ leave {leave}][ with {card}]"
_TERMS = f"""my NUMBER|'s NUMBER|his NUMBER|her NUMBER|left|behind|back|at home|stop|when|{PLAY}
    |card|SEAT|off SEAT|pull out|if i win|{ALL}|only"""
_FORMS = [
    Form(_ATTACKING, _ATTACK, also=_TERMS),
    Form(_ATTACKING, "again from|on to|carry on|continue|push on|keep going|press on", also=_TERMS),
    Form(_ATTACKING, "into|against|get", also=_TERMS, faint=True),
    Form(
        "Attack {own} {enemy} until 0",
        _ATTACK,
        "to the death|to the last man|to the end|all or nothing|no retreat",
        also="fight",
    ),
    Form(
        "Card SWAP {stack} {square}",
        "swap|switch|trade places",
        also=f"{PLAY}|card|SEAT|NUMBER on|my NUMBER|'s NUMBER|his NUMBER|her NUMBER",
    ),
    Form("Move {armies} {from} {to}", _MOVE, also=_WAYS),
    Form("Move {armies} {from} {to}", "from|to|into", also=_WAYS),
    Form("Move {half} {from} {to}", "half", "to|into", also=_MOVE, guess=True),
    Form(
        "Move {most} {from} {to}",
        "all but NUMBER:1|except NUMBER:1",
        "to|into",
        also=f"{_MOVE}|everyone|{_WAYS}",
        guess=True,
    ),
    Form("Add {new} {squares}", _PUT, also="more|recruit|extra"),
    Form("Add {new} {squares}", "on|to|in|at|onto", also="more|recruit|extra"),
    Form(
        "Add {new} {square} or {other}",
        "or|otherwise|else|if not|failing that",
        f"{_PUT}|armies",
        also="if i win|if i take it|if i get it|if i hold it|if i lose|if that fails|if it fails",
    ),
    Form("Card {shade} {squares}", also=f"{PLAY}|{PUT}|land|card|army|SEAT|another|NUMBER:1"),
    Form("Card {held} {squares}", "card", also=f"{PLAY}|land|army"),
    Form("Guard all", "guard|defend|protect", "all|everything", also="from now on|always"),
    Form("Guard {guarded}", "guard|defend|protect", also="from now on|always|my squares"),
    Form("Counter {count}", "counter", also="set|change"),
    Form(
        "Pause",
        """pause|show me the result|ask me again|see what happens|see how it goes
        |show me how it went|tell me how it went|after i see|show me what happens|let me see""",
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


def phrasing(view: State) -> Phrasing:
    """The deployment's forms, or a turn's."""
    return _deploying(view) if view.deploying else Phrasing(_FORMS, _slots(view), _IDLE, ("SEAT",))


def _deploying(view: State) -> Phrasing:
    total, half = view.starting_armies, view.starting_armies // 2
    shares = range(1, half + 1)
    slots = {
        "square": Slot("SQUARE"),
        "other": Slot("SQUARE"),
        "squares": Slot("SQUARE", many=" "),
        "start": Slot("NUMBER", words={f"{_REST}|everyone": total}),
    }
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


def _slots(view: State) -> dict[str, Slot]:
    me, hand = view.my_seat, view.generals[view.my_seat].hand
    armies = view.generals[me].armies
    mine = sorted(armies, key=lambda square: -armies[square])
    theirs = [square for square in KINDS if view.owner(square) not in (None, me)]
    near = [square for square in theirs if not armies.keys().isdisjoint(NEIGHBOURS[square])]
    owners = [view.owner(square) for square in near]
    lone = {
        f"SEAT:{seat}": at for seat, at in zip(owners, near, strict=True) if owners.count(seat) == 1
    }
    shades = [shade for shade in ("DARK", "LIGHT") if shade in hand]

    def beside(values: Mapping[str, str], spoken: Sequence[str]) -> list[str]:
        """Where armies could come from. An earlier order may have won the square."""
        around = NEIGHBOURS.get(values.get("to") or values.get("enemy", ""), KINDS)
        return [square for square in dict.fromkeys([*spoken, *mine]) if square in around]

    def stack(values: Mapping[str, str], spoken: Sequence[str]) -> int:
        return armies.get(values.get("from") or next(iter(beside(values, spoken)), ""), 2)

    def how_many(values: Mapping[str, str], spoken: Sequence[str]) -> list[str]:
        return ["all", *[str(stack(values, spoken) - 1)] * (stack(values, spoken) > 1)]

    return {
        "square": Slot("SQUARE"),
        "other": Slot("SQUARE"),
        "count": Slot("NUMBER"),
        "squares": Slot("SQUARE", many=EACH),
        "own": Slot(
            "SQUARE", after="from|with|using|out of|off", ask="From which square?", implied=beside
        ),
        "stack": Slot("SQUARE", among=mine, ask="From which square?"),
        "enemy": Slot("SQUARE", among=theirs, words=lone, ask="Which square?"),
        "from": Slot("SQUARE", after="from|out of|off", ask="From which square?", implied=beside),
        "to": Slot("SQUARE", after="to|into|onto"),
        "armies": Slot(
            "NUMBER",
            words={f"{ALL}|everyone|everybody|whole army": "all", "an army|a soldier|him": 1},
            ask="How many armies?",
            implied=how_many,
        ),
        "half": Slot(ask="How many armies?", implied=lambda *said: [str(stack(*said) // 2)]),
        "most": Slot(ask="How many armies?", implied=lambda *said: [str(stack(*said) - 1)]),
        "new": Slot(
            "NUMBER", words={_REST: "rest", "half": view.reinforcement // 2}, default="rest"
        ),
        "until": Slot(
            "NUMBER",
            after="""until|down to|stop at|until i have|until i'm at|until i'm down to
                |stop if i drop to|stop if i get down to|stop if i have|stop if i'm down to
                |bail if i'm down to|break off at|quit at|back off at|pull out at
                |give up at|retreat at|call it off at|if i drop to""",
            marked=True,
        ),
        "in": Slot("NUMBER", after="move|move in|move just", marked=True),
        "leave": Slot("NUMBER", words={"nobody|none|no one": 0}, after="leave|keep", marked=True),
        "card": Slot(
            "BATTLE_CARD",
            words={"both cards": "SMILE and WISDOM", "smiley": "SMILE"},
            after="with|using",
            many=" and ",
        ),
        "shade": Slot(
            words={shade.lower(): shade for shade in ("DARK", "LIGHT")},
            many=EACH,
        ),
        "held": Slot(among=shades, ask="Which card?"),
        "guarded": Slot("SQUARE|GROUP", many=" "),
    }
