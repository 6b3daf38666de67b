"""What one source may cost. Each limit is above what newsrooms really get."""

MEGABYTE = 1024 * 1024

MAX_SOURCE_BYTES = 100 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_CHARACTERS = 30_000_000
MAX_PAGES = 2_000
MAX_PARTS = 10_000
MAX_DEPTH = 20
MAX_PIXELS = 150_000_000

MAX_SECONDS = 600
# OCR stops early enough for what was read to be handed back with a gap for the rest.
OCR_SECONDS = 400
MAX_MEMORY_BYTES = 4096 * MEGABYTE
