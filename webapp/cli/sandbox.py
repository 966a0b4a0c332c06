"""Confining a student's program, with bubblewrap.

It sees its own folder, the installed languages, and the files that the command names. It has no
network, and nothing of the teacher's environment.
"""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

import simulation
from simulation import limits
from webapp.cli.options import BadInput
from webapp.cli.running import Start, in_a_shell

#: What a language needs of the folder that it is installed in. The rest may be anybody's.
_INSTALLED = (
    "bin",
    "sbin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "share",
    "conf",
    "*-linux-gnu",
    "pyvenv.cfg",
)
_SETTINGS = ("alternatives", "ld.so.cache", "java*")
_SYSTEM = ("/usr/local", "/usr", "/")
_PYTHON = re.compile(r"(python|pypy)[\d.]*")
_WHERE_PYTHON_IS = "import sys; print(sys.executable, sys.base_prefix + '/bin/python', sep='\\n')"
_ISOLATION = ("--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session")
#: These hold each process, between two looks at them all. Java needs room for threads and reserves.
_EACH_PROCESS = (
    f"--data={2 * limits.RUN_MEMORY}",
    f"--nproc={4 * limits.RUN_PROCESSES}",
    f"--fsize={limits.RUN_MEMORY // 16}",
    "--core=0",
)


class Sandbox:
    def __init__(self, programs: Iterable[str], files: Iterable[Path]) -> None:
        """Make room for the programs and the files that a command names."""
        self.bwrap, self.prlimit = _tool("bwrap"), _tool("prlimit")
        self.folders = [f"{prefix.rstrip('/')}/bin" for prefix in _SYSTEM]
        prefixes = list(map(Path, _SYSTEM))
        for program in programs:
            found, *others = _installed_at(program)
            self.folders.insert(0, str(found.parent))
            prefixes += [one.parent.parent for one in (found, *others) if one.parent.name == "bin"]
        shown = {path for prefix in prefixes for name in _INSTALLED for path in prefix.glob(name)}
        shown |= {path for name in _SETTINGS for path in Path("/etc").glob(name)}
        shown |= set(files)
        outermost = sorted(str(path) for path in shown if shown.isdisjoint(path.parents))
        self.mounts = [word for at in outermost for word in ("--ro-bind-try", at, at)]
        for at in map(str, _judges_in(shown)):
            self.mounts += ["--tmpfs", at, "--remount-ro", at]
        self._try()

    def start(self, command: str, folder: str, inner: str) -> Start:
        own = [word for at in ("/tmp", "/dev/shm") for word in ("--bind", folder, at)]
        confined = [
            *(self.bwrap, *_ISOLATION, "--proc", "/proc", "--dev", "/dev", *own, *self.mounts),
            *("--bind", folder, folder, "--chdir", inner),
            *("--remount-ro", "/dev", "--remount-ro", "/"),
            *(self.prlimit, *_EACH_PROCESS, *in_a_shell(command)),
        ]
        environment = {
            "PATH": os.pathsep.join(self.folders),
            "HOME": folder,
            "LANG": "C.UTF-8",
            "JAVA_TOOL_OPTIONS": f"-Xmx{limits.RUN_MEMORY >> 21}m",
        }
        return Start(confined, environment, is_capped=True)

    def _try(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            done = subprocess.run(
                self.start("true", folder, folder).command, capture_output=True, text=True
            )
        if done.returncode:
            raise _refusal(f"this system does not let bubblewrap work ({done.stderr.strip()})")


def _tool(name: str) -> str:
    if not (found := shutil.which(name)):
        raise _refusal(f"there is no {name}. On Linux or WSL, install bubblewrap and util-linux")
    return found


def _refusal(cause: str) -> BadInput:
    return BadInput(
        f"Students' programs cannot be confined here: {cause}. "
        "With --no-sandbox they run with your rights, and can read and change all that you can."
    )


def _installed_at(program: str) -> list[Path]:
    """Give a program's path, and then that of the program behind it."""
    path = Path(program).absolute()
    if _PYTHON.fullmatch(path.name):
        # It may be a version manager's stand-in, or a virtual environment's.
        asked = subprocess.run([path, "-I", "-c", _WHERE_PYTHON_IS], capture_output=True, text=True)
        if not asked.returncode:
            return list(map(Path, asked.stdout.splitlines()))
    return [path, path.resolve()]


def _judges_in(shown: set[Path]) -> list[Path]:
    """Find the copies of Patience Table in sight, since they know the answers."""
    ours = Path(simulation.__file__).resolve().parent
    copies = {one for path in shown for one in path.glob("python*/*-packages/simulation")}
    copies |= {
        path / ours.relative_to(path.resolve()) for path in shown if path.resolve() in ours.parents
    }
    return sorted(copy for copy in copies if (copy / "judging").is_dir())
