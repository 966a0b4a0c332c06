"""The judge desk's form."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO
from itertools import islice
from pathlib import PurePosixPath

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
from simulation.judging.course import handed_in
from simulation.judging.desk import course_for
from simulation.judging.handed_files import File, is_hidden, unpacked
from simulation.judging.submissions import submissions_in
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
#: A student's folder holds more than his output.
_MOST_PARTS = 10 * limits.UPLOADED_OUTPUTS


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
    request.max_form_parts = _MOST_PARTS
    try:
        typed = {name: text_given(name) for name in ("input", "output")}
    except RequestEntityTooLarge:
        is_heavy = (request.content_length or 0) > LARGEST_FORM
        return desk_page(
            presenter, 413, error=translated((_too_much if is_heavy else _too_many)().message)
        )
    uploads = [
        one for name in ("output_file", "folder") for one in request.files.getlist(name) if one
    ]
    is_a_course = len(uploads) > 1 or any(_is_from_a_course(upload) for upload in uploads)
    if is_a_course:
        typed["output"] = ""
    if any(len(text.encode()) > limits.PASTED_BYTES for text in typed.values()):
        # An upload is still on her disk, and the page would be several times its size.
        boxes = {name: request.form.get(name, "") for name in typed}
        kept = {name: text for name, text in boxes.items() if len(text) <= _LARGEST_HANDED_BACK}
        return desk_page(presenter, 413, typed=kept, error=too_large())
    try:
        paste = (
            _marked(presenter, typed, uploads)
            if is_a_course
            else checked(presenter, typed, bool(uploads))
        )
    except InputError as error:
        return desk_page(presenter, 400, typed=typed, error=translated(error.message))
    except BusyError as error:
        return desk_page(presenter, 429, typed=typed, error=busy_message(error))
    return kept_at(game, paste)


def _is_from_a_course(upload: FileStorage) -> bool:
    return upload.name == "folder" or (upload.filename or "").lower().endswith(".zip")


def _too_many() -> InputError:
    return InputError(
        "That is over %(limit)d files or students, the limit for this page. "
        "On the command line, patience mark takes any number.",
        limit=limits.UPLOADED_OUTPUTS,
    )


def _too_much() -> InputError:
    return InputError(
        "That is over %(limit)d MB in all, once unpacked, the limit for this page. "
        "On the command line, patience mark takes any size.",
        limit=LARGEST_FORM >> 20,
    )


def _files_in(uploads: list[FileStorage]) -> Iterator[File]:
    room = LARGEST_FORM

    def count(file: File) -> None:
        nonlocal room
        room -= file.size * file.may_be_output
        if room < 0:
            raise _too_much()

    for upload in uploads:
        upload.seek(0)
        data, path = upload.read(), PurePosixPath(upload.filename or "")
        if not any(map(is_hidden, path.parts)):
            yield from unpacked(File(path, len(data), partial(BytesIO, data)), count)


def _marked(presenter: Presenter, typed: dict[str, str], uploads: list[FileStorage]) -> Paste:
    files = list(islice(_files_in(uploads), _MOST_PARTS + 1))
    students = submissions_in(files)
    if len(files) > _MOST_PARTS or len(students) > limits.UPLOADED_OUTPUTS:
        raise _too_many()
    if not students:
        raise InputError("There are no files to mark.")
    everyone = [handed_in(student, limits.PASTED_BYTES) for student in students]
    report, course = state().desk_worker.run(course_for, presenter.game, typed["input"], everyone)
    paste = MarkedPaste(typed, report)
    paste.course, paste.outputs = course, [one.text for one in course]
    paste.marks = [one.review.mark for one in course]
    return paste


def _text_of(upload: FileStorage) -> str:
    upload.seek(0)
    return str(webencodings.decode(upload.read(), "utf-8")[0])


def text_given(name: str) -> str:
    """The uploaded file if there is one, or else the box."""
    if upload := request.files.get(f"{name}_file"):
        return _text_of(upload)
    return request.form.get(name, "").removeprefix("\ufeff")
