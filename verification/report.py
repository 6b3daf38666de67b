"""Ledgers and readings as the JSON that scripts depend on."""

from dataclasses import asdict
from typing import Any

from verification.evidence import Reading
from verification.ledger import Entry, Ledger, Verdict


def as_json(ledger: Ledger) -> dict[str, Any]:
    claims = [entry for entry in ledger.entries if entry.verdict is not Verdict.ASSERTS_NOTHING]
    return {
        "status": ledger.status,
        "claims": [_claim(entry) for entry in claims],
        "asserts_nothing": [
            {"start": entry.start, "end": entry.end, "text": entry.text, "decided_by": entry.decided_by}
            for entry in ledger.entries
            if entry.verdict is Verdict.ASSERTS_NOTHING
        ],
        "gaps": [asdict(gap) for gap in ledger.gaps],
        "searched": list(ledger.searched),
        "judge": ledger.judge,
        "model": ledger.model,
        "prompt_version": ledger.prompt_version,
        "rules_version": ledger.rules_version,
        "policy": ledger.policy,
        "usage": asdict(ledger.usage),
        "seconds": {step: round(seconds, 3) for step, seconds in ledger.seconds.items()},
    }


def _claim(entry: Entry) -> dict[str, Any]:
    return {
        "start": entry.start,
        "end": entry.end,
        "text": entry.text,
        "kind": entry.kind,
        "verdict": entry.verdict,
        "severity": entry.severity,
        "reason": entry.reason,
        "decided_by": entry.decided_by,
        "evidence": [asdict(excerpt) for excerpt in entry.evidence],
        "nothing_found": entry.nothing_found,
        "working": entry.working,
        "overrode": entry.overrode,
        "suggestion": entry.fix.replacement if entry.fix else None,
        "score": entry.score,
        "fingerprint": entry.fingerprint,
    }


def reading_as_json(reading: Reading) -> dict[str, Any]:
    documents = [
        {
            "name": document.name,
            "text": document.text,
            "sender": document.sender,
            "date": document.date.isoformat() if document.date else None,
            "off_the_record": document.off_the_record,
            "places": [asdict(place) for place in document.places],
        }
        for document in reading.documents
    ]
    return {"documents": documents, "gaps": [asdict(gap) for gap in reading.gaps]}
