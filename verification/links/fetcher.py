"""The one guarded fetcher: public addresses only, under a total deadline and a cap on decoded bytes."""

import asyncio
import ssl
import zlib
from dataclasses import dataclass, field
from functools import cache
from urllib.parse import urljoin

import httpx

from verification.evidence import Outcome
from verification.links.domains import does_not_exist, find_addresses
from verification.links.guard import Address, Refused, Target, vet_address, vet_link
from verification.links.settings import LinkSettings

_HEADERS = {
    "User-Agent": "Mozilla/5.0 (compatible; VerificationDesk; checks pages that a draft cites)",
    "Accept": "text/html,application/xhtml+xml,application/pdf,text/plain;q=0.9,*/*;q=0.5",
    "Accept-Encoding": "gzip",
}
_CONNECT_SECONDS = 6.0


@dataclass(slots=True)
class Download:
    """Filled in as it arrives, so that a time-out keeps what came before it."""

    outcome: Outcome = Outcome.WHOLE
    detail: str = ""
    content_type: str = ""
    body: bytearray = field(default_factory=bytearray)


class _Stopped(Exception):
    def __init__(self, detail: str, outcome: Outcome = Outcome.NOT_RETRIEVED) -> None:
        super().__init__(detail)
        self.outcome = outcome


def fetch(link: str, settings: LinkSettings) -> Download:
    """Never raises for a bad link or a bad server."""
    download = Download()
    try:
        target = vet_link(link, settings.allowed)
        if settings.offline:
            raise _Stopped("The Desk is offline, so the page was not fetched.")
        asyncio.run(_follow(target, settings, download))
        return download
    except Refused as refusal:
        outcome, detail = Outcome.REFUSED, str(refusal)
    except _Stopped as stop:
        outcome, detail = stop.outcome, str(stop)
    except (TimeoutError, httpx.TimeoutException):
        outcome, detail = Outcome.NOT_RETRIEVED, f"The page did not arrive in {settings.deadline:g} seconds."
    except (httpx.HTTPError, OSError, zlib.error) as error:
        outcome, detail = Outcome.NOT_RETRIEVED, f"The connection failed: {error or type(error).__name__}"
    download.outcome, download.detail = Outcome.PARTIAL if download.body else outcome, detail
    return download


async def _follow(target: Target, settings: LinkSettings, download: Download) -> None:
    cookies = httpx.Cookies()
    async with asyncio.timeout(settings.deadline):
        for hop in range(settings.max_redirects + 1):
            addresses = [target.literal] if target.literal else await find_addresses(target.host, settings)
            if not addresses:
                # Where a real site redirects to is not the writer's invention.
                if hop == 0 and await does_not_exist(target.host, settings):
                    raise _Stopped(f"Two resolvers say {target.host} does not exist.", Outcome.NO_SUCH_DOMAIN)
                raise _Stopped(f"No address was found for {target.host}.")
            for address in addresses:
                vet_address(target, address, settings.allowed)
            location = await _get_from_any(target, addresses, cookies, settings, download)
            if location is None:
                return
            try:
                target = vet_link(urljoin(str(target.url), location), settings.allowed)
            except (Refused, ValueError) as refusal:
                raise Refused(f"The page redirects to an address that is refused. {refusal}") from None
    raise _Stopped("The page redirects too many times.")


async def _get_from_any(
    target: Target,
    addresses: list[Address],
    cookies: httpx.Cookies,
    settings: LinkSettings,
    download: Download,
) -> str | None:
    for address in addresses[:-1]:
        try:
            return await _get(target, address, cookies, settings, download)
        except (httpx.ConnectError, httpx.ConnectTimeout):
            continue
    return await _get(target, addresses[-1], cookies, settings, download)


async def _get(
    target: Target, address: Address, cookies: httpx.Cookies, settings: LinkSettings, download: Download
) -> str | None:
    """One request to one vetted address. Returns where it redirects to, if it does."""
    named = httpx.Request("GET", target.url, headers=_HEADERS, cookies=cookies)
    # The socket gets the vetted number, so a second DNS answer cannot move it. The certificate is still
    # checked against the name; a pooled connection would skip that, hence a transport for each request.
    pinned = httpx.Request(
        "GET",
        target.url.copy_with(host=str(address)),
        headers=named.headers,
        extensions={"sni_hostname": target.host, "timeout": {"connect": _CONNECT_SECONDS}},
    )
    async with httpx.AsyncHTTPTransport(verify=_tls()) as transport:
        response = await transport.handle_async_request(pinned)
        try:
            response.request = named
            cookies.extract_cookies(response)  # some sites set one and redirect to themselves
            if response.has_redirect_location:
                return response.headers["location"]
            await _receive(response, settings, download)
            return None
        finally:
            await response.aclose()


async def _receive(response: httpx.Response, settings: LinkSettings, download: Download) -> None:
    status = response.status_code
    if status not in (200, 203):
        answer = f"{status} {httpx.codes.get_reason_phrase(status)}".strip()
        outcome = Outcome.DEAD if status in (404, 410) else Outcome.NOT_RETRIEVED
        raise _Stopped(f"The site answered {answer}.", outcome)
    encoding = response.headers.get("content-encoding", "").strip().lower()
    if encoding not in ("", "identity", "gzip", "x-gzip", "deflate"):
        raise _Stopped("The page was compressed in a way that the Desk did not ask for.")
    download.content_type = response.headers.get("content-type", "")
    # httpx would expand a whole chunk before its size could be checked.
    inflater = zlib.decompressobj(wbits=zlib.MAX_WBITS | 32) if encoding not in ("", "identity") else None
    async for chunk in response.aiter_raw():
        room = settings.max_bytes - len(download.body)
        decoded = inflater.decompress(chunk, room + 1) if inflater else chunk
        download.body += decoded[:room]
        if len(decoded) > room:
            raise _Stopped(f"The page is larger than {settings.max_bytes:,} bytes.")
        if inflater and inflater.unused_data:
            raise _Stopped("The page goes on after the end of its compressed data.")
    if inflater and not inflater.eof:
        raise _Stopped("The page ended early.")


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()
