"""Times the engine with the local judge, warm, and optionally the plain baseline in the same run."""

import argparse
import json
import resource
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean
from time import perf_counter

from verification.check import check
from verification.draft import parse_draft
from verification.draft.model import Format
from verification.evaluation.cases import Story, load_cases, shipped_samples
from verification.evidence import Document, Evidence
from verification.judges.local import LocalJudge
from verification.judges.local.models import ENTAILMENT, load_models
from verification.judges.protocol import no_progress
from verification.ledger import Ledger
from verification.reading import read


def stories_in(paths: Sequence[Path]) -> list[Story]:
    return [case for case in load_cases(paths) if isinstance(case, Story)]


def documents_of(story: Story) -> list[Document]:
    return [d for path in story.sources for d in read(path.read_bytes(), f"{story.id}-{path.name}").documents]


def words_in(documents: Sequence[Document]) -> int:
    return sum(len(document.text.split()) for document in documents)


def timed(
    text: str, documents: Sequence[Document], memo: Mapping[str, str] | None = None
) -> tuple[float, Ledger]:
    if memo is None:
        load_models(no_progress).meanings.of.cache_clear()
    started = perf_counter()
    ledger = check(parse_draft(text, Format.MARKDOWN), Evidence(tuple(documents)), LocalJudge(), memo=memo)
    return perf_counter() - started, ledger


def padded(documents: list[Document], others: Sequence[Document], times: int) -> list[Document]:
    padding: list[Document] = []
    wanted = (times - 1) * words_in(documents)
    while wanted > 0:
        other = others[len(padding) % len(others)]
        padding.append(replace(other, name=f"{len(padding) // len(others)}-{other.name}"))
        wanted -= words_in([other])
    return documents + padding


def baseline(python: str, stories: Sequence[Story]) -> list[float]:
    job = {
        "model": ENTAILMENT.repository,
        "revision": ENTAILMENT.revision,
        "stories": [
            (
                [s.text for s in parse_draft(story.article.read_text("utf-8"), Format.MARKDOWN).sentences],
                "\n\n".join(document.text for document in documents_of(story)),
            )
            for story in stories
        ],
    }
    script = Path(__file__).with_name("baseline.py")
    return json.loads(subprocess.check_output([python, script], input=json.dumps(job), text=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stories", nargs="*", type=Path)
    parser.add_argument("--baseline", metavar="PYTHON", help="an interpreter that has torch and transformers")
    options = parser.parse_args()
    stories = stories_in(options.stories) or stories_in([shipped_samples()])[:3]
    tuning = stories_in([shipped_samples().with_name("tuning")])
    unrelated = [document for story in tuning for document in documents_of(story)]
    timed(tuning[0].article.read_text("utf-8"), documents_of(tuning[0]))

    print("| Story | Words | First, s | Re-check: fix / error, s | 100× evidence, s | Moved |")
    print("|---|---|--:|--:|--:|--:|")
    firsts = []
    for story in stories:
        text, documents = story.article.read_text("utf-8"), documents_of(story)
        first, ledger = timed(text, documents)
        # An editor's fix, from the ledger of the story with a defect in it; and the making of that defect.
        spoiled = [timed(text.replace(d.find, d.replace), documents, ledger.memo) for d in story.defects]
        fixed = mean(timed(text, documents, earlier.memo)[0] for _, earlier in spoiled)
        again = f"{fixed:.2f} / {mean(seconds for seconds, _ in spoiled):.2f}"
        large, large_ledger = timed(text, padded(documents, unrelated, 100))
        before, after = ({(e.span, e.verdict) for e in each.entries} for each in (ledger, large_ledger))
        sizes = f"{len(text.split())}, {words_in(documents)}"
        print(f"| {story.id} | {sizes} | {first:.2f} | {again} | {large:.2f} | {len(before - after)} |")
        firsts.append(first)

    ten = tuning[-10:]
    apart = sum(timed(story.article.read_text("utf-8"), documents_of(story))[0] for story in ten[:3]) / 3
    text = "\n\n".join(story.article.read_text("utf-8") for story in ten)
    together, _ = timed(text, [document for story in ten for document in documents_of(story)])
    print(f"\nTen stories as one ({len(text.split()):,} words): {together:.1f} s; one: {apart:.1f} s.")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**30 if sys.platform == "darwin" else 2**20)
    print(f"Peak memory: {peak:.2f} GB.", flush=True)
    if options.baseline:
        plain = baseline(options.baseline, stories)
        each = ", ".join(f"{seconds:.0f}" for seconds in plain)
        print(f"Plain baseline: {each} s. The Desk is {sum(plain) / sum(firsts):.0f} times faster.")


if __name__ == "__main__":
    main()
