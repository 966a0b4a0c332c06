"""A whole class plays, and decides."""

import re

import pytest

from tests.classes import form_to_save
from tests.together import play_on
from tests.visitor import FRAGMENT, Visitor, read_csv

SHORT_WIN = "/10-20-30/deal/939/play?rules=book"


@pytest.fixture
def room(visitor):
    return visitor.start_class("/10-20-30/deal/1")


def pick(teacher, room, **form):
    return teacher.send(f"{room}/change", **{"game": "10-20-30"} | form)


def sits_down(student, room):
    join = room.replace("/class/", "/join/")
    student.open(
        student.submit(student.open(join).one("#to-game")["formaction"]).response.request.path
    )
    return student


def tiles(teacher, room):
    return [" ".join(one.text.split()) for one in teacher.open(room).all("[data-player]")]


@pytest.mark.parametrize(
    ("link", "shown"),
    [
        (SHORT_WIN, "#playing"),
        ("/10-20-30/daily/20270115?beat=99", "#playing"),
        ("/10-20-30/deal/5?step=3", "#table[data-step='3']"),
        ("/shuffling-patience/round/4", "#progress"),
    ],
)
def test_a_pasted_link_does_what_it_says(visitor, room, link, shown):
    assert pick(visitor, room, number=f"https://cards.example{link}").all(shown)


@pytest.mark.parametrize(
    "form",
    [
        {"number": "/10-20-30/odds"},
        {"number": "/10-20-30/deal/1/play?step=end"},
        {"number": "/10-20-30/rules", "choice": "play"},
        {"number": "7", "choice": "play", "deals": "each"},
    ],
)
def test_or_it_is_refused_by_name_and_kept(visitor, room, form):
    page = pick(visitor, room, **form)
    assert (page.status, page.all("[name=number]")[0]["value"]) == (400, form["number"])


def test_her_tiles_show_how_far_each_has_got_and_who_is_stuck(app, visitor, room, site):
    for _ in range(2):
        pick(visitor, room, choice="play", number=SHORT_WIN, press="once")
    assert site.database.read("SELECT count(*) FROM races") == [(1,)]
    first, second, _third = (sits_down(Visitor(app), room) for _ in range(3))
    assert first.page.all("body.unhurried.in-class")
    play_on(first)
    second.move("take", "1.1")
    assert tiles(visitor, room) == ["1 Won", "2 0 of 7 cleared × 1", "3 0 of 7 cleared"]
    for table in ("games", "classes"):
        site.database.write(f"UPDATE {table} SET touched = touched - 60")
    second.move("deal")
    assert tiles(visitor, room) == ["1 Won", "2 0 of 7 cleared × 1", "3 Stuck"]


def test_a_pause_holds_every_table_until_she_carries_on(app, visitor, room):
    pick(visitor, room, choice="play")
    student = sits_down(Visitor(app), room)
    table = student.page
    visitor.press("pause")
    assert student.move("deal").status == 409
    visitor.press("pause")
    student.page = table
    assert student.move("deal").status == 200


def test_a_game_that_she_has_ended_stays_as_it_stood_and_goes_on_in_a_copy(app, visitor, room):
    pick(visitor, room, choice="play", number=SHORT_WIN)
    student = sits_down(Visitor(app), room)
    link = f"/games/{play_on(student, moves=3).one('#game-id')['value']}"
    pick(visitor, room, choice="new", sure="")
    assert "has ended this game" in student.move("deal").text()
    assert student.open(link).step == 3
    assert play_on(student).outcome == "win"
    assert visitor.open(f"{room}/results").text("#games td") == "0 of 7 cleared"


def test_ending_the_games_asks_first(visitor, room):
    pick(visitor, room, choice="play")
    assert "still playing" in visitor.press("to-table").text("h2")
    assert visitor.send(f"{room}/table", sure="").step == 0


def test_a_game_on_the_board_goes_no_further_than_he_has(app, visitor, room):
    pick(visitor, room, choice="play", number=SHORT_WIN)
    his = play_on(sits_down(Visitor(app), room), moves=10)
    link = visitor.open(room).one("[data-player] a")["href"]
    assert visitor.send(f"{link}?step=40").piles == his.piles
    assert visitor.press("back").step == 9
    assert visitor.open(f"{link}?step=7&point=1.1", headers=FRAGMENT).all("[data-pointed]")
    assert Visitor(app).open(link).status == 403


def test_a_game_goes_with_its_number_and_not_with_the_tablet(app, visitor, room):
    visitor.client.post(
        f"{room}/list",
        data=form_to_save("Ada\nBo"),
        content_type="application/x-www-form-urlencoded",
    )
    pick(visitor, room, choice="play", number=SHORT_WIN)
    join, tablet, phone = room.replace("/class/", "/join/"), Visitor(app), Visitor(app)

    def as_number(device, number):
        device.submit(f"{join}/seat", number=number)
        return sits_down(device, room).page.step

    assert as_number(tablet, 1) == 0
    play_on(tablet, moves=4)
    old_tab = tablet.page
    assert as_number(tablet, 2) == 0
    tablet.page = old_tab
    assert tablet.move("deal").response.headers["HX-Redirect"] == join
    assert tablet.client.get(f"/games/{old_tab.one('#game-id')['value']}").location == join
    assert as_number(phone, 1) == 4
    assert "Ada" not in visitor.open(room).html


def test_random_deals_gather_as_dots_and_the_computer_adds_more(app, visitor, room):
    pick(visitor, room, game="shuffling-patience", choice="play", deals="each")
    students = [sits_down(Visitor(app), room) for _ in range(3)]
    assert len({one.page.one("#here")["value"] for one in students}) == 3
    won = sum(play_on(one).outcome == "win" for one in students[:2])
    assert f"{won} of 2 won" in visitor.open(room).text("#class-outcomes")
    more = visitor.page.one("#add-100")["href"]
    for _ in range(2):
        page = visitor.send(more)
    added = int(re.search(r"(\d+) of 100 won", page.text("#computer-outcomes"))[1])
    assert page.text("#computer-outcomes").count("●") == added > 80


def test_games_reach_results_and_the_downloads(app, visitor, room):
    pick(visitor, room, choice="play", number=SHORT_WIN)
    play_on(sits_down(Visitor(app), room))
    assert visitor.open(f"{room}/results").text("#games td") == "Won"
    _heading, row = read_csv(visitor.client.get(f"{room}/results.csv").data)
    assert (row[0], row[4], row[5], row[7]) == ("Game 1", "1", "Won", "1")
    assert visitor.open(row[9]).outcome == "win"
    assert visitor.client.get(f"{room}/results.xlsx").status_code == 200


@pytest.mark.parametrize(
    ("votes", "sentence"),
    [
        ("221", "The class takes 7 + 7 + 6."),
        ("12", "It is a tie, so the game takes A + 3 + 6."),
        ("", "This game takes A + 3 + 6."),
    ],
)
def test_the_class_decides_and_the_winner_is_played(app, visitor, votes, sentence):
    room = visitor.start_class("/10-20-30/deal/13?rules=free&step=25")
    join = room.replace("/class/", "/join/")
    assert "The class decides" in visitor.press("next").text("#sentence")
    for digit in votes:
        student = Visitor(app)
        cards = student.open(join).one(f"[data-option='{digit}']")["data-cards"]
        assert student.send(f"{join}/answer", question=1, choice=cards).status == 204
    page = visitor.press("next")
    assert (page.text("#sentence"), "Right" in page.text()) == (sentence, False)
    assert [bar["value"] for bar in page.all(".votes progress")] == [
        str(votes.count(one)) for one in "12"
    ]
    assert sentence[-10:-1] in visitor.press("next").text("#sentence")


def test_the_picker_opens_a_vote_which_is_kept_but_is_no_score(app, visitor, room):
    assert "The class decides" in pick(visitor, room, choice="decide").text("#sentence")
    join, student = room.replace("/class/", "/join/"), Visitor(app)
    cards = student.open(join).one("[data-option='2']")["data-cards"]
    student.send(f"{join}/answer", question=1, choice=cards)
    visitor.press("reveal")
    assert "1/1" not in visitor.open(f"{room}/results").text()
    answer, *mark = read_csv(visitor.open(f"{room}/results.csv").response.data)[-1][5:8]
    assert (len(answer.split()), mark) == (3, ["", ""])
