"""The classes of English words that are the same in every game. Phrases are parted by "|"."""

import re

SHORTHAND = {
    **dict.fromkeys(["dont", "wont", "cant", "cannot", "aint", "isnt", "didnt"], "not"),
    "im": "i 'm",
    "ill": "i 'll",
    "id": "i 'd",
    "ive": "i 've",
    "lets": "let 's",
    "thats": "that 's",
    **dict.fromkeys(["whats", "wats"], "what 's"),
    "wat": "what",
    "hw": "how",
    "hes": "he 's",
    "shes": "she 's",
    "its": "it 's",
    "youre": "you 're",
    "youve": "you 've",
    "whos": "who 's",
    "thatll": "that 'll",
    "u": "you",
    "ur": "your",
    "em": "them",
    "gonna": "going to",
    "wanna": "want to",
    "lemme": "let me",
    "gimme": "give me",
    "nothin": "nothing",
    "&": "and",
    "vs": "against",
    "versus": "against",
    "thru": "through",
    "til": "until",
    "till": "until",
    "@": "at",
    "->": "to",
    "→": "to",
    "fiver": "5",
    "tenner": "10",
    "defence": "defense",
    "mv": "move",
    **dict.fromkeys(["pls", "plz", "plse"], "please"),
    "upto": "up to",
    "rn": "now",
    "tho": "though",
    "havent": "have not",
    "arent": "are not",
    "theyre": "they 're",
    "hows": "how 's",
    "wheres": "where 's",
    "wot": "what",
    "whens": "when 's",
    "xfer": "transfer",
    "atk": "attack",
    "agst": "against",
    "abt": "about",
    "sha": "shall",
    "shant": "not",
    "doesnt": "not",
    "wouldnt": "would not",
    "outta": "out of",
    "gunna": "going to",
    "imma": "i 'll",
    **dict.fromkeys(["sry", "soz"], "sorry"),
    **dict.fromkeys(["obv", "obvs"], "obviously"),
    "msg": "message",
    "ppl": "people",
    "ppls": "people 's",
}

DETERMINERS = frozenset(
    "the a an my our his her their your that this those these own both some 's ' $ # \"".split()
)
# A frame may pass over these, but one that is dropped could change how a line parses.
PREPOSITIONS = frozenset("to for on in into onto at of with by up over as toward towards".split())
HARMLESS = (
    DETERMINERS
    | PREPOSITIONS
    | frozenset(
        """i we 'll 'm 've 're am will wo shall do go going goes want like let us it one and then so
        also too plus just now today tonight please kindly well ok okay right alright k fine sure
        yes yeah yep oh ah eh yo um uh er erm hm hmm hmmm ugh again here there time round turn way
        really definitely simply still anyway though only about around exactly straight ahead first
        next finally lastly be have got get him them all total along guess think reckon suppose
        choose pick say try tries attempts gotta need must myself instead actually obviously course
        ish move choice order orders answer decided happy ready can mine little wee whole entire
        getting doing having trying picking choosing prefer intend very quite rather then mr mrs ms
        old dear x ( ) * _ ` : = + ! . , ; -""".split()
    )
)
NEGATIONS = frozenset("not no never none nothing nobody neither nor without".split())
# A reading that does not account for one of these is never sure.
TRICKY = frozenset(
    """or but except more less fewer extra another other half double twice each every rest most
    least from against off out back later tomorrow soon after before until while if unless when once
    whenever provided assuming depending otherwise else either me you he she they was were had did
    been stop avoid cancel undo refuse hardly last previous future always usually minus under than
    keep leave % / ? < > save spare reserve hold remove withdraw refund lose cost owe short apart
    besides hate regret doubt pretend bluff fake wrong bad mistake silly stupid crazy mad pointless
    waste secretly anonymously eventually normally partly barely ones twos threes fours fives
    sixes""".split()
)
# After an order and a comma, these change it. The other tricky words may be mere talk there.
QUALIFIERS = frozenset(
    """or except more less fewer extra another other half double twice each every rest from against
    later tomorrow after before while depending otherwise else either stop avoid cancel undo minus
    under than keep leave save spare reserve hold secretly anonymously eventually""".split()
)
# What stands before one of these is somebody or something that the writer tells of.
AUXILIARIES = frozenset("will 'll can must shall should has have does 's 're".split())
PAST = frozenset(
    """spent took gave went won lost made sent paid bought sold threw saw came knew felt kept left
    chose drew hid held shot stole forgot heard""".split()
)
LINKS = frozenset("is are seems sounds looks feels means makes".split())
CONJUNCTIONS = frozenset("and then but so plus".split())
REASONS = frozenset("because cause cos coz cuz bc since case".split())
CONDITIONS = frozenset("if unless provided providing assuming when once until whenever".split())
OTHERS = frozenset("it that this you someone somebody".split())
# Words of another time, or of what is only hoped or cannot be.
UNREAL = frozenset("was were had did been used hope hoping hopefully ca".split())
INTENT = frozenset("'ll will want let please going like".split())

COURTESY = """willing|looks good|as high as|hello there|hi there|hey there|i'd say|i'd go|i'd guess
    |somewhere|same again|hi|hello|hey|hiya|dear|greetings|morning|evening|good morning
    |good afternoon|good evening|good night|good luck|best of luck|good game|gg|gl|thanks
    |thank you|thx|ty|ta|many thanks|thanks a lot|thanks so much|very much|in advance|cheers|best
    |regards|best wishes|kind regards|warm regards|sincerely|yours|bye|take care
    |have fun|that should|should be|hell|you like|sorry|apologies|lol|haha|hahaha|ha|heh|lmao|omg
    |wow|yolo|cool|great|nice|perfect|awesome|lovely|mate|buddy|guys|folks|man|dude|gm|referee|ref
    |gamemaster|fingers crossed|to me|can i have|wish me luck|here goes|here we go|let's go
    |let's do this|let's do it|can i get|can i be|could i have|could i get|may i have|should do
    |should be enough|ought to do|for me|from me|for now|this time|this turn|this round|i'd like
    |i would like|i'd love|i would love|would like|i'd rather|i would rather|i'd prefer|i'd better
    |'d be happy|can you|could you|would you|will you|can we|could we|let me|put me down|as usual
    |put me|mark me|go ahead|i'm afraid|of course|after all|for sure|as well|might as well
    |may as well|for good measure|just in case|to be safe|for luck|for fun|i believe|my turn
    |my go|tbh|btw|asap|right now|right away|same as before|once more|it is|i said|would you mind
    |nearly forgot|almost forgot|followed by|for future reference|i should like|wish to|would prefer
    |'d prefer|with love|love from|who cares|who knows|no rush|and all|will do|that should do it
    |is fine|is good|is plenty|is enough|sounds right|sounds about right|seems fair|seems right
    |looks best|looks great|looks fine|works for me|suits me|by me|for the night|for the day
    |for today|for the moment|for a start|to start with|for starters|after that|the whole thing|fyi
    |dibs on|to the tune of|baby|ooh|oooh|aha|ugh|on this occasion|for once|for this one|on this one
    |this go|this week|fr|ngl|imo|hehe|sounds good|final answer|thankyou|wrong way round
    |apologies to|yay|woohoo"""
# These seem to hold an order, a negation or a condition, and hold none.
SET_PHRASES = """love to all|keep my turn open|no kidding|no joke|whenever possible|when possible
    |if i need it|thought about it|thought it over|try and|well done|nicely done|well played
    |watch out|big deal|good one|nice one|by the way|by all means|no problem|no worries
    |no offense|no hard feelings|nothing personal|oh no|no time|no idea|no clue|right then
    |one bit|quick one|some deal|deal for her|deal for him|deal for SEAT|of all the
    |one of the two|of the two|no doubt|no brainer|here goes nothing|can't wait|if it's needed
    |if required|if it is necessary|if it is needed|if he likes|if she likes|tell you what
    |knowing my luck|if he wants|if she wants|if they want|in the end|at the end of the day
    |while i wait|peace offering|you two|the two of you|not my monkeys|if possible|if i can
    |if you can|if i may ask|if you don't mind me asking|if i may|if needed|if need be
    |if necessary|if that's ok|if that's okay|if that's alright|if that's allowed
    |if you don't mind|if you please|if you would|if there's room|if there's still room
    |if there's space|if there's a seat|whenever you can|go big or go home|when you can
    |when you get a chance|no matter what|why the hell not|nothing ventured|nothing gained
    |no mercy|no regrets|no pressure|not gonna lie|no questions asked|if you could
    |if you'd be so kind|if that works for you|if you have to|if you must|if you need to
    |if it helps|if it's allowed|if it's not too late|if there's a spot|if nobody minds
    |all the best|night all|evening all|at all|first of all|all day|all week|all night|all of us
    |all of you|us all|leave SEAT alone|leave SEAT be|no strings|so far|owe her one|owe him one
    |owe you one|all in all|up against it"""
GREETINGS = ("hi", "hello", "hey", "dear", "thanks", "cheers", "sorry", "luck", "bye", "morning")
RETRACTIONS = """only messing|just messing|forget it|forget that|forget all that|ignore all that
    |ignore all of that|forget the above|scratch that|strike that|scrap that|cancel that|ignore that
    |ignore this|ignore the above|ignore me|disregard|undo that|belay that|never mind|nevermind|nvm
    |kidding|joking|just kidding|only joking|jk|j/k|psych|sike|a joke|not really|or not|as if
    |yeah right|take that back|take it back|changed my mind|change of plan|actually no
    |actually don't|don't do that|don't do it|better not|maybe not|no don't|hold that|forget the lot
    |forget everything|forget i said|forget i typed|forget what i said|scrub that|withdraw that
    |neither of those|wait no don't|wait don't"""
CORRECTIONS = """actually|i mean|i meant|make that|make it|change that to|change it to|correction
    |on second thought|on reflection|or rather|better yet|oops|whoops|typo|hang on|hold on
    |no wait|wait no|bump it to|bump that to|raise it to|edit|wrong one|wrong person"""
INTERJECTIONS = "no|nah|nope|wait|sorry|rather|meant"  # correct only where they stand alone
MUSINGS = """maybe|perhaps|might|may|probably|possibly|could|would|'d|should|tempted|tempting
    |thinking|mulling|considering|consider|wonder|leaning|torn|not sure|unsure|dunno|idk|not so sure
    |not made up my mind|not made my mind up|not decided|undecided|not decide|not choose
    |forth between|oh sure|oh yes|ah yes|dithering|not know|debating|hypothetically|in theory
    |imagine|say i|suppose i|supposing|what if|wish|someday|one day|is an option|toying|swears
    |not serious"""
REPORTS = """said|says|wrote|writes|told|tells|telling|asked|asks|suggested|suggests|advised|advises
    |recommends|thinks|reckons|wants me|wants us|expects|claims|according to|quote|quoting|texted
    |urges|begs|pleads|insists|texts|shouts|shouting|saying|sent me|was going to|was about to
    |was thinking|thought about|thought of|almost|nearly|last time|last turn|last round|last game
    |next game|yesterday|should have|would have|could have|for example|e.g."""
URGING = r"(?:'s|'re|\bis|\bare|\bkeeps?|\bbeen) (\w+ing) (?:me|us) (?:to|on|about)\b"
POSTPONEMENTS = """hold that thought|next time|for the next one|'ll confirm|let me think|think about
    |let me see|let me check|let me look|think it over|sleep on it|get back to you|hold off|not yet
    |not final|a draft|thinking aloud|thinking out loud|let you know|decide later"""
FORWARDING = """pass it on|pass that on|pass this on|pass it along|pass that along|pass this along
    |pass it to|pass on your|pass my question"""
DEALING = ("offer", "trade", "sell")
TERMS = """i get|we get|i receive|i want|i'll get|you give|he gives|she gives|they give|in return
    |in exchange"""
PASSED_UP = "instead of|rather than|forget|forget about|anywhere but|anything but|anyone but"
SET_ASIDE = """NUMBER is too much|NUMBER is too many|NUMBER is too little|NUMBER is too low
    |NUMBER is too high|NUMBER is not enough|NUMBER is a lot|NUMBER is overkill|NUMBER won't do
    |keep the NUMBER for later|save the NUMBER|saving the NUMBER|save my NUMBER for later"""
# After an order, these change it in a way that we do not work out.
AFTERTHOUGHTS = """double it|double that|half that|half of that|halve|other way round
    |other way around|misread|better to wait|bad idea|too soon|not do it|not do that|not do this
    |sent that|typed that|that was my|was not me|the above|ctrl z|ctrl - z"""
OBJECTIONS = "but|unfortunately|sadly|however|alas|shame|pity"
SECOND_THOUGHTS = "thoughts|what do you think|too much|too many|too little|good idea|right move"
ALL_BUT = """all but NUMBER|all but $ NUMBER|all except NUMBER|everything but NUMBER
    |everything except NUMBER"""
BY_ORDINAL = "first one|second one|third one"
BY_NUMBER = "|".join(f"{word} NUMBER:{n}" for word in ("number", "#") for n in (1, 2, 3))
SINGLING_OUT = "the one that|the one with|the one where|NUMBER one|option|plan|suggestion"
KEPT_BACK = "keep NUMBER|keep $ NUMBER|leave NUMBER|save NUMBER|keep back NUMBER|hold back NUMBER"
CHANGING = "raise|lower|increase|reduce|bump|drop|cut"  # before "by", a sum is only the change
PLAYING_ON = r"\b(?:keep|leave) my turn (?:open|going)|(?:n'?t|not) end (?:my|the) turn"
IDLE_FOR = "me down for|against for"  # this "for" takes no side
APIECE = "each|apiece"
KEEPING = "keep|save|hold|hang on to"
WITHHOLDING = f"{KEEPING}|not play|not use|not waste|not touch|without|leave"
# Before a colon, these show that what follows is not the writer's order.
NOT_ORDERS = """from|his|her|their|your|example|idea|option|draft|alternative|suggestion|proposal
    |advice|message|mail|email|old|previous|earlier|original|last|other|another|or|if|possible"""
DICTATED = {
    "full stop": ".",
    "comma": ",",
    "question mark": "?",
    "exclamation (?:point|mark)": "!",
    "period(?= *$)": ".",
    "colon": ":",
}
# These part two clauses as a comma would.
ASIDES = frozenset("meh lol lmao hehe haha hahaha btw tbh ugh omg".split())
# These make a question of what would otherwise be a polite request.
ASKED_ABOUT = "odds|chance|enough|what|how much|how many|why|allowed|possible|cost"
OF_AN_ORDER = "that|it|there|odds|chance|percent|and|then"  # in a question that follows one
# These open a question even in mid-clause: "it says 6/4 whats the second number".
INVERSIONS = "|".join(
    f"{asking} {subject}"
    for asking in ("what 's", "what is", "what are", "what does", "what do", "how do", "how does")
    for subject in ("the", "a", "it", "that", "they", "my", "i")
)
TELLING = "tell me|explain|remind me|i know|i ask"
STRICT_CONDITIONS = "only if|only when|unless|provided|as long as|so long as|but if|on condition"
ADDRESS = r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
FOOTER = re.compile(
    r"""^sent\ (?:from|with|via|using)\b|^get\ outlook\b|^--|https?:|www\.|\+?\d[\d\ ().-]{8,}\d$
      |\b\d+\w?,?\ (?:\w+\ ){1,3}(?:street|st|road|rd|avenue|ave|lane|drive|blvd|way|close|place)\b
        (?=[.,]|$)
      |\b(?:suite|room|floor|box|ext|tel|phone|mobile|fax)\b\W{0,3}\d|(?-i:\b[A-Z]{2}\ \d{5}\b)
      |\b(?:confidential|recipients?|addressee|disclaimer|registered\ (?:in|office)|viruse?s?
        \ (?:free|scan)|before\ printing|received\ [\w\ -]{1,40}\ in\ error|attachments?|ltd|llc
        |inc)\b""",
    re.IGNORECASE | re.VERBOSE,
)
# Lines that parse as orders, and yet are talk.
CHEERS = (
    r"^(?:well done|game (?:on|over)|watch (?:out|this|me)|join (?:us|me|in)"
    r"|call me (?:later|tomorrow|back|soon|tonight|sometime))[^\w\n]*$"
    r"|\b(?:all right|see (?:you|ya)(?: later| soon| tomorrow)?)(?=[!,]|\.?$)"
    r"|\b(?:thanks|thank you)(?: so much| a lot)? for (?:the \w+|\w+ing(?: of)? me)(?=[,.!]|$)"
    r"|\b(?:let me know|tell me|shout) if [^.!?\n]*|\bhave a (?:good|nice|great|lovely) \w+"
    r"|\b(?:keep|sav|need)\w* the rest(?: for (?:later|now|\w+ turn))?(?=[.,!]|$)"
    r"|\b\w+ (?:to follow|coming(?= \w))(?: (?:after|later|shortly|soon)\b[^.!?\n]*|(?=[.!]?$))"
    r"|\bsaving (?:up )?for (?:(?! (?:so|and|but) )[^.,!?\n])*"
    r"|\b(?:done for|back in \w+|see (?:you|ya)(?: all)? at [\w:]+)(?=[.,!]|$)"
    r"|\b(?:give me|back in|in) (?:an? |a few |\w+ )(?:sec|second|min|minute|moment|mo|bit)s?\b"
)
# A question in form only. With "I", it needs a "please" or a "do it" to show that.
_ASKING = r"(?:[^.!?\n]|\.(?=\w))*"
REQUEST = (
    rf"\b(?:can|could|would|will) (?:you|u) {_ASKING}\?"
    rf"|\b(?:can|could|may) (?:i|we) (?={_ASKING}\b(?:please|pls)\b){_ASKING}\?"
    rf"|\b(?:could|may) (?:i|we) {_ASKING}\?(?= *(?:ta|thanks|cheers)\b)"
    rf"|\b(?:can|could|may) (?:i|we) {_ASKING}[?,] "
    r"(?:if so,? )?(?:please )?(?:do(?: it| so)?|go ahead)(?=[.!]|\W*(?:please|pls|$))"
)
ADVICE = """you suggest|you suggested|you recommend|you recommended|as suggested|the suggested
    |like you said|you laid it out|you've written|as written|like you say|like it says|as offered
    |as per|per your|as in the mail|as in the email|as in the letter|way you have it|you mentioned
    |you wrote|you listed|you propose|you proposed|your plan|your numbers|your idea"""
# Words beside a figure that leave it as it is, and chances, which are no sums.
ROUNDABOUT = (
    r"\b(?:all of|a total of|a maximum of)(?= \$?\d)|(?<=\d) (?:out )?(of my \$?\d+)(?! \w)"
    r"|\d(?: ?mb)?,? (max|maximum|tops|at most|at the most)(?=[^\w\n]*$|[,.!])"
    r"|(?:^[$£€]?\d+|^(?:a )?\w+ (?:mb|quid|bucks|megabucks)|^\w+(?:teen|nty)|^five|^ten) (says)\b"
    r"|\b(?:in|since|of) ((?:19|20)\d\d)\b"
    r"|(?:^|, )(not the \w+ (?:one|route|option|plan))(?=[,.!]|$)"
    r"|\b(?:and|but) no more(?=[.,!]|$)"
    r"|\((?:no\.|flat|room|aged?) ?\d+\)\s*\Z"
    r"|\b\d\d?:\d\d\b|\b\d\d? ?[ap]m\b"
    r"|\b\d+(?= ?%| percent)|\bnot a (?:penny|cent|dime) more\b"
    r"|(?:^|, |\b(?:on|in|only|it's|since) )((?:turn|round) (?:zero|one|two|\d))\b(?! ?mb)"
)
LIMIT_ALONE = re.compile(r"(?i)(?:my )?limit (?:is )?\w+(?: ?mb)?\W*")
CEILINGS = """no more than NUMBER|not more than NUMBER|at most NUMBER|not go over NUMBER
    |not go above NUMBER|not spend more than NUMBER|not pay more than NUMBER
    |not bid more than NUMBER|not spend over NUMBER"""
# Words in quotation marks that other words lead to, such as a message, are not cut into clauses.
QUOTATION = r'(?<=[\w:,] )"([^"\n]+)"'
SIGNATURE = r"(?<=\n)[-~ ]*(?:(?-i:[A-Z][\w-]*(?:[.,]? [A-Z\d][\w-]*){0,4})|[^|\n]+ \| .*)$"
# A full name, and the lines under it until one that goes back to the game.
SIGNATURE_BLOCK = (
    r"(?<=\n)(?-i:[A-Z][a-z]+ [A-Z][\w'-]+"
    r"(?:\n(?!(?i:p\.?s|actually|only|oh|oops|and|but|also|then|plus|if|unless|no|wait|sorry|just"
    r"|make|edit|correction|scratch|forget|ignore|never|on second|hmm|.*\b(?:i|my|instead))\b)"
    r"[A-Z\d][^\n]*)+)"
)
PUTTING_OFF = re.compile(r"(?i)^(?:i'?ll|will) send .*(?:later|tonight|tomorrow)|^still thinking")
REACTION = re.compile(r"\breacted (?:via|to)\b", re.IGNORECASE)
THUMBS = {**dict.fromkeys("👍👌✅✔", "yes"), **dict.fromkeys("👎❌", "no")}
ORDINALS = (
    "first|1st|former",
    "second|2nd",
    "third|3rd",
    "fourth|4th",
    "fifth|5th",
    "sixth|6th",
    "seventh|7th",
    "eighth|8th",
)
# After an order, these may take it back.
REGRETS = frozenset(
    """ignore disregard scratch scrap strike cancel undo retract revoke delete reverse forget lied
    lying mistake wrong accident joke bluff bluffing changed instead meant reconsider
    recant veto vetoing""".split()
)
# These may stand before a word that corrects: "oh no", "hmm wait".
HESITANT = frozenset("no oh ah eh ok sorry lol hell hm hmm ugh um er erm but or well".split())
# Beside a bare yes or no, these leave it open.
HESITATIONS = frozenset(
    "but if maybe might later tomorrow tonight wait see look check idea clue minute sec".split()
)
