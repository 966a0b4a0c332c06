"""How long a class is kept, and how it goes."""

import time
from datetime import date, timedelta

import gevent
import pytest

from tests.classes import save_list
from tests.visitor import Visitor, inside
from webapp.rounds.days import date_name
from webapp.store import classes

DAY = 86_400


@pytest.fixture
def room(visitor):
    return visitor.start_class("/10-20-30/deal/1")


def leave_idle(app, site, days):
    site.database.write("UPDATE classes SET touched = ?", [time.time() - days * DAY])
    inside(app, classes.delete_idle)


def test_it_is_kept_400_days_and_its_teacher_sees_until_when(app, site, visitor, room):
    leave_idle(app, site, 398)
    for link in ("/", f"{room}/results", f"{room}/list"):
        assert f"ept until {date_name(date.today() + timedelta(1))}" in visitor.open(link).text()
    leave_idle(app, site, 400.1)
    assert visitor.open(room).status == 403


def test_her_cookie_lasts_as_long_from_each_visit(visitor, room):
    assert f"Max-Age={400 * DAY};" in visitor.open(room).response.headers["Set-Cookie"]


@pytest.fixture
def deleting(app, site, visitor, room):
    """The deletion of a class with many answers, part of the way through."""
    save_list(visitor, room, "Ann")
    with site.database.transaction():
        site.database.connection.executemany(
            "INSERT INTO class_round_answers VALUES (?, ?, 'ann', 1, '', '')",
            ((room[-6:], number) for number in range(9000)),
        )
    job = gevent.spawn(visitor.client.post, f"{room}/end")
    while answers_left(site) == 9000:
        gevent.sleep(0)
    return job


def answers_left(site):
    return site.database.read("SELECT COUNT(*) FROM class_round_answers")[0][0]


def test_a_large_class_is_gone_at_once_and_others_are_served_as_it_is_deleted(
    app, site, room, deleting
):
    assert Visitor(app).open(room.replace("/class/", "/join/")).status == 404
    assert (answers_left(site) > 0, site.database.read("SELECT * FROM students")) == (True, [])
    assert (deleting.get().status_code, answers_left(site)) == (303, 0)


def test_a_deletion_that_is_cut_short_is_finished_later(app, site, deleting):
    deleting.kill()
    inside(app, classes.delete_idle)
    assert (answers_left(site), site.database.read("SELECT * FROM classes")) == (0, [])
