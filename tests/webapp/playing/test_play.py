import pytest

from simulation.deals import numbered_deal
from simulation.game import FREE_CHOICE
from simulation.games import TEN_TWENTY_THIRTY
from simulation.timeline import play
from tests.servers import patience
from tests.visitor import Visitor
from webapp.games.names import card_name

RULES = TEN_TWENTY_THIRTY.rule_sets[FREE_CHOICE]
#: Deal 1 at step 15 has J, Q and K on pile 1.
BEFORE_A_TRIPLE = "/10-20-30/deal/1/play?rules=book&step=15"
DECISION = next(m for m in play(RULES, numbered_deal(10164)) if len(m.options) > 1)


def rows(site):
    return site.database.read("SELECT * FROM games")


def named(match):
    return "-".join(f"{pile + 1}.{depth + 1}" for pile, depth in match.places)


def follow_hints(visitor):
    while not visitor.page.outcome:
        if "data-match" in visitor.page.one("#controls"):
            cards = [card["data-at"] for card in visitor.move("hint-cards").all(".held.pointed")]
            assert visitor.move("take", "-".join(cards)).status == 200
        else:
            visitor.move("deal")
    return visitor.page


@pytest.mark.parametrize("deal", ["10-20-30/deal/939", "10-20-30/deal/245"])
def test_following_hints_wins_and_the_links_replay_it(app, visitor, deal):
    visitor.open(f"/{deal}/play")
    end = follow_hints(visitor)
    assert end.outcome == "win"
    assert (end.all("#slips"), int(end.text("#hints")) > 0) == ([], True)
    share = visitor.dialog("play/share", end.one("#here")["value"])
    app.extensions["site"].database.write("DELETE FROM games")
    friend = Visitor(app)
    assert friend.open(share.one("#share-link")["value"]).step == 0
    assert friend.page.all("button#hand")
    friend.open(share.one("#replay-link")["value"])
    assert (friend.press("end").step, friend.page.outcome) == (end.step, "win")


def test_play_offers_a_winnable_deal_and_says_so(visitor):
    assert "of 120 Par:" in visitor.open("/10-20-30/play").text("#standing")
    assert follow_hints(visitor).outcome == "win"


@pytest.mark.parametrize(
    "link",
    ["/10-20-30/deal/1/play?winnable=1", "/10-20-30/play?any=1", "/10-20-30/play?rules=book"],
)
def test_other_deals_are_not_called_winnable(visitor, link):
    assert not visitor.open(link).all("#standing")


def test_a_hint_points_to_the_pile_and_then_to_the_cards(visitor):
    page = visitor.open(BEFORE_A_TRIPLE)
    page = visitor.move(page.one("#hint")["data-move"])
    assert page.one(".pointed")["data-pile"] == "1"
    assert page.text("#sentence") == "Look at pile 1. Three of its cards make 30."
    page = visitor.move(page.one("#hint")["data-move"])
    assert [card["data-card"][0] for card in page.all(".pointed")] == ["J", "Q", "K"]


def stacked(game, cards, step):
    deck = (cards.replace(" ", "") + "AS" * 52)[:104]
    return f"/{game}/deck/{deck}/play?rules=book&step={step}"


def first_pile(*ranks):
    """A game of 10-20-30 in which pile 1 has just been dealt up to these ranks."""
    cards = ("AS" * 6).join(f"{rank}H" for rank in ranks)
    return stacked("10-20-30", cards, 7 * len(ranks) - 13)


@pytest.mark.parametrize(
    ("link", "cards", "reason"),
    [
        (first_pile(7, 5, 9), "1.1-1.2-1.3", "7 + 5 + 9 is 21"),
        (first_pile(7, 5, 9), "1.1-1.2-2.1", "three cards from one pile"),
        (
            first_pile(4, 7, 7, 9),
            "1.1-1.3-1.4",
            "total 20, but the first two and the last come first",
        ),
        (first_pile(4, 7, 7, 9), "", "pile 1 has a match"),
        (first_pile(2, 9, 3, 3, 8), "1.2-1.3-1.5", "are not the first two and last"),
        (stacked("shuffling-patience", "4H 8H", 2), "1.1-2.1", "4 + 8 is 12"),
        (stacked("shuffling-patience", "JH AH", 2), "1.1-2.1", "Court cards go only as a set"),
        (stacked("shuffling-patience", "4H 4S 7H", 3), "2.1-3.1", "pile 1 is in one too"),
        (stacked("shuffling-patience", "JH QH QS KH", 4), "1.1-3.1-4.1", "an earlier partner"),
        (stacked("shuffling-patience", "4H 7H", 2), "", "a match to cover"),
        (stacked("shuffling-patience", "4H 7H", 3), "1.1-2.1", "Only the top card"),
    ],
)
def test_a_slip_changes_nothing_and_says_why(visitor, link, cards, reason):
    before = visitor.open(link)
    page = visitor.move("take" if cards else "deal", cards)
    assert reason in page.text("#sentence")
    assert (page.status, page.piles) == (422, before.piles)
    assert visitor.open(page.response.headers["HX-Replace-Url"]).piles == before.piles
    assert visitor.page.one("#game")["data-slips"] == "1"


@pytest.mark.parametrize(
    ("move", "cards", "changes"),
    [
        ("self-deal", "", {}),
        ("redo", "", {}),
        ("win", "", {}),
        ("solve", "", {}),
        ("last-chance", "", {}),
        ("take", "1.1-1.2-1.9", {}),
        ("take", "", {}),
        ("take", "1.1-1.2-1.3", {"revision": "0"}),
        ("take", "1.1-1.2-1.3", {"revision": "2"}),
    ],
)
def test_an_illegal_or_stale_move_leaves_the_stored_game(visitor, site, move, cards, changes):
    visitor.open(BEFORE_A_TRIPLE.replace("15", "14"))
    visitor.move("deal")
    before = rows(site)
    assert visitor.move(move, cards, **changes).status in (400, 409, 422)
    assert rows(site) == before


def test_a_first_move_sent_twice_is_made_once(visitor, site):
    first = visitor.open("/10-20-30/deal/1/play")
    visitor.move("deal")
    visitor.page = first
    assert (visitor.move("deal").step, len(rows(site))) == (1, 1)


def test_undo_and_another_move_make_the_other_tab_stale(visitor):
    visitor.open(f"/10-20-30/deal/10164/play?step={DECISION.number}")
    other_tab = visitor.move("take", named(DECISION.options[0]))
    visitor.move("undo")
    current = visitor.move("take", named(DECISION.options[1]))
    assert current.step == other_tab.step
    visitor.page = other_tab
    page = visitor.move("deal")
    assert (page.status, page.highlight) == (409, current.highlight)
    assert "another tab" in page.text("#sentence")


def test_others_carry_on_in_a_copy(app, visitor):
    visitor.open("/10-20-30/deal/1/play")
    address = visitor.move("deal").response.headers["HX-Replace-Url"]
    other = Visitor(app)
    assert other.open(address).step == 1
    assert other.move("deal").step == 2
    assert other.send(address, move="deal", revision="1").status == 403
    assert visitor.open(visitor.open("/").one(".unfinished a")["href"]).step == 1


def test_after_a_loss_the_solver_finds_the_way_back_and_a_win(visitor):
    *_, last = play(RULES, numbered_deal(10164))
    visitor.open(f"/10-20-30/deal/10164/play?step={last.number - 1}")
    assert "no way to win" in visitor.move("solve").text("#sentence")
    assert visitor.move("deal").outcome == "loss"
    assert visitor.move("last-chance").step < last.number
    page = visitor.move("solve")
    assert "can still be won, knowing" in page.text("#sentence")
    assert visitor.open(visitor.move("watch").one("#game")["data-leads-to"]).piles == page.piles
    assert visitor.press("end").outcome == "win"


def test_the_solve_command(visitor):
    assert patience("solve", 1).stdout == b"not winnable\n"
    lines = patience("solve", 10164).stdout.decode().splitlines()
    assert lines[0] == "winnable"
    assert visitor.open(lines[-1] + "&step=end").outcome == "win"


def test_a_new_move_forgets_what_was_undone(visitor):
    visitor.open("/10-20-30/deal/1/play")
    for move in ("deal", "deal", "undo", "undo", "deal"):
        visitor.move(move)
    assert (visitor.page.step, visitor.move("redo").status) == (1, 422)


def test_only_a_piles_first_two_and_last_three_stay_out_of_its_fold(visitor):
    page = visitor.open("/10-20-30/deal/240/play?rules=book&step=528")
    pile = max(page.all("[data-pile]"), key=lambda pile: len(pile.all("[data-card]")))
    depths = [card["data-at"].partition(".")[2] for card in pile.all("[data-pile] > [data-at]")]
    assert depths == ["1", "2", "44", "45", "46"]


def test_playing_a_finished_deal_starts_it_again(visitor):
    assert visitor.open("/10-20-30/deal/1/play?step=end").step == 0


def test_a_page_has_no_say_in_the_stored_slips_and_hints(visitor):
    visitor.open("/10-20-30/deal/1/play")
    visitor.move("deal", slips=3, hints=2)
    controls = visitor.move("deal").one("#game")
    assert (controls["data-slips"], controls["data-hints"]) == ("0", "0")


def test_a_watched_game_has_no_address_as_a_played_one(visitor, site):
    visitor.send("/10-20-30/deal/1?step=3")
    ((game_id, *_),) = rows(site)
    assert visitor.open(f"/games/{game_id}").status == 404


def test_cards_deal_themselves_unstored_and_undo_passes_over_them(visitor, site):
    def deal_on():
        while "data-match" not in visitor.page.one("#controls"):
            visitor.move("self-deal")
        return visitor.page.step

    visitor.open("/10-20-30/deal/1/play")
    assert (deal_on(), rows(site)) == (15, [])
    assert visitor.move("self-deal").one("#game")["data-slips"] == "0"
    visitor.move("take", "1.2-1.3-1.4")
    later = deal_on()
    assert later > 17
    assert [visitor.move(move).step for move in ("undo", "redo")] == [15, later]


def test_a_choice_is_announced_with_the_hand_and_its_pile_is_marked(visitor):
    page = visitor.open("/10-20-30/deal/245/play?step=30")
    assert "Your choice." in page.text("#sentence")
    assert (page.one("[data-asked]")["data-pile"], page.all(".pile.next")) == ("3", [])
    timeline = list(play(RULES, numbered_deal(245)))
    arrives = next(m for m in timeline[31:] if m.step.dealt_to == (2,)).position.piles[2][-1]
    coming = [card["aria-label"] for card in page.all("[data-option='1'] .coming .held")]
    assert (len(coming), coming[0]) == (3, card_name(arrives))
    assert not visitor.open("/10-20-30/deal/245/play?step=29").all(".coming")


@pytest.mark.parametrize(
    ("game", "step"), [("10-20-30/deal/92", 34), ("shuffling-patience/deal/33", 18)]
)
def test_the_last_match_is_gone_once_another_is_waiting(visitor, game, step):
    assert visitor.open(f"/{game}?step={step}").highlight
    page = visitor.open(f"/{game}/play?rules=book&step={step}")
    assert "data-match" in page.one("#controls")
    assert not page.all("[data-highlight], [data-taken], .total")


def test_any_group_may_be_covered_with_free_choice_and_old_links_keep_the_rule_book(visitor):
    link = stacked("shuffling-patience", "4H 4S 7H", 3)
    for rules, status in (("rules=free", 200), ("rules=book", 422), ("", 422)):
        visitor.open(link.replace("rules=book", rules))
        assert visitor.move("take", "2.1-3.1").status == status
    assert "rules=free" in visitor.open("/shuffling-patience/play").response.request.url
    watched = visitor.open("/shuffling-patience/deal/33?step=4")
    visitor.submit("/play", link=watched.one("#here")["value"])
    assert "rules=free" in visitor.page.one("#here")["value"]


def test_a_choice_past_the_ninth_has_a_link(visitor):
    visitor.open(stacked("shuffling-patience", "4H " * 12 + "7H", 13).replace("book", "free"))
    page = visitor.move("take", "12.1-13.1")
    here = page.one("#here")["value"]
    assert ("line=c" in here, visitor.open(here).piles) == (True, page.piles)


def test_her_score_is_stored_at_once(visitor):
    visitor.open("/10-20-30/deal/1/play?step=15")
    for move in ("deal", "deal", "hint-pile", "hint-cards"):
        visitor.move(move)
    controls = visitor.open(visitor.open("/").one(".unfinished a")["href"]).one("#game")
    assert (controls["data-slips"], controls["data-hints"]) == ("2", "2")


def test_one_control_hints_and_says_whether_she_can_win(visitor):
    moves = [
        visitor.open(f"/10-20-30/deal/1/play?step={step}").one("#hint")["data-move"]
        for step in (15, 14)
    ]
    assert moves == ["hint-pile", "solve"]
    visitor.move("solve").one("#last-chance")
    assert "could never be won" in visitor.move("last-chance").text("#sentence")


@pytest.mark.parametrize("step", [14, 15], ids=["a move", "a slip"])
def test_a_request_sent_again_counts_once_and_blames_no_other_tab(visitor, step):
    before = visitor.open(f"/10-20-30/deal/1/play?step={step}")
    lost = visitor.move("deal")
    visitor.page = before
    again = visitor.move("deal")
    assert (again.status, again.html) == (lost.status, lost.html)


def test_every_unfinished_game_stays_in_reach_until_it_is_dismissed(visitor):
    visitor.open("/shuffling-patience/deal/93/play")
    visitor.move("deal")
    address = visitor.move("undo").response.headers["HX-Replace-Url"]
    for deal in range(1, 66):
        visitor.client.post(f"/10-20-30/deal/{deal}?step=1")
    home = visitor.open("/")
    assert home.all(".unfinished li a")[0]["href"] == address
    first = visitor.open(home.one(".unfinished p a")["href"])
    assert (
        len(first.all("main li"))
        + len(visitor.open(first.one("[rel=next]")["href"]).all("main li"))
        == 66
    )
    Visitor(visitor.client.application).submit(f"{address}/dismiss")
    assert visitor.open("/").all(f"[href='{address}']")
    assert not visitor.submit(f"{address}/dismiss").all(f"[href='{address}']")
    assert visitor.open(address).status == 200


def test_only_games_that_were_won_are_counted(visitor):
    visitor.open("/10-20-30/deal/939/play")
    follow_hints(visitor)
    visitor.open("/10-20-30/deal/1/play?rules=book&step=96")
    visitor.move("deal")
    assert visitor.open("/record").text("#games-won") == "1"
