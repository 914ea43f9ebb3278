"""What a short letter says, with no picture."""

from tests.support.conspiracy import conspiracy


def test_a_letter_with_no_picture_speaks_of_none():
    club = conspiracy()
    club.mail("ann", "Transfer 1 MB from BAVA to MAFI")
    for letter in club.inbox("ann"):
        assert "picture" not in letter.text and "card's left" not in letter.html
    assert "Your Illuminati has these open: east, south, west." in club.inbox("ann")[-1].text


def test_the_news_calls_its_reader_you_and_the_others_by_name():
    club = conspiracy({"notices": "all"})
    club.mail("ann", "Transfer 1 MB from BAVA to MAFI")
    assert "You moved money from Bavarians to Mafia." in club.inbox("ann")[-1].text
    assert "Ann moved money from Bavarians to Mafia." in club.inbox("bob")[-1].text
    club.mail("ann", "Drop MAFI")
    assert "You dropped Mafia" in club.inbox("ann")[-1].text
    assert "Ann dropped Mafia" in club.inbox("bob")[-1].text
