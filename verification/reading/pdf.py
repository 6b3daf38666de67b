import io

from pdfminer.high_level import extract_text

from verification.reading.flow import Flow
from verification.reading.part import Part
from verification.reading.plain import add_plain


def read_pdf(data: bytes, part: Part) -> None:
    flow = Flow()
    add_plain(flow, extract_text(io.BytesIO(data)))
    part.keep(flow.blocks)
