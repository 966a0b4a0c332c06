"""The desk's page, which its form, its results and its refusals share."""

from flask import (
    Response,
    abort,
    make_response,
    render_template,
)

from simulation import limits
from simulation.judging.packs import pack_of
from webapp.games.presenter import Presenter
from webapp.web.language import _


def desk_page(presenter: Presenter, status: int = 200, **shown: object) -> Response:
    page = render_template(
        "desk/page.html",
        presenter=presenter,
        pack=presenter.game.test_pack,
        most_decks=limits.PASTED_DECKS,
        most_bytes=limits.PASTED_BYTES,
        too_large=too_large(),
        **shown,
    )
    return make_response(page, status)


def too_large() -> str:
    return _(
        "That is over %(limit)d MB, the limit for this page. "
        "On the command line, patience judge and patience check take any size.",
        limit=limits.PASTED_BYTES >> 20,
    )


def pack_decks(presenter: Presenter) -> list[tuple[str, ...]]:
    return pack_of(presenter.game) or abort(404)


def pack_input(presenter: Presenter) -> str:
    return presenter.game.format.input(pack_decks(presenter))
