"""The link that saves a file."""

from urllib.parse import urlencode

from flask import Blueprint, Response, request

from simulation.playing.rounds import Round
from webapp.export.files import file_of, to_be_saved
from webapp.tables.stage import Stage
from webapp.web.rendering import download
from webapp.web.site import Extension, Site
from webapp.web.workers import ShortQueue

blueprint = Blueprint("export", __name__)


class ExportState(Extension):
    """Files are made one at a time, so that a room that asks at once slows nobody's steps."""

    def __init__(self, site: Site) -> None:
        self.files = ShortQueue()


@blueprint.get("/export")
def save() -> Response:
    query = request.args.to_dict()
    link = query.pop("link", "")
    # A link that was typed in without escaping has lost all of its query but the first part.
    if query:
        link += ("&" if "?" in link else "?") + urlencode(query)
    return saved_file(to_be_saved(link))


def saved_file(shown: Stage | Round) -> Response:
    with ExportState.current().files.turn(crowd=True):
        return download(*file_of(shown), "text/html")
