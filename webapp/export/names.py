"""Naming each student's feedback file."""

import re
from collections.abc import Iterable

_LONGEST_NAME = 80


def file_names(students: Iterable[tuple[str, str]]) -> list[str]:
    """From each one's name and id. No two are the same, even where letter case does not count."""
    names: dict[str, str] = {}
    for name, number in students:
        stem = name.rpartition(".")[0] if number in name and "." in name else f"{name} {number}"
        safe = re.sub(r"[^\w-]+", "_", stem).strip("_")[-_LONGEST_NAME:] or "student"
        candidates = (f"{safe}{f'-{n}' * (n > 1)}-feedback.html" for n in range(1, len(names) + 2))
        unused = next(one for one in candidates if one.casefold() not in names)
        names[unused.casefold()] = unused
    return list(names.values())
