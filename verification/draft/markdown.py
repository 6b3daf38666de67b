"""Markdown drafts. markdown-it parses; its tokens carry only lines, so we find each one in the source."""

from functools import cache

import regex
from markdown_it import MarkdownIt
from markdown_it.token import Token

from verification.draft.hypertext import HtmlReader
from verification.draft.model import BlockKind
from verification.draft.prose import Prose, writer_ended
from verification.errors import UnusableInput
from verification.ledger import Span

_LINE_END = regex.compile(r"\r\n|\r|\n")
_TARGET = regex.compile(
    r"""\](?:\(\s*+(?:<[^<>\n]*>|(?<url>(?:\\.|[^\s()]|\((?&url)\))*+))"""
    r"""\s*+(?:"(?:\\.|[^"])*+"|'(?:\\.|[^'])*+'|\([^()]*\))?\s*\)|\[[^\[\]]*\])?"""
)
_FOOTNOTE_MARK = regex.compile(r"\[\^[\w-]{1,30}\]\x1a?")
_FOOTNOTE = regex.compile(r"(?m)(?<=^\[\^[\w-]{1,30}\]):")
_BARE_ADDRESS = regex.compile(r"""(?<!\]\(|\]:\s{1,3}|[<"'=/])\bhttps?://[^\s<>\[\]]*(?<![*_~.,;:!?)])""")
_CONTAINERS = {"blockquote": BlockKind.BLOCK_QUOTE, "li": BlockKind.LIST_ITEM}
_DEEPEST = 60


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable(["table", "strikethrough"])
    # Reporters indent paragraphs without meaning code; escapes must stay apart from the text around them.
    parser.disable(["code", "text_join"])
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    return parser


def _as_meant(source: str) -> str:
    """For the parser: the source, at its own length, without what would mislead it."""
    # Without its colon, a one-word footnote is not mistaken for a link's definition.
    source = _FOOTNOTE.sub("\x1a", source.replace("\u00a0", " "))
    return _BARE_ADDRESS.sub(lambda address: regex.sub("[*_~]", "-", address[0]), source)


class MarkdownReader:
    def __init__(self, prose: Prose, start: int) -> None:
        self.prose = prose
        self.source = _as_meant(prose.source)
        self.html = HtmlReader(prose)
        self.cursor = self.limit = start
        self.lines = [start, *(end.end() for end in _LINE_END.finditer(self.source, start)), len(self.source)]
        self.breaks: list[bool] = []

    def read(self) -> None:
        kinds = [BlockKind.PARAGRAPH]
        for token in _parser().parse(self.source[self.cursor :]):
            if token.level >= _DEEPEST - 2:
                raise UnusableInput("The draft's lists or block quotations are nested too deeply to read.")
            if token.tag in _CONTAINERS:
                kinds = [*kinds, _CONTAINERS[token.tag]] if token.nesting > 0 else kinds[:-1]
            elif token.type == "heading_open":
                self.prose.begin(self.prose.heading_kind(int(token.tag[1])))
            elif token.type == "paragraph_open":
                self.prose.begin(BlockKind.BLOCK_QUOTE if BlockKind.BLOCK_QUOTE in kinds else kinds[-1])
            elif token.type in ("th_open", "td_open"):
                self.prose.next_cell(self.cursor)
            elif token.map and token.type in ("inline", "tr_open", "fence", "html_block"):
                self._read_lines(token, *token.map)

    def _read_lines(self, token: Token, first: int, last: int) -> None:
        self.cursor, self.limit = max(self.cursor, self.lines[first]), self.lines[last]
        if token.type == "tr_open":
            self.prose.begin(BlockKind.ROW)
        elif token.type == "html_block":
            self.prose.begin(BlockKind.PARAGRAPH)
            self.html.read(self.cursor, self.limit)
        elif token.type == "fence":
            for line in range(first + 1, first + 1 + len(token.content.splitlines())):
                self.prose.begin(BlockKind.PARAGRAPH)
                self.prose.copy(*(self.lines[min(n, last)] for n in (line, line + 1)))
        else:
            lines = token.content.split("\n")
            self.breaks = writer_ended(lines)[::-1]
            self.cursor = max(self.cursor, self.source.find(lines[0], self.cursor, self.limit))
            for child in token.children or ():
                self._read_inline(child)

    def _pass(self, written: str) -> Span:
        """Move past the next `written`."""
        start = self.source.find(written, self.cursor, self.limit)
        if start < 0:
            return Span(self.cursor, self.cursor)
        self.cursor = start + len(written)
        return Span(start, self.cursor)

    def _read_inline(self, token: Token) -> None:
        match token.type:
            case "text":
                self._read_text(token.content)
            case "text_special":
                self.prose.put(token.content, *self._pass(token.markup))
            case "code_inline":
                self.prose.copy(self._pass(token.markup).end, self._pass(token.markup).start)
            case "softbreak" | "hardbreak":
                self._read_break(hard=token.type == "hardbreak")
            case "html_inline":
                lines = [self._pass(line) for line in token.content.split("\n")]
                self.html.read(lines[0].start, lines[-1].end)
            case "link_open":
                self._pass("<" if token.markup == "autolink" else "[")
                self.prose.open_link(str(token.attrs["href"]))
            case "link_close":
                self.prose.close_link()
                if token.markup != "autolink":
                    self._pass_target()
            case "image":
                start = self._pass("![").end
                for line in token.content.split("\n"):
                    self._pass(line)
                self.prose.caption(Span(start, self.cursor))
                self._pass_target()
            case _:
                self._pass(token.markup)

    def _read_text(self, text: str) -> None:
        for piece in _FOOTNOTE_MARK.splititer(text):
            start, end = self._pass(piece)
            if end > start:
                self.prose.copy(start, end)
                continue
            # markdown-it respelt something here, such as a table's "\|".
            for character in piece:
                self.prose.put(character, *self._pass(character))

    def _read_break(self, *, hard: bool) -> None:
        line_end = _LINE_END.search(self.source, self.cursor, self.limit)
        start, self.cursor = line_end.span() if line_end else (self.cursor, self.cursor)
        if (self.breaks and self.breaks.pop()) or hard:
            self.prose.break_line(start, self.cursor)
        else:
            self.prose.put(" ", start, self.cursor)

    def _pass_target(self) -> None:
        if target := _TARGET.search(self.source, self.cursor, self.limit):
            self.cursor = target.end()
