"""Files on disk. Apart from `verification.files`, so that reading one does not load the rules."""

from os import PathLike
from pathlib import Path

from verification.errors import UnusableInput
from verification.evidence import Reading
from verification.reading.capped import read_capped
from verification.reading.characters import decode
from verification.reading.limits import MAX_SOURCE_BYTES
from verification.terms import apply_stated_terms

FilePath = str | PathLike[str]


def read_source(path: FilePath) -> Reading:
    """Exactly what a check sees of this file. With no person to ask, its own stated terms apply."""
    reading = read_capped(read_bytes(path), Path(path).name)
    return Reading(apply_stated_terms(reading.documents), reading.gaps)


def read_text(path: FilePath) -> str:
    data = read_bytes(path)
    if len(data) > MAX_SOURCE_BYTES:
        raise UnusableInput(f"{path} is larger than {MAX_SOURCE_BYTES:,} bytes.")
    return decode(data)


def read_bytes(path: FilePath) -> bytes:
    """Stops one byte past the limit, which is enough for whoever reads them to refuse the file."""
    try:
        with open(path, "rb") as file:
            return file.read(MAX_SOURCE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise UnusableInput(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from None
