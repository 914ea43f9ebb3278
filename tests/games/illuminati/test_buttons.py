from tests.games.illuminati.support import GAME, match_at
from tests.support.illuminati import position_of, seat_of


def defences(money, own=12):
    gnomes = seat_of("GNOM", own, "MAFI N GNOM 0", "YUPP N MAFI 0")
    match = match_at(position_of(seat_of("BAVA", money), gnomes, turn="BAVA"))
    match.mail(0, "Attack to neutralize YUPP with BAVA")
    return {button.label: button for button in GAME.suggestions(GAME.view(match.state, 1))}


def test_a_defence_shows_its_chance_against_all_that_the_attacker_has():
    buttons = defences(5)
    assert max(b.chance for b in buttons.values()) > buttons["Spend nothing"].chance


def test_no_two_defences_have_the_same_chance_for_much_the_same_money():
    chances = {label: round(button.chance, 2) for label, button in defences(5, own=34).items()}
    assert chances == {
        "Defend with up to 12 MB": 0.97,
        "Defend with up to 5 MB": 0.42,
        "Spend nothing": 0.08,
    }


def test_against_the_rich_it_also_says_what_could_be_hoped():
    all_in = defences(90)["Defend with up to 12 MB"]
    assert round(all_in.chance, 2) == 0.08
    assert "It is 97% if Ann spends nothing." in all_in.reason


def test_a_long_shot_is_offered_with_the_money_that_would_carry_it():
    bavarians = seat_of("BAVA", 9, "MADI N BAVA 0")
    gnomes = seat_of("GNOM", 60)
    match = match_at(position_of(bavarians, gnomes, turn="BAVA", uncontrolled=["KKK"]))
    match.mail(0, "Attack to control KKK with MADI")
    chances = [button.chance or 0 for button in GAME.suggestions(GAME.view(match.state, 0))]
    assert min(chances) < 0.1 < 0.5 < max(chances)
