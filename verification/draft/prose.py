"""Collects what a reader sees of a draft, remembering where each character was written."""

import html
import unicodedata
from array import array
from itertools import pairwise

import regex

from verification.draft.model import Block, BlockKind, Link
from verification.ledger import Span

_INVISIBLE = frozenset("\ufeff\u200b\u200e\u200f\u2060\u00ad\x00")
_ENTITY = regex.compile(r"&(?:#\d{1,8}|#[xX][0-9a-fA-F]{1,7}|[A-Za-z][A-Za-z0-9]{1,31});?")
_CLUSTER = regex.compile(r"\P{M}\p{M}+|.", regex.DOTALL)
_OWN_LINE = regex.compile(r"[•·▪◦‣]|[—–] ?\p{Lu}|[*_]*\p{Lu}[\p{L}' ]{0,20}[*_]*:[*_]*\s")


class Prose:
    def __init__(self, source: str) -> None:
        self.source = source
        self.characters: list[str] = []
        self.starts = array("l")
        self.ends = array("l")
        self.blocks: list[Block] = []
        self.links: list[Link] = []
        self.kind = BlockKind.PARAGRAPH  # of the next block to begin
        self._open: tuple[int, BlockKind] | None = None
        self._space: tuple[str, int, int] | None = None  # written only if more of the block follows
        self._link: tuple[str, int] | None = None
        self._captions: list[Span] = []

    def copy(self, start: int, end: int) -> None:
        for cluster in _CLUSTER.finditer(self.source, start, end):
            self.put(unicodedata.normalize("NFC", cluster.group()), *cluster.span())

    def copy_unescaped(self, start: int, end: int) -> None:
        for entity in _ENTITY.finditer(self.source, start, end):
            if (decoded := html.unescape(entity.group())) != entity.group():
                self.copy(start, entity.start())
                self.put(decoded, *entity.span())
                start = entity.end()
        self.copy(start, end)

    def put(self, text: str, start: int, end: int) -> None:
        """Add `text`, which the source spells as `source[start:end]`."""
        for character in text:
            if character.isspace():
                self._space = self._space or (" ", start, end)
            elif character not in _INVISIBLE:
                if self._open is None:
                    for gap in "\n\n" if self.characters else "":
                        self._append(gap, start, start)
                    self._open = (len(self.characters), self.kind)
                elif self._space:
                    self._append(*self._space)
                self._space = None
                self._append(character, start, end)

    def _append(self, character: str, start: int, end: int) -> None:
        self.characters.append(character)
        self.starts.append(start)
        self.ends.append(end)

    def break_line(self, start: int, end: int) -> None:
        self._space = ("\n", start, end)

    def next_cell(self, at: int) -> None:
        if self._open:
            self.put(" | ", at, at)

    def caption(self, span: Span) -> None:
        """Alt text becomes a block of its own, after the one its image sits in."""
        self._captions.append(span)

    def begin(self, kind: BlockKind) -> None:
        """End the open block, if there is one."""
        if self._open:
            self.blocks.append(Block(Span(self._open[0], len(self.characters)), self._open[1]))
        self._open = None
        captions, self._captions = self._captions, []
        for span in captions:
            self.kind = BlockKind.CAPTION
            self.copy_unescaped(*span)
            self.begin(kind)
        self.kind = kind

    def heading_kind(self, level: int) -> BlockKind:
        return BlockKind.HEADLINE if level == 1 or not self.characters else BlockKind.SUBHEADING

    def open_link(self, url: str) -> None:
        self._link = (url, len(self.characters))

    def close_link(self) -> None:
        if not self._link:
            return
        (url, start), end = self._link, len(self.characters)
        self._link = None
        while start < end and self.characters[start].isspace():
            start += 1
        if url.startswith("//"):
            url = "https:" + url
        # Anchors, relative links and mailto: name no page to look up.
        if end and regex.match(r"(?i)[a-z][a-z0-9+.-]*://|https?:", url):
            self.links.append(Link(url, Span(min(start, end - 1), end)))


def writer_ended(lines: list[str]) -> list[bool]:
    """For each line of a paragraph but the last, whether its writer ended it, and not a margin."""
    lines = [line.strip() for line in lines]
    width = max(map(len, lines))
    ended = []
    for line, following in pairwise(lines):
        room_left = len(line) + len(following.partition(" ")[0]) < width * 0.7
        runs_on = following[:1].islower() or line.endswith(",")
        ended.append(not runs_on and (room_left or width > 130 or bool(_OWN_LINE.match(following))))
    return ended
