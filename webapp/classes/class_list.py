"""The teacher's class list: previewing a paste, saving it, and changing one row."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import partial
from typing import NamedTuple

from flask import abort, make_response, redirect, render_template, request, stream_template, url_for
from werkzeug import Response

from simulation import limits
from simulation.messages import InputError, quoted
from webapp.classes.access import blueprint, class_taught
from webapp.classes.moving import announce
from webapp.classes.pasted import (
    SEPARATORS,
    Grid,
    Ticks,
    grid_of,
    likely_separator,
    likely_ticks,
    names_in,
)
from webapp.store import class_rounds, classes, seats
from webapp.store.classes import StoredClass
from webapp.store.seats import Seat
from webapp.web.language import _, translated
from webapp.web.params import whole_number
from webapp.web.rendering import wants_fragment
from webapp.web.visitors import digest
from webapp.web.workers import letting_others_in

#: Room for the longest list, in any script.
_MOST_BYTES = 490_000


class Preview(NamedTuple):
    """What saving a paste would do."""

    grid: Grid
    ticks: Ticks
    stay: dict[Seat, str]
    new: dict[str, str]  #: by cell
    gone: list[Seat]


def _page(row: StoredClass, status: int = 200, **values: object) -> Response:
    everyone = seats.of_class(row.code)
    page = stream_template(
        "classes/list.html",
        row=row,
        seats=everyone,
        answered=class_rounds.answered(row.code, row.round),
        version=_version(everyone),
        pasted=_digest_of_paste(),
        **values,
    )
    html = "".join(letting_others_in(page, 2_000))
    return make_response(html, 200 if wants_fragment() else status)


def _digest_of_paste() -> str:
    # A form and a script send different line ends.
    return digest(*request.form.get("names", "").splitlines())


def _version(everyone: list[Seat]) -> str:
    return digest(*(f"{one.student} {one.name}" for one in everyone if one.is_listed))


@blueprint.get("/class/<code>/list")
def class_list(code: str) -> Response:
    return _page(class_taught(code))


@blueprint.post("/class/<code>/list")
def preview_or_save(code: str) -> Response:
    request.max_content_length = _MOST_BYTES
    row, form, everyone = class_taught(code), request.form, seats.of_class(code)
    text, is_same_paste = form.get("names", ""), form.get("pasted") == _digest_of_paste()
    chosen = form.get("separator", "") if is_same_paste else ""
    separator = chosen if chosen in SEPARATORS else likely_separator(text)
    # Her ticks are about the cells that she saw, which another separator would change.
    is_as_seen = is_same_paste and form.get("split_at", separator) == separator
    page, preview = partial(_page, row, separator=separator, is_as_seen=is_as_seen), None
    try:
        grid = grid_of(text, separator)
        ticks = _ticks_sent() if is_as_seen else likely_ticks(grid)
        preview = _preview(grid, ticks, everyone)
        if not ("save" in form and is_as_seen):
            return page(preview=preview)
        stay, new = _with_reassigned_numbers(preview)
        _check([*stay.values(), *new])
        if form.get("version") != _version(everyone) and (new or preview.gone):
            raise InputError("The list has changed in another tab. Check this, and save again.")
    except InputError as error:
        return page(400, preview=preview, error=translated(error.message))
    seats.set_list(code, stay, new)
    return _changed(code, saved=1)


def _ticks_sent() -> Ticks:
    rows, columns = (request.form.getlist(name, type=int) for name in ("row", "column"))
    return Ticks(set(rows), sorted(set(columns)), "side_by_side" in request.form)


def _preview(grid: Grid, ticks: Ticks, everyone: list[Seat]) -> Preview:
    """Take only an identical name for the same child, and only if no twin has come or gone."""
    new = names_in(grid, ticks)
    stay: dict[Seat, str] = {}
    known = [one for one in everyone if one.is_listed or one.has_left]
    seats_named, cells_named = defaultdict(list), defaultdict(list)
    for seat in known:
        seats_named[seat.name].append(seat)
    for cell, name in new.items():
        cells_named[name].append(cell)
    for name, cells in cells_named.items():
        same = [one for one in seats_named[name] if one.is_listed] or seats_named[name]
        if len(cells) == len(same) or not name:
            stay |= {seat: new.pop(cell) for seat, cell in zip(same, cells, strict=False)}
    return Preview(grid, ticks, stay, new, [s for s in known if s.is_listed and s not in stay])


def _with_reassigned_numbers(preview: Preview) -> tuple[Mapping[str, str], list[str]]:
    """Give those who stay, with any whom she has given a leaver's number, and the newcomers."""
    stay, new = {seat.student: name for seat, name in preview.stay.items()}, []
    gone = {seat.label: seat for seat in preview.gone}
    in_order = map(str, list(gone) if "in_order" in request.form else ())
    for cell, name in preview.new.items():
        if not (typed := next(in_order, "") or request.form.get(f"same-{cell}", "").strip()):
            new.append(name)
        elif seat := gone.pop(whole_number(typed) or 0, None):
            stay[seat.student] = name
        else:
            raise InputError(
                "%(text)s is not the number of someone who is no longer listed, or is given twice.",
                text=quoted(typed),
            )
    return stay, new


def _check(names: Collection[str]) -> None:
    if not 1 <= len(names) <= limits.SEATS:
        raise InputError(
            "A class list has from 1 to %(limit)d students, and this has %(found)d.",
            limit=limits.SEATS,
            found=len(names),
        )
    if len(longest := max(names, key=len)) > limits.NAME_CHARACTERS:
        raise InputError(
            "A name has at most %(limit)d characters, but %(text)s has more. Put one on each row.",
            limit=limits.NAME_CHARACTERS,
            text=quoted(longest),
        )


def typed_name() -> str:
    _check([name := " ".join(request.form.get("name", "").split())])
    return name


def _changed(code: str, anchor: str | None = None, saved: int | None = None) -> Response:
    classes.keep_alive(code)
    announce(code)
    return redirect(url_for("classes.class_list", code=code, _anchor=anchor, saved=saved), 303)


@blueprint.post("/class/<code>/students")
def add_student(code: str) -> Response:
    class_taught(code)
    name, everyone = typed_name(), seats.of_class(code)
    stay = {one.student: one.name for one in everyone if one.is_listed}
    # A form that is sent twice finds the list changed, and the name on it.
    is_repeat = request.form.get("version") != _version(everyone) and name in stay.values()
    if name and not is_repeat:
        _check([*stay.values(), name])
        seats.set_list(code, stay, [name])
    return _changed(code, "add")


def _seat_of(code: str, student: str) -> Seat:
    class_taught(code)
    found = (one for one in seats.of_class(code) if one.student == student)
    return next(found, None) or abort(404, _("That student has been removed."))


def _round_named(row: StoredClass) -> int:
    ordinal = whole_number(request.values.get("round") or str(row.round))
    return ordinal if ordinal in class_rounds.rounds(row.code) else abort(404)


@blueprint.get("/class/<code>/students/<student>")
def student_page(code: str, student: str) -> str:
    seat = _seat_of(code, student)
    return render_template(
        "classes/seat.html",
        row=class_taught(code),
        seat=seat,
        others=[one for one in seats.of_class(code) if one != seat],
        rounds=class_rounds.scores(code, student).rounds,
    )


@blueprint.post("/class/<code>/students/<student>/rename")
def rename(code: str, student: str) -> Response:
    seat = _seat_of(code, student)
    seats.rename(code, student, typed_name())
    return _changed(code, f"seat-{seat.label}")


@blueprint.post("/class/<code>/students/<student>/allow")
def allow(code: str, student: str) -> Response:
    """Let a number that has begun the open round move to another device."""
    seat = _seat_of(code, student)
    seats.allow_to_move(code, student)
    return _changed(code, f"seat-{seat.label}")


@blueprint.post("/class/<code>/students/<student>/move")
def move_answers(code: str, student: str) -> Response:
    """Give a round's answers to another student, in exchange for any that he has."""
    row, other = class_taught(code), _seat_of(code, request.form.get("to", ""))
    ordinal = _round_named(row)
    # Otherwise a form that is sent twice would exchange them back.
    if request.form.get("seating") != str(row.seating):
        abort(409, _("That has been done, or the class has changed. Look at Results first."))
    if other.student != _seat_of(code, student).student:
        class_rounds.exchange(code, ordinal, student, other.student)
    # In the open round, either device may have been another child's.
    seats.unseat(code, *((student, other.student) if ordinal == row.round else ()))
    for one in (student, other.student) if ordinal == row.round else ():
        seats.allow_to_move(code, one)
    announce(code)
    return redirect(url_for("classes.results", code=code, round=ordinal), 303)


@blueprint.route(
    "/class/<code>/students/<student>/<any(free, remove):act>", methods=["GET", "POST"]
)
def delete_work(code: str, student: str, act: str) -> str | Response:
    """Delete a student's answers in a round, or his whole row. GET asks first."""
    row = class_taught(code)
    ordinal = _round_named(row) if act == "free" else 0
    if request.method != "POST":
        seat = _seat_of(code, student)
        return render_template(
            "classes/delete_work.html", row=row, seat=seat, act=act, ordinal=ordinal
        )
    if act == "free":
        seats.free(code, student, ordinal)
    else:
        seats.remove(code, student)
    return _changed(code)
