"""Text in pictures, read on the CPU by models that are installed with the project."""

import time
from functools import cache
from itertools import pairwise
from math import ceil
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from PIL import Image, ImageOps, ImageStat

from verification.reading import limits
from verification.reading.layout import Piece, line_by_line
from verification.reading.part import TYPE_IT, Part

_LEGIBLE = 0.8
_SURE = 0.92
_LONGEST_SIDE = 2400
_PADDING = 16
_STRIP_OVERLAP = 100
_EDGE_CONTRAST = 50
_POSTER_PIXELS = 200_000


def may_hold_text(picture: Image.Image) -> bool:
    """A line of text crosses many sharp edges. Most logos and photographs fail this, and skip OCR."""
    grey = picture.convert("L")
    grey.thumbnail((_LONGEST_SIDE, 4 * _LONGEST_SIDE))
    pixels = np.asarray(grey, dtype=np.int16)

    def busy_lines(lines: np.ndarray, edges: int) -> int:
        steep = np.abs(lines[:, 2:] - lines[:, :-2]) > _EDGE_CONTRAST
        return int(((steep[:, 1:] & ~steep[:, :-1]).sum(axis=1) >= edges).sum())

    if picture.width * picture.height >= _POSTER_PIXELS:
        return max(busy_lines(pixels, 12), busy_lines(pixels.T, 12)) >= 6
    return max(busy_lines(pixels, 28), busy_lines(pixels.T, 28)) >= 3 or busy_lines(pixels, 14) >= 50


def recognise(picture: Image.Image, part: Part, where: str, *, scan: bool = False) -> list[Piece]:
    """The picture's lines from top to bottom, in pixels. Text that is there but illegible is a gap."""
    if time.monotonic() - part.findings.started > limits.OCR_SECONDS:
        part.gap(
            f"{where} was not searched for text: the source has more pictures than OCR had time for.",
            "Split it, or add the pages that the article uses as a source of their own.",
        )
        return []
    lines = _upright_lines(picture.convert("RGB"))
    # A photograph has stray signs and shapes like letters; only what looks like writing counts as lost.
    sure = _SURE if scan else _LEGIBLE
    lost = [piece for piece, score in lines if score < sure and piece.right - piece.left > 6 * piece.size]

    kept = [
        piece for piece, score in lines if score >= (0.6 if len(piece.text) > 5 else _LEGIBLE) and piece.text
    ]
    if len(lost) >= (1 if scan else max(3, len(lines) // 4)) or (scan and len(lines) > 2 * len(kept)):
        part.gap(f"{where} has text that OCR could not make out.", TYPE_IT)
    if not kept or (not scan and sum(len(piece.text) for piece in kept) < 4):
        return []
    usual = median(piece.size for piece in kept)
    for piece in kept:  # a box's height varies with the letters in it
        piece.size = usual if 0.7 < piece.size / usual < 1.4 else piece.size
    return [piece for line in line_by_line(kept) for piece in line]


def _upright_lines(picture: Image.Image) -> list[tuple[Piece, float]]:
    def legible(lines: list[tuple[Piece, float]]) -> int:
        return sum(len(p.text) for p, score in lines if score > 0.9 and p.right - p.left > p.size)

    lines = _lines(picture)
    upended = sum(piece.size > 3 * (piece.right - piece.left) for piece, _ in lines) * 2 > len(lines)
    garbled = len(lines) > 1 and legible(lines) * 2 <= sum(len(piece.text) for piece, _ in lines)
    angles = (90, 270) if upended else (180,) if garbled else ()
    return max([lines, *(_lines(picture.rotate(angle, expand=True)) for angle in angles)], key=legible)


def _lines(picture: Image.Image) -> list[tuple[Piece, float]]:
    """A long screenshot is read in strips, since shrinking it whole would blur its text."""
    height = picture.height if picture.height < 2 * picture.width else max(picture.width * 3 // 2, 1200)
    lines = []
    for top in range(0, picture.height, height):
        start = max(0, top - _STRIP_OVERLAP)
        strip = picture.crop((0, start, picture.width, min(picture.height, top + height + _STRIP_OVERLAP)))
        found = _find_and_read(strip)
        # Take out the slant of a crooked scan, so that a row's cells lie level.
        runs = [box[1] - box[0] for box, _, _ in found]
        slant = float(median([rise / run for run, rise in runs if run > 150] or [0]))
        for box, text, score in found:
            x, y = (float(middle) for middle in box.mean(axis=0))
            size = max(float(np.linalg.norm(box[3] - box[0])) * 0.75, 1)
            (left, upper), (right, lower) = box.min(axis=0).tolist(), box.max(axis=0).tolist()
            if top <= y + start < top + height:
                spaced = _with_lost_spaces(text.strip(), strip.crop((left, upper, right, lower)))
                # In a script that it lacks, the model is sure of the few marks that it knows.
                skipped = len(spaced.replace(" ", "")) < (right - left) / size * 0.4
                piece = Piece(spaced, left, right, start + y - slant * x + size / 3, size)
                lines.append((piece, 0 if skipped else score))
    return lines


def _find_and_read(picture: Image.Image) -> list[tuple[np.ndarray, str, float]]:
    """The two steps apart, since the library's own call drops the lines that it could not read."""
    from rapidocr.main import RapidOCRError

    # A few lines on a large empty page go undetected, so look only where there is ink.
    grey = picture.convert("L")
    ground = ImageStat.Stat(grey).median[0]
    inked = grey.point(lambda shade: abs(shade - ground) > _EDGE_CONTRAST / 2).getbbox()
    if not inked:
        return []
    corner = (max(inked[0] - _PADDING, 0), max(inked[1] - _PADDING, 0))
    picture = picture.crop(
        (*corner, min(inked[2] + _PADDING, grey.width), min(inked[3] + _PADDING, grey.height))
    )
    scale = min(1, _LONGEST_SIDE / max(picture.size))
    smaller = (
        picture.resize((ceil(picture.width * scale), ceil(picture.height * scale))) if scale < 1 else picture
    )
    padded = ImageOps.expand(smaller, _PADDING, smaller.getpixel((0, 0)))  # type: ignore[arg-type]
    try:
        crops, detected = _engine().detect_and_crop(np.asarray(padded), {})
    except RapidOCRError:  # it found none
        return []
    read = _engine().recognize_txt(crops)
    return list(zip((detected.boxes - _PADDING) / scale + corner, read.txts, read.scores, strict=True))


def _with_lost_spaces(text: str, line: Image.Image) -> str:
    """The model drops wide spaces, as in typewriting. Read such a line again, a word at a time."""
    shades = np.asarray(line.convert("L"), dtype=np.int16)
    inked = np.flatnonzero((np.abs(shades - np.median(shades)) > _EDGE_CONTRAST).any(axis=0))
    cuts = [int(a + b) // 2 for a, b in pairwise(inked) if b - a > 0.4 * line.height]
    if not text or len(cuts) <= text.count(" "):
        return text
    again = " ".join(
        read_word(line.crop((a, 0, b, line.height))) for a, b in pairwise([0, *cuts, line.width])
    )
    return again if again.replace(" ", "") == text.replace(" ", "") else text


def read_word(picture: Image.Image) -> str:
    found = _engine().recognize_txt([np.asarray(picture)])
    return found.txts[0].strip() if found.scores[0] > 0.5 else ""


@cache
def _engine() -> Any:
    import rapidocr

    # Naming the bundled files keeps the library from ever downloading others.
    models = Path(rapidocr.__file__).parent / "models"
    return rapidocr.RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.use_vertical_padding": False,
            "Det.limit_type": "max",
            "Det.limit_side_len": 1280,
            "Det.model_path": str(next(models.glob("*_det_*.onnx"))),
            "Rec.model_path": str(next(models.glob("*_rec_*.onnx"))),
            "Rec.rec_batch_num": 1,
            "EngineConfig.onnxruntime.intra_op_num_threads": 2,
        }
    )
