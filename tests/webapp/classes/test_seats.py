import csv
from datetime import date
from io import BytesIO

import pytest
from openpyxl import load_workbook

from simulation.messages import InputError
from tests.rounds import answers_to, named
from tests.visitor import FRAGMENT, Visitor, read_csv
from webapp.classes.class_list import read_list

NAMES = "Class 3B\nName\n\n1. Ada Quill\n2\t=Bo <b>\n\n3) Ada Quill\n王小明\n"
RIGHT = [named(match) for match in answers_to("10-20-30", 5)]


@pytest.fixture
def room(visitor):
    room = visitor.start_class("/10-20-30/deal/13?step=26")
    visitor.submit(f"{room}/list", names=NAMES)
    start_round(visitor, room)
    return room


@pytest.fixture
def join(room):
    return room.replace("class", "join")


def start_round(teacher, room):
    teacher.send(f"{room}/change", game="10-20-30", number="/10-20-30/round/5")


def sit(tablet, join, number):
    tablet.submit(f"{join}/seat", number=number)
    return tablet.open(join)


def answer(tablet, right, puzzles=10):
    for at, cards in enumerate(RIGHT[:puzzles]):
        wrong = "" if cards else tablet.page.all("[data-place]")[0]["data-place"]
        tablet.send(tablet.page.one("#controls")["data-here"], cards=cards if at < right else wrong)
        tablet.open(tablet.page.one("#next")["href"], headers=FRAGMENT)
    return tablet.page


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (NAMES, ["Ada Quill", "=Bo <b>", "Ada Quill", "王小明"]),
        (" ３ \n", ["", "", ""]),  # noqa: RUF001
        ("三年级二班\r\n序号\t姓名\r\n1\t李雷\r\n\t\r\n2\t韩梅梅", ["李雷", "韩梅梅"]),
        ("2 children", ["", ""]),
        ("Class 3\n2人", ["", ""]),
        ("Mrs Patel\nSpring 2027\n\nAnn\nBen", ["Ann", "Ben"]),
        ("Ann 1\nAnn 2", ["Ann 1", "Ann 2"]),
        ("Girls:\nAnn\nBoys\nBen", ["Ann", "Ben"]),
        ("1王芳\n2李 明", ["王芳", "李 明"]),
        ("王芳 李明　张伟", ["王芳", "李明", "张伟"]),
        ("Ann, Ben,Cy", ["Ann", "Ben", "Cy"]),
        ("Surname,First name\nQuill,Ada\n,\nForm, Bo", ["Quill,Ada", "Form, Bo"]),
    ],
)
def test_a_list_is_read_as_teachers_keep_it(text, names):
    assert read_list(text).names == names


@pytest.mark.parametrize("text", ["501", "0", "Ann\n" * 501, "Names:", "a" * 81], ids=range(5))
def test_a_list_past_its_limits_is_handed_back(visitor, room, text):
    with pytest.raises(InputError):
        read_list(text)
    page = visitor.submit(f"{room}/list", names=text)
    assert (page.status, page.one("#names").text, len(page.all("#seats [scope=row]"))) == (
        400,
        text,
        4,
    )


def test_the_longest_list_fits(visitor, room):
    assert (
        len(visitor.submit(f"{room}/list", names=("王" * 80 + "\n") * 500).all("#seats td.name"))
        == 500
    )


def test_two_children_share_a_tablet_and_one_moves_to_another(app, join):
    tablet, other = Visitor(app), Visitor(app)
    assert [button.text for button in tablet.open(join).all("#numbers button")] == list("1234")
    assert sit(tablet, join, 1).text("#label") == "You are number 1"
    first_childs = tablet.ticket
    assert answer(tablet, 6).one("[data-score]")["data-score"] == "6"
    picking = tablet.submit(f"{join}/leave")
    assert (picking.text("#numbers [disabled]"), "of 10" in picking.text()) == ("1 ✓ Done", False)
    assert sit(tablet, join, 1).all("#numbers")
    assert not sit(tablet, join, 2).all(".marks .right, .marks .wrong")
    stale = tablet.send(f"{join}?round=1&at=1", cards="", **first_childs)
    assert stale.response.headers["HX-Redirect"].startswith(join)
    tablet.open(join)
    answer(tablet, 3, puzzles=3)
    assert other.open(join).text("[value='2']") == "2 In use"
    assert sit(other, join, 2).one("#table")["data-question"] == "4"
    lost = tablet.send(f"{join}?round=1&at=4", cards="").response.headers["HX-Redirect"]
    assert "another device" in tablet.open(lost).text(".warning")
    assert tablet.open(join).all("#numbers")
    assert tablet.open("/").one(".unfinished a")["href"] == join


def test_names_are_for_her_own_screen_alone(app, visitor, room, join, caplog):
    caplog.set_level("DEBUG")
    tablet = Visitor(app)
    pages = [tablet.open(join), sit(tablet, join, 1), answer(tablet, 4)]
    pages += [visitor.open(room + page) for page in ("", "/invite", "/round", "/count")]
    pages += [tablet.open(f"{room}/{page}") for page in ("list", "results", "results.xlsx")]
    assert "Quill" not in "".join(page.html for page in pages) + caplog.text
    assert visitor.open(f"{room}/results").all("#progress-table tr")[2].th.text == "2 =Bo <b>"


def test_a_seat_is_freed_or_removed_after_asking(app, visitor, room, join):
    tablet = Visitor(app)
    sit(tablet, join, 1)
    answer(tablet, 2)
    free = visitor.open(f"{room}/list").one("[href*='/free']")["href"]
    assert "will be deleted" in visitor.open(free).text()
    assert tablet.open(join).all("[data-score]")
    visitor.submit(free)
    assert sit(tablet, join, 1).one("#table")["data-question"] == "1"
    answer(tablet, 10)
    remove = visitor.open(f"{room}/results").all("[href*='/remove']")[0]["href"]
    for _twice in range(2):
        rows = visitor.submit(remove).all("#progress-table [scope=row]")
        assert [row.text[0] for row in rows] == list("234")
    assert "Begun: 0" in visitor.open(room).text()


def test_a_child_keeps_his_answers_when_the_list_is_changed(app, visitor, room, join):
    tablet = Visitor(app)
    sit(tablet, join, 3)
    answer(tablet, 7)
    visitor.submit(f"{room}/list", names="Zed\nAda Quill\nAda Quille\n王小明")
    rows = [
        row.text.split() for row in visitor.open(f"{room}/results").all("#progress-table tr")[1:]
    ]
    assert [row[:2] for row in rows] == [
        ["1", "Ada"],
        ["3", "Ada"],
        ["4", "王小明Remove"],
        ["5", "ZedRemove"],
    ]
    assert rows[1][2].startswith("Quille7")


def test_devices_from_before_the_list_keep_their_rows_and_onlookers_have_none(app, visitor):
    room = visitor.start_class("/10-20-30/deal/13")
    start_round(visitor, room)
    join, onlooker, phone = room.replace("class", "join"), Visitor(app), Visitor(app)
    for device in (onlooker, phone):
        device.open(join)
        device.send(f"{join}/label")
        device.open(join)
    answer(phone, 5)
    assert [
        th.text.strip() for th in visitor.open(f"{room}/results").all("#progress-table [scope=row]")
    ] == ["2"]
    names = visitor.submit(f"{room}/list", names="Ann\nBen").all("#seats td.name")
    assert [name.text for name in names] == ["Ann", "Ben", "Number 2, before the list"]


@pytest.fixture
def two_rounds(app, visitor, room, join):
    tablet = Visitor(app)
    sit(tablet, join, 2)
    answer(tablet, 4)
    again = visitor.open(f"{room}/results").all("#round form")[0]
    form = {field["name"]: field["value"] for field in again.select("[name]")}
    warning = visitor.submit(again["action"], **form)
    assert "still open" in warning.text()
    form["sure"] = ""
    for _double_click in range(2):
        visitor.submit(warning.one("[data-changes-table]")["action"], **form)
    tablet.open(join)
    answer(tablet, 9)
    visitor.send(f"{room}?step=26&ask=open", sure="")
    tablet.open(join)
    tablet.send(f"{join}/answer", question=1, choice="A")


@pytest.mark.usefixtures("two_rounds")
def test_the_table_says_who_improved(visitor, room):
    heading, _first, second, *_ = visitor.open(f"{room}/results").all("#progress-table tr")
    assert (
        " ".join(heading.select("th")[3].text.split()) == f"Round 2 {date.today()} 10-20-30 Level 1"
    )
    assert [cell.text for cell in second.select("td")[:4]] == ["+5 4 → 9", "4", "9", "1/1"]
    assert "Missing a match" in second.text


@pytest.mark.usefixtures("two_rounds")
def test_both_downloads_are_read_back_whole(visitor, room):
    text, book = (visitor.client.get(f"{room}/results.{kind}") for kind in ("csv", "xlsx"))
    for file in (text, book):
        assert str(date.today()) in file.headers["Content-Disposition"]
    lines = text.data.decode("utf-8-sig").splitlines()
    heading, *rows = csv.reader(lines, quoting=csv.QUOTE_NONNUMERIC)
    assert (heading[3:5], heading[9:], len(rows)) == (
        ["Position", "Student"],
        ["Link", "Date", "Name"],
        21,
    )
    assert rows[0][9].startswith("http://localhost/10-20-30/deal/")
    assert rows[0][10:] == [str(date.today()), "'=Bo <b>"]
    assert read_csv(text.data)[1][10:] == rows[0][10:]
    scores, answers = load_workbook(BytesIO(book.data))
    assert [cell.value for cell in scores[6]][:6] == [2, "=Bo <b>", 4, 9, "1 of 1", 5]
    assert (scores["B6"].data_type, scores["C2"].value.date(), answers.max_row) == (
        "s",
        date.today(),
        22,
    )


@pytest.mark.usefixtures("two_rounds")
def test_change_is_from_the_first_round_of_its_kind(app, visitor, room, join):
    start_round(visitor, room)
    tablet = Visitor(app)
    sit(tablet, join, 2)
    answer(tablet, 6)
    assert visitor.open(f"{room}/results").all("#progress-table tr")[2].td.text == "+2 4 → 6"


@pytest.mark.usefixtures("two_rounds")
def test_a_removed_student_leaves_no_answer(site, visitor, room):
    visitor.submit(visitor.open(f"{room}/results").all("[href*='/remove']")[1]["href"])
    for table in ("answers", "class_round_answers", "class_scores"):
        assert site.database.read(f"SELECT 1 FROM {table}") == []
