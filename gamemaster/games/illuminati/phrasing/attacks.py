"""The answers to an attack, in ordinary words."""

from gamemaster.api import Seat
from gamemaster.api.phrasing import NO, PASS, Form
from gamemaster.games.illuminati.phrasing.words import (
    HAVING,
    IF,
    ON_A_BAD_ROLL,
    SIDES,
    SPEND,
    THRIFT,
)
from gamemaster.games.illuminati.state import Attack, State

_OPPOSE = """against|contra|oppose|block|to stop|resist|defend|fight|fight back|protect|hinder
    |sabotage|counter|make it harder|to fail|defense|thwart|foil|fend off|hold off|contest|prevent
    |spoil|fail|hurt|she not get it|he not get it|object|guard|vote no|thumbs down|off her roll
    |off his roll|make her fail|make him fail|hold back|knock back|keep it from|push back|fight off
    |make it fail|mess with|mess up|derail|scupper|undermine|ruin|screw|deny|out of her hands
    |out of his hands|out of their hands|not want her to|not want him to|not want them to
    |hands off|in her way|in his way|see her off|see him off"""
_OUT = f"""neutral|abstain|stay out|keep out|sit out|count me out|leave me out|i'm out|not my fight
    |not my problem|not my business|not get involved|not involved|not interfere|neither|on the fence
    |no opinion|switzerland|no dog in this fight|no horse in this race|no skin in
    |none of my business|not take sides|not take a side|no side|not pick a side|leave them to it
    |steer clear|stand aside|sidelines|just watch|fight it out|sort it out|let them fight|let fight
    |help no one|help nobody|not my circus|no objection|no comment|not bothered|not help or hinder
    |let it go through|no interest|not bother me|not for or against|neither for nor against
    |not concern|not for not against|out of this|not either side|{PASS}"""
_LIMITING = "stop|once|when|until|number|cap|not push|not higher|not lower|not need go"
_MORE = "more|extra|another|add|plus|on top"
_SO_DOES = "does|do|too|joins|as well"


def responding(view: State, me: Seat, attack: Attack) -> list[Form]:
    attacker = f"SEAT:{attack.attacker}"
    about = f"""CARD:{view.players[me].illuminati}|CARD:{attack.target}|attack|attacker|{HAVING}
        |side|vote|bit|little"""
    also = f"{SPEND}|{about}|{attacker}"
    source = "[ from {payer}]"
    raising = Form("If {other} are {stance}, +{sum}", IF, _MORE, also=f"{also}|is|are|me|make it")
    if me == attack.attacker:
        also += f"""|CARD:{attack.leader}|behind|roll|get|boost|boost by|back|support|limit|give it
            |NUMBER:10 or less|and that's it|and that's all|{_LIMITING}"""
        roll = f"""just roll|roll it|roll as is|roll|as is|as it is|take my chances|chance it
            |straight roll|free roll|let the dice decide|let it ride|as it stands|no extra
            |without money|{THRIFT}"""
        return [
            Form(f"Spend {{sum}}{source}[\nMax {{roll}}]", SPEND, also=also),
            Form(f"Spend {{sum}}{source}[\nMax {{roll}}]", also=also),
            Form("Spend {sum}\nPlay {armed}", "with", also=f"{also}|{ON_A_BAD_ROLL}"),
            Form("Spend {sum} from {payer}", "take", also=also),
            raising,
            Form("Spend 0", THRIFT, also=f"{also}|anything|any|extra|{roll}"),
            Form("Spend 0", NO, weak=True, guess=True),
            Form("Spend 0", roll, also="dice|let|leave|as it stands", weak=True),
            Form(
                "Call off",
                f"""call off|abort|cancel|back out|back off|pull out|withdraw|retreat|abandon
                |stand down|shelve|drop it|take that back|pull the plug|scrap|bail|drop the attack
                |give up|not go ahead|not go through with|not want to attack|forget attack
                |not attack|stop the attack|undo the attack|leave CARD:{attack.target} alone
                |forget CARD:{attack.target}""",
                also=f"{about}|that|about",
            ),
        ]
    stop = "[\nMin {roll}]"
    until = f"{_LIMITING}|he|she|they|enough"
    unmoved = f"""{THRIFT}|welcome to it|not stop|not resist|not get in the way|not help|not defend
        |no defense|not fight|not contest|not oppose|not bother|not worth|let it go|let him|let her
        |let them|let {attacker}|can have it|let it happen|let it ride|not care|not mind|all yours
        |can take it|fine by me|ok by me|surrender CARD|take my chances|just roll|i'm good|no need
        |give up on|do your worst"""
    forms = [
        Form(
            "Neutral",
            _OUT,
            also=f"{also}|stay|remain|keep me|either way|those two|nah|nope|{THRIFT}",
        ),
        Form(
            "Neutral",
            unmoved,
            also=f"{also}|anything|any|either|want|he|she|they|have|take|try|defend|roll|do",
            weak=True,
        ),
        Form(
            f"Against {{sum}}{source}{stop}",
            f"{_OPPOSE}|not want {attacker}|{attacker} not get",
            also=f"{also}|{until}|keep|have|defend me|hang on|CARD:{attack.leader}",
        ),
        # Beside a second number, "stop" sets a limit: "for 5, stop at 9".
        Form(f"Against {{sum}}{source}", "stop", also=also),
        raising,
        Form("No interference", "no interference|not interfere|not break in|let it stand"),
    ]
    if me in attack.window:
        forms.append(Form("No interference", f"{NO}|{PASS}", weak=True))
    verbs = ["save", "help", "back", "support", *["for"] * (attack.defender is not None)]
    rescuing = "|".join(f"{verb} CARD:{attack.target}" for verb in verbs)
    forms.append(Form("Against {sum}", rescuing, also=f"{SPEND}|{attacker}"))
    if me == attack.defender:
        return [
            *forms,
            Form(f"Against {{sum}}{source}{stop}", SPEND, also=f"{also}|{until}|keep|save|hold"),
            Form(f"Against {{sum}}{source}", also=f"{about}|keep|save|hold|hang on"),
            Form("If {other} are {stance}, {sum} against", IF, also=f"{also}|{_OPPOSE}|is|are"),
            Form("Against {sum}", "limit", also="is", guess=True),
            Form("Against {sum}\nPlay {armed}", "with", also=f"{also}|{_OPPOSE}|{ON_A_BAD_ROLL}"),
            Form("Neutral", "nope|nah|no thanks|no thank you", weak=True),
            Form("Neutral", NO, weak=True, guess=True),  # "No way!" may be a cry to arms
        ]
    likewise = f"""{SPEND}|{about}|{attacker}|is|are|in|otherwise neutral|otherwise stay out
    |otherwise nothing"""
    helps = f"""support|help|back|aid|assist|in favor|in favour|i'm for|for it|for attack
        |for the attack|side with|to succeed|for {attacker}|for him|for her|for them|'m with
        |to {attacker}|behind {attacker}|{attacker} side|with {attacker}|boost|lend a hand
        |give a hand|her way|his way|their way|to her attack|to his attack|defend {attacker}
        |protect {attacker}|supportive|attacker side|for attacker|with attacker|pro|vote yes
        |her cause|his cause|push it through|towards it|towards attack|lend {attacker}|count on
        |toward {attacker}|team {attacker}|towards {attacker}|make it easier|join attacker
        |join {attacker}|goes through"""
    if attack.defender is not None:
        friend = f"SEAT:{attack.defender}"
        helps += "".join(f"|{verb} {friend}" for verb in ("against", "stop", "hurt", "beat"))
        forms.append(
            Form(
                "Against {sum}",
                f"""help {friend}|support {friend}|back {friend}|for {friend}|defend {friend}
                |protect {friend}|side with {friend}|with {friend}|{friend} side|team {friend}
                |{friend} 's back|want {friend} to keep|help {friend} keep|help {friend} hang on
                |help {friend} hold|behind {friend}|side with defender|help defender|back defender
                |support defender|for defender""",
                also=f"{SPEND}|{about}|{_OPPOSE}|keep|hold|out|{attacker}",
            )
        )
    return [
        *forms,
        Form(
            "For {sum}[\nMax {roll}]",
            helps,
            also=f"{also}|out|take|get|number|cap|stop at|stop once|stop when",
        ),
        Form("For {sum}\nMax {roll}", "for", also=f"{also}|{_LIMITING}"),
        Form("{side} {sum}", SPEND, also=about),
        Form("{side} {sum}"),
        Form("For {sum}", f"{attacker} can have", also=helps),
        Form("If {other} are {stance}, {sum} {side}", IF, also=likewise),
        Form("If {other} are not {stance}, {sum} {side}", "unless", also=likewise),
        Form("If {other} are {stance}, {sum} {side}", "unless", "then|which case", also=likewise),
        Form("Neutral", "out", weak=True),
        *(
            Form(f"If {{other}} are {side}, {{sum}} {side}", IF, words, _SO_DOES, also=likewise)
            for words, side in SIDES.items()
        ),
        Form("Neutral", NO, weak=True),
    ]
