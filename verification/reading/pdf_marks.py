"""What one PDF page draws: its words with their positions and ink, its pictures and its boxes."""

import math
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from pdfminer.pdfdevice import PDFTextDevice
from pdfminer.pdffont import PDFFont, PDFType3Font, PDFUnicodeNotDefined
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdftypes import dict_value
from pdfminer.psparser import literal_name
from pdfminer.utils import Matrix, apply_matrix_pt, apply_matrix_rect

from verification.reading.flow import raised
from verification.reading.layout import NUMBER, Piece

Box = tuple[float, float, float, float]  # left, bottom, right, top

Rule = tuple[float, float, float]  # an upright line: across, bottom, top

UNMAPPED = "\ufffd"
_NO_LETTER = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff]")
_ACCENTS = {
    "´": "\u0301",
    "`": "\u0300",
    "¨": "\u0308",
    "ˆ": "\u0302",
    "˜": "\u0303",
    "¸": "\u0327",
    "ˇ": "\u030c",
}
_RIGHT_TO_LEFT = re.compile("[\u0590-\u06ff\ufb1d-\ufdff\ufe70-\ufefc]")


@dataclass(slots=True)
class Word:
    """Placed along its own direction of writing, so that turned text lays out like any other."""

    text: str
    left: float
    right: float
    base: float
    size: float
    turn: int  # quarter turns anticlockwise
    bold: bool
    lightness: float | None  # 0 is black; None if it cannot be known
    invisible: bool
    spaced: bool  # from the word before

    @property
    def box(self) -> Box:
        left, right, top, bottom = (
            self.left,
            self.right,
            self.base - 0.8 * self.size,
            self.base + 0.2 * self.size,
        )
        return (
            (left, -bottom, right, -top),
            (top, left, bottom, right),
            (-right, top, -left, bottom),
            (-bottom, -right, -top, -left),
        )[self.turn]


@dataclass(frozen=True, slots=True)
class Paint:
    box: Box
    words_before: int
    lightness: float | None = None
    identity: object = None


class Marks(PDFTextDevice):
    def __init__(self, resources: PDFResourceManager) -> None:
        super().__init__(resources)
        self.words: list[Word] = []
        self.pictures: list[Paint] = []
        self.fills: list[Paint] = []
        self.outlines: list[Box] = []  # filled curves, which may be letters
        self.rules: list[Rule] = []
        self.clear = False
        self._spaced = True
        self._last = ("", 0.0)
        self._has_widths: dict[int, bool] = {}
        self._font_sizes: dict[int, float] = {}

    def render_string(self, textstate: Any, seq: Any, ncs: Any, graphicstate: Any) -> None:
        self._invisible = textstate.render in (3, 7) or (self.clear and textstate.render == 0)
        self._lightness = _lightness(ncs, graphicstate.ncolor) if textstate.render == 0 else None
        self._tracking = textstate.charspace
        self._bold = "bold" in str(getattr(textstate.font, "fontname", "")).lower()
        super().render_string(textstate, seq, ncs, graphicstate)

    def render_char(
        self, matrix: Matrix, font: PDFFont, fontsize: float, scaling: float, rise: float, cid: int, *_: Any
    ) -> float:
        try:
            text = _NO_LETTER.sub(UNMAPPED, font.to_unichr(cid))
        except PDFUnicodeNotDefined:
            text = UNMAPPED
        advance = (font.char_width(cid) or self._stand_in_width(font)) * fontsize * scaling
        if not text or text.isspace():
            self._spaced = self._spaced or (bool(text) and advance != 0)
            return advance
        a, b, c, d, x, y = matrix
        size = abs(fontsize) * math.hypot(c, d) * self._em(font)
        x, y = x + rise * c, y + rise * d
        if font.is_vertical():
            a, b = c, d
        if advance < 0:
            a, b = -a, -b
        turn = (0 if a >= 0 else 2) if abs(a) >= abs(b) else (1 if b > 0 else 3)
        left, base = ((x, -y), (y, x), (-x, y), (-y, -x))[turn]
        scale = math.hypot(a, b)
        width = abs(advance) * scale + min(self._tracking * scale, 0.3 * size)
        self._add(text, left, left + width, base, size or 1, turn)
        return advance

    def _stand_in_width(self, font: PDFFont) -> float:
        """A font that states no widths would put all its letters on one spot."""
        if id(font) not in self._has_widths:
            self._has_widths[id(font)] = any(font.widths.values())
        return 0 if self._has_widths[id(font)] else 0.5

    def _em(self, font: PDFFont) -> float:
        """A Type 3 font may be drawn at any scale, which only its widths give away."""
        if not isinstance(font, PDFType3Font):
            return 1
        if id(font) not in self._font_sizes:
            widths = [width for width in font.widths.values() if width] or [0]
            self._font_sizes[id(font)] = abs(1.9 * fmean(widths) * font.hscale) or 1
        return self._font_sizes[id(font)]

    def _add(self, text: str, left: float, right: float, base: float, size: float, turn: int) -> None:
        word = self.words[-1] if self.words else None
        last, self._last = self._last, (text, left)
        spaced, self._spaced = self._spaced, False
        if word and word.turn == turn:
            level = abs(base - word.base) < 0.2 * size
            if level and text == last[0] and abs(left - last[1]) < 0.1 * size < right - left:
                return  # struck twice, to look bold
            gap = (left - word.right) / size
            spaced = (spaced and gap > 0.03) or not -1 < gap < 0.14
            same_ink = word.invisible == self._invisible and word.lightness == self._lightness
            if level and not spaced and same_ink:
                if gap < -0.1 and last[0] in _ACCENTS:
                    word.text = word.text[:-1] + unicodedata.normalize("NFC", text + _ACCENTS[last[0]])
                else:
                    word.text += text
                word.right = max(word.right, right)
                word.size = max(word.size, size)
                return
        self.words.append(
            Word(text, left, right, base, size, turn, self._bold, self._lightness, self._invisible, spaced)
        )

    def paint_path(
        self, graphicstate: Any, stroke: bool, fill: bool, evenodd: bool, path: Sequence[Any]
    ) -> None:
        steps = [step for step in path if len(step) > 2]
        if not steps or not self.ctm:
            return
        points = [apply_matrix_pt(self.ctm, step[-2:]) for step in steps]
        if stroke or _is_thin(points):
            for (x, y), (next_x, next_y), step in zip(points, points[1:], steps[1:], strict=False):
                if step[0] == "l" and abs(x - next_x) < 0.5 and abs(y - next_y) > 6:
                    self.rules.append((x, min(y, next_y), max(y, next_y)))
        if not fill:
            return
        xs, ys = zip(*points, strict=True)
        box = (min(xs), min(ys), max(xs), max(ys))
        if len(path) > 7:
            self.outlines += [box] * sum(step[0] == "m" for step in path)
        if box[2] - box[0] > 5 and box[3] - box[1] > 5:
            self.fills.append(Paint(box, len(self.words), _lightness(graphicstate.ncs, graphicstate.ncolor)))

    def render_image(self, name: str, stream: Any) -> None:
        if self.ctm:
            box = apply_matrix_rect(self.ctm, (0, 0, 1, 1))
            self.pictures.append(Paint(box, len(self.words), identity=stream.objid))


class Interpreter(PDFPageInterpreter):
    """Also follows transparency, which pdfminer ignores."""

    device: Marks

    def do_gs(self, name: Any) -> None:
        states = dict_value(dict_value(self.resources or {}).get("ExtGState", {}))
        alpha = dict_value(states.get(literal_name(name), {})).get("ca")
        if isinstance(alpha, int | float):
            self.device.clear = alpha < 0.02

    def get_current_state(self) -> Any:
        return super().get_current_state(), self.device.clear

    def set_current_state(self, state: Any) -> None:
        super().set_current_state(state[0])
        self.device.clear = state[1]

    def do_Do(self, xobjid_arg: Any) -> None:
        clear = self.device.clear
        super().do_Do(xobjid_arg)
        self.device.clear = clear
        self.device.set_ctm(self.ctm)


def _is_thin(points: Sequence[tuple[float, float]]) -> bool:
    return max(points)[0] - min(points)[0] < 2.5


def _lightness(space: Any, colour: Any) -> float | None:
    parts = colour if isinstance(colour, tuple | list) else (0 if colour is None else colour,)
    plain = getattr(space, "name", "DeviceGray") not in ("Separation", "DeviceN", "Indexed", "Pattern", "Lab")
    if not plain or not parts or not all(isinstance(part, int | float) for part in parts):
        return None
    return (1 - fmean(parts[:3])) * (1 - parts[3]) if len(parts) == 4 else fmean(parts)


def pieces_of(words: Sequence[Word], offset: float, rules: Sequence[Rule] = ()) -> list[Piece]:
    """Runs of words, cut at each gap wide enough to part two cells. `offset` makes the top of the page 0."""
    pieces: list[Piece] = []
    seen = set()
    last = None
    for word in words:
        spot = (word.text, round(word.left / 3), round(word.base / 3))
        if spot in seen and len(word.text) > 1:  # a shadow
            continue
        seen.add(spot)
        piece = Piece(word.text, word.left, word.right, word.base + offset, word.size, word.bold)
        if last and rules:
            between = rules[bisect_left(rules, (last.right - 0.5,)) : bisect_left(rules, (word.left + 0.5,))]
            piece.ruled_off = word.spaced and any(
                low < word.size / 3 - word.base < high for _, low, high in between
            )
        if not last or piece.ruled_off or not _extend(pieces[-1], piece, last, spaced=word.spaced):
            pieces.append(piece)
        last = word
    for piece in pieces:
        if len(_RIGHT_TO_LEFT.findall(piece.text)) * 2 > len(piece.text):
            piece.text = re.sub(
                r"[0-9A-Za-z][0-9A-Za-z.,:/%-]*", lambda run: run.group()[::-1], piece.text[::-1]
            )
    return pieces


def _extend(line: Piece, word: Piece, last: Word, *, spaced: bool) -> bool:
    size = max(min(line.size, 2 * word.size), word.size)
    gap = (word.left - line.right) / size
    figures = NUMBER.fullmatch(last.text) and NUMBER.fullmatch(word.text) and not last.text.endswith(",")
    widest = 0.62 if figures else 0.95
    if len(line.text) == 1 and line.size > 1.8 * word.size and -0.5 < gap < 1 and word.base <= line.base:
        line.base, line.size = word.base, word.size  # a dropped capital
        spaced = line.text in "AI" and spaced and gap > 0.6
    elif not line.level_with(word) or not -1 < gap < widest:
        return False
    text = word.text
    if text.isdecimal() and word.size < 0.85 * line.size and line.base - word.base > 0.2 * line.size:
        line.text += raised(text)
    else:
        if line.text.isdecimal() and line.size < 0.85 * word.size and word.base - line.base > 0.2 * word.size:
            line.text, spaced = raised(line.text).strip(), True
        if len(text) > len(line.text) or (len(text) > 2 and word.size > line.size):
            line.base, line.size = word.base, word.size
        line.text += f" {text}" if spaced else text
    line.right = max(line.right, word.right)
    line.bold = line.bold and word.bold
    return True
