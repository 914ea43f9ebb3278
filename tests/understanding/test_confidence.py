"""The weights that say how likely a reading is, and how they are learnt."""

import json
from collections import Counter

from benchmarks import learn_weights
from gamemaster.understanding.confidence import chances


def test_chances_leave_room_for_no_reading_being_right():
    likely, unlikely = chances([Counter(["orders doubts 0"]), Counter(["order filled in"])])
    assert likely > 0.5 > unlikely > 0 and likely + unlikely < 1


def test_a_sign_that_was_never_met_changes_nothing():
    assert chances([Counter(["no such sign"])]) == [0.5]


def test_no_sum_of_weights_overflows():
    assert chances([Counter({"orders doubts 0": 10_000}), Counter()]) == [1, 0]


def test_a_sign_of_right_readings_gains_weight_and_a_rare_one_gets_none():
    lessons = [[(Counter(["good"]), True), (Counter(["bad"]), False)]] * 20
    weights = learn_weights.learn([*lessons, [(Counter(["rare"]), True), (Counter(), False)]])
    assert weights["good"] > 0 > weights["bad"] and "rare" not in weights


def labelled(folder, says, means):
    case = {"scene": "i-attacker", "says": says, "means": means}
    scenes = (learn_weights.REPLIES / "scenes.json").as_posix()
    (folder / "one.json").write_text(json.dumps({"scenes": scenes, "cases": [case]}))
    return folder / "one.json", 0


def test_a_labelled_reply_marks_just_its_right_reading(tmp_path):
    case = labelled(tmp_path, "lovely weather. put in 4", "For 4")
    assert [is_right for _, is_right in learn_weights.readings_of(*case)] == [True, False]
    assert [asks for _, asks in learn_weights.clauses_of(*case)] == [False, False]


def test_a_labelled_question_teaches_the_fact_and_not_a_line_that_holds_it_too(tmp_path):
    case = labelled(tmp_path, "how much money have i got", {"asks": ["46 MB"]})
    right = [signs for signs, is_right in learn_weights.offers_of(*case) if is_right]
    assert right and all("fact" in signs for signs in right)
    assert [asks for _, asks in learn_weights.clauses_of(*case)] == [True]
