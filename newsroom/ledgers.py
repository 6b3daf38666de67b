"""A stored ledger as one person may see it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import QuerySet

from newsroom import gate, permissions
from newsroom.evidence import WITHHELD, WITHHELD_GAP
from newsroom.models import Attestation, Check, Document, Entry, Source, User
from newsroom.models.base import from_json
from verification import ledger
from verification.evidence import Gap


@dataclass(frozen=True)
class Claim:
    entry: Entry
    record: ledger.Entry  # show this, not `entry.record`: it has nothing that the person may not see
    attestation: Attestation | None

    @property
    def unresolved(self) -> bool:
        return self.entry.blocking and self.attestation is None


def claims(user: User, check: Check) -> list[Claim]:
    """In the order of the draft."""
    standing = gate.standing_attestations(check.article_id)
    hidden = _hidden_documents(user, [check])
    return [
        Claim(entry, _without(hidden, entry.record), standing.get(entry.fingerprint))
        for entry in check.entries.all()
    ]


def ledger_of(user: User, check: Check) -> ledger.Ledger:
    """The engine's record of a finished check, without its trace and memo."""
    return ledgers_of(user, [check])[check.pk]


def ledgers_of(user: User, checks: Sequence[Check]) -> dict[int, ledger.Ledger]:
    """By check. With their entries prefetched, many take no more queries than one."""
    hidden, secret_names = _hidden_documents(user, checks), _hidden_names(user, checks)
    return {check.pk: _ledger(check, hidden, secret_names) for check in checks}


def _ledger(check: Check, hidden: set[str], secret_names: tuple[str, ...]) -> ledger.Ledger:
    gaps = (from_json(Gap, gap) for gap in check.gaps)
    return ledger.Ledger(
        entries=tuple(_without(hidden, entry.record) for entry in check.entries.all()),
        gaps=tuple(WITHHELD_GAP if gap.document.startswith(secret_names) else gap for gap in gaps),
        searched=tuple(WITHHELD if name.startswith(secret_names) else name for name in check.searched),
        judge=check.judge,
        model=check.model,
        prompt_version=check.prompt_version,
        rules_version=check.rules_version,
        policy=check.policy,
        usage=ledger.Usage(check.requests, check.input_tokens, check.output_tokens, check.cost),
        seconds=check.seconds,
    )


def _hidden_sources(user: User, checks: Sequence[Check]) -> QuerySet[Source]:
    used = Check.objects.filter(pk__in=[check.pk for check in checks]).values("sources")
    visible = permissions.visible_sources(user).filter(pk__in=used)
    return Source.objects.filter(pk__in=used).exclude(pk__in=visible)


def _hidden_documents(user: User, checks: Sequence[Check]) -> set[str]:
    """By today's terms: a source may have been put off the record since the check."""
    if permissions.is_editor(user):
        return set()
    hidden = _hidden_sources(user, checks)
    return {str(pk) for pk in Document.objects.filter(source__in=hidden).values_list("pk", flat=True)}


def _hidden_names(user: User, checks: Sequence[Check]) -> tuple[str, ...]:
    if permissions.is_editor(user):
        return ()
    hidden = _hidden_sources(user, checks)
    return tuple(hidden.values_list("uploads__name", flat=True))


def _without(hidden: set[str], entry: ledger.Entry) -> ledger.Entry:
    shown = tuple(excerpt for excerpt in entry.evidence if excerpt.key not in hidden)
    if len(shown) == len(entry.evidence):
        return entry
    reason = "This was checked against an off-the-record source. Ask an editor."
    return replace(entry, evidence=shown, reason=reason, working="", overrode="", fix=None)
