import pytest

from verification.sentences import split_sentences

WRAPPED = "The roofing programme will keep taking applications from owners through June"


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. Okafor paid $3.5m.", "He left at 6 p.m. Tuesday for St. Louis."],
        ["Doors open at 7 p.m.", "The show is free."],
        ["The U.S. Army came on Jan. 5.", "It rained."],
        ["Warren T. Ames lives at 9 Elm Ave. in town.", "He is 52."],
        ['"Why?" Ames asked.', "Nobody answered."],
        ['She said, "We are . . . Ready."', "Then she left."],
        ["No.", "Nobody will pay."],
        ["It ranks No. 3 in the state.", "No one expected that."],
        [f"{WRAPPED}\n28.", "No shingles are needed."],
        ["Snow will begin on Saturday and should taper off by about midday\nSunday.", "Totals: 8 inches."],
    ],
)
def test_a_full_stop_ends_only_a_sentence(sentences):
    text = " ".join(sentences)
    assert [span.of(text) for span in split_sentences(text)] == sentences


@pytest.mark.parametrize(
    "lines",
    [
        ["Agenda", "1. Call to order", "2. Public comment"],
        ["- soup", "- bread"],
        ["Parks | 3.2", "roads | 4.1"],
        ["AMES: we will see", "DR. OKAFOR: we will not"],
    ],
)
def test_items_rows_and_turns_stand_alone(lines):
    text = "\n".join(lines)
    assert [span.of(text) for span in split_sentences(text)] == lines
