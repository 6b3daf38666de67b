"""Plain-text drafts."""

import regex

from verification.draft.model import BlockKind
from verification.draft.prose import Prose, writer_ended

_PARAGRAPH = regex.compile(r"\S[^\r\n]*(?:(?:\r\n|\r|\n)[^\S\r\n]*+\S[^\r\n]*)*")
_LINE = regex.compile(r"[^\r\n]+")
_BULLET = regex.compile(r"\s*(?:[-*•·▪◦‣]|\d{1,2}[.)])\s+")
_LONGEST_HEADLINE = 160


def read_plain(prose: Prose, start: int) -> None:
    for paragraph in _PARAGRAPH.finditer(prose.source, start):
        lines = list(_LINE.finditer(prose.source, *paragraph.span()))
        ends = [*writer_ended([line.group() for line in lines]), True]
        fresh = True
        for line, ended in zip(lines, ends, strict=True):
            bullet = _BULLET.match(prose.source, *line.span())
            # In wrapped prose a line may begin with the number that ends a sentence.
            if bullet and (fresh or prose.kind is BlockKind.LIST_ITEM or bullet.group().strip() in "*•-"):
                prose.begin(BlockKind.LIST_ITEM)
                prose.copy(bullet.end(), line.end())
            else:
                if fresh:
                    headline = ended and _is_headline(prose, line)
                    prose.begin(BlockKind.HEADLINE if headline else BlockKind.PARAGRAPH)
                prose.copy(*line.span())
            prose.put(" ", line.end(), line.end() + 1)
            fresh = ended or line.group().rstrip().endswith(":")


def _is_headline(prose: Prose, line: regex.Match[str]) -> bool:
    words = line.group().rstrip().rstrip("\"'”’")
    return (
        not prose.characters
        and len(words) <= _LONGEST_HEADLINE
        and not words.endswith((".", ":", ","))
        and bool(prose.source[line.end() :].strip())
    )
