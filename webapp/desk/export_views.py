"""Any table's deck and trace, as downloads."""

from flask import Blueprint, Response, request

from simulation.judging.trace import trace
from webapp.tables.deal import Deal
from webapp.tables.links import linked_deal
from webapp.web.rendering import as_text, download
from webapp.web.workers import politely

blueprint = Blueprint("exports", __name__)


@blueprint.get("/<deal:path>/input.txt")
@blueprint.get("/<deal:path>/play/input.txt")
def export_deck(path: str) -> Response:
    deal = linked_deal(path, request.args)
    return download(f"{file_stem(deal)}.in", deal.presenter.game.format.input([deal.deck]))


@blueprint.get("/<deal:path>/trace.txt")
@blueprint.get("/<deal:path>/play/trace.txt")
def export_trace(path: str) -> Response:
    deal = linked_deal(path, request.args)
    lines = politely(trace(deal.presenter.game.format, deal.timeline))
    return download(f"{file_stem(deal)}.trace.txt", as_text(lines))


def file_stem(deal: Deal) -> str:
    return f"{deal.presenter.game.problem}-" + (f"deal-{deal.number}" if deal.number else "deck")
