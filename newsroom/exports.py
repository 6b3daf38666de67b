"""An article's whole record as JSON or CSV, and editors' decisions as cases for `desk eval`."""

import csv
import io
import json
from collections.abc import Iterator
from typing import Any

from django.db.models import F, Q

from newsroom import ledgers, permissions
from newsroom.evidence import WITHHELD
from newsroom.models import Article, Attestation, Check, Document, Entry, Job, User
from verification.report import as_json

_COLUMNS = [
    *("record", "time", "revision", "check", "who", "kind", "verdict", "severity", "text", "reason"),
    *("evidence", "cleared_by", "ground", "attestation"),
]


def whole_record(user: User, article: Article) -> dict[str, Any]:
    """All of it that `user` may see."""
    attestations = article.attestations.annotate(source=F("document__source"))
    named = Q(pk__in=article.attached.values("source")) | Q(pk__in=attestations.values("source"))
    visible = set(permissions.visible_sources(user).filter(named).values_list("pk", flat=True))
    checks = article.checks.select_related("revision").defer(*Check.BULKY).prefetch_related("entries")
    checks = checks.order_by("pk")
    finished = ledgers.ledgers_of(user, [check for check in checks if check.status == Job.Status.DONE])
    releases = article.releases.select_related("revision", "editor").prefetch_related("attestations")
    return {
        "id": article.pk,
        "headline": article.headline,
        "state": article.state,
        "author": str(article.author),
        "deadline": article.deadline,
        "brief": article.brief,
        "flag": article.flag,
        "overridden": article.overridden,
        "sources": [
            {
                "name": link.name,
                "use": link.use,
                "sha256": link.source.sha256,
                "url": link.url or link.source.url,
                "status": link.source.status,
                "off_the_record": link.source.off_the_record,
                "embargo_until": link.source.embargo_until,
                "superseded": link.source.superseded_by_id is not None,
            }
            if link.source_id in visible
            else {"name": WITHHELD}
            for link in article.attached.select_related("source")
        ],
        "revisions": [
            {
                "number": revision.number,
                "by": str(revision.created_by),
                "at": revision.created_at,
                "note": revision.note,
                "proposed_by_repair": revision.repair_id is not None,
                "format": revision.format,
                "text": revision.text,
            }
            for revision in article.revisions.select_related("created_by")
        ],
        "checks": [
            {"id": check.pk, "revision": check.revision.number, "at": check.finished_at, "cause": check.cause}
            | (
                as_json(finished[check.pk])
                if check.status == Job.Status.DONE
                else {"status": check.status, "error": check.error}
            )
            for check in checks
        ],
        "attestations": [
            {
                "id": attestation.pk,
                "fingerprint": attestation.fingerprint,
                "claim": attestation.entry.record.text,
                "editor": str(attestation.editor),
                "at": attestation.created_at,
                "ground": attestation.ground,
                "reason": attestation.reason,
                # With no source it is from a page that this article cites.
                "passage": attestation.passage if attestation.source in (None, *visible) else "",
                "own_work": attestation.own_work,
                "withdrawn_at": attestation.withdrawn_at,
                "superseded_by_check": attestation.superseded_by_id,
            }
            for attestation in attestations.select_related("entry", "editor")
        ],
        "releases": [
            {
                "revision": release.revision.number,
                "check": release.on_check_id,
                "editor": str(release.editor),
                "at": release.created_at,
                "publish_at": release.publish_at,
                "own_work": release.own_work,
                "attestations": [attestation.pk for attestation in release.attestations.all()],
                "override_reason": release.override_reason,
                "overrode": release.overrode,
            }
            for release in releases.order_by("pk")
        ],
        "history": [
            {
                "at": event.at,
                "who": str(event.user or "The Desk"),
                "action": event.action,
                "detail": event.detail,
            }
            for event in article.history.select_related("user")
        ],
    }


def as_csv(user: User, article: Article) -> str:
    """A row for each claim of each check, then one for each line of history."""
    record = whole_record(user, article)
    cleared = {a["fingerprint"]: a for a in record["attestations"] if not a["withdrawn_at"]}
    rows = []
    for check in record["checks"]:
        for claim in check.get("claims", ()):
            row = {name: claim[name] for name in ("kind", "verdict", "severity", "text", "reason")}
            row |= {
                "record": "claim",
                "time": check["at"],
                "revision": check["revision"],
                "check": check["id"],
            }
            row["who"] = claim["decided_by"]
            row["evidence"] = "\n".join(
                f"{found['document']}: {found['text']}" for found in claim["evidence"]
            )
            if given := cleared.get(claim["fingerprint"]):
                row |= {
                    "cleared_by": given["editor"],
                    "ground": given["ground"],
                    "attestation": given["reason"],
                }
            rows.append(row)
    rows += [
        {"record": "history", "time": e["at"], "who": e["who"], "kind": e["action"], "text": e["detail"]}
        for e in record["history"]
    ]
    output = io.StringIO()
    output.write("\ufeff")  # or Excel reads it in a legacy encoding
    writer = csv.DictWriter(output, _COLUMNS, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows({name: _inert(str(value)) for name, value in row.items()} for row in rows)
    return output.getvalue()


def decisions_as_cases() -> Iterator[str]:
    """One line of JSON for each held revision on which editors gave a clear answer.

    It is faithful if they said of every blocker that the Desk was wrong, and unfaithful if an editor
    changed a sentence that the Desk called wrong. An accepted risk says neither.
    """
    decided = Q(attestations__isnull=False) | Q(revisions__number__gt=1)
    for article in Article.objects.filter(decided).exclude(held_at=None).distinct().order_by("pk").iterator():
        if article.sources.filter(off_the_record=True).exists():
            continue  # a case is a file that gets passed around
        held = article.checks.filter(status=Job.Status.DONE, blockers__gt=0, revision__repair=None)
        latest = {check.revision_id: check for check in held.defer(*Check.BULKY).order_by("pk")}
        for check in latest.values():
            if case := _case(article, check):
                yield json.dumps(case) + "\n"


def _case(article: Article, check: Check) -> dict[str, Any] | None:
    assert article.revision is not None
    attestations = article.attestations.filter(withdrawn_at=None, ground=Attestation.Ground.DESK_WRONG)
    false_holds = set(attestations.values_list("fingerprint", flat=True))
    blockers = [e for e in check.entries.all() if e.blocking and e.fingerprint not in false_holds]
    editor_went_on = article.revisions.filter(number__gt=check.revision.number).exclude(
        created_by__role=User.Role.REPORTER
    )
    errors = [
        entry.record.span
        for entry in blockers
        if entry.group is Entry.Group.WRONG and entry.record.text not in article.revision.draft.text
    ]
    if (blockers and not (errors and editor_went_on.exists())) or check.sources.filter(off_the_record=True):
        return None
    sources = check.sources.filter(superseded_by=None)
    documents = [document for source in sources for document in source.current_documents()]
    documents += Document.objects.filter(snapshot__checks=check)
    return {
        "id": f"article-{article.pk}-revision-{check.revision.number}",
        "group": f"article-{article.pk}",
        "sources": [document.text for document in documents],
        "article": check.revision.draft.text,
        "faithful": not blockers,
        "spans": [span._asdict() for span in errors],
    }


def _inert(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) or cell[:1] in ("\t", "\r") else cell
