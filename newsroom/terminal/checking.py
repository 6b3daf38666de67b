"""`desk check`, for one article or a batch."""

import json
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from newsroom.terminal.ledger import embargoes, show_ledger
from newsroom.terminal.output import FAILED, HELD, PASSED, ProgressLine, print_json
from verification.brief import Brief
from verification.errors import JudgeUnavailable, UnusableInput
from verification.files import Checked, FileChecker, read_brief
from verification.judges import choose_judge
from verification.links import LinkSettings
from verification.policy import Policy
from verification.reading.disk import read_text
from verification.report import as_json

_EXIT = {"passed": PASSED, "held": HELD, "error": FAILED}


def run(options: Namespace) -> int:
    links = LinkSettings.from_environment()
    links = replace(links, offline=links.offline or options.offline)
    brief = read_brief(options.brief) if options.brief else None
    judge = choose_judge(options.judge, offline=links.offline)
    checker = FileChecker(judge, links, Policy(strict=options.strict), progress := ProgressLine())
    if options.batch:
        worst = PASSED
        for number, line in enumerate(read_text(options.batch).split("\n"), 1):
            if line.strip():
                with progress:
                    answer = _answer_job(checker, line, number, options, brief)
                print_json(answer)
                worst = max(worst, _EXIT[answer["status"]])
        return worst
    with progress:
        checked = checker.check(options.article, options.sources, brief=brief, drafter=options.drafter)
    if options.json:
        print_json(_as_json(checked))
    else:
        show_ledger(checked, options.article, everything=options.all)
    return _EXIT[checked.ledger.status]


def _as_json(checked: Checked) -> dict[str, Any]:
    links = [{"url": p.url, "outcome": p.outcome, "detail": p.detail} for p in checked.evidence.pages]
    until = [{"document": name, "embargo": words} for name, words in embargoes(checked.evidence)]
    return as_json(checked.ledger) | {"links": links, "embargoes": until}


def _answer_job(
    checker: FileChecker, line: str, number: int, options: Namespace, brief: Brief | None
) -> dict[str, Any]:
    job: dict[str, Any] = {}
    try:
        job = _parse_job(line)
        folder = options.batch.parent
        sources = job.get("sources") or []
        if not isinstance(sources, list):
            raise UnusableInput('"sources" must be a list of paths.')
        checked = checker.check(
            _locate(job.get("article"), folder, "article"),
            [_locate(source, folder, "sources") for source in sources],
            brief=read_brief(_locate(job["brief"], folder, "brief")) if job.get("brief") else brief,
            drafter=str(job.get("drafter") or options.drafter),
        )
        return {"id": job.get("id")} | _as_json(checked)
    except (UnusableInput, JudgeUnavailable) as error:
        message = str(error)
    except Exception as error:  # the rest of the batch goes on
        message = f"The Desk failed: {type(error).__name__}: {error}"
    return {
        "id": job.get("id"),
        "status": "error",
        "error": message,
        "line": number,
        "claims": [],
        "gaps": [],
    }


def _parse_job(line: str) -> dict[str, Any]:
    try:
        job = json.loads(line)
    except ValueError as error:
        raise UnusableInput(f"The line is not JSON: {error}.") from None
    if not isinstance(job, dict):
        raise UnusableInput('A job is an object with "id", "article" and "sources".')
    return job


def _locate(path: object, folder: Path, field: str) -> Path:
    """From the working directory, or else from beside the jobs file."""
    if not isinstance(path, str) or not path:
        raise UnusableInput(f'"{field}" needs the path of a file.')
    return folder / path if not Path(path).exists() and (folder / path).exists() else Path(path)
