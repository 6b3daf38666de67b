"""The nouns by which news names a speaker without a name, as `describing` makes them."""

from verification.rules.names import lexicon
from verification.rules.speakers.people import describing

SPOKESPEOPLE = describing(
    "spokesperson spokesman spokeswoman spokes spox representative press communications media pio"
)
# These may stand for nearly anyone who speaks, or for what they spoke in.
ANYONE = SPOKESPEOPLE | describing(
    """official leader organizer person man woman people member staff source authority group organization
    nonprofit agency office administration government city town county state statement release announcement
    email letter report post message notice document website advocate head executive boss lawmaker politician
    expert resident data record figure summary sheet memo newsletter"""
)
BODIES = describing(
    " ".join(lexicon.BODIES | lexicon.SITES) + " utility developer firm business district city town county"
)
UNSPECIFIC = ANYONE | BODIES
# A person's own words are often given to these.
MOUTHPIECES = describing("office campaign administration team staff")
HELD_ALONGSIDE = describing("parent resident volunteer student founder author driver artist candidate")
# Whoever is described so speaks for themselves, or for a body of their own.
OUTSIDERS = HELD_ALONGSIDE | describing(
    "union local association club league coalition alliance society tenant neighbor homeowner owner advocate"
)
GOVERNMENT = describing(
    "agency department office authority bureau administration division commission service city town county"
)
# These may speak for a government, and for no company, school or hospital.
PUBLIC_SERVANTS = describing("mayor governor senator councilmember sheriff police fire ambulance ems rescue")
RELATIVES = describing(" ".join(lexicon.RELATIVES))
OPPOSITES = [
    (describing(one), describing(other))
    for pair in (
        ("landlord", "tenant renter"),
        ("plaintiff", "defendant"),
        ("prosecutor", "defense defendant"),
        ("employer", "employee worker"),
        ("buyer", "seller"),
        ("supporter", "opponent"),
    )
    for one, other in (pair, pair[::-1])
]
_KINDRED = [GOVERNMENT] + [
    describing(line)
    for line in """company firm business corporation developer utility incorporated llc group partners
    school district schools board academy
    university college institute
    association society league coalition alliance club group organization foundation union""".splitlines()
]


def kindred(head: str) -> frozenset[str]:
    """The other nouns that the same body may go by."""
    return frozenset({head}).union(*(group for group in _KINDRED if head in group))
