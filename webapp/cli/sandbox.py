"""Confining a student's program, with bubblewrap.

It sees its own folder, the installed languages, and the files that the command names. It has no
network, and nothing of the teacher's environment.
"""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

import simulation
from simulation import limits
from webapp.cli import refusals
from webapp.cli.languages import languages_of
from webapp.cli.running import Start, in_a_shell

#: Where compilers keep what they can use again, inside a program's home folder.
CACHE = ".cache"

_ISOLATION = ("--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session")
#: The real caps are on all of a program's processes together, and are checked only every few
#: milliseconds. The kernel's limits stop a runaway between two checks. They are looser, because
#: they count threads and reserved memory, of which Java has plenty.
_KERNEL_LIMITS = (
    f"--data={2 * limits.RUN_MEMORY}",
    f"--nproc={4 * limits.RUN_PROCESSES}",
    f"--fsize={limits.RUN_MEMORY // 16}",
    "--core=0",
)
#: Java and Go size themselves by the whole computer, which on a large one would pass the caps.
_WITHIN_THE_CAPS = {"JAVA_TOOL_OPTIONS": f"-Xmx{limits.RUN_MEMORY >> 21}m", "GOMAXPROCS": "2"}


class Sandbox:
    def __init__(self, programs: Iterable[str], files: Iterable[Path]) -> None:
        """Let in the programs and the files that a command names."""
        self.bwrap, self.prlimit = _tool("bwrap"), _tool("prlimit")
        languages = languages_of(programs)
        self.search_path = os.pathsep.join(map(str, languages.search_path))
        self.shown = languages.shown | (set(files) - languages.links.keys())
        outermost = sorted(str(path) for path in self.shown if self.shown.isdisjoint(path.parents))
        self.mounts = [word for at in outermost for word in ("--ro-bind-try", at, at)]
        for link, program in languages.links.items():
            self.mounts += ["--symlink", str(program), str(link)]
        for at in map(str, _judges_in(self.shown)):
            self.mounts += ["--tmpfs", at, "--remount-ro", at]
        self._check_that_it_works()

    def start(self, command: str, folder: str, inner: str) -> Start:
        """Confine a command to a folder, and start it in an inner one."""
        confined = [
            *(self.bwrap, *_ISOLATION, *_scratch_in(folder), *self.mounts),
            *("--bind", folder, folder, "--chdir", inner),
            *("--remount-ro", "/dev", "--remount-ro", "/"),
            *(self.prlimit, *_KERNEL_LIMITS, *in_a_shell(command)),
        ]
        environment = {"PATH": self.search_path, "HOME": folder, "LANG": "C.UTF-8"}
        return Start(confined, environment | _WITHIN_THE_CAPS, is_capped=True)

    def start_with_nothing_hidden(self, command: str, folder: str, inner: str) -> Start:
        """Let a command read all that the teacher can. This is never for a student's program.

        It still writes only in its folder, since she wrote the command expecting that.
        """
        # The folder takes the place of /tmp, so what the command may need from there is put back.
        needed = (*self.shown, Path.home(), *map(Path, os.get_exec_path()))
        covered = {f"/tmp/{path.parts[2]}" for path in needed if Path("/tmp") in path.parents}
        read_only = [
            *(self.bwrap, *_ISOLATION, "--ro-bind", "/", "/", *_scratch_in(folder)),
            *(word for at in covered for word in ("--ro-bind-try", at, at)),
            *("--bind", folder, folder, "--chdir", inner, *in_a_shell(command)),
        ]
        cache = f"{folder}/{CACHE}"
        writable = {"TMPDIR": folder, "XDG_CACHE_HOME": cache, "GOCACHE": cache}
        # With the same settings as in the sandbox, the same fault gives the same message.
        settings = {"LC_ALL": "C.UTF-8", **_WITHIN_THE_CAPS}
        return Start(read_only, os.environ | writable | settings)

    def _check_that_it_works(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            command = self.start("true", folder, folder).command
            done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            raise refusals.not_allowed(self.bwrap, done.stderr.strip())


def _tool(name: str) -> str:
    if not (found := shutil.which(name)):
        raise refusals.not_installed(name)
    return found


def _scratch_in(folder: str) -> list[str]:
    """Give a program its own /proc and /dev, and keep its temporary files in its folder."""
    temporary = [word for at in ("/tmp", "/dev/shm") for word in ("--bind", folder, at)]
    return ["--proc", "/proc", "--dev", "/dev", *temporary]


def _judges_in(shown: set[Path]) -> list[Path]:
    """Find the copies of Patience Table in sight, since they know the answers."""
    ours = Path(simulation.__file__).resolve().parent
    copies = {one for path in shown for one in path.glob("python*/*-packages/simulation")}
    copies |= {
        path / ours.relative_to(path.resolve()) for path in shown if path.resolve() in ours.parents
    }
    return sorted(copy for copy in copies if (copy / "judging").is_dir())
