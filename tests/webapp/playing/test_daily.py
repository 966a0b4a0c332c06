import re
from copy import copy
from datetime import date

import pytest

from simulation.deals import numbered_deal
from simulation.games import SHUFFLING_PATIENCE, TEN_TWENTY_THIRTY
from simulation.playing.solver import solve
from simulation.timeline import chosen, play
from tests.playing import line_by_thought
from tests.rounds import answers_to, named
from tests.visitor import Visitor
from webapp.playing import hints

GAME, DAY, TODAY = TEN_TWENTY_THIRTY, date(2027, 1, 16), 20270116
RULES = GAME.rule_sets["free"]
DECK, PAR = numbered_deal(GAME.daily(DAY)), GAME.pars()[GAME.daily(DAY)]
BEST_LINE = solve(RULES, DECK).line


def play_line(visitor, line, rules=RULES, deck=DECK, **form):
    """From where the table stands, until the end or a miss."""
    for moment in list(play(rules, deck, line))[visitor.page.step : -1]:
        match = moment.options and chosen(
            moment.options, line if len(moment.options) > 1 else "", moment.decisions
        )
        page = visitor.move("take" if match else "deal", named(match), **{"today": TODAY} | form)
        if 'class="miss"' in page.html:
            break
    return page


@pytest.mark.parametrize(
    ("slug", "day", "deal"),
    [
        ("10-20-30", 20261230, 16103465),
        ("10-20-30", 20270114, 16440788),
        ("10-20-30", 20270115, 549568),
        ("10-20-30", 20280116, 549568),
        ("shuffling-patience", 20270131, 634638),
        ("shuffling-patience", 20991231, 69639),
    ],
)
def test_each_date_keeps_its_deal(visitor, slug, day, deal):
    link = visitor.client.get(f"/{slug}/daily/{day}").location
    assert link == f"/{slug}/deal/{deal}/play?rules=free&day={day}"


@pytest.mark.parametrize(("deal", "par"), [(16833021, 105), (24304383, 111)])
def test_a_challenge_keeps_its_par_when_its_deal_is_offered_no_more(visitor, deal, par):
    page = visitor.open(f"/10-20-30/deal/{deal}/play?rules=free&winnable=1&day=20270131")
    assert page.one("#table")["data-par"] == str(par)


def test_no_date_has_a_game_unless_it_is_a_date(visitor):
    assert visitor.open("/10-20-30/daily/20270230").status == 400


def test_play_gives_todays_game_until_it_is_done_and_a_win_is_worth_sending(app, visitor):
    start = visitor.open(f"/10-20-30/play?today={TODAY}")
    assert (start.one("#table")["data-par"], start.step) == (str(PAR), 0)
    visitor.move("deal", today=TODAY)
    assert visitor.open(f"/10-20-30/play?today={TODAY}").step == 1
    won = play_line(visitor, BEST_LINE, ms=83_000)
    assert [won.text(".headline"), won.text("#days-in-a-row")] == [f"{PAR} cards", "1"]
    share = visitor.dialog("play/share", won.one("#here")["value"])
    assert share.all("input, textarea")[0]["id"] == "share-text"
    name, squares, result, link = share.one("#share-text").text.splitlines()
    assert (name, result) == (
        "10-20-30 · Jan 16, 2027",
        f"{PAR} cards, par {PAR} · Days in a row: 1",
    )
    assert (set(squares) <= {*"✅🟨"}, len(squares)) == (True, len(won.all("#squares button")))
    assert link == f"http://localhost/10-20-30/daily/{TODAY}?beat={PAR}"
    friend = Visitor(app)
    assert friend.open(link).text("#to-beat") == f"To beat: {PAR} cards"
    friend.move("take", "1.1")
    assert "are level" in play_line(friend, BEST_LINE, ms=999_000).text("#rivalry")
    further = visitor.open(f"/10-20-30/play?today={TODAY}")
    assert int(further.response.request.path.split("/")[3]) in GAME.offered()
    assert "data-par" in further.one("#table")


@pytest.mark.parametrize(
    "beat", [f"{PAR - 3}-0-0-0-9", f"{PAR + 1}-0-0-0-9", f"{PAR}-0-0-0", "<b>", f"{PAR}--1-0-0-9"]
)
def test_a_score_that_cannot_be_is_left_out(visitor, beat):
    page = visitor.open(f"/10-20-30/deal/{GAME.daily(DAY)}/play?beat={beat}")
    assert (page.all("#to-beat"), "left out" in page.text("#sentence")) == ([], True)


@pytest.mark.parametrize(
    "link", ["shuffling-patience/deal/318/play?rules=free&step=8", "10-20-30/deal/92/play?step=34"]
)
def test_the_last_sum_is_gone_once_another_match_is_waiting(visitor, link):
    assert "=" in visitor.open(f"/{link.replace('/play', '')}").text("#sentence")
    assert "=" not in visitor.open(f"/{link}").text("#sentence")


def test_a_days_game_can_be_saved(visitor):
    saved = visitor.client.get(f"/export?link=/10-20-30/daily/{TODAY}")
    assert str(GAME.daily(DAY)) in saved.headers["Content-Disposition"]


def test_the_clock_of_shuffling_patience_runs_only_while_a_match_is_waiting(visitor):
    visitor.open(f"/shuffling-patience/daily/{TODAY}")
    assert visitor.move("deal", ms=9000).one("#game")["data-ms"] == "0"
    rules, deck = SHUFFLING_PATIENCE.rules, numbered_deal(SHUFFLING_PATIENCE.daily(DAY))
    won = play_line(visitor, "", rules, deck, ms=61_000)
    assert (won.outcome, won.text(".headline")) == ("win", "1:01")


def test_a_hint_counts_once_and_only_where_there_is_a_match(visitor):
    visitor.open("/10-20-30/deal/1/play?step=14")
    counts = [
        visitor.move(move).one("#game")["data-hints"]
        for move in ("hint-pile", "deal", "hint-pile", "hint-cards", "hint-pile", "hint-cards")
    ]
    assert counts == ["0", "0", "1", "2", "2", "2"]


def test_a_win_is_on_record_if_it_was_all_hers_and_stays_there(visitor):
    for step, wins in ((44, "0"), (0, "1"), (0, "1")):
        visitor.open(f"/10-20-30/deal/939/play?rules=book&step={step}")
        assert play_line(visitor, "", GAME.rules, numbered_deal(939)).outcome == "win"
        visitor.move("undo")
        assert visitor.open("/record").text("#games-won") == wins


def test_a_dismissed_game_leaves_a_way_back_in_its_place(visitor):
    for deal in (1, 2):
        visitor.open(f"/10-20-30/deal/{deal}/play")
        visitor.move("deal")
    page = visitor.submit(visitor.open("/").all(".unfinished button")[0]["formaction"])
    first, second = page.all(".unfinished li")
    assert ("Undo" in first.text, "Deal 1" in second.text) == (True, True)
    assert len(visitor.submit(first.one("form")["action"], undo="").all(".unfinished a")) == 2


def do_round(visitor, number, puzzles=10, **form):
    for at in range(1, puzzles + 1):
        visitor.send(f"/10-20-30/round/{number}?at={at}", cards="none", **form)


def test_the_home_page_keeps_a_half_done_round_and_says_what_a_score_is_for(visitor):
    visitor.open("/10-20-30/round/7")
    do_round(visitor, 7, puzzles=3)
    do_round(visitor, 8)
    home = visitor.open("/")
    assert "Round 7 · Level 1 Finish your round (3 of 10" in home.text("[aria-labelledby=carry-on]")
    assert "10-20-30 · Round 8 · Level 1" in visitor.open("/record").text(".scores")


def test_a_result_stops_leading_with_retry_once_that_is_done(visitor):
    visitor.open("/10-20-30/round/7")
    do_round(visitor, 7)
    assert "Retry" in visitor.open("/10-20-30/round/7").text(".result .primary")
    for at, match in enumerate(answers_to("10-20-30", 7), 1):
        visitor.send(f"/10-20-30/round/7?retry={at}", cards=named(match))
        assert not visitor.page.all(".marks .current.wrong")
    result = visitor.open("/10-20-30/round/7")
    assert (result.text(".result .primary"), result.all(".marks .wrong")) == ("Another round", [])
    assert len(result.all(".marks .mended")) == 10 - int(result.one("[data-score]")["data-score"])


def test_a_round_played_a_day_early_keeps_the_run(visitor):
    visitor.open("/10-20-30/round/7")
    for number, day in ((20270129, 20270129), (20270130, 20270129), (20270131, 20270131)):
        do_round(visitor, number, day=day)
    assert visitor.open("/?today=20270131").text("#days-in-a-row") == "3"


def test_a_race_is_won_by_time_whatever_the_mistakes(visitor):
    rules, deck = SHUFFLING_PATIENCE.rule_sets["free"], numbered_deal(1)
    visitor.open("/shuffling-patience/deal/1/play?rules=free&beat=52-0-0-0-60")
    visitor.move("deal")
    visitor.move("take", "1.1")
    won = play_line(visitor, "", rules, deck, ms=59_000)
    assert (won.text("#slips"), won.text("#rivalry b")) == (
        "1",
        "You did better than your challenger.",
    )


def test_a_move_that_waited_for_the_solver_never_overwrites_a_later_one(app, visitor, monkeypatch):
    visitor.open("/10-20-30/deal/1/play?step=14")
    visitor.move("deal")
    other_tab, hint = copy(visitor), hints.hint

    def while_the_other_tab_moves(*arguments):
        other_tab.move("undo")
        return hint(*arguments)

    monkeypatch.setattr(hints, "hint", while_the_other_tab_moves)
    late = visitor.move("hint-cards")
    assert (late.status, late.step, visitor.open(late.one("#game")["data-post"]).step) == (
        409,
        14,
        14,
    )


def won_by_thought(visitor, **form):
    visitor.open(f"/10-20-30/daily/{TODAY}")
    return play_line(visitor, line_by_thought(GAME.daily(DAY)), **form)


def test_a_win_goes_over_her_choices_and_offers_the_other_game(visitor):
    won = won_by_thought(visitor)
    assert len(won.all("#squares button")) == len(won.all("#squares .best")) >= 3
    assert "0" not in [tile.text for tile in won.all(".score dd")]
    assert (
        won.one("#another")["href"]
        == visitor.client.get(f"/shuffling-patience/daily/{TODAY}").location
    )


def test_a_win_keeps_its_days_in_a_row_on_a_reload_whatever_the_servers_date(visitor):
    address = won_by_thought(visitor).one("#game")["data-post"]
    assert visitor.open(address).text("#days-in-a-row") == "1"


def test_a_finished_game_and_its_challenge_are_reached_from_the_home_page(visitor):
    challenge = won_by_thought(visitor).one("#challenge")["data-link"]
    assert len(visitor.open(f"/?today={TODAY}").all(".calendar .won")) == 1
    for page, selector in (("/record", "#finished a"), ("/", "#days .other-ways a")):
        link = visitor.open(f"{page}?today={TODAY}").all(selector)[0]["href"]
        assert visitor.open(link).one("#challenge")["data-link"] == challenge


def test_a_challenge_opens_her_own_game_and_compares_at_once(app, visitor):
    challenge = f"/10-20-30/deal/{GAME.daily(DAY)}/play?rules=free&beat=141-0-0-0-60"
    visitor.open(f"/10-20-30/daily/{TODAY}")
    visitor.move("deal")
    assert (visitor.open(challenge).step, visitor.page.text("#to-beat")) == (
        1,
        "To beat: 141 cards",
    )
    winner = Visitor(app)
    won_by_thought(winner)
    assert "You did better" in winner.open(challenge).text("#rivalry")
    assert winner.open(winner.page.all(".menu a")[0]["href"]).step == 0


def test_a_private_link_adds_the_record_to_another_browsers_and_gives_nothing_else(app, visitor):
    won_by_thought(visitor)
    do_round(visitor, 8)
    room = visitor.start_class("/10-20-30/deal/1")
    link = visitor.submit("/record").one("#record-link")["value"]
    other = Visitor(app)
    other.open("/10-20-30/round/7")
    do_round(other, 7)
    assert (other.open(link).status, other.open("/record").text("#games-won")) == (200, "0")
    for _ in range(2):
        other.submit(link)
    home = other.open(f"/record?today={TODAY}")
    assert [home.text("#games-won"), home.text("#days-in-a-row")] == ["1", "1"]
    assert (len(home.all("#finished a")), other.open(room).all("#teacher-link, #next")) == (3, [])
    assert visitor.open("/record").text("#games-won") == "1"
    assert other.open(link[:-1] + "x").status == 404


@pytest.mark.parametrize("move", ["hint-pile", "hint-cards"])
def test_a_hint_at_a_choice_points_to_a_match_that_wins_and_says_why(visitor, move):
    visitor.open(f"/10-20-30/deal/{GAME.daily(DAY)}/play?step=28")
    page = visitor.move(move)
    assert [card["data-card"] for card in page.all("[data-pointed]")] == ["9S", "AS", "TH"]
    assert "leaves A 6, and the 9 that comes third makes 20" in page.text("#sentence")


def test_a_hint_points_to_nothing_where_every_match_loses(visitor):
    lost = next(m for m in play(RULES, DECK) if m.options[1:] and m.number > 28)
    visitor.open(f"/10-20-30/deal/{GAME.daily(DAY)}/play?step={lost.number}")
    page = visitor.move("hint-cards")
    assert (page.all("[data-pointed]"), page.one("#game")["data-hints"]) == ([], "0")


def test_watching_a_way_to_win_counts_as_a_hint(visitor):
    visitor.open(f"/10-20-30/daily/{TODAY}")
    assert "line=" not in visitor.move("solve").html
    for _ in range(2):
        controls = visitor.move("watch").one("#game")
    assert (
        controls["data-hints"],
        f"line={BEST_LINE.rstrip('1')}" in controls["data-leads-to"],
    ) == ("1", True)
    way = visitor.open(controls["data-leads-to"])
    assert way.one("#chosen a")["href"] == controls["data-post"]


def test_a_race_has_target_times_and_no_choices(visitor):
    page = visitor.open("/shuffling-patience/deal/318/play?rules=free&step=8")
    assert (page.all(".coming"), "Your choice" in page.text()) == ([], False)
    page = visitor.open("/shuffling-patience/deal/318/play?rules=free")
    assert page.text("#targets") == "Gold 0:36 Silver 0:54 Bronze 1:30"
    rules = SHUFFLING_PATIENCE.rule_sets["free"]
    won = play_line(visitor, "", rules, numbered_deal(318), ms=50_000)
    assert won.text("#targets .met") == "Silver 0:54"
    assert won.one("#challenge")["data-text"].endswith("🥈 Silver 0:50")
    assert "deck ends" not in won.text("#sentence")


def test_a_player_is_told_nothing_of_steps_or_of_teaching(visitor):
    page = visitor.open("/10-20-30/deal/1/play?rules=free&step=15")
    assert not re.search("class|lesson|Projector", page.text("header"))
    link = page.one("#here")["value"]
    share = visitor.dialog("play/share", link)
    assert share.all("input")[0]["value"].endswith("/10-20-30/deal/1/play?rules=free&step=15")
    assert "replay of your moves" in share.text(".offer")
    assert not re.search(
        r"(?i)\bsteps?\b", page.text("body") + share.text() + visitor.open("/").text("body")
    )


def test_an_earlier_win_shows_the_present_run_of_days(visitor):
    visitor.open("/shuffling-patience/daily/20260105")
    deck = numbered_deal(SHUFFLING_PATIENCE.daily(date(2026, 1, 5)))
    won = play_line(visitor, "", SHUFFLING_PATIENCE.rule_sets["free"], deck, today=20260105)
    assert won.text("#days-in-a-row") == "1"
    assert visitor.open(won.one("#game")["data-post"]).all("#days-in-a-row") == []


@pytest.mark.parametrize("ending", [".", "。", "，快来"])
def test_a_private_link_with_stray_marks_posts_to_the_clean_address(app, visitor, ending):
    room = visitor.start_class("/10-20-30/deal/1")
    teachers = visitor.open(f"{room}/invite").one("#teacher-link")["value"]
    for link in (visitor.submit("/record").one("#record-link")["value"], teachers):
        form = Visitor(app).open(link + ending).one("main form")
        assert link.endswith(form["action"])


def test_a_race_that_cannot_be_won_has_no_target_times(visitor):
    assert visitor.open("/shuffling-patience/deal/93/play?rules=free").all("#targets") == []


def test_her_link_to_this_table_has_the_cards_that_she_is_choosing_among(app, visitor):
    hers = visitor.open("/10-20-30/deal/1139179/play?rules=free&line=22&step=109")
    his = Visitor(app).open(visitor.dialog("play/share").one("#share-link")["value"])
    assert "Your choice" in his.text("#sentence")
    assert his.all(".board") == hers.all(".board")
