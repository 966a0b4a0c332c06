"""What the desk's form sends: two texts, or a whole course."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO
from itertools import islice
from pathlib import PurePosixPath

import webencodings
from flask import request
from werkzeug.datastructures import FileStorage

from simulation import limits
from simulation.judging.course import handed_in
from simulation.judging.desk import course_for
from simulation.judging.handed_files import File, is_hidden, unpacked
from simulation.judging.submissions import submissions_in
from simulation.messages import InputError
from webapp.desk.pastes import Paste, worker
from webapp.games.presenter import Presenter

#: Room for both boxes a little over the limit, so that a refusal can hand the text back.
LARGEST_FORM = 4 * limits.PASTED_BYTES
#: A student's folder holds more than his output.
MOST_PARTS = 10 * limits.UPLOADED_OUTPUTS


def is_from_a_course(upload: FileStorage) -> bool:
    return upload.name == "folder" or (upload.filename or "").lower().endswith(".zip")


def too_many() -> InputError:
    return InputError(
        "That is over %(limit)d files or students, the limit for this page. "
        "On the command line, patience mark takes any number.",
        limit=limits.UPLOADED_OUTPUTS,
    )


def too_much() -> InputError:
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
            raise too_much()

    for upload in uploads:
        upload.seek(0)
        data, path = upload.read(), PurePosixPath(upload.filename or "")
        if not any(map(is_hidden, path.parts)):
            yield from unpacked(File(path, len(data), partial(BytesIO, data)), count)


def marked_course(presenter: Presenter, typed: dict[str, str], uploads: list[FileStorage]) -> Paste:
    files = list(islice(_files_in(uploads), MOST_PARTS + 1))
    students = submissions_in(files)
    if len(files) > MOST_PARTS or len(students) > limits.UPLOADED_OUTPUTS:
        raise too_many()
    if not students:
        raise InputError("There are no files to mark.")
    everyone = [handed_in(student, limits.PASTED_BYTES) for student in students]
    job = course_for, presenter.game, typed["input"], everyone
    return Paste(typed, *worker().run(*job, most_waiting=limits.WAITING_JOBS))


def _text_of(upload: FileStorage) -> str:
    upload.seek(0)
    return str(webencodings.decode(upload.read(), "utf-8")[0])


def text_given(name: str) -> str:
    """The uploaded file if there is one, or else the box."""
    if upload := request.files.get(f"{name}_file"):
        return _text_of(upload)
    return request.form.get(name, "").removeprefix("\ufeff")
