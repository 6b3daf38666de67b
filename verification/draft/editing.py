"""Applies fixes to a draft as it was written, leaving its markup alone."""

import html
from collections.abc import Iterable, Iterator

import regex
from rapidfuzz.distance import Postfix, Prefix

from verification.draft.model import Draft, Format
from verification.errors import UnusableInput
from verification.ledger import Fix, Span

_MARKDOWN_SPECIAL = regex.compile(r"[\\`*\[\]<|~]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)")
_OPENS_A_BLOCK = regex.compile(r"^(?:\d+\K[.)](?=\s|$)|[-+](?=\s|$)|[#>=])")
_EMPTY_MARKUP = regex.compile(r"(?<mark>\*{1,3}|_{1,3}|~~|`)(?P=mark)")


def replace(draft: Draft, fixes: Iterable[Fix]) -> str:
    """The draft's new source. Replacements are text, never markup."""
    pieces, copied, reached = [], 0, 0
    edits: list[tuple[Span, str]] = []
    for fix in sorted(set(fixes), key=lambda fix: fix.span):
        if not reached <= fix.span.start <= fix.span.end <= len(draft.text):
            raise UnusableInput("These changes overlap, or lie outside the draft. Make them one at a time.")
        reached = fix.span.end
        edits += _edits(draft, _narrowed(draft.text, fix))
    for span, replacement in sorted(edits):
        if not replacement and draft.format is Format.MARKDOWN:
            span = _with_emptied_emphasis(draft.source, span)
        pieces += [draft.source[copied : span.start], replacement]
        copied = max(copied, span.end)
    return "".join([*pieces, draft.source[copied:]])


def _narrowed(text: str, fix: Fix) -> Fix:
    """Only the words that change, so that links and emphasis on the others stay where they are."""
    old = regex.findall(r"\w+|\W", fix.span.of(text))
    new = regex.findall(r"\w+|\W", regex.sub(r"\s+", " ", fix.replacement))
    head = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[head:], new[head:])
    start = fix.span.start + len("".join(old[:head]))
    end = start + len("".join(old[head : len(old) - tail]))
    return Fix(Span(start, end), "".join(new[head : len(new) - tail]))


def _edits(draft: Draft, fix: Fix) -> Iterator[tuple[Span, str]]:
    """The new words go where the first old ones stood; markup among the rest is kept."""
    start, end = fix.span
    runs: list[Span] = []
    for offset in range(start, end):
        if runs and draft.starts[offset] <= runs[-1].end and draft.ends[offset] >= runs[-1].end:
            runs[-1] = Span(runs[-1].start, draft.ends[offset])
        elif draft.ends[offset] > draft.starts[offset]:
            runs.append(Span(draft.starts[offset], draft.ends[offset]))
    if not runs:
        follows = start == len(draft.text) or (start and draft.text[start - 1] != "\n")
        at = draft.ends[start - 1] if follows else draft.starts[start]
        runs = [Span(at, at)]
    words = [fix.replacement, *[""] * (len(runs) - 1)]
    if len(runs) > 1 and runs[-2].of(draft.source).endswith(" "):
        # The last run opens a link or emphasis, which must not be left starting with a space.
        head, space, last = fix.replacement.rpartition(" ")
        words[0], words[-1] = head + space, last
    for run, text in zip(runs, words, strict=True):
        yield run, _escaped(draft, text, run.start)


def _escaped(draft: Draft, text: str, at: int) -> str:
    line = draft.source[draft.source.rfind("\n", 0, at) + 1 : at]
    if at < draft.front_matter_end:
        match regex.sub(r"^[^:=]*[:=]\s*", "", line)[:1]:
            case '"':
                return regex.sub(r'["\\]', r"\\\g<0>", text)
            case "'":
                return text.replace("'", "''")
        return text.replace(": ", " - ").replace(" #", " ")  # either would end an unquoted value
    if draft.format is Format.TEXT:
        return text
    in_tag = line.rfind("<") > line.rfind(">")
    if draft.format is Format.HTML or line.lstrip().startswith("<") or in_tag:
        return html.escape(text, quote=in_tag)
    text = _MARKDOWN_SPECIAL.sub(r"\\\g<0>", text)
    return text if line.strip(" \t>-*+") else _OPENS_A_BLOCK.sub(r"\\\g<0>", text)


def _with_emptied_emphasis(source: str, span: Span) -> Span:
    """Emphasis with nothing left inside it would show as asterisks."""
    for width in (3, 2, 1):
        around = source[max(0, span.start - width) : span.start] + source[span.end : span.end + width]
        if span.end > span.start and len(around) == 2 * width and _EMPTY_MARKUP.fullmatch(around):
            return Span(span.start - width, span.end + width)
    return span
