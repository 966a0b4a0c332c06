"""What the desk's form sends: two texts, or a whole course."""

from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import islice
from pathlib import PurePosixPath

from flask import request
from werkzeug.datastructures import FileStorage

from simulation import limits
from simulation.checking.key import AnswerKey
from simulation.game import Game
from simulation.judging.desk import report_on
from simulation.judging.words import lines_with_words, output_in, text_in
from simulation.marking.files import (
    NAMES_NOT_READ,
    File,
    check_encoding,
    hidden_part,
    shown,
    unpacked,
)
from simulation.marking.rows import Course, marked
from simulation.marking.submissions import canvas_students, submissions_in
from simulation.messages import InputError, thousands
from webapp.desk.pastes import HowToMark, Paste, Upload, kept_uploads, worker
from webapp.games.presenter import Presenter
from webapp.web.visitors import new_token

#: Those that Windows gives to the names in a zip file, in the places where it is most used.
ENCODINGS = ("UTF-8", "GBK", "Big5", "Shift_JIS", "CP949", "CP850", "CP852", "CP866")
#: Room for both boxes a little over the limit, so that a refusal can hand the text back.
LARGEST_FORM = 4 * limits.PASTED_BYTES
#: A student's folder holds more than his output.
MOST_PARTS = 10 * limits.UPLOADED_OUTPUTS
_MOST_ESCAPES = 150_000


def check_escapes() -> None:
    """Refuse a script's form that would stall the server as it is decoded. Ours is multipart."""
    if request.mimetype != "multipart/form-data" and request.get_data().count(b"%") > _MOST_ESCAPES:
        raise InputError(
            "That form has over %(limit)s escaped characters. Send it as multipart/form-data.",
            limit=thousands(_MOST_ESCAPES),
        )


def is_from_a_course(upload: FileStorage) -> bool:
    return upload.name == "folder" or (upload.filename or "").lower().endswith(
        (".zip", ".htm", ".html")
    )


def too_many_files() -> InputError:
    return InputError(
        "That is over %(limit)d files or students, the limit for this page. "
        "On the command line, patience mark takes any number.",
        limit=limits.UPLOADED_OUTPUTS,
    )


def upload_too_large() -> InputError:
    return InputError(
        "That is over %(limit)d MB in all, once unpacked, the limit for this page. "
        "On the command line, patience mark takes any size.",
        limit=LARGEST_FORM >> 20,
    )


def kept_upload(sent: list[FileStorage]) -> Upload:
    files = [(PurePosixPath(one.filename or "?"), one.read()) for one in sent]
    upload = Upload(new_token(), files)
    kept_uploads()[upload.token] = upload
    return upload


def earlier_upload(token: str) -> Upload:
    if not (upload := kept_uploads().get(token)):
        raise InputError("Your upload is no longer kept. Choose it again.")
    return upload


def how_to_mark() -> HowToMark:
    form = request.form
    site = form.get("site", form.get("site_so_far"))
    return HowToMark(
        form.get("encoding", ENCODINGS[0]), site == "canvas", form.get("only", "").strip()
    )


def marked_course(presenter: Presenter, judge_input: str, upload: Upload, how: HowToMark) -> Paste:
    check_encoding(how.encoding)
    job = _marked, presenter.game, judge_input, upload, how
    paste = worker().run(*job, most_waiting=limits.WAITING_LARGE_JOBS)
    return replace(paste, upload=upload.token, how=how, picks=upload.picks)


def _marked(game: Game, judge_input: str, upload: Upload, how: HowToMark) -> Paste:
    """Unpack and mark an upload. This runs in the worker."""
    files = _files_in(upload, how.encoding)
    paste = Paste({"input": judge_input}, report_on(game, judge_input, None), Course())
    paste.needs_encoding = any(file.open == NAMES_NOT_READ for file in files)
    if any(file.open == NAMES_NOT_READ and file.is_given for file in files):
        return paste
    texts = _texts_of(files)
    # Until she says that it is from Canvas, a class has more rows than students.
    students = submissions_in(files, is_canvas=True)
    readable = (any(file.path in texts for file in one.files.values()) for one in students)
    if sum(readable) > limits.UPLOADED_OUTPUTS:
        raise too_many_files()
    key = AnswerKey(game, paste.report.truth, lines_with_words([judge_input]))
    paste.course = marked(
        key,
        submissions_in(files, how.is_canvas),
        lambda file: texts.get(file.path) or file.text(limits.PASTED_BYTES),
        how.only or "*",
    )
    if not (paste.course.rows or paste.course.not_marked):
        raise InputError("There are no files to mark.")
    at_canvas = [] if how.is_canvas else canvas_students(files)
    paste.at_canvas = [(one.student, list(map(shown, one.files))) for one in at_canvas]
    return paste


def _files_in(upload: Upload, encoding: str) -> list[File]:
    outer = (
        hidden_part(path, 0) or File(path, len(data), partial(BytesIO, data))
        for path, data in upload.files
    )
    inner = (one for file in outer for one in unpacked(file, encoding))
    if len(files := list(islice(inner, MOST_PARTS + 1))) > MOST_PARTS:
        raise too_many_files()
    return files


def _texts_of(files: list[File]) -> dict[PurePosixPath, str]:
    texts, room = {}, LARGEST_FORM
    for file in files:
        if isinstance(text := file.text(limits.PASTED_BYTES), str):
            texts[file.path] = text
            if (room := room - file.size) < 0:
                raise upload_too_large()
    return texts


def box_text(name: str) -> str:
    return request.form.get(name, "").removeprefix("\ufeff")


def text_given(name: str) -> str:
    """The uploaded file if there is one, or else the box."""
    if not (upload := request.files.get(f"{name}_file")):
        return box_text(name)
    data = upload.read()
    upload.seek(0)
    return output_in(data) if name == "output" else text_in(data)
