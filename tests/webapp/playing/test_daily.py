from copy import copy
from datetime import date, timedelta

import pytest

from simulation.deals import numbered_deal
from simulation.games import SHUFFLING_PATIENCE, TEN_TWENTY_THIRTY
from simulation.playing.solver import Verdict, outlook, solve
from simulation.timeline import chosen, play
from tests.rounds import answers_to, named
from tests.visitor import Visitor
from tools.find_short_wins import par_if_worth_a_day
from webapp.playing import hints, warnings
from webapp.web.workers import BusyError, Worker

GAME, DAY, TODAY = TEN_TWENTY_THIRTY, date(2027, 1, 31), 20270131
RULES = GAME.rule_sets["free"]
DECK, PAR = numbered_deal(GAME.daily(DAY)), GAME.pars()[GAME.daily(DAY)]
BEST_LINE = solve(RULES, DECK).line


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(warnings, "_WAIT_SECONDS", 60)
    monkeypatch.setattr(warnings, "_YOUNG_SECONDS", 60)


def play_line(visitor, line, rules=RULES, deck=DECK, **form):
    """From where the table stands, until the end or a warning."""
    for moment in list(play(rules, deck, line))[visitor.page.step : -1]:
        match = moment.options and chosen(
            moment.options, line if len(moment.options) > 1 else "", moment.decisions
        )
        page = visitor.move("take" if match else "deal", named(match), **{"today": TODAY} | form)
        if page.all("#play-on"):
            break
    return page


def test_each_date_has_the_deal_that_it_had_when_released(visitor):
    pinned = {
        "10-20-30": (16833021, 9247650, 6657057),
        "shuffling-patience": (634638, 88393, 69639),
    }
    for slug, deals in pinned.items():
        for day, deal in zip((20270131, 20280229, 20991231), deals, strict=True):
            link = visitor.client.get(f"/{slug}/daily/{day}").location
            assert link == f"/{slug}/deal/{deal}/play?rules=free&winnable=1&day={day}"
    assert visitor.open("/10-20-30/daily/20270230").status == 400


@pytest.mark.thorough
def test_days_never_repeat_within_two_years_and_further_deals_are_no_days():
    days = [GAME.daily(DAY + timedelta(later)) for later in range(732)]
    assert len(set(days)) == 732
    assert len(GAME.offered()) > 300
    assert not set(days) & set(GAME.offered())
    for number in (*days[::60], *GAME.offered()[::60]):
        assert par_if_worth_a_day(GAME, number) == GAME.pars()[number] <= 120


@pytest.mark.thorough
def test_every_par_is_exact():
    for number, par in GAME.pars().items():
        assert solve(RULES, numbered_deal(number)).dealt == par


def test_play_gives_todays_game_until_it_is_done_and_a_win_is_worth_sending(app, visitor):
    start = visitor.open(f"/10-20-30/play?today={TODAY}")
    assert (start.one("#table")["data-par"], start.step) == (str(PAR), 0)
    visitor.move("deal", today=TODAY)
    assert visitor.open(f"/10-20-30/play?today={TODAY}").step == 1
    won = play_line(visitor, BEST_LINE, ms=83_000)
    assert [won.text(part) for part in (".headline", "#time", "#best", "#days-in-a-row")] == [
        f"{PAR} cards",
        "1:23",
        "Par",
        "1",
    ]
    share = visitor.dialog("play/share", won.one("#here")["value"])
    assert share.all("input, .button")[0]["id"] == "share-link"
    line, link = share.one("#share-text").text.splitlines()
    assert (f"{PAR} cards, par {PAR} · 1:23" in line, "line=" in link) == (True, False)
    friend = Visitor(app)
    assert "1:23" in friend.open(link).text("#to-beat")
    assert "You did better" in play_line(friend, BEST_LINE, ms=82_000).text("#rivalry")
    further = visitor.open(f"/10-20-30/play?today={TODAY}")
    assert int(further.response.request.path.split("/")[3]) in GAME.offered()
    assert further.one("#table").has_attr("data-par")


@pytest.mark.parametrize(
    "beat", [f"{PAR - 3}-0-0-0-9", f"{PAR + 1}-0-0-0-9", f"{PAR}-0-0-0", "<b>", f"{PAR}--1-0-0-9"]
)
def test_a_score_that_cannot_be_is_left_out(visitor, beat):
    page = visitor.open(f"/10-20-30/deal/{GAME.daily(DAY)}/play?beat={beat}")
    assert (page.all("#to-beat"), "left out" in page.text("#sentence")) == ([], True)


def test_a_bad_choice_is_told_at_once_and_can_be_taken_back_or_played_on(visitor):
    visitor.open(f"/10-20-30/daily/{TODAY}")
    warned = play_line(visitor, "")
    choice = warned.step - 1
    assert solve(RULES, DECK, "", choice, most_dealt=2 * PAR).verdict is Verdict.WINNABLE
    assert outlook(RULES, DECK, "", warned.step, 2 * PAR).last_chance == choice
    assert visitor.move("last-chance").step == choice
    assert play_line(visitor, "").step == warned.step
    assert not visitor.move("play-on").all("#play-on") or "cannot be won" in visitor.page.text()
    assert visitor.move("undo").step == choice
    while visitor.page.step:
        visitor.move("undo")
    # Once by the button, and then once for each choice that Undo took back.
    choices = list(play(RULES, DECK, ""))[warned.step].decisions
    assert play_line(visitor, BEST_LINE).text("#chances") == str(1 + choices)
    assert "Today’s game is done" in visitor.open(f"/record?today={TODAY}").text()


@pytest.mark.parametrize(
    "link", ["shuffling-patience/deal/318/play?rules=free&step=8", "10-20-30/deal/92/play?step=34"]
)
def test_the_last_sum_is_gone_once_another_match_is_waiting(visitor, link):
    assert "=" in visitor.open(f"/{link.replace('/play', '')}").text("#sentence")
    assert "=" not in visitor.open(f"/{link}").text("#sentence")


def test_a_verdict_at_a_choice_leaves_its_help_in_view(visitor):
    visitor.open("/10-20-30/deal/145118/play?rules=free&step=45")
    page = visitor.move("solve")
    assert (len(page.all(".what-is-left p")), page.text("#sentence a")) == (2, "Watch a way to win")


def test_a_days_game_can_be_saved(visitor):
    saved = visitor.client.get(f"/export?link=/10-20-30/daily/{TODAY}")
    assert str(GAME.daily(DAY)) in saved.headers["Content-Disposition"]


def test_a_busy_solver_claims_nothing(visitor, site, monkeypatch):
    def busy(*arguments, **options):
        raise BusyError

    monkeypatch.setattr(Worker, "run", busy)
    visitor.open(f"/10-20-30/daily/{TODAY}")
    assert play_line(visitor, "").outcome in ("loss", "draw")


def test_the_clock_of_shuffling_patience_runs_only_while_a_match_is_waiting(visitor):
    visitor.open(f"/shuffling-patience/daily/{TODAY}")
    assert visitor.move("deal", ms=9000).one("#controls")["data-ms"] == "0"
    rules, deck = SHUFFLING_PATIENCE.rules, numbered_deal(SHUFFLING_PATIENCE.daily(DAY))
    won = play_line(visitor, "", rules, deck, ms=61_000)
    assert (won.outcome, won.text(".headline"), won.text("#best")) == ("win", "1:01", "1:01")


def test_a_hint_counts_once_and_only_where_there_is_a_match(visitor):
    visitor.open("/10-20-30/deal/1/play?step=14")
    counts = [
        visitor.move(move).one("#controls")["data-hints"]
        for move in ("hint-pile", "deal", "hint-pile", "hint-cards", "hint-pile", "hint-cards")
    ]
    assert counts == ["0", "0", "1", "2", "2", "2"]


def test_a_win_is_on_record_if_it_was_all_hers_and_stays_there(visitor):
    for step, wins in ((44, "0"), (0, "1")):
        visitor.open(f"/10-20-30/deal/939/play?rules=book&step={step}")
        assert play_line(visitor, "", GAME.rules, numbered_deal(939)).outcome == "win"
        visitor.move("undo")
        assert visitor.open("/").text("#games-won") == wins


def test_a_dismissed_game_leaves_a_way_back_in_its_place(visitor):
    for deal in (1, 2):
        visitor.open(f"/10-20-30/deal/{deal}/play")
        visitor.move("deal")
    page = visitor.submit(visitor.open("/").all(".unfinished button")[0]["formaction"])
    first, second = page.all(".unfinished li")
    assert ("Undo" in first.text, "Deal 1" in second.text) == (True, True)
    assert len(visitor.submit(first.form["action"], undo="").all(".unfinished a")) == 2


def do_round(visitor, number, puzzles=10, **form):
    for at in range(1, puzzles + 1):
        visitor.send(f"/10-20-30/round/{number}?at={at}", cards="", **form)


def test_the_home_page_keeps_a_half_done_round_and_says_what_a_score_is_for(visitor):
    visitor.open("/10-20-30/round/7")
    do_round(visitor, 7, puzzles=3)
    do_round(visitor, 8)
    home = visitor.open("/")
    assert "Round 7 · Level 1 Finish your round (3 of 10" in home.text(".unfinished")
    assert "of 10 10-20-30 · Round 8 · Level 1" in home.text(".scores")


def test_a_result_stops_leading_with_retry_once_that_is_done(visitor):
    visitor.open("/10-20-30/round/7")
    do_round(visitor, 7)
    assert "Retry" in visitor.open("/10-20-30/round/7").text(".result .primary")
    for at, match in enumerate(answers_to("10-20-30", 7), 1):
        visitor.send(f"/10-20-30/round/7?retry={at}", cards=named(match))
    assert visitor.open("/10-20-30/round/7").text(".result .primary") == "Another round"


def test_a_round_played_a_day_early_keeps_the_run(visitor):
    visitor.open("/10-20-30/round/7")
    for number, day in ((20270129, 20270129), (20270130, 20270129), (20270131, 20270131)):
        do_round(visitor, number, day=day)
    assert visitor.open("/record?today=20270131").text("#days-in-a-row") == "3"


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
    visitor.open("/10-20-30/deal/13/play?step=25")
    visitor.move("deal")
    other_tab, solved = copy(visitor), hints.solved

    def while_the_other_tab_moves(*arguments):
        other_tab.move("undo")
        return solved(*arguments)

    monkeypatch.setattr(hints, "solved", while_the_other_tab_moves)
    late = visitor.move("hint-cards")
    assert (late.status, late.step, visitor.open(late.one("#controls")["data-post"]).step) == (
        409,
        25,
        25,
    )
