"""The titles and roles that people hold, and which of them mean the same."""

from verification.rules.names.lexicon import key_of, keys

# Words on one line are the same office. A word may be on several lines.
_SAME_OFFICE = """
    chair chairman chairwoman chairperson
    ceo executive
    councilmember councilman councilwoman councilor councilperson alderman alderwoman alderperson
    representative congressman congresswoman congressmember mp
    representative assemblymember assemblyman assemblywoman delegate
    selectman selectwoman selectperson
    spokesperson spokesman spokeswoman representative
    attorney lawyer counsel prosecutor solicitor barrister defender
    physician doctor surgeon pediatrician cardiologist
    founder cofounder
    owner proprietor coowner
    teacher instructor educator
    professor lecturer instructor
    judge justice magistrate
    pastor minister reverend priest rector vicar chaplain
    principal headmaster headmistress headteacher
    comptroller controller cfo
    president potus
    author writer novelist poet
    scientist researcher biologist ecologist epidemiologist geologist hydrologist investigator
    officer patrolman policeman policewoman constable trooper
    detective investigator
    coach manager
    resident neighbor homeowner tenant
    parent mother father mom dad"""
_OTHER_OFFICES = """
    mayor governor senator commissioner superintendent director secretary treasurer clerk chancellor
    provost dean sheriff chief captain lieutenant sergeant detective inspector corporal colonel commander
    admiral marshal supervisor trustee administrator coordinator organizer engineer architect planner
    librarian curator auditor assessor coroner examiner ambassador speaker premier bishop archbishop rabbi
    imam deacon warden partner editor publisher reporter producer conductor chef nurse paramedic
    firefighter dispatcher analyst economist consultant adviser counselor volunteer student veterinarian
    pharmacist dentist historian meteorologist forester ranger registrar steward member leader head boss
    official lawmaker legislator aide deputy assistant advocate specialist technician designer artist
    developer driver candidate whip regent coo cto cio vp"""

_GROUPS = [keys(line) for line in _SAME_OFFICE.strip().splitlines()]
OFFICES = keys(_OTHER_OFFICES).union(*_GROUPS)
# A writer's own description, which no title in the evidence contradicts.
UNSPECIFIC = keys("leader head boss official lawmaker legislator member aide advocate")
# Likewise in lower case, though a County Executive holds an office.
GENERAL = keys("executive administrator")
# True of many who also hold some more exact title.
LOOSE = keys(
    """resident neighbor parent mother father mom dad author writer scientist researcher educator spokesperson
    spokesman spokeswoman organizer specialist developer artist driver candidate volunteer student
    homeowner tenant"""
)
HELD_BY_ONE = keys(
    """mayor governor superintendent director treasurer chair chairman chairwoman chairperson president ceo
    cfo coo chief sheriff principal chancellor provost clerk speaker comptroller manager administrator"""
)
UNIFORMED = keys("sergeant detective lieutenant captain corporal inspector commander deputy chief colonel")
IMPLIED_BY = {
    "chair": keys("chaired chairing chairs presided presiding"),
    "founder": keys("founded founding cofounded started launched established"),
    "owner": keys("owns owned own bought opened"),
    "teacher": keys("teaches taught teach teaching"),
    "coach": keys("coaches coached coaching"),
    "director": keys("directs directed directing"),
    "manager": keys("manages managed managing"),
    "organizer": keys("organized organizes organizing"),
    "coordinator": keys("coordinates coordinated"),
    "editor": keys("edits edited"),
    "conductor": keys("conducts conducted"),
    "librarian": keys("library"),
    "doctor": keys("dr md"),
    "attorney": keys("esq represents represented representing prosecuted prosecuting law"),
    "officer": keys("police"),
    "pastor": keys("father fr"),
    "councilmember": keys("council"),
    "senator": keys("senate"),
    "representative": keys("congress assembly house"),
    "scientist": keys("research study phd professor"),
}
# Those at the top, whom a writer may call "chief".
TOP = keys(
    "ceo cfo coo cto president director commissioner superintendent secretary administrator chair head"
)
# Each makes a title a different job.
JUNIOR = keys("deputy vice assistant associate lieutenant")
TEMPORARY = keys("acting interim")
FORMER = keys("former ex retired emeritus emerita onetime")
PAST = FORMER | keys("previous previously formerly late then outgoing")
FUTURE = keys("elect incoming designate")
PRO_TEM = keys("pro tem tempore")
RANKS = (JUNIOR, TEMPORARY, PAST, FUTURE)
SPELT_OUT = {
    "ceo": ("chief", "executive", "officer"),
    "cfo": ("chief", "financial", "officer"),
    "coo": ("chief", "operating", "officer"),
    "cto": ("chief", "technology", "officer"),
    "cio": ("chief", "information", "officer"),
    "vp": ("vice", "president"),
}


def office_of(key: str) -> str:
    """The office that a word names, singular or plural; empty if it names none."""
    if key in OFFICES:
        return key
    if key.endswith("ss"):
        return ""  # "press" is no plural of "Pres."
    singular = key_of(key[:-3] + "man" if key.endswith("men") else key.removesuffix("s"))
    return singular if singular in OFFICES else ""


def same_offices(office: str) -> frozenset[str]:
    return frozenset({office}).union(*(group for group in _GROUPS if office in group))
