"""A browser without a screen: it keeps cookies and reads pages by their markers."""

import json
from functools import cached_property

import pytest

from tests.elements import parsed

FRAGMENT = {"HX-Request": "true"}


def inside(app, function, *arguments):
    """Call a function that needs the running app, such as one of the store's."""
    with app.app_context():
        return function(*arguments)


class Page:
    def __init__(self, response):
        self.response = response
        self.status = response.status_code
        self.html = response.text

    @cached_property
    def root(self):
        return parsed(self.html)

    def one(self, selector):
        return self.root.one(selector)

    def all(self, selector):
        return self.root.all(selector)

    def text(self, selector=None):
        return " ".join((self.one(selector) if selector else self.root).text.split())

    @property
    def step(self):
        return int(self.one("#table")["data-step"])

    @property
    def outcome(self):
        return self.one("#table").get("data-outcome")

    @property
    def piles(self):
        piles = {
            pile["data-pile"]: [
                card["data-card"] for card in pile.all("[data-card]:not([data-taken])")
            ]
            for pile in self.all("#table [data-pile]")
        }
        return {number: cards for number, cards in piles.items() if cards}

    @property
    def highlight(self):
        return [card["data-card"] for card in self.all("[data-highlight]")]


class Visitor:
    def __init__(self, app, address="127.0.0.1"):
        self.client = app.test_client()
        self.client.environ_base["REMOTE_ADDR"] = address
        self.ticket = {}
        self.page = None

    def open(self, link, **options):
        self.page = Page(self.client.get(link, follow_redirects=True, **options))
        for stage in self.page.all("#stage[hx-vals]"):
            self.ticket = json.loads(stage["hx-vals"])
        return self.page

    def submit(self, link, /, **form):
        """Send a form, as a browser does with no script."""
        self.page = Page(self.client.post(link, data=form, follow_redirects=True))
        return self.page

    def send(self, link, /, **form):
        """Ask for a fragment, as htmx does."""
        self.page = Page(self.client.post(link, data=self.ticket | form, headers=FRAGMENT))
        return self.page

    def dialog(self, name, link=None):
        """Open a dialog about a table: by default, the one on the page."""
        fields = self.page.all("#here, #game-id") if self.page else ()
        asked = {one["name"]: one["value"] for one in fields}
        return self.open(f"/{name}", query_string=asked | ({"link": link} if link else {}))

    def start_class(self, link):
        """Gives the address of the teacher's page."""
        return self.submit("/class", link=link).response.request.path

    def press(self, control):
        """Follow a control as its page does. Only a teacher's changes anything."""
        link = self.page.one(f"#{control}")["href"]
        return self.send(link) if link.startswith("/class/") else self.open(link, headers=FRAGMENT)

    def save_place(self):
        """Tell the server which step is on show, as a watcher's page does now and then."""
        self.send(self.page.one("#controls")["data-here"])

    def move(self, move, cards="", **changes):
        """Make a move in a game played by hand, as its page does."""
        game = self.page.one("#game")
        form = {"revision": game["data-revision"], "press": hash(self.page.html)}
        return self.send(game["data-post"], move=move, cards=cards, **form | changes)


def read_csv(data):
    """By another library than the one that wrote it."""
    numpy = pytest.importorskip("numpy")
    lines = data.decode("utf-8-sig").splitlines()
    return numpy.loadtxt(lines, str, delimiter=",", quotechar='"', comments=None, ndmin=2).tolist()
