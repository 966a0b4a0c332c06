"""Writing the permanent links, whose forms never change and so need no request to be known."""

from collections.abc import Mapping
from urllib.parse import urlencode


def link_under(path: str, page: str, query: Mapping[str, object]) -> str:
    """A table's address, or a page under it, with those parts of a query that are not empty."""
    parts = urlencode({name: value for name, value in query.items() if value != ""})
    return f"{path}{page}?{parts}" if parts else path + page
