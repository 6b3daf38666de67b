"""Whether the evidence has a name as the draft writes it."""

from collections.abc import Iterator, Sequence

from rapidfuzz.distance import OSA

from verification.rules.names import lexicon
from verification.rules.names.forms import Form, is_close, other_form
from verification.rules.names.lexicon import is_ordinary, is_proper
from verification.rules.names.mentions import Name, is_distinctive
from verification.rules.names.objection import Objection
from verification.rules.names.offices import office_of
from verification.rules.names.register import Register, Sort, SourceLine
from verification.rules.names.surroundings import preposition
from verification.words import FUNCTION_WORDS

# Unlike "School" or "Center", these are not added to a name for completeness.
_VENUES = lexicon.keys("hall church library stadium arena museum hospital theater hotel courthouse airport")


def written_together(register: Register, keys: Sequence[str]) -> Iterator[tuple[SourceLine, int, int]]:
    """Where these words are one name, also as "Ann B. Lee", "Ann and Bo Lee" or "Lee, Ann"."""
    for line, first, end in register.find(keys, slack=3):
        inner = range(first + 1, end)
        shared = line.key_at(first + 1) in ("and", "or") or line.tokens[min(first + 1, end - 1)].gap == " & "
        if shared or end - first == len(keys) or all(_within_name(line, index) for index in inner):
            yield line, first, end
    if len(keys) == 2:
        for line, first, end in register.find(keys[::-1]):
            if line.tokens[first + 1].gap.strip() == ",":
                yield line, first, end


def _lost_its_space(register: Register, key: str) -> bool:
    """Text copied from a page may run a name into the next word: "Dovertonfor"."""
    return len(key) > 5 and any(key + word in register for word in FUNCTION_WORDS if len(word) > 2)


def _within_name(line: SourceLine, index: int) -> bool:
    token = line.tokens[index]
    nickname = token.gap.strip() in ('"', "“", "”", "(", ")", "'", "‘", "’")
    return nickname or (line.joined(index) and token.key not in lexicon.SMALL_WORDS - {"a", "i"})


def examine(register: Register, name: Name) -> tuple[Objection | None, list[Form]]:
    """What is wrong with the name, or else the other forms that account for its words."""
    if any(written_together(register, name.keys)):
        return _other_street(register, name) or _other_party(register, name), []
    forms: list[Form] = []
    absent = []
    objections: list[tuple[int, Objection]] = []
    for index in range(name.first, name.end):
        if any(form.first <= index < form.end for form in forms):
            continue
        known = name.line.keys[index] in register or _lost_its_space(register, name.line.keys[index])
        objection = _changed(register, name, index)
        if known and not objection:
            continue
        objection = objection or _misspelt(register, name, index)
        if form := other_form(register, name, index, doubted=bool(objection)):
            forms.append(form)
        elif objection:
            objections.append((OSA.distance(name.line.tokens[index].text, objection.replacement), objection))
        elif _names_something(name, index) and not _only_qualifies(register, name, index):
            absent.append(index)
    if objections:
        return min(objections, key=lambda scored: scored[0])[1], []
    if absent:
        # A writer may know a holiday, a region or an agency without being told. Nobody knows a person so.
        is_known = register.sort_of(name) is not Sort.PERSON and all(
            is_ordinary(word) or is_proper(word) for word in (name.line.tokens[at].text for at in absent)
        )
        return Objection(name.span, f"No source mentions “{name.text}”.", inferred=is_known), []
    return None, forms


def _other_street(register: Register, name: Name) -> Objection | None:
    """The evidence has the house number on another street."""
    number = name.before
    if not number.isdigit() or register.sort_of(name) is not Sort.STREET:
        return None
    if register.has((number, *(name.distinctive[:1] or name.keys[:1])), slack=3):
        return None
    for source, at, _ in register.find((number,)):
        for other in source.names:
            if other.first == at + 1 and other.before == number and register.sort_of(other) is Sort.STREET:
                reason = f"The source has “{number} {other.text}”, not “{number} {name.text}”."
                return Objection(name.span, reason, source, other.text)
    return None


def _changed(register: Register, name: Name, index: int) -> Objection | None:
    """The evidence has the rest of the name, with another word in this one's place."""
    key = name.line.keys[index]
    spellings = {key, lexicon.COMPASS.get(key, key)}
    for step in (1, -1):
        anchor = _anchor(name, index, step)
        wholes = ((*anchor, word) if step == 1 else (word, *anchor) for word in spellings)
        if not anchor or any(any(written_together(register, whole)) for whole in wholes):
            continue
        for source, first, end in register.find(anchor):
            other = end if step == 1 else first - 1
            if not source.joined(end if step == 1 else first):
                continue
            middle_initial = len(source.keys[other]) == 1 and is_distinctive(key)
            if middle_initial and source.joined(max(other, other + step)):
                other += step
            if _displaces(register, name, index, source, other):
                theirs = next((n.text for n in source.names if n.first <= other < n.end), None)
                theirs = theirs or source.wording(min(first, other), max(end, other + 1))
                reason = f"The source has “{theirs}”, not “{name.text}”."
                return Objection(name.line.span(index, index + 1), reason, source, _styled(source, other))
    return None


def _anchor(name: Name, index: int, step: int) -> tuple[str, ...]:
    """The words before this one (`step` 1) or after it, as far as one that tells which name it is."""
    at = index - name.first
    outward = name.keys[:at][::-1] if step == 1 else name.keys[at + 1 :]
    reach = next((count for count, key in enumerate(outward, 1) if is_distinctive(key)), None)
    if reach is None:  # "Lake College" will do, but not "Street" alone
        reach = len(outward) if len(outward) > 1 and is_distinctive(name.keys[at]) else 0
    return outward[:reach][::-step]


def _displaces(register: Register, name: Name, index: int, source: SourceLine, other: int) -> bool:
    ours, theirs = name.line.keys[index], source.key_at(other)
    if len(ours) == 1 and len(theirs) == 1:
        return ours != theirs and source.tokens[other].capital
    our_way, their_way = lexicon.COMPASS.get(ours, ours), lexicon.COMPASS.get(theirs, theirs)
    if any(our_way in words and their_way in words for words in lexicon.CONTRASTS):
        return our_way != their_way and source.tokens[other].capital
    if not all(is_distinctive(key) or key in lexicon.ALSO_SURNAMES for key in (ours, theirs)):
        return False
    if is_close(ours, theirs):
        return source.tokens[other].capital or not is_ordinary(theirs)
    person = next((n for n in source.names if n.first <= other < n.end), None)
    if not person or register.sort_of(person) is not Sort.PERSON or len(name.distinctive) > 3:
        return False
    if ours not in register:
        return not is_ordinary(ours) or is_proper(ours) or not name.line.opens(index)
    # One person's first name on another's surname. Each half must be spoken for, since relatives share one.
    halves = [(name.first, 0), (name.end - 1, -1)]
    return index in (name.first, name.end - 1) and all(
        any(
            len(n.keys) > 1 and n.keys[place] == name.line.keys[at] and register.sort_of(n) is Sort.PERSON
            for _, n in register.names_with(name.line.keys[at])
        )
        for at, place in halves
    )


def _misspelt(register: Register, name: Name, index: int) -> Objection | None:
    token = name.line.tokens[index]
    if not is_distinctive(token.key):
        return None
    surely_named = _names_something(name, index)
    slips = ((OSA.distance(token.key, key), key) for key in register.capitalised if is_close(token.key, key))
    for distance, key in sorted(slip for slip in slips if is_distinctive(slip[1])):
        for source, other in register.names_with(key):
            surname = key == other.keys[-1] and register.sort_of(other) in (Sort.PERSON, Sort.OTHER)
            if is_ordinary(token.text):
                by_position = name.line.opens(index) or name.line.headline_case
                likely = distance == 1 and (not by_position or (surname and name.speaks))
            else:
                likely = surely_named or surname or not is_ordinary(key) or bool(office_of(name.after))
            if likely:
                at = other.first + other.keys.index(key)
                reason = f"The source spells it “{source.tokens[at].text}”, not “{token.text}”."
                return Objection(name.line.span(index, index + 1), reason, source, _styled(source, at))
    return None


def _names_something(name: Name, index: int) -> bool:
    """Whether this capitalised word is surely a name, so that a source must have it."""
    line, token = name.line, name.line.tokens[index]
    code = token.key[0].isalpha() and not token.key.isalpha()  # the identifier rule's business
    holiday = name.keys[-1] in ("day", "eve", "year")
    if index == name.end - 1 > name.first and token.key in _VENUES and preposition(name) == "at":
        return bool(name.distinctive)  # "City Hall" may be a figure of speech
    if not is_distinctive(token.key) or code or holiday:
        return False
    alone = len(name.keys) == 1
    if not is_ordinary(token.text):
        by_position = line.headline_case or (alone and line.opens(index))
        return not by_position or is_proper(token.text) or (name.speaks and not token.key.endswith("s"))
    if line.headline_case:
        return False
    if line.opens(index):
        return not alone and (name.keys[1] in lexicon.STREETS or token.key in lexicon.nicknames())
    agency = name.before == "of" and line.key_at(name.first - 2) in lexicon.BODIES
    listed = name.keys in lexicon.regions() or name.keys in lexicon.aliases()
    return (
        agency
        or listed
        or name.titled
        or name.before in ("in", "near")
        or (not alone and not office_of(name.after))
    )


def _only_qualifies(register: Register, name: Name, index: int) -> bool:
    """Whether this is "Planning" added to the evidence's "the commission", which has no other name."""
    body = name.line.key_at(name.first - 2) if name.before == "of" else name.keys[-1]
    if body not in lexicon.BODIES or body not in register or not is_ordinary(name.line.tokens[index].text):
        return False
    return not any(other.distinctive or other.after == "of" for _, other in register.names_with(body))


def _other_party(register: Register, name: Name) -> Objection | None:
    """D-Ohio for R-Ohio."""
    rival = {"d": "r", "r": "d"}.get(name.before)
    if not rival or name.tokens[0].gap != "-" or register.has((name.before, name.keys[0])):
        return None
    for source, first, end in register.find((rival, name.keys[0])):
        reason = f"The source has “{source.wording(first, end)}”, not “{name.before.upper()}-{name.text}”."
        return Objection(name.line.span(name.first - 1, name.first), reason, source, rival.upper())
    return None


def _styled(source: SourceLine, index: int) -> str:
    word = source.tokens[index].text
    return word.title() if word.islower() or (word.isupper() and len(word) > 4) else word
