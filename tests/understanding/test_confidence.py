"""The weights that say how likely a reading is, and how they are learnt."""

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


def test_a_labelled_reply_marks_just_its_right_reading(tmp_path):
    path = tmp_path / "one.json"
    scenes = (learn_weights.REPLIES / "scenes.json").as_posix()
    case = '{"scene": "i-attacker", "says": "lovely weather. put in 4", "means": "For 4"}'
    path.write_text(f'{{"scenes": "{scenes}", "cases": [{case}]}}')
    assert [is_right for _, is_right in learn_weights.lesson(path, 0)] == [True, False]
