"""HTML drafts: Google Docs exports, WordPress posts, and HTML inside Markdown."""

from html.parser import HTMLParser
from urllib.parse import parse_qs, urlsplit

import regex

from verification.draft.model import BlockKind
from verification.draft.prose import Prose
from verification.ledger import Span

_UNSEEN = frozenset({"script", "style", "template"})
_KINDS = {
    "blockquote": BlockKind.BLOCK_QUOTE,
    "li": BlockKind.LIST_ITEM,
    "figcaption": BlockKind.CAPTION,
    "caption": BlockKind.CAPTION,
    "tr": BlockKind.ROW,
}
_BLOCKS = regex.compile(
    "p|div|h[1-6]|[uod]l|d[td]|table|figure|section|article|aside|header|footer|main|nav|pre|hr|address"
    "|details|summary|body|title|center|" + "|".join(_KINDS)
)
_ALT = regex.compile(r"""(?i)\salt\s*=\s*(?|"([^"]*)"|'([^']*)'|([^\s>]+))""")
# WordPress's classic editor writes no <p>: a blank line ends a paragraph, and shortcodes wrap captions.
_SEPARATOR = regex.compile(
    r"(?<code>\[/?(?:caption|gallery|embed|audio|video)\b[^\[\]]*\])|\n[ \t\r]*\n|\r[ \t]*\r"
)


class HtmlReader(HTMLParser):
    """Reads stretches of the source into `prose`. Unlike a tree builder, it knows where each tag stood."""

    def __init__(self, prose: Prose) -> None:
        super().__init__()
        self.prose = prose
        self._open: list[tuple[str, BlockKind]] = []
        self._lines: list[int] = []
        self._text_start: int | None = None
        self._unseen = ""
        self._has_h1 = bool(regex.search(r"(?i)<h1\b|class=\"[^\"<>]*\btitle\b", prose.source))

    def read(self, start: int, end: int) -> None:
        self.reset()
        markup = self.prose.source[start:end]
        self._lines = [start, *(start + line.end() for line in regex.finditer("\n", markup))]
        # With no ">" left to close it, a "<" is text; the parser would search to the end for each.
        tagged, close, rest = markup.rpartition(">")
        self.feed(tagged + close + rest.replace("<", " "))
        self.close()
        self._end_text(end)

    def _here(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def handle_data(self, data: str) -> None:
        if self._text_start is None and not self._unseen:
            self._text_start = self._here()

    def _end_text(self, end: int) -> None:
        start, self._text_start = self._text_start, None
        if start is None:
            return
        for separator in _SEPARATOR.finditer(self.prose.source, start, end):
            if separator["code"] or not self._open or self._open[-1][0] in ("div", "blockquote", "body"):
                self.prose.copy_unescaped(start, separator.start())
                self.prose.begin(BlockKind.CAPTION if separator[0].startswith("[caption") else self._kind())
                start = separator.end()
        self.prose.copy_unescaped(start, end)

    def handle_comment(self, data: str) -> None:
        self._end_text(self._here())

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def _kind(self) -> BlockKind:
        return self._open[-1][1] if self._open else BlockKind.PARAGRAPH

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        start, written = self._here(), self.get_starttag_text() or ""
        self._end_text(start)
        attributes = {name: value or "" for name, value in attrs}
        if self._unseen:
            return
        if tag in _UNSEEN or (tag == "title" and self._has_h1):
            self._unseen = tag
        elif tag == "a":
            self.prose.open_link(_destination(attributes.get("href", "").strip()))
        elif tag == "br":
            self.prose.break_line(start, start + len(written))
        elif tag == "q":
            self.prose.put("“", start, start)
        elif tag == "img" and (alt := _ALT.search(written)):
            self.prose.caption(Span(start + alt.start(1), start + alt.end(1)))
        elif tag in ("td", "th"):
            self.prose.next_cell(start)
        elif tag in ("cite", "footer") and self._kind() is BlockKind.BLOCK_QUOTE:
            self.prose.begin(BlockKind.BLOCK_QUOTE)
            self.prose.put("— ", start, start)
        elif _BLOCKS.fullmatch(tag):
            self._begin(tag, attributes.get("class", "").split(), start)

    def _begin(self, tag: str, classes: list[str], start: int) -> None:
        if self._open and self._open[-1][0] == tag and tag in ("p", "li", "tr"):
            self._open.pop()  # their end tags are optional
        kind = _KINDS.get(tag, self._kind())
        if tag == "title" or (tag == "p" and "title" in classes):
            kind = BlockKind.HEADLINE
        elif tag[1:].isdigit():
            kind = self.prose.heading_kind(int(tag[1]))
        if tag != "hr":
            self._open.append((tag, kind))
        self._divide(tag, start)

    def _divide(self, tag: str, at: int) -> None:
        if self._kind() is BlockKind.ROW and tag != "tr":
            self.prose.put(" ", at, at)
        else:
            self.prose.begin(self._kind())

    def handle_endtag(self, tag: str) -> None:
        start = self._here()
        self._end_text(start)
        if self._unseen:
            self._unseen = "" if tag == self._unseen else self._unseen
        elif tag == "a":
            self.prose.close_link()
        elif tag == "q":
            self.prose.put("”", start, start)
        elif _BLOCKS.fullmatch(tag):
            nearest = [name for name, _ in self._open[:-20:-1]]
            if tag in nearest:
                del self._open[-1 - nearest.index(tag) :]
            self._divide(tag, start)


def _destination(href: str) -> str:
    """Google Docs sends every link through its own redirect."""
    if regex.match(r"https?://www\.google\.com/url\?", href):
        return parse_qs(urlsplit(href).query).get("q", [href])[0]
    return href
