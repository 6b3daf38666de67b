"""Time and peak memory to read each format, at usual and at ten times usual size.

Run `uv run python benchmarks/reading.py` on Linux or macOS. Each file is read by a new reader
process, so the figures include its start, as a worker's first source does.
"""

import resource
import subprocess
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from verification.reading import capped, read_capped


def prose(count: int) -> list[str]:
    return [
        f"The harbor board voted on Tuesday to spend ${number + 2:,},000 on berth {number}, which has been "
        "shut since a barge struck it last winter. Work will start once the state has issued its permit, "
        "and the ferry will use the north ramp until the new piles have been driven and inspected."
        for number in range(count)
    ]


def table(count: int) -> list[list[str]]:
    rows = [[f"Route {number}", *(str(number * year) for year in range(7))] for number in range(count)]
    return [["Route", *map(str, range(2020, 2027))], *rows]


def samples() -> dict[str, tuple[str, int, Callable[[int], bytes]]]:
    """For each file's name: its unit, its usual size in those, and how to make it."""
    from tests.reading import making

    def html(count: int) -> str:
        return "".join(f"<div class=item><p style='margin:0'>{text}</p></div>" for text in prose(count))

    def pdf(pages: int) -> bytes:
        lines = [line for text in prose(11) for line in textwrap.wrap(text, 90)]
        return making.pdf(*[making.column(72, 110, *lines)] * pages)

    def word(count: int) -> bytes:
        return making.docx("".join(map(making.paragraph, prose(count))))

    def email(pages: int) -> bytes:
        files = [
            ("a.pdf", pdf(pages)),
            ("b.docx", word(10 * pages)),
            ("c.png", making.picture("HB", size=(200, 80))),
        ]
        return making.email("\n\n".join(prose(3 * pages)), html=html(3 * pages), files=files)

    def scan(pages: int) -> bytes:
        lines = textwrap.wrap(" ".join(prose(8)), 80)
        return making.pdf(*[making.SCAN] * pages, image=making.picture(*lines, size=(1275, 1650)))

    letter = b"From x Tue Mar  3 09:00:00 2026\n" + making.email("\n\n".join(prose(8))) + b"\n"
    return {
        "email-with-attachments.eml": ("PDF pages", 4, email),
        "outlook.msg": ("paragraphs", 30, lambda n: making.msg({0x1013: html(n).encode()})),
        "winmail.dat": ("PDF pages", 4, lambda n: making.tnef("See attached.", [("a.pdf", pdf(n))])),
        "mailbox.mbox": ("messages", 100, lambda n: letter * n),
        "report.pdf": ("pages", 20, pdf),
        "scan.pdf": ("pages", 1, scan),
        "report.docx": ("paragraphs", 200, word),
        "report.doc": ("paragraphs", 200, lambda n: making.doc("\r".join(prose(n)))),
        "report.rtf": ("paragraphs", 200, lambda n: ("{\\rtf1 " + "\\par ".join(prose(n)) + "}").encode()),
        "report.odt": ("paragraphs", 200, lambda n: making.odt(prose(n))),
        "slides.pptx": ("slides", 30, lambda n: making.pptx(prose(n))),
        "sheet.xlsx": ("rows", 2000, lambda n: making.xlsx(table(n))),
        "sheet.csv": ("rows", 2000, lambda n: "\n".join(map(",".join, table(n))).encode()),
        "page.html": ("paragraphs", 500, lambda n: html(n).encode()),
        "notes.md": ("paragraphs", 200, lambda n: "\n\n".join(prose(n)).encode()),
        "notes.txt": ("paragraphs", 200, lambda n: "\n\n".join(prose(n)).encode()),
        "files.zip": ("Word files", 10, lambda n: making.zipped({f"{k}.docx": word(50) for k in range(n)})),
    }


def measure(path: Path) -> str:
    data = path.read_bytes()
    started = time.perf_counter()
    reading = read_capped(data, path.name)
    seconds = time.perf_counter() - started
    if reading.gaps:
        sys.exit(f"{path.name} was not read whole: {reading.gaps[0].reason}")
    capped.stop_idle()
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )
    return f"{seconds:.2f} | {peak:.0f}"


def main() -> None:
    print(
        "| File | Usual size | Seconds | Peak MB | Seconds at 10× | Peak MB at 10× |\n"
        "|---|---|--:|--:|--:|--:|"
    )
    with tempfile.TemporaryDirectory() as folder:
        for name, (unit, usual, make) in samples().items():
            figures = []
            for size in (usual, 10 * usual):
                path = Path(folder, name)
                path.write_bytes(make(size))
                figures.append(subprocess.check_output([sys.executable, __file__, path], text=True).strip())
            print(f"| {name} | {unit}: {usual:,} | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(measure(Path(sys.argv[1])))
    else:
        main()
