"""Reads the titles that a sentence gives to a name: before it, or in apposition after it."""

from collections.abc import Iterator
from dataclasses import dataclass

from verification.rules.names import lexicon
from verification.rules.names.mentions import Line
from verification.rules.names.offices import GENERAL, JUNIOR, PRO_TEM, RANKS, SPELT_OUT, UNSPECIFIC, office_of

_DETERMINERS = lexicon.keys("the a an its his her their our")
_LEAD_INS = _DETERMINERS | lexicon.keys("who is was has been serves served as also now currently")
_RANK_WORDS = frozenset().union(*RANKS)
_AFTER_TITLE = (
    _RANK_WORDS | PRO_TEM | lexicon.keys("of for at with in and who whose from since on to until there i")
)
_APPOSITION = (",", "(", "-", "–", "—", "--", "|", ":", "")
_LONGEST = 7


@dataclass(frozen=True, slots=True)
class Title:
    """The words up to an office, and those after it that say of what: "deputy director of parks"."""

    line: Line
    first: int
    head: int
    end: int

    @property
    def words(self) -> list[str]:
        spelt = (SPELT_OUT.get(key, (key,)) for key in self.line.keys[self.first : self.head + 1])
        return [word for words in spelt for word in words]

    @property
    def office(self) -> str:
        words = self.words
        for short, long in SPELT_OUT.items():
            if short != "vp" and tuple(words[-3:]) == long:
                return short
        if words[-2:] == ["chief", "executive"]:
            return "ceo"
        return office_of("".join(words[-2:])) or office_of(words[-1]) or words[-1]

    @property
    def ranks(self) -> set[str]:
        ranks = {word for word in self.words[:-1] if word in _RANK_WORDS}
        after = self.line.key_at(self.head + 1)
        if after in PRO_TEM:
            ranks.add("deputy")
        return ranks | ({after} if after in ("elect", "designate", "emeritus", "emerita") else set())

    @property
    def qualifiers(self) -> list[int]:
        """The positions of the words that say which director or whose chief."""
        ignored = _RANK_WORDS | lexicon.SMALL_WORDS
        return [
            index
            for index in range(self.first, self.end)
            if (key := self.line.keys[index]) not in ignored and not office_of(key) and key.isalpha()
        ]

    @property
    def specific(self) -> bool:
        formal = self.line.tokens[self.head].capital
        return self.office not in UNSPECIFIC and (formal or self.office not in GENERAL)

    @property
    def plural(self) -> bool:
        return self.line.tokens[self.head].text.lower().endswith(("s", "men"))

    @property
    def text(self) -> str:
        return self.line.wording(self.first, self.end)


def _is_head(line: Line, index: int) -> bool:
    key, after = line.key_at(index), line.key_at(index + 1) if line.joined(index + 1) else ""
    if key == "general":
        return bool(office_of(line.key_at(index - 1))) and not office_of(after)
    if not office_of(key) or line.tokens[index].possessive or office_of(after) or after == "general":
        return False
    # "chief" leads on to a later word in "chief financial officer".
    runs_on = after and after not in lexicon.SMALL_WORDS and line.joined(index + 2)
    return not (runs_on and (key in JUNIOR or key == "chief") and office_of(line.key_at(index + 2)))


def title_at(line: Line, head: int, floor: int = 0, ceiling: int | None = None) -> Title:
    first = head
    while first > max(floor, head - 4) and line.joined(first):
        key = line.keys[first - 1]
        if key in lexicon.SAYING or key in lexicon.CALENDAR or key in lexicon.SMALL_WORDS - _RANK_WORDS:
            break
        # A formal title ends where its capitals do; the word before is the sentence's verb.
        if line.tokens[first].capital and not line.tokens[first - 1].capital and key not in _RANK_WORDS:
            break
        first -= 1
    end = head + 1
    ceiling = min(len(line.keys) if ceiling is None else ceiling, head + _LONGEST)
    if end < ceiling and line.joined(end) and line.keys[end] in ("of", "for", "at"):
        end += 1 + (line.key_at(end + 1) == "the")
        while (
            end < ceiling and line.joined(end) and line.keys[end] not in lexicon.SMALL_WORDS | lexicon.SAYING
        ):
            end += 1
    return Title(line, first, head, min(end, len(line.keys)))


def all_titles(line: Line) -> list[Title]:
    return [title_at(line, index) for index in range(len(line.keys)) if _is_head(line, index)]


def titles_of(line: Line, first: int, end: int) -> list[Title]:
    """The titles of the name that runs from `first` to `end`."""
    while line.key_at(end) in lexicon.SUFFIXES:
        end += 1
    possessive = line.tokens[end - 1].possessive
    return [*_before(line, first, end), *(() if possessive else titles_from(line, end))]


def _before(line: Line, first: int, end: int) -> Iterator[Title]:
    start = first
    while line.joined(start) and line.keys[start - 1] in lexicon.HONORIFICS | PRO_TEM | {"elect", "emeritus"}:
        start -= 1
    if start == 0:
        return
    if not line.joined(start):
        # "The board's chair, Ann Lee, said", but not "Bo Chen, chair, Ann Lee, treasurer".
        gap = line.tokens[start].gap.strip()
        closed = end == len(line.keys) or line.tokens[end].gap.strip() == ","
        if not (gap in (":", "|") or (gap == "," and closed)) or not office_of(line.keys[start - 1]):
            return
        opening = title_at(line, start - 1).first
        if gap == "|" and opening > 0:
            return
        owned = opening > 0 and line.tokens[opening - 1].possessive
        if gap == "," and not owned and line.key_at(opening - 1) not in _DETERMINERS - {"the", "a", "an"}:
            return
    head = start - 1
    if not office_of(line.keys[head]) and line.keys[head] != "general":
        # "Secretary of State Ann Lee", "professor of music Ann Lee"
        head -= line.joined(head)
        while line.tokens[head + 1].capital and line.tokens[head].capital and line.joined(head):
            head -= 1
        if head == start - 1 or line.keys[head] not in ("of", "for") or not line.joined(head):
            return
        head -= 1
    while head >= 0 and (office_of(line.keys[head]) or line.keys[head] == "general"):
        title = title_at(line, head, ceiling=start)
        yield title
        if line.key_at(title.first - 1) != "and" or not line.joined(title.first - 1):
            return
        head = title.first - 2
        # In "the mayor and Chief Ann Lee" the mayor is someone else.
        if line.tokens[head].capital != line.tokens[title.head].capital:
            return


def titles_from(line: Line, start: int) -> Iterator[Title]:
    """The titles in the phrase that begins at `start`, just after a name."""
    if line.key_at(start).isdigit() and start + 1 < len(line.keys):  # an age
        start += 1
    if start >= len(line.keys):
        return
    gap = line.tokens[start].gap.replace(".", "").strip()
    set_off = start == 0 or bool(gap) or "\n" in line.tokens[start].gap
    if gap not in _APPOSITION or not (set_off or line.keys[start] in ("is", "was", "serves", "served")):
        return
    yield from titles_in(line, start)


def titles_in(line: Line, index: int) -> Iterator[Title]:
    """The titles in a phrase such as "the club's founder and a former coach"."""
    while index < len(line.keys):
        while line.key_at(index) in _LEAD_INS:
            index += 1
        title = _opening_title(line, index)
        if not title:
            return
        yield title
        index = title.end + 1
        if line.key_at(title.end) != "and" or not line.joined(title.end):
            return


def _opening_title(line: Line, start: int) -> Title | None:
    for index in range(start, min(start + _LONGEST, len(line.keys))):
        key = line.keys[index]
        if index > start and not line.joined(index) and not line.tokens[index - 1].possessive:
            return None
        if key == "who" and line.key_at(index + 1) == "is":  # "a Democrat who is the chair"
            return _opening_title(line, index + 2 + (line.key_at(index + 2) in _DETERMINERS))
        if key in lexicon.SAYING or (key in lexicon.SMALL_WORDS - _RANK_WORDS and key != "and"):
            return None
        if key == "and" and (index == start or line.key_at(index + 1) in _DETERMINERS):
            return None
        if _is_head(line, index):
            ends = not line.joined(index + 1) or line.keys[index + 1] in _AFTER_TITLE
            return title_at(line, index, floor=start) if ends else None
    return None
