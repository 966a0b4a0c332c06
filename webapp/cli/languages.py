"""Finding the files that a command's languages need, so that the sandbox can show only those."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

_SYSTEM = (Path("/usr/local"), Path("/usr"), Path("/"))
_SETTINGS = ("alternatives", "ld.so.cache", "java*")
_LIBRARIES = ("lib", "lib64", "libexec", "include")
#: What a language needs from the folder that it is installed in. The rest may be private.
_PARTS = (*_LIBRARIES, "bin", "sbin", "share", "conf", "*-linux-gnu", "pyvenv.cfg")
#: Go compiles its library from source. In any other folder, src may hold the teacher's solution.
_GO_PARTS = ("src", "pkg", "VERSION", "go.env")
#: A version manager, such as rustup or pyenv, puts a launcher on the PATH that reads the home
#: folder. With these arguments a language prints its real program, or where it is installed.
_WHERE_IT_IS = {
    r"(python|pypy)[\d.]*": (
        "-I",
        "-c",
        r"import sys; print(sys.executable, sys.base_prefix, sep='\n')",
    ),
    "node": ("-p", "process.execPath"),
    "go": ("env", "GOROOT"),
    "rustc|cargo": ("--print", "sysroot"),
}
_SECONDS_TO_ANSWER = 20


class Languages(NamedTuple):
    search_path: list[Path]  #: the folders for PATH, in order
    shown: set[Path]  #: files and folders
    links: dict[Path, Path]  #: from a launcher or a link that is not shown, to the real program


def languages_of(programs: Iterable[str]) -> Languages:
    """Find what these programs need, along with the system's own programs and libraries."""
    shown = {part for prefix in _SYSTEM for part in _among(prefix, _PARTS)}
    shown |= _among(Path("/etc"), _SETTINGS)
    folders: list[Path] = []
    links: dict[Path, Path] = {}
    for program in sorted({Path(one).absolute() for one in programs}, key=_place_on_the_path):
        real, *others = _asked_where_it_is(program) or [program]
        folders.append(real.parent)
        *leading, last = _links_from(real)
        links |= dict.fromkeys(leading, last)
        if real != program:
            links[program] = real
        shown.add(last)
        for one in (*leading, last, real.resolve(), *others):
            shown |= _installed_with(one)
    folders += [prefix / "bin" for prefix in _SYSTEM]
    links = {link: to for link, to in links.items() if shown.isdisjoint([link, *link.parents])}
    return Languages(list(dict.fromkeys(folders)), shown, links)


def _place_on_the_path(program: Path) -> tuple[int, Path]:
    """Keep the teacher's order, or /usr/bin could come before the version that she chose."""
    folders = [Path(folder).absolute() for folder in os.get_exec_path()]
    return folders.index(program.parent) if program.parent in folders else -1, program


def _asked_where_it_is(program: Path) -> list[Path]:
    """Give the real program first, and then any that it is built on. Give none if it cannot say."""
    questions = (words for name, words in _WHERE_IT_IS.items() if re.fullmatch(name, program.name))
    if not (question := next(questions, None)):
        return []
    asked = program.with_name("rustc") if program.name == "cargo" else program
    try:
        # The current folder may hold a student's file that tells a version manager what to run.
        with tempfile.TemporaryDirectory() as empty:
            said = subprocess.check_output(
                [asked, *question],
                stdin=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                cwd=empty,
                timeout=_SECONDS_TO_ANSWER,
            )
    except (OSError, subprocess.SubprocessError):
        return []
    paths = [Path(line) for line in os.fsdecode(said).splitlines() if line.startswith("/")]
    found = [path / "bin" / program.name if path.is_dir() else path for path in paths]
    return found if found and found[0].is_file() else []


def _links_from(program: Path) -> list[Path]:
    """Give a program's path, and each path that it leads to through symbolic links."""
    paths = [program]
    while (last := paths[-1]).is_symlink():
        target = last.parent.resolve() / last.readlink()
        paths.append(target.parent.resolve() / target.name if ".." in target.parts else target)
    return paths


def _installed_with(program: Path) -> set[Path]:
    """Give the parts of the installation that a program in a bin folder belongs to."""
    prefix, home = program.parent.parent, Path.home().resolve()
    if program.parent.name != "bin":
        return set()
    if prefix.resolve() == (home / ".local").resolve():
        return _among(prefix, _LIBRARIES)  # its share folder holds keyrings and documents
    is_hers = any(folder.is_relative_to(prefix.resolve()) for folder in (home, Path.cwd()))
    if is_hers and not (prefix / "pyvenv.cfg").is_file():
        return set()
    is_go = (prefix / "pkg" / "tool").is_dir()
    return _among(prefix, (*_PARTS, *_GO_PARTS) if is_go else _PARTS)


def _among(folder: Path, patterns: Iterable[str]) -> set[Path]:
    return {path for pattern in patterns for path in folder.glob(pattern)}
