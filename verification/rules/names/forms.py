"""The other ways in which the evidence may write a name: acronyms, nicknames, demonyms and the like."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from verification.rules.names import lexicon
from verification.rules.names.lexicon import key_of, letters_of
from verification.rules.names.mentions import Line, Name
from verification.rules.names.register import Register, Sort, SourceLine
from verification.words import stem

_LINKS = ("of", "and", "for", "the", "on", "in", "to", "at", "de", "with")
_PEOPLE_OF = regex.compile(r"(?:n|an|ian|ean|nian|er|r|ite|ese|ish|i|ic|ino|ist|ism)s?$")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe"})


class Form(NamedTuple):
    """Words of the draft, `first` to `end`, and where the evidence has them in another form."""

    first: int
    end: int
    line: SourceLine
    wording: str = ""  # empty where the judge should read the draft's own words


def other_form(register: Register, name: Name, index: int, *, doubted: bool) -> Form | None:
    """How the evidence writes the word at `index`, which it does not have as the draft does.

    An acronym vouches only for first letters, so it does not clear a word whose spelling is `doubted`.
    """
    finders = [_listed, _familiar]
    if name.line.keys[index] not in register:
        finders = [_respaced, *finders, long_forms, _inflected, _in_address, _jotted]
    finders += [] if doubted else [_abbreviated]
    return next((form for finder in finders for form in finder(register, name, index)), None)


def _stretches(line: Line, index: int, longest: int) -> Iterator[tuple[int, int]]:
    for length in range(longest, 0, -1):
        for first in range(max(0, index - length + 1), min(index, len(line.keys) - length) + 1):
            yield first, first + length


def _respaced(register: Register, name: Name, index: int) -> Iterator[Form]:
    """La Guardia and LaGuardia; a word broken at a line's end; Müller and Mueller."""
    line, key = name.line, name.line.keys[index]
    for first, end in _stretches(line, index, 3):
        for source in register.lines_with("".join(line.keys[first:end]))[:1]:
            yield Form(first, end, source)
    for cut in range(1, len(key)):
        for source, _, _ in register.find((key_of(key[:cut]), key_of(key[cut:]))):
            yield Form(index, index + 1, source)
    written = key_of(line.tokens[index].text.lower().translate(_UMLAUTS))
    accented = [
        w for w in register.spellings if not w.isascii() and key_of(w.lower().translate(_UMLAUTS)) == key
    ]
    for other in (written, *map(key_of, accented)):
        for source in register.lines_with(other)[:1]:
            yield Form(index, index + 1, source)


def _jotted(register: Register, name: Name, index: int) -> Iterator[Form]:
    """Notes drop the vowels of a name's last, ordinary word: "Elk Mtn", "Mercy Ctr"."""
    line = name.line
    if index == name.first or not lexicon.is_ordinary(line.tokens[index].text):
        return
    for source, _, end in register.find(line.keys[name.first : index]):
        short, letters = source.key_at(end), iter(line.keys[index])
        is_skeleton = len(short) > 1 and short[0] == line.keys[index][0] and not {*short[1:]} & {*"aeiou"}
        if (
            is_skeleton
            and len(short) <= len(line.keys[index]) - 3
            and all(letter in letters for letter in short)
        ):
            yield Form(index, index + 1, source)


def _listed(register: Register, name: Name, index: int) -> Iterator[Form]:
    """Calif. and California, France and French, D and Democrat."""
    for first, end in _stretches(name.line, index, 3):
        keys = tuple(name.line.keys[first:end])
        for other in (*lexicon.aliases().get(keys, ()), *lexicon.regions().get(keys, ())):
            for source, start, stop in register.find([key_of(word) for word in other.split()]):
                # "OR" may be Oregon and "Miss." Mississippi; "or" and "miss" are not.
                written = source.wording(start, stop)
                if len(other) > 5 or written.replace(".", "") == other.replace(".", "") or len(keys) > 1:
                    # "French" cannot be read as "France", but "Calif." can as "California".
                    clipped = keys in lexicon.regions() and lexicon.peoples().isdisjoint(
                        (*keys, key_of(written))
                    )
                    yield Form(first, end, source, written if clipped else "")


def _initials(line: Line, first: int, end: int) -> set[str]:
    """The acronyms that these words could go by."""
    words = [(token.key, token.text) for token in line.tokens[first:end]]
    if words[0][0] in _LINKS or words[-1][0] in _LINKS:
        return set()
    letters = [
        (key, letters_of(text) if text.isupper() and len(text) < 5 else letters_of(text)[0])
        for key, text in words
    ]
    acronyms = {
        "".join(letter for key, letter in letters if key not in dropped)
        for dropped in (_LINKS, _LINKS[1:], ())
    }
    if words[-1][0] == "department":
        subject = "".join(letter for key, letter in letters[:-1] if key not in _LINKS)
        acronyms |= {f"do{subject}", f"d{subject}"} if subject else set()
    return {acronym for acronym in acronyms if len(acronym) > 1}


def acronym_for(register: Register, line: Line, first: int, end: int) -> Form | None:
    """The evidence's acronym for these words. Agencies prefix theirs with their place: NYCDOT, MnDOT."""
    for acronym in sorted(_initials(line, first, end), key=lambda acronym: (-len(acronym), acronym)):
        for key in register.capitalised:
            if key == acronym or (
                len(acronym) > 2 and key.endswith(acronym) and len(key) <= len(acronym) + 4
            ):
                for source, at, _ in register.find((key,)):
                    if source.tokens[at].text[-len(acronym) :].isupper() and key not in lexicon.CALENDAR:
                        return Form(first, end, source, source.tokens[at].text)
    return None


def _abbreviated(register: Register, name: Name, index: int) -> Iterator[Form]:
    if register.sort_of(name) is Sort.PERSON:
        return
    line = name.line
    for first, end in _stretches(line, index, 7):
        capitalised = all(token.capital or token.key in _LINKS for token in line.tokens[first:end])
        if end - first > 1 and capitalised and (form := acronym_for(register, line, first, end)):
            yield form


def long_forms(register: Register, name: Name, index: int) -> Iterator[Form]:
    token = name.line.tokens[index]
    acronym = letters_of(token.text.removesuffix("s"))
    if not token.acronym or len(acronym) > 8:
        return
    openers = [key for key in register.capitalised if key[0] == acronym[0] or acronym[0] == "d"]
    for source in dict.fromkeys(line for key in openers for line in register.lines_with(key)[:3]):
        for first, opener in enumerate(source.keys):
            if opener[0] != acronym[0] and "department" not in source.keys[first : first + 4]:
                continue
            for end in range(first + 2, min(first + len(acronym) + 3, len(source.keys)) + 1):
                words = source.tokens[first:end]
                named = all(word.capital or word.key in _LINKS for word in words)
                if (named or len(acronym) > 2) and acronym in _initials(source, first, end):
                    yield Form(index, index + 1, source, source.wording(first, end))


def _familiar(register: Register, name: Name, index: int) -> Iterator[Form]:
    """Bob for Robert, before the same surname."""
    if index == name.end - 1:
        return
    key, surname = name.line.keys[index], name.keys[-1]
    for source, other in register.names_with(surname):
        given = other.keys[0]
        if len(given) == 1 and key.startswith(given) and index == name.first:
            yield Form(index, index + 1, source)
    for given in sorted(lexicon.nicknames().get(key, ())):
        for source, first, _ in register.find((given, surname), slack=1):
            # Jon for John is a misspelling, whatever else it may be.
            if abs(len(given) - len(key)) > 1 or not is_close(given, key):
                yield Form(index, index + 1, source, source.tokens[first].text)


def _inflected(register: Register, name: Name, index: int) -> Iterator[Form]:
    """Plurals, and the words made from a place's name: Ohioans, Bostonian."""
    token = name.line.tokens[index]
    key = token.key
    if register.sort_of(name) is Sort.PERSON and name.before != "the":
        return
    others = [key + "s", key + "es", key.removesuffix("s"), key.removesuffix("es")]
    root = _PEOPLE_OF.sub("", key)
    if lexicon.is_ordinary(token.text):
        kindred = register.with_stem(stem(key))[:1]
        others += [other for line in kindred for other in line.keys if stem(other) == stem(key)]
    if len(root) > 3 and index == name.end - 1:
        others += [
            other
            for other in register.capitalised
            if _is_people_of(key, other)
            or (lexicon.is_proper(other) and lexicon.is_proper(key) and _is_people_of(other, key))
        ]
    for other in others:
        uses = [use for _, use in register.names_with(other) if use.keys[-1] == other]
        if name.before == "the" or not any(register.sort_of(use) is Sort.PERSON for use in uses):
            for source in register.lines_with(other)[:1]:
                yield Form(index, index + 1, source)


def _is_people_of(people: str, place: str) -> bool:
    return len(place) > 3 and any(
        people.startswith(root) and _PEOPLE_OF.fullmatch(people[len(root) :])
        for root in (place, place.rstrip("aeiosy"))
        if len(root) > 2
    )


def _in_address(register: Register, name: Name, index: int) -> Iterator[Form]:
    """A name that the evidence has only inside an email address, a web address or a handle."""
    key = name.line.keys[index]
    for word in register.spellings:
        if len(key) > 3 and key in word.lower():
            for source, at, _ in register.find((key_of(word),)):
                if source.in_address(source.tokens[at]) and not key_of(word).endswith((f"{key}s", f"{key}e")):
                    yield Form(index, index + 1, source)


def is_close(key: str, other: str) -> bool:
    """Whether one word could be a slip for the other."""
    from rapidfuzz.distance import OSA

    longest = max(len(key), len(other))
    return key != other and OSA.distance(key, other) <= (longest > 2) + (longest > 5) + (longest > 9)
