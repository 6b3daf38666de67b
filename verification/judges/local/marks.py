"""What the rules and the search know about each word of a claim, for the probe to weigh."""

from collections.abc import Container, Sequence

import numpy as np
import regex

from verification.judges.local.calibration import Array
from verification.judges.local.homes import Homes, forms_in
from verification.judges.local.hypotheses import Hypothesis
from verification.judges.local.search import Search
from verification.judges.protocol import Claim
from verification.ledger import Kind
from verification.passages.corpus import Corpus, Passage
from verification.rules.quotations.omissions import NEGATOR
from verification.rules.values.day import WEEKDAYS
from verification.stakes import DONE, TENTATIVE


def mark_words(
    claim: Claim,
    hypothesis: Hypothesis,
    search: Search,
    homes: Homes,
    shown: Sequence[Passage],
    repeated: Container[str],
) -> dict[str, Array]:
    """Each mark's value for every word. `repeated` is the numerals that other sentences print too."""
    anywhere, in_premise, in_nearest = (
        search.word_likeness(hypothesis.words, passages) for passages in (search.passages, shown, shown[:2])
    )
    nearest = " ".join(passage.statement for passage in shown[:2])
    is_hedged = bool(TENTATIVE.search(nearest))
    speakers = _around_quotations(claim, search.corpus)
    rows = []
    for index, (word, origin) in enumerate(zip(hypothesis.words, hypothesis.origins, strict=True)):
        settled = [known for known in claim.settled if known.span.overlaps(origin)]
        quoted = any(known.span.overlaps(origin) for known in claim.quoted)
        doubts = {doubt.kind for doubt in claim.doubts if (doubt.focus or doubt.span).overlaps(origin)}
        number, weekday = bool(regex.search(r"\d", word)), any(day in word for day in WEEKDAYS)
        name = index > 0 and word[0].isupper()
        loose = not (settled or quoted)
        elsewhere = bool(found := homes.of(index)) and homes.retold not in found
        rows.append(
            {
                "function_word": not forms_in(word),
                "quoted": quoted,
                "heading": claim.sentence.is_heading,
                "settled_number": bool(settled) and number,
                "settled_name": bool(settled) and name,
                "derived": any(known.working for known in settled),
                "restated": any(known.as_source is not None for known in settled),
                "loose_number": loose and number,
                "loose_name": loose and name and not weekday,
                "loose_weekday": loose and weekday,
                "absent": loose and anywhere[index] < 1,
                "absent_value": loose and (number or name) and not found,
                "novelty": loose * 3 * max(0.0, 0.75 - anywhere[index]),
                "not_shown": anywhere[index] > in_premise[index] + 0.1,
                "elsewhere": elsewhere,
                "value_elsewhere": elsewhere and (number or name),
                "value_far": (number or name) and anywhere[index] == 1 > in_nearest[index],
                "borrowed": elsewhere and number and all(form in repeated for form in forms_in(word)),
                "outcome": bool(DONE.match(word)) and word.lower()[:5] not in nearest.lower(),
                "certain": is_hedged and bool(word == "will" or DONE.match(word)) and word not in nearest,
                "remote": 1 - in_nearest[index],
                "new_negation": bool(NEGATOR.search(word)) and not NEGATOR.search(shown[0].statement),
                "stranger_to_quotation": name
                and not quoted
                and bool(speakers)
                and not forms_in(word) & speakers,
                "figure_doubt": Kind.FIGURE in doubts,
                "date_doubt": Kind.DATE in doubts,
                "name_doubt": Kind.NAME in doubts,
                "other_doubt": bool(doubts - {Kind.FIGURE, Kind.DATE, Kind.NAME}),
            }
        )
    return {name: np.array([row[name] for row in rows], float) for name in rows[0]}


def _around_quotations(claim: Claim, corpus: Corpus) -> frozenset[str]:
    """The words among which a quotation's speaker should be named."""
    passages = [
        p for known in claim.quoted for excerpt in known.evidence[:1] for p in corpus.passages_in(excerpt)
    ]
    near = [
        claim.speaker_of(passage) or f"{passage.document.sender} {other.statement}"
        for passage in passages
        for other in corpus.around(passage, 3, 1)
    ]
    return forms_in(" ".join([*near, *(passage.statement for passage in passages)]))
