"""An article's evidence as the engine takes it, and the digest that tells when it has changed."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import F, QuerySet

from newsroom.models import Article, ArticleSource, Document, NewsroomPolicy, Source
from verification import evidence
from verification.evidence import CitedPage, Origin, Outcome, Reading
from verification.policy import Policy

WITHHELD = "An off-the-record source"
WITHHELD_GAP = evidence.Gap(WITHHELD, "Part of it was not read.")

_ORIGINS = {
    ArticleSource.Use.SOURCE.value: Origin.SOURCE,
    ArticleSource.Use.AUTHOR_NOTES.value: Origin.AUTHOR_NOTES,
    ArticleSource.Use.SAVED_COPY.value: Origin.CITED_PAGE,
}


def evidence_digest(article: Article) -> str:
    """Covers all that a verdict rests on but the draft. An embargo is left out: the gate tests it live."""
    sources = article.attached.order_by("source").values_list(
        "source", "use", "url", "source__reading", "source__off_the_record", "source__superseded_by"
    )
    policy = NewsroomPolicy.current()
    facts = (list(sources), article.brief, policy.strict, policy.boilerplate, policy.standing_facts)
    return hashlib.sha256(repr(facts).encode()).hexdigest()


def source_documents(article: Article) -> QuerySet[Document]:
    return Document.objects.filter(source__uses__article=article, reading=F("source__reading"))


def usable_documents(article: Article) -> QuerySet[Document]:
    """What an editor may point to: the sources that can confirm a claim, and the cited pages."""
    on_record = source_documents(article).filter(source__off_the_record=False, source__superseded_by=None)
    cited = Document.objects.filter(snapshot__checks=article.last_check_id or 0)
    return Document.objects.filter(
        pk__in=on_record.order_by().values("pk").union(cited.order_by().values("pk"))
    )


@dataclass(frozen=True)
class Gathered:
    digest: str
    sources: list[Source]
    documents: tuple[evidence.Document, ...]
    gaps: tuple[evidence.Gap, ...]
    saved_copies: dict[str, CitedPage]  # by address
    policy: Policy
    brief: str

    def with_pages(self, fetched: Sequence[CitedPage]) -> evidence.Evidence:
        """A saved copy stands in for a page that could not be fetched.

        It never hides what the page does say, nor that its domain does not exist. Then, and when its link
        has been cut from the draft, it is evidence like any other source.
        """
        spare, pages = dict(self.saved_copies), []
        for page in fetched:
            answered = page.outcome in (Outcome.WHOLE, Outcome.NO_SUCH_DOMAIN)
            pages.append(page if answered else spare.pop(page.url, page))
        return evidence.Evidence(
            (*self.documents, *(document for copy in spare.values() for document in copy.reading.documents)),
            (*self.gaps, *(gap for copy in spare.values() for gap in copy.reading.gaps)),
            tuple(pages),
        )


def gather(article: Article) -> Gathered:
    """Call inside `writing()`, so that the digest is that of the evidence returned."""
    documents: list[evidence.Document] = []
    gaps: list[evidence.Gap] = []
    copies: dict[str, CitedPage] = {}
    attached = list(article.attached.select_related("source"))
    for link in attached:
        reading = _reading(link)
        source = link.source
        stands_in = reading.documents and not source.off_the_record and not source.superseded_by_id
        if link.url and stands_in and link.url not in copies:
            outcome = Outcome.PARTIAL if reading.gaps else Outcome.WHOLE
            copies[link.url] = CitedPage(
                link.url, outcome, f"Saved copy: {link.name}", link.added_at, reading
            )
        else:
            documents += reading.documents
            gaps += reading.gaps
    return Gathered(
        digest=evidence_digest(article),
        sources=[link.source for link in attached],
        documents=tuple(documents),
        gaps=tuple(gaps),
        saved_copies=copies,
        policy=NewsroomPolicy.current().record,
        brief=article.brief,
    )


def _reading(link: ArticleSource) -> Reading:
    source = link.source
    documents = tuple(
        document.record(
            name=document.named(link.name),
            origin=_ORIGINS[link.use],
            url=link.url or source.url,
            off_the_record=source.off_the_record,
            superseded=source.superseded_by_id is not None,
        )
        for document in source.current_documents()
    )
    if source.off_the_record and source.gaps:
        return Reading(documents, (WITHHELD_GAP,))  # reasons name their gaps, for all on the story to read
    return Reading(documents, tuple(source.gaps_named(link.name)))
