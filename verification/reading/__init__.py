"""File bytes to documents and gaps. A bad file is a gap, never an exception."""

from verification.reading.capped import read_capped
from verification.reading.formats import find_pdf, read
from verification.reading.limits import MAX_SOURCE_BYTES
from verification.reading.pages import read_page

# Raise it when a reader's output changes, so that stored sources are read again.
READER_VERSION = "5"

__all__ = ["MAX_SOURCE_BYTES", "READER_VERSION", "find_pdf", "read", "read_capped", "read_page"]
