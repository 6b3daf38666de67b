"""Word's XML: which of it a reader sees, and how its lists are numbered."""

import re
from collections.abc import Iterator

from verification.reading.office import Element, attribute, name_of

# Tracked deletions, field codes, properties, and a second copy of a drawing for old versions of Word.
_UNSEEN = frozenset({"del", "moveFrom", "instrText", "pPr", "rPr", "sdtPr", "tblPr", "sectPr", "rt"})
_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-", "br": "\n", "cr": "\n"}
# "Insert symbol" stores a position in one of these fonts. These are the ones that change a meaning.
_SYMBOLS = {
    "Symbol": dict(zip(b"\x2d\x3c\x3e\x6d\xa3\xb0\xb1\xb3\xb4\xb8\xb9\xbb", "−<>µ≤°±≥×÷≠≈", strict=True)),
    "Wingdings": dict(zip(b"\x6f\x78\xa8\xfb\xfc\xfd\xfe", "☐☒☐✗✓☒☑", strict=True)),
}
_ROMAN = (("m", 1000), ("cm", 900), ("d", 500), ("cd", 400), ("c", 100), ("xc", 90), ("l", 50), ("xl", 40))
_NUMERALS = (*_ROMAN, ("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1))


def value(element: Element | None, path: str) -> str:
    found = (
        element.find("/".join(f"{{*}}{name}" for name in path.split("/"))) if element is not None else None
    )
    return "" if found is None else attribute(found, "val") or "on"


def character_text(element: Element) -> str:
    """What one child of a run adds to the text."""
    name = name_of(element)
    if name == "sym" and re.fullmatch("[0-9A-Fa-f]{4}", code := attribute(element, "char")):
        return _SYMBOLS.get(attribute(element, "font"), {}).get(int(code[2:], 16), "")
    return (element.text or "") if name == "t" else _CHARACTERS.get(name, "")


class Styles:
    def __init__(self, styles: Element | None = None) -> None:
        listed = styles.iter("{*}style") if styles is not None else ()
        self._styles = {attribute(style, "styleId"): style for style in listed}
        self._found: dict[tuple[str, str], str] = {}
        self._has_drawings: bool | None = None

    def value(self, style: str, path: str) -> str:
        """A property of a style, or of one that it is based on."""
        if (style, path) not in self._found:
            self._found[style, path] = ""  # ends a loop of styles
            element = self._styles.get(style)
            if element is not None:
                self._found[style, path] = value(element, path) or self.value(value(element, "basedOn"), path)
        return self._found[style, path]

    def hides(self, run: Element) -> bool:
        paragraph = next(run.iterancestors("{*}p"), None)
        hidden = (
            value(run, "rPr/vanish")
            or self.value(value(run, "rPr/rStyle"), "rPr/vanish")
            or self.value(value(paragraph, "pPr/pStyle"), "rPr/vanish")
        )
        return hidden in ("on", "1", "true") or self._white_on_white(run)

    def _white_on_white(self, run: Element) -> bool:
        if value(run, "rPr/color").upper() != "FFFFFF" or value(run, "rPr/highlight"):
            return False
        for holder in (run, *run.iterancestors()):
            # Cells, boxes and pages have too many ways of being coloured for us to be sure.
            if name_of(holder) in ("tc", "txbxContent", "hdr", "ftr") or value(holder, "background"):
                return False
            fills = [attribute(shade, "fill").upper() for shade in holder.iterfind("*/{*}shd")]
            if set(fills) - {"AUTO", "FFFFFF"} or self.value(value(holder, "pPr/pStyle"), "pPr/shd"):
                return False
        # White text may lie over a picture or a shape that floats behind it.
        if self._has_drawings is None:
            self._has_drawings = next(run.getroottree().iter("{*}anchor", "{*}pict"), None) is not None
        return not self._has_drawings

    def visible_children(self, element: Element) -> Iterator[Element]:
        """The children that Word shows once tracked changes are accepted."""
        if name_of(element) == "AlternateContent":
            yield from element[:1]
            return
        for child in element:
            name = name_of(child)
            if name in _UNSEEN or (name == "r" and self.hides(child)):
                continue
            if (name == "tr" and value(child, "trPr/del")) or (name == "tc" and value(child, "tcPr/cellDel")):
                continue
            yield child


class Numbering:
    """List numbers are not in the text, yet stories cite them: "item 4(b)"."""

    def __init__(self, numbering: Element | None, styles: Styles) -> None:
        self._styles = styles
        self._levels: dict[str, dict[int, Element]] = {}
        self._counters: dict[str, dict[int, int]] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        if numbering is None:
            return
        shared = {attribute(item, "abstractNumId"): item for item in numbering.iterchildren("{*}abstractNum")}
        counters: dict[str, dict[int, int]] = {}
        for item in numbering.iterchildren("{*}num"):
            key, base = attribute(item, "numId"), value(item, "abstractNumId")
            levels = [*(shared[base].iter("{*}lvl") if base in shared else ()), *item.iter("{*}lvl")]
            self._levels[key] = {whole(attribute(level, "ilvl")): level for level in levels}
            self._counters[key] = counters.setdefault(base, {})
            for override in item.iterchildren("{*}lvlOverride"):
                if start := value(override, "startOverride"):
                    self._restarts[key, whole(attribute(override, "ilvl"))] = whole(start)

    def label(self, paragraph: Element) -> str | None:
        """The item's number, "" for a bullet, or None if the paragraph is in no list."""
        style = value(paragraph, "pPr/pStyle")
        key, level = (
            value(paragraph, path) or self._styles.value(style, path)
            for path in ("pPr/numPr/numId", "pPr/numPr/ilvl")
        )
        levels, depth = self._levels.get(key, {}), whole(level)
        if depth not in levels:
            return None
        counts = self._counters[key]
        following = counts[depth] + 1 if depth in counts else whole(value(levels[depth], "start"))
        counts[depth] = self._restarts.pop((key, depth), following)
        for deeper in [level for level in counts if level > depth]:
            del counts[deeper]
        if value(levels[depth], "numFmt") in ("bullet", "none"):
            return ""

        def number(match: re.Match[str]) -> str:
            level = int(match[1]) - 1
            return _numeral(counts.get(level, 1), value(levels.get(level), "numFmt"))

        return re.sub(r"%(\d)", number, attribute(levels[depth].find("{*}lvlText"), "val"))


def whole(written: str) -> int:
    return int(written[:6]) if written.isdecimal() else 0


def _numeral(number: int, form: str) -> str:
    if form.endswith("Letter") and number:
        written = chr(ord("a") + (number - 1) % 26) * ((number - 1) // 26 % 30 + 1)
    elif form.endswith("Roman"):
        written = ""
        for letters, worth in _NUMERALS:
            times, number = divmod(number, worth)
            written += letters * times
    else:
        return str(number)
    return written.upper() if form.startswith("upper") else written
