"""A game that exists only in the tests needs no change to any route or table."""

import re

import pytest

from simulation import fast_extra
from simulation.cards import PACK
from simulation.deals import numbered_deal
from simulation.odds import compiled
from simulation.playing.rounds import Round
from simulation.rules import Outcome
from simulation.timeline import play
from tests.accordion import ACCORDION, Accordion, AccordionPresenter
from tests.rounds import named
from tests.systems import needs_to_draw
from tests.visitor import Visitor
from webapp.games import PRESENTERS
from webapp.pictures.making import picture
from webapp.rounds.puzzles import PosedPuzzle

#: Deal 9 spreads past the 16 places of the grid.
DEAL = 9
TIMELINE = list(play(ACCORDION.rules, numbered_deal(DEAL)))
ALL_SPADES = tuple(card for card in PACK if card[1] == "S") * 4


@pytest.fixture(params=["games/grid.html"])
def app(make_app, request):
    presenter = AccordionPresenter()
    presenter.board = request.param
    return make_app([*PRESENTERS, presenter], public_url="https://cards.example")


def piles_of(moment):
    return {str(number): list(pile) for number, pile in enumerate(moment.position.piles, 1)}


@pytest.mark.parametrize("app", ["games/grid.html", "games/fans.html"], indirect=True)
@pytest.mark.thorough
def test_every_step_can_be_watched(visitor):
    assert max(len(moment.position.piles) for moment in TIMELINE) > 16
    visitor.open(f"/accordion/deal/{DEAL}")
    for moment in TIMELINE[1:]:
        page, match = visitor.press("next"), moment.step.match
        assert (page.step, page.piles) == (moment.number, piles_of(moment))
        assert page.highlight == list(match.cards if match else ())
    assert (page.outcome, page.one("#table")["data-dealt"]) == ("loss", "52")


def test_it_can_be_played_to_the_end_by_the_cards_on_the_page(visitor):
    page = visitor.open(f"/accordion/deal/{DEAL}/play")
    for moment in TIMELINE[1:]:
        cards = moment.step.match.cards if moment.step.match else ()
        places = [page.one(f"button[data-card='{card}']")["data-at"] for card in cards]
        page = visitor.move("take" if cards else "deal", "-".join(places))
        assert (page.status, page.piles) == (200, piles_of(moment))
    assert (page.outcome, page.text(".score")) == ("loss", "")


def test_it_can_be_shared_and_carried_on(app, visitor):
    assert "Watch" in visitor.open("/").text("#game-accordion")
    assert "chosen" not in visitor.open("/accordion/watch").text()
    visitor.open("/accordion/deal/1")
    page = visitor.press("next-match")
    assert (page.step, page.highlight, page.text("#sentence")) == (3, ["9S", "7S"], "A pile moves.")
    visitor.save_place()
    assert "Accordion · Deal 1" in visitor.open("/").text(".unfinished")
    link = visitor.dialog("share", "/accordion/deal/1?step=3").one("#share-link")["value"]
    assert Visitor(app).open(link.removeprefix("https://cards.example")).piles == page.piles


def test_it_can_be_judged(visitor):
    decks = ACCORDION.format.input([ALL_SPADES, numbered_deal(DEAL)])
    page = visitor.submit("/accordion/judge", input=decks, output="1 left: 52\n1 left: 52")
    sizes = [len(pile) for pile in TIMELINE[-1].position.piles]
    lost = " ".join(map(str, [len(sizes), "left:", *sizes]))
    assert page.one("#judge-output").text.splitlines() == ["1 left: 52", lost]
    assert "Wrong answer at deck 2" in page.text(".finding")


@pytest.mark.parametrize("page", ["play", "odds", "find", "judge", "show/loss", "deal/1/embed"])
def test_its_other_pages_open(visitor, page):
    assert visitor.open(f"/accordion/{page}").status == 200


BOARDS = pytest.mark.parametrize("app", ["games/grid.html", "games/fans.html"], indirect=True)
ROUND = Round(ACCORDION, 5)
MATCHES = [ROUND.puzzle(at).answer for at in range(1, 11)]


def sit(visitor, link, cards_for):
    """The verdicts on a whole round."""
    visitor.open(link)
    for match in MATCHES:
        here = visitor.page.one("#controls")["data-here"]
        yield (verdict := visitor.send(here, cards=cards_for(visitor.page, match)))
        visitor.open(verdict.one("#next")["href"])


def last_two(page, match):
    return "-".join(card["data-at"] for card in page.all("[data-at]")[-2:])


@BOARDS
def test_a_round_needs_no_question_and_no_lesson(visitor):
    verdicts = list(sit(visitor, "/accordion/round/5", lambda page, match: named(match)))
    assert [page.highlight for page in verdicts] == [list(m.cards if m else ()) for m in MATCHES]
    assert verdicts[MATCHES.index(None)].text("#sentence") == "Nothing matches here."
    assert visitor.page.one("[data-score]")["data-score"] == "10"
    assert not visitor.page.all("[href*='level=2']")
    assert "The levels are 1." in visitor.open("/accordion/round/5?level=2").text()


@pytest.mark.parametrize(
    ("cards_for", "words"),
    [(last_two, "Cards that the rules do not take"), (lambda *_: "none", "Missing a match")],
)
def test_a_rounds_result_names_its_mistakes(visitor, cards_for, words):
    assert {page.status for page in sit(visitor, "/accordion/round/5", cards_for)} == {200}
    assert words in visitor.page.text(".result")
    assert "See the rule" not in visitor.page.text()


def test_a_round_has_a_worksheet(visitor):
    answers = visitor.open("/accordion/round/5/worksheet").all(".answers li")
    assert [one.text for one in answers] == [
        "A pile moves." if match else "Nothing matches here." for match in MATCHES
    ]


@needs_to_draw
@BOARDS
def test_its_pictures_leave_out_words_that_cannot_be_drawn(visitor):
    link = "/accordion/deal/1/picture.{}?step=3"
    assert visitor.open(link.format("svg")).highlight == ["9S", "7S"]
    for kind in ("png", "gif"):
        assert visitor.client.get(link.format(kind)).mimetype == f"image/{kind}"


def test_any_table_can_be_drawn_with_no_app():
    number = MATCHES.index(match := next(filter(None, MATCHES))) + 1
    svg = picture(
        PosedPuzzle(AccordionPresenter(), ROUND, number).solved.table, "svg", False, None
    ).decode()
    assert re.findall(r'data-card="(..)" data-highlight', svg) == list(match.cards)


def test_a_class_follows_it_and_does_a_round(app, visitor):
    room = visitor.start_class("/accordion/deal/1?step=2")
    student, join = Visitor(app), room.replace("class", "join")
    assert visitor.press("next").highlight == student.open(join).highlight == ["9S", "7S"]
    visitor.send(f"{room}/change", game="accordion", number="/accordion/round/5")
    list(sit(student, join, lambda *_: "none"))
    assert student.page.one("[data-score]")["data-score"] == str(MATCHES.count(None))
    assert "Missing a match" in visitor.open(room).text(".mistakes")
    visitor.press("most-missed")
    assert visitor.press("next").highlight == list(next(filter(None, MATCHES)).cards)
    assert visitor.open(f"{room}/results").status == 200
    assert visitor.open(f"{room}/results.csv").html.count("Accordion") == 10


def test_the_kernel_does_not_take_it_for_another_game():
    assert not fast_extra.can_play(ACCORDION)
    with pytest.raises(ValueError, match="no compiled rules"):
        compiled.tally_of(ACCORDION, range(1, 9))


def test_a_position_that_does_come_back_is_a_draw():
    class Cycling(Accordion):
        def matches(self, position):
            return []

        def deal(self, position):
            hand = position.hand[1:] + position.hand[:1]
            after = position._replace(hand=hand, dealt=position.dealt + 1)
            return super().deal(position)._replace(after=after)

    *_, last = zip(range(200), play(Cycling(), PACK), strict=False)
    assert (last[0], last[1].ending) == (52, (Outcome.DRAW, 0))
