"""How links are looked up and fetched."""

import os
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from verification.errors import UnusableInput

Resolver = tuple[str, int]  # address, port


@dataclass(frozen=True, slots=True)
class LinkSettings:
    offline: bool = False
    # Empty means the machine's own resolver finds pages, and two public ones say what does not exist.
    resolvers: tuple[Resolver, ...] = ()
    # Exceptions to "public addresses only": a name, an address or a range, or "name:port".
    allowed: tuple[str, ...] = ()
    deadline: float = 25.0  # seconds for one page, with its look-ups and redirects
    dns_deadline: float = 4.0
    max_bytes: int = 25_000_000  # of one page, decoded
    max_redirects: int = 10

    @classmethod
    def from_environment(cls) -> "LinkSettings":
        return cls(
            offline=os.environ.get("DESK_OFFLINE", "").strip().lower() not in ("", "0", "false", "no", "off"),
            resolvers=tuple(_resolver(entry) for entry in _listed("DESK_RESOLVERS")),
            allowed=_listed("DESK_FETCH_ALLOW"),
        )


def _listed(variable: str) -> tuple[str, ...]:
    return tuple(os.environ.get(variable, "").replace(",", " ").split())


def _resolver(entry: str) -> Resolver:
    bare_ipv6 = entry.count(":") > 1 and "[" not in entry
    try:
        parts = urlsplit(f"//[{entry}]" if bare_ipv6 else f"//{entry}")
        return str(ip_address(parts.hostname or "")), parts.port or 53
    except ValueError:
        raise UnusableInput(
            f"DESK_RESOLVERS lists {entry!r}, which is not an IP address with an optional port."
        ) from None
