"""How a server was asked to run."""

import re
from dataclasses import dataclass
from pathlib import Path

#: A scheme and a host, with no path.
ORIGIN = re.compile(r"https?://(?:[\w.\-]+|\[[\da-f:]+\])(?::\d+)?", re.ASCII)


@dataclass(frozen=True)
class Settings:
    database: Path
    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None
    behind_proxy: bool = False
