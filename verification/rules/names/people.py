"""What the evidence says of a person: where it names them, and the titles it gives them."""

from collections.abc import Iterator
from functools import cached_property

from verification.rules.names import lexicon
from verification.rules.names.mentions import Name
from verification.rules.names.register import Register, Sort, SourceLine
from verification.rules.names.roles import Title, all_titles, titles_from, titles_in, titles_of


class Person:
    """What the evidence says of one person's titles."""

    def __init__(self, register: Register, name: Name) -> None:
        self.register = register
        self.mentions = list(_mentions(register, name))

    @cached_property
    def titles(self) -> list[tuple[SourceLine, Title]]:
        found = []
        for line, first, end in self.mentions:
            found += [(line, title) for title in titles_of(line, first, end)]
            # In a signature the title has the next line to itself.
            if end >= len(line.keys) - 1 and first <= 2 and len(line.keys) <= 6:
                for below in self.register.around(line, 0, 1)[1:]:
                    if len(below.keys) <= 10 and (
                        first == 0 or below.passage.paragraph == line.passage.paragraph
                    ):
                        found += [(below, title) for title in titles_from(below, 0)]
            if line.sender or end - first == len(line.keys):
                found += self._in_first_person(line)
        return found

    def _in_first_person(self, signature: SourceLine) -> Iterator[tuple[SourceLine, Title]]:
        """ "I am the treasurer" or "As treasurer I", in a message that the person sent or signed."""
        if not signature.sender and len(self.register.around(signature, 0, 4)) > 4:
            return
        for opening in (("i", "am"), ("im",), ("as",)):
            for line, first, end in self.register.find(opening):
                own = opening != ("as",) or (line.opens(first) and "i" in line.keys[end : end + 7])
                if own and line.document is signature.document and not {'"', "“"} & set(line.text):
                    yield from ((line, title) for title in titles_in(line, end))

    @cached_property
    def introduction(self) -> list[SourceLine]:
        """The first passage with the full name and a title, and the title's own line in a signature."""
        titled = {line for line, _ in self.titles}
        choices = []
        for line, first, end in self.mentions:
            signature = line not in titled and end - first == len(line.keys)
            below = [other for other in self.register.around(line, 0, 1) if signature and other in titled]
            if not line.sender:
                choices.append(((end - first > 1, line in titled or bool(below)), [line, *below]))
        return max(choices, key=lambda choice: choice[0])[1] if choices else []

    @cached_property
    def vicinity(self) -> list[SourceLine]:
        """The passages that may speak of this person, named or not."""
        lines: list[SourceLine] = []
        signed = {}
        for line, _, _ in self.mentions:
            lines += self.register.around(line, 1, 2)
            if line.sender or len(line.keys) <= 10:
                signed[id(line.document)] = line.document
        for key in sorted(lexicon.FIRST_PERSON):
            lines += [line for line in self.register.lines_with(key) if id(line.document) in signed]
        return list(dict.fromkeys(lines))

    @cached_property
    def loose_titles(self) -> list[Title]:
        """The titles nearby that belong to nobody by name."""
        return [title for line in self.vicinity for title in unclaimed_titles(self.register, line)]

    @cached_property
    def words(self) -> set[str]:
        """The words nearby, less those in other people's titles."""
        words = {key for line, title in self.titles for key in line.keys[title.first : title.end]}
        mentions = set(self.mentions)
        for line in self.vicinity:
            taken = {
                index
                for other, title in claimed_titles(self.register, line)
                if (line, other.first, other.end) not in mentions
                for index in range(title.first, title.end)
            }
            words |= {key for index, key in enumerate(line.keys) if index not in taken}
        return words


def _mentions(register: Register, name: Name) -> Iterator[tuple[SourceLine, int, int]]:
    given = name.keys[0] if len(name.keys) > 1 else ""
    for line, at, end in register.find(name.keys[-1:]):
        other = next((n for n in line.names if n.first <= at < n.end), None)
        first = at
        if other and len(other.keys) > 1:
            first, end = other.first, other.end
            relative = given and given not in other.keys and register.has((given, name.keys[-1]), 1)
            if relative and other.keys[0] not in (*name.keys, *lexicon.nicknames().get(given, ())):
                continue
        if given and given in line.keys[max(0, at - 2) : first]:
            first = line.keys.index(given, max(0, at - 2))
        yield line, first, end


def claimed_titles(register: Register, line: SourceLine) -> list[tuple[Name, Title]]:
    people = [name for name in line.names if name.distinctive and register.sort_of(name) is Sort.PERSON]
    claims = [(name, title) for name in people for title in titles_of(line, name.first, name.end)]
    first_claims = {title.head: (name, title) for name, title in reversed(claims) if not title.plural}
    return list(first_claims.values())


def unclaimed_titles(register: Register, line: SourceLine) -> list[Title]:
    heads = {title.head for _, title in claimed_titles(register, line)}
    above = register.around(line, 1, 0)[0]
    signature = above is not line and len(above.keys) <= 4 and len(line.keys) <= 10
    if signature and any(
        register.sort_of(n) is Sort.PERSON and n.end == len(above.keys) for n in above.names
    ):
        heads |= {title.head for title in titles_from(line, 0)}
    return [title for title in all_titles(line) if title.head not in heads]
