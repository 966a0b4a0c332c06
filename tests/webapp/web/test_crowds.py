"""A whole room presses at once."""

import time
from contextlib import closing

import gevent
import pytest

from simulation import limits
from simulation.games import TEN_TWENTY_THIRTY
from tests.visitor import Visitor
from webapp.web.workers import BusyError, Worker, WorkerProcess

pytestmark = pytest.mark.real_workers


def at_once(app, requests):
    visits = [gevent.spawn(request, Visitor(app)) for request in requests]
    return [visit.get() for visit in visits]


def move(name, deal, step=0):
    link = f"/10-20-30/deal/{deal}/play?step={step}"
    return lambda visitor: visitor.send(link, move=name, revision=0, ticket="a" * 32)


def test_sixty_ask_the_solver_about_their_own_deals(app, site):
    deals = TEN_TWENTY_THIRTY.offered()[:60]
    pages = at_once(app, [move("solve", deal) for deal in deals])
    assert all("can still be won" in page.text("#sentence") for page in pages)


def test_sixty_ask_for_an_example(app):
    pages = at_once(app, [lambda visitor: visitor.client.get("/10-20-30/show/draw")] * 60)
    assert {page.status_code for page in pages} == {302}
    assert Visitor(app).open(pages[-1].location + "?step=end").outcome == "draw"


def test_a_class_pastes_at_the_desk(app):
    def paste(decks):
        return lambda visitor: visitor.submit("/10-20-30/judge", input="5 " * 52 * decks)

    assert {page.status for page in at_once(app, map(paste, range(1, 13)))} == {200}


@pytest.mark.parametrize(("name", "deal", "step"), [("hint-cards", 245, 30), ("solve", 245, 0)])
@pytest.mark.thorough
def test_an_easy_search_does_not_wait_for_a_queue_of_hard_ones(app, name, deal, step):
    # Each of these takes over a second, and an easy one a few thousandths.
    hard = [gevent.spawn(move("solve", 313, at), Visitor(app)) for at in range(14)]
    gevent.wait(hard, count=1)
    assert move(name, deal, step)(Visitor(app)).status == 200
    assert sum(not one.ready() for one in hard) >= 4
    gevent.killall(hard)


@pytest.fixture
def worker():
    worker = Worker(WorkerProcess())
    yield worker
    worker.process.close()


def test_equal_jobs_are_done_once(worker):
    jobs = [gevent.spawn(worker.run, time.monotonic_ns) for _ in range(30)]
    (shared,) = {job.get() for job in jobs}
    assert worker.run(time.monotonic_ns) > shared


def test_a_hint_does_not_wait_beside_an_idle_worker(app, site):
    with site.quick_process.in_use:
        hinted = gevent.spawn(move("hint-cards", 245, 30), Visitor(app))
        assert hinted.get(timeout=60).all("[data-pointed]")


def test_waiting_jobs_go_to_the_process_that_comes_free_first(worker):
    with closing(WorkerProcess()) as spare, worker.process.in_use:
        either = Worker(worker.process, spare)
        with spare.in_use:
            jobs = [gevent.spawn(either.run, abs, -number) for number in range(4)]
            gevent.idle()
        assert [job.get(timeout=60) for job in jobs] == [0, 1, 2, 3]


def test_a_job_is_stopped_at_its_deadline_and_the_next_one_runs(worker, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "JOB_SECONDS", 0.1)
        with pytest.raises(BusyError, match="was stopped"):
            worker.run(time.sleep, 999)
    assert worker.run(abs, -2) == 2


def test_nobody_waits_in_a_queue_for_ever(worker, monkeypatch):
    monkeypatch.setattr(limits, "WAITING_SECONDS", 0.01)
    with worker.queue.turn(1), pytest.raises(BusyError):
        worker.run(abs, -2)


def test_a_refusal_keeps_the_form(visitor, monkeypatch):
    room = visitor.start_class("/10-20-30/deal/1")
    monkeypatch.setattr(limits, "WAITING_LARGE_JOBS", -1)
    monkeypatch.setattr(limits, "WAITING_SMALL_JOBS", -1)
    refusals = {
        "[name=dealt_to]": visitor.open("/10-20-30/find?dealt_to=77"),
        "#deals": visitor.open("/10-20-30/odds?deals=77"),
        "[name=number]": visitor.submit(f"{room}/change", game="10-20-30", choice="win", number=77),
    }
    for field, page in refusals.items():
        assert (page.status, page.all(field)[0]["value"]) == (429, "77")
        assert "queue" in page.text("[role=alert]")
