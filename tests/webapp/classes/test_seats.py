import csv
from datetime import date
from io import BytesIO

import pytest
from openpyxl import load_workbook

from tests.classes import answer, paste, save_list, sit
from tests.known import CASES
from tests.visitor import FRAGMENT, Visitor, read_csv
from webapp.classes.pasted import grid_of, likely_separator, likely_ticks, names_in

NAMES = "Class 3B\nName\n\n1. Ada Quill\n=Bo <b>\n\n3) Ada Quill\n王小明\n"


@pytest.fixture
def room(visitor):
    room = visitor.start_class("/10-20-30/deal/13?step=26")
    save_list(visitor, room, NAMES)
    start_round(visitor, room)
    return room


@pytest.fixture
def join(room):
    return room.replace("class", "join")


def start_round(teacher, room):
    teacher.send(f"{room}/change", game="10-20-30", number="/10-20-30/round/5")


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
        ("Surname,First name\nQuill,Ada\n,\nForm, Bo", ["Quill Ada", "Form Bo"]),
    ],
)
def test_a_list_is_read_as_teachers_keep_it(text, names):
    assert read(text) == names


def read(text):
    grid = grid_of(text, likely_separator(text))
    return list(names_in(grid, likely_ticks(grid)).values())


def roster(name):
    return (CASES / "rosters" / f"{name}.txt").read_text()


@pytest.mark.parametrize(
    ("name", "names"),
    [
        ("canvas", "Okoro, Nia/Bell, Tom/Diaz, Eva"),
        ("google-classroom", "Okoro Nia/Bell Tom/Diaz Eva"),
        ("digits-in-emails", "Okoro Nia/Bell Tom/Cole Abe/Diaz Eva"),
        ("grade-column", "Nia Okoro/Tom Bell/Abe Cole/Eva Diaz/Ian Frost"),
        ("zh-class-column", "王小雨/李明/赵一帆/周可/孙悦"),
        ("zh-ids-only", "20260101/20260102/20260103"),
        ("zh-side-by-side", "王小雨/李明/赵一帆/周可/孙悦/吴桐"),
        ("zh-total", "王小雨/李明/赵一帆/周可"),
        ("name-like-heading", "Anna Roll/Tom Bell/Eva Diaz"),
        ("last-first-one-line", "Okoro, Nia/Bell, Tom/Diaz, Eva"),
    ],
)
def test_each_known_list_gives_its_students_with_no_change(name, names):
    assert read(roster(name)) == names.split("/")


def names_on(page):
    return {int(row["data-seat"]): row.first("td").text for row in page.all("[data-seat]")}


def test_a_preview_stores_nothing_and_saving_stores_just_what_is_ticked(visitor):
    room = visitor.start_class("/10-20-30/deal/13")
    form = paste(visitor, room, roster("google-classroom"))
    assert (len(visitor.page.all("#pasted tr")), names_on(visitor.open(f"{room}/list"))) == (7, {})
    stale = visitor.submit(f"{room}/list", **form | {"names": "Ann\nBen"}, save="")
    assert (names_on(stale), "Ann" in stale.text("#new")) == ({}, True)
    for _double_click in range(2):
        page = visitor.submit(f"{room}/list", **form | {"row": [1, 3, 4], "column": 0}, save="")
        assert names_on(page) == {1: "Date", 2: "Okoro", 3: "Bell"}


@pytest.mark.parametrize("text", ["501", "0", "Ann\n" * 501, "---", "a" * 81], ids=range(5))
def test_a_list_past_its_limits_is_handed_back(visitor, room, text):
    page = save_list(visitor, room, text)
    assert (page.status, page.one("#names").text, len(names_on(page))) == (400, text, 4)


def test_the_longest_list_fits(visitor, room):
    assert len(names_on(save_list(visitor, room, ("王" * 80 + "\n") * 500))) == 500


def test_two_children_share_a_tablet_and_one_moves_to_another(app, visitor, room, join):
    tablet, other = Visitor(app), Visitor(app)
    assert [button.text for button in tablet.open(join).all("#numbers button")] == list("1234")
    assert sit(tablet, join, 1).text("#label") == "You are number 1"
    first_childs = tablet.ticket
    assert answer(tablet, 6).one("[data-score]")["data-score"] == "6"
    picking = tablet.submit(f"{join}/leave")
    assert (picking.text("#numbers [disabled]"), "of 10" in picking.text()) == ("1 ✓ Done", False)
    assert sit(tablet, join, 1).all("#numbers")
    assert not sit(tablet, join, 2).all(".marks .right, .marks .wrong")
    stale = tablet.send(f"{join}?round=1&at=1", cards="none", **first_childs)
    assert stale.response.headers["HX-Redirect"].startswith(join)
    tablet.open(join)
    answer(tablet, 3, puzzles=3)
    assert other.open(join).text("[value='2']") == "2 In use"
    assert "ask your teacher" in other.submit(f"{join}/seat", number=2).text(".warning")
    assert tablet.open(f"{join}/seat?listed=1&seat=2").status == 204
    assert "HX-Redirect" not in tablet.page.response.headers
    visitor.submit(visitor.open(f"{room}/list").one("[data-seat='2'] button")["formaction"])
    assert sit(other, join, 2).one("#table")["data-question"] == "4"
    assert tablet.open(f"{join}/seat?listed=1&seat=2").response.headers["HX-Redirect"]
    assert sit(tablet, join, 2).all("#numbers")
    lost = tablet.send(f"{join}?round=1&at=4", cards="none").response.headers["HX-Redirect"]
    taken, uncounted = (one.text for one in tablet.open(lost).all("#live .warning"))
    assert ("another device" in taken, "did not count" in uncounted) == (True, True)
    assert tablet.open(join).all("#numbers")
    assert tablet.open("/").one(".unfinished a")["href"] == join


def test_names_are_for_her_own_screen_alone(app, visitor, room, join, caplog):
    caplog.set_level("DEBUG")
    tablet = Visitor(app)
    pages = [tablet.open(join), sit(tablet, join, 1), answer(tablet, 4)]
    pages += [visitor.open(room + page) for page in ("", "/invite", "/round", "/count")]
    pages += [tablet.open(f"{room}/{page}") for page in ("list", "results", "results.xlsx")]
    assert "Quill" not in "".join(page.html for page in pages) + caplog.text
    assert (
        visitor.open(f"{room}/results").all("#progress-table tr")[2].first("th").text == "2 =Bo <b>"
    )


def test_a_seat_is_freed_or_removed_after_asking(app, visitor, room, join):
    tablet = Visitor(app)
    sit(tablet, join, 1)
    answer(tablet, 2)
    his_page = visitor.open(f"{room}/results").all("#progress-table th a")[1]["href"]
    free = visitor.open(his_page).one("[formaction*='/free']")["formaction"]
    assert "will be deleted" in visitor.open(free).text()
    assert tablet.open(join).all("[data-score]")
    visitor.submit(free)
    assert sit(tablet, join, 1).one("#table")["data-question"] == "1"
    answer(tablet, 10)
    for _twice in range(2):
        assert list(names_on(visitor.submit(f"{his_page}/remove"))) == [2, 3, 4]
    assert "Begun: 0" in visitor.open(room).text()


def scores_in(teacher, room):
    rows = teacher.open(f"{room}/results").all("#progress-table tr")[1:]
    return {row.first("th").text: row.all("td")[1].text for row in rows}


@pytest.fixture
def swapping(app, visitor, room, join):
    save_list(visitor, room, roster("swap-before"))
    sit(tablet := Visitor(app), join, 2)
    answer(tablet, 7)
    sit(tablet, join, 3)


@pytest.mark.usefixtures("swapping")
def test_a_newcomer_has_no_scores_and_the_leaver_keeps_his_own(visitor, room):
    form = paste(visitor, room, roster("swap-after"))
    shown = [visitor.page.text(part) for part in ("#stay", "#gone", "#new")]
    assert [name in text for name, text in zip(("王小雨", "李明", "李华"), shown, strict=True)] == [
        True
    ] * 3
    page = visitor.submit(f"{room}/list", **form, save="")
    assert names_on(page) == {1: "王小雨", 3: "赵一帆", 4: "李华"}
    scores = {"1 王小雨": "", "2 李明 No longer listed": "7", "3 赵一帆": "", "4 李华": ""}
    assert scores_in(visitor, room) == scores
    assert names_on(save_list(visitor, room, "李明\n周可")) == {1: "周可", 2: "李明"}


@pytest.mark.usefixtures("swapping")
def test_she_may_say_that_a_new_name_is_the_same_child(visitor, room):
    assert save_list(visitor, room, roster("swap-after"), **{"same-2-1": "1"}).status == 400
    save_list(visitor, room, roster("swap-after"), **{"same-2-1": "2"})
    assert scores_in(visitor, room)["2 李华"] == "7"


@pytest.mark.usefixtures("swapping")
def test_a_number_that_a_device_holds_passes_to_no_other_name(visitor, room):
    assert names_on(save_list(visitor, room, "王小雨\n李明\n周可"))[4] == "周可"


def test_which_of_two_namesakes_has_left_is_not_guessed(visitor, room):
    paste(visitor, room, "Ada Quill\n王小明")
    assert "Ada" not in visitor.page.text("#stay")


@pytest.mark.usefixtures("swapping")
def test_a_row_is_renamed_added_and_has_its_answers_moved(visitor, room):
    page = visitor.open(f"{room}/list")
    his, version = page.all("[data-seat='2'] a")[0]["href"], page.one("[form=add]")["value"]
    for _double_click in range(2):
        visitor.submit(f"{room}/students", name="周可", version=version)
    visitor.submit(f"{his}/rename", name="李朋")
    page = visitor.open(his)
    form = {
        "seating": page.one("[name=seating]")["value"],
        "to": page.all("#to option")[1]["value"],
    }
    for no_round in (2, 10**25, "x"):
        assert visitor.submit(f"{his}/move", round=no_round, **form).status == 404
    for _double_click in range(2):
        visitor.submit(f"{his}/move", round=1, **form)
    assert scores_in(visitor, room) == {"1 王小雨": "7", "2 李朋": "", "3 赵一帆": "", "4 周可": ""}


@pytest.mark.parametrize("name", ["", "   ", "\u3000"])
def test_a_blank_name_adds_nobody(visitor, room, name):
    version = visitor.open(f"{room}/list").one("[form=add]")["value"]
    assert len(names_on(visitor.submit(f"{room}/students", name=name, version=version))) == 4


def test_a_deleted_row_or_class_leaves_no_name_in_any_file(visitor, room, tmp_path):
    def left():
        return b"".join(path.read_bytes() for path in tmp_path.glob("games.db*"))

    page = save_list(visitor, room, "\n".join(f"Child {n}z{'y' * (n % 40)}" for n in range(500)))
    for n in range(0, 500, 50):
        assert f"Child {n}z".encode() in left()
        visitor.submit(page.all("[href*='/remove']")[n]["href"])
        assert f"Child {n}z".encode() not in left()
    visitor.submit(f"{room}/end")
    assert (b"Child" in left(), b"Quill" in left()) == (False, False)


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
    names = save_list(visitor, room, "Ann\nBen").all("#seats td.name")
    assert [name.text for name in names] == ["Ann", "Ben", "Number 2, before the list"]
    told = onlooker.open(f"{join}/seat?seat=1").response.headers["HX-Redirect"]
    assert "has made a class list" in onlooker.open(told).text(".warning")


@pytest.fixture
def two_rounds(app, visitor, room, join):
    tablet = Visitor(app)
    sit(tablet, join, 2)
    answer(tablet, 4)
    again = visitor.open(f"{room}/results").all("#round form")[0]
    form = {field["name"]: field["value"] for field in again.all("[name]")}
    warning = visitor.submit(again["action"], **form)
    assert "still open" in warning.text()
    form["sure"] = ""
    for _double_click in range(2):
        visitor.submit(warning.one("[data-changes-table]")["action"], **form)
    assert tablet.open(join).text("h1") == "Are you still number 2?"
    assert tablet.send(f"{join}?round=2&at=1", cards="none").status == 409
    sit(tablet, join, 2)
    answer(tablet, 9)
    visitor.send(f"{room}?step=26&ask=open", sure="")
    tablet.open(join)
    tablet.send(f"{join}/answer", question=1, choice="A")


@pytest.mark.usefixtures("two_rounds")
def test_the_table_says_who_improved(visitor, room):
    heading, _first, second, *_ = visitor.open(f"{room}/results").all("#progress-table tr")
    assert " ".join(heading.all("th")[3].text.split()) == f"Round 2 {date.today()} 10-20-30 Level 1"
    assert [cell.text for cell in second.all("td")[:4]] == ["+5 4 → 9", "4", "9", "1/1"]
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
        ["Link", "Date", "Name", "Class"],
        21,
    )
    assert rows[0][9].startswith("http://localhost/10-20-30/deal/")
    assert rows[0][10:12] == [str(date.today()), "'=Bo <b>"]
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
    assert (
        visitor.open(f"{room}/results").all("#progress-table tr")[2].first("td").text == "+2 4 → 6"
    )


@pytest.mark.usefixtures("two_rounds")
def test_a_removed_student_leaves_no_answer(site, visitor, room):
    visitor.submit(visitor.open(f"{room}/list").all("[href*='/remove']")[1]["href"])
    for table in ("answers", "class_round_answers", "class_scores"):
        assert site.database.read(f"SELECT 1 FROM {table}") == []


@pytest.mark.usefixtures("two_rounds")
def test_each_child_gets_his_own_level_and_change_compares_like_with_like(app, visitor, room, join):
    tablet, other = Visitor(app), Visitor(app)
    visitor.submit(f"{room}/round?phase=round&round=2")
    for number in (1, 3):
        sit(other, join, number)
        answer(other, 5)
    assert visitor.open(f"{room}/results").text(".ready").endswith("2 =Bo <b>")
    visitor.send(f"{room}/change", game="10-20-30", level="own", sure="")
    for device, number, level in ((tablet, 2, 2), (other, 4, 1)):
        assert sit(device, join, number).all(f".level-{level}")
    for _puzzle in range(10):
        tablet.send(tablet.page.one("#controls")["data-here"], cards="none")
        tablet.open(tablet.page.one("#next")["href"], headers=FRAGMENT)
    assert "Levels 1 and 2" in visitor.open(room).text()
    cells = visitor.open(f"{room}/results").all("#progress-table tr")[2].all("td")
    assert (cells[0].text, cells[4].text[-7:]) == ("", "Level 2")
    scores, answers = load_workbook(BytesIO(visitor.client.get(f"{room}/results.xlsx").data))
    assert (scores["G1"].value, scores["G6"].value) == ("Change", None)
    assert {row[2] for row in answers.values if row[0] == "Round 3"} == {2}


def test_her_name_for_the_class_is_on_her_home_page_and_in_her_downloads(visitor, room):
    visitor.submit(f"{room}/name", name='三年级 "B"')
    assert '三年级 "B"' in visitor.open("/").text(".unfinished")
    book = visitor.client.get(f"{room}/results.xlsx")
    assert "%E4%B8%89" in book.headers["Content-Disposition"]
    assert load_workbook(BytesIO(book.data)).active["A2"].value == '三年级 "B"'


@pytest.mark.usefixtures("swapping")
def test_what_she_said_of_one_paste_is_not_said_of_the_next(visitor, room):
    form = paste(visitor, room, "王小雨\n李朋\n赵一帆") | {
        "same-1-0": "2",
        "names": "王小雨\n周可\n李朋\n赵一帆",
    }
    assert {box["value"] for box in visitor.submit(f"{room}/list", **form).all("#new input")} == {
        ""
    }


def test_a_tap_that_waited_takes_no_number_that_has_gone_to_another(app, visitor, room, join):
    version = (phone := Visitor(app)).open(join).one("input[name=version]")["value"]
    save_list(visitor, room, "Ann\nBen")
    assert phone.submit(f"{join}/seat", number=2, version=version).all("#numbers")


def test_ending_and_reopening_a_round_moves_no_number(app, visitor, room, join):
    sit(his := Visitor(app), join, 3)
    answer(his, 2, puzzles=2)
    visitor.submit(f"{room}/round", sure="")
    sit(other := Visitor(app), join, 3)
    visitor.submit(f"{room}/round?phase=round")
    assert (sit(other, join, 3).all("#table"), len(sit(his, join, 3).all("#table"))) == ([], 1)


def test_a_list_made_from_a_count_is_numbered_from_1_whoever_has_answered(app, visitor):
    room = visitor.start_class("/10-20-30/deal/13?step=26&ask=open")
    Visitor(app).send(room.replace("/class/", "/join/") + "/answer", question=1, choice="none")
    rows = save_list(visitor, room, "3").all("[data-seat]")
    assert [row["data-seat"] for row in rows] == ["1", "2", "3"]
