from verification.reading.flow import Block
from verification.reading.part import TYPE_IT, Part


def picture_text(data: bytes, part: Part) -> list[Block]:
    part.gap("A picture in it was not read.", TYPE_IT)
    return []


def read_picture(data: bytes, part: Part) -> None:
    part.keep(picture_text(data, part))
