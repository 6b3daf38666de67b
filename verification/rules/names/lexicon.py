"""General facts about English names and news style. Every set holds keys, as `key_of` makes them."""

import unicodedata
from collections import defaultdict
from functools import cache, lru_cache

from verification.words import FUNCTION_WORDS, fold

_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_SAME_WORD = """
    st:street,saint,streets,sts dr:drive avenue:ave,av,avenues,aves boulevard:blvd road:rd,roads lane:ln
    court:ct place:pl highway:hwy parkway:pkwy route:rte,rt square:sq terrace:ter circle:cir
    expressway:expy turnpike:tpke mount:mt fort:ft heights:hts northeast:ne northwest:nw southeast:se
    southwest:sw senator:sen,sens representative:rep,reps governor:gov,govs lieutenant:lt,lieut
    general:gen colonel:col major:maj captain:capt,cpt commander:cmdr,cdr admiral:adm sergeant:sgt
    corporal:cpl private:pvt detective:det inspector:insp superintendent:supt reverend:rev professor:prof
    attorney:atty officer:ofc assistant:asst deputy:dep ambassador:amb president:pres commissioner:commr
    director:dir manager:mgr executive:exec associate:assoc secretary:secy senior:sr junior:jr
    department:dept association:assn university:univ corporation:corp company:co incorporated:inc
    limited:ltd brothers:bros township:twp elementary:elem international:intl national:natl
    government:govt recreation:rec united:utd center:centre,ctr theater:theatre harbor:harbour
    labor:labour defense:defence organization:organisation program:programme adviser:advisor
    neighborhood:neighbourhood councilor:councillor,cllr organizer:organiser counselor:counsellor"""
_KEYS = {
    form: key
    for group in _SAME_WORD.split()
    for key, forms in [group.split(":")]
    for form in forms.split(",")
}
_KEYS |= {
    word: f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number, 'th') }"
    for number, word in enumerate(_ORDINALS.split(), 1)
}
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "'": "", ".": ""})


@lru_cache(maxsize=200_000)
def letters_of(word: str) -> str:
    """A word without its case, accents, stops or possessive ending."""
    letters = unicodedata.normalize("NFKD", fold(word).removesuffix("'s").translate(_PLAIN))
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Lm")) or word


@lru_cache(maxsize=200_000)
def key_of(word: str) -> str:
    """One key for all the ways to write a word: Ave., AVENUE and avenue's."""
    letters = letters_of(word)
    return _KEYS.get(letters, letters)


def keys(words: str) -> frozenset[str]:
    return frozenset(map(key_of, words.split()))


def is_abbreviation(word: str) -> bool:
    letters = letters_of(word)
    return (
        len(letters) == 1
        or letters in ("st", "dr", "mr", "mrs", "ms", "mx", "fr", "hon")
        or (len(letters) < len(key_of(word)) - 1)
    )


SMALL_WORDS = FUNCTION_WORDS | keys("no not near without despite among across against along amid per via vs")
PARTICLES = keys("al bin da de del della den der di dos du el ibn la las le los van von y")
HONORIFICS = keys("mr mrs ms miss mx dr drs doctor sir dame hon honorable fr")
SUFFIXES = keys("jr sr ii iii iv phd md esq mph mba cpa rn edd dds dvm")
SAYING = keys(
    """said says say saying told tells wrote writes added adds noted notes explained explains stated states
    asked asks announced argued argues warned recalled replied acknowledged testified estimated"""
)
FIRST_PERSON = keys("i im ive my me")
MONTHS_ALSO_NAMES = keys("april may june august jan")
RELATIVES = keys(
    """son daughter wife husband widow widower brother sister grandson granddaughter grandmother grandfather
    niece nephew aunt uncle cousin"""
)
CALENDAR = keys(
    """monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays
    saturdays sundays mon tue tues wed thu thur thurs fri sat sun january february march april may june july
    august september october november december jan feb mar apr jun jul aug sep sept oct nov dec am pm et pt
    est edt cst cdt mst mdt pst pdt gmt utc fy christmas thanksgiving easter halloween juneteenth"""
)
# Capitalised by convention, and naming nobody that a source need mention.
COMMONPLACE = keys(
    """us usa america american americans i im ive id ill tv tvs suvs atms pcs ok ids rsvp faq pdf dna suv
    atm gps ai ev evs hvac cpr er icu diy dj mc vip pr hr it q qa zip wi fi wifi internet web god earth
    fahrenheit celsius covid congress capitol llc llp plc inc ltd co corp no k x"""
)
STREETS = keys(
    """street avenue boulevard road lane drive court place highway parkway square terrace circle expressway
    turnpike way trail alley pike crescent freeway"""
)
DIRECTIONS = keys("north south east west northeast northwest southeast southwest upper lower")
SCHOOL_LEVELS = keys("elementary middle high")
GROUNDS = keys("park plaza field beach playground commons garden gardens")
WATERS = keys("river creek lake pond bay reservoir canal brook")
JURISDICTIONS = keys("county township borough parish")
# A name that keeps its other words and trades one of these for another of its set names somewhere else.
CONTRASTS = (STREETS | GROUNDS, DIRECTIONS, SCHOOL_LEVELS, WATERS, JURISDICTIONS, keys("college university"))
AREAS = JURISDICTIONS | keys(
    "city town village state district ward heights valley island islands hills falls springs fort port mount"
)
SITES = (
    GROUNDS
    | SCHOOL_LEVELS
    | keys(
        """school hall center library branch building bridge station airport stadium arena theater museum
        church hospital clinic campus room auditorium gym gymnasium pool market mall terminal tower plant
        dam harbor marina pier cemetery courthouse hotel inn cafe restaurant apartments fieldhouse playhouse
        firehouse preserve forest farm pavilion"""
    )
)
BODIES = keys(
    """department office agency authority administration bureau board council commission committee
    subcommittee association society union league club coalition alliance foundation trust fund institute
    university college academy company corporation incorporated limited llc group partners bank service
    services division ministry party senate house assembly legislature government police fire network
    federation conference organization orchestra band team schools systems system industries construction
    works laboratory force"""
)
PROGRAMMES = keys("act bill law program project plan initiative festival fair award prize day week cup war")
# Sorts of place that are also surnames.
ALSO_SURNAMES = keys(
    "hall park lane field way west north church brook lake ward hills house law day pool beach"
)
# These say what sort of thing is named, and writers add and drop them freely.
GENERIC = (
    STREETS
    | DIRECTIONS
    | WATERS
    | AREAS
    | SITES
    | BODIES
    | PROGRAMMES
    | keys(
        "local public national federal regional municipal community general unified interstate route phase"
    )
)
COMPASS = {"n": "north", "s": "south", "e": "east", "w": "west"}

_ALIASES = """
    D, Dem, Dems, Democrat, Democrats, Democratic; R, GOP, Republican, Republicans;
    Tory, Tories, Conservative, Conservatives; UK, Britain, British, Briton, Britons, United Kingdom;
    England, English; Scotland, Scottish, Scot, Scots; Wales, Welsh; Korea, Korean, Koreans;
    US, USA, United States, America, American, federal; Europe, European, EU; Fed, Federal Reserve;
    Islam, Islamic, Muslim, Muslims; Jew, Jews, Jewish; ISIS, ISIL, Islamic State;
    FB, Facebook; NYC, New York; DC, Washington"""


def is_ordinary(word: str) -> bool:
    """Whether English has this word in lower case."""
    letters = letters_of(word)
    return letters in SMALL_WORDS or _dictionary_form(letters).islower()


def is_proper(word: str) -> bool:
    """Whether the dictionary has this word as a name."""
    return _dictionary_form(letters_of(word).title())[:1].isupper()


def _dictionary_form(word: str) -> str:
    from simplemma.strategies.dictionaries import DEFAULT_DICTIONARY_FACTORY

    return DEFAULT_DICTIONARY_FACTORY.get_dictionary("en").get(word) or ""


@cache
def nicknames() -> dict[str, frozenset[str]]:
    """For each given name, its familiar and formal forms."""
    from nicknames import NickNamer

    forms: dict[str, set[str]] = defaultdict(set)
    for formal, familiar in NickNamer().nickname_lookup.items():
        forms[formal] |= familiar
        for name in familiar:
            forms[name].add(formal)
    return {name: frozenset(others) for name, others in forms.items()}


@cache
def regions() -> dict[tuple[str, ...], tuple[str, ...]]:
    """For each way to write a state, a country or its people, all the ways."""
    import us

    states = [
        [state.name, state.abbr, state.ap_abbr or ""] for state in [*us.STATES_AND_TERRITORIES, us.states.DC]
    ]
    return _by_form([*states, *([*names, *people] for names, people in _countries())])


@cache
def peoples() -> frozenset[str]:
    return frozenset(key_of(name) for _, people in _countries() for name in people)


@cache
def _countries() -> list[tuple[list[str], list[str]]]:
    from countryinfo import all_countries

    countries = []
    for country in all_countries():
        # Two- and three-letter country codes collide with states and acronyms.
        spellings = [name for name in country.alt_spellings() or () if len(name) > 3 and name.isascii()]
        people = [name for name in (country.demonym() or "").split(",") if name]
        countries.append(([country.name(), *spellings], [*people, *(f"{name}s" for name in people)]))
    return countries


@cache
def aliases() -> dict[tuple[str, ...], tuple[str, ...]]:
    return _by_form([[name.strip() for name in group.split(",")] for group in _ALIASES.split(";")])


def _by_form(groups: list[list[str]]) -> dict[tuple[str, ...], tuple[str, ...]]:
    forms: dict[tuple[str, ...], tuple[str, ...]] = defaultdict(tuple)
    for group in groups:
        names = tuple(filter(None, group))
        for name in names:
            forms[tuple(map(key_of, name.split()))] += names
    return dict(forms)
