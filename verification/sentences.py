"""Sentence boundaries in news prose and in the sources behind it."""

import regex

from verification.ledger import Span
from verification.words import FUNCTION_WORDS

# These lead into a name or a number, so their full stop ends nothing.
_LEADS = frozenset(
    """mr mrs ms mx dr drs prof sen sens rep reps gov lt gen col maj capt cmdr adm sgt cpl pvt pfc det insp
    supt rev fr hon atty asst dep amb pres comm mt ft v vs e.g i.e approx est cf""".split()  # noqa: SIM905
)
# These may also end a sentence; the next word decides.
_ABBREVIATIONS = frozenset(
    """jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri sat sun st ave
    blvd rd ln ct pl hwy pkwy rte ste apt inc corp co ltd bros jr sr dept div assn univ vol sec fig
    ext tel etc sq ala ariz ark calif colo conn del fla ga ill ind kan ky la md mass mich minn miss mo mont
    neb nev okla ore pa tenn vt va wash wis wyo al""".split()  # noqa: SIM905
)
_OPENERS = FUNCTION_WORDS | {"no", "not", "anyone", "admission", "registration", "tickets", "many", "several"}
_MARK = regex.compile(r"""[.!?]+["'”’)\]]*\s+(?=["'“‘(\[$]*(?<next>[\p{Lu}\p{N}]\w*)(?<dot>\.?))""")
_LAST_WORD = regex.compile(r"(?r)[\p{L}\p{N}.]*")
_INITIALS = regex.compile(r"(?:\p{L}{1,2}\.)+\p{L}")
_LINE_BREAK = regex.compile(r"[ \t]*\n\s*")
_LIST_MARK = regex.compile(r"(?:[-*•·>#|]|\p{Lu}(?:[\p{L}' -]|(?<!\p{L}{4})\.){0,30}:\s)")
_LIST_NUMBER = regex.compile(r"\d{1,2}[.)]\s")
_WRAP_WIDTH = 50  # a shorter line was ended by its writer, not by a margin


def split_sentences(text: str, start: int = 0, end: int | None = None) -> list[Span]:
    """The sentences of `text[start:end]`. Headings, list items and rows count as sentences."""
    end = len(text) if end is None else end
    cuts = [m.span() for m in _LINE_BREAK.finditer(text, start, end) if _ends_line(text, m)]
    starts = {start, *(cut_end for _, cut_end in cuts)}
    cuts += [(m.end(), m.end()) for m in _MARK.finditer(text, start, end) if _ends_sentence(text, m, starts)]
    spans = []
    for cut_start, cut_end in [*sorted(cuts), (end, end)]:
        piece = text[start:cut_start]
        if piece.strip():
            spans.append(Span(start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())))
        start = max(start, cut_end)
    return spans


def _ends_line(text: str, line_break: regex.Match[str]) -> bool:
    if line_break.group().count("\n") > 1:
        return True
    before = text[max(0, line_break.start() - 300) : line_break.start()].rpartition("\n")[2]
    after = text[line_break.end() : line_break.end() + 300].partition("\n")[0]
    if " | " in before or " | " in after or _LIST_MARK.match(after):
        return True
    last = before.rpartition(" ")[2]
    if _LIST_NUMBER.match(after) and (_LIST_NUMBER.match(before) or not last[-1:].isalpha()):
        return True
    runs_on = after[:1].islower() or last in FUNCTION_WORDS or last.endswith(",")
    return not runs_on and not _WRAP_WIDTH <= len(before) <= 130


def _ends_sentence(text: str, mark: regex.Match[str], starts: set[int]) -> bool:
    if text[mark.start()] != ".":
        # '"Why?" Smith asked' is one sentence.
        return not regex.match(
            r"[\w .'’-]{1,40} (?:said|asked|wrote|added)[.,]", text[mark.end() : mark.end() + 60]
        )
    if mark.group().startswith("..") or text[mark.start() - 2 : mark.start()] == ". ":
        return False
    last = _LAST_WORD.match(text, max(0, mark.start() - 20), mark.start())
    word = last.group() if last else ""
    if word.lower() in _LEADS and (word[0].isupper() or word not in ("rep", "gen", "ft")):
        return False
    if _LIST_NUMBER.match(text, mark.start() - len(word)) and mark.start() - len(word) in starts:
        return False  # the number of a list item
    if word.lower() in ("no", "nos"):
        return not mark["next"][0].isdigit()
    initial = len(word) == 1 and word.isupper()
    abbreviated = word.lower() in _ABBREVIATIONS and (word[0].isupper() or word in ("etc", "ext", "sq", "al"))
    if initial or abbreviated or _INITIALS.fullmatch(word):
        closed = mark.group()[1] in '"”' or text[mark.end()] in '"“'
        return closed or (mark["next"].lower() in _OPENERS and not mark["dot"])
    return True
