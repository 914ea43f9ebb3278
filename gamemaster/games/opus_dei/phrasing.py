"""How players put their orders in ordinary words."""

from gamemaster.api.phrasing import DONE, NOTHING, PASS, PLAY, YES, Form, Phrasing, Slot
from gamemaster.games.opus_dei import components
from gamemaster.games.opus_dei.state import State

_CREATE = """create|take|grab|get|have|pick|make|go with|accept|claim|give me|put up with|live with
    |settle for"""
_FRONT = """front|first|top|whoever|whatever|next|comes|ends up|lands|it is|comes up|turns up
    |comes out|person|human|guy|philosopher|is|in line|of the pot"""
_FIRST = "first guy|first one|first human|front guy|front one|front human|whoever's in front"
_MOVING = """more|move|bring|pull|push|bump|jump|send|get|forward|ahead|back|front|place|spot|step
    |space|remove|cut|kill|get rid of|out|pot|target|off|non"""
_AIMING = """own|give|hand|send|against|world|hit|target|from|get rid of|remove|discard|take|get
    |palm off|dump|pass|off|gift|donate|present|gets|can have|stick with|let have"""
# What a card does, which may be said in place of its name.
_EFFECTS = {
    "Chaos Theory": "shuffle|shake up|mix up|scramble",
    "Razor": "cut|kill|remove|get rid of|to non|bin|banish|slice",
    "Deduction": "deduce",
    "Quantum Leap": "leap|jump|ql",
    "Altruism": "give|gift|donate|altruistic|palm off",
}
_PLAIN_EFFECTS = ("Quantum Leap", "Deduction")  # their words can mean nothing else


def phrasing(view: State) -> Phrasing:
    """A form for each card in hand, with what that card needs."""
    me = view.my_seat
    own = view.zeitgeists[me]
    seats = [str(seat) for seat in sorted(view.playing, key=lambda seat: seat == me)]
    places = {f"# NUMBER:{n}|number NUMBER:{n}": human for n, human in enumerate(view.pot, 1)}
    slots = {
        "human": Slot(
            "HUMAN",
            among=view.pot,
            words=places | ({_FIRST: view.pot[0]} if view.pot else {}),
            ask="On which human?",
        ),
        "steps": Slot("NUMBER", among=["1", "2"], ask="By how many places?"),
        "seat": Slot(
            "SEAT",
            among=seats,
            words={"me|myself": "me"},
            before="gets|can have",
            ask="On which player?",
        ),
        "gift": Slot("HUMAN", among=own.humans, ask="Giving which human?"),
        "laid": Slot(
            "LAID",
            among=[card for z in view.zeitgeists for card in z.earth_cards],
            ask="Which Earth card?",
        ),
        "worth": Slot("NUMBER"),
        "named": Slot("HUMAN"),
        "cards": Slot("CARD", many=", "),
    }
    forms = [
        Form("Create[ {named}]", "create", also=f"{_CREATE}|{_FRONT}"),
        Form("Create {named}", _CREATE, also=_FRONT),
        Form("Create", _CREATE, _FRONT),
        # After some plays, nobody can yet say who will be at the front.
        Form("Create", "create|take|have", "HUMAN", "then|and", guess=True),
        Form("Create", f"{PASS}|{DONE}"),
        Form(
            "Create",
            f"{YES}|{NOTHING}|no card|not play|not use|keep my cards|save my cards",
            also="play|any|anything",
            weak=True,
        ),
        Form("Create {named}", also=f"{YES}|is", weak=True),
        Form(
            "Keep {cards}",
            "keep|hold on to|hang on to|save",
            also="if i discard|if discard|ever|need",
        ),
        Form(
            "Take {worth}",
            "auto|automatically|always|in future|from now on",
            "take|create",
            also=f"""anyone|worth|or more|or better|without asking me|if|whenever|they|you can
                |no need to email me|no need to ask|{_FRONT}""",
        ),
        Form(
            "Pause",
            """pause|not create yet|let me see|let me look|hold it there|stop there
            |let me see the result|see the result|ask me again|see what happens
            |show me the result""",
            also="""how it lands|how it goes|before i create|before i take anyone|before i go on
                |before i continue|before i carry on|how it turns out|before i commit
                |before i decide""",
        ),
        Form("Create", "he's mine|she's mine|take him|take her|grab him|grab her"),
    ]
    for card in dict.fromkeys(own.hand):
        order, also = f"Play {card} {_needs(card)}".strip(), _AIMING
        effect = _EFFECTS.get(card, "earth" * (card in components.EARTH_CARDS))
        if card == "Altruism":
            also += f"|HUMAN|{_FRONT}"  # an earlier play may have brought anyone to the front
        if card in components.POT_CARDS:
            also = _MOVING + "".join(
                f"|NUMBER:{n}"
                for n in components.DISTANCES.get(card, ())[:1]
                if "steps" not in order
            )
        forms.append(
            Form(order, f"CARD:{card.replace(' ', '_')}", also=f"{PLAY}|{also}|{effect}|pot")
        )
        forms.append(
            Form(
                order,
                effect,
                also=f"{PLAY}|{also}|first NUMBER:5|pot",
                guess=card not in _PLAIN_EFFECTS,
            )
        )
    return Phrasing(forms, slots, "card", named=("CARD", "HUMAN"))


def _needs(card: str) -> str:
    if card in components.POT_CARDS:
        if len(components.DISTANCES.get(card, ())) > 1:
            return "{human} {steps}"
        return "[{human}]" if card == "Via Negativa" else "{human}"
    if card in components.SEAT_CARDS:
        return "{seat}"
    if card in components.EARTH_CARDS:
        return "[on {seat}]"
    return {"Social Contract": "{seat} {gift}", "Falsification": "{seat} {laid}"}.get(card, "")
