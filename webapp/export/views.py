"""The link that saves a file."""

from urllib.parse import urlencode

from flask import Blueprint, Response, request

from simulation.playing.rounds import Round
from webapp.export.files import file_of, to_be_saved
from webapp.games.presenter import Presenter
from webapp.tables.table import Table
from webapp.web import language
from webapp.web.rendering import download
from webapp.web.site import own_worker

blueprint = Blueprint("export", __name__)


worker = own_worker()


@blueprint.get("/export")
def save() -> Response:
    query = request.args.to_dict()
    link = query.pop("link", "")
    # A link that was typed in without escaping has lost all of its query but the first part.
    if query:
        link += ("&" if "?" in link else "?") + urlencode(query)
    return saved_file(*to_be_saved(link))


def saved_file(presenter: Presenter, shown: Table | Round) -> Response:
    return download(
        *worker().run(file_of, presenter, shown, language.current.get().tag), "text/html"
    )
