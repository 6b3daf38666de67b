"""Zip, tar and gzip: each file inside is a part of its own."""

import gzip
import io
import tarfile
import zipfile

from verification.reading import limits
from verification.reading.formats import read_part
from verification.reading.part import SPLIT_IT, Locked, Part, Unreadable

_ENCRYPTED = 1


def read_zip(data: bytes, part: Part) -> None:
    archive = zipfile.ZipFile(io.BytesIO(data))
    entries = [e for e in archive.infolist() if not e.is_dir() and not e.filename.startswith("__MACOSX/")]
    _check_count(len(entries))
    part.unpack(sum(entry.file_size for entry in entries))
    for entry in entries:
        child = part.child(entry.filename)
        with child.guarded():
            if entry.flag_bits & _ENCRYPTED:
                raise Locked
            with archive.open(entry) as file:  # by size, so that a false one cannot expand without end
                read_part(file.read(entry.file_size), child)


def read_tar(data: bytes, part: Part) -> None:
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
        entries = [entry for entry in archive if entry.isfile()]
        _check_count(len(entries))
        part.unpack(sum(entry.size for entry in entries))
        for entry in entries:
            if file := archive.extractfile(entry):
                read_part(file.read(), part.child(entry.name))


def read_gzip(data: bytes, part: Part) -> None:
    unpacked = io.BytesIO()
    with gzip.open(io.BytesIO(data)) as file:
        while piece := file.read(limits.MEGABYTE):
            part.unpack(len(piece))
            unpacked.write(piece)
    read_part(unpacked.getvalue(), part.child(part.name.rpartition(" > ")[2].removesuffix(".gz")))


def _check_count(count: int) -> None:
    if count > limits.MAX_PARTS:
        raise Unreadable(f"It holds {count:,} files; the limit is {limits.MAX_PARTS:,}.", SPLIT_IT)
