"""What a student's requests have in common: which class he is in, and who he is."""

from flask import Response, abort, request, url_for

from webapp.classes.codes import tidied
from webapp.classes.state import state
from webapp.store.classes import StoredClass
from webapp.web.language import _
from webapp.web.site import site
from webapp.web.visitors import address


def look_up(typed: str) -> StoredClass | None:
    code, doorkeeper = tidied(typed), state().doorkeeper
    if not doorkeeper.may_try(address(), code):
        abort(429, _("Too many wrong codes have come from this network. Try again in a minute."))
    row = site().classes.get(code)
    doorkeeper.tried(address(), code, exists=bool(row))
    return row


def joined(typed: str) -> StoredClass:
    return look_up(typed) or abort(404, no_such_class())


def no_such_class() -> str:
    return _("No class has that code. Check it against the screen; the class may have ended.")


def student_at(row: StoredClass, device: str) -> str | None:
    """With no list a device is its own student. With one it has none until a number is picked."""
    if not site().seats.has_list(row.code):
        return device
    student, label = site().seats.seated(row.code, device) or (None, 0)
    # A page that was left open is still the last child's.
    return student if request.values.get("seat", str(label)) == str(label) else None


def known_student_at(row: StoredClass, device: str) -> str:
    """Or else his page is loaded afresh, and asks who he is."""
    student = student_at(row, device)
    if student is None:
        afresh = url_for("follow.table", code=row.code, lost=1)
        abort(Response(status=409, headers={"HX-Redirect": afresh}))
    return student
