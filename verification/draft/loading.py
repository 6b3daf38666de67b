"""A draft's file, as people save it."""

from pathlib import PurePath

from verification.draft.model import Draft, Format
from verification.draft.parsing import MAX_DRAFT_BYTES, guess_format, parse_draft
from verification.errors import UnusableInput

_FORMATS = {".md": Format.MARKDOWN, ".markdown": Format.MARKDOWN, ".html": Format.HTML, ".htm": Format.HTML}


def load_draft(data: bytes, name: str) -> Draft:
    if len(data) > MAX_DRAFT_BYTES:
        raise UnusableInput(f"{name} is larger than {MAX_DRAFT_BYTES // 1_000_000} MB.")
    source = data.decode("utf-8", "replace")
    draft = parse_draft(source, _FORMATS.get(PurePath(name).suffix.lower()) or guess_format(source))
    if not draft.sentences:
        raise UnusableInput(f"{name} has no text to check.")
    return draft
