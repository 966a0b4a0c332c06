"""What a page loads when the browser has nothing cached."""

import pytest

from tests.browser.acts import post

MOST_REQUESTS = 15


def requests_of(page, link):
    """The icon is asked for twice, but comes from the cache the second time."""
    asked = set()
    page.on("request", lambda request: asked.add(request.url))
    page.goto(link)
    page.wait_for_load_state("networkidle")
    return asked


@pytest.mark.parametrize(
    "link",
    ["/", "/10-20-30/deal/168?step=117", "/10-20-30/deal/1/play?step=15", "/10-20-30/round/1"],
)
def test_a_first_visit_takes_few_requests(new_page, link):
    asked = requests_of(new_page("about:blank"), link)
    assert len(asked) <= MOST_REQUESTS, asked


def test_joining_a_class_takes_few_requests(new_page):
    room = post(new_page("/healthz"), "/class", form={"link": "/10-20-30/deal/1"}).url
    student, asked = new_page("about:blank"), set()
    student.on("request", lambda request: asked.add(request.url))
    with student.expect_request("**/events*"):
        student.goto(room.partition("#")[0].replace("/class/", "/join/"))
    assert len(asked) <= MOST_REQUESTS, asked


def test_a_module_runs_once_however_many_files_hold_it(new_page):
    page = new_page("/10-20-30/deal/1")
    assert page.evaluate(
        """async () => {
            const release = document.querySelector("meta[name=version]").content;
            const running = window.patienceModules["tables/stage.js"];
            const again = await import(`/static/${release}/tables/stage.js`);
            return again.ask === running.ask;
        }"""
    )
