"""A draft's source, turned into blocks, sentences, quotations and links."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

from verification.draft.front_matter import FRONT_MATTER, read_front_matter
from verification.draft.hypertext import HtmlReader
from verification.draft.markdown import MarkdownReader
from verification.draft.marks import find_quotations
from verification.draft.model import Block, BlockKind, Draft, Format, Link, Marks, Quotation, Sentence
from verification.draft.plain import read_plain
from verification.draft.prose import Prose
from verification.errors import UnusableInput
from verification.ledger import Span
from verification.sentences import split_sentences

MAX_DRAFT_CHARACTERS = 300_000  # of prose: about 50,000 words
MAX_DRAFT_BYTES = 50_000_000  # markup and embedded pictures included

_ADDRESS = regex.compile(
    r"""(?i)(?<![\w@.])(?:https?://|www\.)(?:[^\s<>()\[\]"“”—]|\([^\s<>()]*\)|\[[^\s<>\[\]]*\])+"""
    r"""(?<![.,;:!?'’*…])"""
)
_LINE = regex.compile(r"(?:[^\n]|\n(?=\p{Ll}))+")
_CREDIT = regex.compile(
    r"""(?:(?:^|\n|(?<=[.!?…"”] ?))(?:[—–―~]|--?)|\s(?:[—–―]|--)(?= ?\p{Lu}[^\n]{0,80}(?<![.!?"”])$))"""
    r""" ?(?:[—–] ?)?(?:[Tt]he )?\p{Lu}[^\n]{0,160}$"""
)
_NEWSROOM_NOTE = regex.compile(
    r"(?i)(?:editor['’]?s['’]? note|update|correction|related|read more)\b[^:]{0,30}:"
)
_ATTRIBUTION = regex.compile(r"(?i)\b(?:sa(?:id|ys)|told|wr(?:ote|ites)|according|adds|\w{3,}ed)\b")
_LONGEST_UNMARKED = 3  # paragraphs inside one quotation
_HTML_START = regex.compile(
    r"(?i)[\s\ufeff]*<(?:!doctype|\?xml|!-- wp:|(?:html|head|body|meta|p|div|h[1-6]|article|section|figure"
    r"|blockquote|ul|ol|table|b|span)[\s>])"
)
_MARKDOWN = regex.compile(r"(?m)^\ufeff?#{1,6} |\]\(\S|\*\*\S")
_MARKDOWN_HINT = regex.compile(
    r"(?m)^(?:>|\[[^\]\n]{1,80}\]: |\|.*\||={3,})|(?<!\w)([*_])\w[^*_\n]*\1(?!\w)|</\w+>"
)


def guess_format(pasted: str) -> Format:
    marked = _MARKDOWN.search(pasted)
    if "<!-- wp:" in pasted or (_HTML_START.match(pasted) and not marked):
        return Format.HTML
    if marked or FRONT_MATTER.match(pasted) or _MARKDOWN_HINT.search(pasted):
        return Format.MARKDOWN
    return Format.TEXT


def parse_draft(source: str, format: Format) -> Draft:
    if len(source) > MAX_DRAFT_BYTES:
        raise UnusableInput(f"The draft is larger than {MAX_DRAFT_BYTES // 1_000_000} MB.")
    format = Format(format)
    _refuse_if_long(source, format)
    prose = Prose(source)
    body = read_front_matter(prose)
    if format is Format.MARKDOWN:
        MarkdownReader(prose, body).read()
    elif format is Format.HTML:
        HtmlReader(prose).read(body, len(source))
    else:
        read_plain(prose, body)
    prose.begin(BlockKind.PARAGRAPH)
    text = "".join(prose.characters)
    return Draft(
        source=source,
        format=format,
        text=text,
        blocks=tuple(prose.blocks),
        sentences=tuple(sentence for block in prose.blocks for sentence in _sentences(text, block)),
        quotations=_all_quotations(text, prose.blocks),
        links=_links(text, prose.links),
        starts=prose.starts,
        ends=prose.ends,
        front_matter_end=body,
    )


def _refuse_if_long(source: str, format: Format) -> None:
    """Measured before parsing, without markup and embedded pictures, so that a refusal is quick."""
    if len(source) > MAX_DRAFT_CHARACTERS and format is not Format.TEXT:
        source = regex.sub(r"(?i)<style\b[^<]*+|</?[a-z!][^<>]*+>|\bdata:[\w/+.;-]++,[\w+/=]*+", "", source)
    if len(source) > MAX_DRAFT_CHARACTERS:
        raise UnusableInput(
            f"The draft has more than {MAX_DRAFT_CHARACTERS:,} characters of text. Check it in parts."
        )


def _sentences(text: str, block: Block) -> Iterator[Sentence]:
    for line in _LINE.finditer(text, *block.span):
        whole = block.kind is BlockKind.ROW
        for span in [Span(*line.span())] if whole else split_sentences(text, *line.span()):
            yield Sentence(span, span.of(text), block)


def _all_quotations(text: str, blocks: Sequence[Block]) -> tuple[Quotation, ...]:
    """A mark opened in one paragraph and closed in a later one quotes everything between."""
    found = [_quotations(text, block) for block in blocks]
    for first, last in pairwise([number for number, own in enumerate(found) if own]):
        opening, closing = found[first][-1], found[last][0]
        left_open = not opening.closed and opening.span.end == blocks[first].span.end
        never_opened = not closing.closed and not regex.search(
            r"[^\w\s.,;:!?’'—–-]|^['’]", text[blocks[last].span.start : closing.span.start]
        )
        if left_open and never_opened and last - first <= _LONGEST_UNMARKED + 1:
            for number in range(first + 1, last):
                found[number] = [Quotation(blocks[number].span, closed=False)]
            found[last][0] = Quotation(Span(blocks[last].span.start, closing.span.end))
    return tuple(quotation for own in found for quotation in own)


def _quotations(text: str, block: Block) -> list[Quotation]:
    marked = find_quotations(text, *block.span)
    words = block.span.of(text)
    if block.kind is not BlockKind.BLOCK_QUOTE:
        return marked
    credit = _CREDIT.search(words)
    if _NEWSROOM_NOTE.match(words) and not credit:
        return marked
    length = len(words[: credit.start() if credit else None].rstrip())
    whole = Span(block.span.start, block.span.start + length)
    if not length or (marked and _only_marked_words_quoted(text, whole, marked)):
        return marked
    return [Quotation(whole, Marks.BLOCK)]


def _only_marked_words_quoted(text: str, block: Span, marked: list[Quotation]) -> bool:
    """Whether the rest of a block quotation is the reporter's attribution, and no more of the speech."""
    edges = [block.start, *(offset for quotation in marked for offset in quotation.span), block.end]
    rest = " ".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    if len(regex.findall(r"\b\p{Ll}+", rest)) > 4 and not _ATTRIBUTION.search(rest):
        return False
    opens = text[block.start] in "\"“'‘" and text[marked[0].span.end - 1] in ",.?!"
    return opens or len(rest) < (block.end - block.start) * 0.4


def _links(text: str, marked: list[Link]) -> tuple[Link, ...]:
    """Marked-up links, and addresses written out in the text."""
    linked = {offset for link in marked for offset in range(*link.span)}
    bare = [
        Link(found[0] if "://" in found[0][:8] else f"https://{found[0]}", Span(*found.span()))
        for found in _ADDRESS.finditer(text)
        if found.start() not in linked
    ]
    return tuple(sorted([*marked, *bare], key=lambda link: link.span))
