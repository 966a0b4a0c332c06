"""The permanent links to pictures."""

from flask import Blueprint, Response, request

from webapp.pictures.gallery import PictureState
from webapp.pictures.making import TYPES, stretch
from webapp.tables.links import ask_in, linked_deal
from webapp.web.params import step_number
from webapp.web.security import KEPT_FOR_A_DAY

blueprint = Blueprint("pictures", __name__)


@blueprint.get("/<deal:path>/picture.<any(svg, png, gif):format>")
def picture(path: str, format: str) -> Response:
    deal, asked = linked_deal(path, request.args), request.args
    end = len(deal.timeline) - 1
    last = step_number(asked.get("step") or ("end" if format == "gif" else "0"), end)
    first = step_number(asked["from"], end) if asked.get("from") else None
    steps = stretch(first if format == "gif" else last, last)
    is_light, marks = asked.get("theme") == "light", (ask_in(asked), asked.get("view", ""))
    made = PictureState.current().gallery.get(deal, steps, format, is_light, *marks)
    response = Response(made, mimetype=TYPES[format], headers=KEPT_FOR_A_DAY)
    response.add_etag()
    response.make_conditional(request)
    return response
