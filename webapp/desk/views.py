"""The judge desk's form."""

import webencodings
from flask import (
    Blueprint,
    Response,
    request,
)
from werkzeug import Response as Redirect
from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import RequestEntityTooLarge

from simulation import limits
from simulation.judging.desk import marks_for
from simulation.messages import InputError
from webapp.desk.checking import checked, kept_at
from webapp.desk.kept_results import MarkedPaste, Paste, state
from webapp.desk.page import desk_page, pack_input, too_large
from webapp.games.presenter import Presenter
from webapp.tables.links import presenter_named
from webapp.web.errors import busy_message
from webapp.web.language import translated
from webapp.web.workers import BusyError

blueprint = Blueprint("desk", __name__)

_LARGEST_HANDED_BACK = limits.PASTED_BYTES * 5 // 4
#: Room for both boxes a little over the limit, so that a refusal can hand the text back.
LARGEST_FORM = 4 * limits.PASTED_BYTES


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
            else checked(presenter, typed, bool(uploads))
        )
    except InputError as error:
        return desk_page(presenter, 400, typed=typed, error=translated(error.message))
    except BusyError as error:
        return desk_page(presenter, 429, typed=typed, error=busy_message(error))
    return kept_at(game, paste)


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
    report, marks = state().desk_worker.run(marks_for, presenter.game, typed["input"], outputs)
    paste = MarkedPaste(typed, report)
    paste.marks, paste.outputs = marks, [text for _, text in outputs]
    return paste


def _text_of(upload: FileStorage) -> str:
    upload.seek(0)
    return str(webencodings.decode(upload.read(), "utf-8")[0])


def text_given(name: str) -> str:
    """The uploaded file if there is one, or else the box."""
    if upload := request.files.get(f"{name}_file"):
        return _text_of(upload)
    return request.form.get(name, "").removeprefix("\ufeff")
