"""Questions get the right answer, or an admission; and no answer rests on a rival's secret."""

import re
from functools import cache
from importlib import import_module
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from gamemaster_nim import Nim

from gamemaster.answers import answer, offers_for
from gamemaster.answers.facts import topic_of
from gamemaster.answers.letter import letter_lines
from gamemaster.games.registry import find_game, game_names
from gamemaster.notices.templates import Templates
from gamemaster.testing import Match
from tests.answers.support import DEADLINE, illuminati, known_to, scene, under_way

BUNDLED = [name for name in game_names() if name != "nim"]
TEMPLATE_FOLDER = Path(__file__).parents[2] / "templates"
DISGUISES = ("disguise", "other_secrets", "another_entry")
COMMON = (
    *("how much money do I have?", "how much money has Bob got?", "what cards does Bob have?"),
    *("what does everyone hold?", "who is winning?", "how does Bob win?", "has Bob answered?"),
    *("what has Bob sent?", "what is in Bob's file?", "Bob's secret orders, plan and goal"),
    *("what should I do?", "what if I say nothing?", "did you get my order?", "can I pass?"),
)
scene = cache(scene)


def cases():
    text = Path(__file__).with_name("questions.txt").read_text()
    for heading, lines in re.findall(r"^\[(.*)\]\n((?:.+\n)+)", text, re.MULTILINE):
        yield from ((heading, *line.split(" => ")) for line in lines.splitlines())


def questions_of(name):
    return [*COMMON, *(question for heading, question, _ in cases() if heading.startswith(name))]


@pytest.mark.parametrize(("heading", "question", "pattern"), list(cases()))
def test_a_question_is_answered(heading, question, pattern):
    given = answer(question, scene(heading))
    assert given.found
    assert re.search(pattern, given.text, re.DOTALL), given.text


@pytest.mark.parametrize(
    "question",
    ["what's the weather like?", "is it free?", "who won the World Cup?", "?", "", "x" * 64_000],
    ids=lambda question: question[:30],
)
def test_what_cannot_be_answered_is_admitted(question):
    given = answer(question, scene("illuminati 0"))
    assert (given.found, given.text[:20]) == (False, "I cannot answer that")


def test_an_admission_points_to_the_nearest_passage():
    given = answer("is privilege taxable in Belgium?", scene("illuminati 0"))
    assert not given.found
    assert re.search("nearest passage is under .*privilege", given.text, re.IGNORECASE)


@pytest.mark.parametrize("question", ["how do I get more money?", "what is MB?"])
def test_a_question_about_the_rules_is_not_answered_with_my_figures(question):
    assert "46" not in answer(question, scene("illuminati 0")).text


@pytest.mark.parametrize(
    ("words", "side"),
    [("for Gnomes", "against"), ("against Gnomes", "for"), ("to help Bavarians", "for")],
)
def test_money_for_the_defender_is_against_the_attack(words, side):
    given = answer(f"what if I spend 5 {words}?", scene("illuminati 2 Control BIGM with BAVA"))
    assert re.findall(r"5 MB (\w+) it", given.text) == [side]


def test_a_watcher_may_ask_about_an_attack_that_nobody_defends():
    match = illuminati("Attack to control PENT with BAVA")
    given = answer("what if I spend 5?", known_to(match.game, match.state, None))
    assert "a chance of 17%" in given.text and "count double" not in given.text


def test_a_defenders_own_money_counts_double():
    match = illuminati("Attack to neutralize BIGM with MAFI aided by BAVA")
    base = match.state.attack.base
    assert base > 8
    given = answer("what if I spend 3?", known_to(match.game, match.state, 1))
    assert f"it needs {base - 6}:" in given.text


@pytest.mark.parametrize("name", BUNDLED)
def test_no_answer_differs_when_only_a_rivals_secrets_do(name):
    contract = import_module(f"tests.games.{name.replace('-', '_')}.test_contract")
    (disguise,) = (f for called, f in vars(contract).items() if called in DISGUISES)
    match, _ = under_way(game := find_game(name))
    twin = disguise(match.state, 1, Random(name))
    assert twin != match.state
    ours, theirs = (known_to(game, state, 0) for state in (match.state, twin))
    for question in questions_of(name):
        assert offers_for(question, ours) == offers_for(question, theirs)
        assert answer(question, ours) == answer(question, theirs)


@pytest.mark.parametrize("name", BUNDLED)
def test_a_watcher_and_a_player_who_left_are_answered_at_the_start_and_at_the_end(name):
    match = Match(game := find_game(name), 3, "ends")
    askers = [known_to(game, match.state, None)]
    list(islice(match.moves(), 4))
    for seat in range(3):
        if match.result is None:
            match.resign(seat)
    askers.append(known_to(game, match.state, 0))
    for known in askers:
        assert all(answer(question, known).text for question in questions_of(name))
    assert answer("when is this due?", askers[1]).text == "The game is over."


def test_a_game_without_facts_still_gets_answers():
    match = Match(Nim(), 2, "nim")
    known = known_to(match.game, match.state, 0)
    for question, expected in {
        "whose turn is it?": "your answer is due",
        "when is it due?": DEADLINE,
        "what if I don't reply?": "If you are silent, you take one.",
        "what is my grab?": f"Your grab: {known.window.view.grab} stones.",
        "how many stones are left?": f"The heap has {known.window.view.heap} stones.",
        "how do I win?": "takes the last stone",
        "what does grab mean?": "once a game",
    }.items():
        assert expected in answer(question, known).text


def test_a_line_of_the_notice_is_given_with_the_seat_that_it_stands_under():
    match, seat = under_way(game := find_game("scientology"))
    lines = [offer.text for offer in letter_lines(known_to(game, match.state, seat))]
    for name, member in zip(match.state.names, match.state.members, strict=True):
        (own,) = (x for x in lines if re.fullmatch(rf"{name}: level [^.]*\. Dice [\d ]*\.", x))
        assert own.endswith(f"Dice {' '.join(map(str, member.dice))}.")


@pytest.mark.parametrize("name", ["table", *BUNDLED])
def test_no_fact_hides_another_of_its_file(name):
    text = (TEMPLATE_FOLDER / name / "facts.txt").read_text()
    topics = [topic_of(cues) for cues in re.findall(r'call fact\("([^"]*)"', text)]
    assert len(set(topics)) == len(topics) > 3


@pytest.mark.parametrize("heading", sorted({heading for heading, _, _ in cases()}))
def test_any_jumble_of_words_gets_an_answer_or_an_admission(heading):
    rng, known = Random(heading), scene(heading)
    words = [word for _, question, _ in cases() for word in question.split()] + [*'²%"|<{李0']
    for _ in range(20):
        assert answer(" ".join(rng.choices(words, k=rng.randint(1, 10))), known).text.strip()


def test_a_host_can_reword_a_fact(tmp_path):
    (tmp_path / "illuminati").mkdir()
    reworded = '{% call fact("@money, my loot") %}Loot: {{ view.wealth(me) }}{% endcall %}'
    (tmp_path / "illuminati" / "facts.txt").write_text(reworded)
    match = illuminati()
    known = known_to(match.game, match.state, 0, Templates(tmp_path))
    assert answer("how big is my loot?", known).text == "Loot: 46"
