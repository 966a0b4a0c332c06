"""How a server was asked to run."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    database: Path
    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None
    behind_proxy: bool = False
