"""The two kinds of labelled data: story packets, and JSONL with one article a line."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from verification.errors import UnusableInput
from verification.reading.disk import read_text

T = TypeVar("T")


class Defect(BaseModel):
    """One edit that must hold the article."""

    kind: str = "unspecified"
    find: str
    replace: str
    why: str = ""


@dataclass(frozen=True, slots=True)
class Story:
    id: str
    collection: str
    article: Path
    sources: tuple[Path, ...]
    defects: tuple[Defect, ...]
    brief: Path | None = None


class ErrorSpan(BaseModel):
    start: int
    end: int


class Labelled(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str
    collection: str = ""
    group: str = ""  # cases that share a source
    sources: list[str]
    article: str
    faithful: bool
    spans: list[ErrorSpan] | None = None

    @property
    def part(self) -> str:
        return "held-out" if zlib.crc32((self.group or self.id).encode()) % 2 else "tuning"


def shipped_samples() -> Path:
    """The held-out stories."""
    here = Path(__file__).parent
    return (here if (here / "samples").is_dir() else here.parents[1]) / "samples" / "held-out"


def load_cases(
    paths: Sequence[Path], *, part: str | None = None, limit: int | None = None
) -> list[Story | Labelled]:
    """`part` halves labelled files by source. `limit` takes a fixed, scattered few from each collection."""
    collections: dict[str, dict[str, Story | Labelled]] = defaultdict(dict)
    for path in paths:
        found = list(_cases_in(path))
        if not found:
            raise UnusableInput(f"{path} holds no story packet (article.md and source-*) or labelled case.")
        for case in found:
            if part and isinstance(case, Labelled) and case.part != part:
                continue
            if collections[case.collection].setdefault(case.id, case) != case:
                raise UnusableInput(f"Two different cases in {case.collection} are both called {case.id}.")
    chosen: list[Story | Labelled] = []
    for cases in collections.values():
        kept = set(sorted(cases, key=lambda name: zlib.crc32(name.encode()))[:limit])
        chosen += [case for name, case in cases.items() if name in kept]
    if not chosen:
        raise UnusableInput(f"No case is in the {part} part.")
    return chosen


def parse(shape: type[T], text: str, where: str) -> T:
    """JSON of a known shape, or an error that says where and what."""
    try:
        return TypeAdapter(shape).validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"]))
        raise UnusableInput(f"{where}: {f'{field}: ' if field else ''}{first['msg']}.") from None


def _cases_in(path: Path) -> Iterator[Story | Labelled]:
    if not path.is_dir():
        for number, line in enumerate(read_text(path).split("\n"), 1):
            if line.strip():
                case = parse(Labelled, line, f"{path}, line {number}")
                yield case.model_copy(update={"collection": path.stem})
    elif article := min(path.glob("article.*"), default=None):
        yield _story(path.resolve(), article)
    else:
        for child in sorted(path.iterdir()):
            if child.is_dir() or child.suffix == ".jsonl":
                yield from _cases_in(child)


def _story(folder: Path, article: Path) -> Story:
    listed = folder / "defects.json"
    defects = parse(list[Defect], read_text(listed), str(listed)) if listed.exists() else []
    sources = tuple(sorted(folder.glob("source-*")))
    brief = min(folder.glob("brief.*"), default=None)
    return Story(folder.name, folder.parent.name, article.resolve(), sources, tuple(defects), brief)
