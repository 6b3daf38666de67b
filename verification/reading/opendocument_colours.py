"""White text on a plain white ground, in OpenDocument."""

from verification.reading.office import Element, attribute, name_of

_BLANK = ("", "transparent", "none", "#ffffff")
_DRAWN = "urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"
_NO_PAINT = frozenset(
    {"page", "page-thumbnail", "text-box", "a", "g", "line", "connector", "enhanced-geometry", "equation"}
)


class Colours:
    def __init__(self, *roots: Element) -> None:
        listed = [style for root in reversed(roots) for style in root.iter("{*}style", "{*}page-layout")]
        self._styles = {attribute(style, "name"): style for style in listed if attribute(style, "name")}
        self._masters = {
            attribute(page, "name"): page for root in roots for page in root.iter("{*}master-page")
        }
        self._found: dict[tuple[str, str], str] = {}
        self._painted: dict[Element, bool] = {}
        self._in_use = any(self._value(name, "color") == "#ffffff" for name in self._styles)

    def hides_text_in(self, element: Element, column_style: str = "") -> bool:
        """`column_style` is what a spreadsheet's cell has when it names no style of its own."""
        if not self._in_use:
            return False
        holders = [element, *element.iterancestors()]
        styles = [
            attribute(holder, "style-name") or (column_style if name_of(holder) == "table-cell" else "")
            for holder in holders
        ]
        if next(filter(None, (self._value(style, "color") for style in styles)), "") != "#ffffff":
            return False
        page = next((holder for holder in holders if name_of(holder) in ("page", "body")), None)
        return page is not None and not any(map(self._fills, styles)) and not self._is_painted(page)

    def _value(self, name: str, key: str) -> str:
        """A property of a style, or of one that it is based on."""
        if (name, key) not in self._found:
            self._found[name, key] = ""  # ends a loop of styles
            if (style := self._styles.get(name)) is not None:
                written = (attribute(group, key) for group in style if key != "color" or "text-" in group.tag)
                own = next(filter(None, written), "").lower()
                self._found[name, key] = own or self._value(attribute(style, "parent-style-name"), key)
        return self._found[name, key]

    def _fills(self, style: str) -> bool:
        conditional = self._value(style, "apply-style-name")
        fill = self._value(style, "fill")
        solid = fill not in _BLANK and (fill, self._value(style, "fill-color")) != ("solid", "#ffffff")
        return bool(conditional) or solid or self._value(style, "background-color") not in _BLANK

    def _is_painted(self, page: Element) -> bool:
        """Any picture or coloured shape on a slide, or floating in a text, may lie behind the words."""
        if page not in self._painted:
            named = self._masters.get(attribute(page, "master-page-name"))
            masters = list(self._masters.values()) if named is None else [named]
            self._painted[page] = any(
                self._fills(attribute(layer, "style-name"))
                or self._fills(attribute(layer, "page-layout-name"))
                or any(map(self._paints, layer.iter(f"{{{_DRAWN}}}*", "{*}conditional-format")))
                for layer in (page, *masters)
            )
        return self._painted[page]

    def _paints(self, shape: Element) -> bool:
        if name_of(shape) in _NO_PAINT or attribute(shape.getparent(), "anchor-type") == "as-char":
            return False
        style = attribute(shape, "style-name")
        return self._fills(style) or (name_of(shape) != "frame" and self._value(style, "fill") != "none")
