import gc
import re
import time
import tracemalloc
import zlib
from unittest.mock import Mock

import gevent
import pytest

from simulation import limits
from simulation.deals import numbered_deal
from tests.visitor import Visitor, inside
from webapp.store import classes
from webapp.web import rendering

#: At step 26 of deal 13 the answer is A, and at step 27 of it D.
QUESTION = "/10-20-30/deal/13?step=26"


def start_class(teacher, link=QUESTION):
    return teacher.start_class(link).split("/")[-1]


@pytest.fixture
def teacher(visitor):
    return visitor


@pytest.fixture
def code(teacher):
    return start_class(teacher)


@pytest.fixture
def student(app, code):
    return join(app, code)


def join(app, code):
    student = Visitor(app)
    student.open(f"/join/{code}")
    return student


def answer(student, code, choice, question=None):
    question = question or student.open(f"/join/{code}").one(".question")["data-question"]
    return student.send(f"/join/{code}/answer", question=question, choice=choice).status


def stream(student, code, **headers):
    return student.client.get(f"/join/{code}/events", headers=headers, buffered=False)


def test_the_code_is_short_plain_and_works_in_either_case(app, code):
    assert re.fullmatch("[A-Z0-9]{6}", code)
    assert not set(code) & set("0O1IL5S2Z8B")
    typed = f" {code[:3].lower()}-{code[3:]} "
    assert Visitor(app).open("/join", query_string={"code": typed}).step == 26


def test_on_loopback_the_invitation_offers_to_let_devices_join(teacher, code, site):
    site.listen_on = Mock()
    page = teacher.open(f"/class/{code}/invite")
    assert "Let other devices join" in page.text()
    assert all(word in page.text() for word in ("firewall", "isolates", "hotspot"))


def test_students_get_nothing_past_the_teachers_step(app, teacher):
    code = start_class(teacher, "/10-20-30/deal/10164?step=20")
    student = join(app, code)
    unseen = numbered_deal(10164)[int(student.page.one("#table")["data-dealt"]) :]
    assert student.open(f"/join/{code}?step=5").step == 5
    for step in ("21", "end", "9999"):
        page = student.open(f"/join/{code}?step={step}")
        assert page.step == 20
        assert not re.search(r"\b(10164|1677)\b", page.html)
        assert not [card for card in unseen if f'#{card}"' in page.html]
    teacher.press("end")
    assert "Deal 10164" in student.open(f"/join/{code}").text()


@pytest.mark.parametrize("link", [QUESTION, "/10-20-30/rules/priority"])
def test_an_open_question_is_not_given_away(app, teacher, link):
    code = start_class(teacher, link)
    if teacher.page.all("#ask"):
        teacher.press("ask")
    pages = [teacher.page, teacher.open(f"/class/{code}"), join(app, code).page]
    for page in pages:
        assert not page.all(
            ".answer, .lost, [data-right], .pile.next, [data-highlight], [aria-current]"
        )
        assert not re.search(r"= 10|priority|two fit|tried first", page.html)
    assert not teacher.page.all("#next-match:not([aria-disabled])")
    assert teacher.open(f"/class/{code}/log").all("li span")[-1].text == "26"


def test_only_the_teachers_browser_can_move_the_class(student, code):
    for page in ("?step=30", "/change", "/end"):
        assert student.send(f"/class/{code}{page}", game="10-20-30", choice="new").status == 403
    for page in ("", "/invite", "/log", "/count"):
        assert student.open(f"/class/{code}{page}").status == 403
    assert student.submit(f"/class/{code}/take/guess").status == 404
    assert student.open(f"/join/{code}").step == 26


def test_one_browser_counts_once_and_may_change_its_mind_until_the_reveal(
    app, teacher, code, student
):
    link = teacher.page.one("#ask")["href"]
    teacher.send(link)
    assert [answer(student, code, choice) for choice in "CZA"] == [204, 400, 204]
    assert answer(join(app, code), code, "C") == 204
    teacher.send(link)
    assert "2 answered" in teacher.open(f"/class/{code}/count").text()
    teacher.open(f"/class/{code}")
    teacher.press("next")
    assert answer(student, code, "B") == 409
    for page in (teacher.page, student.open(f"/join/{code}")):
        assert votes(page) == {"3.1": 1, "3.2": 1, "3.3": 1, "3.4": 1, "3.5": 2}
        assert page.text("#tally").startswith("Right: 1 of 2")
    old_question = page.one(".question")["data-question"]
    teacher.press("skip")
    assert answer(student, code, "A", old_question) == 409
    assert "0 answered" in teacher.open(f"/class/{code}/count").text()


@pytest.mark.parametrize(
    ("form", "shown"),
    [
        ({"number": "93"}, "/shuffling-patience/deal/93?step=0"),
        ({"number": "http://elsewhere/10-20-30/deal/5?step=9"}, "/10-20-30/deal/5?step=9"),
        ({"number": "Deal 93"}, "/shuffling-patience/deal/93?step=0"),
        ({"choice": "lesson"}, "/shuffling-patience/rules/new-pile?step=3&ask=open"),
        ({"number": "here:8000/10-20-30/rules"}, "/10-20-30/rules/dealing?step=0"),
        ({"number": "/10-20-30/deal/5/embed?step=9"}, "/10-20-30/deal/5?step=9"),
        (
            {"number": "/10-20-30/stack?cards=9S"},
            f"/10-20-30/deck/{''.join(numbered_deal(1))}?step=0",
        ),
    ],
)
def test_changing_deal_or_game_keeps_the_code(app, site, teacher, code, student, form, shown):
    teacher.submit(f"/class/{code}/change", game="shuffling-patience", **form)
    assert inside(app, classes.get, code).link == shown
    assert student.open(f"/join/{code}").piles == teacher.page.piles


def test_guessing_is_slowed_but_the_class_behind_that_address_gets_in(app, code):
    elsewhere = start_class(Visitor(app, address="127.0.0.9"))
    guesser = Visitor(app)
    statuses = [
        guesser.open(f"/join/X{n}").status for n in range(limits.WRONG_CODES_PER_MINUTE + 1)
    ]
    assert statuses == [404] * limits.WRONG_CODES_PER_MINUTE + [429]
    assert guesser.open(f"/join/{elsewhere}").status == 429
    assert stream(guesser, elsewhere).status_code == 429
    assert Visitor(app).open(f"/join/{code}").status == 200


def test_a_step_is_rendered_once_for_each_language(app, teacher, code, monkeypatch):
    languages = ["en", "en", "zh", "zh", "en"]
    streams = [stream(join(app, code), code, **{"Accept-Language": tag}) for tag in languages]
    events = [iter(response.response) for response in streams]
    assert all(rb"data-step=\"26\"" in next(event) for event in events)
    rendered, render = [], rendering.render_template
    monkeypatch.setattr(
        rendering, "render_template", lambda *a, **k: rendered.append(a[0]) or render(*a, **k)
    )
    teacher.press("next")
    frames = [next(event) for event in events]
    assert all(rb"data-step=\"27\"" in frame for frame in frames)
    assert rendered.count("classes/student_stage.html") == len(set(frames)) == 2
    assert "5 present" in teacher.open(f"/class/{code}/count").text()
    for response in streams:
        response.close()
    assert "0 present" in teacher.open(f"/class/{code}/count").text()


def test_a_follower_who_stops_reading_holds_nothing_up(app, teacher, code, student):
    stalled = iter(stream(student, code).response)
    next(stalled)
    seen = []
    reading = stream(join(app, code), code)
    reader = gevent.spawn(lambda: [seen.append(len(frame)) for frame in reading.response])

    def move(times):
        for number in range(times):
            teacher.client.post(f"/class/{code}?step={number % 2}")
            gevent.idle()

    move(4)
    tracemalloc.start()
    move(100)
    gc.collect()
    grown, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    reader.kill()
    assert len(seen) == 105
    assert grown < sum(seen) / 2
    teacher.send(f"/class/{code}?step=77")
    assert rb"data-step=\"77\"" in next(stalled)


def test_the_stream_is_compressed_and_ends_with_the_class(teacher, code, student):
    response = stream(student, code, **{"Accept-Encoding": "gzip"})
    events, gzip = iter(response.response), zlib.decompressobj(16 + zlib.MAX_WBITS)
    assert rb"data-step=\"26\"" in gzip.decompress(next(events) + next(events))
    teacher.submit(f"/class/{code}/end")
    assert gzip.decompress(b"".join(events)).startswith(b'data: {"has_ended": true}')
    assert student.open(f"/join/{code}").status == 404


def test_followers_past_the_limit_are_refused(app, code, student, monkeypatch):
    monkeypatch.setattr(limits, "FOLLOWERS", 1)
    assert stream(student, code).status_code == 200
    assert "1 followers, which is its limit" in join(app, code).page.text()
    assert stream(student, code).status_code == 429


def test_idle_games_and_classes_go_at_their_limits(app, site, teacher, code, monkeypatch):
    teacher.send("/10-20-30/deal/1?step=1")
    start = time.time()

    def left_after(days):
        monkeypatch.setattr(time, "time", lambda: start + days * 86_400)
        inside(app, lambda: [clean_up() for clean_up in site.clean_ups])
        return [len(site.database.read(f"SELECT 1 FROM {table}")) for table in ("games", "classes")]

    assert [left_after(days) for days in (364, 366, 399, 401)] == [[1, 1], [0, 1], [0, 1], [0, 0]]


def test_a_teacher_who_strays_has_a_way_back(teacher, code):
    mistake = teacher.submit(f"/class/{code}/change", game="10-20-30", number="hello")
    for page in (mistake, teacher.open("/10-20-30/judge")):
        assert page.one(".way-back")["href"] == f"/class/{code}"


def test_any_table_can_be_shown_to_a_running_class(app, site, teacher, code, student):
    button = teacher.open("/shuffling-patience/deal/93?step=4").one("button[name=code]")
    link = teacher.page.one("#here")["value"]
    assert student.submit(button["formaction"], code=code, link=link).status == 403
    teacher.submit(button["formaction"], code=button["value"], link=link)
    assert inside(app, classes.get, code).link == "/shuffling-patience/deal/93?step=4"


def test_ending_a_class_deletes_its_answers(site, teacher, code, student):
    teacher.press("ask")
    assert answer(student, code, "A") == 204
    teacher.submit(f"/class/{code}/end")
    assert site.database.read("SELECT 1 FROM answers") == []


def votes(page):
    return {badge.parent["data-at"]: int(badge.text) for badge in page.all(".held .votes-on")}


LAST_THREE = {"3.3": 1, "3.4": 1, "3.5": 1}


def test_answers_belong_to_their_question_and_return_with_it(teacher, code, student):
    teacher.press("ask")
    answer(student, code, "C")
    for control in ("back", "ask", "next"):
        teacher.press(control)
    assert votes(teacher.page) == LAST_THREE
    unseen = "/shuffling-patience/deal/318?step=8&ask=reveal"
    assert not votes(teacher.submit(f"/class/{code}/change", game="10-20-30", number=unseen))
    back = "/10-20-30/deal/13?step=26&ask=reveal"
    assert (
        votes(teacher.submit(f"/class/{code}/change", game="10-20-30", number=back)) == LAST_THREE
    )


def test_a_second_class_is_never_made_by_accident(app, site):
    teacher = Visitor(app)
    teacher.open("/10-20-30/rules")
    # The first answer, with its cookie, has not arrived when the second click is sent.
    codes = {
        one.submit("/class", link=QUESTION, **teacher.ticket).text("#heading")[:12]
        for one in (Visitor(app), teacher)
    }
    assert len(codes) == 1
    teacher.open("/10-20-30/rules")
    assert (
        "You have a class already"
        in teacher.submit("/class", link=QUESTION, **teacher.ticket).text()
    )
    assert len(site.database.read("SELECT 1 FROM classes")) == 1
    teacher.submit("/class", link=QUESTION, another="1")
    assert len(site.database.read("SELECT 1 FROM classes")) == 2


@pytest.mark.parametrize("link", ["rules", "deal/1", "deal/1/play", "round/1", "odds?deals=1"])
def test_every_page_leads_back_to_her_class(teacher, code, link):
    assert teacher.open(f"/10-20-30/{link}").one(".way-back")["href"] == f"/class/{code}"


def test_a_stale_tab_catches_up_and_moves_nobody(teacher, code, student):
    stale = teacher.page
    for _ in range(4):
        teacher.press("next")
    teacher.page = stale
    assert teacher.press("next").step == student.open(f"/join/{code}").step == 30
    assert teacher.press("next").step == 31


def test_a_student_who_looks_back_comes_to_the_start_of_a_new_game(teacher, code, student):
    onward = student.open(f"/join/{code}?step=3").one("#next")["href"]
    teacher.submit(
        f"/class/{code}/change",
        game="shuffling-patience",
        number="/shuffling-patience/deal/33?step=9",
    )
    assert student.open(onward).step == 9


def test_with_no_good_question_left_it_says_so_and_stays(app, site, teacher):
    code = start_class(teacher, "/10-20-30/deal/1?step=96&ask=open")
    assert "nothing more to ask" in teacher.press("skip").text()
    assert inside(app, classes.get, code).link.endswith("step=96&ask=open")


@pytest.mark.parametrize(
    "presses",
    [["next", "next", "back", "back", "next"], ["next", "next", "previous-scene", "next-scene"]],
)
def test_an_answer_that_the_class_has_seen_stands(app, teacher, presses):
    code = start_class(teacher, "/10-20-30/rules/priority")
    student = join(app, code)
    assert answer(student, code, "C") == 204
    for control in presses:
        teacher.press(control)
    assert (teacher.page.step, votes(teacher.page)) == (26, LAST_THREE)
    assert answer(student, code, "A") == 409


def test_a_reloaded_page_knows_every_answer_of_its_student(teacher, code, student):
    for control, choice in (("ask", "C"), ("skip", "D")):
        teacher.press(control)
        answer(student, code, choice)
    assert (
        student.open(f"/join/{code}").one("#class")["data-answers"]
        == '{"1": "3.3-3.4-3.5", "2": "none"}'
    )


def test_a_question_is_asked_again_and_its_first_answers_stay(teacher, code, student):
    teacher.press("ask")
    answer(student, code, "C")
    again = teacher.press("reveal").one("#ask-again")["href"]
    for _double_click in range(2):
        teacher.send(again)
    assert answer(student, code, "A") == 204
    assert votes(teacher.press("reveal")) == {"3.1": 1, "3.2": 1, "3.5": 1}
    rows = teacher.open(f"/class/{code}/results.csv").html.splitlines()[1:]
    assert [row.split(",")[0] for row in rows] == ['"Question 1"', '"Question 2"']
    assert teacher.open(f"/class/{code}/results").text("td.part") == "0/1"


def test_autoplay_stops_at_a_question_that_she_has_left_open(teacher, code):
    teacher.press("ask")
    onward = teacher.press("back").one("#next")["href"]
    assert teacher.send(onward, unattended="").all("#reveal")


def test_her_pointing_and_her_what_if_are_on_every_screen(teacher, code, student):
    for point in ("3.1", "3.1-3.2", ""):
        teacher.send(teacher.page.one("#controls")["data-here"], point=point)
        assert len(student.open(f"/join/{code}").all("[data-pointed]")) == point.count(".")
    teacher.press("ask")
    teacher.send(teacher.page.one("#controls")["data-here"], point="3.3-3.4-3.5")
    page = student.open(f"/join/{code}")
    assert (len(page.all("[data-pointed]")), "20" in page.text("#sentence")) == (3, False)
    assert teacher.press("reveal").text("#tally").startswith("Right: 0 of 0")
    changed = teacher.send(f"/class/{code}/what-if", at="1", put="clear")
    assert "1" not in student.open(f"/join/{code}").piles == changed.piles
    assert teacher.press("to-real").step == student.open(f"/join/{code}").step == 26
