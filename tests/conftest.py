import gc
import pickle
import shutil
from typing import ClassVar

import hypothesis
import pytest
from flask import Flask
from jinja2 import BytecodeCache
from werkzeug.routing import Rule

from tests.servers import Server
from tests.visitor import Visitor
from webapp.app import create_app
from webapp.games import PRESENTERS
from webapp.store.database import Database
from webapp.web.settings import Settings
from webapp.web.workers import WorkerProcess

hypothesis.settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60
)
hypothesis.settings.load_profile("seeded")
# Collecting as often as usual is slow, with so many apps and positions.
gc.set_threshold(100_000)


def pytest_addoption(parser):
    parser.addoption(
        "--engines", action="store_true", help="Run tests/engines, as .ci/engines does."
    )
    parser.addoption(
        "--recipes", action="store_true", help="Run tests/recipes, as .ci/recipes does."
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "thorough: a slow sweep, which .ci/run adds")
    config.addinivalue_line("markers", "real_workers: its app starts worker processes")


class TemplatesCompiledOnce(BytecodeCache):
    """Compiling them for each app would take longer than most tests do."""

    compiled: ClassVar = {}

    def load_bytecode(self, bucket):
        bucket.code = self.compiled.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.compiled[bucket.key, bucket.checksum] = bucket.code


class RouteCompiledOnce(Rule):
    """Every app has the same routes, and compiling them is most of the cost of making one."""

    compiled: ClassVar = {}

    def compile(self):
        key = self.rule, self.endpoint, frozenset(self.methods)
        if key not in self.compiled:
            super().compile()
            self.compiled[key] = vars(self)
        vars(self).update(self.compiled[key], map=self.map)


def _call_here(worker, function, arguments):
    function, arguments = pickle.loads(pickle.dumps((function, arguments)))
    return pickle.loads(pickle.dumps(function(*arguments)))


@pytest.fixture
def make_app(tmp_path, monkeypatch, request):
    apps = []
    monkeypatch.setattr(Flask, "url_rule_class", RouteCompiledOnce)
    # Starting a process takes longer than most tests do. Every test with a server has real ones.
    if not request.node.get_closest_marker("real_workers"):
        monkeypatch.setattr(WorkerProcess, "_call", _call_here)

    def make(presenters=PRESENTERS, **settings):
        settings.setdefault("database", tmp_path / "games.db")
        apps.append(create_app(Settings(**settings), presenters))
        apps[-1].jinja_env.bytecode_cache = TemplatesCompiledOnce()
        return apps[-1]

    yield make
    for app in apps:
        app.extensions["site"].close()


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """A copy of it is quicker than running the migrations."""
    path = tmp_path_factory.mktemp("empty") / "games.db"
    Database(path).close()
    return path


@pytest.fixture
def app(make_app, empty_database, tmp_path):
    shutil.copy(empty_database, tmp_path)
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
