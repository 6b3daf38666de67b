"""Whatever the text, the value rules answer, and their answers lie inside the draft."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rules.value_checks import WEDNESDAY, Ruling, message

PIECES = """0|1|2|7|12|31|100|2,500|0.0|.5|1/2|2026|0001|9999|99999999999999999999|$|£5m|40%|-|–|,|.|(|)|/|:
    |zero|one
    |a|half|third|dozen|hundred|million|point|twice|doubled|dozens of|in|of|to|from|by|and|not|per|each|nearly
    |up to|more than|or older|rose|fell|total|years|days|a month|miles|cents|degrees|votes|homes
    |Feb. 30|Feb. 29
    |May|June 31|the 3rd|13/13|0/0|2026-00-00|Monday|next|last year|tomorrow|1920s|spring|noon|24:00|6:30|p.m.
    |half past|said|later|correction|instead of|HB 1|555-0100|a@b.example|Route|İ|ſix|٣|²|½"""
TEXT = st.lists(st.sampled_from([piece.strip() for piece in PIECES.split("|")]), min_size=1, max_size=14).map(
    " ".join
)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(TEXT, TEXT, TEXT, st.booleans())
def test_findings_lie_inside_the_draft_whatever_the_order_of_sources(draft, first, second, strict):
    article = f"The town hall vote {draft}"
    sources = [message(f"The town hall vote {first}"), message(f"The town hall vote {second}", WEDNESDAY)]
    ruling = Ruling(article, *sources, strict=strict)
    assert ruling.reasons == Ruling(article, *reversed(sources), strict=strict).reasons
    for objection in ruling.objections:
        assert objection.span.contains(objection.focus)
        assert not objection.fix or objection.span.contains(objection.fix.span)
    for settled in ruling.settled:
        assert 0 <= settled.span.start < settled.span.end <= len(ruling.draft.text)


def test_a_list_that_lost_its_line_breaks_is_read_to_its_end():
    readings = " ".join(f"gauge {number}" for number in range(3000, 4000))
    assert Ruling(
        "The river gauge read 8,125.", f"River {readings} and the river gauge read 8,125"
    ).accounts_for("8,125")
