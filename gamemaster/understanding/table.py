"""The table's own orders, the lobby's and the host's, in ordinary words."""

import re
from collections.abc import Sequence

from gamemaster.api import Line
from gamemaster.api.phrasing import NO, PUT, YES, Form, Phrasing, Slot
from gamemaster.config.zones import zones_named_in
from gamemaster.games.registry import game_names
from gamemaster.understanding.situation import Situation
from gamemaster.understanding.text.english import ADDRESS

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DAY = r"(?:the )?\d\d?(?:st|nd|rd|th)?"
_DATE = (
    rf"(?:(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]* )?(?:{_DAY} (?:of )?{_MONTH}|{_MONTH} {_DAY})"
    r"(?: \d{4})?|\d{4}-\d\d-\d\d|\d\d?/\d\d?|today|tomorrow)"
)
_TO = r"(?: (?:to|until|till|til|through|thru|and) | ?- ?)"
_SPAN = rf"\b(?:{_DAY}{_TO}{_DATE}|{_DATE}(?:{_TO}(?:{_DATE}|{_DAY})| for \d+ (?:day|week)s?))\b"
_DATES = rf"{_SPAN}|\b{_DATE}\b"
_WORDS = r"[\w-]+(?: (?!please|thanks)[\w-]+)?"
_NO_TOPIC = r"(?:please|pls|thanks|again|now|so far|of|for|in|the|and|are|look)\b"
_CALLED = (
    r"(?:call me|^the name is|(?<!the )name is|name's|my name to|rename me(?: to)?|go by|known as)"
)
_ABSENTEE = r"\b(?!(?:i|we|it|he|she|who|that|this|let)\b)([^\W\d][\w.@+-]*)(?: is| will be|'s) "

_HOST = "host|organiser|organizer"
TO_THE_HOST = (
    r"(?:^for|\b(?:tell|ask|let|inform|contact|(?:message|note|question|write|say)(?: for| to)?"
    r"|(?:pass|send|forward) (?:this|it)(?: along| on)? to)) "
    rf"(?:the |our |my )?(?:{_HOST})(?: know)?[:,]? (?:that )?(.+)"
)
_PASSING_ON = """tell|ask|let know|message|pass on|pass along|forward|say to|write to|dm|pm|note
    |whisper|text|send|to"""
_WORD_FOR_WORD = (
    r"(?:^(?=to )|(?<!'s )\b(?:tell|ask|let|message|msg|pass|say|write|dm|pm|note|whisper|text"
    r"|send) )"
    r"(?:[a-z']+ ){0,5}?[\w']+"
    r'(?::?,? "([^"\n]+)"|:\s*([^"\n]+)$)'
)
_ZONES = {
    "uk|british": "Europe/London",
    "india|indian": "Asia/Kolkata",
    "eastern|east coast": "America/New_York",
    "pacific|west coast|california": "America/Los_Angeles",
}
_MAILS = "email|e-mail|mail|write|letter|message|notice|notify|update|notification"
_SOMEBODY = """friend|mate|colleague|neighbour|neighbor|partner|wife|husband|brother|sister|cousin
    |niece|nephew|son|daughter|mum|mom|dad|aunt|uncle"""
_MY_ADDRESS = "email|e-mail|address|mail|letters"

_GAME = "game|table|match|thing|play"
_JOIN = """join|count me in|sign me up|sign up|deal me in|i'm in|am in|put me in|add me|put me down
    |i'll play|like to play|love to play|want to play|happy to play|up for it|up for a game|i'm game
    |i'm down|i'm interested|save me a seat|can i join|can i play|could i join|may i join|let me in
    |let's play|give it a go|give it a try|take a seat|take NUMBER:1 of the seats|give it a whirl
    |i'll take the last seat|i'll take the other seat
    |i'm playing|save a spot|give me a seat|seat me|up for that|glad to play|delighted to play
    |i'd be glad to|i'd be happy to|wouldn't miss it|i'll take it"""
_HERE = """ready|here|present|i'm in|count me in|all set|good to go|let's go|let's play|let's start
    |still in|bring it on|checking in|up for it|reporting for duty"""
_BOT = "bot|robot|computer|ai|computer player"
_EASY_BOT = "easy bot|gentle bot|weak bot|easy robot|easy computer|easy ai"
_AWAY = """vacation|holiday|hols|away|out of town|travel|travelling|on leave|annual leave|offline
    |trip|unavailable|time off|cruise|abroad|camping|no internet|ca not play|not around
    |not be around|not available|ooo|out of office|out of the office|hold my turns|hospital
    |conference"""
_WHILE_AWAY = """from|between|book|take|me|mark|set|week|few days|are|those days|then|while
    |not hold up|not hold you up|no phone|no signal|off"""
_SEND = "send me|show me|show|give me|see|send|resend|can i see|can i get|can i have|get|list|again"
_STANDINGS = "standings|ratings|rankings|leaderboard|league table|my rating"
_AGAIN = """rematch|re-match|play again|go again|another game|another round|one more game|one more
    |same again|revenge|best of three|run it back"""
_MORE_TIME = "extend|extension|push|push back|postpone|delay|more|extra|another|add|move"
_DEADLINE = "deadline|give|me|everyone|everybody|them|back|time|game|us|people|players|out"


def is_final(lines: Sequence[Line]) -> bool:
    """Whether any of these table orders cannot be undone."""
    return any(
        line.kind in ("resign", "leave_seat", "end_game", "end_season", "rollback")
        for line in lines
    )


def table_phrasing(situation: Situation, text: str) -> Phrasing:
    """The forms that make sense for this writer and this mail."""
    known = [name for name in (situation.table, *situation.tables) if name]
    slots = {
        "table": Slot(
            words={name.lower(): name for name in known},
            among=known,
            default=situation.table,
            ask="Which game?" if known else "",
        ),
        "kind": Slot(words={name.replace("-", " ") + f"|{name}": name for name in game_names()}),
        "title": Slot(
            pattern=r"(?:called|named|call it|name it) \"?([\w-]+)\"?|\A([a-z][\w-]*)\W*\Z",
            ask="What shall it be called?",
            sample="untitled",
        ),
        "size": Slot("NUMBER", ask="For how many players?"),
        "topic": Slot(
            pattern=rf"\bstandings (?:(?:of|for|in) )?(?:the )?(?!{_NO_TOPIC})({_WORDS})\W*$"
        ),
        "length": Slot("NUMBER", ask="For how many rounds?"),
        "season": Slot(pattern=r"\b(?:the|of) (?!next |last |new |whole )([\w-]+) season\b"),
        "count": Slot("NUMBER", words={"both": 2}),
        "time": Slot("NUMBER", words={"a|an|another": 1}),
        "step": Slot("NUMBER", ask="To before which step?"),
        "seat": Slot("SEAT", before="has|is|'s"),
        "leaver": Slot("SEAT", ask="Whose seat?"),
        "reader": Slot("SEAT", words={"everyone|everybody|all|the others|the table": "ALL"}),
        "name": Slot(pattern=rf"{_CALLED} \"?(?!an? |the |well\b|soon\b)([^\W\d][\w-]*)\"?"),
        "alias": Slot(pattern=r"\bas (?!an? |the |well\b|soon\b|usual\b)([^\W\d][\w-]*)"),
        "address": Slot(pattern=ADDRESS, many=" "),
        "heir": Slot(pattern=ADDRESS, words={_EASY_BOT: "EASY BOT", _BOT: "BOT"}),
        "dates": Slot(
            pattern=_DATES,
            ask='For which days? Write them as "3 Jan to 10 Jan".',
            sample="tomorrow",
        ),
        "span": Slot(pattern=_SPAN),
        "last": Slot(pattern=rf"(?:until|till|through) ({_DATE})\b"),
        "date": Slot(pattern=rf"\b{_DATE}\b"),
        "switch": Slot(words={"press": "press", "anonymous press": "anonymous_press"}),
        "setting": Slot(words={"on": "on", "off": "off"}),
        "zone": Slot(pattern=r"\b[a-z]+/[a-z_]+\b|\butc\b", words=_ZONES | zones_named_in(text)),
        "message": Slot(
            pattern=r'\b(?:tell \w+|let \w+ know|message (?:for |to )?\w+)[:,]? (?:that )?([^"].*)'
        ),
        "quoted": Slot(pattern=_WORD_FOR_WORD),
        "for_host": Slot(pattern=TO_THE_HOST),
        "absentee": Slot(pattern=_ABSENTEE),
        "mine": Slot(pattern=ADDRESS),
        "only": Slot(
            words={name.lower(): name for name in known}
            | ({"this game|this one": situation.table} if situation.table else {}),
            after="in|for",
            marked=True,
        ),
    }
    forms = [*_lobby(situation), *_seat(), *_host(), *_club(situation), *_member(situation)]
    if situation.asked.about == "invitation" or _season_offered(situation):
        forms = [form for form in forms if "VACATION" not in form.order]  # it is an excuse
    if situation.seat is None and re.search(rf"{_ABSENTEE}|\b(?:him|her)\b", text, re.IGNORECASE):
        forms = [form for form in forms if not form.order.startswith("VACATION {")]
    if situation.asked.about == "roll_call":
        forms = [form for form in forms if form.order != "START GAME"]  # "we can begin"
    name = " ".join(re.findall(r"[a-z0-9]+", situation.table))
    named = f"{name} game|{name} 's game|{name} table|game {name}|in {name}|for {name}|of {name}"
    is_a_date = re.search(rf"\b(?:to|until|till|by|next) {name}\b", text, re.IGNORECASE)
    named += f"|{name}" * (not is_a_date)
    return Phrasing(forms, slots, f"{named}|put {name}|re the|this is for" * bool(name))


def _lobby(situation: Situation) -> list[Form]:
    kinds = "|".join(name.replace("-", " ") for name in game_names())
    also = f"{_GAME}|{kinds}|{YES}|seat|me|you"
    forms = [
        Form(
            "WATCH GAME {table}",
            "watch|spectate|follow along|observe|spectator",
            also=f"{also}|can i",
        ),
        Form(
            "STOP WATCHING", "stop watching|stop following|not want to watch", also=f"{also}|more"
        ),
        Form(
            "STOP",
            "unsubscribe|stop|no more|not send|take me off|remove me|not want any more|not invite",
            "unsubscribe|email|mail|invitation|invite|list|message|these",
            also="send|me|these|more|any|from",
            guess=situation.seat is not None,  # a player may only want fewer letters
        ),
        Form(
            "LIST GAMES",
            "games",
            f"{_SEND}|open|available|what games are|which games are|any|is there",
            also="are|is|join|me|can i|what|which|looking|players|running",
        ),
        Form(
            "MY GAMES",
            """my games|games am i|games i am|games i'm in|games i'm|games do i
            |games are waiting for me""",
            also=f"{_SEND}|what|which|playing|how|going|doing|status|hosting|have|all|where|stand",
        ),
        Form("RULES", "rules|rulebook|instructions|guide", also=f"{_SEND}|full|{_GAME}"),
        Form(
            "HELP",
            """need help|i'm lost|i'm confused|not understand|no idea what to do
            |list of commands|list of orders""",
            also=_SEND,
            weak=True,
        ),
        Form(
            "TIMEZONE {zone}",
            "timezone|time zone|time",
            also=f"""{_SEND}|set|change|use|is|deadline|i'm in|live in|based in|can|could|you|put
                |i'm on|?""",
        ),
        Form("TIMEZONE {zone}", "i'm in|live in|based in", guess=True),
        Form("CALL ME {name}", also="change|set|can|you"),
    ]
    if situation.seat is not None:
        forms = forms[2:]  # to a player, "watch" is only talk
    if situation.game is None and not _season_offered(situation):
        forms.append(Form("JOIN GAME {table}[ AS {alias}]", _JOIN, also=f"{also}|under|either way"))
        forms.append(Form("JOIN GAME {table} AS {name}", _JOIN, also=also))
    if not situation.table:
        wishing = "join club" + "|like to play|want to play|can i play" * (not situation.tables)
        forms.append(Form("LIST GAMES", wishing, also=also))
    if not situation.name:  # a stranger's question gets no other answer
        forms.append(Form("HELP", "how does this work|how does it work|how do i play", also="?"))
    if situation.asked.about == "invitation":
        forms.append(Form("JOIN GAME {table}", f"{YES}|accept|in", also="invitation", weak=True))
    if situation.asked.about == "roll_call":
        forms = [form for form in forms if _JOIN not in form.cues]
        forms.append(
            Form("READY", f"{YES}|{_HERE}", also=f"{_GAME}|when you are|start|begin|can", weak=True)
        )
    return forms


def _seat() -> list[Form]:
    standing_in = f"{_WHILE_AWAY}|play|have|cover|take over|stand in|fill in|seat"
    return [
        Form(
            "STATUS", "status|my file|board|map|position|state of play", _SEND, also="current|game"
        ),
        Form("NEW KEY", "new key", also=f"{_SEND}|issue|need|me"),
        Form("HISTORY", "history|recap|story|catch me up", also=f"{_SEND}|{_GAME}|what happened"),
        Form(
            "WAIT",
            """wait for me|need more time|keep open|hold open|not close
            |give me more time""",
            also="early|yet|bit|little|question|until the deadline",
        ),
        Form(
            "VACATION {dates} BOT PLAYS",
            _AWAY,
            _BOT,
            also=standing_in,
        ),
        Form("VACATION {span} BOT PLAYS", _BOT, also=standing_in),
        Form(
            "VACATION {dates}[ IN {only}]", _AWAY, also=f"{_WHILE_AWAY}|only|all my games|all games"
        ),
        Form("VACATION {span}", "i'm|i am|i'll be|i will be|we're", also=_WHILE_AWAY, guess=True),
        Form("VACATION today to {last}", _AWAY, guess=True),  # it may be an automatic reply
        Form("CANCEL VACATION", "cancel|scrap|call off|not going", "vacation|holiday|trip"),
        Form("CANCEL VACATION", "i'm back", "early", also="from|vacation|holiday", guess=True),
        Form(
            "RESIGN",
            "resign|quit|give up|concede|surrender|forfeit|throw in the towel",
            also=f"{_GAME}|from|take me out",
            guess=True,
        ),
        Form(
            "LEAVE SEAT",
            """leave|drop out|withdraw from|give up my seat|give my seat|replace me|offer my seat
            |take my place|take over my seat|take my seat|take over my spot|have my seat"""
            "|not play any more|not play anymore|not continue|pull out|bow out",
            also=f"{_GAME}|from|seat|someone|somebody|else|find|of|ca",
            guess=True,
        ),
        Form(
            "PROPOSE END",
            "propose|suggest|vote|shall we|let's|can we",
            "end game|call it a draw|a draw|stop game|abandon",
            also=_GAME,
            guess=True,
        ),
        Form("PRESS TO {reader}: {message} END PRESS", "tell|let know|message", guess=True),
        Form("PRESS TO {reader}: {quoted} END PRESS", _PASSING_ON, also="message|?"),
        Form(
            "NOTICES NEEDED",
            "fewer|less|only when|only if|just when",
            _MAILS,
            also=f"""{_MAILS}|only|when|send|me|you|need|something|from|is|asked|needed|my turn
            |my go|have to|act|too many|answer""",
        ),
        Form("NOTICES NEEDED", "too many", _MAILS, guess=True),
        Form("NOTICES ALL", "every|all", "notice|update|notification", also=f"{_SEND}|at once"),
        Form(
            "NOTICES ALL",
            "every step|every move|each step",
            f"{_MAILS}|hear|mailed|keep me posted",
            also="me|after|single",
        ),
    ]


def _member(situation: Situation) -> list[Form]:
    """Writing to the host, and what holds for all of a person's games."""
    forms = [
        Form("PRESS TO HOST: {for_host} END PRESS", _HOST, guess=True),
        Form(
            "SET ADDRESS {mine}",
            "my new|change my|changed my|changing my|update my|switch my|move my|send my"
            "|has changed|is changing|is now",
            _MY_ADDRESS,
            also=f"{_MY_ADDRESS}|my|use|from now on|instead|now|note|new|can you|to",
        ),
    ]
    if situation.seat is None and (situation.game or not situation.table):
        take = "TAKE SEAT {table}[ {seat}]"
        forms.append(Form(take, "take over|take", "seat", also="open|free|game"))
    if situation.seat is None:
        order = "VACATION FOR {absentee} {dates}"
        forms.append(Form(order, _AWAY, also="from|between|book|is", guess=True))
    for offer in (mail for mail in situation.asked.examples if mail.startswith("PRESS TO HOST: ")):
        passing = "ask the host|ask them|pass on|forward"
        forms.append(Form(offer, passing, also=f"{YES}|{_HOST}|question|my|that"))
        forms.append(Form(offer, YES, weak=True))
    return forms


def _season_offered(situation: Situation) -> str:
    """The order that accepts, if the mail answers an invitation to a season."""
    return next((mail for mail in situation.asked.examples if mail.startswith("JOIN SEASON ")), "")


def _club(situation: Situation) -> list[Form]:
    """To one who is playing, "again" and "ratings" are only talk."""
    asking = f"{_SEND}|what are|what is|what's|current|latest|overall|our|me"
    forms = [
        Form("SHOW CLUB STANDINGS", "club standings|club ratings|club rankings", also=asking),
        Form("SHOW SEASON", "season standings|season table|season points", also=asking),
    ]
    if situation.seat is not None:
        return [*forms, Form("SHOW STANDINGS[ {topic}]", "standings", also=f"{asking}|for|of|in")]
    wishing = f"{YES}|{_GAME}|let's|anyone|who|up for|want|like|demand|shall we|how about|time for"
    forms += [
        Form("SHOW STANDINGS[ {topic}]", _STANDINGS, also=f"{asking}|for|of|in|?"),
        Form("START REMATCH", _AGAIN, also=f"{wishing}|same|me|you|us|can we|do|have|go|?"),
        Form(
            "LEAVE SEASON",
            "leave|drop out|quit|withdraw|pull out",
            "season",
            also="of|from",
            guess=True,
        ),
        Form("START SEASON", "start|begin|kick off", "season", also="now|without waiting"),
        Form("END SEASON", "end|stop|cancel|call off", "season", also="now|early", guess=True),
        Form(
            "NEW SEASON {kind} {title} FOR {length} ROUNDS",
            "new|create|set up|start|make|host|open|run|organise|organize",
            "season|league",
            also="round|can i|of|us",
        ),
    ]
    if accept := _season_offered(situation):
        also = f"{_GAME}|{YES}|season|invitation|me|you"
        forms.append(Form(accept, _JOIN, also=also))
        forms.append(Form(accept, f"{YES}|accept|in", also=also, weak=True))
        if (decline := accept.replace("JOIN", "LEAVE", 1)) in situation.asked.examples:
            no = f"{NO}|decline|count me out|not make it|not play"
            forms.append(Form(decline, no, also="season|sorry|this time", weak=True))
    else:
        forms.append(Form("JOIN SEASON {season}", _JOIN, also="season|for|me"))
    return forms


def _host() -> list[Form]:
    seating = f"add|seat|fill|throw in|need|{PUT}"
    return [
        Form(
            "NEW GAME {kind} {title} FOR {size} PLAYERS",
            "new|create|set up|start|make|host|open|run|organise|organize",
            also=f"{_GAME}|player|people|us|person|can i",
        ),
        Form(
            "INVITE {address}",
            "invite|invitation|wants in|add|ask|loop in|bring in|rope in|include",
            also=f"""send|{_GAME}|player|to join|to play|join|he|she|they|is|email|address
                |{_SOMEBODY}""",
        ),
        Form("SEAT[ {count}] EASY BOT", _EASY_BOT, seating),
        Form(
            "SEAT[ {count}] BOT",
            _BOT,
            f"{seating}|another|more",
            also="last|empty|spot|another|more|player",
        ),
        Form("SEAT[ {count}] BOT", _BOT, also="player", guess=True),
        Form(
            "START GAME",
            "start|begin|kick off|get going|get started|get it going|get the game going",
            also=f"{_GAME}|already|who we have|who we've got|without waiting",
        ),
        Form(
            "PAUSE GAME",
            "pause|freeze|suspend|hold|halt",
            f"{_GAME}|clock|on hold",
            also="put|bit|while|make|until further notice|until i say otherwise|until i say so",
        ),
        Form("PAUSE GAME", "pause"),
        Form("RESUME GAME", "resume|unpause|unfreeze|restart clock|pick back up", also=_GAME),
        Form("RESUME GAME", "continue|carry on|restart|back on", _GAME),
        Form("END GAME", "end|stop|cancel|abandon|kill|call off|shut down", "game", guess=True),
        Form("EXTEND {time} DAYS", _MORE_TIME, "day", also=_DEADLINE),
        Form("EXTEND {time} HOURS", _MORE_TIME, "hour|hrs|h", also=_DEADLINE),
        Form("EXTEND 1 DAYS", "give", "another day", also=_DEADLINE),
        Form("EXTEND 7 DAYS", _MORE_TIME, "a week|another week|NUMBER:1 week", also=_DEADLINE),
        Form("EXTEND TO {date}", "extend|deadline", also=f"{_MORE_TIME}|{_DEADLINE}|until"),
        Form(
            "REPLACE {leaver} WITH {heir}",
            """replace|swap|substitute|sub|take over|give seat|hand seat|in place of|in seat
            |seat goes|in for|in his place|in her place|take his place|take her place""",
            also=f"""seat|out|put|have|from|for|is|dropped|drop|left|quit|gone|quiet|has|had|company
                |moved away|{_SOMEBODY}""",
        ),
        Form("OPTION {switch} = {setting}", "turn|switch|set", also="option"),
        Form(
            "OPTION days_off = weekends",
            "weekend",
            "off|skip|no deadline|not count|stop counting|exclude",
        ),
        Form("OPTION grace = {count}", "grace|lateness", also="set|change|make|period|hour|allow"),
        Form(
            "ROLLBACK TO BEFORE {step}",
            "roll back|rollback|undo|rewind|revert",
            "before|undo",
            also="step|game",
        ),
    ]
