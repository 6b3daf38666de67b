"""Gathers the evidence for one check, and sorts it by what it may confirm."""

from dataclasses import replace

from verification.brief import Brief
from verification.draft.model import Draft
from verification.echoes import without_echoes
from verification.evidence import Document, Evidence, Gap, Origin
from verification.passages.corpus import Corpus
from verification.policy import Policy
from verification.rules.case import Case


def open_case(draft: Draft, evidence: Evidence, policy: Policy, brief: Brief) -> Case:
    documents = list(evidence.documents)
    for page in evidence.pages:
        documents += [replace(d, origin=Origin.CITED_PAGE, url=page.url) for d in page.reading.documents]
    for name, facts, origin in (
        ("The brief", brief.facts, Origin.BRIEF),
        ("Standing facts", policy.standing_facts, Origin.STANDING_FACTS),
    ):
        if facts:
            documents.append(Document(name, "\n\n".join(facts), origin=origin))
    usable = without_echoes([d for d in documents if not d.off_the_record], draft)
    return Case(
        draft,
        Corpus(d for d in usable if not d.superseded),
        withheld=Corpus(d for d in documents if d.off_the_record),
        superseded=Corpus(d for d in usable if d.superseded),
        pages=evidence.pages,
        policy=policy,
        brief=brief,
    )


def gaps_in(evidence: Evidence) -> tuple[Gap, ...]:
    return (*evidence.gaps, *(gap for page in evidence.pages for gap in page.reading.gaps))
