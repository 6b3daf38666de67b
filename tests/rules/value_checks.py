"""Runs the figure, date, identifier and correction rules alone."""

from datetime import datetime

from verification.brief import Brief
from verification.case_file import open_case
from verification.draft import parse_draft
from verification.draft.model import Format
from verification.evidence import Document, Evidence
from verification.ledger import Entry
from verification.policy import Policy
from verification.reading import read
from verification.rules.case import Settled
from verification.rules.corrections import check_corrections
from verification.rules.dates import check_dates, check_times
from verification.rules.figures import check_figures
from verification.rules.identifiers import check_identifiers

RULES = (check_figures, check_dates, check_times, check_identifiers, check_corrections)
MONDAY = "2026-09-21T10:00-04:00"
WEDNESDAY = "2026-09-23T10:00-04:00"


def message(text, sent=MONDAY, sender="press@town.example", **fields):
    return Document(f"{sender} {sent}", text, sender, datetime.fromisoformat(sent), **fields)


def table(*rows, caption=""):
    cells = [
        "".join(f"<{'td' if n else 'th'}>{cell}" for cell in row.split("|")) for n, row in enumerate(rows)
    ]
    html = f"<table><caption>{caption}</caption><tr>{'<tr>'.join(cells)}</table>"
    return read(html.encode(), "table.html").documents[0]


class Ruling:
    """A source given as text is a message sent on MONDAY."""

    def __init__(self, article, *sources, **policy):
        documents = tuple(source if isinstance(source, Document) else message(source) for source in sources)
        self.draft = parse_draft(article, Format.MARKDOWN)
        case = open_case(self.draft, Evidence(documents), Policy(**policy), Brief())
        findings = [finding for rule in RULES for finding in rule(case)]
        self.objections = [finding for finding in findings if isinstance(finding, Entry)]
        self.settled = [finding for finding in findings if isinstance(finding, Settled)]
        self.reasons = [objection.reason for objection in self.objections]
        self.held = [objection.focus.of(self.draft.text) for objection in self.objections]
        self.working = " ".join(settled.working for settled in self.settled if settled.working)

    def accounts_for(self, words):
        start = self.draft.text.index(words)
        return any(s.span.start < start + len(words) and start < s.span.end for s in self.settled)

    @property
    def as_the_judge_reads(self):
        return self._with((s.span, s.as_source) for s in self.settled if s.as_source is not None)

    @property
    def fixed(self):
        return self._with((entry.fix.span, entry.fix.replacement) for entry in self.objections if entry.fix)

    def _with(self, changes):
        text = self.draft.text
        for span, wording in sorted(set(changes), reverse=True):
            text = text[: span.start] + wording + text[span.end :]
        return text.strip()
