"""Who is asking: a member of a group, a newcomer who has its link, or neither."""

import secrets
import unicodedata
from contextlib import suppress

from flask import abort

from simulation import limits
from simulation.messages import InputError
from webapp.store import groups
from webapp.store.database import StoreError
from webapp.store.groups import Member, StoredGroup
from webapp.web.language import _
from webapp.web.visitors import known_visitor

ID_LENGTH, KEY_LENGTH = 10, 14


def own_groups() -> list[StoredGroup]:
    with suppress(StoreError):
        return groups.joined_by(known_visitor() or "")
    return []


def member_of(code: str) -> tuple[StoredGroup, Member] | None:
    """A member is known by his browser, so a link that has been replaced still works for him."""
    group = groups.get(code[:ID_LENGTH])
    own = (one for one in groups.members(group.id) if one.owner == known_visitor()) if group else ()
    return next(((group, member) for member in own if group), None)


def as_member(code: str) -> tuple[StoredGroup, Member]:
    return member_of(code) or abort(403, _("This browser is not in that group."))


def as_host(code: str) -> StoredGroup:
    group, member = as_member(code)
    return group if member.owner == group.host else abort(403, _("Only the host can do that."))


def invited_by(code: str) -> StoredGroup:
    group = groups.get(code[:ID_LENGTH])
    if not (group and secrets.compare_digest(group.code.encode(), code.encode())):
        abort(404, _("That link is incomplete or has been replaced, or its group has ended."))
    return group


def checked_name(typed: str, group: StoredGroup) -> str:
    """Give a newcomer's name, unless nobody could see it or tell it from another's."""
    others = groups.members(group.id)
    if len(others) >= limits.GROUP_PLAYERS:
        raise InputError(
            "This group is full, at its limit of %(limit)d.", limit=limits.GROUP_PLAYERS
        )
    name = " ".join("".join(filter(_is_harmless, typed)).split())
    if len(name) > limits.PLAYER_NAME_CHARACTERS:
        limit = limits.PLAYER_NAME_CHARACTERS
        raise InputError("A name has at most %(limit)d characters.", limit=limit)
    if not _as_seen(name):
        raise InputError("Type a name that your friends will know.")
    if any(len(_alphabets_of(word) & _ALIKE) > 1 for word in name.split()):
        raise InputError("Write each word of your name in one alphabet.")
    if _as_seen(name) in {_as_seen(one.name) for one in others}:
        raise InputError("Someone here already has that name. Add an initial, or pick another.")
    return name


def _is_harmless(letter: str) -> bool:
    """Controls could turn the text round it backwards. A joiner is part of many an emoji."""
    return letter.isspace() or letter == "\u200d" or unicodedata.category(letter)[0] != "C"


def _alphabets_of(word: str) -> set[str]:
    return {unicodedata.name(letter, "").partition(" ")[0] for letter in word}


def _as_seen(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(one for one in plain if not (one.isspace() or one in _BLANK))


#: A joiner, the selectors of an emoji's style, and the Hangul and Braille blanks.
_BLANK = "\u200d\ufe0e\ufe0f\u115f\u1160\u2800"
#: These have letters that look the same, so a word that mixes them could pass for another's name.
_ALIKE = {"LATIN", "CYRILLIC", "GREEK"}
