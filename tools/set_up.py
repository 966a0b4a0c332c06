"""What run, test, run.cmd and test.cmd do, once they have found a Python.

It installs only when something has changed, so later starts need no network. It needs nothing but
the standard library.
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
ON_WINDOWS = sys.platform == "win32"
PYTHON = VENV / ("Scripts/python.exe" if ON_WINDOWS else "bin/python")
#: The newest release of a library may have no wheel yet, and building it would need a compiler.
PIP = (
    PYTHON,
    "-X",
    "utf8",
    "-m",
    "pip",
    "install",
    "--quiet",
    "--disable-pip-version-check",
    "--prefer-binary",
)
HAS_A_BROWSER = """
import os, sys
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    found = os.path.exists(playwright.chromium.executable_path)
sys.exit(not found)
"""


def say(words: str, end: str = "\n") -> None:
    print(words, end=end, file=sys.stderr, flush=True)


def works(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def stage(words: str, *command: str | Path, log: Path | None = None) -> bool:
    """Run a command, with a dot for every second that it takes."""
    say(f"  {words} ", end="")
    output = log.open("wb") if log else sys.stderr
    with subprocess.Popen(command, cwd=ROOT, stdout=output, stderr=output) as process:
        while True:
            try:
                status = process.wait(1)
                break
            except subprocess.TimeoutExpired:
                say(".", end="")
    say("")
    return status == 0


def point_at_the_project() -> None:
    """By a relative path. Windows would misread the full one, if it has Chinese in it."""
    for pointer in VENV.glob("[Ll]ib/**/site-packages/*patience_table*.pth"):
        pointer.write_text(os.path.relpath(ROOT, pointer.parent), encoding="ascii")


def install(extra: str = "") -> None:
    if ON_WINDOWS and sys.maxsize < 2**32:
        # gevent has no wheel for it.
        sys.exit(
            "This Python is 32-bit. Install the 64-bit one from https://www.python.org/downloads/"
        )
    wanted, without_fast = (ROOT / "pyproject.toml").read_bytes(), VENV / "without-fast"
    stamp = VENV / f"installed-{extra or 'app'}"
    if not (stamp.exists() and stamp.read_bytes() == wanted and works(PYTHON, "-c", "")):
        say("Setting up Patience Table in .venv. This happens once, and takes a minute or two.")
        point_at_the_project()
        if not works(PYTHON, "-c", "import pip"):
            venv.create(VENV, clear=True, with_pip=True, symlinks=not ON_WINDOWS)
        if not stage(
            "Installing the libraries", *PIP, "--editable", f".[{extra}]" if extra else "."
        ):
            sys.exit("The libraries could not be installed. Check the internet connection.")
        point_at_the_project()
        only_wheels = ("--only-binary", "numba,llvmlite,numpy")
        is_fast = stage(
            "Installing the fast extra",
            *PIP,
            *only_wheels,
            "--editable",
            ".[fast]",
            log=VENV / "fast.log",
        )
        point_at_the_project()
        without_fast.unlink(missing_ok=True)
        if not is_fast:
            without_fast.touch()
        for game in ("246", "178") if is_fast else ():
            survey = (PYTHON, "-m", "webapp", "survey", game, "--deals", "1000")
            stage(
                "Compiling the rules, so that no class waits for it",
                *survey,
                log=VENV / "kernel.log",
            )
        for done in (stamp, VENV / "installed-app"):
            done.write_bytes(wanted)
    if without_fast.exists():
        say(
            "Starting without the fast extra, so surveys are smaller: "
            "numba could not be installed (see .venv/fast.log)."
        )


def is_at_a_desktop() -> bool:
    def has(*names: str) -> bool:
        return any(map(os.environ.get, names))

    has_a_screen = sys.platform in ("win32", "darwin") or has("DISPLAY", "WAYLAND_DISPLAY")
    return has_a_screen and not has("CI", "SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY")


def installed_by_debian(*packages: str) -> bool:
    """Install packages, where this is Debian and that is allowed."""
    release = Path("/etc/os-release")
    if not (release.exists() and "\nID=debian" in f"\n{release.read_text()}" and os.geteuid() == 0):
        return False
    quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    for words in (["update"], ["install", *packages]):
        subprocess.run(
            ["apt-get", "-qq", *words], env=quietly, stdout=subprocess.DEVNULL, check=True
        )
    return True


def install_browser() -> None:
    if shutil.which("chromium") or works(PYTHON, "-c", HAS_A_BROWSER):
        return
    say("Installing Chromium for the browser tests ...")
    if not installed_by_debian("chromium", "fonts-noto-cjk"):
        subprocess.run(
            [PYTHON, "-m", "playwright", "install", "--with-deps", "chromium"], check=True
        )


def become(*command: str | Path) -> None:
    if not ON_WINDOWS:
        os.execv(command[0], command)
    with subprocess.Popen(command) as process:
        try:
            sys.exit(process.wait())
        except KeyboardInterrupt:
            sys.exit(0)


def run(options: list[str]) -> None:
    install()
    os.environ.setdefault("PATIENCE_OPEN", str(is_at_a_desktop()))
    become(PYTHON, "-P", "-m", "webapp", "serve", *options)


def test(options: list[str]) -> None:
    install("dev")
    if "--ignore tests/browser" not in " ".join(options):
        install_browser()
    if not shutil.which("bwrap"):
        installed_by_debian("bubblewrap")  # without it, the tests of the sandbox are skipped
    os.chdir(ROOT)
    # The tests start the product often, and where caching is off each start would compile it.
    works(PYTHON, "-m", "compileall", "-q", "simulation", "webapp")
    os.environ["PYTHONUTF8"] = "1"
    become(
        PYTHON,
        "-m",
        "pytest",
        "--numprocesses",
        "2",
        "--dist",
        "worksteal",
        "-m",
        "not thorough",
        *options,
    )


if __name__ == "__main__":
    # Python skips the .pth file that leads here once macOS has flagged it as hidden.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (str(ROOT), os.getenv("PYTHONPATH"))))
    try:
        {"run": run, "test": test}[sys.argv[1]](sys.argv[2:])
    except subprocess.CalledProcessError as error:
        sys.exit(f"Setting up failed: {error}")
