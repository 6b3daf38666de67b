"""Draws one page of a PDF, which may be inside an email or an archive, with a passage highlighted.

It runs in a process of its own, under a time and memory cap and without the Desk's keys: the file is a
stranger's, and PDFium is not thread-safe.
"""

import contextlib
import json
import subprocess
import sys
import threading
from dataclasses import asdict, dataclass

from verification.reading import find_pdf
from verification.reading.capped import bare_environment
from verification.reading.child import cap_memory

_SECONDS = 30
_LONGER_SIDE = 1400  # pixels
_at_once = threading.Semaphore(2)


@dataclass(frozen=True)
class Wanted:
    source_name: str
    content_type: str
    document: str  # its path inside the source
    page: int  # from 1
    passage: str


def draw_apart(source: bytes, wanted: Wanted) -> bytes:
    """A PNG, or nothing if that document is not a PDF with such a page."""
    request = json.dumps(asdict(wanted)).encode() + b"\n" + source
    with _at_once, contextlib.suppress(subprocess.SubprocessError):
        command = [sys.executable, "-P", "-m", __name__]
        done = subprocess.run(
            command, input=request, env=bare_environment(), capture_output=True, timeout=_SECONDS, check=True
        )
        return done.stdout
    return b""


def _draw(pdf: bytes, wanted: Wanted) -> None:
    import pypdfium2
    from PIL import ImageDraw

    page = pypdfium2.PdfDocument(pdf)[wanted.page - 1]
    bitmap = page.render(scale=_LONGER_SIDE / max(page.get_size()))
    picture = bitmap.to_pil().convert("RGB")
    pen, to_pixels = ImageDraw.Draw(picture, "RGBA"), bitmap.get_posconv(page).to_bitmap
    text = page.get_textpage()
    passage = " ".join(wanted.passage.replace(" | ", " ").split())
    if passage and (found := text.search(passage).get_next()):
        for index in range(text.count_rects(*found)):
            left, bottom, right, top = text.get_rect(index)
            xs, ys = zip(to_pixels(left - 1, bottom - 2), to_pixels(right + 1, top + 2), strict=True)
            pen.rectangle((min(xs), min(ys), max(xs), max(ys)), fill=(255, 200, 0, 90))
    picture.save(sys.stdout.buffer, "PNG")


def main() -> None:
    cap_memory()
    wanted = Wanted(**json.loads(sys.stdin.buffer.readline()))
    source = sys.stdin.buffer.read()
    if pdf := find_pdf(source, wanted.source_name, wanted.document, content_type=wanted.content_type):
        _draw(pdf, wanted)


if __name__ == "__main__":
    main()
