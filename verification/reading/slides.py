"""PowerPoint: each slide's shapes, tables, charts and pictures, with its notes and comments."""

from verification.evidence import PlaceKind
from verification.reading.flow import LINE, PARAGRAPH, Flow, Tag
from verification.reading.office import Element, Package, attribute, drawn_paragraphs, name_of, reference
from verification.reading.part import Part
from verification.reading.slide_colours import erase_unseen
from verification.reading.tables import add_grid

_MARGINS = {"hdr": PlaceKind.HEADER, "ftr": PlaceKind.FOOTER, "dt": PlaceKind.FOOTER}


def read_slides(data: bytes, part: Part) -> None:
    package, flow = Package(data, part), Flow()
    links = package.links(package.main)
    layouts = set()
    for number, entry in enumerate(package.xml(package.main).iterfind("{*}sldIdLst/{*}sldId"), 1):
        slide = Flow()
        with part.guarded(f"Slide {number}"):
            path = links[reference(entry)].path
            shapes = package.xml(path)
            erase_unseen(package, path, shapes)
            _add_shapes(slide, package, path, shapes)
            for notes in package.linked(path, "notesSlide"):
                spoken = Flow()
                _add_shapes(spoken, package, notes, package.xml(notes))
                slide.extend(spoken.blocks, Tag(PlaceKind.FOOTNOTE, "Speaker's notes"))
            for comments in package.linked(path, "comments"):
                root = package.xml(comments)
                for text in [*(node.text or "" for node in root.iter("{*}text")), *drawn_paragraphs(root)]:
                    slide.paragraph(text, Tag(PlaceKind.COMMENT, "Comment"))
            for layout in package.linked(path, "slideLayout"):
                layouts |= {layout, *package.linked(layout, "slideMaster")}
        flow.extend(slide.blocks, Tag(PlaceKind.PAGE, f"Slide {number}", number=number))
    # What a layout says outside its placeholders is shown on every slide that uses it.
    fixed = [shape for layout in sorted(layouts) for shape in package.xml(layout).iter("{*}sp")]
    for text in dict.fromkeys(" ".join(drawn_paragraphs(s)) for s in fixed if s.find(".//{*}ph") is None):
        flow.paragraph(text, Tag(PlaceKind.FOOTER))
    part.keep(flow.blocks)


def _add_shapes(flow: Flow, package: Package, path: str, element: Element) -> None:
    name = name_of(element)
    role = attribute(element.find("*/*/{*}ph"), "type")
    if role == "sldNum" or attribute(element.find("*/{*}cNvPr"), "hidden") in ("1", "true"):
        return
    if role in _MARGINS:
        flow.paragraph(" ".join(drawn_paragraphs(element)), Tag(_MARGINS[role]))
    elif name == "txBody":
        for paragraph in drawn_paragraphs(element):
            flow.write(paragraph)
            flow.end(LINE if len(paragraph) < 50 else PARAGRAPH)
        flow.end()
    elif name == "tbl":
        rows = [
            [" ".join(drawn_paragraphs(cell)) for cell in row.iter("{*}tc")] for row in element.iter("{*}tr")
        ]
        add_grid(flow, rows)
    elif name == "cNvPr":
        flow.paragraph(attribute(element, "descr"), Tag(PlaceKind.ALT_TEXT))
    elif name in ("blip", "chart", "relIds", "oleObj", "videoFile", "audioFile"):
        package.add_linked(flow, path, element)
    else:
        for child in element[:1] if name == "AlternateContent" else element:
            _add_shapes(flow, package, path, child)
