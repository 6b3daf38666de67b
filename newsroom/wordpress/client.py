"""WordPress's REST API, with an application password."""

import base64
import html
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, Self

from django.conf import settings
from django.utils.html import strip_tags

from newsroom.jobs.queue import JobFailed
from newsroom.wordpress.checks import connection_fault

_PAGE = 100  # WordPress's maximum
_SECONDS = 30
_QUOTED = 300  # characters of WordPress's own message


class WordPressError(JobFailed):
    def __init__(self, message: str, *, status: int = 0, worth_retrying: bool = False) -> None:
        super().__init__(_without_password(message), worth_retrying=worth_retrying)
        self.status = status


class WordPress:
    """Use it in a `with` block. Every request goes to the configured address, and no redirect is followed."""

    def __init__(self, url: str) -> None:
        import httpx

        if url != settings.DESK_WORDPRESS_URL or connection_fault():
            raise WordPressError(f"This machine of the Desk is not connected to {url}.")
        self._url = url
        self._http = httpx.Client(
            headers={"Authorization": f"Basic {_credentials()}", "User-Agent": "VerificationDesk"},
            timeout=_SECONDS,
            follow_redirects=False,
            trust_env=url.startswith("https:"),  # a proxy could read the password in plain HTTP
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._http.close()

    def get(self, route: str, **query: Any) -> Any:
        return self._request("GET", route, query)[0]

    def update(self, route: str, changes: dict[str, str], **query: Any) -> Any:
        return self._request("POST", route, query, changes)[0]

    def each(self, route: str, **query: Any) -> Iterator[Any]:
        """By offset: a page number past the end is an error, and a list may shrink while it is read."""
        for offset in count(0, _PAGE):
            items, total = self._request("GET", route, query | {"per_page": _PAGE, "offset": offset})
            if not isinstance(items, list):
                raise WordPressError(f"WordPress did not answer with a list of {route}.")
            yield from items
            # WordPress drops from a page what the account may not see, so a short page need not be the last.
            if offset + _PAGE >= total if total is not None else len(items) < _PAGE:
                return

    def numbered(self, route: str, numbers: Iterable[int], **query: Any) -> Iterator[Any]:
        wanted = sorted(set(numbers))
        for start in range(0, len(wanted), _PAGE):
            yield from self.each(route, include=",".join(map(str, wanted[start : start + _PAGE])), **query)

    def _request(
        self, method: str, route: str, query: dict[str, Any], body: dict[str, str] | None = None
    ) -> tuple[Any, int | None]:
        import httpx

        # This form works whatever the permalinks, so the site never gets to name another address.
        query = {"rest_route": f"/wp/v2/{route}", "context": "edit", **query}
        try:
            response = self._http.request(method, f"{self._url}/", params=query, json=body)
        except httpx.HTTPError as error:
            cause = str(error) or type(error).__name__
            raise WordPressError(f"WordPress could not be reached: {cause}.", worth_retrying=True) from None
        if response.is_redirect:
            target = response.headers.get("Location", "").partition("?")[0]
            raise WordPressError(
                f"WordPress redirected to {_without_password(target)[:_QUOTED]}, and the Desk follows no "
                "redirect with its password. Set DESK_WORDPRESS_URL to the site's own address."
            )
        try:
            answer = response.json()
        except ValueError:
            answer = None
        if not response.is_success or answer is None:
            raise _refusal(response.status_code, answer)
        total = response.headers.get("X-WP-Total", "")
        return answer, int(total) if total.isdecimal() else None


def _refusal(status: int, answer: Any) -> WordPressError:
    if isinstance(answer, dict) and "code" in answer:
        said = _without_password(html.unescape(strip_tags(f"{answer.get('message')} ({answer['code']})")))
        message = f"WordPress answered {status}: {' '.join(said.split())[:_QUOTED]}."
    else:
        message = f"The site answered {status}, and not as WordPress's API does. Is a firewall in the way?"
    if status == 401:
        message += (
            " Check the user and application password, and that the web server passes on Authorization."
        )
    return WordPressError(message, status=status, worth_retrying=status in (200, 408, 429) or status >= 500)


def _credentials() -> str:
    return base64.b64encode(
        f"{settings.DESK_WORDPRESS_USER}:{settings.DESK_WORDPRESS_PASSWORD}".encode()
    ).decode()


def _without_password(text: str) -> str:
    """A firewall or a plugin may echo the request."""
    if password := settings.DESK_WORDPRESS_PASSWORD:
        for form in (_credentials(), password, password.replace(" ", "")):
            text = text.replace(form, "[hidden]")
    return text
