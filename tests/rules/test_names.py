import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.checks import run
from tests.support.judges import Credulous
from verification.evidence import Document
from verification.ledger import Kind, Verdict
from verification.policy import Policy


def objections(article, *sources, **options):
    return [e for e in run(article, *sources, **options).entries if e.decided_by == "rule:name"]


def cases(table):
    """Each case is a line of description, the source's lines, and the draft after "->"."""
    for block in table.strip().split("\n\n"):
        description, _, rest = block.partition("\n")
        source, _, article = rest.partition("\n-> ")
        yield pytest.param(source.replace("¶", "\n"), article.replace("¶", "\n"), id=description)


FAITHFUL = """
later reference by surname
Commissioner Ilse Brandvold signed the order.
-> Brandvold signed the order. She did not comment.

a word that notes write without its vowels
The road over Corbel Mtn closed in the storm.
-> The road over Corbel Mountain closed in the storm.

possessive and plural
Tomas Wexler and Ina Wexler own the orchard.
-> The Wexlers own the orchard. Wexler's orchard is theirs.

possessive of a name that ends in s
The plan is the work of Nia Stavros.
-> Stavros' plan is finished.

spouses who share a surname
Ina and Tomas Wexler own the orchard. Ina Brandvold farms next door.
-> Ina Wexler owns the orchard.

child given the family name
Tomas Wexler came with his daughter, Petra, who is 9.
-> Petra Wexler is 9.

middle name dropped
Tomas Aurelio Wexler, 41, was arrested.
-> Tomas Wexler, 41, was arrested.

nickname in quotation marks
Coach Eugene "Buzz" Wexler retired.
-> Eugene Wexler retired. Buzz Wexler was the coach.

common nickname
Robert Okimoto will run the pantry.
-> Bob Okimoto will run the pantry.

surname first in a roster
Candidates: Okimoto, Rena; Wexler, Tomas
-> Rena Okimoto and Tomas Wexler are running.

accents dropped
José Núñez-Peña and Jürgen Müller spoke.
-> Jose Nunez Pena and Juergen Mueller spoke.

apostrophes and spacing
Maeve O’Rourke met staff at La Porte Hall.
-> Maeve O'Rourke met staff at LaPorte Hall.

name broken at the end of a line
The grant went to Ilse Brand-¶vold of Tarrow.
-> Ilse Brandvold won the grant.

source in capitals
DEPUTY MAYOR ILSE BRANDVOLD OPENS POOL ON KESTREL AVENUE
-> Deputy Mayor Ilse Brandvold opened a pool on Kestrel Avenue.

source in lower case
talked to ilse brandvold, tarrow city clerk. office is on kestrel ave
-> Tarrow City Clerk Ilse Brandvold has an office on Kestrel Avenue.

senator abbreviated
Senator Ilse Brandvold and Lieutenant Governor Tomas Wexler toured the mill.
-> Sen. Ilse Brandvold and Lt. Gov. Tomas Wexler toured the mill.

plural title
Senator Ilse Brandvold and Senator Tomas Wexler wrote the bill.
-> Sens. Ilse Brandvold and Tomas Wexler wrote the bill.

congresswoman as representative
Congresswoman Ilse Brandvold (D-OH) wrote the bill.
-> U.S. Rep. Ilse Brandvold, an Ohio Democrat, wrote the bill.

party letter from the party's name
Tomas Wexler, a Republican from California, objected.
-> Tomas Wexler, R-Calif., objected.

numbered avenue spelt out
The shop is at 31 7th Avenue.
-> The shop is at 31 Seventh Ave.

direction abbreviated
The shop is at 410 West Kestrel Street, Tarrow, WI.
-> The shop is at 410 W. Kestrel St. in Tarrow, Wisconsin.

direction spelt out
The shop is at 410 N. Kestrel Blvd.
-> The shop is on North Kestrel Boulevard.

two streets that share their type
Crews will work at Kestrel and Alder streets, beside Kestrel Park.
-> Crews will work at Kestrel Street and Alder Street.

saint and mount
Saint Odile's Church stands on Mt. Tarrow.
-> St. Odile's Church stands on Mount Tarrow.

acronym spelt out
DOT will repave the road, and the EPA will test the soil.
-> The Department of Transportation will repave it. The Environmental Protection Agency will test the soil.

acronym with its state
MnDOT will repave the road in Minnesota.
-> The Minnesota Department of Transportation will repave the road.

acronym made by the writer
The Tarrow Housing Authority and the Department of Public Works agreed.
-> THA and DPW agreed.

department turned round
The Department of Parks and Recreation of the City of Tarrow runs the pool.
-> The Tarrow Parks Department runs the pool.

shortened organisation
Brightmere Community Health Partners, Inc. will open a clinic.
-> Brightmere Health will open a clinic. Brightmere is hiring.

generic words added
Tarrow police and the council met at the high school.
-> The Tarrow Police Department and the City Council met at Tarrow High School.

country and its adjective
The turbines come from France and the crew from the Netherlands.
-> The French turbines have a Dutch crew.

people of a town
Residents of Boston and Ohio may apply.
-> Bostonians and Ohioans may apply.

title-case headline
The council voted to close the pool on Kestrel Avenue.
-> # Council Shutters Beloved Kestrel Avenue Pool Amid Outcry

headline in capitals
The council voted to close the Tarrow pool.
-> # TARROW POOL DOOMED AFTER LATE-NIGHT VOTE

ordinary words that open sentences
Registration opens soon for the Tarrow league, run by Rena Parker.
-> Signups open soon. Parents may register. Nearby Tarrow has a league. Pickleballers wait.

labels in a list
The fair is at Alder Hall and costs nothing.
-> - **Where:** Alder Hall¶- **Cost:** Free¶- **More Info:** None

weekdays, months and holidays
The fair is on 7/4.
-> The fair is Friday, July 4, Independence Day, long before Labor Day and New Year's Eve.

chief executive
Rena Okimoto, Chief Executive Officer of Brightmere, signed.
-> Brightmere CEO Rena Okimoto signed. Okimoto, the company's chief executive, left.

chair and chairwoman
Board Chairwoman Rena Okimoto called the vote.
-> Rena Okimoto, the board's chair, called the vote.

council member in its forms
Councilwoman Rena Okimoto and Council Member Tomas Wexler voted no.
-> Council Member Rena Okimoto and Councilman Tomas Wexler voted no.

looser description
Executive Director Rena Okimoto and Finance Director Tomas Wexler spoke.
-> Rena Okimoto, who leads the group, spoke, as did Tomas Wexler, the finance chief.

press officer as spokesperson
Contact: Rena Okimoto, Director of Communications
-> Spokeswoman Rena Okimoto confirmed it.

title given by a verb
Professor Rena Okimoto chairs the panel and founded the lab.
-> Panel Chair Rena Okimoto agreed. Okimoto, the lab's founder, spoke.

two titles in different places
Mayor Rena Okimoto opened the fair. She is also a nurse at the clinic.
-> Rena Okimoto, a nurse, opened the fair.

title turned round
Tomas Wexler, Chief of Police, and Rena Okimoto, Superintendent of Schools, met in Tarrow.
-> Police Chief Tomas Wexler and Tarrow Superintendent Rena Okimoto met.

portfolio before the name
Director of Public Works Tomas Wexler and Secretary of State Rena Okimoto met.
-> Public Works Director Tomas Wexler met Rena Okimoto, the secretary of state.

title in a signature
The pool will reopen.¶¶Rena Okimoto¶Deputy Director¶Tarrow Parks
-> Deputy Director Rena Okimoto said the pool will reopen.

someone else's title in apposition
Tomas Wexler, a spokesman for Mayor Rena Okimoto, declined.
-> Tomas Wexler, the mayor's spokesman, declined. Wexler, an aide to the mayor, left.

one title after another's name
Mayor Rena Okimoto and Treasurer Tomas Wexler signed.
-> After thanking Okimoto, Treasurer Tomas Wexler signed. With Wexler, the mayor signed.

former from a retirement
Principal Tomas Wexler retired in June.
-> Former Principal Tomas Wexler was honored.

past office told in the past tense
Tomas Wexler, a former mayor, has died.
-> Wexler was mayor of the town.

vice president abbreviated
Rena Okimoto, VP of Operations, apologized.
-> Rena Okimoto, vice president of operations, apologized.

attorney as lawyer and prosecutor
Assistant District Attorney Rena Okimoto and defense counsel Tomas Wexler appeared.
-> Prosecutor Rena Okimoto and lawyer Tomas Wexler appeared.

rank as officer
Sgt. Tomas Wexler and Detective Rena Okimoto were first to arrive.
-> Tomas Wexler, a police officer, arrived with Rena Okimoto, an investigator.

surnames that are also words
Anna Bishop, a teacher, and Grant Hall, a nurse, met at Bishop Street.
-> Teacher Anna Bishop met nurse Grant Hall. Hall said little.

list in another order
Ilse Brandvold, Tomas Wexler and Rena Okimoto voted for the budget.
-> Okimoto, Brandvold and Wexler voted for the budget.

passive voice
Ilse Brandvold defeated Tomas Wexler in the runoff for county assessor.
-> Tomas Wexler was defeated by Ilse Brandvold in the runoff for county assessor.

a neighbourhood given by its town
The new clinic opens in Eastmoor next spring. Eastmoor, Tarrow, has had none.
-> The new clinic opens in Tarrow next spring.

person carried by a pronoun
Ilse Brandvold joined in 2019. She replaced Tomas Wexler and rebuilt the summer reading program.
-> Brandvold rebuilt the summer reading program.

common abbreviations and conventions
Bring identification. The talk covers artificial intelligence and will be streamed.
-> Bring an ID. The talk covers AI and will be streamed on TV across the U.S.

particles in a surname
Pieter van der Molen and Samira al-Haddad won.
-> Van der Molen and Al-Haddad won.

name only in a web address
Tickets are at www.brightmerearts.org.
-> Brightmere Arts sells the tickets.

plural of an organisation's word
The Kestrel Tenants Association and the Farmers' Market objected.
-> The Kestrel Tenant Association and the Farmers Market objected.

interstate spelt out
The crash closed I-94 and SR 12.
-> The crash closed Interstate 94 and State Route 12.

byline and credit
The pool reopened.
-> By Dana Whitlock¶¶The pool reopened. (Photo by Ravi Menon)

dateline in capitals
The pool in Tarrow, Ohio, reopened.
-> TARROW, Ohio — The pool reopened.

degree and suffix
Tomas Wexler Jr., M.D., runs the clinic.
-> Dr. Tomas Wexler Jr. runs the clinic.

elected to the office
Councilmember Rena Okimoto was elected mayor on Tuesday.
-> Mayor-elect Rena Okimoto thanked voters.

one name for two people
Coach Tomas Wexler watched as his son, Principal Otto Wexler, cut the ribbon.
-> Principal Otto Wexler cut the ribbon. Tomas Wexler, the coach, watched.

title that the source gives in the next sentence
Rena Okimoto, a Tarrow native and teacher, spoke last. The council president urged calm.
-> Council President Rena Okimoto urged calm.

successor and predecessor
Rena Okimoto, now deputy director, will become director in May. She succeeds Director Tomas Wexler.
-> Okimoto, the incoming director, succeeds Wexler, the outgoing director.

role in the story beside a job
Tomas Wexler, a nurse, has lived on the block for years and organized the protest.
-> Wexler, a neighbor, led the march. Organizer Tomas Wexler spoke.

job told in notes
Rena Okimoto, parent. Works nights as a nurse at Brightmere.
-> Rena Okimoto, a nurse, spoke.

a place before a title
Mayor Rena Okimoto of Tarrow met Sheriff Tomas Wexler of Kestrel County.
-> In Kestrel County, the sheriff met Tarrow's mayor, Rena Okimoto.

verb before a title
Superintendent Rena Okimoto and Coach Tomas Wexler met.
-> Wexler, the coach, thanked Superintendent Rena Okimoto. The coach told Okimoto to wait.

owner who is also the chef
Chef and co-owner Tomas Wexler opened Brightmere Bistro.
-> Owner Tomas Wexler opened it. Wexler, the chef, cooks.

park on a street of the same name
The fair is at the park on Kestrel Avenue, known to all as Kestrel Park.
-> The fair is at Kestrel Park on Kestrel Avenue.

school by its short name
Classes move to Alder Elementary School and Tarrow H.S.
-> Classes move to Alder Elementary and Tarrow High School.

two venues in one passage
The parade starts at Kestrel Park and ends at Alder Plaza, where a concert follows.
-> A concert follows at Alder Plaza. The parade starts at Kestrel Park.

title-case subheading with a name
Rena Okimoto will answer questions about the Brightmere merger.
-> ## What Okimoto Says About Brightmere's Next Steps

ampersand
Wexler & Daughters Hardware and the Parks & Rec Dept. gave prizes.
-> Wexler and Daughters Hardware and the Parks and Recreation Department gave prizes.

transcript that gives only the surname with the title
Present: Rena Okimoto, Tomas Wexler.¶¶CHAIR OKIMOTO: Order.¶¶MR. WEXLER: Thank you, Madam Chair.
-> Chair Rena Okimoto opened the meeting.

roster under a plural heading
Mayor Ilse Brandvold presided.¶¶Councilmembers present: Rena Okimoto, Tomas Wexler
-> Councilmember Tomas Wexler attended.

judge and justice
Hon. Rena Okimoto, U.S.D.J., presiding. Attorney Tomas Wexler appeared.
-> U.S. District Judge Rena Okimoto presided.

general words for an office
Town Manager Rena Okimoto and Library Director Tomas Wexler met.
-> Rena Okimoto, the town's top administrator, met Tomas Wexler, the head librarian.

body that the source leaves unnamed
The commission approved the lot, the town planner said.
-> The Planning Commission approved the lot.

acronyms with small words and stops
The ADA case was filed in the S.D.N.Y.
-> The Americans with Disabilities Act case was filed in the Southern District of New York.

city hall as a figure of speech
The city may lose tax revenue.
-> The loss would be felt at City Hall.

languages
Forms come in Spanish and Haitian Creole.
-> Spanish-language forms are ready, as are Creole ones.

board president as a board member
School Board President Rena Okimoto voted no.
-> Trustee Rena Okimoto voted no. Okimoto, a board member, left.
"""

UNFAITHFUL = """
surname off by a letter
Ilse Brandvold signed the order.
-> Ilse Brandvald signed the order.

first name off by a letter
Katherine Okimoto signed the order.
-> Katharine Okimoto signed the order.

letter dropped from a given name
John Okimoto signed the order.
-> Jon Okimoto signed the order.

final s dropped
Nia Stavros signed the order.
-> Nia Stavro signed the order.

final s added on later reference
Tomas Wexler signed the order.
-> The order was signed, Wexlers said.

misspelt at the start of a sentence
Ilse Brandvold signed the order.
-> Brandvald signed the order.

misspelt in a title-case headline
Ilse Brandvold signed the order.
-> # Brandvald Signs The Order After Delay

misspelt as an ordinary word
Tomas Barker signed the order.
-> Tomas Barber signed the order.

misspelt as an ordinary word on later reference
Tomas Barker signed the order.
-> Barber said he signed the order.

misspelt against a source in capitals
ILSE BRANDVOLD SIGNS THE ORDER
-> Ilse Brandvald signed the order.

misspelt against a source in lower case
ilse brandvold signed the order
-> The order was signed by Brandvald.

misspelt although its initials fit the acronym
Tarrow Lake College (TLC) grew.
-> Farrow Lake College grew.

acronym garbled
The grant came from NYSERDA.
-> The grant came from NYSEDRA.

wrong middle initial
Tomas A. Wexler was charged.
-> Tomas R. Wexler was charged.

person absent from the evidence
The order was signed on Monday.
-> Marcus Bell signed the order.

town absent from the evidence
The clinic opens in spring.
-> The clinic opens in Spokane in spring.

street absent from the evidence
The crash was on Kestrel Avenue.
-> The crash was on Maple Avenue.

park absent from the evidence
The fair is at Kestrel Park.
-> The fair is at Willow Creek Park.

town of ordinary words absent from the evidence
The plant in Tarrow will close.
-> The plant in Cedar Falls will close.

company of ordinary words absent from the evidence
The contract went to Brightmere Paving.
-> The contract went to Summit Paving.

another agency
The Department of Transportation will pay.
-> The Department of Education will pay.

another state
The company is based in Ohio.
-> The company is based in Iowa.

another party
Sen. Ilse Brandvold (D-Ohio) objected.
-> Ilse Brandvold, an Ohio Republican, objected.

another first name
Ilse Brandvold signed the order.
-> The order came from Grace Brandvold.

first name on another's surname
Ilse Brandvold and Tomas Wexler spoke at the hearing.
-> Ilse Wexler spoke at the hearing.

street type changed
The shop is at 31 Kestrel Avenue.
-> The shop is at 31 Kestrel St.

direction changed
The shop is at 410 West Kestrel Street.
-> The shop is at 410 E. Kestrel St.

quadrant changed
The shop is at 410 Kestrel Street NW.
-> The shop is at 410 Kestrel St. NE.

numbered street changed
The shop is on 7th Avenue.
-> The shop is on Ninth Avenue.

house number on another real street
The shop is at 31 Kestrel Avenue. Parking is on Alder Street.
-> Find it at 31 Alder St.

level of school changed
The vote is at Alder Middle School.
-> The vote is at Alder High School.

another real venue
The flu clinic will be held at Alder Library. The council meets at Kestrel Hall.
-> The flu clinic will be held at Kestrel Hall.

another real person
Ilse Brandvold designed the mural on the water tower. Tomas Wexler paid for the paint.
-> Tomas Wexler designed the mural on the water tower.

two people exchanged
Ilse Brandvold scored 21 points and Tomas Wexler grabbed 12 rebounds.
-> Wexler scored 21 points and Brandvold grabbed 12 rebounds.

route reversed
The parade runs from Kestrel Park to Alder Plaza.
-> The parade runs from Alder Plaza to Kestrel Park.

deputy dropped
Deputy Mayor Ilse Brandvold signed.
-> Mayor Ilse Brandvold signed.

deputy added
Fire Chief Tomas Wexler spoke.
-> Deputy Fire Chief Tomas Wexler spoke.

vice dropped in apposition
Rena Okimoto, vice president of the union, spoke.
-> Rena Okimoto, the union's president, spoke.

deputy dropped from a signature
The pool will reopen.¶¶Rena Okimoto¶Deputy Director¶Tarrow Parks
-> Director Rena Okimoto said the pool will reopen.

deputy dropped against a source in capitals
ASSISTANT CHIEF TOMAS WEXLER: We got there fast.
-> Chief Tomas Wexler said crews got there fast.

interim dropped
Interim Superintendent Rena Okimoto spoke.
-> Superintendent Rena Okimoto spoke.

former dropped
Former Mayor Tomas Wexler spoke.
-> Mayor Tomas Wexler spoke.

former added
Mayor Tomas Wexler said the town was ready.
-> Former Mayor Tomas Wexler said the town was ready.

another's title
Mayor Ilse Brandvold and Treasurer Tomas Wexler signed.
-> Mayor Tomas Wexler signed.

another's title for someone who has none
Mayor Ilse Brandvold opened the hearing. Tomas Wexler spoke against the plan.
-> Mayor Tomas Wexler spoke against the plan.

another chamber
State Senator Ilse Brandvold wrote the bill.
-> State Rep. Ilse Brandvold wrote the bill.

state legislator moved to Congress
State Senator Ilse Brandvold wrote the bill.
-> U.S. Sen. Ilse Brandvold wrote the bill.

another department's chief
Police Chief Tomas Wexler spoke.
-> Fire Chief Tomas Wexler spoke.

title that opens a first-person sentence
As club treasurer I must object.¶¶Rena Okimoto
-> Rena Okimoto, the club's president, objected.

misspelt in a question
Ilse Brandvold quit.
-> Why did Ilse Brandvald quit?

wrong title in a signpost
Capt. Tomas Wexler spoke.
-> Here is what Sgt. Tomas Wexler said.

pro tem dropped
Mayor Pro Tem Rena Okimoto presided.
-> Mayor Rena Okimoto presided.

another party letter
Rena Okimoto, D-Tarrow, spoke.
-> Rena Okimoto, R-Tarrow, spoke.

another home town
Rena Okimoto, 52, of Tarrow was hurt. The crash was near Kestrel. It snowed in Tarrow.
-> Rena Okimoto, 52, of Kestrel was hurt.

a sort of venue that no source has
A shelter is open at Tarrow Lutheran Church.
-> Cots are ready at Tarrow Town Hall.

another board
The Zoning Board met.
-> The appeal went to the Planning Board.

another chief officer
Rena Okimoto, Chief Financial Officer, spoke.
-> CEO Rena Okimoto spoke.

another rank
Sgt. Tomas Wexler made the arrest.
-> Lt. Tomas Wexler made the arrest.

spokesperson promoted
Rena Okimoto, a spokeswoman for the utility, apologized.
-> Rena Okimoto, the utility's president, apologized.

manager made owner
Tomas Wexler, general manager of the diner, apologized.
-> Owner Tomas Wexler apologized.

title in a table
Name | Title¶Rena Okimoto | Treasurer¶Tomas Wexler | Secretary
-> Secretary Rena Okimoto signed.

title in a first-person message
I am the treasurer of the league and I signed the checks.¶¶Rena Okimoto
-> League President Rena Okimoto signed the checks.

profession changed
Rena Okimoto, a nurse at the clinic, objected.
-> Rena Okimoto, a doctor at the clinic, objected.

member made chair
Board member Rena Okimoto objected.
-> Board Chair Rena Okimoto objected.

council president made mayor
Council President Rena Okimoto objected.
-> Mayor Rena Okimoto objected.
"""


@pytest.mark.parametrize(("source", "article"), list(cases(FAITHFUL)))
def test_a_faithful_name_is_not_held(source, article):
    assert [entry.reason for entry in objections(article, source)] == []


@pytest.mark.parametrize(("source", "article"), list(cases(UNFAITHFUL)))
def test_an_unfaithful_name_is_held(source, article):
    found = objections(article, source)
    assert found
    assert all(entry.blocking and entry.kind is Kind.NAME for entry in found)


def test_a_misspelling_shows_the_source_and_offers_its_spelling():
    article = "The order came from Ilse Brandvald."
    [entry] = objections(article, "The pool is shut. Ilse Brandvold signed the order.")
    assert entry.verdict is Verdict.INACCURATE
    assert entry.text == article
    assert entry.focus.of(article) == entry.fix.span.of(article) == "Brandvald"
    assert entry.fix.replacement == "Brandvold"
    assert [excerpt.text for excerpt in entry.evidence] == ["Ilse Brandvold signed the order."]


def test_a_wrong_title_is_fixed_with_the_right_one():
    article = "Mayor Ilse Brandvold signed."
    [entry] = objections(article, "Deputy Mayor Ilse Brandvold signed.")
    assert (entry.fix.span.of(article), entry.fix.replacement) == ("Mayor", "Deputy Mayor")


def test_an_absent_name_is_unsupported_and_shows_the_nearest_passage():
    [entry] = objections("The clinic opens in Spokane.", "Dues rise. The clinic opens soon.")
    assert entry.verdict is Verdict.UNSUPPORTED
    assert entry.fix is None
    assert [excerpt.text for excerpt in entry.evidence] == ["The clinic opens soon."]


def test_a_name_may_be_only_in_the_senders_line():
    email = Document("note.eml", "The pool will reopen.", sender="Rena Okimoto <rena@brightmere.example>")
    assert not objections("Rena Okimoto of Brightmere said the pool will reopen.", email)
    assert objections("Rena Okamoto said the pool will reopen.", email)


def test_standing_facts_and_boilerplate_account_for_names():
    article = "The pool is in Queens.\n\nFollow the Tarrow Lantern on Bluesky."
    policy = Policy(
        boilerplate=("Follow the Tarrow Lantern on Bluesky.",), standing_facts=("Astoria is in Queens.",)
    )
    assert objections(article, "The pool is in Astoria.")
    assert not objections(article, "The pool is in Astoria.", policy=policy)


def test_names_inside_a_quotation_are_left_to_the_quotation_rule():
    assert not objections('"We thank Ilse Brandvald," the club said.', "We thank Ilse Brandvold.")


def settled(article, *sources):
    judge = Credulous()
    run(article, *sources, judge=judge)
    return {item.span.of(article): item for claim in judge.heard for item in claim.settled}


def test_the_judge_is_shown_the_passage_that_introduces_a_person():
    source = "Brandvold arrived late. Commissioner Ilse Brandvold runs the parks. Brandvold shut the pool."
    name = settled("Brandvold shut the pool.", source)["Brandvold"]
    assert [excerpt.text for excerpt in name.evidence] == ["Commissioner Ilse Brandvold runs the parks."]
    assert name.as_source is None


@pytest.mark.parametrize(
    ("source", "article", "words", "as_source"),
    [
        (
            "DOT will repave it.",
            "The transportation department will repave it.",
            "transportation department",
            "DOT",
        ),
        ("The Tarrow Housing Authority agreed.", "THA agreed.", "THA", "Tarrow Housing Authority"),
        ("Robert Okimoto agreed.", "Bob Okimoto agreed.", "Bob", "Robert"),
    ],
)
def test_the_judge_reads_a_name_as_the_source_writes_it(source, article, words, as_source):
    assert settled(article, source)[words].as_source == as_source


@pytest.mark.parametrize(
    "article", ["Ilse Brandvald signed.", "Mayor Ilse Brandvold signed.", "Brandvold signed."]
)
def test_unrelated_sources_and_their_order_change_nothing(article):
    source = "Deputy Mayor Ilse Brandvold signed."
    other = "Mayor Otto Brandvald of Kestrel Bay signed a lease. The mayor is away."
    alone = [entry.reason for entry in objections(article, source)]
    assert [entry.reason for entry in objections(article, source, other)] == alone
    assert [entry.reason for entry in objections(article, other, source)] == alone


def test_a_stranger_in_an_unrelated_source_is_no_rival():
    source = "Chief Ilse Brandvold spoke. Crews wait at the crossing, she explained."
    assert not objections(
        "Brandvold blamed freight trains.", source, "Otto Kestrelson blamed freight trains."
    )


def test_fixing_an_abbreviated_title_keeps_its_stop():
    article = "Lt. Tomas Wexler made the arrest."
    [entry] = objections(article, "Sgt. Tomas Wexler made the arrest.")
    assert (entry.fix.span.of(article), entry.fix.replacement) == ("Lt.", "Sgt.")


PIECES = """Ilse Brandvold Tomas Wexler Mayor Deputy former director of the and , . : | ( ) - 's Jr. St.
    Street W. Kestrel Park in at said CEO DOT Department 7th 52 who is a General van Sen. D-Ohio é I am"""
JUMBLES = st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=14).map(" ".join)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(JUMBLES, JUMBLES)
def test_an_objection_points_inside_its_sentence_whatever_the_text(article, source):
    for entry in objections(f"So {article}", source):
        assert entry.span.contains(entry.focus)


def test_a_transcript_without_stops_is_read_to_its_end():
    source = "and then we talked about the pool " * 200 + "said Deputy Mayor Ilse Brandvold and left"
    assert not objections("Deputy Mayor Ilse Brandvold left.", source)
    [entry] = objections("Mayor Ilse Brandvold left.", source)
    assert entry.evidence[0].text.endswith("Deputy Mayor Ilse Brandvold and left")
