"""What the API says, and how each answer is made for the person who asks."""

from datetime import datetime
from typing import Literal, Self

from django.conf import settings
from pydantic import BaseModel, ConfigDict, Field

from newsroom import gate, ledgers, permissions
from newsroom.evidence import WITHHELD
from newsroom.models import Article, Check, Job, Source, User
from verification import report
from verification.draft.model import Format
from verification.evidence import Gap
from verification.ledger import Excerpt, Kind, Severity, Verdict


class Problem(BaseModel):
    error: str = Field(description="A code for programs.")
    message: str = Field(description="The cause, for people.")


class SourceOut(BaseModel):
    id: int | None = Field(default=None, description="Null for a source that you may not see.")
    name: str
    status: Source.Status | None = None
    off_the_record: bool | None = None
    embargo_until: datetime | None = None
    needs_embargo_date: bool | None = None
    gaps: list[Gap] = []

    @classmethod
    def of(cls, source: Source, name: str) -> Self:
        return cls(
            id=source.pk,
            name=name,
            status=Source.Status(source.status),
            off_the_record=source.off_the_record,
            embargo_until=source.embargo_until,
            needs_embargo_date=source.needs_embargo_date,
            gaps=source.gaps_named(name),
        )


class Progress(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: int
    status: Job.Status
    step: str
    percent: int
    error: str


class Summary(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: int
    headline: str
    state: Article.State
    blockers: int = Field(description="Blocking claims of the last finished check that nobody has attested.")
    worst_problem: str
    flag: str = Field(description="Why it needs another look.")
    overridden: bool
    deadline: datetime | None
    updated_at: datetime


class ArticleOut(Summary):
    url: str = Field(description="Its page in the Desk.")
    revision: int
    text: str = Field(description="As it stands, with any fixes that editors made.")
    format: Format
    drafter: str
    brief: str
    check: Progress
    sources: list[SourceOut]

    @classmethod
    def of(cls, user: User, pk: int) -> Self:
        bulky = (f"current_check__{name}" for name in Check.BULKY)
        article = Article.objects.select_related("revision", "current_check").defer(*bulky).get(pk=pk)
        assert article.revision is not None
        visible = set(permissions.visible_sources(user).filter(articles=article).values_list("pk", flat=True))
        return cls(
            **Summary.model_validate(article).model_dump(),
            url=settings.DESK_URL + article.get_absolute_url(),
            revision=article.revision.number,
            text=article.revision.text,
            format=Format(article.revision.format),
            drafter=article.revision.drafter,
            brief=article.brief,
            check=Progress.model_validate(article.current_check),
            sources=[
                SourceOut.of(link.source, link.name)
                if link.source_id in visible
                else SourceOut(name=WITHHELD)
                for link in article.attached.select_related("source")
            ],
        )


class AttestationOut(BaseModel):
    editor: str
    ground: str
    reason: str


class ClaimOut(BaseModel):
    model_config = ConfigDict(extra="allow")

    start: int
    end: int
    text: str
    kind: Kind
    verdict: Verdict
    severity: Severity
    reason: str
    decided_by: str
    evidence: list[Excerpt]
    suggestion: str | None
    attestation: AttestationOut | None = Field(description="It clears a blocker, and changes no verdict.")


class LedgerOut(BaseModel):
    """The JSON of `desk check --json`, with the check's place in the article's life."""

    model_config = ConfigDict(extra="allow")

    check: int
    revision: int
    current: bool = Field(description="False once a later check has been queued.")
    status: Literal["passed", "held"] = Field(
        description="The machine's word. Ask the gate before publishing."
    )
    claims: list[ClaimOut]
    gaps: list[Gap]

    @classmethod
    def of(cls, user: User, article: Article, check: Check) -> Self:
        attested = {
            fingerprint: AttestationOut(editor=str(one.editor), ground=one.ground, reason=one.reason)
            for fingerprint, one in gate.standing_attestations(article.pk).items()
        }
        ledger = report.as_json(ledgers.ledger_of(user, check))
        for claim in ledger["claims"]:
            claim["attestation"] = attested.get(claim["fingerprint"])
        current = check.pk == article.current_check_id
        return cls(**ledger, check=check.pk, revision=check.revision.number, current=current)


class GateAnswer(BaseModel):
    open: bool = Field(description="Whether nothing stands against publishing exactly this text.")
    obstacles: list[gate.Obstacle]
    to_acknowledge: list[str] = Field(description="Quotations from pages that could not be retrieved.")
    released: bool = Field(description="Whether the editors' latest release is of exactly this text.")
