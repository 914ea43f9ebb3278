"""How players put their orders in ordinary words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gamemaster.api import Seat
from gamemaster.api.phrasing import EACH, NO, NOTHING, PASS, PLAY, PUT, YES, Form, Phrasing, Slot
from gamemaster.games.paranoia.components import AIMED_POWERS
from gamemaster.games.paranoia.state import State

_IDLE = """not shooting anyone|not shooting anybody|friend computer|citizen|token|chip|commie
    |traitor|mutant"""
_SIDES = {"pocket": "pocket", "pack|backpack|my bag|his bag|her bag|'s bag": "pack"}
_APPROVE = """approve|approved|allow|grant|granted|permit|accept|authorize|authorise|sign off|let
    |rubber stamp|okay|green light"""
_DENY = """deny|turn down|denied|reject|refuse|veto|decline|block|not approve|not allow|disapprove
    |not let|nobody is being|nobody is|nobody's|nobody gets|no one is|no one gets|rejected
    |refused"""
_KINDS = {
    "patdown": "patdown|pat down|search|frisk",
    "accuse": "execution|accusation|execute|executed|kill|shoot SEAT",
    "firefight": "firefight|fight",
}

_USING = {"burn": "set fire|on fire|torch|fry", "digest": "eat|swallow", "xray": "x ray"}


def phrasing(view: State) -> Phrasing:
    """The forms of the election, the action or the reactions."""
    me = view.my_seat
    held = view.team[me].backpack.pieces
    pieces = list(dict.fromkeys(held))
    rivals = [str(seat) for seat in view.playing if seat != me]
    leader = {"leader": view.names[view.leader]} if view.leader not in (None, me) else {}
    colours = {"purple": "violet"}
    foes = [each.seat for each in view.requests if each.kind == "firefight" and each.target == me]
    foe = {"him|her": view.names[foes[0]]} if len(foes) == 1 else {}
    requests = _requests(view)
    slots = {
        "leader": Slot(
            "SEAT",
            words={
                "me|myself|herself|himself|yours truly|i want to be|i'll be|i'll lead": "myself"
            },
            before="for leader|gets|has|should|lead|as leader|it is",
        ),
        "rival": Slot("SEAT", among=rivals, words=foe | leader, ask="Which player?"),
        "foe": Slot("SEAT", among=rivals, words=foe, default=foe.get("him|her", "")),
        "piece": Slot("COLOUR", among=pieces, words=colours, ask="Which piece?"),
        "claim": Slot("COLOUR", words=colours),
        "choices": Slot("COLOUR", among=pieces, words=colours, many=" or "),
        "pieces": Slot(
            "COLOUR",
            among=pieces,
            words=colours | {"both of mine|all my pieces|both my pieces": " ".join(held)},
            many=" ",
        ),
        "side": Slot(words=_SIDES, among=["pack", "pocket"], ask="In the pack or the pocket?"),
        "count": Slot("NUMBER", words={"a piece|one piece|a new one|another": 1, "a pair": 2}),
        "requests": requests,
        "given": replace(requests, ask=""),
    }
    power = (view.team[me].power or "").lower()
    forms = [
        Form(
            "Power {rival}" if power in AIMED_POWERS else "Power",
            f"power|mutation|{power}|{_USING.get(power, '')}",
            also=f"{PLAY}|mutant|against|turn on|contraband|evidence|all",
        ),
        Form(
            "Fun {rival}", "most fun|fun vote|for fun", also="had|vote|gets|give|record|been|so far"
        ),
    ]
    if view.phase == "elect":
        voting = "vote|elect|nominate|pick|choose|back|support|go with|want|make|leader|lead|trust"
        forms += [
            Form("Vote {leader}", voting, also="team|is|be|in charge|has|gets|goes"),
            Form(
                "Vote myself", "like to be|want to be|love to be", "in charge|leader", also="team"
            ),
            Form("Vote {leader}", "in charge|for president|for boss", also=f"{PUT}|be"),
            Form("Vote {leader}", weak=True),
            Form(
                "Abstain",
                f"abstain|{PASS}|no vote|not vote|no preference|nobody|no one",
                also="who|vote|lead",
            ),
            Form("Abstain", "not care|not mind", also="who|vote|lead", weak=True),
        ]
    else:
        forms += _reacting(view, me) if view.phase == "react" else _ACTING
    return Phrasing(forms, slots, _IDLE, named=("COLOUR",))


def _requests(view: State) -> Slot:
    """A request goes by its number, or by who made it."""
    asked = {each.seat: str(n) for n, each in enumerate(view.requests, 1)}
    others = [number for seat, number in asked.items() if seat != view.my_seat]
    targets = {each.target for each in view.requests}
    words = {f"SEAT:{seat}" + " 's" * (seat in targets): n for seat, n in asked.items()}
    kinds = [each.kind for each in view.requests]
    words |= {_KINDS[kind]: str(n) for n, kind in enumerate(kinds, 1) if kinds.count(kind) == 1}
    words |= {"first": "1", "second": "2", "third": "3", "all|everything|the lot": "all"}
    words |= {"both": EACH.join(others) if len(others) == 2 else "all"}
    words |= {f"SEAT:{seat} 's one": number for seat, number in asked.items()}
    words |= {f"all NUMBER:{len(others)}": EACH.join(others)} if others[1:] else {}
    words |= {"my own|mine": asked[view.my_seat]} if view.my_seat in asked else {}

    def unsaid(_: Mapping[str, str], spoken: Sequence[str]) -> list[str]:
        named = [number for seat, number in asked.items() if str(seat) in spoken]
        return sorted(others or asked.values(), key=lambda number: number not in named)

    return Slot("NUMBER", words=words, many=EACH, ask="Which request?", implied=unsaid)


_RETURN = """return|discard|hand in|turn in|give back|put back|hand back|take back|ditch|dump
    |get rid of|toss|swap|trade|trade in|exchange|drop|bin|chuck|COLOUR out|COLOUR back"""
_DRAW = "draw|take|get|grab|pick up|pull|fish for|from the bag|new ones|more piece"
_ACTING = [
    Form(
        "Draw[ {count}][ into {side}]",
        "draw",
        also="new|more|from the bag|out of the bag|fresh|ones",
    ),
    Form("Draw return {pieces}[ into {side}]", _RETURN, "draw|new|fresh", also="piece|ones"),
    Form(
        "Draw {count}[ into {side}]",
        f"{_DRAW}|NUMBER pieces please",
        also="new|more|fresh|ones|others|piece|give me",
    ),
    Form(
        "Draw {count} return {pieces}[ into {side}]",
        _RETURN,
        also=f"{_DRAW}|new|more|fresh|ones|others|piece|give me",
    ),
    Form(
        "Play {choices}",
        "or|otherwise|else|failing that|backup",
        also=f"{PLAY}|{PUT}|if needed|if someone|gets there|is taken",
    ),
    Form(
        "Play {piece}",
        f"{PLAY}|{PUT}|contribute|add|submit|mission|donate",
        also="mission|down|help",
    ),
    Form(
        "Snoop {rival}",
        "snoop|spy|rummage|peek|look|check|nose|see",
        also="pocket|what|has|take|sneak|is|hiding",
    ),
    Form("Frame {rival} {piece} {side}", f"frame|plant|slip|sneak|set up|hide|{PUT}"),
    Form(
        "Patdown {rival}",
        "patdown|pat down|search|searched|frisk|frisked|inspect|patted down",
        also="""pack|backpack|bag|request|ask|give|permission|down|ask SEAT if i can
        |ask SEAT for permission""",
    ),
    Form("Patdown {rival}", "look|check|see", "pack|backpack|bag", guess=True),
    Form(
        "Accuse {rival}",
        "accuse|denounce|execute|executed|report|execution|SEAT shot|treason",
        also="being|request|charge",
    ),
    Form(
        "Firefight {rival} {claim} {side}",
        "firefight|open fire|shoot|attack",
        also="start|claim|he|she|has|say",
    ),
    Form("Move {pieces} to {side}", "move|shift|hide|stow|stash|put|tuck"),
    Form("Play {piece}"),
    Form(
        "Paperwork",
        "paperwork|paper work|fill in forms|fill forms|file forms",
        also="file|fill|out",
    ),
    Form("Pass", f"{PASS}|lay low|lie low"),
    Form("Pass", NOTHING, weak=True),
]


def _reacting(view: State, me: Seat) -> list[Form]:
    about = "request|SEAT|" + "|".join(_KINDS.values())
    joining = """join|join in|i'm shooting|i'll shoot|execute him|execute her|shoot too|count me in
        |i'm in|pile on|help shoot|help execute|help kill|grab my laser|firing squad"""
    forms = []
    if any(each.kind == "firefight" for each in view.requests):
        firing = "shoot|fire|aim|blast|blasted|kill|zap|open fire|return fire"
        hiding = "cover|duck|dodge|hide|dive|head down|hit the deck"
        forms += [
            Form("Shoot {foe}", firing, also="back|firefight"),
            Form("Take cover", hiding, also="take|keep|run"),
        ]
    for number, request in enumerate(view.requests, 1):
        asker, target = f"SEAT:{request.seat}", f"SEAT:{request.target}"
        which = f"{_KINDS[request.kind]}|{asker} 's|let {asker}|to {asker}|{asker} can"
        also = f"request|NUMBER:{number}|{asker}|{target}|{_KINDS[request.kind]}|ahead|go"
        forms += [
            Form(f"Approve {number}", f"{_APPROVE}|{YES}|can|may", which, also=also),
            Form(f"Approve {number}", f"{asker} may|{asker} can", _KINDS[request.kind], also=also),
            Form(f"Deny {number}", f"{_DENY}|{NO}|not|ca not", which, also=f"{also}|{_DENY}|is"),
            Form(
                f"Approve {number}\nJoin {number}",
                f"{_APPROVE}|yes|may|can",
                "shoot too|shoot also|shoot as well",
                also=also,
            ),
            Form(f"Join {number}", joining, also=f"{also}|too|shoot|kill|help"),
        ]
    kinds = [each.kind for each in view.requests]
    which = "|".join(["request|number", *(_KINDS[kind] for kind in kinds if kinds.count(kind) > 1)])
    yielding = "if|once|when|shoot|fire|open fire|shooter|me|or more|at least|set|clone|guns"
    agreeing = "Approve" if view.in_charge == me else "Join"
    return [
        *forms,
        Form("Approve {requests}", _APPROVE, also=f"{which}|{YES}"),
        Form("Deny {requests}", _DENY, also=which),
        Form("Approve {given}\nJoin {given}", f"{_APPROVE}|{YES}", f"{joining}|help", also=which),
        Form(f"{agreeing} {{given}}", f"{YES}|number", also=which),
        Form("Deny {given}", NO, also=which),
        Form(f"{agreeing} {{requests}}", YES, weak=True),
        Form("Deny all" if view.in_charge == me else "Pass", f"{NO}|neither", weak=True),
        Form("Deny all", _DENY, also="request", guess=True),
        Form(
            "Join {requests}",
            "join|join in|help|assist|back|along with|with SEAT|take part|count me in|pile in",
            also=f"{which}|shoot",
        ),
        Form(
            "Yield[ {count}]",
            "yield|surrender|give in|give up",
            also=yielding,
        ),
        Form("Yield[ {count}]", "die|go down|fold|drop dead", also=yielding, guess=True),
        Form(
            "Pass",
            f"""{PASS}|{NOTHING}|stay out|keep out|not involved|not join|not shoot|hold fire
            |count me out|no reaction|abstain|just watch|silent|keep quiet|no comment""",
            also=about,
            weak=True,
        ),
    ]
