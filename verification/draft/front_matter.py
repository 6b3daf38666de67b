"""YAML or TOML front matter. Only the keys that a reader will see are checked."""

import regex

from verification.draft.model import BlockKind
from verification.draft.prose import Prose

FRONT_MATTER = regex.compile(
    r"\ufeff?\s*+(?<fence>---|\+\+\+)[ \t]*\R(?=(?:\s*+#.*\R)*+\s*+[\w-]+[ \t]*[:=])"
    # Only keys, their continuations and comments: prose between two rules is not front matter.
    r"""(?<keys>(?:(?:[\w"'.-]+[ \t]*[:=][^\r\n]*|(?:[ \t#\[\]]|- )[^\r\n]*|)\R)*?)"""
    r"(?:(?P=fence)|\.\.\.)[ \t]*(?:\R|\Z)"
)
_SHOWN = regex.compile(
    r"(?i)(?<=^|[\r\n])[ \t]*+(?:\w+[_-])?(?<key>title|headline|subtitle|subhead|dek|deck|standfirst|excerpt"
    r"|description|summary|caption|alt)[ \t]*[:=][ \t]*(?:[|>][+-]?(?=\s))?"
    r"(?<value>[^\r\n]*(?:\R+[ \t]++(?![\w-]+:\s)[^\r\n]*)*)"
)
_QUOTED = regex.compile(r"""(?s)\s*(?<mark>["'])(?<inner>.*)(?P=mark)\s*(?:#[^\r\n]*)?""")
_ESCAPES = {'"': regex.compile(r'\\(["\\])'), "'": regex.compile("'(')")}


def read_front_matter(prose: Prose) -> int:
    """Read the headline and summaries, and say where the body starts."""
    front = FRONT_MATTER.match(prose.source)
    if not front:
        return int(prose.source.startswith("\ufeff"))
    for field in _SHOWN.finditer(prose.source, *front.span("keys")):
        headline = field["key"].lower() in ("title", "headline")
        prose.begin(BlockKind.HEADLINE if headline else BlockKind.PARAGRAPH)
        start, end = field.span("value")
        if quoted := _QUOTED.fullmatch(prose.source, start, end):
            start, end = quoted.span("inner")
            for escape in _ESCAPES[quoted["mark"]].finditer(prose.source, start, end):
                prose.copy(start, escape.start())
                prose.put(escape[1], *escape.span())
                start = escape.end()
        prose.copy(start, end)
    prose.begin(BlockKind.PARAGRAPH)
    return front.end()
