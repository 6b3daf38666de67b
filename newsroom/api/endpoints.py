"""The API's operations. Attesting and releasing are left to people, in the browser."""

from collections.abc import Callable
from typing import Any

from csp.decorators import csp_update
from django.core.exceptions import TooManyFilesSent
from django.http import Http404, HttpRequest
from ninja import File, Form, Header, NinjaAPI, Query, Status, Swagger, UploadedFile
from ninja.errors import HttpError, ValidationError
from ninja.security import HttpBearer

from newsroom import actions, gate, permissions
from newsroom.api import problems, submitting, tokens
from newsroom.api.answers import ArticleOut, GateAnswer, LedgerOut, Problem, SourceOut, Summary
from newsroom.api.requests import ArticleIn, GateQuestion, RevisionIn, SourcesIn, Terms
from newsroom.models import Article, Check, User, writing


class Request(HttpRequest):
    auth: User


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return tokens.holder_of(token.strip())


_with_icons: Callable[..., Any] = csp_update({"img-src": ["'self'", "data:"]})  # Swagger UI's are inline

api = NinjaAPI(
    title="Verification Desk",
    version="1",
    description="Submit drafts, read their ledgers and ask the gate. Make a token under “API tokens”.",
    urls_namespace="api",
    auth=Bearer(),
    docs=Swagger({"validatorUrl": None}),
    docs_decorator=_with_icons,
)
for _kind in (Exception, Http404, HttpError, ValidationError):
    api.add_exception_handler(_kind, problems.answer)

_PROBLEMS: dict[Any, Any] = {frozenset({400, 401, 403, 404, 409, 413, 422, 503}): Problem}


def _article(request: Request, pk: int) -> Article:
    article = permissions.visible_articles(request.auth).filter(pk=pk).first()
    if article is None:
        raise Http404(f"There is no article {pk}, or it is not yours to see.")
    return article


@api.post("/articles", response={201: ArticleOut, 200: ArticleOut, **_PROBLEMS})
def submit_a_draft(
    request: Request,
    given: ArticleIn,
    key: str = Header("", alias="Idempotency-Key", max_length=255, pattern="^[ -~]*$"),
) -> Status[ArticleOut]:
    """Queues its check. A repeat makes nothing, and gets the same article with status 200."""
    pk, created = submitting.submit_once(request.auth, given, key)
    return Status(201 if created else 200, ArticleOut.of(request.auth, pk))


@api.get("/articles", response={200: list[Summary], **_PROBLEMS})
def list_articles(
    request: Request,
    state: Article.State | None = None,
    before: int | None = Query(None, gt=0, lt=2**63),
    limit: int = Query(50, ge=1, le=200),
) -> list[Summary]:
    """Newest first. For the next page, give the last id as `before`."""
    articles = permissions.visible_articles(request.auth).order_by("-pk")
    if state:
        articles = articles.filter(state=state)
    if before:
        articles = articles.filter(pk__lt=before)
    return [Summary.model_validate(article) for article in articles[:limit]]


@api.get("/articles/{int:pk}", response={200: ArticleOut, **_PROBLEMS})
def read_status(request: Request, pk: int) -> ArticleOut:
    """Ask until `state` is no longer `checking`."""
    return ArticleOut.of(request.auth, _article(request, pk).pk)


@api.post("/articles/{int:pk}/revisions", response={200: ArticleOut, **_PROBLEMS})
def add_a_revision(request: Request, pk: int, given: RevisionIn) -> ArticleOut:
    """Unchanged text makes no revision. If somebody revised it after `base`, the answer is 409."""
    article = _article(request, pk)
    assert article.revision is not None
    text, format = given.written(usual=article.revision.format)
    actions.revise(
        request.auth, article, text, base=given.base, format=format, drafter=given.drafter, note=given.note
    )
    return ArticleOut.of(request.auth, pk)


@api.post("/articles/{int:pk}/sources", response={200: ArticleOut, **_PROBLEMS})
def add_sources(request: Request, pk: int, given: SourcesIn) -> ArticleOut:
    """A file that the article already has changes nothing."""
    article = _article(request, pk)
    library = submitting.from_library(request.auth, given.library)
    actions.add_sources(request.auth, article, given.new_sources())
    with writing():
        for source in library:
            actions.attach(request.auth, article, source)
    return ArticleOut.of(request.auth, pk)


@api.post("/articles/{int:pk}/checks", response={200: ArticleOut, **_PROBLEMS})
def check_again(request: Request, pk: int) -> ArticleOut:
    """For a check that failed or went stale. A second call joins the first."""
    actions.recheck(request.auth, _article(request, pk))
    return ArticleOut.of(request.auth, pk)


@api.get("/articles/{int:pk}/ledger", response={200: LedgerOut, **_PROBLEMS})
def read_the_ledger(request: Request, pk: int) -> LedgerOut:
    """That of the newest finished check, or 409 while there is none."""
    article = _article(request, pk)
    if article.last_check_id is None:
        raise actions.Conflict(f"There is no ledger yet. {gate.decide(article).reasons[0]}")
    return LedgerOut.of(
        request.auth, article, Check.objects.defer(*Check.BULKY).get(pk=article.last_check_id)
    )


@api.post("/articles/{int:pk}/gate", response={200: GateAnswer, **_PROBLEMS})
def ask_the_gate(request: Request, pk: int, given: GateQuestion) -> GateAnswer:
    """May exactly this text be published? Asking changes nothing."""
    article = _article(request, pk)
    decision = gate.decide(article, at=given.at, text=given.text)
    return GateAnswer(
        open=decision.open,
        obstacles=decision.obstacles,
        to_acknowledge=[entry.record.text for entry in decision.to_acknowledge],
        released=article.release is not None and article.release.revision.text == given.text,
    )


@api.post("/sources", response={200: SourceOut, **_PROBLEMS})
def upload_a_source(request: Request, file: File[UploadedFile], terms: Form[Terms]) -> SourceOut:
    """For a file too large for JSON. Give its id in an article's `library`."""
    from verification.reading import MAX_SOURCE_BYTES

    if len(request.FILES.getlist("file")) > 1:
        raise TooManyFilesSent("Send one file at a time.")
    if unknown := set(request.POST) - set(Terms.model_fields):
        raise actions.Refused(f"Unknown field: {', '.join(sorted(unknown))}.")
    data = file.read(MAX_SOURCE_BYTES + 1)  # enough for the action to refuse it
    new = actions.NewSource(file.name or "", data, file.content_type or "", **terms.model_dump())
    (source,) = actions.add_to_library(request.auth, [new])
    source.refresh_from_db()
    return SourceOut.of(source, permissions.upload_seen_by(request.auth, source).name)
