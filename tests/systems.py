"""What some tests need of the system."""

import shutil
import subprocess
import sys
from contextlib import suppress
from importlib import import_module

import pytest

from webapp.web.addresses import lan_hosts

ON_WINDOWS = sys.platform == "win32"
needs_a_unix_shell = pytest.mark.skipif(ON_WINDOWS, reason="it uses a Unix shell, links or signals")


def _can_draw():
    with suppress(ImportError):
        return bool(import_module("resvg_py"))


needs_to_draw = pytest.mark.skipif(not _can_draw(), reason="resvg does not load here, as in Wine 8")
needs_a_network = pytest.mark.skipif(not lan_hosts(), reason="this computer is on no network")


_CAN_CONFINE = (
    bool(shutil.which("bwrap"))
    and not subprocess.run(
        ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"],
        capture_output=True,
    ).returncode
)
needs_a_sandbox = pytest.mark.skipif(not _CAN_CONFINE, reason="bubblewrap does not work here")
#: The options with which `patience mark --run` works here.
CONFINED = [] if _CAN_CONFINE else ["--no-sandbox"]
