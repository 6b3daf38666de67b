"""However a source marks who is speaking, the right speaker passes and the wrong one is held."""

import pytest

from tests.support.checks import run
from verification.evidence import Document
from verification.ledger import Kind, Verdict

WORDS = "The tide does not read the budget"
HALL = "Joan Hall, engineer, 12 years\nQ: Why?\nA: I like concrete.\n\n"


def email(body, sender="Tom Reyes <tom@dock.example>"):
    return Document("message.eml", body, sender=sender)


def verdicts(source, speaker, words=WORDS):
    article = f'Lena Voss-Okoro met Joan Hall and William Tran.\n\n"{words}," {speaker} said.'
    return {entry.verdict for entry in run(article, source).entries if entry.kind is Kind.QUOTATION}


@pytest.mark.parametrize(
    "source",
    [
        f"JOAN HALL: I came.\nLENA VOSS-OKORO: I too.\nJH: Good.\nLVO: {WORDS}.",
        f"Interview with Lena Voss-Okoro and Joan Hall\n\nJ.H.: I came.\nL.V.O.: {WORDS}.",
        f"Interview with Lena Voss-Okoro and Joan Hall\n\nJ: I came.\nL: {WORDS}.",
        f"JOAN HALL: I came.\nLENA: {WORDS}. I mean it.",
        f"{HALL}LENA VOSS-OKORO, 82, lives opposite\nQ: And you?\nA: {WORDS}.",
        f'{HALL}diver Lena Voss-Okoro - 9 years on the pier. "{WORDS}."',
        f'{HALL}Voss-Okoro afterward: not happy. "{WORDS}."',
        f'{HALL}Lena Voss-Okoro, diver. "{WORDS}." says Hall is wrong',
        f'"{WORDS}," said her daughter, Lena Voss-Okoro.\n\n"I pour concrete," said Joan Hall.',
    ],
)
def test_initials_headings_and_jottings_tell_speakers_apart(source):
    assert verdicts(source, "Voss-Okoro") == {Verdict.CONFIRMED}
    assert verdicts(source, "Hall") == {Verdict.MISQUOTATION}


@pytest.mark.parametrize(
    "source",
    [
        f"JOAN HALL: I came.\nLVO: {WORDS}.",
        f"JOAN HALL: I came.\nSparky: {WORDS}, I think.\nSparky: I do.",
        f"JOAN HALL: I came.\nMom: {WORDS}, I think.\nMom: I do.",
        f"JOAN HALL: I came.\nUNIDENTIFIED WOMAN: {WORDS}.",
        f"JOAN HALL: I came.\nSPEAKER 2: {WORDS}.\nSPEAKER 2: I mean it.",
        f"JOAN HALL: I came.\n\nthe diver, on the pier: {WORDS}.",
        f'{HALL}voss-okoro - "{WORDS}."',
        f"{HALL}Then Lena Voss-Okoro walked in.\nQ: And you?\nA: {WORDS}.",
        f"{HALL}LENA VOSS-OKORO\nQ: And you?\nA: {WORDS}.",
        f"{HALL}Lena Voss-Okoro: I dive.\nQ: And?\nA: {WORDS}.",
        f"{HALL}--- Lena Voss-Okoro ---\n{WORDS}.",
        f"CLERK JOAN HALL: I will read a letter from Lena Voss-Okoro. {WORDS}.\nCHAIR ANN LEE: I thank her.",
        f'Q: Why?\nA: {WORDS}.\n\n"I pour concrete," Joan Hall said.',
        email(f"Hello,\n\n{WORDS}.\n\nWarmly, Lena"),
        email(f"Hello,\n\n{WORDS}.\n\n-- Lena\n\n{'This message is confidential. ' * 20}"),
        email(f"Hello,\n\n{WORDS}.\n\nTom and Lena"),
        email(f"Hello,\n\n{WORDS}.\n\nLVO"),
        email(f"This is Lena, on Tom's account. {WORDS}."),
        email(f"{WORDS}.", "Tom Reyes and Lena Voss-Okoro <us@home.example>"),
        email(f"{WORDS}.", "Tom Reyes on behalf of Lena Voss-Okoro <tom@dock.example>"),
        email(f"{WORDS}.", "Lena V. <lena@dock.example>"),
    ],
)
def test_words_that_may_be_the_named_speakers_are_not_held(source):
    assert verdicts(source, "Voss-Okoro") == {Verdict.CONFIRMED}


def test_a_familiar_name_in_a_transcript_is_the_same_speaker():
    source = f"Joan Hall: I asked William Tran here.\nBill: {WORDS}, I think.\nBill: I do."
    assert verdicts(source, "Tran") == {Verdict.CONFIRMED}


def test_a_writer_may_be_quoted_on_what_another_said():
    source = "Joan Hall wrote in.\n\nI was young. She looked and said it was late."
    assert verdicts(source, "Hall", "She looked and said it was late") == {Verdict.CONFIRMED}


def test_he_is_not_the_daughter_who_spoke_last():
    article = f'Tom Reyes has died. He loved the pier, said his daughter, Joan Hall.\n\n"{WORDS}," he said.'
    source = f'"{WORDS}," Tom Reyes said. "He loved the pier," said his daughter, Joan Hall.'
    assert run(article, source).blockers == []
