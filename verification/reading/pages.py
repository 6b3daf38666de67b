"""A fetched page: the thing cited, or only a wall in front of it."""

import re

from verification.evidence import CitedPage, Document, Outcome, PlaceKind, Reading
from verification.reading.capped import read_capped

_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*<[!a-zA-Z]")

_CHALLENGE = re.compile(
    r"(?i)just a moment\.\.\.|checking (?:your browser|if the site connection)|attention required!"
    r"|(?:verify(?:ing)?|confirm|prove|make sure)(?: that)? you(?: are|['’]re) "
    r"(?:a |not a )?(?:human|robot|bot)"
    r"|are you a (?:robot|human)|unusual (?:traffic|activity) from your|press (?:&|and) hold"
    r"|pardon our interruption|request unsuccessful|(?:complete|solve) the (?:captcha|security check)"
    r"|^access (?:to this page has been )?denied|you(?: have|['’]ve) been blocked"
    r"|^request (?:rejected|blocked)"
    r"|you don['’]t have permission to access|^403 forbidden|^too many requests"
    r"|performing security verification"
)
_CHALLENGE_MARKUP = re.compile(
    rb"_cf_chl_opt|captcha-delivery\.com|_Incapsula_Resource|px-captcha|awsWafCookie"
)
_CONSENT = re.compile(
    r"(?i)before you continue|we (?:value|care about|respect) your privacy|accept (?:all|cookies)"
    r"|(?:we|partners|site|website) uses? cookies|manage (?:cookie|privacy|consent) (?:settings|preferences)"
    r"|(?:not |un)available in (?:your|most european) (?:region|countr|location)"
)
_CONSENT_WORDS = re.compile(
    r"(?i)cookie|consent|privacy|personali[sz]ed|partners|personal data|tailored|\bads\b"
)
_PAYWALL = re.compile(
    r"(?i)(?:subscribe|sign in|log ?in|register|sign up|subscription|create (?:a free|an) account)"
    r"\b[^.\n]{0,40}"
    r"\bto (?:(?:continue|keep) reading|continue\b(?! \w)"
    r"|(?:read|unlock|view|access) (?:the (?:full|rest)|this))"
    r"|to (?:continue|keep) reading\b[^.\n]{0,40}(?:subscri|sign in|log ?in|register)"
    r"|(?:article|story|content|post) is (?:only |reserved |exclusive |available )*(?:for|to) "
    r"(?:our |paid |paying )*(?:subscribers|members)|subscribers?[ -]only (?:article|story|content)"
    r"|(?:reached|used) (?:all )?(?:of )?your [\w ]{0,25}(?:free (?:articles|stories)|article limit)"
)
_PAYWALL_HINT = re.compile(r"(?i)already (?:a subscriber|a member|have an account)\?")
_NOT_FREE = re.compile(rb'(?i)"isAccessibleForFree"\s*:\s*"?false')
_NEEDS_SCRIPT = re.compile(
    r"(?i)(?:enable|turn on|requires?) javascript|javascript is (?:disabled|required)|^loading"
)

# In words of running prose. An article that is about paywalls or robots is longer than the wall itself.
_SHELL = 12
_WALL = 120
_STUB = 400


def read_page(data: bytes, url: str, content_type: str = "") -> CitedPage:
    reading = read_capped(data, url, content_type=content_type)
    is_page = _MARKUP.match(data) or (
        "html" in content_type.lower() and not data.startswith((b"%PDF", b"PK"))
    )
    if is_page and (wall := _wall(data, reading)):
        outcome, detail = wall
        return CitedPage(url, outcome, detail, reading=reading if outcome is Outcome.PARTIAL else Reading())
    if not reading.documents:
        return CitedPage(url, Outcome.NOT_RETRIEVED, reading.gaps[0].reason)
    if reading.gaps:
        return CitedPage(url, Outcome.PARTIAL, reading.gaps[0].reason, reading=reading)
    return CitedPage(url, Outcome.WHOLE, reading=reading)


def _wall(data: bytes, reading: Reading) -> tuple[Outcome, str] | None:
    text = "\n".join(document.text for document in reading.documents)
    lines = [line for document in reading.documents for line in _body_lines(document)]
    prose = [line for line in lines if len(line.split()) >= 8 or " | " in line]
    words = sum(len(line.split()) for line in prose)
    if (words < _WALL and _CHALLENGE.search(text[:1500]) and len(text) < 2500) or (
        words < _SHELL and _CHALLENGE_MARKUP.search(data)
    ):
        return Outcome.NOT_RETRIEVED, "The site answered with a bot challenge instead of the page."
    if words < _WALL and any(_CHALLENGE.match(line) for line in text.split("\n")[:8]):
        return Outcome.NOT_RETRIEVED, "The site refused to show the page."
    paywalled = _PAYWALL.search(text)
    hinted = _NOT_FREE.search(data) or (words < _WALL and _PAYWALL_HINT.search(text))
    if (paywalled and (words < _STUB * 2 or hinted)) or (hinted and words < _STUB):
        return Outcome.PARTIAL, "A paywall or sign-in shows only the start of the page."
    besides_consent = sum(len(line.split()) for line in prose if not _CONSENT_WORDS.search(line))
    if _CONSENT.search(text) and (besides_consent < _SHELL or besides_consent < min(words / 3, _WALL / 3)):
        return Outcome.NOT_RETRIEVED, "The site answered with a consent notice instead of the page."
    said = [line for line in lines if not _NEEDS_SCRIPT.search(line)]
    sentences = any(
        line.endswith((".", "”", '"')) or " | " in line or len(line.split()) > _SHELL for line in said
    )
    scripted = re.search(rb"(?i)<script|<i?frame|http-equiv=.?refresh", data)
    if scripted and not sentences and sum(len(line.split()) for line in said) < _WALL / 2:
        return Outcome.NOT_RETRIEVED, "The page is an empty shell, which only a browser can fill."
    return None


def _body_lines(document: Document) -> list[str]:
    """Its lines, less the title and the site's own header and footer."""
    pieces, position = [], 0
    for place in document.places:
        if place.kind in (PlaceKind.HEADER, PlaceKind.FOOTER):
            pieces.append(document.text[position : max(position, place.start)])
            position = max(position, place.end)
    return [line for line in "".join([*pieces, document.text[position:]]).split("\n") if line]
