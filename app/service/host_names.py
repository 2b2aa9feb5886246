"""Which names a browser may call the server by.

A site can point its own name at 127.0.0.1 (DNS rebinding). Its pages then have the same origin as the
server, and only the `Host` header gives them away.
"""

from __future__ import annotations

import ipaddress
import re
from collections.abc import Collection, Mapping

ANY = "*"

# Browsers send Origin with every POST, and Upgrade-Insecure-Requests when they open a page.
# Sec-Fetch-Mode is no sign of a browser, since the fetch() of Node.js sends it too.
_BROWSER_HEADERS = ("origin", "sec-fetch-site", "upgrade-insecure-requests")
_HOST = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_-]+(?:\.[a-z0-9_-]+)*)\.?)(?::[0-9]+)?")


def host_name(text: str) -> str | None:
    """The name in a `Host` header or an origin, in lower case and without its port. None if it has none."""
    match = _HOST.fullmatch(re.sub(r"^[a-z][a-z0-9+.-]*://", "", text.lower()))
    return match and (match["ipv6"] or match["name"])


def is_admitted(headers: Mapping[str, str], names: Collection[str], origins: Collection[str]) -> bool:
    """Whether a request may be served, given the host names and the origins that the user allows."""
    if not any(header in headers for header in _BROWSER_HEADERS):
        return True
    if ANY in names or ANY in origins or headers.get("origin") in origins:
        return True
    name = host_name(headers.get("host", ""))
    if name is None:
        return False
    return _cannot_be_rebound(name) or name in names or name in map(host_name, origins)


def _cannot_be_rebound(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name.rpartition(".")[2] == "localhost"
    return True
