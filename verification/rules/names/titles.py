"""Whether the evidence gives a person the title that the draft does."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from verification.ledger import Span
from verification.rules.names import lexicon, offices
from verification.rules.names.mentions import Line, Name, is_distinctive
from verification.rules.names.objection import Objection
from verification.rules.names.offices import office_of, same_offices
from verification.rules.names.register import Register, Sort, SourceLine
from verification.rules.names.roles import Title, all_titles, titles_from, titles_in, titles_of
from verification.words import stem

_FIRST_PERSON = lexicon.keys("i im ive my me")
_NO_LONGER = offices.PAST | lexicon.keys(
    """was served until retire retires retiring retirement resigned resignation stepped left died death fired
    spent taught worked ousted predecessor succeeded succeeds replaces replaced before past"""
)
_NOT_YET = lexicon.keys(
    "will elected appointed named hired chosen selected new next starts begins effective won"
)
# Too common to say anything of a title unless they lead into it.
_TENSES = lexicon.keys("was until left spent worked before past will new next")
_SPEAKS_FOR = lexicon.keys("communications communication press media relations information affairs marketing")
_SEATS = lexicon.keys(
    "trustee councilmember councilman councilwoman councilor commissioner supervisor regent"
)
_SEATED = lexicon.keys("board council commission")
_ON_TWO_LEVELS = lexicon.keys("senator representative attorney")
_VAGUE = lexicon.keys(
    """city town village county state us federal board district department office executive senior general
    lead managing new longtime local current company group agency public services service national co
    interim"""
)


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
        """ "I am the treasurer", in a message that the person sent or signed."""
        if not signature.sender and len(self.register.around(signature, 0, 4)) > 4:
            return
        for opening in (("i", "am"), ("im",)):
            for line, _, end in self.register.find(opening):
                if line.document is signature.document and not {'"', "“"} & set(line.text):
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
        for key in sorted(_FIRST_PERSON):
            lines += [line for line in self.register.lines_with(key) if id(line.document) in signed]
        return list(dict.fromkeys(lines))

    @cached_property
    def loose_titles(self) -> list[Title]:
        """The titles nearby that belong to nobody by name."""
        return [title for line in self.vicinity for title in _unclaimed(self.register, line)]

    @cached_property
    def words(self) -> set[str]:
        """The words nearby, less those in other people's titles."""
        words = {key for line, title in self.titles for key in line.keys[title.first : title.end]}
        for line in self.vicinity:
            taken = {
                index
                for other, title in _claimed(self.register, line)
                if (line, other.first, other.end) not in self.mentions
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


def _claimed(register: Register, line: SourceLine) -> list[tuple[Name, Title]]:
    people = [name for name in line.names if name.distinctive and register.sort_of(name) is Sort.PERSON]
    claims = [(name, title) for name in people for title in titles_of(line, name.first, name.end)]
    first_claims = {title.head: (name, title) for name, title in reversed(claims) if not title.plural}
    return list(first_claims.values())


def _unclaimed(register: Register, line: SourceLine) -> list[Title]:
    heads = {title.head for _, title in _claimed(register, line)}
    above = register.around(line, 1, 0)[0]
    signature = above is not line and len(above.keys) <= 4 and len(line.keys) <= 10
    if signature and any(
        register.sort_of(n) is Sort.PERSON and n.end == len(above.keys) for n in above.names
    ):
        heads |= {title.head for title in titles_from(line, 0)}
    return [title for title in all_titles(line) if title.head not in heads]


def wrong_title(register: Register, name: Name, person: Person, draft: Sequence[Line]) -> Objection | None:
    for title in titles_of(name.line, name.first, name.end):
        if title.office in offices.UNSPECIFIC or not person.mentions:
            continue
        matching = [(line, other) for line, other in person.titles if _same_office(title, other)]
        loose = [other for other in person.loose_titles if _same_office(title, other)]
        if matching:
            if _wrong_rank(title, [other for _, other in matching], loose, person, draft) or _wrong_remit(
                register, title, [other for _, other in matching], person
            ):
                return _objection(name, title, *matching[0])
            continue
        if loose or _implied(title, person):
            continue
        if objection := _other_office(register, name, title, person):
            return objection
    return None


def _same_office(ours: Title, theirs: Title) -> bool:
    office = ours.office
    if office == "chief" and theirs.office in offices.TOP and not ours.line.tokens[ours.head].capital:
        return True
    if office in _SEATS and (theirs.office == "member" or not _SEATED.isdisjoint(theirs.words)):
        return True
    if office == "officer" and theirs.office in offices.UNIFORMED and not ours.line.tokens[ours.head].capital:
        return True
    return not same_offices(office).isdisjoint({theirs.office, *map(office_of, theirs.words), *theirs.words})


def _implied(title: Title, person: Person) -> bool:
    """ "Who chairs", "she founded" and "Dr." give a title without naming it."""
    if title.office in same_offices("spokesperson") and person.words & _SPEAKS_FOR:
        return True
    verbs = {verb for office in same_offices(title.office) for verb in offices.IMPLIED_BY.get(office, ())}
    return bool(verbs & person.words)


def _other_office(register: Register, name: Name, title: Title, person: Person) -> Objection | None:
    holders, unclaimed = [], []
    documents = {id(line.document) for line, _, _ in person.mentions}
    for key in sorted(same_offices(title.office) | {title.line.keys[title.head]}):
        for line in (*register.lines_with(key), *register.lines_with(key + "s")):
            if id(line.document) in documents:
                holders += [(line, n) for n, other in _claimed(register, line) if _same_office(title, other)]
                unclaimed += [other for other in _unclaimed(register, line) if _same_office(title, other)]
    if any(other.plural and other.line.tokens[other.head].capital for other in unclaimed):
        return None  # a roster's heading may stand far above its names
    firm = [(line, other) for line, other in person.titles if other.office not in offices.UNSPECIFIC]
    if title.office in offices.LOOSE:
        firm = [(line, other) for line, other in firm if other.office not in offices.LOOSE]
        if not (firm and (holders or title.office in same_offices("spokesperson"))):
            return None
    if firm or (person.titles and not unclaimed):
        return _objection(name, title, *(firm or person.titles)[0])
    if holders and not unclaimed and title.office in offices.HELD_BY_ONE:
        line, holder = holders[0]
        reason = f"The source gives the title “{title.text}” to {holder.text}, not to {name.text}."
        return Objection(name.span, reason, line)
    return None


def _wrong_rank(
    title: Title, theirs: Sequence[Title], loose: Sequence[Title], person: Person, draft: Sequence[Line]
) -> bool:
    def junior(other: Title) -> set[str]:
        return {"deputy" if rank == "vice" else rank for rank in other.ranks & offices.JUNIOR}

    # An assistant district attorney is a prosecutor, without any "assistant".
    theirs = [other for other in theirs if other.office[:5] == title.office[:5]]
    if not theirs:
        return False
    # A title given in passing may be the superior's: "the mayor", beside the deputy mayor.
    held = [*theirs, *filter(_told_of, loose)]
    if title.office not in offices.JUNIOR and all(junior(title) != junior(other) for other in held):
        return True
    for ranks, telling, cues in (
        (offices.TEMPORARY, offices.TEMPORARY, offices.TEMPORARY | {"temporary", "temporarily"}),
        (offices.PAST, offices.FORMER, _NO_LONGER),
        (offices.FUTURE, offices.FUTURE, _NOT_YET | offices.FUTURE),
    ):
        implied = person.words & (cues - _TENSES) or any(cues & _lead_in(other) for other in held)
        added = title.ranks & telling and not implied
        said_elsewhere = any(ranks.intersection(line.keys) and title.office in line.keys for line in draft)
        dropped = all(other.ranks & telling for other in theirs) and cues.isdisjoint(title.line.keys)
        if added or (dropped and not said_elsewhere):
            return True
    return False


def _told_of(title: Title) -> bool:
    """Whether someone is said to be, become or act as this."""
    return bool(
        lexicon.keys("as am is was be become becomes became named elected appointed") & _lead_in(title)
    )


def _lead_in(title: Title) -> set[str]:
    return set(title.line.keys[max(0, title.first - 4) : title.head])


def _wrong_remit(register: Register, title: Title, theirs: Sequence[Title], person: Person) -> bool:
    """The right office, of the wrong thing: Fire Chief for Police Chief, another company's founder."""
    levels = [
        {"state", "us"} & {other.line.key_at(other.first - 1), *other.words} for other in (title, *theirs)
    ]
    if levels[0] and any(levels[1:]) and levels[0] not in levels[1:] and title.office in _ON_TWO_LEVELS:
        return True
    nearby = {stem(word)[:5] for word in person.words}
    for proper in (True, False):
        ours = _remit(title, proper)
        if not ours or any(stem(key)[:5] in nearby for key in ours):
            continue
        if not any(_remit(other, proper) for other in theirs):
            continue
        formal = not proper and title.line.tokens[title.head].capital and not title.line.headline_case
        if formal and any(title.line.tokens[index].capital for index in title.qualifiers):
            return True
        for line in register.lines_with(ours[0]):
            for _, other in _claimed(register, line):
                if _same_office(title, other) and set(ours) <= set(_remit(other, proper)):
                    return True
    return False


def _remit(title: Title, proper: bool) -> list[str]:
    tokens = (title.line.tokens[index] for index in title.qualifiers)
    return [
        token.key
        for token in tokens
        if token.key not in _VAGUE
        and (token.capital and is_distinctive(token.key) and not lexicon.is_ordinary(token.text)) == proper
    ]


def _objection(name: Name, title: Title, line: SourceLine, theirs: Title) -> Objection:
    reason = f"The source calls {name.text} “{theirs.text}”, not “{title.text}”."
    # Only a formal title can stand in for another without rewriting the sentence.
    formal = all(one.line.tokens[one.head].capital for one in (title, theirs)) and title.head < name.first
    wording = theirs.text if formal and (len(theirs.text) < 4 or not theirs.text.isupper()) else ""
    if wording and lexicon.is_abbreviation(wording.split()[-1]):
        wording += "."
    start, end = title.line.span(title.first, title.end)
    end += title.line.text.startswith(".", end - title.line.offset) and formal  # the stop of "Sen."
    return Objection(Span(start, end), reason, line, wording)
