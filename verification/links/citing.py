"""Takes a snapshot of every page that a draft cites."""

from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING

import regex

from verification.errors import UnusableInput
from verification.evidence import CitedPage, Gap, Outcome
from verification.judges.protocol import Progress, no_progress
from verification.links.settings import LinkSettings

if TYPE_CHECKING:
    from verification.links.fetcher import Download

MAX_LINKS = 500
_AT_ONCE = 8
_NAMES_A_PAGE = regex.compile(r"(?i)//|(?!mailto:|tel:|sms:|callto:|webcal:|geo:)[a-z][a-z0-9+-]*:")


def cite(
    urls: Iterable[str], settings: LinkSettings, progress: Progress = no_progress
) -> tuple[CitedPage, ...]:
    """One page for each distinct link, in order. Mail, phone, relative and #fragment links cite nothing."""
    addresses = {url: _address(url) for url in urls if _NAMES_A_PAGE.match(url.strip())}
    distinct = list(dict.fromkeys(addresses.values()))
    if len(distinct) > MAX_LINKS:
        raise UnusableInput(
            f"The draft cites {len(distinct):,} pages; the most for one check is {MAX_LINKS}."
        )
    pages = {}
    for address, download in _downloads(distinct, settings):
        pages[address] = replace(_snapshot(address, download), fetched_at=datetime.now(UTC))
        progress("Fetching cited pages", len(pages), len(distinct))
    return tuple(replace(pages[address], url=url) for url, address in addresses.items())


def retrieve(url: str, settings: LinkSettings) -> tuple[CitedPage, bytes, str]:
    """One page, with its bytes, if they all arrived, and their content type."""
    ((address, download),) = _downloads([_address(url)], settings)
    body = bytes(download.body) if download.outcome is Outcome.WHOLE else b""
    return _snapshot(address, download), body, download.content_type


def _address(url: str) -> str:
    url = url.strip().partition("#")[0]
    return f"https:{url}" if url.startswith("//") else url


def _downloads(addresses: list[str], settings: LinkSettings) -> Iterator[tuple[str, "Download"]]:
    """Fetches a few at a time. The caller reads each on its own thread, so few are ever in memory."""
    if not addresses:
        return
    from verification.links.fetcher import fetch

    waiting = addresses[::-1]
    running: dict[Future[Download], str] = {}
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        while waiting or running:
            while waiting and len(running) < _AT_ONCE:
                address = waiting.pop()
                running[pool.submit(fetch, address, settings)] = address
            for finished in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(finished), finished.result()


def _snapshot(address: str, download: "Download") -> CitedPage:
    if download.outcome not in (Outcome.WHOLE, Outcome.PARTIAL):
        return CitedPage(address, download.outcome, download.detail)
    from verification.reading import read_page

    page = read_page(bytes(download.body), address, download.content_type)
    if download.outcome is Outcome.WHOLE:
        return page
    if not page.reading.documents:
        return CitedPage(address, Outcome.NOT_RETRIEVED, download.detail)
    gap = Gap(address, f"Only the start was read. {download.detail}", "Save the page and add it as a source.")
    reading = replace(page.reading, gaps=(*page.reading.gaps, gap))
    return CitedPage(address, Outcome.PARTIAL, download.detail, reading=reading)
