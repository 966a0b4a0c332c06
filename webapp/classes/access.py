"""Who is asking: the teacher of a class, a student who has its code, or someone guessing."""

import re
import secrets
from contextlib import suppress
from typing import NoReturn

from cachetools import TTLCache
from flask import Blueprint, Response, abort, request, url_for

from simulation import limits
from simulation.letters import in_plain_forms
from webapp.store import classes, seats, teachers
from webapp.store.classes import IN_ROUND, StoredClass
from webapp.store.database import SECONDS_PER_DAY, StoreError
from webapp.web.language import _
from webapp.web.rates import MOST_ADDRESSES, RateLimit
from webapp.web.site import per_app
from webapp.web.visitors import address, known_visitor

blueprint = Blueprint("classes", __name__)

CLASSES_OFFERED = 12
#: No two of these look alike on a projector, in either letter case.
ALPHABET = "ACDEFHJKMNPRTWXY347"
LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def tidied_code(typed: str) -> str:
    return re.sub(r"[\s-]", "", in_plain_forms(typed)).upper()


class WrongCodeLimit:
    """After too many wrong codes, an address may use only the codes that it already knows.

    So a guesser learns nothing more, while the class behind the same address carries on.
    """

    def __init__(self) -> None:
        self.misses = RateLimit(limits.WRONG_CODES_PER_MINUTE)
        self.known: TTLCache[tuple[str, str], bool] = TTLCache(MOST_ADDRESSES, ttl=SECONDS_PER_DAY)

    def may_try(self, address: str, code: str) -> bool:
        return (address, code) in self.known or not self.misses.reached(address)

    def tried(self, address: str, code: str, exists: bool) -> None:
        if exists:
            self.known[address, code] = True
        elif (address, code) not in self.known:
            self.misses.count(address)

    def expire(self) -> None:
        self.known.expire()
        self.misses.counts.expire()


wrong_codes = per_app(WrongCodeLimit)


def taught_classes() -> list[StoredClass]:
    """List this browser's classes, the latest first."""
    with suppress(StoreError):
        return classes.taught_by(known_visitor() or "", CLASSES_OFFERED)
    return []


def class_name(row: StoredClass) -> str:
    return row.name or _("Class %(code)s", code=row.code)


def is_hers(row: StoredClass) -> bool:
    return teachers.acts_for(known_visitor() or "", row.teacher)


def class_taught(code: str) -> StoredClass:
    """Give a class to its teacher, and refuse anyone else."""
    row = classes.get(code)
    # The same answer either way, so that this is no place to try out codes.
    if not (row and is_hers(row)):
        abort(
            403,
            _(
                "That class has ended, or is another browser’s. To teach it here, open your "
                "private link. That browser shows the link under Invite, and after Finish for "
                "today."
            ),
        )
    wrong_codes().tried(address(), code, exists=True)
    return row


def look_up(typed: str) -> StoredClass | None:
    code = tidied_code(typed)
    if not wrong_codes().may_try(address(), code):
        abort(429, _("Too many wrong codes have come from this network. Try again in a minute."))
    row = classes.get(code)
    wrong_codes().tried(address(), code, exists=bool(row))
    return row


def class_joined(typed: str) -> StoredClass:
    return look_up(typed) or abort(404, no_such_class())


def no_such_class() -> str:
    return _("No class has that code. Check it against the screen; the class may have ended.")


def open_round(row: StoredClass) -> int:
    return row.round if row.phase == IN_ROUND else 0


def student_at(row: StoredClass, device: str) -> str | None:
    """Say who has a device. With no list it is its own student.

    With a list a number is picked, and again for each round, as the device may have changed hands.
    """
    if not seats.has_list(row.code):
        return device
    sitter = seats.seated(row.code, device)
    if not sitter or open_round(row) not in (0, sitter.round):
        return None
    # A page that was left open is still the last child's.
    is_his_page = request.values.get("seat", str(sitter.label)) == str(sitter.label)
    return sitter.student if is_his_page else None


def own_label(code: str) -> int | None:
    row = classes.get(code)
    return classes.label(code, student_at(row, known_visitor() or "") or "") if row else None


def must_pick(row: StoredClass, student: str | None) -> bool:
    """Whether to ask for a number. It is needed only to answer, so anyone may watch."""
    return student is None and row.is_asking


def known_student_at(row: StoredClass, device: str) -> str:
    """Say who has a device, or else load its page afresh, which then asks."""
    student = student_at(row, device)
    return start_afresh(row) if student is None else student


def start_afresh(row: StoredClass, is_list_new: bool = False) -> NoReturn:
    """Have a student's page load again, and give it only those reasons that are certain."""
    number, device = request.values.get("seat", ""), known_visitor() or ""
    facts = {
        "listed": is_list_new,
        "taken": not is_list_new and seats.is_on_another_device(row.code, number, device),
        "uncounted": "cards" in request.form or "choice" in request.form,
    }
    afresh = url_for("classes.follow", code=row.code, why=[why for why in facts if facts[why]])
    abort(
        Response(status=409 if request.method == "POST" else 204, headers={"HX-Redirect": afresh})
    )
