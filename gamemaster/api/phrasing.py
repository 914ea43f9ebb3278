"""How a game's orders may be put in ordinary words.

Phrases are written in one string, parted by "|". A word also matches with -s or -ing, and a few
other words may stand inside a phrase, so "call off" matches "calling the attack off". A word in
capitals stands for a name: "SEAT" for any player, and "SEAT:2" for that one.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

YES = """yes|yeah|yep|yup|yea|ya|aye|y|ok|okay|k|sure|fine|alright|all right|absolutely|definitely
    |certainly|of course|why not|go ahead|go on|go for it|do it|please do|agreed|agree|confirm
    |confirmed|correct|exactly|that's right|sounds good|sounds great|sounds fair|sounds fun
    |works for me|fine by me|good with me|fair enough|gladly|happy to|love to|you bet|sure thing
    |delighted|glad to|pleased to|with pleasure|yessir|affirmative|indeed|totally|righto|okey dokey
    |sounds like a plan|sounds like fun|suits me|that works|that's the one|spot on|deffo
    |happy with that|that's fair"""
NO = """no|nope|nah|n|no way|no thanks|no thank you|not interested|no chance|not a chance|never
    |not for me|not this time|rather not|not think so|absolutely not|forget it|not happening
    |no dice|no can do|not likely|not today|negative|get lost|in your dreams|not on your life"""
NOTHING = """nothing|none|zero|nil|nada|zilch|not anything|not do anything|not a penny|not a cent
    |not a dime|not a thing|nowt|zip|not a bean|not a single|not one penny|not one cent"""
PASS = """pass|skip|skip me|sit out|sit tight|do nothing|not do anything|nothing from me
    |nothing to do|no action|no move|no orders|stand pat|sit this one out|sit this out|sit it out
    |take no action|bide my time|give it a miss|give this a miss|sit on my hands"""
DONE = """done|end turn|end go|finish|finished|that's it|that's all|that's me|that'll do|all set
    |that is all|that is it|that will be it|nothing else|nothing more|nothing further|over to SEAT
    |SEAT can go|it's SEAT 's go|it's SEAT 's turn|next player|wrap up|call it a day|call it a turn
    |turn over|end it|end there|stop there|that will be all|that'll be all|that's me done
    |all from me|that's my turn|that's my go|that's everything|that's a wrap|close out my turn
    |close my turn|that's the lot|that's my lot|turn ended|hand over to SEAT|call it a night
    |call it there|leave it there|leave it at that|wrap it up|pass the turn|no more moves|endturn
    |eot|and end|then end|i'm through|over to you|over to you SEAT"""
ALL = """all|all in|everything|the lot|whole lot|max|maximum|max out|every penny|every cent
    |every last|as much as possible|as much as i can|as many as possible|as many as i can
    |all i have|all i've got|everything i have|everything i've got|full force
    |all the money|all my money|all i can|all we have|kitchen sink|the farm|whole treasury
    |full amount|full strength|full fleet|whole fleet|whole stack|the most i can"""
PLAY = "play|use|activate|cast|lay|lay down|put down|throw down|go with|trigger|fire off|pop"
PUT = """put|place|pop|stick|whack|bung|chuck|plonk|plop|slap|drop|dump|toss|throw|park|shove|pile
    |tuck"""
EACH = "\n"  # as a slot's `many`, it gives the order once for each name

# The other slots' values, and the keys that the mail has named so far, the latest first.
Implied = Callable[[Mapping[str, str], Sequence[str]], Sequence[str]]


@dataclass(frozen=True, slots=True)
class Slot:
    """A place in an order that a name or a number fills."""

    terminal: str = ""  # the grammar's: NUMBER, SEAT, a declared one, a pattern or a set of words
    _: KW_ONLY
    after: str = ""  # phrases that point to it from in front: "with|using"
    before: str = ""  # and from behind
    marked: bool = False  # one of those phrases must be there
    among: Sequence[str] | None = None  # the keys that make sense now, the likeliest first
    words: Mapping[str, object] = field(default_factory=dict)  # other phrases: {"all in": 34}
    # Or free text: a regular expression, or its group. With a terminal, it must name one.
    pattern: str = ""
    many: str = ""  # if it takes several, what to write between them
    default: str = ""  # what goes without saying
    ask: str = ""  # or else the question to put; with neither, it may not be missing
    sample: str = "1"  # with no `among`, what stands in for it while the rest is checked
    implied: Implied | None = None  # if it is missing, what the rest of the mail leaves possible


class Form:
    """One order, and the words that show it to be meant.

    `order` names its slots in braces, and a part in square brackets is left out if its slot is.
    Each of `cues` is a set of phrases, of which one must be there. With no cues, it is a bare
    reply. `also` may be there and changes nothing. A `weak` form counts only in a mail with no
    other order. A `guess` is offered but never obeyed unasked, since its words may well mean
    something else. A `faint` form says little, and is obeyed only if it is very likely.
    """

    def __init__(
        self,
        order: str,
        *cues: str,
        also: str = "",
        weak: bool = False,
        guess: bool = False,
        faint: bool = False,
    ) -> None:
        self.order, self.cues, self.also = order, cues, also
        self.weak, self.guess, self.faint = weak, guess, faint


@dataclass(frozen=True, slots=True)
class Phrasing:
    """The forms that make sense in one view. `check` still judges whatever they give."""

    forms: Sequence[Form] = ()
    slots: Mapping[str, Slot] = field(default_factory=dict)
    idle: str = ""  # phrases that change no order's sense, such as the game's units
    named: Sequence[str] = ()  # the declared terminals to look for in loose words, if not all
    asides: Sequence[str] = ()  # the verbs of orders beside which a `weak` form still counts
