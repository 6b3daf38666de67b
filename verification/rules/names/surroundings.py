"""The words around a name, which say what a sentence tells of it."""

from collections import defaultdict
from collections.abc import Container, Sequence

from verification.rules.names import lexicon
from verification.rules.names.mentions import Line, Name
from verification.rules.names.offices import office_of
from verification.words import stem

Context = dict[str, float]  # stems, weighted by how close they stand to a name
_REACH = 40  # words; a transcript without stops is one long sentence


def _content(line: Line, first: int, end: int) -> list[tuple[int, str]]:
    return [
        (index, stem(token.text.lower() if token.text.isascii() else token.key))
        for index, token in enumerate(line.tokens[first:end], first)
        if token.key not in lexicon.SMALL_WORDS and token.key not in lexicon.SAYING and len(token.key) > 1
    ]


def sides(
    name: Name, floor: int = 0, ceiling: int | None = None, skipped: Container[int] = ()
) -> tuple[list[str], list[str]]:
    """The words before a name and those after it, nearest first."""
    near = _content(name.line, max(0, name.first - _REACH), name.end + _REACH)
    content = [(index, word) for index, word in near if index not in skipped]
    return (
        [word for index, word in reversed(content) if floor <= index < name.first],
        [word for index, word in content if name.end <= index < (ceiling or len(name.line.keys))],
    )


def weighted(*sides: Sequence[str]) -> Context:
    weights: Context = defaultdict(float)
    for side in sides:
        for distance, word in enumerate(side):
            weights[word] = max(weights[word], 1 / (1 + distance / 4))
    return dict(weights)


def preposition(name: Name) -> str:
    return name.line.key_at(name.first - 2) if name.before == "the" else name.before


def listed(one: Name, other: Name) -> bool:
    """Whether only a list's names and "and" stand between the two, so that their order says nothing."""
    between = one.line.tokens[min(one.end, other.end) : max(one.first, other.first)]
    return all(
        token.key in ("and", "or", "the") or (token.capital and not office_of(token.key)) for token in between
    )


def same_scale(one: Name, other: Name) -> bool:
    """A town may be given by its state or country, so it is no rival to one."""
    return (one.keys in lexicon.regions()) == (other.keys in lexicon.regions())
