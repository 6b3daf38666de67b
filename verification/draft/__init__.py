"""An article as sentences, quotations and links, with offsets."""

from verification.draft.loading import load_draft
from verification.draft.model import Draft, Format
from verification.draft.parsing import MAX_DRAFT_BYTES, MAX_DRAFT_CHARACTERS, guess_format, parse_draft

__all__ = [
    "MAX_DRAFT_BYTES",
    "MAX_DRAFT_CHARACTERS",
    "Draft",
    "Format",
    "guess_format",
    "load_draft",
    "parse_draft",
]
