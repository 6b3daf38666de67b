"""Text as a reader collects it: tagged blocks that become a document's text and places."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from verification.evidence import Place, PlaceKind

PARAGRAPH = "\n\n"
LINE = "\n"
_JOINTS = ("", " ", LINE, PARAGRAPH)  # from the weakest

_UNSEEN = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u034f\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]"
)
_LIGATURES = re.compile("[\ufb00-\ufb06]")
_LIGATURE_LETTERS = ("ff", "fi", "fl", "ffi", "ffl", "st", "st")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LONE_JOINER = re.compile(r"(?<!\S)[\u200c\u200d]+")  # newsletters pad with these


@dataclass(frozen=True, slots=True, eq=False)
class Tag:
    """A place without its offsets. Neighbouring blocks that share one tag make one place."""

    kind: PlaceKind
    label: str = ""
    columns: tuple[str, ...] = ()
    number: int | None = None


@dataclass(frozen=True, slots=True)
class Block:
    text: str
    tags: tuple[Tag, ...] = ()
    joint: str = PARAGRAPH  # what parts it from the block before


def tidy(text: str) -> str:
    """One line, with single spaces and no characters that a reader cannot see."""
    text = _UNSEEN.sub("", text)
    if not text.isascii():
        text = _LIGATURES.sub(lambda match: _LIGATURE_LETTERS[ord(match.group()) - 0xFB00], text)
        text = _LONE_JOINER.sub("", text)
    return " ".join(text.split())


def raised(digits: str) -> str:
    """A superscript, kept from fusing with the word or figure before it."""
    return " " + digits.translate(_RAISED)


def flatten(blocks: Iterable[Block]) -> str:
    return "".join((" " if block.joint else "") + block.text for block in blocks).strip()


class Flow:
    def __init__(self) -> None:
        self._blocks: list[Block] = []
        self._words: list[str] = []
        self._joint = PARAGRAPH
        self.tags: tuple[Tag, ...] = ()

    @property
    def blocks(self) -> list[Block]:
        self._flush()
        return self._blocks

    def write(self, text: str) -> None:
        self._words.append(text)

    def end(self, joint: str = PARAGRAPH) -> None:
        self._flush()
        self._joint = max(self._joint, joint, key=_JOINTS.index)

    def line_break(self) -> None:
        """Two in a row end the paragraph."""
        self._flush()
        self.end(PARAGRAPH if self._joint == LINE else LINE)

    def open(self, tag: Tag) -> None:
        self._flush()
        self.tags += (tag,)

    def close(self) -> None:
        self._flush()
        self.tags = self.tags[:-1]

    def paragraph(self, text: str, *tags: Tag) -> None:
        self.extend([Block(tidy(text))], *tags)

    def alt_text(self, text: str) -> None:
        """Keep a picture's description where the picture was."""
        if tidy(text):
            self.end(" ")
            self.open(Tag(PlaceKind.ALT_TEXT))
            self.write(text)
            self.close()
            self.end(" ")

    def extend(self, blocks: Iterable[Block], *tags: Tag) -> None:
        """Add finished blocks, as paragraphs of their own."""
        added = [Block(b.text, (*self.tags, *tags, *b.tags), b.joint) for b in blocks if b.text]
        if added:
            self.end()
            self._blocks += [replace(added[0], joint=PARAGRAPH), *added[1:]]

    def _flush(self) -> None:
        if not self._words:
            return
        text = tidy("".join(self._words))
        self._words.clear()
        if text:
            closes = self._joint == " " and text[0] in ".,;:!?)”"
            self._blocks.append(Block(text, self.tags, "" if closes else self._joint))
            self._joint = ""


def compose(blocks: Iterable[Block]) -> tuple[str, tuple[Place, ...]]:
    pieces: list[str] = []
    spans: list[tuple[Tag, list[int]]] = []
    running: dict[Tag, list[int]] = {}
    length = 0
    for block in blocks:
        joint = block.joint if pieces else ""
        pieces += (joint, block.text)
        start = length + len(joint)
        length = start + len(block.text)
        running = {tag: running.get(tag) or [] for tag in block.tags}
        for tag, span in running.items():
            if not span:
                span.append(start)
                spans.append((tag, span))
            span[1:] = [length]
    places = (Place(span[0], span[1], tag.kind, tag.label, tag.columns, tag.number) for tag, span in spans)
    return "".join(pieces), tuple(places)
