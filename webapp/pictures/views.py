"""The permanent links to pictures. They are drawn in a worker, and the latest are kept."""

from cachetools import LRUCache
from flask import Blueprint, Response, request

from simulation import limits
from webapp.pictures import making
from webapp.tables.links import picture_link, pictured_table
from webapp.web.params import step_number
from webapp.web.security import KEPT_FOR_A_DAY
from webapp.web.site import own_worker, per_app

blueprint = Blueprint("pictures", __name__)

_KEPT_BYTES = 2_000_000
worker = own_worker(is_quick=True)
_kept = per_app(lambda: LRUCache[str, bytes](_KEPT_BYTES, getsizeof=len))


@blueprint.get("/<deal:path>/picture.<any(svg, png, gif):kind>")
def picture(path: str, kind: str) -> Response:
    query, first = request.args.to_dict(), None
    table = pictured_table(path, {"step": "end" if kind == "gif" else ""} | query)
    if kind == "gif":
        first = step_number(query["from"], table.steps[-1]) if query.get("from") else None
        first = making.stretch(first, table.step)[0]
    is_light = query.get("theme") == "light"
    key = picture_link(table, kind, is_light=is_light, first=first)
    if not (made := _kept().get(key)):
        job = making.picture, table, kind, is_light, first
        made = _kept()[key] = worker().run(*job, most_waiting=limits.WAITING_PICTURES)
    response = Response(made, mimetype=making.TYPES[kind], headers=KEPT_FOR_A_DAY)
    response.add_etag()
    response.make_conditional(request)
    return response
