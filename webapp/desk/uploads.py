"""What the desk's form sends: two texts, or a whole course."""

from functools import partial
from io import BytesIO
from itertools import islice
from pathlib import PurePosixPath

from flask import request
from werkzeug.datastructures import FileStorage

from simulation import limits
from simulation.checking.key import AnswerKey
from simulation.game import Game
from simulation.judging.desk import Report, report_on
from simulation.judging.words import lines_with_words, text_in
from simulation.marking.files import File, check_encoding, hidden_part, unpacked
from simulation.marking.rows import Course, marked
from simulation.marking.submissions import submissions_in
from simulation.messages import InputError, Message, thousands
from webapp.desk.pastes import Paste, worker
from webapp.games.presenter import Presenter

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
    return upload.name == "folder" or (upload.filename or "").lower().endswith(".zip")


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


def marked_course(presenter: Presenter, typed: dict[str, str], uploads: list[FileStorage]) -> Paste:
    check_encoding(encoding := typed["encoding"])
    sent = [(PurePosixPath(one.filename or "?"), _bytes_of(one)) for one in uploads]
    job = _marked, presenter.game, typed["input"], sent, encoding
    return Paste(typed, *worker().run(*job, most_waiting=limits.WAITING_LARGE_JOBS))


def _marked(
    game: Game, judge_input: str, sent: list[tuple[PurePosixPath, bytes]], encoding: str
) -> tuple[Report, Course]:
    """Unpack and mark an upload. This runs in the worker."""
    outer = (hidden_part(at, 0) or File(at, len(data), partial(BytesIO, data)) for at, data in sent)
    files = list(
        islice((one for file in outer for one in unpacked(file, encoding)), MOST_PARTS + 1)
    )
    if len(files) > MOST_PARTS:
        raise too_many_files()
    submissions, texts, room = submissions_in(files), {}, LARGEST_FORM
    for file in files:
        texts[file.path] = text = file.text(limits.PASTED_BYTES)
        if (room := room - (0 if isinstance(text, Message) else file.size)) < 0:
            raise upload_too_large()
    readable = (
        any(isinstance(texts[f.path], str) for f in one.files.values()) for one in submissions
    )
    if sum(readable) > limits.UPLOADED_OUTPUTS:
        raise too_many_files()
    report = report_on(game, judge_input, None)
    key = AnswerKey(game, report.truth, lines_with_words([judge_input]))
    course = marked(key, submissions, lambda file: texts[file.path])
    if not (course.rows or course.not_marked):
        raise InputError("There are no files to mark.")
    return report, course


def _bytes_of(upload: FileStorage) -> bytes:
    upload.seek(0)
    return upload.stream.read()


def text_given(name: str) -> str:
    """The uploaded file if there is one, or else the box."""
    if upload := request.files.get(f"{name}_file"):
        return text_in(_bytes_of(upload))
    return request.form.get(name, "").removeprefix("\ufeff")
