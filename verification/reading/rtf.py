"""Rich Text, as a file or as an Outlook body. Converters keep its deleted text and drop its headers."""

import re
from dataclasses import dataclass, field, replace

from verification.evidence import PlaceKind
from verification.reading.characters import join_halves
from verification.reading.compound import read_native
from verification.reading.flow import Block, raised
from verification.reading.formats import read_part
from verification.reading.mail import html_body
from verification.reading.mapi import charset_for
from verification.reading.part import Part
from verification.reading.pictures import picture_text
from verification.reading.stories import Story

_TOKEN = re.compile(rb"\\([a-zA-Z]+)(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}]+)", re.DOTALL)
_SKIPPED = frozenset(
    """stylesheet info fldinst listtable listoverridetable revtbl nonshppict nonesttables
    shprslt xe tc txe template ftnsep ftnsepc aftnsep aftnsepc pntxta pntxtb""".split()  # noqa: SIM905
)
_OPTIONAL_BUT_READ = frozenset({"shpinst", "shppict", "do", "nesttableprops", "picprop"})
_ASIDES = {
    **dict.fromkeys(("header", "headerl", "headerr", "headerf"), PlaceKind.HEADER),
    **dict.fromkeys(("footer", "footerl", "footerr", "footerf"), PlaceKind.FOOTER),
    "footnote": PlaceKind.FOOTNOTE,
    "annotation": PlaceKind.COMMENT,
    "shptxt": None,
    "dptxbxtext": None,
}
_CHARACTERS = {
    "tab": " ",
    "emspace": " ",
    "enspace": " ",
    "~": " ",
    "nestcell": " ",
    "nestrow": " ",
    "emdash": "—",
    "endash": "–",
    "_": "-",
    "bullet": "•",
    "lquote": "‘",
    "rquote": "’",
    "ldblquote": "“",
    "rdblquote": "”",
}
_FONT_CODE_PAGES = {77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258}
_FONT_CODE_PAGES |= {177: 1255, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250}
_CODE_PAGE_WORDS = {"mac": 10000, "pc": 437, "pca": 850}
_WHITE = {"red": 255, "green": 255, "blue": 255}
_CHARACTER_COLOURS, _PARAGRAPH_COLOURS = ("cf", "cb", "highlight", "chcbpat", "chcfpat"), ("cbpat", "cfpat")
# White text may lie over a shape, a frame or the page's own colour.
_PAINTED = re.compile(rb"\\(?:shp|do|background)(?![a-z])")
_SWITCHES = {"v": "hidden", "deleted": "deleted", "super": "high", "intbl": "in_table", "htmlrtf": "rtf_only"}


@dataclass
class _Group:
    story: Story
    destination: str = ""
    font: int = 0
    fallback: int = 1
    hidden: bool = False
    deleted: bool = False
    high: bool = False
    in_table: bool = False
    rtf_only: bool = False
    colours: dict[str, int] = field(default_factory=dict)  # replaced, never changed: groups share it
    data: list[bytes] = field(default_factory=list)


def read_rtf(data: bytes, part: Part) -> None:
    part.keep(rtf_body(data, part)[0])


def rtf_body(data: bytes, part: Part) -> tuple[list[Block], str]:
    """Its blocks, and any text that it hides."""
    reader = _Reader(part, wraps_html=b"\\fromhtml" in data[:200], painted=bool(_PAINTED.search(data)))
    reader.run(data)
    if reader.html is not None:
        return html_body("".join(reader.html).encode(), "utf-8", part)
    return reader.group.story.finish(), "".join(reader.unseen)


class _Reader:
    def __init__(self, part: Part, *, wraps_html: bool, painted: bool) -> None:
        self.part = part
        self.painted = painted
        self.palette: list[dict[str, int]] = [{}]
        self.group = _Group(Story())
        self.stack: list[_Group] = []
        self.html: list[str] | None = [] if wraps_html else None
        self.unseen: list[str] = []
        self.code_page = 1252
        self.fonts: dict[int, int] = {}
        self.default_font = 0
        self.pending = bytearray()  # a double-byte character arrives in two escapes
        self.half = ""
        self.skip = 0
        self.optional = False
        self.object_has_data = False
        self.shape_property = b""

    def run(self, data: bytes) -> None:
        position = 0
        while token := _TOKEN.search(data, position):
            position = token.end()
            word, number, escaped, symbol, brace, text = token.groups()
            if symbol in (b"\\", b"{", b"}"):  # may be the second byte of a character
                text = symbol
            if text or escaped:
                self._bytes(text.translate(None, b"\r\n") if text else bytes.fromhex(escaped.decode()))
                continue
            self._flush()
            self.skip = 0
            if word == b"bin":
                size = max(int(number or 0), 0)
                self._bytes(data[position : position + size].hex().encode())
                position += size
            elif brace == b"{":
                self.stack.append(self.group)
                self.group = replace(self.group)
            elif brace:
                self._close()
            elif self.group.destination != "skip":
                self._control((word or symbol).decode("latin-1"), int(number) if number else None)
        self._flush()
        if len(self.stack) > 1:
            self.part.gap("The file is cut short.")
        while self.stack:
            self._close()

    def _bytes(self, data: bytes) -> None:
        if self.group.destination in ("pict", "objdata", "sn", "sv"):
            self.group.data.append(data)
        elif self.group.destination == "colortbl":
            self.palette += [{} for _ in range(data.count(b";"))]
        elif self.group.destination in ("", "htmltag"):
            self.pending += data[self.skip :]
        self.skip = max(0, self.skip - len(data))

    def _flush(self) -> None:
        if self.pending:
            code_page = self.fonts.get(self.group.font, self.code_page)
            charset = "mac-roman" if code_page == 10000 else charset_for(code_page) or "cp1252"
            self._write(self.pending.decode(charset, "replace"))
            self.pending.clear()

    def _write(self, text: str) -> None:
        group = self.group
        if group.destination not in ("", "htmltag"):
            return
        if self.html is not None:
            self.html += [text] if group.destination or not group.rtf_only else []
        elif group.hidden or group.deleted or (text.strip() and self._white_on_white()):
            self.unseen.append(text)
        else:
            group.story.write(raised(text) if group.high and text.isdecimal() else text)

    def _white_on_white(self) -> bool:
        group = self.group
        used = {use: self.palette[n] for use, n in group.colours.items() if 0 <= n < len(self.palette)}
        if used.get("cf") != _WHITE or self.painted or group.in_table:
            return False
        return all(colour in ({}, _WHITE) for colour in used.values())

    def _control(self, word: str, number: int | None) -> None:
        group = self.group
        optional, self.optional = self.optional, word == "*"
        if word in ("object", "objdata"):
            self.object_has_data = word == "objdata"
        if word == "result":  # an object's preview, which is all there is of a linked one
            group.destination = "skip" if self.object_has_data else group.destination
        elif word in _ASIDES and self.html is None:
            self.group = _Group(Story(_ASIDES[word]), font=group.font, fallback=group.fallback)
            self.group.deleted = group.deleted
        elif word in ("pict", "objdata", "sn", "sv", "fonttbl", "colortbl", "htmltag", "upr"):
            group.destination, group.data = word, []
        elif word == "ud":
            group.destination = ""
        elif word in _SKIPPED or (optional and word not in _OPTIONAL_BUT_READ):
            group.destination = "skip"
        elif word in _CHARACTERS:
            self._write(_CHARACTERS[word])
        elif word in _SWITCHES:
            setattr(group, _SWITCHES[word], number != 0)
        elif word in ("par", "line", "sect", "page", "column", "cell", "row", "\n", "\r"):
            self._break(word)
        elif word == "plain":
            group.hidden = group.deleted = group.high = False
            group.font = self.default_font
            group.colours = {use: n for use, n in group.colours.items() if use in _PARAGRAPH_COLOURS}
        elif word == "pard":
            group.in_table = False
            group.colours = {use: n for use, n in group.colours.items() if use in _CHARACTER_COLOURS}
        elif word == "nosupersub":
            group.high = False
        elif word in _CODE_PAGE_WORDS:
            self.code_page = _CODE_PAGE_WORDS[word]
        elif number is not None:
            self._setting(word, number)

    def _setting(self, word: str, number: int) -> None:
        if word == "u":
            character = self.half + chr(number % 0x10000)
            self.half = character[-1] if "\ud800" <= character[-1] < "\udc00" else ""
            self._write("" if self.half else join_halves(character))
            self.skip = self.group.fallback
        elif word in _CHARACTER_COLOURS or word in _PARAGRAPH_COLOURS:
            self.group.colours = self.group.colours | {word: number}
        elif word in _WHITE and self.group.destination == "colortbl":
            self.palette[-1][word] = number
        elif word == "uc":
            self.group.fallback = number
        elif word in ("f", "deff"):
            self.group.font = number
            self.default_font = number if word == "deff" else self.default_font
        elif word == "ansicpg":
            self.code_page = number
        elif word == "cpg":
            self.fonts[self.group.font] = number
        elif word == "fcharset" and number in _FONT_CODE_PAGES:
            self.fonts[self.group.font] = _FONT_CODE_PAGES[number]

    def _break(self, word: str) -> None:
        group = self.group
        if self.html is not None:
            self._write("\n")
        elif group.destination:
            return
        elif word == "cell":
            group.story.end_cell()
        elif word == "row":
            group.story.end_row()
        elif word == "line":
            group.story.flow.line_break()
        elif not (group.deleted or group.hidden):
            group.story.end_paragraph(in_table=group.in_table)

    def _close(self) -> None:
        if not self.stack:
            return
        closed, self.group = self.group, self.stack.pop()
        story = self.group.story
        if closed.story is not story and not closed.deleted:
            story.add_aside(closed.story)
        if closed.data is self.group.data or closed.deleted or closed.hidden:
            return
        content = b"".join(closed.data)
        if closed.destination == "sn":
            self.shape_property = content.strip()
        elif closed.destination == "sv" and self.shape_property in (b"wzDescription", b"gtextUNICODE"):
            story.flow.alt_text(content.decode("cp1252", "replace"))
        elif closed.destination in ("pict", "objdata"):
            with self.part.guarded("A picture or object in it"):
                digits = re.sub(rb"[^0-9a-fA-F]", b"", content)
                self._embedded(closed.destination, bytes.fromhex(digits[: len(digits) // 2 * 2].decode()))

    def _embedded(self, kind: str, content: bytes) -> None:
        if kind == "pict":
            self.group.story.aside.extend(picture_text(content, self.part))
        # An object starts with its version, its form, its class and two empty names.
        elif header := re.match(rb".{4}\x02\0\0\0.{4}([^\0]*)\0{9}(.{4})", content, re.DOTALL):
            native = content[header.end() :][: int.from_bytes(header[2], "little")]
            reader = read_native if header[1] == b"Package" else read_part
            reader(native, self.part.child("embedded object"))
