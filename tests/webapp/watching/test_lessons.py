from itertools import groupby

import pytest

from simulation.deals import numbered_deal
from simulation.rules import Outcome
from simulation.shuffling_patience import is_group
from simulation.timeline import play
from webapp.games import PRESENTERS

TENS, GRID = PRESENTERS


def piles_of(match):
    return [pile for pile, _ in match.places]


def only(kind, size=0):
    def check(rules, before, after, *rest):
        (match,) = rules.matches(before.position)
        assert match == after.step.match
        assert match.kind == kind
        assert len(before.position.piles[match.places[0][0]]) > size

    return check


def ends(outcome):
    def check(rules, before, after):
        assert after.ending.outcome is outcome

    return check


def whole_loop(rules, first, *later):
    assert later[-1].ending.repeats == first.number


def dealing(rules, before, *after):
    assert [moment.step.dealt_to for moment in after] == [(0,), (1,)]


def priority(rules, before, after):
    first, second = rules.matches(before.position)
    assert after.step.match == first
    assert ["".join(card[0] for card in m.cards) for m in (first, second)] == ["A36", "776"]


def rejoining(rules, before, after):
    pile = before.position.piles[before.position.active]
    joined = after.position.hand[-3:]
    assert joined == tuple(card for card in pile if card in after.step.match.cards)
    assert len({card[0] for card in joined}) == 3


def chain(rules, before, first, second):
    assert piles_of(first.step.match) == piles_of(second.step.match)


def cleared_pile(rules, before, after):
    skipped = before.position.active + 1
    assert (before.position.piles[skipped], after.step.dealt_to) == ((), (skipped + 1,))


def saved(rules, before, after, later):
    assert (before.position.hand, before.ending) == ((), None)
    assert after.position.hand == after.step.match.cards


def new_pile(rules, before, after):
    assert len(after.position.piles) == len(before.position.piles) + 1


def court(rules, before, after):
    assert [card[0] for card in after.step.match.cards] == ["Q", "K", "J"]
    assert list(after.step.dealt_to) == sorted(after.step.dealt_to)


def earliest_pile(rules, before, after):
    taken, other = rules.matches(before.position)
    assert (taken, taken.kind, other.kind) == (after.step.match, "court", "pair")
    assert piles_of(taken)[0] < piles_of(other)[0]


def earliest_partner(rules, before, after):
    taken, other = rules.matches(before.position)
    assert taken == after.step.match
    assert [card[0] for card in taken.cards + other.cards] == ["5", "6", "5", "6"]
    assert piles_of(taken) < piles_of(other)


def indivisible(rules, before, cover, later):
    first_new = before.position.hand[0]
    assert len(cover.step.dealt_to) == 2
    assert (first_new[0], first_new) == ("7", later.step.match.cards[0])
    assert later.step.match.cards[1] in [pile[-1] for pile in before.position.piles]


def deck_ends(rules, before, after):
    assert len(after.step.dealt_to) < len(after.step.match.cards)
    assert after.ending.outcome is Outcome.WIN


CHECKS = {
    TENS: {
        "dealing": dealing,
        "first-two-and-last": only("first-two-and-last", size=3),
        "first-and-last-two": only("first-and-last-two", size=3),
        "last-three": only("last-three", size=3),
        "priority": priority,
        "rejoining": rejoining,
        "chain": chain,
        "cleared-pile": cleared_pile,
        "saved": saved,
        "win": ends(Outcome.WIN),
        "loss": ends(Outcome.LOSS),
        "draw": whole_loop,
    },
    GRID: {
        "new-pile": new_pile,
        "pair": only("pair"),
        "court": court,
        "earliest-pile": earliest_pile,
        "earliest-partner": earliest_partner,
        "indivisible": indivisible,
        "deck-ends": deck_ends,
        "overflow": ends(Outcome.OVERFLOW),
    },
}
each_game = pytest.mark.parametrize("presenter", PRESENTERS, ids=lambda p: p.game.slug)


@each_game
def test_every_scene_shows_the_rule_that_it_names(presenter):
    assert [scene.slug for scene in presenter.lesson] == list(CHECKS[presenter])
    rules = presenter.game.rules
    for scene in presenter.lesson:
        moments = list(play(rules, numbered_deal(scene.deal)))[scene.first : scene.last + 1]
        CHECKS[presenter][scene.slug](rules, *moments)


@each_game
def test_next_alone_goes_through_the_whole_lesson(visitor, presenter):
    seen = [visitor.open(f"/{presenter.game.slug}/rules").step]
    assert len(visitor.page.all(".handout section")) == len(presenter.lesson)
    while "aria-disabled" not in visitor.page.one("#next"):
        seen.append(visitor.press("next").step)
    steps = [step for step, _ in groupby(seen)]
    every = [n for scene in presenter.lesson for n in range(scene.first, scene.last + 1)]
    assert steps == [step for step, _ in groupby(every)]


@each_game
def test_a_scene_that_can_ask_asks_first_and_names_its_rule_after(visitor, presenter):
    for scene in presenter.lesson:
        page = visitor.open(f"/{presenter.game.slug}/rules/{scene.slug}?step={scene.first}")
        moment = list(play(presenter.game.rules, numbered_deal(scene.deal)))[scene.first]
        if scene.asks and presenter.question(moment):
            assert page.text("#lesson") == "What happens next?"
            page = visitor.press("next")
        assert str(scene.title) in page.text("#lesson")
        assert not page.all("#ask")


def test_the_handout_shows_every_step_of_a_scene_with_the_hand(visitor):
    saved = visitor.open("/10-20-30/rules").all(".handout section")[8]
    hands = [hand.text.strip() for hand in saved.all(".printed-hand")]
    assert [hand.split()[-1] for hand in hands] == ["0", "3", "2"]
    assert len(saved.all(".printed-hand .matched")) == 3


def test_a_draw_shows_the_two_positions_side_by_side(visitor):
    page = visitor.open("/10-20-30/rules/draw?step=end")
    earlier, later = ([s.text for s in f.all("span")] for f in page.all("#table figure"))
    assert len(earlier) == 52
    assert earlier != later
    as_values = {"J": "10", "Q": "10", "K": "10"}
    assert [as_values.get(r, r) for r in earlier] == [as_values.get(r, r) for r in later]


def test_the_lesson_offers_the_way_back_to_a_game(visitor):
    visitor.open("/10-20-30/deal/5?step=30")
    visitor.press("next")
    visitor.save_place()
    assert visitor.open("/10-20-30/rules").all(".bar a[href='/10-20-30/deal/5?step=31']")


@each_game
def test_a_questions_answer_is_the_next_step_and_is_in_no_fixed_place(presenter):
    places, good_answers = set(), set()
    for number in range(1, 9):
        timeline = list(play(presenter.game.rules, numbered_deal(number)))
        for moment in timeline:
            if question := presenter.question(moment):
                assert question.answer == timeline[moment.number + 1].step.match
                assert 2 <= len(set(question.choices)) == len(question.choices) <= 4
                places.add(question.choices.index(question.answer))
                good_answers |= {bool(question.answer)} if question.worth_asking else set()
    assert (places, good_answers) == ({0, 1, 2, 3}, {True, False})


def test_wrong_choices_are_tempting():
    moment = list(play(GRID.game.rules, numbered_deal(318)))[8]
    offered = GRID.question(moment).choices[:-1]
    assert [is_group(match.cards) for match in offered].count(True) == 2


def test_asking_alone(visitor):
    visitor.open("/10-20-30/deal/13?step=26")
    question = visitor.press("ask")
    assert not question.all(".answer")
    assert visitor.press("skip").step > 26
    assert visitor.page.all("#none")


def test_only_the_embedded_table_may_be_framed_and_it_needs_no_cookie(visitor):
    share = visitor.dialog("share", "/10-20-30/deal/1?step=4")
    assert (
        '<iframe src="http://localhost/10-20-30/deal/1/embed?step=4"'
        in share.one("#embed-code")["value"]
    )
    assert "https" in share.all("details")[1].text
    page = visitor.open("/10-20-30/deal/1/embed?step=4")
    assert "frame-ancestors" not in page.response.headers["Content-Security-Policy"]
    page = visitor.open(page.one("#next")["href"], headers={"HX-Request": "true"})
    assert (page.step, page.all("head > *"), page.response.headers["Vary"].split(",")[0]) == (
        5,
        [],
        "HX-Request",
    )
    assert "Set-Cookie" not in page.response.headers
    for link in ("/", "/10-20-30/deal/1", "/10-20-30/deal/0/embed/x", "/10-20-30/rules"):
        assert (
            "frame-ancestors 'none'"
            in visitor.open(link).response.headers["Content-Security-Policy"]
        )


@each_game
def test_no_scene_opens_on_an_earlier_match(visitor, presenter):
    for scene in presenter.lesson:
        assert not visitor.open(f"/{presenter.game.slug}/rules/{scene.slug}").highlight


def test_only_the_pile_in_question_can_be_tapped(visitor):
    page = visitor.open("/10-20-30/deal/1?step=8&ask=open")
    assert [card["data-card"][0] for card in page.all("[data-at]")] == list("9JQ")


@pytest.mark.parametrize(
    "link", ["/10-20-30/deal/92?step=34", "/shuffling-patience/deal/33?step=20"]
)
@pytest.mark.parametrize("ask", ["open", "reveal", "A"])
def test_a_question_shows_only_the_cards_that_count(visitor, link, ask):
    before = visitor.open(link)
    page = visitor.open(f"{link}&ask={ask}")
    assert before.highlight
    assert (page.step, page.piles, page.all(".matched, .has-match")) == (
        before.step,
        before.piles,
        [],
    )


def test_with_free_choice_the_answer_is_what_the_line_plays(visitor):
    link = "/10-20-30/deal/245?rules=free&line=2112&step=30"
    page = visitor.open(f"{link}&ask=B")
    assert page.text("#sentence").startswith("Right! In this game any match")
    assert "First and last two" in page.text("#sentence")
    assert [card["data-card"] for card in page.all(".held.answer")] == visitor.press(
        "next"
    ).highlight
    verdicts = [visitor.open(f"{link}&ask={letter}").text("#sentence")[:5] for letter in "AD"]
    assert verdicts == ["Right", "Not q"]


@pytest.mark.parametrize(
    ("scene", "rule"),
    [
        ("/10-20-30/rules/chain?step=35", "look again"),
        ("/shuffling-patience/rules/earliest-pile?step=9", "earliest pile"),
    ],
)
def test_a_scene_lights_the_rule_that_it_shows(visitor, scene, rule):
    assert rule in visitor.open(scene).text(".rule-list [aria-current]")
