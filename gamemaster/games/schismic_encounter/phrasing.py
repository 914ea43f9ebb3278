"""How players put their orders in ordinary words."""

from string import ascii_uppercase

from gamemaster.api import Seat
from gamemaster.api.phrasing import ALL, NO, PASS, PLAY, YES, Form, Phrasing, Slot
from gamemaster.games.schismic_encounter.rules.ships import most_sent, targets
from gamemaster.games.schismic_encounter.state import State
from gamemaster.kit.phrasing import answers_to
from gamemaster.kit.trades import offered_to

_SEND = "launch|send|attack|invade|hit|throw|go for|go after|strike|fly|commit|take|target"
_JOIN = """join|ally|help|side|support|back|send|assist|aid|team up|fight|commit|lend
    |count me in|i'm with|in"""
_NOBODY = """nobody|no one|none|alone|solo|on my own|by myself|no allies|handle myself|i've got this
    |no help|not need|not invite|no invites"""
_AT_ANY_TIME = [
    Form("Use {other}[ {rival}]", PLAY, also="against|artifact"),
    Form(
        "Return {to}",
        "return|come back|come home|bring back",
        also="send|any|should|from now on|that|if i lose",
    ),
    Form("Hideout {to}", "hideout", also="make|for|new|any|others|i steal|schizoid"),
    Form("Reward cards", "reward", "card", also="make|take|set|rather than|not ship|from now on"),
    Form("Second no", "second encounter", "no|not|skip|off", also="want|if i win|afterwards"),
    Form(
        "Pledge all",
        "reinforcement|my + NUMBER|the + NUMBER",
        also=f"{PLAY}|add|pledge|throw in|ready|on standby|if it's close",
    ),
    Form("Pledge {other}", "pledge|reinforce|add|throw in", also="reinforcement"),
]
_ORDINALS = {"first": "1st", "second": "2nd", "third": "3rd", "fourth": "4th", "fifth": "5th"}


def phrasing(view: State) -> Phrasing:
    """The forms of the phase."""
    me, now = view.my_seat, view.encounter
    homes, held = view.homes(me), list(view.schizoids(me).values())
    aimed = (
        list(dict.fromkeys(planet for planet, _ in targets(view))) if view.phase == "launch" else []
    )
    playable = view.playable(me)
    attacks = sorted((c for c in playable if c[1:].isdigit()), key=lambda card: int(card[1:]))
    cards = {f"NUMBER:{card[1:]}": card for card in attacks}
    if attacks:
        cards |= {
            "highest|biggest|strongest|best|big one": attacks[-1],
            "lowest|smallest|weakest": attacks[0],
        }
    slots = {
        "schizoid": Slot(
            "SCHIZOID", among=held, default="" if held[1:] else "".join(held), ask="Which card?"
        ),
        "home": Slot("PLANET", among=homes, words=_numbered(homes), ask="Under which planet?"),
        "planet": Slot(
            "PLANET",
            among=aimed,
            after="at|to",
            words=_numbered(aimed) if now.defense is not None and not now.at_home else {},
            ask="At which planet?",
        ),
        "to": Slot("PLANET", after="to|onto"),
        "guarded": Slot("PLANET", among=homes, words=_numbered(homes)),
        "source": Slot("PLANET", after="from|off", words=_numbered(homes), marked=True, many=" "),
        "ships": Slot(
            "NUMBER",
            words={ALL: most_sent(view, me), "a ship|one ship": 1, "for ships": 4},
            ask="With how many ships?",
        ),
        "fallback": Slot("NUMBER"),
        "guests": Slot(
            "SEAT",
            words={"everyone|everybody|all|anyone|anybody|them both": "all"},
            many=" ",
            before="can|may|is|are",
        ),
        "left_out": Slot("SEAT", many=" "),
        "side": Slot(
            words={
                f"""offense|offence|attack|attacker|SEAT:{now.offense}
                |attack with SEAT:{now.offense}|against SEAT:{now.defense}""": "offense",
                f"defense|defend|defender|SEAT:{now.defense}|against SEAT:{now.offense}": "defense",
            },
            among=["offense", "defense"],
            ask="On which side?",
        ),
        "card": Slot("CARD", words=cards, among=playable),
        "other": Slot("CARD"),
        "rival": Slot("SEAT"),
        "give": Slot("CARD", among=view.players[me].hand, many=" "),
        "get": Slot("CARD", after="for", marked=True, many=" "),
    }
    forms = [*_forms(view, me), *_AT_ANY_TIME]
    idle = """ship|planet|card|no ships moving|no ships move|not move any ships|not move any
        |ships stay put"""
    return Phrasing(forms, slots, idle, named=("CARD", "PLANET", "SCHIZOID"))


def _numbered(planets: list[str]) -> dict[str, object]:
    digits = {name: name.lstrip(ascii_uppercase) for name in planets}
    numbers = {
        f"planet NUMBER:{n}|number NUMBER:{n}|under NUMBER:{n}|{name[0].lower()}{n}": name
        for name, n in digits.items()
    }
    return {
        **numbers,
        **{
            f"{nth} planet|{short} planet": name
            for (nth, short), name in zip(_ORDINALS.items(), planets, strict=False)
        },
    }


def _forms(view: State, me: Seat) -> list[Form]:
    now = view.encounter
    others = "all but|everyone but|anyone but|all except|everyone except|anyone except"
    inviting = [
        Form("Invite all but {left_out}", others, also="invite"),
        Form(
            "Invite {guests}",
            """invite|invited|ask|call|welcome|help|join|ally|bring|loop in|may join|may come
            |may help|get in|come along|can come|tag along|give me a hand|see if|SEAT yes""",
            also="me|along|come|from|want|who wants|both|take|i can get|see if|request",
        ),
        Form(
            "Invite nobody",
            _NOBODY,
            also="""invite|ask|help|allies|any|anyone|anybody|defend|fight|manage|needed|handle
                |handle NUMBER""",
        ),
    ]
    if view.phase == "hide":
        return [
            Form(
                "Hide {schizoid} under {home}",
                "hide|put|place|stash|bury|tuck|stick|go|leave|keep",
                also="under|beneath|below",
            ),
            Form("Hide {schizoid} under {home}", also="under|beneath"),
            *(
                Form(f"Hide {{schizoid}} under {home}", f"NUMBER:{home[-1]}", weak=True, guess=True)
                for home in view.homes(me)
            ),
            Form(
                "Hide {schizoid} under {guarded}\nShift {ships} from {source} to {guarded}",
                "shift|move|send|bring",
                also="hide|put|under|guard|protect|defend|SCHIZOID",
            ),
            Form("Shift {ships} from {source} to {to}", "shift|move|send|bring", also="guard"),
            Form(
                "Done",
                f"{YES}|{PASS}|leave|default|as is|as they are",
                also="where|they|is|are",
                weak=True,
            ),
        ]
    if view.phase == "launch":
        launch = "Launch {ships} at {planet}[ from {source}]"
        return [
            Form(launch, _SEND, also=f"against|SEAT:{now.defense}"),
            Form(launch, also=f"against|SEAT:{now.defense}"),
            *inviting,
        ]
    if view.phase == "alliance" and me == now.defense:
        return [
            *inviting,
            Form("Invite {guests}", weak=True),
            Form("Invite nobody", NO, weak=True),
        ]
    if view.phase == "alliance":
        out = f"""stay|stay out|sit out|keep out|neutral|neither|not my fight|not my war
            |leave me out|count me out|not risk|give it a miss|give this a miss|i'm out|not join
            |not involved|{PASS}"""
        invited = """if asks me|if invites me|if invited|if i'm invited|if will have me
            |if 'll have me|if wants me|he|she"""
        return [
            Form("Join {side} {ships}[ from {source}]", _JOIN, also=f"out|hold it|{invited}"),
            Form("Join {side} {ships}", also="side"),
            Form(
                "Join defense {ships} else offense {fallback}",
                f"defend|defense|SEAT:{now.defense}",
                "else|otherwise|failing that|if not",
                f"offense|offence|attack|SEAT:{now.offense}",
                also=f"{_JOIN}|{invited}|SEAT:{now.defense}|if|asks me|invites me",
            ),
            Form("Stay", out, also="side|home|either|anyone|of|them"),
            Form("Stay", f"{NO}|keep my ships|not send", also="any|home", weak=True),
        ]
    if view.phase == "plan":
        return [
            Form(
                "Card {card}",
                f"{PLAY}|throw away|dump|burn|sacrifice",
                also="attack|encounter|throw",
            ),
            Form("Card {card}", also="attack"),
            Form("Card {card} keep", "keep", also=f"{PLAY}|attack|clone"),
            Form("Card N", "negotiate|negotiation|make a deal|talk", also=f"{PLAY}|SEAT"),
        ]
    return [
        *answers_to(offered_to(now.book, me), "CARD", "PLANET"),
        Form("No deal", "walk away|no agreement|not deal|not negotiate"),
        Form("Offer: I give {give}; I get {get}", "offer|give|trade|swap", also="you|SEAT"),
    ]
