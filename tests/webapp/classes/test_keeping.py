"""What a teacher can keep of a class: its links, her what-ifs, and the way back to it."""

import pytest

from tests.classes import save_list
from tests.visitor import Visitor, inside
from webapp.store import classes

REAL = "/10-20-30/deal/1?step=3"


@pytest.fixture
def room(visitor):
    return visitor.start_class(REAL)


def what_if(teacher, room, *ranks):
    for at, rank in enumerate(ranks):
        goes_on = {"goes_on": 1} if at else {}
        teacher.send(f"{room}/what-if", at=f"deck.{at + 1}", put=rank, **goes_on)


def shared_link(teacher, room):
    return teacher.open(f"{room}/share").one("#share-link")["value"]


def test_a_what_if_has_a_link_and_does_not_tell_the_class_the_real_ending(app, visitor, room):
    what_if(visitor, room, "7")
    for page in (visitor.open(room), Visitor(app).open(room.replace("/class/", "/join/"))):
        assert page.text("#real") == "A what-if"
    reader = Visitor(app)
    reader.open(shared_link(visitor, room))
    assert reader.press("next").piles["4"][-1][0] == "7"


def test_the_last_few_what_ifs_can_be_had_again(visitor, room):
    for ranks in ("23", "45", "67", "89", "TJ", "QK"):
        what_if(visitor, room, *ranks)
        visitor.press("to-real")
    again = visitor.open(f"{room}/change").all(".what-ifs a")
    assert len(again) == 5
    visitor.send(again[-1]["href"])
    assert [visitor.press("next").piles[pile][-1][0] for pile in "45"] == ["4", "5"]


def test_share_gives_what_is_shown_but_no_name_that_answers_a_question(visitor):
    room = visitor.start_class("/10-20-30/rules/last-three")
    assert shared_link(visitor, room).endswith("/deal/231?step=23&ask=open")
    visitor.open(room)
    visitor.press("reveal")
    assert "/rules/last-three?" in shared_link(visitor, room)
    visitor.send(f"{room}/change", game="10-20-30", number="/10-20-30/round/5?level=2")
    assert shared_link(visitor, room).endswith("/round/5?level=2")
    visitor.send(f"{room}/change", game="10-20-30", number="7", choice="play", sure="")
    assert "/deal/7/play" in shared_link(visitor, room)


def with_link(app, link):
    laptop = Visitor(app)
    laptop.submit(link, ticket="b" * 32)
    return laptop


def scenes_of(teacher):
    return len(teacher.open("/lesson").all("form.scene"))


def test_her_link_brings_everything_and_locks_nobody_out_until_it_is_replaced(app, visitor, room):
    visitor.send("/lesson/scenes", link=REAL, ticket="a" * 32)
    link = visitor.submit(f"{room}/finish").one("#teacher-link")["value"]
    assert "private link" in Visitor(app).open(room).text("main")
    laptop = with_link(app, link)
    laptop.send("/lesson/scenes", link="/10-20-30/deal/2")
    second = laptop.submit("/class", link=REAL, another="").response.request.path
    for teacher in (visitor, laptop):
        assert [teacher.open(one).status for one in (room, second)] == [200, 200]
        assert scenes_of(teacher) == 2
    new_link = laptop.submit("/teacher/replace").one("#teacher-link")["value"]
    assert (visitor.open(room).status, scenes_of(visitor)) == (403, 0)
    assert (laptop.open(room).status, scenes_of(laptop)) == (200, 2)
    assert visitor.open(link).status == 404
    visitor.submit(new_link)
    assert visitor.open(second).status == 200


def test_a_browsers_own_classes_and_lessons_do_not_go_to_the_links_owner(app, visitor, room):
    colleague = Visitor(app)
    own = colleague.start_class(REAL)
    for teacher, scenes in ((visitor, 1), (colleague, 2)):
        for deal in range(1, scenes + 1):
            teacher.send("/lesson/scenes?id=first", link=f"/10-20-30/deal/{deal}")
    colleague.submit(visitor.open(f"{room}/invite").one("#teacher-link")["value"])
    assert (visitor.open(own).status, colleague.open(own).status) == (403, 200)
    lessons = colleague.open("/lesson").all("a.chip")
    assert [len(colleague.open(one["href"]).all("form.scene")) for one in lessons] == [2, 1]


def test_a_link_that_was_kept_for_one_class_hands_over_that_class_until_replaced(
    app, visitor, room
):
    link = f"{room}/take/{inside(app, classes.get, room.rpartition('/')[2]).teacher_key}"
    laptop = with_link(app, link)
    assert (laptop.page.step, visitor.open(room).status) == (3, 403)
    laptop.submit("/teacher/replace")
    assert visitor.submit(link).status == 404


def test_a_student_who_comes_through_a_tunnel_raises_no_alarm(app, visitor, room):
    tunnel = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Host": "class.example"}
    student = Visitor(app)
    student.client.environ_base |= {
        f"HTTP_{k.upper().replace('-', '_')}": v for k, v in tunnel.items()
    }
    save_list(visitor, room, "Ada\nBo")
    for device in (visitor, student):
        device.submit(f"{room.replace('/class/', '/join/')}/seat", number=1)
    assert not visitor.open(room).all("#shut-out")


def test_she_can_jump_to_any_scene_in_class(visitor):
    room = visitor.start_class("/10-20-30/rules/dealing")
    scenes = visitor.open(f"{room}/change").all(".log a")
    assert visitor.send(scenes[-1]["href"]).text("#lesson h2") == "12/12 A draw"
