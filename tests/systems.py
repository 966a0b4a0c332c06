"""What some tests need of the system."""

import sys

import pytest

ON_WINDOWS = sys.platform == "win32"
needs_a_unix_shell = pytest.mark.skipif(ON_WINDOWS, reason="it uses a Unix shell, links or signals")
