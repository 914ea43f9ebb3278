"""What the pages show, and what they never do."""

import re
from datetime import timedelta
from importlib.metadata import EntryPoint

import pytest
from httpx2 import Response

from gamemaster.games import registry
from gamemaster.games.registry import game_names
from gamemaster.referee.admin.export import site_of
from gamemaster.referee.admin.privacy import forget
from gamemaster.referee.admin.story import Story
from gamemaster.testing.rehearsal import SIGNED, Rehearsal
from tests.support.browser import in_mid_game
from tests.support.web import URL, WEB, Page, Visitor

PAGES = ["/", *(f"/games/friday{x}" for x in ("", "/history", "/cards", "/steps/1", "/steps/2"))]
PROVEN = {"Authentication_Results": SIGNED}
ON_THE_BOARD = {
    "illuminati": "Power",
    "opus-dei": "Worth",
    "paranoia": "A mission",
    "scientology": "Square",
    "time-cube": "sip",
    "time-risk": "Hold all eight",
}


def finish(club, name="friday"):
    for _ in range(9):
        with club.table(name) as table:
            if not table.running:
                return
            players = [seat.name.lower() for seat in table.seats if seat.person]
        for number, player in enumerate(players):
            rant = "rise up" if number else "evil"
            club.write(player, f"GAME {name}\nRant {rant}\nBet 9", **PROVEN)


@pytest.mark.parametrize("kind", game_names())
def test_each_game_has_a_board_a_race_and_cards_that_open(kind):
    club = in_mid_game(kind, 1, web=WEB)
    for reader in (Visitor(club), Visitor(club).admit("ann")):
        pages = [reader.get(path) for path in PAGES]
        assert [page.status for page in pages] == [200] * len(PAGES)
        assert not any(page.tree.xpath("//*[@style] | //style") for page in pages)  # the policy's
    page = pages[1]
    assert page.tree.xpath("//figure/svg") and "The race" in page.words() and page.buttons
    named = {href[1:] for href in page.tree.xpath("//a[@class='named']/@href")}
    assert named and named == set(page.tree.xpath("//aside/@id")) - {"rules"}
    assert len(page.words("//*[@id='rules']")) > 300 and "&#" not in page.words()
    if kind in ON_THE_BOARD:
        drawn = page.tree.xpath("//svg//a/@href")
        assert any(ON_THE_BOARD[kind] in page.words(f"//*[@id='{x[1:]}']") for x in drawn)


def test_every_card_on_an_illuminati_board_can_be_tapped():
    page = Visitor(in_mid_game("illuminati", 3, web=WEB)).get("/games/friday")
    assert len(page.tree.xpath("//svg//a/rect")) == len(page.tree.xpath("//svg//rect[@x]")) > 4


def test_an_outside_game_with_no_picture_is_shown_as_text(monkeypatch):
    nim = EntryPoint("nim", "gamemaster_nim:Nim", "gamemaster.games")
    with monkeypatch.context() as installed:
        installed.setattr(registry, "_entries", lambda: {"nim": nim})
        club = Rehearsal(web=WEB)
        club.new_game("nim", ["ann", "bob"])
        ann = Visitor(club).admit("ann")
        page = ann.get("/games/friday")
        after = ann.send(page.buttons[0])
        assert "Accepted" in after.receipt
        assert page.words("//*[@class='position']//pre") != after.words(
            "//*[@class='position']//pre"
        )
        assert [ann.get(path).status for path in PAGES] == [200] * len(PAGES)
    assert (ann.get("/").status, ann.get("/games/friday").status) == (200, 404)


def test_the_page_changes_when_the_public_position_does_and_not_before(club, stranger):
    page = stranger.get("/games/friday")
    assert "Everyone is asked, by Tue 5 Jan 21:00 UTC" in page.words()
    unless = {"If-None-Match": "W/" + page.response.headers["ETag"]}
    for name in ("ann", "bob"):
        club.mail(name, "Rant rise up\nBet 9")
        assert stranger.get("/games/friday", **unless).status == 304
    club.mail("cy", "Rant evil\nBet 9")
    assert "Round 2 of 5" in stranger.get("/games/friday", **unless).words()


def test_the_race_marks_a_seat_for_as_long_as_a_bot_holds_it(club, stranger, ann):
    def marks():
        return [x.get("/games/friday").words().count("Bob (a bot plays)") for x in (stranger, ann)]

    club.mail("bob", "VACATION 5 Jan TO 5 Jan BOT PLAYS")
    assert marks() == [0, 0]
    club.now += timedelta(days=1)  # the day comes, with no step to tell of it
    assert marks() == [1, 1]
    club.mail("host", "GAME friday\nEND GAME")
    assert marks() == [0, 0]


def test_a_step_shows_its_secrets_only_to_their_seat_even_after_the_end(club, stranger, ann):
    club.mail("ann", "Rant a first thought")
    finish(club)
    assert "The standings" in stranger.get("/games/friday").words()
    assert "a first thought" in ann.get("/games/friday/steps/1").words()
    for reader in (stranger, Visitor(club).admit("bob")):
        assert "a first thought" not in reader.get("/games/friday/steps/1").words()


def test_history_is_paged_and_leaves_out_what_was_rolled_back(club, stranger, monkeypatch):
    monkeypatch.setattr("gamemaster.web.pages._STEPS_A_PAGE", 2)
    for words in ("one", "two", "three"):
        club.write("host", f"GAME friday\nANNOUNCE: {words}")
    assert "three" in stranger.get("/games/friday/steps/4").words()
    club.write("host", "GAME friday\nROLLBACK TO BEFORE 4")
    assert stranger.get("/games/friday/steps/4").status == 404
    page = stranger.get("/games/friday/history")
    earlier = stranger.get(page.tree.xpath("//nav[@class='pager']/a/@href")[0])
    assert (page.words("//ol//b"), earlier.words("//ol//b")) == ("Step 5 Step 3", "Step 2 Step 1")
    assert stranger.get("/games/friday/steps/3").tree.xpath("//a[@rel='next']/@href") == [
        "/club/games/friday/steps/5"
    ]


@pytest.mark.parametrize("settings", [{"name": "<b>Club</b> of gm@example.org"}])
def test_no_address_is_shown_and_text_stays_text(club, stranger, ann):
    addresses = '<zed@example.org>, o\'neil+x@my-host.example, "a b"@example.org, évil@localhost'
    words = f"</svg><script>alert(1)</script> &amp; {{{{ 7*7 }}}} {addresses}"
    for name in ("ann", "bob", "cy"):
        club.mail(name, f"Rant evil@example.org {words}\nBet 9")
    club.write("host", f"GAME friday\nANNOUNCE: {words}")
    club.write("host", "GAME friday\nREPLACE Cy WITH dee@example.org")
    assert "[address]" in ann.send("Rant write to bob@example.org\nBet 5000").html
    with club.table() as table:
        exported = [text for name, text in site_of(table) if name.endswith(".html")]
    paths = [*PAGES, "/games/friday/steps/3", "/games/friday/steps/4"]
    served = [reader.get(path).html for reader in (stranger, ann) for path in paths]
    for html in served + exported:
        assert "@" not in html and "<script>" not in html and "<b>Club" not in html
    told = stranger.get("/games/friday/steps/3").words()
    assert "</svg><script>alert(1)</script> &amp; {{ 7*7 }} <[address]>, [address], " in told


def test_a_name_stays_text_in_the_drawing():
    club = Rehearsal(web=WEB)
    club.new_game("illuminati", ["ann", "bob"])
    club.set_state_json(club.state_json() | {"names": ["<image/>", "a@b.org"]})
    page = Visitor(club).get("/games/friday")
    assert {"<image/>", "[address]"} <= set(page.tree.xpath("//svg//text/text()"))


def test_a_forgotten_name_leaves_every_page_at_once(club, stranger):
    finish(club)
    assert sum("Ann" in stranger.get(path).html for path in PAGES) >= 4
    with club.referee.transaction() as tx:
        forget(tx, "ann@example.org")
    assert not [path for path in PAGES if re.search(r"\bAnn\b", stranger.get(path).html)]


def test_the_front_page_has_games_standings_and_your_turn_first(club, stranger, ann):
    finish(club)
    for name in ("monday", "sunday"):
        club.new_game("time-cube", ["ann", "bob"], name=name)
    club.write("ann", "GAME monday\nPass", **PROVEN)
    assert stranger.get("/").words("//a/h3") == "sunday monday friday"
    assert re.search(r"Standings Time Cube .*Bob", stranger.get("/").words())
    assert ann.get("/").words("//a[.//*[text()='Your turn']]/h3") == "sunday"
    assert ann.get("/").words("//a/h3") == "sunday monday friday"


def test_a_season_shows_its_points_and_names_nobody_who_is_only_invited(club, stranger):
    invited = "INVITE ann@example.org, bob@example.org, zed@example.org"
    club.write("host", f"NEW SEASON time-cube spring FOR 1 ROUND\nOPTION rounds = 1\n{invited}")
    for name in ("ann", "bob"):
        club.mail(name, "yes")
    words = stranger.get("/").words()
    assert "In: Ann and Bob" in words and "Zed" not in words
    club.write("host", "START SEASON spring")
    finish(club, "spring-1a")
    page = stranger.get("/")
    assert re.search(r"Champion: \w+\. PlayerPointsWon 1\. ", page.words())
    assert "/club/games/spring-1a" in page.tree.xpath("//section//a/@href")


@pytest.mark.parametrize("kind", ["opus-dei", "time-risk"])
def test_news_is_escaped_once(kind):
    club = in_mid_game(kind, 0, web=WEB)
    club.write("host", 'GAME friday\nANNOUNCE: "Tom & <b>Jerry"')
    news = Visitor(club).get("/games/friday").words("//*[@class='panel news']")
    assert '"Tom & <b>Jerry"' in news


def test_an_unlisted_game_is_named_only_to_its_own_people(club, stranger, ann):
    club.new_game("time-cube", ["ann", "bob"], {"unlisted": "on"}, name="hidden")
    assert "hidden" in ann.get("/").words("//h3")
    assert "games/hidden" not in stranger.get("/").html + Visitor(club).admit("cy").get("/").html
    finish(club, "hidden")
    assert "games/hidden" not in stranger.get("/").html and "Bob" in stranger.get("/").words()
    assert stranger.get("/games/hidden").tree.xpath("//meta[@content='noindex']")


def test_letters_link_to_the_public_page_alone(club):
    letter = club.inbox("ann")[-1]
    for part in (letter.text, letter.html):
        assert re.findall(r"https://[^\s\"]+", part) == [f"{URL}/games/friday"]
    club.mail("ann", "Pass", letter)
    assert club.inbox("ann")[-1].verdict == "accepted"
    assert "http" not in Rehearsal().new_game("time-cube", ["ann", "bob"])[0].text


STATUSES = {
    "/club": 200,
    "/club/games/FRIDAY/": 200,
    "/games/friday": 200,  # from a proxy that strips the prefix
    "/club/games/monday": 404,
    "/club/games/a%00b": 404,
    "/club/nowhere/": 404,
    "/club/games/friday/steps/9": 404,
    "/club/games/friday/steps/" + "9" * 30: 400,
    "/club/?page=x": 400,
    "/club/?page=99999999": 200,
    "/club/site.css": 200,
    "/club/games/friday/orders": 405,
}


def test_every_answer_has_the_policy_and_links_under_the_prefix(stranger):
    for path, status in STATUSES.items():
        page = Page(stranger.client.get(f"https://example.org{path}"))
        headers = page.response.headers
        assert (path, page.status) == (path, status)
        assert headers["Referrer-Policy"] == "strict-origin"
        assert "default-src 'none'" in headers["Content-Security-Policy"]
        assert "unsafe" not in headers["Content-Security-Policy"]
        targets = page.tree.xpath("//@href | //@src | //@action")
        assert all(target.startswith(("/club/", "#", "data:")) for target in targets)


def test_a_fault_is_logged_without_its_words(stranger, monkeypatch, caplog):
    monkeypatch.setattr(Story, "front", lambda *_: {}["a secret"])
    page = stranger.get("/games/friday")
    assert page.status == 500 and "KeyError" in caplog.text
    assert "a secret" not in caplog.text + page.html


def test_export_writes_the_pages_that_are_served(club, stranger):
    club.pass_deadline()
    with club.table() as table:
        files = dict(site_of(table))
    for file, path in (("index.html", ""), ("step-2.html", "/steps/2"), ("cards.html", "/cards")):
        served, written = (
            stranger.get(f"/games/friday{path}"),
            Page(Response(200, text=files[file])),
        )
        part = "//*[@class='position' or @class='tiles'] | //aside"
        assert served.words(part) == written.words(part) != ""
        targets = set(written.tree.xpath("//a/@href | //link[@rel='stylesheet']/@href"))
        assert {target.partition("#")[0] for target in targets} - {""} <= files.keys()


RELEASED_SITE = """{{ name }} {{ title }} {{ over }}
{% if step %}{{ step }} {{ when }} {{ before }} {{ after }}
{% else %}{% for seat, player in players %}{{ player }}{% endfor %} {{ commitment }}{% endif %}
<h6>{{ sections[0].title }}, {{ sections[1].title }}</h6>{% include "table/sections.html" %}
{% for number, when, summary in contents %}step-{{ number }}.html{% endfor %}"""


def test_a_hosts_own_site_template_still_makes_the_export(tmp_path):
    (tmp_path / "table").mkdir()
    (tmp_path / "table" / "site.html").write_text(RELEASED_SITE)
    club = Rehearsal(web=WEB, templates=tmp_path)
    club.new_game("time-cube", ["ann", "bob"])
    with club.table() as table:
        files = dict(site_of(table))
    assert files["index.html"].startswith("friday Time Cube False\nAnnBob")
    assert all("<h6>What happened, The position" in files[x] for x in ("index.html", "step-1.html"))
    assert "<svg" in files["step-1.html"] and not club.referee.templates.unreported()
    assert Visitor(club).admit("ann").get("/games/friday").buttons
