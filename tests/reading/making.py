"""Small files of each format, built from their text. The benchmark uses these too."""

import io
import struct
import zipfile
import zlib
from email.message import EmailMessage

from PIL import Image, ImageDraw, ImageFont

from verification.reading.compound import compound_file

SENDER = "Harbor Board <press@harbor.example>"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_WORD = f'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="{_OFFICE}"'


def text_of(reading):
    return "\n\n".join(document.text for document in reading.documents)


def places(document, kind):
    return [
        (document.text[place.start : place.end], place) for place in document.places if place.kind == kind
    ]


def email(body="See attached.", *, html=None, subject="Pier repairs", files=(), sender=SENDER):
    message = EmailMessage()
    message["From"], message["Subject"], message["Date"] = sender, subject, "Tue, 03 Mar 2026 09:00:00 -0500"
    message.set_content(body)
    if html:
        message.add_alternative(html, subtype="html")
    for name, content in files:
        message.add_attachment(content, "application", "octet-stream", filename=name)
    return message.as_bytes()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def picture(*lines, size=(900, 200), angle=0, form="PNG"):
    image = Image.new("L", size, "white")
    for number, line in enumerate(lines):
        ImageDraw.Draw(image).text((30, 30 + 45 * number), line, font=ImageFont.load_default(30))
    file = io.BytesIO()
    image.rotate(angle, expand=True).save(file, form)
    return file.getvalue()


def at(x, y, text, *, size=11, before="", font="F"):
    """PDF instructions that draw one line, `y` points from the top."""
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    return f"q {before} BT /{font} {size} Tf {x} {792 - y} Td ({escaped}) Tj ET Q\n"


def column(x, y, *lines, size=11):
    return "".join(at(x, y + 14 * number, line, size=size) for number, line in enumerate(lines))


SCAN = "q 612 0 0 792 0 0 cm /Picture Do Q\n"


def pdf(*pages, image=None, page_entries="", catalog_entries=""):
    def stream(entries, content):
        packed = zlib.compress(content)
        return b"<<%s/Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (entries, len(packed), packed)

    grey = Image.open(io.BytesIO(image)).convert("L") if image else Image.new("L", (1, 1), "white")
    fonts = "/F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    # The font U draws every letter, but its map to Unicode has nothing for "k".
    fonts += f"/U<</Type/Font/Subtype/Type1/BaseFont/CourierStd/ToUnicode {4 + 2 * len(pages)} 0 R"
    fonts += f"/FontDescriptor<</Flags 33/FontBBox[0 0 600 800]>>/FirstChar 0/Widths[{'600 ' * 128}]>>"
    resources = f"<</Font<<{fonts}>>/XObject<</Picture 3 0 R>>/ExtGState<</Clear<</ca 0>>>>>>"
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{catalog_entries}>>".encode(),
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 612 792]>>".encode(),
        stream(
            b"/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceGray/BitsPerComponent 8" % grey.size,
            grey.tobytes(),
        ),
    ]
    for page in pages:
        entries = f"/Resources{resources}/Contents {len(objects) + 2} 0 R{page_entries}"
        objects += [f"<</Type/Page/Parent 2 0 R{entries}>>".encode(), stream(b"", page.encode("cp1252"))]
    objects.append(stream(b"", b"1 beginbfchar <6B> <0001> endbfchar"))
    file, table = io.BytesIO(), [b"0000000000 65535 f \n"]
    file.write(b"%PDF-1.7\n")
    for number, content in enumerate(objects, 1):
        table.append(b"%010d 00000 n \n" % file.tell())
        file.write(b"%d 0 obj\n%s\nendobj\n" % (number, content))
    trailer = b"trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % (len(table), file.tell())
    return file.getvalue() + b"xref\n0 %d\n" % len(table) + b"".join(table) + trailer


def _links(links):
    listed = "".join(
        f'<Relationship Id="{key}" Type="{_OFFICE}/{kind}" Target="{target}"/>' for key, kind, target in links
    )
    space = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{space}">{listed}</Relationships>'


def _office(folder, main, content, parts):
    """`parts` are (id, kind, name, content)."""
    return zipped(
        {
            "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>',
            "_rels/.rels": _links([("main", "officeDocument", f"{folder}/{main}")]),
            f"{folder}/{main}": content,
            f"{folder}/_rels/{main}.rels": _links(part[:3] for part in parts),
            **{f"{folder}/{name}": content for _, _, name, content in parts},
        }
    )


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(text):
    return f"<w:p>{run(text)}</w:p>"


def docx(body, *, files=(), **parts):
    """Each keyword is a part, such as footnotes or styles, and its XML; `files` are (kind, name, bytes)."""
    listed = [
        (kind, kind, f"{kind}.xml", f"<w:{kind} {_WORD}>{xml}</w:{kind}>") for kind, xml in parts.items()
    ]
    listed += [(name, kind, name, content) for kind, name, content in files]
    return _office(
        "word", "document.xml", f"<w:document {_WORD}><w:body>{body}</w:body></w:document>", listed
    )


def xlsx(rows):
    space = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    cells = "".join(
        "<row>" + "".join(f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in row) + "</row>"
        for row in rows
    )
    sheet = f"<worksheet {space}><sheetData>{cells}</sheetData></worksheet>"
    listed = '<sheets><sheet name="S" sheetId="1" r:id="s"/></sheets>'
    book = f'<workbook {space} xmlns:r="{_OFFICE}">{listed}</workbook>'
    return _office("xl", "workbook.xml", book, [("s", "worksheet", "sheet1.xml", sheet)])


def pptx(slides):
    shape = "<sld><sp><txBody><p><r><t>{}</t></r></p></txBody></sp></sld>"
    parts = [(f"s{n}", "slide", f"slide{n}.xml", shape.format(text)) for n, text in enumerate(slides)]
    listed = "".join(f'<sldId r:id="{key}"/>' for key, *_ in parts)
    return _office(
        "ppt", "presentation.xml", f'<p xmlns:r="{_OFFICE}"><sldIdLst>{listed}</sldIdLst></p>', parts
    )


def odt(paragraphs):
    body = "".join(f"<p>{text}</p>" for text in paragraphs)
    content = f"<document-content><body><text>{body}</text></body></document-content>"
    return zipped({"META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def doc(text):
    """Word 97, with one piece of unformatted text."""
    pieces = struct.pack("<BIIIHIH", 2, 16, 0, len(text), 0, 0x40000000 | 2048, 0)
    header = bytearray(struct.pack("<HH", 0xA5EC, 0xC1).ljust(1024, b"\0"))
    struct.pack_into("<I", header, 76, len(text))
    struct.pack_into("<II", header, 154 + 8 * 33, 0, len(pieces))
    return compound_file({"WordDocument": bytes(header) + text.encode("cp1252"), "0Table": pieces})


def msg(properties):
    """Properties are text or bytes, by number."""
    streams = {"__properties_version1.0": b""}
    for key, value in properties.items():
        is_text = isinstance(value, str)
        streams[f"__substg1.0_{key:04X}{'001F' if is_text else '0102'}"] = (
            value.encode("utf-16-le") if is_text else value
        )
    return compound_file(streams)


def tnef(body, files=()):
    def attribute(level, key, value):
        return (
            struct.pack("<BHHI", level, key, 0, len(value)) + value + struct.pack("<H", sum(value) % 0x10000)
        )

    data = b"\x78\x9f\x3e\x22\0\0" + attribute(1, 0x800C, body.encode())
    for name, content in files:
        data += (
            attribute(2, 0x9002, bytes(14))
            + attribute(2, 0x8010, name.encode())
            + attribute(2, 0x800F, content)
        )
    return data
