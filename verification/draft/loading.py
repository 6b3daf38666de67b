"""A draft's file, as people save it."""

from pathlib import PurePath

import regex

from verification.draft.model import Draft, Format
from verification.draft.parsing import MAX_DRAFT_BYTES, guess_format, parse_draft
from verification.errors import UnusableInput

_FORMATS = {
    **dict.fromkeys((".md", ".markdown", ".mdx"), Format.MARKDOWN),
    **dict.fromkeys((".html", ".htm", ".xhtml"), Format.HTML),
}
_WORD_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_CHARSET = regex.compile(rb"""(?i)<meta[^>]+charset\s*=\s*["']?([\w-]+)""")
# Word names a picture that has no description after its file, and signs the descriptions it invents.
_PICTURE_FILLER = regex.compile(
    r"(?im)^(?:[^\n]{1,100}\.(?:png|jpe?g|gif|tiff?|emf|wmf)|(?:picture|image) ?\d+)$"
    r"| +(?:Description automatically generated(?: with \w+ confidence)?"
    r"|AI-generated content may be incorrect\.)"
)
_ADVICE = "Save it as Markdown, plain text, HTML or Word."


def load_draft(data: bytes, name: str) -> Draft:
    """Offsets count the file's own characters: line ends as saved, and no byte-order mark."""
    if len(data) > MAX_DRAFT_BYTES:
        raise UnusableInput(f"{name} is larger than {MAX_DRAFT_BYTES // 1_000_000} MB.")
    suffix = PurePath(name).suffix.lower()
    if data.startswith(_WORD_SIGNATURES):
        draft = parse_draft(_word_as_markdown(data, name), Format.MARKDOWN)
    elif suffix in (".docx", ".doc") and not data.lstrip().startswith(b"<"):
        raise UnusableInput(f"{name} is empty or damaged: it is not a Word document. {_ADVICE}")
    else:
        source = _as_text(data, name)
        draft = parse_draft(source, _FORMATS.get(suffix) or guess_format(source))
    if not draft.sentences:
        raise UnusableInput(f"{name} has no text to check.")
    return draft


def _as_text(data: bytes, name: str) -> str:
    from verification.reading.characters import decode

    declared = _CHARSET.search(data, 0, 4096)
    source = decode(data, declared[1].decode() if declared else "")
    if data.startswith(b"%PDF") or len(regex.findall(r"[\x00-\x08\x0e-\x19]", source[:4096])) > 4:
        raise UnusableInput(f"{name} is not a kind of file that can be checked as a draft. {_ADVICE}")
    return source


def _word_as_markdown(data: bytes, name: str) -> str:
    """With tracked changes accepted; footnotes, text boxes, tables and alt text are kept."""
    import anydoc

    try:
        if anydoc.format_from_bytes(data) not in ("docx", "doc", "odt", "rtf"):
            raise UnusableInput(f"{name} is damaged, locked or not a Word document. {_ADVICE}")
        return _PICTURE_FILLER.sub("", anydoc.to_markdown_bytes(data))
    except anydoc.EncryptedError as error:
        raise UnusableInput(f"{name} is protected by a password. Save a copy without one.") from error
    except anydoc.ConvertError as error:
        raise UnusableInput(f"{name} could not be read as a Word document: {error}. {_ADVICE}") from error
