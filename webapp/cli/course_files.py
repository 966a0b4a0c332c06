"""Finding a course's files on disk."""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from simulation.marking.files import UNREADABLE, File, hidden_part, unpacked


def files_in(given: Path, encoding: str) -> Iterator[File]:
    """Give a file, or all in a folder or a zip file."""
    outside = max(len(PurePosixPath(given.as_posix()).parts) - 1, 0)

    def walk(path: Path, above: frozenset[str]) -> Iterator[File]:
        real = os.path.realpath(path)
        file = File(PurePosixPath(path.as_posix()), 0, lambda: path.open("rb"), outside)
        if above and (hidden := hidden_part(file.path, len(file.path.parts) - 1)):
            yield hidden._replace(outside=outside)
        elif not os.path.isdir(path):  # noqa: PTH112  (Path's own raises for a link to itself)
            # A pipe that she names is read. One that lies in a folder would never end.
            is_readable = os.path.isfile(path) or (not above and os.path.exists(path))  # noqa: PTH110, PTH113
            yield from unpacked(file if is_readable else file._replace(open=UNREADABLE), encoding)
        # Links are followed, but never back to a folder that they are in.
        elif real not in above:
            try:
                inside = sorted(path.iterdir())
            except PermissionError:
                yield file._replace(open=UNREADABLE)
                return
            for inner in inside:
                yield from walk(inner, above | {real})

    return walk(given, frozenset())
