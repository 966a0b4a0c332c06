"""Running the real `patience` command."""

import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.systems import ON_WINDOWS

ROOT = Path(__file__).parent.parent
PATIENCE = Path(sys.executable).with_name("patience.exe" if ON_WINDOWS else "patience")


def patience(*arguments, given=b"", command=PATIENCE, **options):
    return subprocess.run(
        [command, *map(str, arguments)], input=given, capture_output=True, timeout=200, **options
    )


def patched_command(folder, *lines):
    """The command, with some lines of Python run before it."""
    if ON_WINDOWS:
        pytest.skip("Windows does not run a script by its first line")
    command = folder / "patience"
    program = [f"#!{sys.executable}", *lines, "from webapp.cli import main", "main()"]
    command.write_text("\n".join(program))
    command.chmod(0o755)
    return command


class Server:
    def __init__(self, folder, *options, command=PATIENCE, **popen):
        self.folder, self.options, self.command, self.popen = folder, options, command, popen
        self.database = folder / "games.db"
        self.port = 0

    def start(self):
        arguments = ["serve", "--port", str(self.port), "--db", self.database, *self.options]
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                [self.command, *arguments],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                cwd=self.folder,
                **self.popen,
            )
        found = re.search(r"http://\S+:(\d+)", self.process.stdout.readline())
        assert found, self.log
        self.url, self.port = found[0], int(found[1])
        return self

    @property
    def log(self):
        return (self.folder / "log").read_text()

    @property
    def processes(self):
        """On Windows the command is a launcher, and Python is its child."""
        command = psutil.Process(self.process.pid)
        return [*command.children(recursive=True), command] if ON_WINDOWS else [command]

    def kill(self):
        for process in self.processes if self.process.poll() is None else ():
            with suppress(psutil.Error):
                process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()
