"""How players put their orders in ordinary words."""

from gamemaster.api import Seat
from gamemaster.api.phrasing import NO, NOTHING, PASS, PLAY, PUT, YES, Form, Phrasing, Slot
from gamemaster.games.paranoia.state import State

_IDLE = """not shooting anyone|not shooting anybody|friend computer|citizen|token|chip|commie
    |traitor|mutant"""
_SIDES = {"pocket": "pocket", "pack|backpack|bag": "pack"}
_APPROVE = """approve|approved|allow|grant|granted|permit|accept|authorize|authorise|sign off|let
    |rubber stamp|okay"""
_DENY = """deny|turn down|denied|reject|refuse|veto|decline|block|not approve|not allow|disapprove
    |not let|nobody is being|nobody is|nobody's|nobody gets|no one is|no one gets|rejected
    |refused"""
_KINDS = {
    "patdown": "patdown|pat down|search|frisk",
    "accuse": "execution|accusation|execute|executed|kill|shoot SEAT",
    "firefight": "firefight|fight",
}


def phrasing(view: State) -> Phrasing:
    """The forms of the election, the action or the reactions."""
    me = view.my_seat
    pieces = list(dict.fromkeys(view.team[me].backpack.pieces))
    rivals = [str(seat) for seat in view.playing if seat != me]
    requests = {"both|all|everything|them all|the lot": "all", "first": 1, "second": 2, "third": 3}
    numbers = [str(number) for number, _ in enumerate(view.requests, 1)]
    foes = [each.seat for each in view.requests if each.kind == "firefight" and each.target == me]
    foe = {"him|her": view.names[foes[0]]} if len(foes) == 1 else {}
    slots = {
        "leader": Slot(
            "SEAT",
            words={
                "me|myself|herself|himself|yours truly|i want to be|i'll be|i'll lead": "myself"
            },
            before="for leader|gets|has|should|lead|as leader|it is",
        ),
        "rival": Slot("SEAT", among=rivals, words=foe, ask="Which player?"),
        "foe": Slot("SEAT", among=rivals, words=foe, default=foe.get("him|her", "")),
        "piece": Slot("COLOUR", among=pieces, ask="Which piece?"),
        "claim": Slot("COLOUR"),
        "pieces": Slot("COLOUR", many=" "),
        "side": Slot(words=_SIDES, among=["pack", "pocket"], ask="In the pack or the pocket?"),
        "count": Slot("NUMBER", words={"a piece|a new one|another": 1}),
        "request": Slot("NUMBER", words=requests, among=numbers, ask="Which request?"),
        "number": Slot("NUMBER", words=requests),
    }
    power = (view.team[me].power or "").lower()
    forms = [
        Form("Power[ {rival}]", f"power|mutation|{power}", also=f"{PLAY}|mutant|against"),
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


_RETURN = """return|discard|hand in|turn in|give back|put back|hand back|take back|ditch|dump
    |get rid of|toss|swap|trade|trade in|exchange|drop"""
_ACTING = [
    Form(
        "Draw[ {count}][ return {pieces}][ into {side}]",
        "draw",
        also=f"{_RETURN}|new|more|from the bag|fresh|ones",
    ),
    Form(
        "Draw {count}[ return {pieces}][ into {side}]",
        f"take|get|grab|pick up|{_RETURN}",
        also="new|more|fresh|ones",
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
    Form("Frame {rival} {piece} {side}", "frame|plant|slip|sneak|set up|put|stick|drop"),
    Form(
        "Patdown {rival}",
        "patdown|pat down|search|searched|frisk|frisked|inspect|patted down",
        also="pack|backpack|bag|request|ask|give|permission|down",
    ),
    Form("Patdown {rival}", "look|check|see", "pack|backpack|bag", guess=True),
    Form(
        "Accuse {rival}",
        "accuse|denounce|execute|executed|report|execution",
        also="treason|being|request",
    ),
    Form(
        "Firefight {rival} {claim} {side}",
        "firefight|open fire|shoot|attack",
        also="start|claim|he|she|has|say",
    ),
    Form("Move {pieces} to {side}", "move|hide|stow|stash|put|tuck"),
    Form("Play {piece}"),
    Form("Paperwork", "paperwork|fill in forms|fill forms|file forms", also="file|fill|out"),
    Form("Pass", f"{PASS}|lay low|lie low"),
    Form("Pass", NOTHING, weak=True),
]


def _reacting(view: State, me: Seat) -> list[Form]:
    about = "request|SEAT|" + "|".join(_KINDS.values())
    joining = """join|join in|i'm shooting|i'll shoot|execute him|execute her|shoot too|count me in
        |i'm in|pile on|help shoot|help execute|help kill|grab my laser|firing squad"""
    forms = []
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
    return [
        *forms,
        Form("Approve {request}", _APPROVE, also=f"request|{YES}"),
        Form("Deny {request}", _DENY, also="request"),
        Form("Approve {number}\nApprove {request}", f"{_APPROVE}|{YES}", "and", also="request"),
        Form("Deny {number}\nDeny {request}", f"{_DENY}|{NO}", "and", also="request"),
        Form("Approve {number}", YES, also="request"),
        Form("Deny {number}", NO, also="request"),
        Form("Approve {request}" if view.in_charge == me else "Join {request}", YES, weak=True),
        Form("Deny all" if view.in_charge == me else "Pass", f"{NO}|neither", weak=True),
        Form("Deny all", _DENY, also="request", guess=True),
        Form("Join {number}", "join|join in", also="request"),
        Form(
            "Shoot {foe}",
            "shoot|fire|aim|blast|blasted|kill|zap|open fire|return fire",
            also="back|firefight",
        ),
        Form(
            "Take cover", "cover|duck|dodge|hide|dive|head down|hit the deck", also="take|keep|run"
        ),
        Form(
            "Pass",
            f"""{PASS}|{NOTHING}|stay out|keep out|not involved|not join|not shoot|hold fire
            |count me out|no reaction""",
            also=about,
            weak=True,
        ),
    ]
