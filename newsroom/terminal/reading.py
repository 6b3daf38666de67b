"""`desk read`."""

from argparse import Namespace
from collections.abc import Sequence

from newsroom.terminal.output import BOLD, DIM, YELLOW, print_json, say
from verification.evidence import Gap
from verification.reading.disk import read_source
from verification.report import reading_as_json


def run(options: Namespace) -> int:
    reading = read_source(options.file)
    if options.json:
        print_json(reading_as_json(reading))
        return 0
    for document in reading.documents:
        say(f"== {document.name} ==", BOLD)
        details = [
            document.sender,
            f"{document.date:%Y-%m-%d %H:%M %z}" if document.date else "",
            "off the record: confirms nothing" if document.off_the_record else "",
        ]
        if any(details):
            say(" · ".join(filter(None, details)), DIM)
        say()
        say(document.text, wrap=False)
        say()
    show_gaps(reading.gaps)
    return 0


def show_gaps(gaps: Sequence[Gap]) -> None:
    if gaps:
        say("Not read", YELLOW)
        for gap in gaps:
            say(f"{gap.document}: {gap.reason} {gap.remedy}", indent=2)
        say()
