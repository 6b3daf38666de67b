"""XML that is no format of its own: a feed, a form's values, a drawing's lettering."""

from verification.reading.flow import LINE, Block, Flow
from verification.reading.office import name_of, parse_xml
from verification.reading.part import Part, Unreadable


def read_xml(data: bytes, part: Part) -> None:
    part.keep(xml_blocks(data))


def xml_blocks(data: bytes) -> list[Block]:
    root, flow = parse_xml(data.lstrip()), Flow()
    if name_of(root) in ("wordDocument", "package") and "microsoft.com" in root.tag:
        raise Unreadable("It is a Word document saved as XML.", "Save it as .docx and add that.")
    drawing = name_of(root) == "svg"
    for element in root.iter("{*}text") if drawing else root.iter("{*}*"):
        own = element.itertext() if drawing else [element.text, *(child.tail for child in element)]
        if text := " ".join(filter(None, own)).strip():
            flow.write(text if drawing else f"{name_of(element)}: {text}")
            flow.end(LINE)
    return flow.blocks
