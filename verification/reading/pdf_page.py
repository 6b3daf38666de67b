"""One PDF page as a reader sees it: hidden words left out, and pictures of text read by OCR."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from verification.evidence import PlaceKind
from verification.reading.flow import Block, Flow, Tag
from verification.reading.layout import Piece, Row, arrange
from verification.reading.part import TYPE_IT, Part
from verification.reading.pdf_marks import UNMAPPED, Box, Marks, Rule, Word, pieces_of
from verification.reading.reflow import Page, reflow

if TYPE_CHECKING:
    from PIL.Image import Image

_SMALLEST_PICTURE = 4000  # square points; a smaller one is a logo
_HOLED = re.compile(rf"{UNMAPPED}[a-z\d{UNMAPPED}]|[a-z\d]{UNMAPPED}")
_MOST_MENDED = 200
_OCR_SIDE = 2000
_LETTERS_IN_OUTLINE = 60


@dataclass
class PageReader:
    part: Part
    number: int
    width: float
    height: float
    draw: Callable[[float], "Image"]
    pictures_seen: set[object]

    def read(self, marks: Marks, fields: list[Piece], *, has_layers: bool) -> Page:
        words = self._visible(marks, has_layers)
        if _is_garbled(words) or not (words or fields):
            drawn = words or marks.pictures or marks.outlines
            return self.by_ocr(garbled=bool(words)) if drawn else Page([], self.height)
        covered = any(p.words_before > len(words) / 2 and self._fills_page(p.box) for p in marks.pictures)
        is_scan = covered or sum(word.invisible for word in words) * 2 > len(words)
        self._mend(words)
        legible = [word for word in words if word.text.strip(UNMAPPED)]
        page = Page(self._rows(legible, fields, sorted(marks.rules)), self.height, self._tags(ocr=is_scan))
        if not is_scan and (unread := self._unread(marks, words)):
            page.asides += self._picture_text(unread, legible)
        return page

    def by_ocr(self, *, garbled: bool = False) -> Page:
        from verification.reading.ocr import recognise

        picture = self.draw(_OCR_SIDE / max(self.width, self.height))
        pieces = recognise(picture, self.part, f"Page {self.number}", scan=True)
        if garbled and not pieces:
            self.part.gap(f"Page {self.number} is set in a font whose letters could not be read.")
        scale = self.height / picture.height
        for piece in pieces:
            piece.left, piece.right = piece.left * scale, piece.right * scale
            piece.base, piece.size = piece.base * scale, piece.size * scale
        return Page(arrange(pieces), self.height, self._tags(ocr=True))

    def _mend(self, words: list[Word]) -> None:
        """Fonts often leave a ligature or their figures unmapped. Look at those words to fill them in."""
        holed = [word for word in words if _HOLED.search(word.text) and word.turn == 0]
        if not holed:
            return
        from verification.reading.ocr import read_word

        picture = self.draw(3)
        for word in holed[:_MOST_MENDED]:
            seen = read_word(picture.crop(self._pixels(word.box, picture, 3))).replace(" ", "")
            if re.fullmatch(".{1,3}".join(map(re.escape, word.text.split(UNMAPPED, 12))), seen):
                word.text = seen
        if any(re.search(rf"\w{UNMAPPED}+[a-z\d]", word.text) for word in holed):
            self.part.gap(f"Some words on page {self.number} have letters that could not be read.", TYPE_IT)

    def _tags(self, *, ocr: bool) -> tuple[Tag, ...]:
        page = Tag(PlaceKind.PAGE, f"Page {self.number}", number=self.number)
        return (page, Tag(PlaceKind.OCR)) if ocr else (page,)

    def _fills_page(self, box: Box) -> bool:
        return _area(box) > 0.7 * self.width * self.height

    def _visible(self, marks: Marks, has_layers: bool) -> list[Word]:
        bands = defaultdict(list)
        middles = [
            ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2) for box in (word.box for word in marks.words)
        ]
        on_page = [n for n, (x, y) in enumerate(middles) if 0 <= x <= self.width and 0 <= y <= self.height]
        for number in on_page:
            bands[int(middles[number][1] // 20)].append(number)

        def inside(box: Box) -> Iterable[int]:
            for band in range(int(max(box[1], 0) // 20), int(min(box[3], self.height) // 20) + 1):
                for number in bands.get(band, ()):
                    if box[0] <= middles[number][0] <= box[2] and box[1] <= middles[number][1] <= box[3]:
                        yield number

        doubtful = {n for n in on_page if has_layers or (marks.words[n].lightness or 0) > 0.9}
        for fill in marks.fills:
            dark = fill.lightness is not None and fill.lightness < 0.15
            doubtful.update(number for number in inside(fill.box) if dark or number < fill.words_before)
        # Invisible words over a picture are a scan's OCR layer; over a small one, or none, they are hidden.
        scans = (
            marks.pictures if sum(_area(p.box) for p in marks.pictures) > self.width * self.height / 5 else []
        )
        layer = (
            {n for scan in scans for n in inside(scan.box)}
            if any(w.invisible for w in marks.words)
            else set()
        )
        picture = self.draw(2).convert("L") if doubtful else None
        return [
            word
            for number, word in ((number, marks.words[number]) for number in on_page)
            if (number in layer if word.invisible else word.size > min(1.5, self.height / 500))
            and (word.invisible or number not in doubtful or not picture or self._shows(word, picture))
        ]

    def _shows(self, word: Word, picture: "Image") -> bool:
        patch = picture.crop(self._pixels(word.box, picture, 0))
        shades = patch.histogram()
        used = [shade for shade, count in enumerate(shades) if count]
        if not used or used[-1] - used[0] < 16:
            return not used
        # White words laid over black ones have contrast too, but on white ground.
        white = (word.lightness or 0) > 0.97 and any(map(str.isalnum, word.text))
        return not (white and sum(shades[245:]) > 0.65 * sum(shades) and word.size < 16)

    def _pixels(self, box: Box, picture: "Image", margin: int) -> tuple[int, int, int, int]:
        scale = picture.width / self.width
        left, right = (min(max(round(x * scale), 0), picture.width) for x in sorted((box[0], box[2])))
        top, bottom = (
            min(max(round((self.height - y) * scale), 0), picture.height) for y in (box[3], box[1])
        )
        return left - margin, top - margin, right + margin, bottom + margin

    def _rows(self, words: list[Word], fields: list[Piece], rules: list[Rule]) -> list[Row]:
        rows: list[Row] = []
        for turn, _ in Counter(word.turn for word in words).most_common() or [(0, 0)]:
            offset = (self.height, 0, 0, self.width)[turn]
            pieces = pieces_of([word for word in words if word.turn == turn], offset, () if turn else rules)
            for piece in pieces:  # a lone unmapped glyph is a bullet or an ornament
                piece.text = (
                    re.sub(f"^{UNMAPPED}+(?=\\W|[A-Z])|{UNMAPPED}{{3,}}", "", piece.text).strip() or "•"
                )
            rows += arrange(pieces if rows else _with_fields(pieces, fields))
        return rows

    def _unread(self, marks: Marks, words: list[Word]) -> list[Box]:
        fresh = [
            p for p in marks.pictures if p.identity is None or (p.identity, p.box) not in self.pictures_seen
        ]
        self.pictures_seen.update((picture.identity, picture.box) for picture in fresh)
        boxes = [picture.box for picture in fresh if picture.box[2] - picture.box[0] > 100]
        boxes = boxes if sum(map(_area, boxes)) > _SMALLEST_PICTURE else []
        boxes += [word.box for word in words if UNMAPPED * 3 in word.text]
        if len(marks.outlines) > max(_LETTERS_IN_OUTLINE, 2 * len(words)):
            boxes += marks.outlines
        return boxes

    def _picture_text(self, boxes: list[Box], words: list[Word]) -> list[Block]:
        """OCR what the page shows within the boxes, once the words already read are painted out."""
        from verification.reading.ocr import may_hold_text, recognise

        picture = self.draw(_OCR_SIDE / max(self.width, self.height))
        for word in words:
            left, top, right, bottom = self._pixels(word.box, picture, 2)
            ground = picture.getpixel(
                (min(max(left, 0), picture.width - 1), min(max(top, 0), picture.height - 1))
            )
            picture.paste(ground, (left, top, right, bottom))  # type: ignore[arg-type]
        lefts, bottoms, rights, tops = zip(*boxes, strict=True)
        around = (min(lefts), min(bottoms), max(rights), max(tops))
        picture = picture.crop(self._pixels(around, picture, 0))
        if min(picture.size) < 14 or not may_hold_text(picture):
            return []
        is_scan = _area(around) > self.width * self.height / 2 and len(words) < 40
        pieces = recognise(picture, self.part, f"A picture on page {self.number}", scan=is_scan)
        flow = Flow()
        flow.extend(reflow([Page(arrange(pieces), 0)]), *self._tags(ocr=True))
        return flow.blocks


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _is_garbled(words: list[Word]) -> bool:
    """A font with no map to Unicode gives no letters, or the wrong ones."""
    text = "".join(word.text for word in words if len(word.text) > 1)
    lost = sum(
        UNMAPPED in word.text[1:] or (UNMAPPED in word.text and word.text[1:2].islower()) for word in words
    )
    odd = len(re.findall(r"[!#$%&*+<=>@\\^`{|}~\x80-\xbf]", text))
    only_unmapped = bool(words) and not any(word.text.strip(UNMAPPED) for word in words)
    return only_unmapped or lost > len(words) * 0.15 or (len(text) > 60 and odd > len(text) / 4)


def _with_fields(pieces: list[Piece], fields: list[Piece]) -> list[Piece]:
    """Put each form value after its label: the text to its left, or else the nearest."""
    after = defaultdict(list)
    for field in fields:

        def distance(label: Piece, field: Piece = field) -> float:
            beside = label.left < field.left and abs(label.base - field.base) < field.size
            across = max(field.left - label.right, label.left - field.right, 0)
            return across / (4 if beside else 1) + (0 if beside else 3 * abs(label.base - field.base))

        label = min(pieces, key=distance, default=None)
        if label and abs(label.base - field.base) < field.size:
            field.base = label.base
        after[id(label)].append(field)
    return [found for piece in [*pieces, None] for found in (piece, *after[id(piece)]) if found]
