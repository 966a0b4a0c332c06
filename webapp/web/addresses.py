"""The address at which other people's devices can reach this server."""

import socket
from functools import lru_cache
from ipaddress import ip_address

import psutil

from webapp.web.settings import Settings

EVERY_INTERFACE = ("0.0.0.0", "::")
#: Interfaces with these names lead to containers, virtual machines and VPNs, not to the room.
VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "virtualbox",
    "vm",
    "tun",
    "utun",
    "wg",
    "tail",
)


@lru_cache
def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_hosts() -> list[str]:
    """This computer's addresses, with the likeliest to be the room's network first."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(VIRTUAL), ip_address(entry.address).is_link_local, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET and not is_loopback(entry.address)
    ]
    return [host for _, _, host in sorted(found, key=lambda entry: entry[:2])]


def listening_urls(settings: Settings) -> list[str]:
    """The addresses, other than loopback, on which the server listens."""
    hosts = lan_hosts() if settings.host in EVERY_INTERFACE else [settings.host]
    return [url_of(host, settings.port) for host in hosts if not is_loopback(host)]
