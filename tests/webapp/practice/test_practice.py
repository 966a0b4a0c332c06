import re

import pytest

from tests.rounds import GAME, answers_to, named
from tests.visitor import FRAGMENT, Visitor
from webapp.games import PRESENTERS

ROUND = "/10-20-30/round/5?level=1"


def answer(visitor, cards, **form):
    return visitor.send(visitor.page.one("#controls")["data-here"], cards=cards, **form)


def go_on(visitor):
    return visitor.open(visitor.page.one("#next")["href"], headers=FRAGMENT)


def play_round(visitor, number, slug="10-20-30", level=1, right=True, **form):
    visitor.open(f"/{slug}/round/{number}?level={level}")
    for match in answers_to(slug, number, level):
        answer(visitor, named(match) if right else "none", **form)
        go_on(visitor)
    return visitor.page


@pytest.mark.parametrize("slug", GAME)
def test_a_round_answered_rightly(visitor, slug):
    page = visitor.open(f"/{slug}/round/7?level=3")
    for position, match in enumerate(answers_to(slug, 7, 3), 1):
        assert page.one("#table")["data-question"] == str(position)
        assert not page.all("[data-highlight], [data-verdict], .pointed, .next, [href*='/deal/']")
        assert len(page.all("[data-asked]")) == (slug == "10-20-30")
        verdict = answer(visitor, named(match), took=6500)
        assert verdict.one("#table")["data-verdict"] == "right"
        assert verdict.highlight == list(match.cards if match else ())
        assert visitor.open(verdict.one(".verdict a")["href"]).piles == page.piles
        visitor.page = verdict
        page = go_on(visitor)
    assert (page.one("[data-score]")["data-score"], page.text("#score")) == (
        "10",
        "10 of 10 Time: 1:05",
    )


def test_the_result_names_the_mistake_and_offers_the_rule_a_retry_and_a_share(visitor):
    matches = answers_to("10-20-30", 5)
    result = play_round(visitor, 5, right=False)
    score = str(matches.count(None))
    assert "Missing a match that was there" in result.text()
    assert visitor.open(result.one(".result p a")["href"]).all("#lesson")
    visitor.open(result.one("#retry")["href"])
    for match in filter(None, matches):
        assert answer(visitor, named(match)).one("#table")["data-verdict"] == "right"
        go_on(visitor)
    assert visitor.page.one("[data-score]")["data-score"] == score
    title, marks, link = visitor.open("/10-20-30/round/5/share").one("textarea").text.splitlines()
    assert title == f"10-20-30, Round 5, level 1: {score}/10 in 0:00"
    assert (marks, link) == (
        "".join("❌" if m else "✅" for m in matches),
        f"http://localhost{ROUND}",
    )


@pytest.mark.parametrize("presenter", PRESENTERS, ids=lambda one: one.game.problem)
def test_every_kind_of_mistake_has_a_scene(presenter):
    scenes = {scene.slug for scene in presenter.lesson}
    assert {explained.scene for explained in presenter.mistakes.values()} <= scenes


def test_there_is_no_second_try_and_no_look_ahead_even_after_a_restart(make_app, visitor):
    first = answers_to("10-20-30", 5)[0]
    opened = visitor.open(ROUND)
    wrong = "none" if first else "-".join(card["data-at"] for card in opened.all("[data-at]")[:3])
    answer(visitor, wrong)
    later = Visitor(make_app())
    later.client.set_cookie("visitor", visitor.client.get_cookie("visitor").value)
    later.page = opened
    for page in (answer(later, named(first)), later.open(f"{ROUND}&at=1")):
        assert page.one("#table")["data-verdict"] == "wrong"
    for query in ("", "&at=7", "&retry=1"):
        assert later.open(ROUND + query).one("#table")["data-question"] == "2"
    assert later.send(f"{ROUND}&at=7", cards="none").status == 409


def test_opening_a_round_stores_nothing(visitor, site):
    assert "Set-Cookie" not in visitor.open(ROUND).response.headers
    assert not site.database.read("SELECT 1 FROM round_answers")


@pytest.mark.parametrize(
    ("link", "cause"),
    [("0", "not a round"), ("1" * 16, "not a round"), ("1?level=4", "not a level")],
)
def test_a_bad_link_names_its_cause(visitor, link, cause):
    assert cause in visitor.open(f"/10-20-30/round/{link}").text("main")


def test_days_in_a_row_go_by_her_own_calendar(visitor):
    assert visitor.open("/").all("#welcome a") == []
    for day in (20270227, 20270228, 20270301):
        play_round(visitor, day, level=2, day=day)
    # One from the past, played late, mends no gap.
    play_round(visitor, 20270226, level=2, right=False, day=20270301)

    def record(today):
        page = visitor.open(f"/?today={today}")
        return [days.text for days in page.all("#days-in-a-row")]

    assert [record(20270300 + day) for day in (1, 2, 3)] == [["3"], ["3"], []]
    home = visitor.open("/")
    assert [one.text for one in visitor.open("/record").all(".scores span")][1:] == ["10 of 10"] * 3
    assert re.search(
        r"/round\?today=20\d{6}&level=2", home.one("#game-10-20-30 .daily[href*=round]")["href"]
    )


def test_doing_it_again_scores_afresh_and_the_record_keeps_the_first(visitor):
    def do_it(answers):
        for cards in answers:
            visitor.send(visitor.page.one("#controls")["data-here"], cards=cards)
            visitor.open(visitor.page.one("#next")["href"])
        return int(visitor.page.one("[data-score]")["data-score"])

    visitor.open("/shuffling-patience/round/4?level=0")
    first = do_it(["none"] * 10)
    visitor.open(visitor.page.one("#again")["href"])
    assert do_it(map(named, answers_to("shuffling-patience", 4, 0))) == 10
    assert visitor.open("/shuffling-patience/round/4?level=0").all(f"[data-score='{first}']")


@pytest.mark.parametrize(("game", "total"), [("10-20-30", 10), ("shuffling-patience", 11)])
def test_the_youngest_are_told_what_to_make_and_no_more(visitor, game, total):
    sheet = visitor.open(f"/{game}/round/2/worksheet?level=0")
    assert f"make {total}" in sheet.all(".sheet")[0].text
    assert not any(word in sheet.text(".answers") for word in ("pile", "30", "K", "First"))
