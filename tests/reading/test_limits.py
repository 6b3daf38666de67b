import gzip
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.reading.making import (
    at,
    doc,
    docx,
    email,
    msg,
    odt,
    paragraph,
    pdf,
    pptx,
    text_of,
    tnef,
    xlsx,
    zipped,
)
from verification.reading import capped, limits, read, read_capped

SAMPLES = [
    email("Forty piles.", html="<p>Forty piles.</p>"),
    pdf(at(72, 200, "Forty piles.")),
    docx(paragraph("Forty piles.")),
    doc("Forty piles.\r"),
    msg({0x1000: "Forty piles."}),
    tnef("Forty piles."),
    xlsx([["Forty piles."]]),
    pptx(["Forty piles."]),
    odt(["Forty piles."]),
    gzip.compress(b"Forty piles.", mtime=0),
    rb"{\rtf1 Forty piles.}",
]


@pytest.mark.parametrize("data", SAMPLES, ids=range(len(SAMPLES)))
def test_a_format_is_known_without_its_name_and_reads_the_same_in_the_child(data):
    reading = read_capped(data, "file")
    assert reading == read(data, "file")
    assert text_of(reading).endswith("Forty piles.")


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.sampled_from(SAMPLES), st.floats(0, 1), st.integers(0, 2000), st.binary(max_size=8))
def test_a_damaged_file_gives_text_or_a_gap_and_never_raises(data, where, lost, junk):
    cut = int(where * len(data))
    reading = read(data[:cut] + junk + data[cut + lost :], "file")
    assert reading.documents or reading.gaps
    assert all(0 <= p.start < p.end <= len(d.text) for d in reading.documents for p in d.places)


@pytest.mark.parametrize(
    ("data", "reason"),
    [(b"", "empty"), (bytes(range(256)), "not in a format"), (b"ID3\4" + bytes(50), "recording")],
)
def test_what_holds_no_text_is_named(data, reason):
    assert reason in read(data, "file").gaps[0].reason


def test_a_source_past_the_size_limit_is_refused():
    assert (
        read_capped(bytes(limits.MAX_SOURCE_BYTES + 1), "big").gaps[0].reason == "It is larger than 100 MB."
    )


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a.txt": data})])
def test_an_archive_that_expands_past_the_limit_is_refused(pack, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", limits.MEGABYTE)
    assert "unpacks to more than 1 MB" in read(pack(b"a" * 2 * limits.MEGABYTE), "file").gaps[0].reason


def test_nesting_past_the_limit_is_named_and_the_rest_is_read():
    data = b"Deepest."
    for _ in range(limits.MAX_DEPTH + 1):
        data = zipped({"a": data, "note.txt": "Note."})
    reading = read(data, "file")
    assert "nested" in reading.gaps[0].reason
    assert len(reading.documents) == limits.MAX_DEPTH


def test_one_child_reads_many_sources_and_is_replaced_when_it_overruns():
    read_capped(b"One.", "a.txt")
    child = capped._idle[-1]
    read_capped(b"Two.", "a.txt")
    assert capped._idle[-1] is child
    assert (
        "more than 0.01 seconds" in read_capped(b"<p>x</p>" * 500_000, "a.html", seconds=0.01).gaps[0].reason
    )
    assert child.process.poll() is not None
    assert text_of(read_capped(b"Three.", "a.txt")) == "Three."


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_child_has_a_memory_cap_and_dies_with_its_parent():
    program = (
        "from verification.reading import capped; capped.read_capped(b'x', 'a.txt');"
        "print(capped._idle[0].process.pid, flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as parent:
        child = Path("/proc", parent.stdout.readline().decode().strip())
        assert str(limits.MAX_MEMORY_BYTES) in (child / "limits").read_text()
        parent.kill()

    def running():
        try:
            return "State:\tZ" not in (child / "status").read_text()
        except OSError:
            return False

    deadline = time.monotonic() + 20
    while running() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not running()
