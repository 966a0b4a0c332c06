"""The app factory. It only wires things together."""

from collections.abc import Iterable

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp.classes import (
    change_views,
    list_views,
    opening_views,
    round_views,
    seat_views,
    student_views,
    teacher_views,
)
from webapp.classes.progress import seat_name
from webapp.classes.state import ClassState
from webapp.desk import deck_views, export_views, result_views
from webapp.desk import views as desk_views
from webapp.desk.kept_results import DeskState
from webapp.export import views as file_views
from webapp.games import PRESENTERS
from webapp.games.names import OUTCOME_NAMES
from webapp.games.presenter import Presenter
from webapp.home import views as home_views
from webapp.lessons import views as lesson_views
from webapp.odds import finder_views
from webapp.odds import views as odds_views
from webapp.odds.growing_surveys import OddsState
from webapp.pictures import views as picture_views
from webapp.pictures.gallery import PictureState
from webapp.playing import views as playing_views
from webapp.playing.searches import PlayState
from webapp.practice import views as practice_views
from webapp.rounds.days import round_name
from webapp.rounds.words import progress, round_title
from webapp.tables import drawing
from webapp.tables.examples import ExampleState
from webapp.tables.links import DealPath
from webapp.watching import views as watching_views
from webapp.web import compression, errors, language, network, rendering, security, upgrades
from webapp.web.settings import Settings
from webapp.web.sharing import absolute
from webapp.web.site import Site
from webapp.web.stray_marks import ForgivingLinks
from webapp.web.visitors import new_token, taught_classes

VIEWS = (
    home_views,
    network,
    watching_views,
    playing_views,
    practice_views,
    lesson_views,
    opening_views,
    teacher_views,
    change_views,
    round_views,
    student_views,
    seat_views,
    list_views,
    picture_views,
    file_views,
    desk_views,
    result_views,
    deck_views,
    export_views,
    odds_views,
    finder_views,
)
_STATES = (
    ClassState,
    DeskState,
    ExampleState,
    file_views.ExportState,
    OddsState,
    PictureState,
    PlayState,
)


def create_app(settings: Settings, presenters: Iterable[Presenter] = PRESENTERS) -> Flask:
    app = Flask("webapp", template_folder=rendering.ASSETS / "templates", static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=64 * 1024)
    site = app.extensions["site"] = Site(settings, presenters)
    for state in _STATES:
        state.init_app(app)

    app.wsgi_app = ForgivingLinks(app.wsgi_app)  # type: ignore[method-assign]
    for part in (compression, rendering, drawing, language, security, errors, upgrades):
        part.init_app(app)
    app.jinja_env.filters.update(round_name=round_name, seat_name=seat_name)
    app.jinja_env.globals.update(
        presenters=site.presenters.values(),
        outcome_names=OUTCOME_NAMES,
        taught_classes=taught_classes,
        absolute=absolute,
        round_title=round_title,
        puzzles_so_far=progress,
        new_token=new_token,
        may_switch_network=network.may_switch_network,
    )
    add_routes(app)
    if settings.behind_proxy:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_host=1)  # type: ignore[method-assign]
    return app


def add_routes(app: Flask) -> None:
    app.url_map.converters["deal"] = DealPath
    for view in VIEWS:
        app.register_blueprint(view.blueprint)
