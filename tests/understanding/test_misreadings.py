"""Each kind of misreading that fresh, model-written replies have shown, and its right reading."""

import pytest

from gamemaster.understanding import interpret
from gamemaster.understanding.judge import judge
from tests.understanding.twins import at, reply


def where(scene):
    name, _, rest = scene.partition("/")
    scene, _, seat = rest.partition(" ")
    return at(scene, seat or "Ann", name)


def means(read, meant, situation):
    return bool(read.text) and judge(read.text, situation).is_like(judge(meant, situation))


@pytest.mark.parametrize(
    ("scene", "text", "meant"),
    [
        # A request is no question.
        (
            "illuminati/offturn Bob",
            "Can I play my Swiss Bank Account? If so please do",
            "Play SWIS",
        ),
        ("scientology/orders", "Could I move 2, 3, 1, 4, 6 please?", "Move 2 3 1 4 6"),
        (
            "memetic-domination/turn",
            "Could you move both to b2 and build a missionary?",
            "Move U1 U2 to b2\nBuild missionary",
        ),
        # A name or number is put right in mid-order.
        (
            "illuminati/end",
            "Mafia sends 6, sorry, 8 to the Bavarians",
            "Transfer 8 from MAFI to BAVA",
        ),
        ("paranoia/act", "plant orange on Bob, no on Cy, in the pack", "Frame Cy orange pack"),
        ("schismic-encounter/hide", "planet two, no, five", "Hide Besieger under RED5"),
        ("time-risk/turn", "c2 attacks c3, sorry c1, leave two behind", "Attack c2 c1 leave 2"),
        (
            "time-risk/deploy",
            "Put 4 on b3, 3 on b4 and 3 on c5. No wait, the last three on c2.",
            "Deploy b3 x4 b4 x3 c2 x3",
        ),
        # These "no"s correct nothing.
        ("paranoia/react", "yes on 1, no on 2", "Approve 1\nDeny 2"),
        ("paranoia/react", "1 yes 2 no", "Approve 1\nDeny 2"),
        # A list ends where the verb begins.
        (
            "illuminati/offturn Bob",
            "cash the swiss account then offer cy 6 for his interference card",
            "Play SWIS\nOffer to Cy: I give 6, I get Interference",
        ),
        # Free text ends where its writer meant it to.
        (
            "time-cube/round",
            'My rant is "Science is a scam" and I\'m guessing 52 sips',
            "Rant Science is a scam\nBet 52",
        ),
        (
            "time-cube/round",
            "Rant That organization hides the absolute proof! Rise up, cubic brothers!\n42",
            "Rant That organization hides the absolute proof! Rise up, cubic brothers!\n\nBet 42",
        ),
        (
            "table/lobby",
            "Invite dana@example.org and add a bot",
            "INVITE dana@example.org\nSEAT BOT",
        ),
        (
            "table/lobby",
            "ask a@example.org and b@example.org to join",
            "INVITE a@example.org b@example.org",
        ),
        (
            "illuminati/end",
            "end turn but first move 5 from the mafia to the bavarians",
            "Transfer 5 from MAFI to BAVA\nEnd turn",
        ),
        (
            "illuminati/turn",
            "Attack the pentagon with the mafia\nAttack the yuppies with the bavarians",
            "Control PENT with MAFI\nControl YUPP with BAVA",
        ),
        (
            "table/lobby",
            "add one computer player and I'll take the last seat myself",
            "SEAT 1 BOT\nJOIN GAME friday",
        ),
        ("paranoia/elect", "cy for leader, sorry bob for leader", "Vote Bob"),
        (
            "time-risk/turn",
            "hit c1 from c2. reinforcements there if I get it, otherwise c2",
            "Attack c2 c1\nAdd rest c1 or c2",
        ),
        ("scientology/orders", "two three four six one", "Move 2 3 4 6 1"),
        ("schismic-encounter/defend", "everyone but Di", "Invite Cy"),
        ("illuminati/defender Bob", "Support Big Media with 10", "Against 10"),
        ("illuminati/defender Bob", "10 for Big Media", "Against 10"),
        ("illuminati/attacker", "7 for the Pentagon", "For 7"),
        (
            "illuminati/bystander Cy",
            "5 against, only if Bob is too",
            "If Bob is against, 5 against",
        ),
        ("illuminati/offer Bob", "Good deal, but not for me", "Decline 5462"),
        ("illuminati/bystander Cy", "ten to stop Ann", "Against 10"),
        ("illuminati/bystander Cy", "For 5, stop at 9", "For 5\nMax 9"),
        ("illuminati/bystander Cy", "Against 5\nCy Jones\nActually make it 3", "Against 3"),
        ("illuminati/bystander Cy", "7 says Ann doesn't get it", "Against 7"),
        ("illuminati/defender Bob", "won't be defending, saving up for my 150", "Neutral"),
        ("schismic-encounter/hide", "Anywhere but Red 1. Red 5", "Hide Besieger under RED5"),
        (
            "illuminati/turn",
            "shift 2 from Mafia to Bavarians\nAnn Smith\nCash the slush fund too",
            "Transfer 2 from MAFI to BAVA\nPlay Slush Fund",
        ),
        (
            "memetic-domination/turn",
            "Walk both to c1\n\nAnn Smith\nResearch & Development\nBuilding B2, Canyon Park",
            "Move U1 U2 to c1",
        ),
        (
            "illuminati/turn",
            "let's try and take the Pentagon with the Mafia, put it north of the Mafia if I win",
            "Control PENT with MAFI\nPlace PENT north of MAFI",
        ),
        (
            "time-cube/round",
            "Rant Time cube empowers wisdom, yet my dentist hides the truth\n$31",
            "Rant Time cube empowers wisdom, yet my dentist hides the truth\n\nBet 31",
        ),
        ("paranoia/react", "Yes to one and two", "Approve 1\nApprove 2"),
        ("illuminati/place", "pentagon west end turn", "Place PENT west\nEnd turn"),
        ("time-cube/round", "rant... you fools\nbet 25", "Rant you fools\nBet 25"),
        (
            "illuminati/turn",
            "mafia takes the pentagon. if it works put it north of the mafia. "
            "regardless send 2 from hollywood to the bavarians",
            "Control PENT with MAFI\nIf it succeeds:\nPlace PENT north of MAFI\n"
            "Either way:\nTransfer 2 from HOLL to BAVA",
        ),
        ("time-risk/deploy", "3 d2 3 e3 4 e2", "Deploy d2 x3 e3 x3 e2 x4"),
        (
            "memetic-domination/faction",
            "Scientology, failing that the Right, failing that Own",
            "Faction Scientology Right Own",
        ),
        (
            "illuminati/turn",
            "with help from the Bavarians, Mafia takes the Pentagon",
            "Control PENT with MAFI aided by BAVA",
        ),
        (
            "illuminati/turn",
            "take the yuppies with mafia.. no wait with bavarians",
            "Control YUPP with BAVA",
        ),
        ("illuminati/bystander Cy", "5 to help the pentagon", "Against 5"),
        # A button is picked by its own words.
        ("scientology/orders", "Go for the money route", "Move 1 4 3 6 3"),
        ("illuminati/defender Bob", "the cheaper one", "Against 11"),
        ("illuminati/defender Bob", "the big one", "Against 24"),
        (
            "illuminati/turn",
            "all the mafia's money to the Bavarians",
            "Transfer 10 from MAFI to BAVA",
        ),
        ("table/playing", "I live in Warsaw, please use my time", "TIMEZONE Europe/Warsaw"),
        (
            "illuminati/turn",
            "Give 2 to Cy\nControl PENT with BAVA\nFOR, spend 4",
            "Give 2 to Cy\nControl PENT with BAVA\nFor 4",
        ),
    ],
)
def test_it_is_obeyed_as_it_was_meant(scene, text, meant):
    assert means(interpret(text, where(scene)), meant, where(scene))


@pytest.mark.parametrize(
    ("scene", "text"),
    [
        ("illuminati/turn", "First time playing so bear with me."),
        ("illuminati/offer Bob", "Cy thinks I should accept but I'm not so sure"),
        ("paranoia/react", "Wow, round zero and they're already at each other's throats"),
        ("table/invited", "Sounds great, unfortunately I have no time"),
        ("paranoia/elect", "anyone but Bob"),
        ("table/invited", "No thanks, but count me in next time"),
        ("illuminati/offer Bob", "Good deal for her, bad for me"),
        ("illuminati/turn", "I'll give Bob 5 next time"),
        ("opus-dei/turn", "chaos theory and create. NO wait, cancel that, don't do anything"),
        ("paranoia/react", "Deny 1, join 2. Hmm, no, forget the lot."),
        ("schismic-encounter/plan", "oh sure, Attack 6, that'll really scare a Warrior"),
        ("illuminati/attacker", "All the best"),
        ("scientology/offer", "Bob's always wheeling and dealing"),
        ("illuminati/attacker", "I'm doing this for all of us"),
        ("time-risk/turn", "Bob's begging me to attack Cy instead lol"),
    ],
)
def test_talk_orders_nothing(scene, text):
    assert interpret(text, where(scene)).text == ""


@pytest.mark.parametrize(
    ("scene", "text"),
    [
        ("illuminati/attacker", "Apologies. My dentist moved my appointment and the tram broke."),
        ("illuminati/bystander Cy", "stuck on the number 5 bus, will read this properly at home"),
        ("illuminati/third Cy", "Might help Bob. Depends whether he returns my ladder."),
        ("memetic-domination/faction", "bet you anything Cy goes for the satanists"),
        ("illuminati/attacker", "spend 14\n\nactually hold off, dont do that yet, ill write later"),
    ],
)
def test_a_stray_word_in_talk_draws_no_question(scene, text):
    read = interpret(text, where(scene))
    assert (read.text, read.ask, list(read.refusals)) == ("", "", []) and read.skipped


@pytest.mark.parametrize(
    ("scene", "text"),
    [
        ("illuminati/turn", "Move 3 from Hollywood to the Bavarians, then they woo the Yuppies"),
        ("memetic-domination/turn", "whip up some zeal and march both on c1"),
        (
            "memetic-domination/turn",
            "Armour for U1, a shiny missionary for the town, and that's it",
        ),
        ("illuminati/turn", "I'll give Bob 5 next turn"),
        ("illuminati/turn", "first and third"),
        ("illuminati/turn", "Control PENT with MAFI\nTransfer five bananas\nEnd turn"),
        ("illuminati/turn", "Transfer 2 from Mafia to Bavarians\nDrop\nEnd turn"),
        ("memetic-domination/turn", "Build missionary\nBuld temple"),
        ("time-cube/round", "Bet xylophone"),
        ("illuminati/turn", "Play Slush Fund\nHollywood attack Pentagram"),
        ("illuminati/offer Bob", "Accept\nBob Smith\nOnly if she adds 5 MB"),
        ("time-cube/round", "pass and do I still score?"),
        ("illuminati/attacker", "hmm and with 2 mb what are the odds"),
        ("illuminati/attacker", "spend 4, what are my odds then?"),
        ("illuminati/turn", "Next turn I'll play Slush Fund"),
        ("illuminati/turn", "Move 5 from Mafia to Bavarians. Sorry, other way round"),
        ("illuminati/attacker", "Spend 4\nactually half that"),
        ("illuminati/attacker", "Spend 5. Double it"),
        ("illuminati/attacker", "Go for it"),
        ("illuminati/attacker", "play slush fund then all in"),
        ("illuminati/turn", "my plan: attack pentagon with mafia. thoughts?"),
        ("illuminati/turn", "Play slush fund (only if I need it)"),
        ("illuminati/attacker", "enough for 72%"),
        ("illuminati/defender Bob", "I'll defend"),
        ("illuminati/bystander Cy", "help Ann"),
        ("illuminati/bystander Cy", "3 against. If Bob is against too, make it 6"),
        ("paranoia/react", "Cy can search, Bob can't"),
        ("memetic-domination/faction", "Scientology is my second choice, JWs first"),
        ("scientology/orders", "ones first, then 6 4 3"),
        ("schismic-encounter/launch", "Green 1 is where I'm headed. Invite Bob only."),
    ],
)
def test_half_of_a_mail_is_not_obeyed_unasked(scene, text):
    read = interpret(text, where(scene))
    assert read.text == "" and (read.ask or read.refusals)


@pytest.mark.parametrize(
    "afterthought",
    ["On reflection I regret typing any of that.", "(Please treat the above as a dream.)"],
)
def test_an_order_that_is_taken_back_in_strange_words_is_not_obeyed_unasked(afterthought):
    assert interpret(f"Against 3\n{afterthought}", where("illuminati/bystander Cy")).text == ""


@pytest.mark.parametrize(
    "text",
    [
        "would 6 be enough",
        "will ann know it was me if i go against her",
        "if i forget to reply does it spend my money",
        "can i get knocked out",
        "cia says 6/4 whats the second number",
        "say i backed ann with 8, what would the odds be",
        "odds if i put in six",
        'does "against 3" cost me 3',
    ],
)
def test_a_question_needs_no_question_mark(text):
    read = interpret(text, where("illuminati/bystander Cy"))
    assert (read.text, read.ask, read.questions) == ("", "", [text])


def test_asking_whether_an_order_is_allowed_is_a_question():
    text = "Can I attack the Pentagon with Hollywood?"
    read = interpret(text, where("illuminati/turn"))
    assert (read.text, read.ask, read.questions) == ("", "", [text])


def test_a_question_that_follows_an_order_is_asked_of_that_order():
    read = interpret("help with 5 and she's at what percent?", where("illuminati/bystander Cy"))
    assert (read.text, read.questions) == ("", ["If I For 5, and she's at what percent?"])


@pytest.mark.parametrize(
    ("scene", "text"),
    [
        ("time-cube/round", 'Rant They say "one day only" no they lie'),
        ("time-cube/round", "Rant You bet 5 days exist, fools\nBet 3"),
        ("memetic-domination/faction", "Faction own name Invite Only Church"),
        ("memetic-domination/faction", "Faction own name Join the Club"),
        ("table/playing", "CALL ME An"),
    ],
)
def test_free_text_in_an_exact_order_is_left_as_typed(scene, text):
    read = interpret(text, where(scene))
    assert (read.text, read.mended) == (text, False)


@pytest.mark.parametrize(
    ("scene", "text"),
    [
        ("scientology/orders", "Buy everything over 150"),
        ("memetic-domination/turn", "u1 joins u2 in b2"),
        ("illuminati/attacker", "spend 6\nspend 8 sorry"),
        ("illuminati/third Cy", "Against with 8, begs Bob. Poor lamb."),
    ],
)
def test_a_word_that_changes_the_sense_stops_an_order(scene, text):
    assert interpret(text, where(scene)).text == ""


def test_a_counter_offer_does_not_also_accept():
    asking = interpret("make it 15 and she's got a deal", where("illuminati/offer Bob"))
    assert asking.choices[0].text.startswith("Offer")
    assert not any("Accept" in each.text and "Offer" in each.text for each in asking.choices)


def test_a_description_of_a_button_is_not_taken_for_the_one_order_that_it_names():
    situation = where("schismic-encounter/launch")
    read = interpret("the invite everyone one", situation)
    assert (read.text or read.choices[0].text) == situation.asked.examples[0]


def test_a_limit_with_no_sum_to_bound_is_offered_as_the_sum():
    situation = where("illuminati/defender Bob")
    asking = interpret("limit 14", situation)
    assert asking.text == "" and means(reply(situation, asking, "yes"), "Against 14", situation)


def test_a_heading_with_nothing_under_it_is_never_a_choice():
    situation = where("illuminati/turn")
    asking = interpret("Bavarians take the Yuppies. Somewhere snug if I win.", situation)
    assert asking.choices and not any(choice.text.endswith(":") for choice in asking.choices)
    assert reply(situation, asking, "yes").text == asking.choices[0].text


def test_yes_picks_the_first_choice_although_the_game_has_a_yes_of_its_own():
    situation = where("paranoia/react")
    asking = interpret("yes", situation)
    assert asking.ask == "Which request?"
    assert reply(situation, asking, "yes").text == asking.choices[0].text


@pytest.mark.parametrize(
    "text", ["I'd love to but I can't this time", "Sounds fun but I'm swamped"]
)
def test_a_polite_no_declines_an_invitation(text):
    read = interpret(text, where("table/invited"))
    assert (read.declined, read.text) == (True, "")


def test_a_sum_takes_the_place_of_the_one_in_a_button():
    situation = where("illuminati/turn")
    read = interpret("the second one but only spend 4", situation)
    assert "Spend 4" in read.text and "spend" not in read.text.replace("Spend 4", "").lower()


def test_a_question_in_reply_to_our_question_leaves_it_open():
    situation = where("illuminati/turn")
    asking = interpret("attack pentagon", situation)
    again = reply(situation, asking, "what's the deadline?")
    assert (again.questions, again.choices) == (["what's the deadline?"], asking.choices)
    assert reply(situation, again, "3").text == asking.choices[2].text


def test_praise_of_a_sample_rant_is_no_rant():
    situation = where("time-cube/round")
    read = interpret("the first rant is fine", situation)
    assert (read.text or read.choices[0].text) == situation.asked.examples[0]


def test_a_change_of_mind_may_be_the_reason_to_call_off():
    read = interpret("call it off, I've changed my mind", where("illuminati/attacker"))
    assert "off" in (read.text or read.choices[0].text)
