"""Which HTML text a reader can see, by its attributes, inline styles and simple stylesheet rules."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

import tinycss2
from bs4 import BeautifulSoup, Tag
from tinycss2.color3 import parse_color

_NEVER_SHOWN = frozenset(
    {"script", "style", "template", "title", "datalist", "desc", "metadata", "del", "iframe"}
)
_WATCHED = re.compile(
    r"display|visibility|opacity|font|color|background|height|width|overflow|left|top|indent"
)
_SIMPLE_SELECTOR = re.compile(r"([a-zA-Z][\w-]*)?((?:[.#][\w-]+)*)")
_ZERO = re.compile(r"(?:0*\.?0+[a-z%]*|[01](?:\.\d+)?p[xt])")
_FAR_OFF = re.compile(r"-(?:\d{4,}(?:px|pt)|\d{3,}r?em)")
_WHITE = (1.0, 1.0, 1.0)

Colour = tuple[float, float, float]
Style = dict[str, str]


@dataclass(frozen=True, slots=True)
class Look:
    """What an element inherits. Unlike `display: none`, a child may undo any of it."""

    invisible: bool = False
    tiny: bool = False
    colour: Colour | None = None
    background: Colour | None = None  # None when it cannot be known

    @property
    def shows_text(self) -> bool:
        same = self.colour is not None and self.colour == self.background
        return not (self.invisible or self.tiny or same)


@dataclass(frozen=True, slots=True)
class _Rule:
    rank: tuple[int, int, int, int]
    needs: frozenset[str]  # "p", ".note", "#top"
    style: Style


class Visibility:
    def __init__(self, page: BeautifulSoup) -> None:
        self._rules: defaultdict[str, list[_Rule]] = defaultdict(list)
        self._count = 0
        self._colours_known = page.find("link", rel="stylesheet") is None
        for sheet in page.find_all("style"):
            if sheet.get("media") != "print" and not sheet.find_parent("noscript"):
                self._learn(tinycss2.parse_stylesheet(sheet.string or "", True, True), conditional=False)
        self.page = Look(background=_WHITE if self._colours_known else None)

    def look(self, element: Tag, parent: Look) -> Look | None:
        """How the element's text looks, or None if nothing inside it is shown."""
        style = self._style(element)
        # Pages hide their whole body until a script has run.
        if element.name not in ("html", "body") and _removed(element, style):
            return None
        if not style and not element.attrs:
            return parent if element.name != "a" else replace(parent, colour=None)
        look = parent
        if "visibility" in style and element.name not in ("html", "body"):
            look = replace(look, invisible=style["visibility"] in ("hidden", "collapse"))
        if size := style.get("font-size"):
            relative = size.endswith(("%", "em", "inherit")) and not size.endswith("rem")
            look = replace(look, tiny=bool(_ZERO.fullmatch(size)) or (relative and look.tiny))
        elif "font" in style:
            look = replace(look, tiny=style["font"].startswith("0"))
        if colour := style.get("color") or element.get("color") or element.get("text"):
            clear = getattr(parse_color(str(colour)), "alpha", 1) == 0 and "background-clip" not in style
            look = replace(look, colour=_colour(str(colour)), invisible=look.invisible or clear)
        elif element.name == "a":
            look = replace(look, colour=None)
        painted = style.get("background-color") or style.get("background") or element.get("bgcolor")
        if "background-image" in style or element.get("background") or style.get("position") == "absolute":
            return replace(look, background=None)
        if painted and painted not in ("transparent", "none", "inherit"):
            return replace(look, background=_colour(str(painted)))
        if not self._colours_known and (element.get("class") or element.get("id")):
            return replace(look, background=None)
        return look

    def hides(self, element: Tag) -> bool:
        """Whether a reader cannot see the text directly inside this element."""
        look: Look | None = self.page
        for ancestor in [*reversed(list(element.parents)), element]:
            look = look and self.look(ancestor, look)
        return not (look and look.shows_text)

    def _learn(self, rules: list, *, conditional: bool) -> None:
        for rule in rules:
            if rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content:
                media = tinycss2.serialize(rule.prelude).strip().lower()
                if "print" not in media or "screen" in media:
                    inner = tinycss2.parse_rule_list(rule.content, True, True)
                    self._learn(inner, conditional=media not in ("screen", "all", "only screen"))
            elif rule.type == "qualified-rule" and (style := _declarations(rule.content)):
                for selector in tinycss2.serialize(rule.prelude).split(","):
                    self._learn_selector(selector.strip(), style, conditional)

    def _learn_selector(self, selector: str, style: Style, conditional: bool) -> None:
        simple = _SIMPLE_SELECTOR.fullmatch(selector)
        if conditional or not simple:
            if any(name.startswith("background") for name in style):
                self._colours_known = False
            # What is shown on some screens, or in some contexts, is text that a reader can see.
            style = {name: value for name, value in style.items() if _reveals(name, value)}
            simple = _SIMPLE_SELECTOR.fullmatch(re.split(r"[\s>+~]", selector)[-1])
            if simple and not simple[2]:
                return
        if simple and simple.group() and style:
            marks = re.findall(r"[.#][\w-]+", simple[2])
            needs = [*marks, simple[1].lower()] if simple[1] else marks
            self._count += 1
            rank = (selector.count("#"), selector.count("."), bool(simple[1]), self._count)
            self._rules[needs[0]].append(_Rule(rank, frozenset(needs), style))

    def _style(self, element: Tag) -> Style:
        style: Style = {}
        if self._rules:
            has = {
                element.name,
                f"#{element.get('id')}",
                *(f".{c}" for c in element.get_attribute_list("class")),
            }
            matching = [rule for key in has for rule in self._rules.get(key, ()) if rule.needs <= has]
            for rule in sorted(matching, key=lambda rule: rule.rank):
                style |= rule.style
        return style | _declarations(str(element["style"])) if element.get("style") else style


def _declarations(source: str | list) -> Style:
    return {
        item.lower_name: tinycss2.serialize(item.value).strip().lower()
        for item in tinycss2.parse_declaration_list(source, True, True)
        if item.type == "declaration"
        and (
            _WATCHED.search(item.lower_name)
            or item.lower_name.startswith(("position", "trans", "anim", "padding"))
        )
    }


def _reveals(name: str, value: str) -> bool:
    hiding = {"display": "none", "visibility": "hidden", "opacity": "0", "font-size": "0", "max-height": "0"}
    return name in hiding and value != hiding[name] and not _ZERO.fullmatch(value)


def _removed(element: Tag, style: Style) -> bool:
    shadow = element.name == "template" and element.has_attr("shadowrootmode")  # drawn in its parent's place
    if (element.name in _NEVER_SHOWN and not shadow) or style.get("display") == "none":
        return True
    # React streams finished content into a hidden "S:n" box, and moves it into place.
    streamed = str(element.get("id", "")).startswith("S:")
    if element.get("hidden") not in (None, "until-found") and "display" not in style and not streamed:
        return True
    if element.name == "dialog" and not element.has_attr("open"):
        return True
    if not style:
        return False
    fades_in = any(name.startswith(("trans", "anim")) for name in style)
    flat = any(
        _ZERO.fullmatch(style.get(side, "")) for side in ("height", "max-height", "width", "max-width")
    )
    padded = any(name.startswith("padding") for name in style)  # a box that keeps a picture's shape
    return (
        (bool(_ZERO.fullmatch(style.get("opacity", ""))) and not fades_in)
        or (flat and style.get("overflow") == "hidden" and not fades_in and not padded)
        or any(
            _FAR_OFF.fullmatch(style.get(side, "")) for side in ("left", "top", "text-indent", "margin-left")
        )
    )


def _colour(written: str) -> Colour | None:
    colour = parse_color(written)
    if colour is None or isinstance(colour, str) or colour.alpha < 1:
        return None
    return round(colour.red, 1), round(colour.green, 1), round(colour.blue, 1)
