"""Pictures: a flyer or a screenshot is read by OCR; a logo or a photograph is passed over."""

import hashlib
import io
import warnings
from contextlib import suppress

from verification.evidence import PlaceKind
from verification.reading import limits
from verification.reading.flow import Block, Tag
from verification.reading.metafiles import is_metafile, metafile_contents
from verification.reading.part import Part, Unreadable

_ICON_BYTES = 1000
_SMALLEST = (100, 14)  # pixels; below this it is an icon or a rule


def read_picture(data: bytes, part: Part) -> None:
    part.keep(picture_text(data, part))


def picture_text(data: bytes, part: Part) -> list[Block]:
    key = hashlib.sha256(data).digest()
    if key not in part.findings.pictures:
        part.findings.pictures[key] = []
        # A damaged file this small was an icon.
        with part.guarded("A picture") if len(data) > _ICON_BYTES else suppress(Exception):
            part.findings.pictures[key] = _read(data, part)
    return part.findings.pictures[key]


def _read(data: bytes, part: Part) -> list[Block]:
    from PIL import Image, ImageOps, UnidentifiedImageError

    if is_metafile(data):
        drawn, bitmaps = metafile_contents(data)
        return drawn + [block for bitmap in bitmaps for block in picture_text(bitmap, part)]
    if data.lstrip().startswith((b"<?xml", b"<svg")):
        from verification.reading.xml_text import xml_blocks

        return xml_blocks(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            formats = ("PNG", "JPEG", "GIF", "TIFF", "BMP", "DIB", "WEBP", "AVIF", "JPEG2000", "ICO")
            file = Image.open(io.BytesIO(data), formats=formats)
    except UnidentifiedImageError:
        raise Unreadable(
            "A picture is in a format that OCR cannot open.", "Save it as PNG or JPEG."
        ) from None
    if max(file.size) < _SMALLEST[0] or min(file.size) < _SMALLEST[1]:
        return []

    from verification.reading.layout import arrange
    from verification.reading.ocr import may_hold_text, recognise
    from verification.reading.reflow import Page, reflow

    pages = []
    count = getattr(file, "n_frames", 1) if file.format == "TIFF" else 1  # a fax; other frames only animate
    for number in range(1, min(count, limits.MAX_PAGES) + 1):
        file.seek(number - 1)
        if file.width * file.height > limits.MAX_PIXELS:
            raise Unreadable(f"A picture has more than {limits.MAX_PIXELS:,} pixels.", "Save a smaller copy.")
        picture = ImageOps.exif_transpose(file)
        if picture.has_transparency_data:
            picture = picture.convert("RGBA")
            # Light lettering on a clear ground is meant for a dark one.
            light = sum(picture.resize((1, 1)).getpixel((0, 0))[:3]) > 720  # type: ignore[index]
            picture = Image.alpha_composite(
                Image.new("RGBA", picture.size, "gray" if light else "white"), picture
            )
        if may_hold_text(picture):
            pieces = recognise(picture, part, f"Page {number}" if count > 1 else "A picture", scan=count > 1)
            page = (Tag(PlaceKind.PAGE, f"Page {number}", number=number),) if count > 1 else ()
            pages.append(
                Page(arrange(pieces), picture.height if count > 1 else 0, (*page, Tag(PlaceKind.OCR)))
            )
    return reflow(pages)
