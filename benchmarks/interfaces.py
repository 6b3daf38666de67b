"""Times what people wait for, in Chromium, on the command line and through the API.

Run `uv run python -m benchmarks interfaces [STORY...]`. The last story is the usual one, and the last ten
joined are the large one. Each interface gets a new `desk serve` and data folder, so that none finds its
sources already read. The sweep's judge is the loopback mock of Claude: that row is the Desk's own overhead.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

import httpx
import psutil
from playwright.sync_api import Page, sync_playwright

from tests.browser import chromium
from tests.support.claude_server import ClaudeServer
from tests.support.desk import RunningDesk
from verification.evaluation.cases import Story, load_cases, shipped_samples

BROWSER, TERMINAL, API = INTERFACES = ("Browser", "Command line", "API")
PATIENCE = 900  # seconds
QUERY = "said"


@dataclass(frozen=True)
class Sample:
    size: str
    article: Path
    sources: list[Path]
    edited: str

    @classmethod
    def joining(cls, stories: Sequence[Story], size: str, folder: Path) -> "Sample":
        folder.mkdir()
        texts = [story.article.read_text("utf-8") for story in stories]
        (folder / "article.md").write_text("\n\n".join(texts), "utf-8")
        sources = {folder / f"{story.id}-{path.name}": path for story in stories for path in story.sources}
        for copy, original in sources.items():
            copy.write_bytes(original.read_bytes())
        defect = stories[-1].defects[0]
        texts[-1] = texts[-1].replace(defect.find, defect.replace, 1)
        return cls(size, folder / "article.md", list(sources), "\n\n".join(texts))


class Table:
    def __init__(self) -> None:
        self._rows: dict[str, dict[str, str]] = {}

    def add(self, step: str, interface: str, figure: str) -> None:
        self._rows.setdefault(step, {})[interface] = figure
        print(f"{interface}: {step}: {figure}", file=sys.stderr)

    @contextmanager
    def timing(self, step: str, interface: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.add(step, interface, f"{time.perf_counter() - started:.2f} s")

    def __str__(self) -> str:
        lines = [f"| Step | {' | '.join(INTERFACES)} |", "|---|--:|--:|--:|"]
        for step, figures in self._rows.items():
            lines.append(f"| {step} | {' | '.join(figures.get(name, '–') for name in INTERFACES)} |")
        return "\n".join(lines)


def processes(desk: RunningDesk) -> list[psutil.Process]:
    server = psutil.Process(desk.process.pid)
    return [server, *server.children(recursive=True)]


def memory(desk: RunningDesk) -> str:
    """Forked workers share pages. Linux's proportional set size counts each once; elsewhere they repeat."""
    sizes = [p.memory_full_info().pss if psutil.LINUX else p.memory_info().rss for p in processes(desk)]
    return f"{sum(sizes) / 1e9:.2f} GB"


def settle(desk: RunningDesk) -> None:
    """Wait until the workers have loaded what they need, as they have by the time somebody has a draft."""
    used = -1.0
    while (now := sum(sum(p.cpu_times()[:2]) for p in processes(desk))) - used > 0.1:
        used = now
        time.sleep(0.7)


def desk_command(desk: RunningDesk, *arguments: object) -> None:
    command = [Path(sys.executable).with_name("desk"), *map(str, arguments)]
    done = subprocess.run(command, env=desk.environment, capture_output=True, text=True)
    if done.returncode not in (0, 1):  # passed, held
        raise SystemExit(f"desk {arguments[0]} failed: {done.stderr or done.stdout[-500:]}")


def start_up(table: Table, desk: RunningDesk, page: Page) -> None:
    for which in ("first start", "later start"):
        desk.stop()
        with table.timing(f"`desk serve` to its first page, {which}", BROWSER):
            page.goto(desk.start().url)


def until_checked(page: Page, revision: int) -> None:
    """Playwright's own waits back off to half a second, so this one looks at every frame."""
    page.wait_for_function(
        """revision => document.querySelector("#review .byline")?.textContent.includes(`revision ${revision}`)
            && !document.getElementById("progress")""",
        arg=revision,
    )
    if page.locator("#failure").count():
        raise SystemExit(page.locator("#failure").inner_text())


def in_browser(table: Table, desk: RunningDesk, page: Page, sample: Sample) -> None:
    page.goto(f"{desk.url}/articles/new/")
    page.get_by_label("Or upload it").set_input_files(sample.article)
    page.get_by_label("Drop files here").set_input_files(sample.sources)
    with table.timing(f"Upload, {sample.size}", BROWSER):
        page.get_by_role("button", name="Check the article").click()
        page.wait_for_url(re.compile(r"/articles/\d+/"))
    with table.timing(f"First check, {sample.size}", BROWSER):
        until_checked(page, 1)
    review = page.url.partition("?")[0]
    page.goto(f"{review}edit/")
    page.locator("#revision textarea").fill(sample.edited)
    with table.timing(f"Re-check after an edit, {sample.size}", BROWSER):
        page.get_by_role("button", name="Save and check").click()
        until_checked(page, 2)
    with table.timing(f"Library search, {sample.size}", BROWSER):
        page.goto(f"{desk.url}/library/?q={QUERY}")
    page.goto(f"{review}history/")
    with table.timing(f"Export as JSON, {sample.size}", BROWSER):
        with page.expect_download() as download:
            page.get_by_role("link", name="JSON").click()
        download.value.path()


def issue_token() -> str:
    from newsroom.api import tokens
    from newsroom.models import User

    return tokens.issue(User.objects.get(username="admin"), "Benchmark")


def through_api(table: Table, client: httpx.Client, sample: Sample) -> None:
    def call(method: str, path: str, **request: object) -> dict:
        return client.request(method, path, **request).raise_for_status().json()

    def when_checked(article: dict) -> None:
        while article["state"] == "checking":
            time.sleep(0.1)
            article = call("GET", f"/articles/{article['id']}")
        if article["state"] == "failed":
            raise SystemExit(article["check"]["error"])

    with table.timing(f"Upload, {sample.size}", API):
        ids = [
            call("POST", "/sources", files={"file": (p.name, p.read_bytes())})["id"] for p in sample.sources
        ]
        draft = {"text": sample.article.read_text("utf-8"), "format": "markdown", "library": ids}
        article = call("POST", "/articles", json=draft)
    with table.timing(f"First check, {sample.size}", API):
        when_checked(article)
    path = f"/articles/{article['id']}"
    with table.timing(f"Re-check after an edit, {sample.size}", API):
        when_checked(call("POST", f"{path}/revisions", json={"text": sample.edited, "base": 1}))
    with table.timing(f"Export as JSON, {sample.size}", API):
        call("GET", f"{path}/ledger")


def on_command_line(table: Table, desk: RunningDesk, samples: Sequence[Sample]) -> None:
    with table.timing("`desk --help`", TERMINAL):
        desk_command(desk, "--help")
    with table.timing("`desk read`", TERMINAL):
        desk_command(desk, "read", samples[0].sources[0])
    for sample in samples:  # each starts cold, and loads the models
        with table.timing(f"First check, {sample.size}", TERMINAL):
            desk_command(desk, "check", "--json", sample.article, *sample.sources)


def stock(stories: Sequence[Story]) -> None:
    """Articles with their sources read and their first checks called off, so that a sweep selects them."""
    from newsroom import actions
    from newsroom.jobs import queue
    from newsroom.models import Article, Check, ReadingJob, User, writing

    admin = User.objects.get(username="admin")
    with writing():
        for story in stories:
            sources = [actions.NewSource(path.name, path.read_bytes()) for path in story.sources]
            actions.submit(admin, story.article.read_text("utf-8"), "markdown", new_sources=sources)
        queue.cancel(Check.objects.all())
    while ReadingJob.objects.filter(status__in=ReadingJob.UNFINISHED).exists():
        time.sleep(0.2)
    Article.objects.update(state=Article.State.FAILED)


def sweep(table: Table, folder: Path, page: Page, stories: Sequence[Story]) -> None:
    count = len(stories)
    step = f"Sweep of {count} articles, mock Claude"
    with ClaudeServer() as claude:
        desk = RunningDesk(folder, judge="claude", DESK_DAILY_CAP=1e6, **claude.environment)
        with desk:
            desk.call(stock, stories)
            chromium.log_in(page, desk.url, "admin", desk.password)
            page.goto(f"{desk.url}/sweeps/")
            with table.timing(step, BROWSER):
                page.locator("button[value=held]").click()
                page.wait_for_function("() => document.querySelector('#sweep:not(:has(#stop))')")
            if f"{count:,} of {count:,} checked" not in (outcome := page.locator("#sweep").inner_text()):
                raise SystemExit(outcome)


def run(stories: Sequence[Story], options: argparse.Namespace, folder: Path, page: Page) -> Table:
    table = Table()
    samples = [Sample.joining(stories[-1:], "usual", folder / "usual")]
    if options.times > 1:
        # Without the usual story, whose sources have been read by then, unless there are too few.
        joined = stories[-options.times - 1 : -1] if len(stories) > options.times else stories
        samples.append(Sample.joining(joined, f"{len(joined)} stories joined", folder / "large"))

    if "browser" in options.only:
        desk = RunningDesk(folder / "browser", judge=options.judge)
        try:
            start_up(table, desk, page)
            chromium.log_in(page, desk.url, "admin", desk.password)
            settle(desk)
            for sample in samples:
                in_browser(table, desk, page, sample)
                table.add(f"Memory of all the server's processes, {sample.size}", BROWSER, memory(desk))
        finally:
            desk.stop()
    if "api" in options.only:
        with RunningDesk(folder / "api", judge=options.judge) as desk:
            headers = {"Authorization": f"Bearer {desk.call(issue_token)}"}
            settle(desk)
            with httpx.Client(
                base_url=f"{desk.url}/api", headers=headers, timeout=PATIENCE, trust_env=False
            ) as client:
                for sample in samples:
                    through_api(table, client, sample)
    if "terminal" in options.only:
        on_command_line(table, RunningDesk(folder / "terminal", judge="local"), samples)
    if "sweep" in options.only:
        sweep(table, folder / "sweep", page, list(islice(cycle(stories), options.sweep)))
    return table


def main() -> None:
    parts = ["browser", "api", "terminal", "sweep"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stories", nargs="*", type=Path, help="default: the last of samples/held-out")
    parser.add_argument("--times", type=int, default=10, help="stories joined in the large one")
    parser.add_argument("--sweep", type=int, default=180, help="articles in the sweep")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument(
        "--judge", choices=("local", "credulous"), default="local", help="the server's; credulous is instant"
    )
    options = parser.parse_args()
    cases = load_cases(options.stories or [shipped_samples()])
    stories = [case for case in cases if isinstance(case, Story) and case.defects][-options.times - 1 :]
    if not stories:
        parser.error("give story folders, each with a defects.json")
    if not chromium.find():
        parser.error("Chromium is not on PATH")
    for name in [name for name in os.environ if re.match("DESK_(?!MODEL_)|ANTHROPIC_", name)]:
        del os.environ[name]  # never a real Desk's storage, mail or key
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start would compile its source again

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        # Playwright's waits evaluate text, which the Desk's content policy forbids.
        page = chromium.launch(playwright).new_page(bypass_csp=True)
        page.set_default_timeout(PATIENCE * 1000)
        print(run(stories, options, Path(folder), page))


if __name__ == "__main__":
    main()
