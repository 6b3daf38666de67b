from verification.evidence import Document
from verification.passages.corpus import Corpus
from verification.passages.selection import related_evidence

RELEASE = Document("release", "The ferry will add two morning sailings from Dover Pier.", sender="Ida Brandt")
DRAFT = ["The ferry will add two morning sailings from Dover Pier.", "Not yet."]


def related(*others):
    return {document.name for document in related_evidence(Corpus([RELEASE, *others]), DRAFT).documents}


def test_a_source_that_has_the_words_of_a_short_sentence_by_chance_is_not_drawn_on():
    assert related(Document("choir", "The new robes are not here yet.")) == {"release"}


def test_a_short_follow_up_from_the_same_sender_is_drawn_on_whatever_its_words():
    assert related(Document("note", "Make that three.", sender="Ida Brandt")) == {"release", "note"}
