"""A class's records say only what is so."""

import json
import re
from io import BytesIO

import pytest
from openpyxl import load_workbook

from simulation import limits
from tests.classes import answer, fields_of, paste, save_list, sit
from tests.known import CASES
from tests.visitor import FRAGMENT, Visitor


@pytest.fixture
def room(visitor):
    return visitor.start_class("/10-20-30/deal/13?step=26")


@pytest.fixture
def join(room):
    return room.replace("class", "join")


@pytest.fixture
def listed(visitor, room):
    save_list(visitor, room, "Ann\nBen")


def start_round(teacher, room):
    teacher.send(f"{room}/change", game="10-20-30", number="/10-20-30/round/5", sure="")


def ask(teacher, room):
    teacher.send(f"{room}?step=26&ask=open", sure="")


def redirect_of(page):
    return page.response.headers.get("HX-Redirect")


@pytest.mark.usefixtures("listed")
@pytest.mark.parametrize(
    ("first", "late", "change", "level"), [(9, 5, "-4 9 → 5", 1), (5, 9, "+4 5 → 9", 2)]
)
def test_a_missed_round_that_is_done_late_is_the_latest(
    app, visitor, room, join, first, late, change, level
):
    for _round in range(2):
        start_round(visitor, room)
    sit(tablet := Visitor(app), join, 1)
    answer(tablet, first)
    visitor.submit(f"{room}/round?phase=round&round=1", sure="")
    sit(tablet, join, 1)
    answer(tablet, late)
    page = visitor.open(f"{room}/results")
    assert (page.all("#progress-table td")[0].text, len(page.all(".ready"))) == (change, level - 1)
    visitor.send(f"{room}/change", game="10-20-30", level="own", sure="")
    assert sit(tablet, join, 1).all(f".level-{level}")


def test_a_list_that_is_saved_during_a_question_counts_nobody_twice(app, visitor, room, join):
    ask(visitor, room)
    phones = [Visitor(app), Visitor(app)]
    for phone in phones:
        phone.open(join)
        phone.send(f"{join}/answer", question=1, choice="C")
    for names, numbers in (("Ann\nBen", (1, 2)), ("Anne\nBen", (3, 2))):
        save_list(visitor, room, names)
        for phone, number in zip(phones, numbers, strict=True):
            sit(phone, join, number)
            assert phone.send(f"{join}/answer", question=1, choice="A").status == 204
        assert "2 answered" in visitor.open(f"{room}/count").text()


def question_scores(teacher, room):
    rows = teacher.open(f"{room}/results").all("#progress-table tr")[1:]
    return {row.first("th").text: row.all("td")[-2].text for row in rows}


@pytest.mark.usefixtures("listed")
def test_a_leavers_answer_stays_when_her_tablet_answers_again(app, visitor, room, join):
    ask(visitor, room)
    sit(tablet := Visitor(app), join, 1)
    tablet.send(f"{join}/answer", question=1, choice="A")
    save_list(visitor, room, "Ben")
    sit(tablet, join, 2)
    tablet.send(f"{join}/answer", question=1, choice="none")
    assert question_scores(visitor, room) == {"1 Ann No longer listed": "1/1", "2 Ben": "0/1"}
    assert "1 answered" in visitor.open(f"{room}/count").text()


def test_an_answer_from_before_the_list_is_kept_and_counts_for_no_child(app, visitor, room, join):
    def on_phone_tally_and_results():
        own = json.loads(phone.open(join).one("#class")["data-answers"])
        count = re.search(r"(\d+) answered", visitor.open(f"{room}/count").text())[1]
        return list(own.values()), int(count), question_scores(visitor, room)

    ask(visitor, room)
    (phone := Visitor(app)).open(join)
    phone.send(f"{join}/answer", question=1, choice="A")
    save_list(visitor, room, "Ann\nBen")
    sit(phone, join, 2)
    scores = {"1 Ann": "", "2 Ben": "", "1001 Number 1, before the list": "1/1"}
    assert on_phone_tally_and_results() == ([], 0, scores)
    phone.send(f"{join}/answer", question=1, choice="none")
    assert on_phone_tally_and_results() == (["none"], 1, scores | {"2 Ben": "0/1"})


@pytest.mark.usefixtures("listed")
def test_two_children_on_one_tablet_both_count(app, visitor, room, join):
    ask(visitor, room)
    tablet = Visitor(app)
    for number in (1, 2):
        sit(tablet, join, number)
        tablet.send(f"{join}/answer", question=1, choice="A")
    assert "2 answered" in visitor.open(f"{room}/count").text()


def test_a_list_that_is_saved_during_a_round_counts_nobody_twice(app, visitor, room, join):
    start_round(visitor, room)
    (phone := Visitor(app)).open(join)
    answer(phone, 2, puzzles=2)
    save_list(visitor, room, "Ann\nBen")
    sit(phone, join, 1)
    answer(phone, 10)
    assert "Begun: 1. Finished: 1." in visitor.open(room).text()


@pytest.mark.usefixtures("listed")
def test_a_number_runs_out_overnight_and_nobody_is_blamed(app, site, visitor, room, join):
    ask(visitor, room)
    sit(tablet := Visitor(app), join, 1)
    check = f"{join}/seat?listed=1&seat=1"
    site.database.write("UPDATE devices SET since = since - ?", [3600 * limits.SEAT_HOURS - 60])
    assert not redirect_of(tablet.open(check))
    site.database.write("UPDATE devices SET since = since - 120")
    page = tablet.open(redirect_of(tablet.open(check)))
    assert (page.text("h1"), page.all("#live .warning")) == ("Tap your number", [])
    too_late = tablet.send(f"{join}/answer", question=1, choice="A")
    assert tablet.open(redirect_of(too_late)).text("#live .warning").startswith("Your last answer")
    assert "0 answered" in visitor.open(f"{room}/count").text()


@pytest.mark.usefixtures("listed")
def test_a_begun_number_is_in_use_only_to_other_devices(app, site, visitor, room, join):
    start_round(visitor, room)
    sit(tablet := Visitor(app), join, 1)
    answer(tablet, 2, puzzles=2)
    site.database.write("UPDATE devices SET since = since - ?", [3600 * limits.SEAT_HOURS + 1])
    shown = [one.open(join).text("#numbers [value='1']") for one in (tablet, Visitor(app))]
    assert shown == ["1", "1 In use"]


@pytest.mark.usefixtures("listed")
def test_a_number_is_asked_for_only_when_there_is_something_to_answer(app, visitor, room, join):
    ann, ben, newcomer = (Visitor(app) for _ in range(3))
    assert newcomer.open(join).step == 26
    sit(ben, join, 2)
    start_round(visitor, room)
    sit(ann, join, 1)
    answer(ann, 5)
    asked = [one.open(join).text("h1") for one in (ben, newcomer)]
    assert asked == ["Are you still number 2?", "Tap your number"]
    visitor.send(f"{room}/round?phase=tapped", sure="")
    for one in (ben, newcomer):
        again = one.open(one.page.one("#live")["hx-get"], headers=FRAGMENT)
        assert one.open(redirect_of(again)).all(".choice")
    assert not redirect_of(newcomer.open(f"{join}/seat?listed=1"))
    ask(visitor, room)
    assert newcomer.open(redirect_of(newcomer.open(f"{join}/seat?listed=1"))).all("#numbers")


def test_autoplay_does_not_reopen_a_class_and_home_leads_to_results(visitor, room):
    home = visitor.submit(f"{room}/finish")
    assert visitor.send(f"{room}?step=27", unattended="").status == 409
    assert home.one(".unfinished [href$=results]")["href"] == f"{room}/results"
    assert visitor.open(room).all("#finished-today")


@pytest.fixture
def own_levels(app, visitor, room, join, listed):
    """Ann is at level 2 and Ben at level 1, and each has said "No match" ten times."""
    tablets = {1: Visitor(app), 2: Visitor(app)}
    start_round(visitor, room)
    for number, right in ((1, 10), (2, 5)):
        sit(tablets[number], join, number)
        answer(tablets[number], right)
    visitor.send(f"{room}/change", game="10-20-30", level="own", sure="")
    for number, tablet in tablets.items():
        sit(tablet, join, number)
        for at in range(1, 11):
            tablet.send(f"{join}?round=2&at={at}", cards="none")
    return tablets


def test_the_same_round_again_keeps_each_childs_level(site, visitor, room, join, own_levels):
    again = visitor.open(f"{room}/results").all("#round form")[0]
    form = {field["name"]: field["value"] for field in again.all("[name]")}
    for _double_click in range(2):
        visitor.submit(again["action"], **form, sure="")
    _first, second, third = site.database.read("SELECT number FROM class_rounds ORDER BY round")
    assert second == third
    for number, level in ((1, 2), (2, 1)):
        assert sit(own_levels[number], join, number).all(f".level-{level}")
    assert visitor.submit(again["action"], **form | {"again": 9}, sure="").status == 400


def test_every_level_can_be_gone_over(visitor, room, join, own_levels):
    buttons = visitor.open(f"{room}/results").all("#round [action*=tapped]")
    for level, button in zip((1, 2), buttons, strict=True):
        visitor.submit(button["action"], sure="")
        assert own_levels[1].open(join).all(f".level-{level}")
        assert {bar["max"] for bar in visitor.page.all(".votes progress")} == {"1"}
    assert visitor.press("back").all(".level-1")
    assert visitor.press("next").all(".level-2")
    assert visitor.press("level-1").all(".level-1")
    assert visitor.send(f"{room}/round?phase=tapped&position=1&level=3").status == 400


def roster(name):
    return (CASES / "rosters" / f"{name}.txt").read_text()


@pytest.mark.parametrize(
    ("name", "separator", "names"),
    [
        ("zh-comma-class", "comma", "学童甲/学童乙/学童丙/学童丁/学童戊/学童己"),
        ("zh-space-class", "space", "学童甲/学童乙/学童丙/学童丁"),
        ("typed-class-column", "comma", "Pupil Alpha/Pupil Bravo/Pupil Delta"),
        ("last-first-one-line", "semicolon", "Okoro, Nia/Bell, Tom/Diaz, Eva"),
    ],
)
def test_she_chooses_the_separator(visitor, room, name, separator, names):
    form = paste(visitor, room, roster(name)) | {"separator": separator}
    form = fields_of(visitor.submit(f"{room}/list", **form), "#paste")
    assert visitor.page.one("[name=separator] [selected]")["value"] == separator
    page = visitor.submit(f"{room}/list", **form, separator=separator, save="")
    assert [cell.text for cell in page.all("[data-seat] .name")] == names.split("/")


def test_a_list_is_not_saved_by_a_separator_that_she_has_not_seen_at_work(visitor, room):
    page = save_list(visitor, room, roster("typed-class-column"), separator="space")
    assert (page.all("[data-seat]"), len(page.all("[name=column]"))) == ([], 3)


@pytest.mark.parametrize("path", sorted((CASES / "rosters").glob("*.txt")), ids=lambda p: p.stem)
def test_most_rows_are_never_unticked(visitor, room, path):
    form = paste(visitor, room, path.read_text())
    for separator in ("none", "tab", "comma", "semicolon", "space"):
        page = visitor.submit(f"{room}/list", **form, separator=separator)
        assert 2 * len(page.all("[name=row][checked]")) >= len(page.all("[name=row]")) > 0


@pytest.mark.parametrize(("before", "after"), [("Ann\nBen", "Ann"), ("2", "1")])
def test_results_mark_a_child_who_has_left(app, visitor, room, join, before, after):
    save_list(visitor, room, before)
    start_round(visitor, room)
    sit(tablet := Visitor(app), join, 2)
    answer(tablet, 10)
    save_list(visitor, room, after)
    page = visitor.open(f"{room}/results")
    marked = ["No longer listed" in th.text for th in page.all("#progress-table [scope=row]")]
    assert (marked, page.all(".ready")) == ([False, True], [])
    sheet = load_workbook(BytesIO(visitor.client.get(f"{room}/results.xlsx").data)).active
    assert [row[-1] for row in sheet.values] == ["No longer listed", *[None] * 4, "Yes"]
