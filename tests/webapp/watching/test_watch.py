import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from simulation.deals import numbered_deal
from simulation.timeline import play
from tests.known import DEALS, STEPS, TYPED
from tests.visitor import FRAGMENT, Page, Visitor
from webapp.games import PRESENTERS
from webapp.games.close_games import close_games

SLUGS = [presenter.game.slug for presenter in PRESENTERS]
each_game = pytest.mark.parametrize("game", SLUGS)


def stored(site):
    return [
        {"deal": deal, "step": step}
        for deal, step in site.database.read("SELECT deal, step FROM games")
    ]


@pytest.mark.thorough
def test_every_known_step_is_on_the_page(visitor):
    for line in STEPS:
        link = f"/{line['game']}/deal/{line['deal']}?step={line['step']}"
        page = visitor.open(link, headers=FRAGMENT)
        assert page.step == line["step"]
        assert page.piles == line["piles"]
        assert sorted(page.highlight) == sorted(line["highlight"])
        assert page.one("#table")["data-dealt"] == str(line["dealt"])


@each_game
@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(deal=st.integers(1, 10**15 - 1), steps=st.integers(1, 8), start=st.integers(8, 60))
def test_steps_back_and_forward_give_the_same_position(visitor, game, deal, steps, start):
    first = visitor.open(f"/{game}/deal/{deal}?step={start}")
    for _ in range(steps):
        visitor.press("back")
    assert visitor.page.step == first.step - steps
    for _ in range(steps):
        visitor.press("next")
    assert visitor.page.one("#table") == first.one("#table")


@pytest.mark.parametrize(
    ("link", "sentence"),
    [
        ("/10-20-30/deal/1?step=1", "The jack of hearts goes on pile 1."),
        ("/10-20-30/deal/168?step=117", "Last three: 5 + K + 5 = 20, picked up from pile 7."),
        (
            "/shuffling-patience/deal/33?step=20",
            "A pair: 5 + 6 = 11, so piles 2 and 12 are covered.",
        ),
    ],
)
def test_the_sentence_gives_the_rule_and_the_sum(visitor, link, sentence):
    assert visitor.open(link).text("#sentence") == sentence


@pytest.mark.parametrize(
    ("deal", "outcome", "line"),
    [
        ("10-20-30/deal/10", "win", "Win : 141"),
        ("10-20-30/deal/1", "loss", "Loss: 91"),
        ("10-20-30/deal/11613", "draw", "Draw: 91"),
        ("shuffling-patience/deal/93", "overflow", "  1: Overflowed on card no 36"),
    ],
)
def test_an_ending_shows_the_judges_line(visitor, deal, outcome, line):
    page = visitor.open(f"/{deal}?step=end")
    assert (page.outcome, page.one(".ending samp").text) == (outcome, line)
    assert visitor.open(f"/{deal}?step={'9' * 5000}").step == page.step
    assert visitor.press("back").outcome is None


def test_a_draw_links_to_the_step_that_it_repeats(visitor):
    page = visitor.open("/10-20-30/deal/11613?step=end")
    assert "This repeats step 79. Only values count" in page.text(".ending")
    assert visitor.open(page.one(".ending p a")["href"]).step == 79


def test_an_overflow_shows_the_card_left_out(visitor):
    page = visitor.open("/shuffling-patience/deal/93?step=end")
    assert page.one(".stranded")["aria-label"] == "7 of spades"


@each_game
def test_a_deck_link_in_either_case_is_the_same_game(visitor, game):
    numbered = visitor.open(f"/{game}/deal/1?step=20")
    for deck in (DEALS[0]["deck"], DEALS[0]["deck"].lower()):
        assert visitor.open(f"/{game}/deck/{deck}?step=20").piles == numbered.piles
    assert "Not a real pack" not in visitor.page.text()
    assert "Not a real pack" in visitor.open(f"/{game}/deck/{'5H' * 52}").text("h1")
    assert "Doubled: 5H. Missing: AC 2C" in visitor.page.text("#sentence")


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("/10-20-30/deal/0", '"0" is not a deal number'),
        ("/10-20-30/deal/1000000000000000", "999,999,999,999,999"),
        ("/10-20-30/deal/1?step=-1", '"-1" is not a step'),
        ("/10-20-30/deck/ASKS", "this link has 2"),
        ("/10-20-30/deck/AS1X", 'Card 2 of this link, "1X"'),
        ("/snap/deal/1", 'no game called "snap"'),
        ("/10-20-30/deal?number=<b>", '"<b>" is not a deal number'),
        ("/10-20-30/deal/1?rules=mine", 'no rule set called "mine"'),
        ("/10-20-30/deal/10?rules=free&line=9", "Choice 1 does not fit"),
    ],
)
def test_a_malformed_link_names_its_cause(visitor, link, cause):
    page = visitor.open(link)
    assert 400 <= page.status < 500
    assert cause in page.text("main")
    assert page.all("main a[href='/']")


def test_the_table_refuses_a_game_past_its_limit(visitor):
    values = (TYPED / "long-246.in").read_text().split()[:52]
    page = visitor.open("/10-20-30/deck/" + "".join(f"{value}S" for value in values))
    assert page.status == 400
    assert "20,000 steps" in page.text("main")


def test_opening_a_link_stores_nothing(visitor, site):
    page = visitor.open("/10-20-30/deal/1?step=5")
    assert "Set-Cookie" not in page.response.headers
    assert stored(site) == []


def test_a_request_sent_twice_moves_once(app, visitor, site):
    link = visitor.open("/10-20-30/deal/1").one("#next")["href"]
    # The first answer, with its cookie, was lost.
    Visitor(app).send(link, **visitor.ticket)
    assert visitor.send(link).status == visitor.send(link).status == 204
    assert stored(site) == [{"deal": "/10-20-30/deal/1", "step": 1}]


def test_the_home_page_offers_only_this_browsers_visitors_games(app, visitor):
    for deal, control in ((1, "next"), (2, "end")):
        visitor.open(f"/10-20-30/deal/{deal}")
        visitor.press(control)
        visitor.save_place()
    assert visitor.open("/").one(".unfinished a")["href"] == "/10-20-30/deal/1?step=1"
    assert not Visitor(app).open("/").all(".unfinished")


def test_show_me_finds_each_ending(visitor):
    links = [chip["href"] for chip in visitor.open("/").all("a[href*='/show/']")]
    assert len(links) == 5
    for link in links:
        visitor.open(link)
        assert visitor.press("end").outcome == link.split("/")[-1]


@pytest.mark.parametrize("typed", ["10164", " 10,164 ", "#10164", "\uff11\uff10164"])
def test_a_deal_by_number(visitor, typed):
    assert "Deal 10164" in visitor.open("/10-20-30/deal", query_string={"number": typed}).text("h1")


def test_the_log_comes_a_page_at_a_time(visitor):
    page = visitor.dialog("log", "/10-20-30/deal/10164?step=1500")
    assert len(page.all("li")) == 100
    assert page.one("[aria-current]")["href"] == "/10-20-30/deal/10164?step=1500"
    later = visitor.open(page.all("button")[-1]["hx-get"])
    assert later.all("li a")[-1]["href"].endswith("step=1677")


def test_the_hand_marks_a_triple_that_has_just_joined_it(visitor):
    assert not visitor.open("/10-20-30/deal/1?step=15").all("#hand .matched")
    joined = [card["aria-label"].split()[0] for card in visitor.press("next").all("#hand .matched")]
    assert joined == ["jack", "queen", "king"]


def test_the_pile_that_gets_the_next_card_is_marked(visitor):
    assert visitor.open("/10-20-30/deal/1?step=2").one(".pile.next")["data-pile"] == "3"


def test_a_message_quotes_only_the_start_of_a_long_mistake(visitor):
    assert f'"{"x" * 24}…"' in visitor.open(f"/10-20-30/deal/{'x' * 500}").text("main")


def test_a_card_left_uncovered_is_not_called_covered(visitor):
    page = visitor.open("/shuffling-patience/deal/2?step=end")
    assert [card["aria-label"] for card in page.all("[data-highlight]")] == [
        "queen of hearts, covered",
        "jack of diamonds, covered",
        "king of clubs, in the match",
    ]


@pytest.mark.parametrize(("link", "words"), [("33?step=20", ["11"]), ("157?step=6", [])])
def test_a_covered_pair_has_its_sum(visitor, link, words):
    page = visitor.open(f"/shuffling-patience/deal/{link}")
    assert [total.text for total in page.all(".pile .total")] == words


@pytest.mark.parametrize("step", [0, 4, 20])
def test_the_grid_always_has_sixteen_places(visitor, step):
    assert len(visitor.open(f"/shuffling-patience/deal/33?step={step}").all(".pile")) == 16


def test_only_a_post_stores_the_place(visitor, site):
    visitor.open("/10-20-30/deal/1")
    assert visitor.open("/10-20-30/deal/1?step=9", headers=FRAGMENT).step == 9
    assert not visitor.open("/").all(".unfinished")
    assert visitor.send("/10-20-30/deal/1?step=7").status == 204
    assert visitor.open("/").one(".unfinished a")["href"].endswith("step=7")


def chart_on(visitor, link):
    return visitor.open(visitor.open(link).one("#stage img")["src"])


def test_the_chart_has_the_piles_and_the_matches(visitor):
    timeline = list(play(PRESENTERS[1].game.rules, numbered_deal(33)))
    chart = chart_on(visitor, "/shuffling-patience/deal/33")
    heights = [int(y) for y in chart.one("#heights")["d"][1:].split()[1::2]]
    assert [round((80 - y) / 76 * 16) for y in heights] == [len(m.position.piles) for m in timeline]
    marked = [int(x) for x in re.findall(r"M(\d+)", chart.one("#matches")["d"])]
    assert marked == [moment.number for moment in timeline[1:] if moment.step.match]


def test_every_draw_shows_its_two_positions_and_its_cycle(visitor):
    link = "/10-20-30/deal/11613?step=end"
    assert [name.text for name in visitor.open(link).all("figcaption")] == ["Step 79", "Step 99"]
    assert visitor.page.one(".cycle")["x"] == f"{79 / 99:.1%}"


def test_the_chart_stops_at_the_step_shown_and_marks_no_cycle_before_the_end(visitor):
    page = visitor.open("/10-20-30/deal/11613?step=90")
    assert (page.one(".curtain")["x"], page.all(".cycle")) == (f"{90 / 99:.1%}", [])


def test_no_chart_shows_what_is_to_come_to_a_student_a_player_or_one_who_is_asked(visitor):
    room = visitor.start_class("/10-20-30/deal/13?step=26")
    links = ["/10-20-30/deal/13/play", "/10-20-30/deal/13?ask=open", room.replace("class", "join")]
    assert [link for link in links if "chart.svg" in visitor.open(link).html] == []


@pytest.mark.parametrize("presenter", PRESENTERS, ids=lambda one: one.game.slug)
def test_watch_starts_a_short_deal_by_itself_and_half_of_those_are_won(visitor, presenter):
    game = presenter.game
    page = visitor.open(visitor.open("/").all(f"#game-{game.slug} .other-ways a")[0]["href"])
    assert ("data-autoplay" in page.one("#stage"), "chosen" in page.text("#chosen")) == (True, True)
    ends = [list(play(game, numbered_deal(number)))[-1] for number in close_games(game.slug)]
    assert sum(end.ending.outcome == "win" for end in ends) == len(ends) / 2 == 100
    assert max(end.position.dealt for end in ends) <= 140
    assert not visitor.open(f"/{game.slug}/deal/123456789?chosen=1").all("#chosen")


def test_the_calendar_names_its_month_and_offers_no_day_to_come(visitor):
    page = visitor.open("/?today=20270102&day=20270131")
    assert (page.text("#month"), len(page.all(".calendar a:not(.button)"))) == ("January 2027", 2)
    page = visitor.open(page.all(".calendar .button")[0]["href"])
    assert page.text("#month") == "December 2026"
    assert page.all("#days .other-ways a")[1]["href"] == "/shuffling-patience/daily/20261231"


def test_a_class_starts_from_the_teachers_door(visitor):
    start = visitor.open("/teachers").all("[formaction='/class']")[1]
    assert visitor.submit("/class", link=start["value"]).all("#lesson ~ #table .grid")


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    "deal", ["10-20-30/deal/245?rules=free&line=2&", "shuffling-patience/deal/2?"]
)
@pytest.mark.thorough
def test_a_step_is_what_the_page_has(visitor, deal, language):
    last = visitor.open(f"/{deal}step=end").step
    for step in range(34):
        link, headers = f"/{deal}step={step}", {"Accept-Language": language}
        fragment = Page(visitor.client.get(link, headers=headers | FRAGMENT))
        stage = Page(visitor.client.get(link, headers=headers)).one("#stage")
        assert fragment.step == int(stage.one("#table")["data-step"]) == min(step, last)
        assert stage.all("#stage > *") == fragment.all("body > *")


def test_piles_that_the_deck_did_not_reach_keep_their_cards(visitor):
    link = "/shuffling-patience/deal/694571"
    page = visitor.open(f"{link}?step=end")
    assert page.all("[data-pile] .space") == []
    assert len(page.all("[data-pile='5'] use[href$='#KS']")) == 1
    assert visitor.open(f"{link}/picture.svg?step=end").html.count('href="#KS"') == 1
