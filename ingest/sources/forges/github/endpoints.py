"""Where each edition of GitHub has its API."""

from typing import NamedTuple
from urllib.parse import urlsplit


class Endpoints(NamedTuple):
    api_url: str
    rest_prefix: str
    is_enterprise_server: bool


def endpoints_of(url: str) -> Endpoints:
    """`url` is that of its pages."""
    host = urlsplit(url).hostname or ""
    if host == "github.com" or host.endswith(".ghe.com"):
        return Endpoints(f"https://api.{host}/", "", is_enterprise_server=False)
    return Endpoints(f"{url}/api/", "v3/", is_enterprise_server=True)
