"""A speaker, as one phrase names them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import regex

from verification.ledger import Span
from verification.rules.names import lexicon
from verification.rules.names.lexicon import key_of
from verification.rules.names.offices import office_of, same_offices
from verification.words import find_words, fold, stem

_CAPITALISED = (
    r"(?:(?:\p{Lu}\.){1,4}|(?i:mrs?|ms|mx|dr|sens?|reps?|gov|lt|gen|col|maj|capt|sgt|det|supt|rev|prof|st|atty)"
    r"(?<=\p{Lu}\w+)\.|(?:(?:al|el|d)['’-])?\p{Lu}[\p{L}\p{M}]*+(?:-\p{L}++|['’]\p{L}{2,}+(?<!['’](?:ll|re|ve)))*+"
    r"(?!['’]t\b))"
)
_PARTICLES = "|".join(sorted(lexicon.PARTICLES))
RUN = regex.compile(
    rf"(?:(?<![\w@/-])|(?<=\bsaid|\bsays)){_CAPITALISED}(?:[ \u00a0]*[ \u00a0\n](?:(?:{_PARTICLES}) ){{0,2}}"
    rf"{_CAPITALISED}){{0,11}}"
)
_POSSESSIVE = regex.compile(r"['’]s\b|(?<=s)['’]\s")
_PREPOSITION = regex.compile(r"\s(?:of|for|from|with|at|in|on|during|after|to|who|that|which|as|and)\s|[,(]")
_GREETINGS = frozenset(
    {"hi", "hello", "hey", "dear", "thanks", "said", "says", "asked", "yesterday", "today"}
)
_PRONOUNS = frozenset({"he", "she", "they", "it", "i", "we", "you", "who"})


@dataclass(frozen=True, slots=True)
class Speaker:
    span: Span  # of the name, the pronoun or the role
    text: str
    name: tuple[str, ...] = ()  # a person's, without titles
    head: str = ""  # the noun of a role or a body: "landlord", "union"
    words: frozenset[str] = frozenset()  # the stems of all that describes them here
    titled: bool = False

    @property
    def pronoun(self) -> bool:
        return self.text.lower() in _PRONOUNS

    @property
    def initials(self) -> set[str]:
        """Ann Marie Lee-Diaz may be "al", "aml", "ald" or "amld"; in notes, also "a" or "l"."""
        if len(self.name) < 2:
            return set()
        given, surname = self.name[0][0], self.name[-1][0]
        every = "".join(part[0] for part in regex.findall(r"\p{L}+", fold(self.text)))
        barrels = "".join(part[:1] for part in self.name[-1].split("-"))
        return {
            every,
            given + barrels,
            given + surname,
            every[: len(every) - len(barrels) + 1],
            given,
            surname,
        }

    @property
    def senses(self) -> frozenset[str]:
        """The role under all its names: a congresswoman is a representative."""
        return same_offices(self.head) | {self.head} if office_of(self.head) else frozenset({self.head})


def describing(text: str) -> frozenset[str]:
    """Stems, with one form for each title: "Sen." and "senators" are alike."""
    keys = [key_of(word.form) for word in find_words(text)]
    return frozenset(noun(key) for key in keys if key not in lexicon.SMALL_WORDS)


def noun(key: str) -> str:
    return office_of(key) or stem(key)


PARTIES = describing("Republican Democrat")  # "two Ohio Republicans" is nobody's name


def _is_title(key: str) -> bool:
    return key in lexicon.HONORIFICS or key == "member" or bool(office_of(key))


def person_in(run: regex.Match[str], *, shouted: bool = False) -> Speaker | None:
    """The person a run of capitalised words ends with. `shouted` allows a transcript's capitals."""
    words = list(regex.finditer(r"\S+", run[0]))
    keys = [key_of(word[0]) for word in words]
    while len(keys) > 1 and (
        keys[-1] in lexicon.SUFFIXES or (keys[-1].endswith("day") and keys[-1] in lexicon.CALENDAR)
    ):
        del keys[-1], words[-1]
    first = len(keys) - 1
    while first and len(keys) - first < 4 and _belongs_to_name(keys[first - 1], words[first - 1][0], shouted):
        first -= 1
    titled = first > 0 and _is_title(keys[first - 1])
    last, written = keys[-1], words[-1][0]
    if (
        (written.isupper() and not shouted)
        or last in lexicon.BODIES
        or noun(last) in PARTIES
        or len(last) < 2
    ):
        return None
    common = (
        last in lexicon.GENERIC or last in lexicon.CALENDAR or last in lexicon.SMALL_WORDS or _is_title(last)
    )
    given = first < len(keys) - 1 and keys[first] in lexicon.nicknames()
    if common and not given and not (titled and not _is_title(last)):
        return None
    span = Span(run.start() + words[first].start(), run.start() + words[-1].end())
    text = " ".join(span.of(run.string).split())
    name = tuple(
        fold(word[0]).strip(".")
        for word, key in zip(words[first:], keys[first:], strict=True)
        if len(key) > 1
    )
    return Speaker(span, text.title() if text.isupper() else text, name, "", describing(run[0]), titled)


def _belongs_to_name(key: str, written: str, shouted: bool) -> bool:
    if len(key) == 1:
        return written.endswith(".")
    if key in ("will", "bill", "grant", "lane") or key in lexicon.MONTHS_ALSO_NAMES:
        return True
    if key in _GREETINGS:
        return False
    apart = key in lexicon.GENERIC or key in lexicon.CALENDAR or key in lexicon.SMALL_WORDS
    return not apart and not _is_title(key) and (shouted or not written.isupper())


def people_in(text: str, start: int, end: int) -> Iterator[Speaker]:
    """Everything that might be a person's name."""
    for run in RUN.finditer(text, start, end):
        if (person := person_in(run)) and not _is_common_noun(person, text):
            yield person


def _opens(text: str, start: int) -> bool:
    return not regex.search(r"[\p{L},\x01]\s$", text[max(0, start - 2) : start])


def _is_common_noun(person: Speaker, text: str) -> bool:
    """ "Critics" and "Many" have their capital only because they open a sentence."""
    word = person.text
    if len(person.name) > 1 or person.titled or not _opens(text, person.span.start):
        return False
    return lexicon.is_ordinary(word) and (word.endswith("s") or not lexicon.is_proper(word))


def read_speaker(text: str, start: int, end: int, *, shouted: bool = False) -> Speaker | None:
    """Who the phrase `text[start:end]` is about: its first person, unless a role or a body comes first."""
    words = find_words(text, start, end)
    if not words:
        return None
    if words[0].form in _PRONOUNS:
        span = Span(words[0].start, words[0].end)
        return Speaker(span, span.of(text))
    described = describing(text[start:end])
    for run in RUN.finditer(text, start, end):
        lead = text[start : run.start()]
        # "A lawyer for Ann Lee" is not Ann Lee; "Friends of the Park Chair Ann Lee" is.
        person = None if _POSSESSIVE.match(text, run.end()) else person_in(run, shouted=shouted)
        if not person or _is_common_noun(person, text):
            continue
        if (
            regex.fullmatch(r"(?i)\s*(?:the|an?)\s*", text[start : run.start()] or run[0].split()[0])
            and not person.titled
        ):
            continue  # "the Richmond Democrat"
        after_comma = lead.rstrip().endswith(",") and len(person.name) > 1
        in_title = person.titled and regex.match(r"\s*(?!(?:An?|The) )\p{Lu}", lead) and " for " not in lead
        modifies = regex.match(
            r"\s+(?:\p{Ll}+\s+){0,3}\p{Lu}|\s+\p{Ll}+(?<!ed|ly)\s*$", text[run.end() : end]
        )
        if (
            modifies
            and not _PREPOSITION.match(text, run.end())
            and not regex.match(r"\s\w+ed\b", text[run.end() :][:20])
        ):
            continue
        if not _PREPOSITION.search(lead) or in_title or after_comma:
            return replace(person, words=described)
    cut = _PREPOSITION.search(text, words[0].end, end)
    core = [word for word in words if not cut or word.end <= cut.start()]
    span = Span(core[0].start, core[-1].end)
    return Speaker(span, " ".join(span.of(text).split()), (), noun(key_of(core[-1].form)), described)
