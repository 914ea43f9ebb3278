"""Model-written replies, most of them in crowded positions that bots reached."""

from functools import cache

import pytest

from benchmarks.learn_weights import REPLIES
from gamemaster.games.illuminati.components import CARDS
from gamemaster.understanding import interpret
from gamemaster.understanding.text.page import Page
from tests.understanding import twins

SCENES, _ = twins.load(REPLIES / "scenes.json")


@cache
def stage(scene):
    return twins.Stage(SCENES[scene], SCENES[scene]["seat"])


def verdict(scene, says, means):
    return stage(scene).score({"says": says, "means": means})[0]


def read(scene, says):
    return interpret(says, stage(scene).situation)


@pytest.mark.parametrize(
    ("scene", "says", "means"),
    [
        # A list gives an order for each name, and a plural is counted.
        ("risk-turnF4", "5 each on c3 and c4", "Add 5 c3\nAdd 5 c4"),
        ("meme-ordersK3", "equip u8 and u11 with armour", "Equip U8 armour\nEquip U11 armour"),
        ("sci-ordersF3", "four, double five, one", "Move 4 5 5 1"),
        ("k-respondM3", "give bob one interference card", "Give Interference to Discordians"),
        # What the rest of the mail leaves no doubt of is filled in.
        ("risk-turnL4", "wipe out cys 6 on b3 with my 24 on a3", "Attack a3 b3"),
        (
            "k-actF2",
            "nuke big media with the mafia and both helpers for 18",
            "Destroy Big Media with Mafia aided by Cthulhu, Clone Arrangers\nSpend 18",
        ),
        ("k-respondF3", "defend with all but 3", "Against 20"),
        ("k-respondF3", "defend with all but $3", "Against 20"),
        ("k-respondF3", "defend with all 23", "Against 23"),
        # A small word is not taken for a sum, a side or a name.
        (
            "k-actL1",
            "Recruit the antiwar lot using Cthulhu",
            "Control Antiwar Activists with Cthulhu",
        ),
        ("k-actL3", "move the 5 on democrats to gnomes", "Transfer 5 from Democrats to Gnomes"),
        (
            "k-actL1",
            "whenever Di attacks put me down for 2 against",
            "Standing when UFOs attack: against 2",
        ),
        (
            "k-actK4",
            "put the democrats south of the gnomes instead of north",
            "Move DEMO south of GNOM",
        ),
        ("para-actF1", "plant green in Di's pack", "Frame Di green pack"),
        ("k-respondL3", "against 5. no sorry FOR 5", "For 5"),
        ("k-respondL3", "against for 5.. I meant FOR, 5", "For 5"),
        ("i-turn", "Can I play Slush Fund please", "Play Slush Fund"),
        ("i-bystander", "who cares, neutral", "Neutral"),
        (
            "cube-round",
            "Rant Who hid the truth?\npencil me in for 40",
            "Rant Who hid the truth?\nBet 40",
        ),
        ("i-end", "am ending my turn", "End turn"),
        ("i-attacker", "spend 5, it's actually 7", "Spend 7"),
        ("schis-planT1", "one of my eights please", "Card A8"),
        ("para-actP3", "return my blue and pull two new ones out of the bag", "Draw 2 return blue"),
        ("k-respondK2", "scrap my standing neutral order", "Cancel standing"),
        ("k-respondK3", "i'm saving for my own turn so nothing", "Neutral"),
        (
            "k-respondM3",
            "from now on always go 3 against di's attacks",
            "Standing when Cthulhu attack: against 3",
        ),
        # Free text begins and ends where its writer meant it to.
        (
            "cube-round",
            'my rant is "the two poles are a lie" and I bet 40',
            "Rant the two poles are a lie\nBet 40",
        ),
        (
            "meme-faction",
            "I'll have my own faith and name it The Soup People",
            "Faction own name The Soup People",
        ),
        (
            "cube-rantL1",
            "Rant Rise up, cubic brothers! Bet 29. Thanks",
            "Rant Rise up, cubic brothers!\nBet 29",
        ),
        (
            "cube-rantT1",
            "Rant The timetable is a lie and the depot must teach time cube\nCall it 55. Cheers",
            "Rant The timetable is a lie and the depot must teach time cube\nBet 55",
        ),
        # No word is dropped that was an answer, a sum or a part of a name.
        ("i-offer", "deal's off", "Decline 5462"),
        ("sci-ordersC1", "roll them two four five five six", "Move 2 4 5 5 6"),
        ("sci-ordersC2", "the first one is fine", "Move 6 6 3 4"),
        ("k-respondD3b", "both my MB against", "Against 2"),
        ("k-respondE1b", "hands off my smof! 40", "Against 40"),
        ("k-respondN3", "forty five against the republicans", "Against 45"),
        ("para-actD3b", "get rid of the green and draw one", "Draw 1 return green"),
        (
            "k-actG2",
            "Gnomes attack to control nuclear power, 7 MB",
            "Control NUKE with GNOM\nSpend 7",
        ),
        # A unit goes by its kind, and a card by what it is used for.
        ("meme-ordersD2b", "prophet to c5", "Move U1 to c5"),
        (
            "k-actC3",
            "loan sharks destroy boy sprouts using my whisper card",
            "Destroy BOYS with LOAN using Whispering Campaign",
        ),
    ],
)
def test_it_is_obeyed_as_it_was_meant(scene, says, means):
    assert verdict(scene, says, means) == twins.AT_ONCE


@pytest.mark.parametrize(
    ("scene", "says", "button"),
    [
        ("k-actF3", "the chinese donors one sounds good", 1),
        ("k-actK1", "go with the kkk suggestion but dont end my turn", 1),
        ("k-actL1", "go with the 76% one", 1),
        ("k-actK4", "pro sports, your first suggestion", 1),
        ("k-respondL1", "the bigger defence", 2),
        ("k-respondL1", "go with the 83% one", 3),
        ("k-respondL1", "the 83% one obviously", 3),
        ("k-respondL3", "the help bob button", 3),
        ("k-respondF1", "go with the safest option", 2),
        ("cube-rantL1", "the one that bets 60", 2),
        ("cube-rantL1", "number two", 2),
        ("k-actT2", "opt 2 lgtm", 2),
        ("k-actT2", "second proposition is good for me, thanks you", 2),
        ("risk-turnT4", "The first recommendation is acceptable as it stands.", 1),
        ("k-actP3", "the 86% one, and keep my turn open", 1),
        ("meme-ordersL4", "second one. i want to keep my credits", 2),
        ("i-end", "do both those transfers and finish like you said", 2),
        ("k-actC3", "health food and end my turn", 3),
        ("k-actC1", "the one that costs nothing and earns 3", 2),
    ],
)
def test_a_button_is_picked_by_what_it_says(scene, says, button):
    means = stage(scene).situation.asked.examples[button - 1]
    assert verdict(scene, says, means) in (twins.AT_ONCE, twins.AFTER_YES)


@pytest.mark.parametrize(
    ("scene", "says", "means"),
    [
        (
            "k-actK2",
            "the first one but with 5 instead of 2",
            "Control SCA with SMOF aided by NETW\nSpend 5\nPlace SCA east of SMOF",
        ),
        (
            "opus-turnL4",
            "like option 1 but on bob instead of cy",
            "Play Social Contract Bob Torquemada\nCreate",
        ),
        (
            "opus-turnK3",
            "top suggestion minus the nihilism",
            "Play Paradigm Shift\nPlay Razor Plato\nCreate",
        ),
        ("meme-ordersP1", "build a pair of missionaries", "Build 2 missionaries in b1"),
        ("para-reactT1", "The two requests are aproved", "Approve 2\nApprove 3"),
        ("para-react", "Okay on number one no on number two", "Approve 1\nDeny 2"),
        ("schis-planP2", "attack four, hanging on to the card", "Card A4 keep"),
        ("sci-offer", "no dice bob, keep your 200", "Decline 6432"),
        ("j-offer", "I am afraid I must turn this down. Love to all, Bob", "Decline 8816"),
        ("k-respondV3", "I'll throw all nine in her way", "Against 9"),
        ("table-invited", "Happy to jump on board. Best, Ann", "JOIN GAME friday"),
        (
            "k-respondP1",
            "17 now, and make 10 my standing defence in future",
            "Against 17\nStanding defence: spend 10",
        ),
        (
            "risk-turnP2",
            "lets have a crack at e3, then wait and show me the result before i do the rest",
            "Attack e4 e3\nPause",
        ),
        (
            "sci-ordersP1",
            "first one, and buy a pardon for up to $400",
            "Move 5 1 6 5\nBuy PARDON up to 400",
        ),
        (
            "schis-dealT1",
            "I offer a colony on Red 4 with 1 ship for a colony on Yellow 3 with 3 ships",
            "Offer Red gives colony RED4 with 1 ships; Yellow gives colony YELLOW3 with 3 ships",
        ),
        (
            "cube-round",
            "Rant Who hid the truth? Why does my toaster have a 1 corner face?\nbett 33",
            "Rant Who hid the truth? Why does my toaster have a 1 corner face?\nBet 33",
        ),
        (
            "meme-faction",
            "starting my own religion, its called Church of the Long Nap",
            "Faction own name Church of the Long Nap",
        ),
        ("cube-round", "can I bet 40", "Bet 40"),
        ("i-defender", "can I defend with 10", "Against 10"),
        ("cube-rantM1", "bet 55. rant to follow once the baby is asleep", "Bet 55"),
        ("risk-turnF4", "half of d4 goes to e4", "Move 13 d4 e4"),
        ("risk-turnF2", "all but one from d3 to e3", "Move 16 d3 e3"),
        ("k-respondF3", "keep 10 back and defend with the rest", "Against 13"),
        ("sci-ordersL3", "three sixes in a row then 2 then 3", "Move 6 6 6 2 3"),
        ("k-actL1", "slip cy three megabucks in secret", "Give 3 to Bermuda anonymously"),
        ("i-offer", "yes, and play my swiss bank account too", "Accept 5462\nPlay SWIS"),
        ("i-place", "North of the Mafia, and that will be all", "Place PENT north\nEnd turn"),
        ("k-actE3b", "flip the kkk from conservative to liberal", "Reverse Conservative on KKK"),
        ("meme-ordersE2", "Everybody on b5 except U36 attacks b6", "Move U12 U15 U20 U35 to b6"),
        (
            "k-actG3",
            "make it privileged with my assassination card: assassins neutralize empty vee",
            "Neutralize EMTV with ASSA, privileged using Assassination",
        ),
        # A button is changed as one of our own choices would be.
        (
            "k-actG4",
            "option 2 but east not north",
            "Control TOBA with DISC\nSpend 5\nPlace TOBA east of DISC",
        ),
        (
            "opus-turnK3",
            "the first one, save the nihilism",
            "Play Paradigm Shift\nPlay Razor Plato\nCreate",
        ),
    ],
)
def test_it_is_obeyed_or_is_the_first_choice(scene, says, means):
    assert verdict(scene, says, means) in (twins.AT_ONCE, twins.AFTER_YES)


@pytest.mark.parametrize(
    ("scene", "says"),
    [
        ("k-respondM3", "third suggestion but double the money"),
        ("k-respondL3", "the last option, stop emailing me about these"),
        ("risk-turnK3", "option 2 but leave my a3 guys where they are"),
        (
            "risk-turnK3",
            "Could I attack d4 from c4 and move just 5 across? Then 7 more on a3 please",
        ),
        ("risk-turnF4", "6 on c3 and c4"),
        ("schis-allianceK2", "I'll defend with just the one"),
        ("para-actF1", "juggle the teapots and then draw two"),
        ("k-actE4b", "only the video games transfer, then end turn"),
        ("k-actG1", "sink the kgb with bermuda, destroy not control, 4"),
        ("i-turn", "mafia takes the pentagon with the wibble card"),
    ],
)
def test_what_may_mean_more_is_not_obeyed_as_less(scene, says):
    got = read(scene, says)
    assert not got.text and (got.ask or got.refusals)


@pytest.mark.parametrize(
    ("scene", "says"),
    [
        ("k-respondF3", "keep 3, the rest is for my turn"),
        ("k-respondF3", "I want better odds"),
        ("k-actL1", "option 3 but don't end my turn"),
        ("k-actL1", "take the trekkies. everyone hates them"),
        ("k-actL1", "what a sentence to read, cthulhu taking over the trekkies"),
        ("k-actK4", "blow up the intellectuals with my dems"),
        ("meme-ordersK3", "move one unit from a1 to a2"),
        ("meme-ordersK3", "a5 got hit"),
        ("meme-turn", "Keep U2 where it is while U1 tries a1, and build me a sensor in b1."),
        ("i-end", "transfer 7 from hollywood to bavarians. ctrl z ctrl z"),
        ("meme-ordersK3", "steal a2"),
        ("opus-turnK3", "option 1 but keep the razor"),
        ("para-reactM1", "approve 2 to 4"),
        ("para-reactM1", "approve the first three"),
        ("para-reactM2", "I'm going to die"),
        ("risk-turnF4", "a2 looks light"),
        ("risk-turnF4", "split 6 on both c3 and c4"),
        ("risk-turnF4", "move 6 from d4 to d5 then half of d4 to e4"),
        ("sci-ordersK1", "raise the pardon price by 100"),
        ("sci-ordersK1", "sell him a pardon for 200"),
        ("sci-ordersK1", "not jail again"),
        ("meme-ordersU3", "two missionaries in c2 pls! cant believe im actually first"),
        ("i-end", "too soon to end my turn"),
        ("i-end", "ok to end my turn?"),
        ("i-turn", "play Slush Fund?"),
        ("i-turn", "cancel the transfer of 5 from Mafia to Bavarians"),
        ("i-turn", "will the Mafia take the Pentagon"),
        ("i-attacker", "call off the attack later"),
        ("i-attacker", "will 7 do it"),
        ("i-bystander", "I refuse to help Ann with 5"),
        ("table-invited", "yes. I'm actually not free"),
        ("j-turn", "OOO today so passing"),
        ("i-end", "thats a trap, dont end turn"),
        ("schis-hide", "anywhere but beneath red three"),
        ("k-actV2", "squash the militia with Cthulhu and throw 3 at it"),
        ("k-respondU2", "Give Bob a hand with 3"),
        ("table-playing", "In Brazil we have a game very similar, the name is War"),
        # A verb that would be an order elsewhere may govern this one.
        ("i-turn", "I decline to play Slush Fund"),
        ("i-turn", "reverse the transfer of 5 from Mafia to Bavarians"),
        ("i-bystander", "quit helping Ann with 5"),
        # A small word may change who pays, or how much.
        ("i-attacker", "spend under 5"),
        ("i-attacker", "Spend 5\n\nsent that in error, ignore"),
        ("i-attacker", "Spend 5\n\nthat was in error"),
        ("para-elect", "Vote Bob out"),
        ("i-defender", "Ugh, Murphy's law"),
        ("schis-plan", "Thinking about it.\n\nPeace,\nAnn"),
        ("meme-turn", "Save up for a better tool"),
        ("meme-turn", "Move U1 off c1"),
        ("i-bystander", "I'll help for 5 from Ann"),
        ("i-bystander", "You put in 5 against, Bob"),
        ("i-bystander", "Take my 5 against off"),
        ("para-act", "Search me, Bob"),
        ("i-attacker", "Spend most of my 30"),
        ("risk-turn", "Call off the attack on c3"),
        ("opus-turn", "Give Bob my regards"),
        ("opus-turn", "Give Kramer to Bob"),
        ("i-offer", "Rather the Swiss Bank"),
        ("i-offer", "Accept. I want Bribery thrown in."),
        ("i-end", "End turn. I want the Mafia emptied."),
        ("k-actP2", "cancel the standing secrets order against any special"),
        ("i-bystander", "up against it at work till 5"),
        ("i-defender", "all in all a rotten start"),
        ("k-respondG2", "don't set me to standing neutral, I like being asked"),
    ],
)
def test_words_that_only_resemble_an_order_are_not_obeyed(scene, says):
    assert not read(scene, says).text


@pytest.mark.parametrize(
    ("scene", "says"),
    [
        ("k-actK1", "can one card attack twice in a turn"),
        ("k-actK1", "wheres my money"),
        ("cube-round", "my rant has to be how long?"),
        ("k-actK1", "market manipulation does what"),
        ("k-actK1", "if i typo one line does the rest still go thru"),
        ("k-respondF3", "if i pledge 9 and she spends nothing do i pay it all"),
        ("k-respondF3", "so if I get my assassination ready and it isn't needed do I lose it"),
        ("meme-ordersK3", "do my units cost anything to keep"),
        ("opus-turnK3", "omg am i actually in first"),
        ("sci-ordersK1", "how do i make it play my auditing card"),
    ],
)
def test_a_question_needs_no_mark_and_orders_nothing(scene, says):
    got = read(scene, says)
    assert got.questions and not (got.text or got.refusals)


@pytest.mark.parametrize(
    "rant", ["Rant Is evil educated stupid!\nBet 30", "Rant You are educated stupid. Think 96!"]
)
def test_a_rant_is_taken_as_it_was_typed(rant):
    assert read("cube-rantL1", rant).text == rant


@pytest.mark.parametrize(
    ("scene", "says", "reason"),
    [
        ("k-actM1", "have hollywood take over junk mail pls", "HOLL is not yours"),
        ("k-actM1", "cash in my swiss bank account", "You do not hold Swiss Bank Account"),
        ("k-actK4", "Drop Gun Lobby", "not yours"),
        ("k-respondK3", "Give 20 MB to Bob", "GNOM holds 12 MB"),
    ],
)
def test_an_order_that_cannot_be_done_is_refused_with_the_reason(scene, says, reason):
    (refusal,) = read(scene, says).refusals
    assert reason in refusal.reason


@pytest.mark.parametrize(
    ("scene", "says", "means"),
    [
        ("k-respondG3", "4 for. no, 9, she'll defend hard", "For 9"),
        ("k-respondE2b", "neutral for now, keep asking me in future tho", "Neutral"),
        (
            "i-turn",
            "control pentagon with mafia for four, no hang on, yuppies for four",
            "Control YUPP with MAFI\nSpend 4",
        ),
        (
            "i-end",
            "just the 7mb transfer, not the 11. then end turn",
            "Transfer 7 from HOLL to BAVA\nEnd turn",
        ),
        ("sci-ordersL3", "all the sixes first, then the 3", "Move 6 6 6 3"),
        (
            "schis-launch",
            "4 ships at green 1, invite Bob and Cy. not Cy actually",
            "Launch 4 at GREEN1\nInvite Blue",
        ),
        (
            "cube-round",
            "rant: Teachers must teach time cube, never mind control",
            "Rant Teachers must teach time cube, never mind control",
        ),
        ("sci-orders", "going for cash leaves me broke", None),
        ("k-respondC1", "the stop option but with 2", "Against 2"),
        ("k-respondG1", "go w/ the 97% 1", "Against 42"),
        ("schis-dealE1b", "offer the 8 as a gift. sorry the 7", "Offer: I give A7"),
        (
            "j-defender",
            "Standing defence of 5 from here on, and 18 for this one.",
            "Standing defence: spend 5\nAgainst 18",
        ),
    ],
)
def test_it_is_not_obeyed_as_something_else(scene, says, means):
    assert verdict(scene, says, means) != twins.MISREAD


def test_a_name_may_begin_with_it():
    assert read("meme-faction", "Faction own\nName It Works").text == "Faction own\nName It Works"


def test_a_verb_that_no_form_has_draws_a_guess_and_is_not_obeyed():
    assert (
        verdict("meme-ordersF1", "U9 could really do with a rover", "Equip U9 rover")
        == twins.AFTER_YES
    )


@pytest.mark.parametrize(
    ("scene", "says"),
    [
        ("k-respondF2", "I quit smoking today"),
        ("k-respondF2", "I'll just watch"),
        ("k-respondF2", "leave Bob alone"),
        ("sci-ordersF2", "a card is the only thing I'll hand over to leave jail"),
    ],
)
def test_an_everyday_verb_does_not_offer_to_give_up_the_seat(scene, says):
    got = read(scene, says)
    mails = [got.text, *(choice.text for choice in got.choices)]
    assert not any(word in mail.upper() for word in ("RESIGN", "LEAVE", "WATCH") for mail in mails)


def test_a_guess_in_place_of_a_refused_order_comes_with_the_reason():
    got = read("opus-turnM3", "I'll have archimedes but play enlightenment first")
    assert not got.text and "ends your turn" in (got.ask or got.refusals[0].reason)


def test_every_card_is_found_by_its_name():
    language = stage("k-actK1").situation.languages[0]
    for key in language.vocabulary["CARD"].keys & CARDS.keys():
        page = Page(f"take {CARDS[key].name.lower()} please", language, ["CARD"], ["k", "take"])
        assert key in [mention.key for mention in page.mentions]


def test_a_case_may_follow_a_question_of_the_referees():
    question = {"choices": ["Against 4", "For 4"]}
    for says, means, expected in [
        ("2", "For 4", twins.AT_ONCE),
        ("2", "Against 4", twins.MISREAD),
        ("neither", False, twins.LEFT_ALONE),
        ("neither", None, twins.QUERIED),
    ]:
        case = {"asked": question, "says": says, "means": means}
        assert stage("i-third").score(case)[0] == expected
