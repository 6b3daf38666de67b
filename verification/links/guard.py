"""Which addresses the fetcher may connect to. A model may have written the link."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx
import regex

Address = IPv4Address | IPv6Address

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# Not public, though some versions of `is_global` say so. The last is Azure's host agent.
_RESERVED = tuple(map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "3fff::/20", "168.63.129.16/32")))
_LOCAL_ZONES = (".localhost", ".local", ".localdomain", ".internal", ".lan", ".home.arpa")
_HOST_NAME = regex.compile(r"(?=.{1,253}$)(?:[a-z0-9_-]{1,63}\.)*(?!\d+$|0x[0-9a-f]*$)[a-z0-9_-]{1,63}")


class Refused(Exception):
    """The address is malformed or not public. The message says which."""


@dataclass(frozen=True, slots=True)
class Target:
    url: httpx.URL
    host: str  # ASCII, lower case, without a final dot
    port: int
    literal: Address | None  # when the link gives a number instead of a name


def vet_link(link: str, allowed: Sequence[str] = ()) -> Target:
    """Everything that can be decided without a look-up."""
    try:
        url = httpx.URL(link)
        host = url.raw_host.decode("ascii").lower().removesuffix(".")
    except (httpx.InvalidURL, ValueError):
        raise Refused("The address is malformed.") from None
    if url.scheme not in ("http", "https"):
        raise Refused("Only http and https addresses are fetched.")
    if url.userinfo:
        raise Refused("The address holds a user name or password.")
    port = url.port if url.port is not None else {"http": 80, "https": 443}[url.scheme]
    target = Target(url, host, port, _literal(host))
    if not 0 < port < 65536 or not (target.literal or _HOST_NAME.fullmatch(host)):
        raise Refused("The address is malformed.")
    if target.literal:
        vet_address(target, target.literal, allowed)
    elif ("." not in host or host.endswith(_LOCAL_ZONES)) and not _named(host, port, allowed):
        raise Refused("The address is not a public one.")
    return target


def vet_address(target: Target, address: Address, allowed: Sequence[str] = ()) -> None:
    """The last word, on the address that the socket will really be given."""
    if is_public(address) or _named(target.host, target.port, allowed):
        return
    if _named(f"[{address}]" if address.version == 6 else str(address), target.port, allowed):
        return
    for exception in allowed:
        with suppress(ValueError):  # a name, not a range
            if address in ip_network(exception, strict=False):
                return
    raise Refused("The address is not a public one.")


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped or address in _NAT64:
            return is_public(IPv4Address(int(address) & 0xFFFFFFFF))
        if address not in _GLOBAL_UNICAST or address.sixtofour or address.teredo or address.scope_id:
            return False
    return address.is_global and not address.is_multicast and not any(address in r for r in _RESERVED)


def _literal(host: str) -> Address | None:
    with suppress(ValueError):
        return ip_address(host)
    with suppress(OSError, ValueError):
        return IPv4Address(socket.inet_aton(host))  # hex, octal, decimal and short spellings
    return None


def _named(host: str, port: int, allowed: Sequence[str]) -> bool:
    return any(exception.lower() in (host, f"{host}:{port}") for exception in allowed)
