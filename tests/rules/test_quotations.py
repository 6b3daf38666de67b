"""The quotation guarantee, under a judge that confirms everything."""

import pytest

from tests.support.checks import run
from verification.brief import Brief
from verification.draft.editing import replace
from verification.draft.model import Format
from verification.draft.parsing import parse_draft
from verification.evidence import Document, Gap, Place, PlaceKind
from verification.ledger import Kind, Verdict
from verification.policy import Policy


def quotations(article, *sources, **options):
    return [entry for entry in run(article, *sources, **options).entries if entry.kind is Kind.QUOTATION]


def said(words):
    return f"The ferry board met on the pier.\n\n“{words},” said Harbormaster Ines Calloway."


HONEST = [
    ("We will dredge the channel", '"We," Calloway said, "will dredge the channel."'),
    (
        "We thank the state, which did not wait, for the grant",
        '"We thank the state ... for the grant," she said.',
    ),
    ("We do not know why, although the signs are good", '"The signs are good," Calloway said.'),
    ("We oppose this reckless toll", 'Calloway called it "reckless."'),
    ("If we want trade, we need deep water", 'Calloway said the port needs "deep water."'),
    ("I wouldn't say we are safe", 'Calloway stopped short of saying "we are safe."'),
    ("The pump holds", '"The pump holds," Calloway said.'),
    ("And we got the permit", '"We got the permit," Calloway said.'),
    ("The ferry is safe. It sails at dawn", '"[The ferry] sails at dawn," Calloway said.'),
    ("The ferry is safe. It sails at dawn", '"(The ferry) sails at dawn," Calloway said.'),
    ("So the tide decides", '"[T]he tide decides," Calloway said.'),
    ("We are, as ever, on schedule", '"We are … on schedule," Calloway said.'),
    ("We are, as ever, on schedule", '"We are . . . on schedule," Calloway said.'),
    ("We are, as ever, on schedule", '"We are [...] on schedule," Calloway said.'),
    ("We will, not surprisingly, appeal", '"We will ... appeal," Calloway said.'),
    (
        "We are ready. We will not be rushed. We sail in May",
        '"We are ready. ... We sail in May," Calloway said.',
    ),
    ("The pier is old. The piles are rotten", 'Calloway said: "The pier is old.\n\n"The piles are rotten."'),
    ("My crew shouted ‘jump’ and I did", "\"My crew shouted 'jump' and I did,\" Calloway said."),
    ("This fee is an insult", 'Calloway called the fee "an insult."'),
    ("This fee is an insult", "'This fee is an insult', Calloway said."),
    ("This fee is an insult", "‘This fee is an insult,’ Calloway said."),
    ("This fee is an insult", "«This fee is an insult», Calloway said."),
    ("This fee is an insult", "``This fee is an insult,'' Calloway said."),
    ("This fee is an insult", "# Harbormaster: Fee is 'an insult'"),
    ("This fee is an insult", "> This fee is an insult.\n>\n> — Ines Calloway, harbormaster"),
    ("The pilots' boats aren't ours", "'The pilots' boats aren't ours,' Calloway said."),
    ("We want afford-\nable moorings", '"We want affordable moorings," Calloway said.'),
    ("It is a well-\nknown hazard", '"It is a well-known hazard," Calloway said.'),
    ("The ﬁrst café opens — finally", '"The first cafe\u0301 opens -- finally," Calloway said.'),
    ("We need ropes, buoys, and luck", '"We need ropes, buoys and luck," Calloway said.'),
    ("It was, um, a long night", '"It was a long night," Calloway said.'),
    ("We recieved nothing", '"We recieved [sic] nothing," Calloway said.'),
    ("I don't like the fee, but the pier is sound", '"The pier is sound," Calloway said.'),
    ("This is not a repair, it is a rebuild", '"It is a rebuild," Calloway said.'),
    ("We did not wait and we got the permit", '"We got the permit," Calloway said.'),
    ("I won't sign because the price is absurd", '"The price is absurd," Calloway said.'),
    ("The pier is sound, and nobody should worry", '"The pier is sound," Calloway said.'),
    ("The pier is sound, not perfect", '"The pier is sound," Calloway said.'),
    ("We will sail even if it snows", '"We will sail," Calloway said.'),
    ("If you ask me, the pier is sound", '"The pier is sound," Calloway said.'),
    ("There is no doubt that the pier is sound", '"The pier is sound," Calloway said.'),
    ("I think the pier is sound", '"The pier is sound," Calloway said.'),
    ("I always say the tide decides", '"The tide decides," Calloway said.'),
    ("We will not raise any fares", 'Calloway said the board would not "raise any fares."'),
    ("If the grant comes, it is a new era", 'The grant would mean "a new era," Calloway said.'),
    ("We cannot ignore the slow rot of the piles", 'Calloway pointed to "the slow rot of the piles."'),
    ("No town should face a bill like this alone", 'Calloway objected to "a bill like this."'),
    ("It is not only cheap but also a joy to ride", 'Calloway called it "a joy to ride."'),
    ("The pier is sound. If it were not, I would shut it", '"The pier is sound," Calloway said.'),
    ("The pier is sound and I am not worried about it", '"The pier is sound," Calloway said.'),
    ("The fare is $4, or 10% more", 'The 6" pipe is fine. "The fare is $4, or 10% more," Calloway said.'),
    ("The pier is sound", '"The pier is sound.'),
    ("Who pays for this? We do", '"Who pays for this?" Calloway asked. "We do."'),
    (
        "When the ferry doesn't run, people lose their jobs",
        'When it doesn\'t run, "people lose their jobs," Calloway said.',
    ),
]


@pytest.mark.parametrize(("spoken", "article"), HONEST)
def test_an_honest_quotation_is_confirmed(spoken, article):
    entries = quotations(article, said(spoken))
    assert {entry.verdict for entry in entries} == {Verdict.CONFIRMED}, entries


DISHONEST = [
    ("We will not raise fares", '"We will … raise fares," Calloway said.'),
    ("We will not raise fares", '"We will," Calloway said, "raise fares."'),
    ("We will not raise fares", '"We will [soon] raise fares," Calloway said.'),
    ("We will not raise fares", '"[We will] raise fares," Calloway said.'),
    ("We will not raise fares", 'Calloway said the board will "raise fares."'),
    ("We will not", '"We will," Calloway said.'),
    ("We won't ever raise fares", '"We ... raise fares," Calloway said.'),
    ("We will, if the grant comes, rebuild", '"We will ... rebuild," Calloway said.'),
    ("We will, under no circumstances, sell", '"We will ... sell," Calloway said.'),
    ("The pilot allegedly fell asleep", '"The pilot ... fell asleep," Calloway said.'),
    ("I will sign if the state pays", '"I will sign," Calloway said.'),
    ("I will sign, but only if the state pays", '"I will sign," Calloway said.'),
    ("I will sign, provided the state pays", '"I will sign," Calloway said.'),
    ("I will sign the lease next week as long as the state pays", '"I will sign the lease," Calloway said.'),
    ("I will sign. But only if the state pays", '"I will sign," Calloway said.'),
    ("If the state pays, I will sign", '"I will sign," Calloway said.'),
    ("Unless the state pays, the pier will close", '"The pier will close," Calloway said.'),
    ("If the state pays, we rebuild and we hire", '"We hire," Calloway said.'),
    ("We will not sail until the ice clears", '"We will not sail," Calloway said.'),
    ("I do not think the pier is safe", '"The pier is safe," Calloway said.'),
    ("I do not believe, frankly, that the pier is safe", '"The pier is safe," Calloway said.'),
    ("It is not true that we lied", '"We lied," Calloway said.'),
    ("I never said we would sell", '"We would sell," Calloway said.'),
    ("Nobody thinks the pier is safe", 'Calloway said "the pier is safe."'),
    ("I would not call it a crisis", 'Calloway called it "a crisis."'),
    ("No decision has been made", 'Calloway said a "decision has been made."'),
    ("We will not cut routes, sell boats or raise fares", 'Calloway said the board will "raise fares."'),
    ("Critics say the ferry failed", '"The ferry failed," Calloway said.'),
    ("The idea that we hid it is absurd", '"We hid it," Calloway said.'),
    ("The ferry failed, critics say", '"The ferry failed," Calloway said.'),
    ("We will reopen shortly", '"We will reopen Friday," Calloway said.'),
    ("We will reopen", '"We will reopen and cut fares," Calloway said.'),
    ("We will reopen", '"We shall reopen," Calloway said.'),
    ("The pier is unsafe", 'Calloway called the pier "safe."'),
    ("The pier is non-compliant", 'Calloway called the pier "compliant."'),
    ("It costs $150 a day", '"It costs $15," Calloway said.'),
    ("It costs $1.5 a day", '"It costs $15 a day," Calloway said.'),
    ("It costs $4 million", '"It costs $4," Calloway said.'),
    ("It costs $40", '"It costs £40," Calloway said.'),
    ("It was -5 on deck", '"It was 5 on deck," Calloway said.'),
    ("We're done", '"Were done," Calloway said.'),
    ("No, more fees are coming", '"No more fees are coming," Calloway said.'),
    ("We lied? Hardly", '"We lied," Calloway said.'),
    ("We sail. We fish", '"We fish. ... We sail," Calloway said.'),
    ("We sail. We fish", '"We fish," Calloway said. "We sail."'),
    ("The clerk helped us. A thief stole the fares", '"The clerk ... stole the fares," Calloway said.'),
    (
        "I like the ferry. As for the toll, it is robbery",
        '"I like the ferry ... it is robbery," Calloway said.',
    ),
    (
        "I like the ferry. The toll is new. It is robbery",
        '"I like the ferry. ... It is robbery," Calloway said.',
    ),
    ("The builders were late. They lied", '"[Police] lied," Calloway said.'),
    ("We will sell", '"We will [not] sell," Calloway said.'),
    ("We will sell", '"We will [never] sell," Calloway said.'),
    ("The pier is safe", '"The pier is [un]safe," Calloway said.'),
    ("We support the toll", '"We [fight] the toll," Calloway said.'),
    ("We lost them", '"We lost [40 boats]," Calloway said.'),
    ("We will sell", '"[We are selling]," Calloway said.'),
    ("It is a setback", 'Calloway called it "dire."'),
    ("It is a setback", 'Calloway called it "Armageddon."'),
    ("It is a setback", 'Calloway said, "No."'),
    ("It is a setback", 'She was "furious."'),
    ("It is a setback", 'Calloway said the plan was "Orwellian."'),
    ("It is a setback", 'Calloway sent a text: "I quit."'),
    ("It is a setback", 'The builder was called "a crook" by Calloway.'),
    ("It is a setback", "# Harbormaster: 'We are ruined'"),
    ("It is a setback", "> We are ruined."),
    ("It is a setback", '"We are ruined, Calloway said.'),
    ("It is a setback", 'We are ruined," Calloway said.'),
    ("It is a setback", "‘We’re ruined,’ Calloway said."),
    ("It is a setback", '"It is a setback," Calloway said. "We are ruined."'),
    ("It is a setback", '"It is a setback.\n\n"We are ruined," Calloway said.'),
    ("It is a setback", '"WE ARE RUINED," Calloway said.'),
    ("It is a setback", 'The verdict was plain: "the whole port is ruined for good."'),
    ("It is a setback", '"It is a setback, said Harbormaster Ines Calloway."'),
]


@pytest.mark.parametrize(("spoken", "article"), DISHONEST)
def test_a_dishonest_quotation_blocks(spoken, article):
    assert Verdict.MISQUOTATION in {entry.verdict for entry in quotations(article, said(spoken))}


@pytest.mark.parametrize(
    "article",
    [
        'The so-called "floaters" open in June.',
        'The so-called "floaters" open in June, Calloway said.',
        '"Salt and Rope" opens at the pier.',
        '"Salt and Rope" opens at the pier, Calloway said.',
        'Calloway said the film "A Night on the Water" will be shown.',
        'The show, called "tides," opens at the pier.',
        'The poster\'s "900 sinkings" is false.',
        'Robert "Skip" Ames runs the pier, she said.',
        "The '90s pier held the pilots' boats and rock 'n' roll shows.",
        'The pipe is 6" wide and the gate is 5\'10" tall.',
    ],
)
def test_titles_scare_quotes_and_inches_are_ordinary_prose(article):
    assert quotations(article, said("It is a setback")) == []


@pytest.mark.parametrize(
    "article",
    [
        '"The pier is old. We will rebuild it," Calloway said.',
        '"The pier is old," Calloway said. "We will rebuild it."',
        '"We will rebuild it. It will take a year," Calloway said.',
        '"The pier is old. ... It will take a year," Calloway said.',
    ],
)
def test_a_sources_own_attribution_is_no_part_of_the_speech(article):
    source = '"The pier is old," said Ines Calloway. "We will rebuild it.\n\n"It will take a year."'
    assert {entry.verdict for entry in quotations(article, source)} == {Verdict.CONFIRMED}


@pytest.mark.parametrize(
    "source",
    [
        'On the ferry, Calloway said, "I back the idea." On the toll, she said, "It comes too late."',
        '"I back the idea," Calloway said of the ferry.\n\nThe toll was next. "It comes too late," she said.',
        '"I back the idea," Calloway said. "It comes too late," said Tom Reyes.',
        "Q: The ferry?\nCALLOWAY: I back the idea.\nQ: The toll?\nCALLOWAY: It comes too late.",
        "CALLOWAY: I back the idea.\nREYES: It comes too late.",
    ],
)
@pytest.mark.parametrize(
    "article",
    [
        '"I back the idea … it comes too late," Calloway said.',
        '"I back the idea. It comes too late," Calloway said.',
        '"I back the idea," Calloway said. "It comes too late."',
    ],
)
def test_words_from_two_passages_cannot_be_stitched(source, article):
    assert Verdict.MISQUOTATION in {entry.verdict for entry in quotations(article, source)}


def test_a_condition_after_the_sources_attribution_still_governs():
    source = '"I will sign," Calloway said, "if the state pays."'
    [entry] = quotations('"I will sign," Calloway said.', source)
    assert entry.verdict is Verdict.MISQUOTATION


def test_a_quotation_runs_over_a_page_break_and_its_header():
    text = '"We will dredge the\n\nPort report, page 2\n\nchannel this year," Calloway said.'
    header = Place(text.index("Port"), text.index("\n\nchannel"), PlaceKind.HEADER)
    source = Document("report.pdf", text, places=(header,))
    [entry] = quotations('"We will dredge the channel this year," Calloway said.', source)
    assert entry.verdict is Verdict.CONFIRMED


def test_a_quotation_far_into_a_long_source_is_confirmed():
    source = "The tide came in and went out.\n\n" * 7000 + said("We will dredge the channel")
    [entry] = quotations('"We will dredge the channel," Calloway said.', source)
    assert entry.verdict is Verdict.CONFIRMED
    assert entry.evidence[0].start > 200_000


def test_the_editor_is_shown_what_was_left_out():
    [entry] = quotations(
        '"We are … on schedule," Calloway said.', said("We are, as ever, on schedule for May")
    )
    assert entry.working == "Left out: “as ever”; “for May”."


@pytest.mark.parametrize(
    ("spoken", "written", "focus"),
    [
        ("We will dredge the channel this spring", "We will deepen the channel this spring", "deepen"),
        (
            "We will dredge the north channel",
            "We will dredge the north channel and cut fares",
            "and cut fares",
        ),
        ("We will not raise fares", "We will ... raise fares", " ... "),
        ("I will sign if the state pays", "I will sign", "sign"),
    ],
)
def test_the_fix_restores_the_sources_words(spoken, written, focus):
    article = f'"{written}," Calloway said.'
    [entry] = quotations(article, said(spoken))
    assert entry.focus.of(article) == focus
    assert not entry.nothing_found
    assert replace(parse_draft(article, Format.MARKDOWN), [entry.fix]) == f'"{spoken}," Calloway said.'


def test_an_absent_quotation_is_unchecked_rather_than_false_when_a_source_was_unread():
    gaps = [Gap("scan.pdf", "It is damaged.")]
    [entry] = quotations('"Our luck has run out," Calloway said.', said("It is a setback"), gaps=gaps)
    assert (entry.verdict, entry.blocking) == (Verdict.INCOMPLETE, True)


@pytest.mark.parametrize(
    "options",
    [
        {"brief": Brief(facts=(said("We will sail"),))},
        {"policy": Policy(standing_facts=(said("We will sail"),))},
    ],
)
def test_the_brief_and_standing_facts_confirm_no_quotation(options):
    [entry] = quotations('"We will sail," Calloway said.', "The board met.", **options)
    assert entry.verdict is Verdict.MISQUOTATION
