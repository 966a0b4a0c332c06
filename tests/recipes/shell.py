"""Running commands as someone who follows the manual would, with nothing of ours installed."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import HTTPCookieProcessor, build_opener

from tests.servers import ROOT

GAMES = ("10-20-30", "shuffling-patience")


def clone_in(folder):
    leave = shutil.ignore_patterns(".*", "__pycache__", "tests", "dist")
    return shutil.copytree(ROOT, folder / "clone", ignore=leave)


def bare_environment(folder, python=None, **variables):
    """This machine's settings, which pip needs, with a Python that has none of our libraries."""
    scripts = python or Path(sys.base_prefix, "bin")
    ours = ("PYTHON", "PATIENCE", "VIRTUAL_ENV")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    own = {"PATH": f"{scripts}:/usr/sbin:/usr/bin:/bin", "XDG_DATA_HOME": folder / "data"}
    return kept | {name: str(value) for name, value in (own | variables).items()}


def run(script, folder, environment):
    done = subprocess.run(
        ["sh", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(command, port, folder, environment):
    """Give the server's address once it listens. Its log must have no sign of a fault."""
    log = folder / f"log-{port}"
    with (
        log.open("w") as output,
        subprocess.Popen(
            ["sh", "-c", f"exec {command}"],
            cwd=folder,
            env=environment,
            stdout=output,
            stderr=output,
        ) as process,
    ):
        try:
            while not is_listening(port):
                assert process.poll() is None, log.read_text()
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 0, log.read_text()
    assert not re.search("Traceback|Warning|Error", log.read_text()), log.read_text()


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


def play_both_games(url, *handlers):
    """Watch a step, make a move, and have each worker do a job. Gives the browser."""
    browser = build_opener(HTTPCookieProcessor(), *handlers)

    def fetch(link, form=None):
        with browser.open(url + link, form and form.encode(), timeout=120) as answer:
            return answer.read()

    for game in GAMES:
        assert b'data-step="1"' in fetch(f"/{game}/deal/1?step=1")
        move = f"ticket={os.urandom(16).hex()}&revision=0&move=deal"
        assert b'data-step="1"' in fetch(f"/{game}/deal/1/play", move)
        assert fetch(f"/{game}/deal/1/picture.png").startswith(b"\x89PNG")
        assert b'data-done="100"' in fetch(f"/{game}/odds?deals=100")
    assert fetch("/").count(b"Go on playing") == len(GAMES)
    return browser
