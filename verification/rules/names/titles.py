"""Whether the evidence gives a person the title that the draft does."""

from collections.abc import Sequence

from verification.ledger import Span
from verification.rules.names import lexicon, offices
from verification.rules.names.mentions import Line, Name, is_distinctive
from verification.rules.names.objection import Objection
from verification.rules.names.offices import office_of, same_offices
from verification.rules.names.people import Person, claimed_titles, unclaimed_titles
from verification.rules.names.register import Register, SourceLine
from verification.rules.names.roles import Title, titles_of
from verification.rules.names.surroundings import same_scale
from verification.words import stem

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


_FAMILY = (
    lexicon.RELATIVES
    | {f"{word}s" for word in lexicon.RELATIVES}
    | lexicon.keys(
        """mom mum dad mother father child children kids boy girl married spouse partner family survived
        survivors"""
    )
)
_SIBLING = {"son": ("brother",), "daughter": ("sister",)}  # as another of the children would put it


def wrong_title(register: Register, name: Name, person: Person, draft: Sequence[Line]) -> Objection | None:
    for title in titles_of(name.line, name.first, name.end):
        if not title.specific or not person.mentions:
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


def wrong_home(name: Name, person: Person) -> Objection | None:
    """ "Ann Lee, 52, of Dover", where the evidence has her of somewhere else."""
    home = _home(name.line, name.end)
    if not home or any(home.distinctive[0] in line.keys for line, _, _ in person.mentions):
        return None
    for line, _, end in person.mentions:
        other = _home(line, end)
        if (
            other
            and person.register.sort_of(other) is person.register.sort_of(home)
            and same_scale(home, other)
        ):
            reason = f"The source has {name.text} of {other.text}, not of {home.text}."
            return Objection(home.span, reason, line, other.text, inferred=True)
    return None


def wrong_relative(register: Register, name: Name) -> Objection | None:
    """ "A son, Tom", where the evidence has "my brother Sam" and makes Tom nobody's kin."""
    relation = _relation(name)
    if not relation or len(name.keys) > 1:
        return None
    mentions = register.lines_with(name.keys[0])
    near = [other for line in mentions for other in register.around(line)]
    if any(line.sender for line in mentions) or any(_FAMILY.intersection(line.keys) for line in near):
        return None
    for word in (relation, *_SIBLING.get(relation, ())):
        for line in register.lines_with(word):
            for other in line.names:
                if _relation(other) == word and other.keys[0] not in name.line.keys:
                    reason = (
                        f"The source has “{word} {other.text}”, and does not make {name.text} a relative."
                    )
                    return Objection(name.span, reason, line, inferred=True)
    return None


def _relation(name: Name) -> str:
    word = name.line.key_at(name.first - 1)
    return word if word in lexicon.RELATIVES and name.tokens[0].gap.strip() in ("", ",") else ""


def _home(line: Line, end: int) -> Name | None:
    link = end + line.key_at(end).isdigit()
    following = (name for name in line.names if name.first == link + 1 and name.distinctive)
    return next(following, None) if line.key_at(link) == "of" else None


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
                holders += [
                    (line, n) for n, other in claimed_titles(register, line) if _same_office(title, other)
                ]
                unclaimed += [
                    other for other in unclaimed_titles(register, line) if _same_office(title, other)
                ]
    if any(other.plural and other.line.tokens[other.head].capital for other in unclaimed):
        return None  # a roster's heading may stand far above its names
    if any(_is_half_read(other) for _, other in person.titles):
        return None
    firm = [(line, other) for line, other in person.titles if other.specific]
    if _is_second_role(title, person):
        return None
    if title.office in offices.LOOSE:
        firm = [(line, other) for line, other in firm if other.office not in offices.LOOSE]
        if not (firm and (holders or title.office in same_offices("spokesperson"))):
            return None
    if firm or (person.titles and not unclaimed):
        return _objection(name, title, *(firm or person.titles)[0])
    # In "I chair the Harbor Trust" the word is a verb, and the trust holds no title.
    holders = [
        (line, holder) for line, holder in holders if line.key_at(holder.first - 2) not in ("i", "we", "who")
    ]
    if holders and not unclaimed and title.office in offices.HELD_BY_ONE:
        line, holder = holders[0]
        reason = f"The source gives the title “{title.text}” to {holder.text}, not to {name.text}."
        return Objection(name.span, reason, line, inferred=True)
    return None


def _is_half_read(title: Title) -> bool:
    """In "Asst. DA" the office is the abbreviation, which may stand for anything."""
    following = title.line.tokens[title.head + 1 : title.head + 2]
    return title.office in offices.JUNIOR and any(token.acronym for token in following)


def _is_second_role(title: Title, person: Person) -> bool:
    """Whoever writes of "my bakery" may be a bakery owner, and the president of something else too."""
    if title.line.tokens[title.head].capital:
        return False
    known = {key for _, other in person.titles for key in other.line.keys[other.first : other.end]}
    leading = {title.line.keys[index] for index in title.qualifiers if index < title.head}
    return bool(leading.intersection(_remit(title, proper=False), person.words) - known)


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
            for _, other in claimed_titles(register, line):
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
    return Objection(Span(start, end), reason, line, wording, inferred=True)
