import hypothesis
import pytest

from tests.servers import Server
from tests.visitor import Visitor
from webapp.app import create_app
from webapp.games import PRESENTERS
from webapp.settings import Settings

hypothesis.settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture
def make_app(tmp_path):
    apps = []

    def make(presenters=PRESENTERS, **settings):
        settings.setdefault("database", tmp_path / "games.db")
        apps.append(create_app(Settings(**settings), presenters))
        return apps[-1]

    yield make
    for app in apps:
        app.extensions["site"].close()


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def site(app):
    return app.extensions["site"]


@pytest.fixture
def visitor(app):
    return Visitor(app)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real server, shared by the tests that leave it running."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path) as running:
        yield running
