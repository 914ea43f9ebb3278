"""How players put their orders in ordinary words."""

from string import ascii_uppercase

from gamemaster.api import Seat
from gamemaster.api.phrasing import ALL, NO, PASS, PLAY, YES, Form, Phrasing, Slot
from gamemaster.games.schismic_encounter.components import number_of, of_kind
from gamemaster.games.schismic_encounter.rules.ships import most_sent, targets
from gamemaster.games.schismic_encounter.state import State
from gamemaster.kit.phrasing import answers_to
from gamemaster.kit.trades import offered_to

_SEND = """launch|send|attack|invade|hit|throw|go for|go after|strike|fly|commit|take|target|raid
    |storm|evict"""
_JOIN = """join|ally|help|side|support|back|send|assist|aid|team up|fight|commit|lend
    |count me in|i'm with|in"""
_NOBODY = """nobody|no one|none|alone|solo|on my own|by myself|no allies|handle myself|i've got this
    |no help|not want any|not need|not invite|no invites"""
_PLEDGING = f"{PLAY}|add|pledge|throw in|ready|on standby|if it's close|if i'm short|if it helps"
_DEALING = """offer|give|trade|swap|propose|suggest|exchange|can have|let|ask|want|get|land|deal
    |gift|hand"""
_TERMS = """you|he|she|me|SEAT|colony|base|each|apiece|both ways|in return|in exchange|if|put|settle
    |for free|for nothing|present|nothing back|for NUMBER:1 on"""
_AT_ANY_TIME = [
    Form("Use {other}[ {rival}]", f"{PLAY}|arm|ready", also="against|artifact|have"),
    Form("Use {artifact} {rival}", also="power|out"),
    Form("Use {artifact}", "with|any|if", also=f"{PLAY}|deal|artifact", guess=True),
    Form(
        "Use CARDZAP any", "CARD:CARDZAP", "any|anything", also=f"{PLAY}|arm|ready|against|artifact"
    ),
    Form(
        "Return {to}",
        "return|come back|come home|bring back",
        also="send|any|should|from now on|that|if i lose",
    ),
    Form("Hideout {to}", "hideout", also="make|for|new|any|others|i steal|schizoid"),
    Form("Reward {reward}", "reward", also="make|take|set|switch|defense|from now on"),
    Form("Swap", "swap hand|trade hand|use trader|take SEAT 's hand", also=f"{PLAY}|power|SEAT"),
    Form("Second no", "second encounter", "no|not|skip|off", also="want|if i win|afterwards"),
    Form(
        "Pledge all",
        "reinforcement|boost|pledge everything",
        also=f"{_PLEDGING}|both|if i need it",
    ),
    Form(
        "Pledge {boosts}",
        "pledge|reinforce|reinforcement|add|throw in|+|back it with",
        also=_PLEDGING,
    ),
]
_PLURALS = {"A4": "fours", "A6": "sixes", "A8": "eights", "A10": "tens", "A12": "twelves"}
_ORDINALS = {"first": "1st", "second": "2nd", "third": "3rd", "fourth": "4th", "fifth": "5th"}


def phrasing(view: State) -> Phrasing:
    """The forms of the phase."""
    me, now = view.my_seat, view.encounter
    homes, held = view.homes(me), list(view.schizoids(me).values())
    aimed = (
        list(dict.fromkeys(planet for planet, _ in targets(view))) if view.phase == "launch" else []
    )
    hand, playable = view.players[me].hand, view.playable(me)
    boosts = of_kind(hand, "reinforcement")
    attacks = sorted((c for c in playable if c[1:].isdigit()), key=lambda card: int(card[1:]))
    cards = {f"NUMBER:{card[1:]}": card for card in attacks}
    for card in (card for card in attacks if attacks.count(card) > 1):
        plural = _PLURALS.get(card, "")
        cards[
            f"one of my {card[1:]}s" + f"|one of my {plural}|one of the {plural}" * bool(plural)
        ] = card
    cards |= {"attack card": attacks[0]} if len(set(attacks)) == 1 else {}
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
            words=_by_owner(view, aimed)
            | (_numbered(aimed) if now.defense is not None and not now.at_home else {}),
            ask="At which planet?",
        ),
        "to": Slot("PLANET", after="to|onto"),
        "guarded": Slot("PLANET", among=homes, words=_numbered(homes)),
        "source": Slot("PLANET", after="from|off", words=_numbered(homes), marked=True, many=" "),
        "ships": Slot(
            "NUMBER",
            words={
                f"{ALL}|as many as i'm allowed": most_sent(view, me),
                "a ship|one ship": 1,
                "a pair": 2,
                "lone": 1,
                "for ships": 4,
            },
            default="1" * (most_sent(view, me) == 1),
            ask="With how many ships?",
        ),
        "fallback": Slot("NUMBER"),
        "guests": Slot(
            "SEAT",
            words={"everyone|everybody|all|anyone|anybody|both|the other two|the lot": "all"},
            many=" ",
            before="can|may|is|are",
        ),
        "left_out": Slot("SEAT", many=" "),
        "side": Slot(
            words={
                f"""offense|offence|attack|attacker|SEAT:{now.offense}
                |attack with SEAT:{now.offense}|against SEAT:{now.defense}""": "offense",
                f"""defense|defend|defender|protect|SEAT:{now.defense}
                |against SEAT:{now.offense}""": "defense",
            },
            among=["offense", "defense"],
            ask="On which side?",
        ),
        "card": Slot("CARD", words=cards, among=playable),
        "other": Slot("CARD"),
        "rival": Slot("SEAT"),
        "artifact": Slot("CARD", among=of_kind(hand, "artifact"), words={"zap": "ZAP"}),
        "boosts": Slot(
            "CARD", among=boosts, words={f"NUMBER:{c[1:]}": c for c in boosts}, many=" "
        ),
        "reward": Slot(words={"card": "cards", "ship": "ships"}),
        "give": Slot("CARD", among=hand, words=cards, many=" "),
        "get": Slot("CARD", after="for|get|want|gives me|ask for", marked=True, many=" "),
        "mine": Slot("PLANET", among=homes),
        "theirs": Slot("PLANET", among=[name for name in view.planets if name not in homes]),
        "settlers": Slot("NUMBER", ask="With how many ships?"),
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


def _by_owner(view: State, planets: list[str]) -> dict[str, object]:
    """As in "Cy's third planet", "Bob's number 2" and "Y2"."""
    words: dict[str, object] = {}
    for name in planets:
        owner, n = f"SEAT:{view.planets[name].owner}", number_of(name)
        nth = "".join(f"|{owner} {word} planet" for word in list(_ORDINALS)[n - 1 : n])
        words[f"{owner} planet NUMBER:{n}|{owner} number NUMBER:{n}|{name[0].lower()}{n}{nth}"] = (
            name
        )
    return words


def _forms(view: State, me: Seat) -> list[Form]:
    now = view.encounter
    others = """all but|everyone but|anyone but|all except|everyone except|anyone except
    |everyone other than"""
    inviting = [
        Form("Invite all but {left_out}", others, also="invite"),
        Form(
            "Invite {guests}",
            """invite|invited|ask|call|welcome|help|join|ally|bring|loop in|may join|may come
            |may help|get in|come along|can come|tag along|give me a hand|see if|SEAT yes
            |SEAT as ally|invitation""",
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
        launch = "Launch {ships} at {planet}[ from {source}]" + "[ vs {rival}]" * now.at_home
        return [
            Form(launch, f"{_SEND}|kick off|chase off", also=f"against|SEAT:{now.defense}"),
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
            |not involved|on the fence|{PASS}"""
        invited = """if asks me|if invites me|if invited|if i'm invited|if will have me
            |if 'll have me|if wants me|he|she"""
        return [
            Form(
                "Join {side} {ships}[ from {source}]",
                _JOIN,
                also=f"out|hold it|{invited}|PLANET:{now.planet}",
            ),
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
            Form(
                "Card {card} keep",
                """keep it|keep the card|CARD keep|NUMBER keep|retain|it back|hang on to the card
                |hang on to it|clone""",
                also=f"{PLAY}|attack",
            ),
            Form("Card N", "negotiate|negotiation|make a deal|talk|parley", also=f"{PLAY}|SEAT"),
        ]
    mine, theirs = "colony {mine} with {settlers} ships", "colony {theirs} with {settlers} ships"
    swaps = [
        f"I give {one}; I get {other}" for one in ("{give}", mine) for other in ("{get}", theirs)
    ]
    swaps.append(f"I give {mine}; I get colony {{theirs}} with {{fallback}} ships")
    gifts = ["I give {give}", f"I give {mine}", f"I get {theirs}"]
    return [
        *answers_to(offered_to(now.book, me), "CARD", "PLANET"),
        Form(
            "No deal",
            "no deal|walk away|no agreement|not deal|not negotiate|deal's off",
            also="SEAT|table",
        ),
        *(Form(f"Offer: {terms}", f"{_DEALING}|for", also=_TERMS) for terms in swaps),
        *(Form(f"Offer: {terms}", _DEALING, also=_TERMS, guess=True) for terms in gifts),
    ]
