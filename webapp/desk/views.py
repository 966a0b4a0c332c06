"""The judge desk, with its test packs and stacked decks."""

from collections import Counter
from math import ceil

import webencodings
from flask import (
    Blueprint,
    Response,
    abort,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from werkzeug import Response as Redirect
from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import RequestEntityTooLarge

from simulation import limits
from simulation.deals import numbered_deal
from simulation.judging.desk import Report, marks_for, report_on
from simulation.judging.diagnosis import doubt_about, worth_listing
from simulation.judging.judge import judge
from simulation.judging.marking import HEADINGS, as_text_cell, commonest
from simulation.judging.reader import OTHER_GAME
from simulation.judging.stacking import stacked_deck
from simulation.messages import InputError
from webapp.desk.kept_results import MarkedPaste, Paste
from webapp.games.presenter import Presenter
from webapp.site import site
from webapp.tables.deal import Deal
from webapp.tables.links import presenter_named
from webapp.web.errors import busy_message
from webapp.web.language import _, translated
from webapp.web.params import whole_number
from webapp.web.rendering import as_text, download, spreadsheet
from webapp.web.visitors import new_token
from webapp.web.workers import BusyError

blueprint = Blueprint("desk", __name__)

DECKS_PER_PAGE = 50
#: Some hundred decks, with their output.
_SMALL_PASTE = 25_000
_LARGEST_HANDED_BACK = limits.PASTED_BYTES * 5 // 4
#: Room for both boxes a little over the limit, so that a refusal can hand the text back.
LARGEST_FORM = 4 * limits.PASTED_BYTES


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


@blueprint.get("/<game>/judge")
def desk(game: str) -> Response:
    presenter = presenter_named(game)
    return desk_page(
        presenter, typed={"input": pack_input(presenter)} if "pack" in request.args else {}
    )


@blueprint.post("/<game>/judge")
def submit(game: str) -> Redirect:
    presenter = presenter_named(game)
    request.max_content_length = request.max_form_memory_size = LARGEST_FORM
    try:
        typed = {name: text_given(name) for name in ("input", "output")}
    except RequestEntityTooLarge:
        return desk_page(presenter, 413, error=too_large())
    uploads = [upload for upload in request.files.getlist("output_file") if upload]
    if len(uploads) > 1:
        typed["output"] = ""
    if any(len(text.encode()) > limits.PASTED_BYTES for text in typed.values()):
        # An upload is still on her disk, and the page would be several times its size.
        boxes = {name: request.form.get(name, "") for name in typed}
        kept = {name: text for name, text in boxes.items() if len(text) <= _LARGEST_HANDED_BACK}
        return desk_page(presenter, 413, typed=kept, error=too_large())
    try:
        paste = (
            _marked(presenter, typed, uploads)
            if len(uploads) > 1
            else _checked(presenter, typed, bool(uploads))
        )
    except InputError as error:
        return desk_page(presenter, 400, typed=typed, error=translated(error.message))
    except BusyError as error:
        return desk_page(presenter, 429, typed=typed, error=busy_message(error))
    return _kept(game, paste)


def _checked(presenter: Presenter, typed: dict[str, str], is_upload: bool) -> Paste:
    # An empty box is no output to check, but an empty file is what a crash leaves.
    output = typed["output"] if typed["output"].strip() or is_upload else None
    is_small = sum(map(len, typed.values())) <= _SMALL_PASTE
    return Paste(
        typed,
        site().desk_worker.run(report_on, presenter.game, typed["input"], output, crowd=is_small),
    )


def _marked(presenter: Presenter, typed: dict[str, str], uploads: list[FileStorage]) -> Paste:
    if len(uploads) > limits.UPLOADED_OUTPUTS:
        raise InputError(
            "That is over %(limit)d files, the limit for this page. "
            "On the command line, patience mark takes any number.",
            limit=limits.UPLOADED_OUTPUTS,
        )
    texts = [_text_of(upload) for upload in uploads]
    outputs = [
        (upload.filename or "", text if len(text) <= limits.PASTED_BYTES else None)
        for upload, text in zip(uploads, texts, strict=True)
    ]
    report, marks = site().desk_worker.run(marks_for, presenter.game, typed["input"], outputs)
    paste = MarkedPaste(typed, report)
    paste.marks, paste.outputs = marks, [text for _, text in outputs]
    return paste


def _kept(game: str, paste: Paste) -> Redirect:
    token = new_token()
    site().pastes[game, token] = paste
    return redirect(url_for("desk.results", game=game, token=token, _anchor="report"), 303)


def _text_of(upload: FileStorage) -> str:
    upload.seek(0)
    return str(webencodings.decode(upload.read(), "utf-8")[0])


def text_given(name: str) -> str:
    """The uploaded file if there is one, or else the box."""
    if upload := request.files.get(f"{name}_file"):
        return _text_of(upload)
    return request.form.get(name, "").removeprefix("\ufeff")


def paste_at(game: str, token: str) -> Paste:
    gone = _("Results are kept for an hour at most. Paste the input at the judge desk again.")
    return site().pastes.get((game, token)) or abort(
        desk_page(presenter_named(game), 404, error=gone)
    )


@blueprint.get("/<game>/judge/<token>")
def results(game: str, token: str) -> Response:
    presenter, paste = presenter_named(game), paste_at(game, token)
    typed, report = paste
    marks = paste.marks if isinstance(paste, MarkedPaste) else []
    outcome = request.args.get("outcome", "")
    listed = [one for one in report.truth if outcome in ("", one.result.outcome)]
    pages = max(1, ceil(len(listed) / DECKS_PER_PAGE))
    page = min(whole_number(request.args.get("page", "")) or 1, pages)
    return desk_page(
        presenter,
        typed=typed,
        report=report,
        token=token,
        marks=marks,
        headings=HEADINGS,
        misreadings=commonest(marks),
        doubt=doubt_about(report.diagnoses or []),
        diagnoses=worth_listing(report.diagnoses or []),
        is_for_other_game=any(note.template == OTHER_GAME.template for note in report.notes),
        output=judge_output(presenter, report),
        counts=Counter(one.result.outcome for one in report.truth),
        listed=listed[(page - 1) * DECKS_PER_PAGE : page * DECKS_PER_PAGE],
        outcome=outcome,
        page=page,
        pages=pages,
        deal_of=lambda deck: Deal(presenter, deck),
    )


def _marked_at(game: str, token: str) -> MarkedPaste:
    paste = paste_at(game, token)
    return paste if isinstance(paste, MarkedPaste) else abort(404)


@blueprint.get("/<game>/judge/<token>/file/<number>")
def one_of_the_marked(game: str, token: str, number: str) -> Redirect:
    paste = _marked_at(game, token)
    text = dict(enumerate(paste.outputs, 1)).get(whole_number(number) or 0)
    if text is None:
        abort(404, too_large() if None in paste.outputs else None)
    return _kept(
        game, _checked(presenter_named(game), paste.typed | {"output": text}, is_upload=True)
    )


@blueprint.get("/<game>/judge/<token>/marks.csv")
def marks_as_csv(game: str, token: str) -> Response:
    rows = [
        [
            as_text_cell(name),
            translated(verdict),
            right,
            first_wrong,
            misreading and translated(misreading),
        ]
        for name, verdict, right, first_wrong, misreading in _marked_at(game, token).marks
    ]
    return spreadsheet("marks.csv", [map(translated, HEADINGS), *rows])


def judge_output(presenter: Presenter, report: Report) -> str:
    return as_text(presenter.game.format.line(one.number, one.result) for one in report.truth)


@blueprint.get("/<game>/judge/<token>/output.txt")
def output(game: str, token: str) -> Response:
    presenter, report = presenter_named(game), paste_at(game, token).report
    return download(f"{presenter.game.problem}.out", judge_output(presenter, report))


@blueprint.get("/<game>/stack")
def stack(game: str) -> Redirect:
    presenter, cards = presenter_named(game), request.args.get("cards", "")
    try:
        deck = stacked_deck(cards, tens_may_be_courts=not presenter.game.format.needs_suits)
    except InputError as error:
        return desk_page(presenter, 400, stacked=cards, stack_error=translated(error.message))
    return redirect(Deal(presenter, deck).path)


def pack_decks(presenter: Presenter) -> list[tuple[str, ...]]:
    return list(map(numbered_deal, presenter.game.test_pack or abort(404)))


def pack_input(presenter: Presenter) -> str:
    return presenter.game.format.input(pack_decks(presenter))


@blueprint.get("/<game>/test-pack.<any(in, out):kind>")
def test_pack(game: str, kind: str) -> Response:
    presenter = presenter_named(game)
    name = f"{presenter.game.problem}-test-pack.{kind}"
    if kind == "in":
        return download(name, pack_input(presenter))
    return download(name, as_text(judge(presenter.game, pack_decks(presenter))))
