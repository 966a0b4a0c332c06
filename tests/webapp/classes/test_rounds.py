import csv
import time

import pytest

from tests.rounds import answers_to, named
from tests.visitor import FRAGMENT, Visitor, inside
from webapp.store import classes

MATCHES = answers_to("10-20-30", 5)


@pytest.fixture
def room(visitor):
    room = visitor.start_class("/10-20-30/deal/13?step=26")
    visitor.send(f"{room}/change", game="10-20-30", number="/10-20-30/round/5")
    return room


def student_who_answers(app, room, answers):
    student = Visitor(app)
    student.open(room.replace("class", "join"))
    for cards in answers:
        student.send(student.page.one("#controls")["data-here"], cards=cards or "none")
        student.open(student.page.one("#next")["href"], headers=FRAGMENT)
    return student


def test_the_board_shows_no_card_and_then_the_most_missed_with_its_reason(app, visitor, room):
    right = student_who_answers(app, room, map(named, MATCHES))
    student_who_answers(app, room, [""] * 10)
    board = visitor.open(room)
    assert "Begun: 2. Finished: 2." in board.text()
    assert [bar["data-right"] for bar in board.all(".bars li")] == [
        "1" if m else "2" for m in MATCHES
    ]
    assert "Missing a match" in board.text(".mistakes")
    assert not board.all("#stage .card")
    missed = next(filter(None, MATCHES))
    for page in (visitor.press("most-missed"), right.open(room.replace("class", "join"))):
        assert page.one("#table")["data-question"] == str(MATCHES.index(missed) + 1)
        assert (len(page.all(".choice")), page.all(".choice.right, [data-highlight]")) == (2, [])
    assert visitor.press("next").highlight == list(missed.cards)
    assert visitor.press("to-table").step == right.open(room.replace("class", "join")).step == 26


def test_there_is_no_second_try_and_none_after_the_end(app, visitor, room):
    student, join = (
        student_who_answers(app, room, [named(MATCHES[0])]),
        room.replace("class", "join"),
    )
    again = student.send(f"{join}?round=1&at=1", cards="none" if MATCHES[0] else "1.1")
    assert again.one("#table")["data-verdict"] == "right"
    assert not student.send(f"{join}?round=1&at=12", cards="none").all("[data-verdict]")
    visitor.press("to-table")
    assert student.send(f"{join}?round=1&at=2", cards="none").status == 409


def test_an_early_finisher_practises_on_for_no_score(app, site, room):
    student = student_who_answers(app, room, [""] * 10)
    extra = student.open(student.page.one("#practise-on")["href"])
    assert extra.piles != Visitor(app).open("/10-20-30/round/6").piles
    assert student.send(extra.one("#controls")["data-here"], cards="none").all(".verdict")
    assert len(site.database.read("SELECT 1 FROM class_round_answers")) == 10


def test_homework_counts_and_keeps_the_class_alive(app, site, visitor, room, monkeypatch):
    start = time.time()
    for days in (25, 50):
        monkeypatch.setattr(time, "time", lambda days=days: start + days * 86_400)
        inside(app, lambda: [clean_up() for clean_up in site.clean_ups])
        student_who_answers(app, room, [""])
    assert len(visitor.open(f"{room}/results").all("#students [scope=row]")) == 2


def test_only_the_teacher_sees_results_and_they_go_with_the_class(app, site, visitor, room):
    student = student_who_answers(app, room, [""])
    assert {
        student.open(f"{room}/{page}").status for page in ("results", "results.csv", "results.xlsx")
    } == {403}
    link = visitor.open(f"{room}/end").one("a[download]")["href"]
    data = visitor.client.get(link, headers={"Accept-Language": "zh"}).data
    heading, row = csv.reader(data.decode("utf-8-sig").splitlines())
    assert (data[:3], heading[4], row[1]) == (b"\xef\xbb\xbf", "学生", "10-20-30 (UVa 246)")
    visitor.submit(f"{room}/end")
    for table in ("students", "class_rounds", "class_round_answers", "questions"):
        assert site.database.read(f"SELECT 1 FROM {table}") == []


def test_a_round_is_not_ended_by_accident_and_can_be_reopened(app, site, visitor, room):
    student, code = student_who_answers(app, room, [""] * 3), room.rpartition("/")[2]
    in_the_log = visitor.open(f"{room}/log").all("a")[3]["href"]
    most_missed = visitor.open(f"{room}/results").one("[action*=tapped]")["action"]
    shown = visitor.open("/10-20-30/deal/2").one("button[name=code]")["formaction"]
    for warned in (
        visitor.submit(most_missed),
        visitor.submit(shown, code=code, link="/10-20-30/deal/2"),
        visitor.send(in_the_log),
    ):
        assert ("still open" in warned.text(), inside(app, classes.get, code).phase) == (
            True,
            "round",
        )
    assert visitor.send(warned.one("form")["action"], sure="").step == 3
    visitor.send(visitor.open(f"{room}/change").one("[action*='phase=round']")["action"])
    assert student.open(room.replace("class", "join")).one("#table")["data-question"] == "4"


def test_the_most_missed_tells_twins_apart_and_has_every_answer_and_the_right_one(
    app, visitor, room
):
    visitor.send(f"{room}/change", game="10-20-30", number="/10-20-30/round/2?level=3", sure="")
    for cards in ("7.1-7.5-7.6", "7.2-7.5-7.6", "7.1-7.2-7.4", "7.4-7.5-7.6", ""):
        student_who_answers(app, room, [cards])
    visitor.open(room)
    shown = [
        choice.text.partition("Answers")[0].split()
        for choice in visitor.press("most-missed").all(".choice")
    ]
    assert len({" ".join(words) for words in shown}) == 6
    assert len({cards.text for cards in visitor.page.all(".choice .cards")}) == 6
    assert "5♣ + 5♥ + J♦ first, second and last" in visitor.press("next").text(".choice.right")


def test_back_retraces_going_over_as_far_as_the_scoreboard(app, site, visitor, room):
    student_who_answers(app, room, [""] * 10)
    visitor.open(room)
    assert visitor.page.one("[data-stands-for=next]")["id"] == "most-missed"
    there = [visitor.press(key).text("#sentence") for key in ("most-missed", "next", "next")]
    assert [visitor.press("back").text("#sentence") for _ in range(2)] == there[1::-1]
    assert visitor.press("back").all("#scoreboard")
    assert "has ended" in Visitor(app).open(room.replace("class", "join")).text("#stage")
    assert inside(app, classes.get, room.rpartition("/")[2]).phase != "round"


def test_a_student_does_it_again_and_his_first_score_stands(app, visitor, room):
    student = student_who_answers(app, room, [""] * 10)
    first = student.page.one("[data-score]")["data-score"]
    student.open(student.page.one("#again")["href"], headers=FRAGMENT)
    for match in MATCHES:
        student.send(student.page.one("#controls")["data-here"], cards=named(match))
        student.open(student.page.one("#next")["href"], headers=FRAGMENT)
    assert student.page.one("[data-score]")["data-score"] == "10"
    assert visitor.open(f"{room}/results").all("#progress-table td")[1].text == first


@pytest.mark.parametrize(("game", "target"), [("10-20-30", 10), ("shuffling-patience", 11)])
def test_level_0_speaks_only_of_its_target_and_results_say_what_the_wrong_sums_were(
    app, visitor, room, game, target
):
    visitor.send(f"{room}/change", game=game, number=f"/{game}/round/5?level=0", sure="")
    student, sums = student_who_answers(app, room, []), []
    for match in answers_to(game, 5, 0):
        assert student.page.text("#target") == str(target)
        cards = student.page.all("[data-at]")[: 3 if target == 10 else 2]
        tapped = "none" if match else "-".join(card["data-at"] for card in cards)
        piles = student.page.piles
        page = student.send(student.page.one("#controls")["data-here"], cards=tapped)
        assert (page.text("#sentence")[:9], page.piles) == ("Not quite", piles)
        assert page.highlight == list(match.cards if match else ())
        assert not page.all("[data-taken]")
        if not match:
            sums.append(sum(int(card["data-worth"]) for card in cards))
            assert page.text("#sentence").endswith(f"is {sums[-1]}, not {target}.")
        student.open(page.one("#next")["href"], headers=FRAGMENT)
    assert f"do not make {target}" in visitor.open(room).text(".mistakes")
    made = max(sums, key=sums.count)
    kind = "triples" if target == 10 else "pairs"
    told = f"{sums.count(made)} of {len(sums)} wrong {kind} made {made}"
    page = visitor.open(f"{room}/results")
    assert (told in page.text("#wrong-sums"), told in page.text("td.mistakes")) == (True, True)
