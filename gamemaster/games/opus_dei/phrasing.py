"""How players put their orders in ordinary words."""

from collections.abc import Iterator, Mapping, Sequence

from gamemaster.api.phrasing import DONE, NOTHING, PASS, PLAY, YES, Form, Phrasing, Slot
from gamemaster.games.opus_dei import components
from gamemaster.games.opus_dei.state import State

_CREATE = """create|take|grab|get|have|pick|make|go with|accept|claim|give me|put up with|live with
    |settle for|swallow|stick with"""
_FRONT = """front|first|top|whoever|whatever|next|comes|ends up|lands|it is|comes up|turns up
    |comes out|person|human|guy|philosopher|is|in line|of the pot|fool|scientist"""
_FIRST = "first guy|first one|first human|front guy|front one|front human|whoever's in front"
_MOVING = """more|move|bring|pull|push|bump|jump|send|get|forward|ahead|back|front|place|spot|step
    |space|remove|cut|kill|get rid of|out|pot|target|off|non"""
_AIMING = """own|give|hand|send|against|world|hit|target|from|get rid of|remove|discard|take|get
    |palm off|dump|pass|off|gift|donate|present|gets|can have|stick with|let have"""
# What a card does, which may be said in place of its name.
_EFFECTS = {
    "Chaos Theory": "shuffle|shake up|mix up|scramble",
    "Razor": "cut|kill|remove|get rid of|to non|bin|banish|slice",
    "Deduction": "deduce|forward|ahead|up",
    "Induction": "induct|forward|ahead|up",
    "Falsification": "falsify|get rid of|knock out|remove|bin|strip",
    "Reincarnation": "reincarnate|back from non",
    "Eternal Return": "to the back",
    "Paradigm Shift": "reverse|flip|turn around",
    "Social Contract": "swap|trade",
    "Emergence": "NUMBER:2 more|NUMBER:2 new",
    "Wager": "coin|toss coin|flip coin",
    "Quantum Leap": "leap|jump|ql",
    "Altruism": "give|gift|donate|altruistic|palm off",
}
_VERBS = (
    "deduce",
    "induct",
    "falsify",
    "reincarnate",
    "leap",
    "jump",
    "ql",
)  # can mean no other card


def phrasing(view: State) -> Phrasing:
    """A form for each card in hand, with what that card needs."""
    me = view.my_seat
    own = view.zeitgeists[me]
    seats = [str(seat) for seat in sorted(view.playing, key=lambda seat: seat == me)]
    places = {f"# NUMBER:{n}|number NUMBER:{n}": human for n, human in enumerate(view.pot, 1)}

    def to_the_front(values: Mapping[str, str], _: Sequence[str]) -> list[str]:
        return ["1", "2"] if values.get("human") in view.pot[:2] else ["2", "1"]

    def holders(values: Mapping[str, str], _: Sequence[str]) -> list[str]:
        laid = {view.names[seat]: view.zeitgeists[seat].earth_cards for seat in view.playing}
        return [name for name, cards in laid.items() if values.get("laid") in cards]

    slots = {
        "human": Slot(
            "HUMAN",
            among=view.pot,
            words=places | ({_FIRST: view.pot[0]} if view.pot else {}),
            ask="On which human?",
        ),
        "steps": Slot("NUMBER", ask="By how many places?", implied=to_the_front),
        "holder": Slot("SEAT", words={"me|myself": "me"}, ask="On which player?", implied=holders),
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
        Form("Create {named}", "then|HUMAN 's mine|HUMAN is mine"),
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
            "keep|hold on to|hang on to",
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
            |show me the result|then wait|and wait|show me|i can see|want to see""",
            also="""stop|wait|who turns up|who comes up|how it lands|how it goes|before i create
            |before i take anyone|before i go on|before i continue|before i carry on
            |how it turns out|before i commit|before i decide""",
        ),
        Form("Create", "he's mine|she's mine|take him|take her|grab him|grab her"),
    ]
    forms += [form for card in dict.fromkeys(own.hand) for form in _playing(card, own.hand)]
    return Phrasing(forms, slots, "card", named=("CARD", "HUMAN"))


def _playing(card: str, hand: Sequence[str]) -> Iterator[Form]:
    """A card goes by its name, by what it does, or by its kind."""
    order, name = f"Play {card} {_needs(card)}".strip(), f"CARD:{card.replace(' ', '_')}"
    kind = "earth" if card in components.EARTH_CARDS else "sun" * (card in components.SUNS)
    effect, also = _EFFECTS.get(card, kind), _AIMING
    if card == "Altruism":
        also += f"|HUMAN|{_FRONT}"  # an earlier play may have brought anyone to the front
    if card in components.POT_CARDS:
        fixed = components.DISTANCES.get(card, ())[:1] if "steps" not in order else ()
        also = _MOVING + "".join(f"|NUMBER:{n}" for n in fixed)
    if card == "Eternal Return":
        also += "|HUMAN|queue|line|chuck"
    also = f"{PLAY}|{also}|{effect}|first NUMBER:5|pot|by|via"
    verbs = "|".join(verb for verb in effect.split("|") if verb in _VERBS)
    yield Form(order, f"{name}|{verbs}", also=also)
    yield Form(order, effect, also=also, guess=True)
    if hand.count(card) > 1:
        yield Form(f"{order}\n{order}", f"both {name}|NUMBER:2 {name}|{name} twice", also=also)


def _needs(card: str) -> str:
    if card in components.POT_CARDS:
        if len(components.DISTANCES.get(card, ())) > 1:
            return "{human} {steps}"
        return "[{human}]" if card == "Via Negativa" else "{human}"
    if card in components.SEAT_CARDS:
        return "{seat}"
    if card in components.EARTH_CARDS:
        return "[on {seat}]"
    return {"Social Contract": "{seat} {gift}", "Falsification": "{holder} {laid}"}.get(card, "")
