"""Which words on a slide cannot be seen: those with no ink, and white ones on a plain white ground."""

from verification.reading.office import Element, Package, attribute, name_of

_EDGES = ("ln/{*}solidFill", "effectLst/*", "highlight")
_PAINTED = ("pic", "graphicFrame", "blipFill", "gradFill", "pattFill", "grpFill")


def erase_unseen(package: Package, path: str, slide: Element) -> None:
    runs = [run for run in slide.iter("{*}r") if run.find("{*}rPr/*") is not None]
    ground: _Ground | None = None
    for run in runs:
        ink = run.find("{*}rPr/{*}solidFill/*")
        if any(run.find(f"{{*}}rPr/{{*}}{edge}") is not None for edge in _EDGES):
            continue
        clear = run.find("{*}rPr/{*}noFill") is not None
        if ink is not None:
            ground = ground or _Ground(package, path, slide)
            clear = attribute(ink.find("{*}alpha"), "val") == "0" or (ground.is_white(ink) and ground.plain)
        if clear:
            for text in run.iter("{*}t"):
                text.text = " "


class _Ground:
    """A slide with its layout and master. Any picture or coloured shape on them may lie behind the words."""

    def __init__(self, package: Package, path: str, slide: Element) -> None:
        layouts = package.linked(path, "slideLayout")
        masters = [master for layout in layouts for master in package.linked(layout, "slideMaster")]
        layers = [slide, *map(package.xml, (*layouts, *masters))]
        maps = (found for layer in layers for found in layer.iter("{*}overrideClrMapping", "{*}clrMap"))
        self._names = next(maps, None)
        self._theme = {
            name_of(colour): attribute(colour[0], "lastClr") or attribute(colour[0], "val")
            for master in masters
            for theme in package.linked(master, "theme")
            for colour in package.xml(theme).iterfind("{*}themeElements/{*}clrScheme/*")
            if len(colour)
        }
        background = next((found for layer in layers for found in layer.iter("{*}bg")), None)
        self.plain = self._is_blank(background) and not any(map(self._has_paint, layers))

    def is_white(self, colour: Element) -> bool:
        name = attribute(colour, "lastClr") or attribute(colour, "val")
        if name_of(colour) == "schemeClr":
            name = self._theme.get(attribute(self._names, name) or name, "")
        return name.upper() in ("FFFFFF", "WHITE") and not len(colour)

    def _is_blank(self, background: Element | None) -> bool:
        if background is None:
            return True
        colours = [
            *background.iterfind("{*}bgPr/{*}solidFill/*"),
            *background.iterfind("{*}bgRef[@idx='1001']/*"),
        ]
        return bool(colours) and all(map(self.is_white, colours))

    def _has_paint(self, layer: Element) -> bool:
        return (
            any(name_of(element) in _PAINTED for element in layer.iterfind(".//{*}spTree//*"))
            or not all(map(self.is_white, layer.iterfind(".//{*}spPr/{*}solidFill/*")))
            or any(
                attribute(fill, "idx") != "0"
                and fill.getparent().getparent().find("{*}spPr/{*}noFill") is None
                for fill in layer.iter("{*}fillRef")
            )
        )
