"""winmail.dat, in which Outlook wraps a message's body and attachments (MS-OXTNEF)."""

import io
import struct

from verification.reading import mapi
from verification.reading.mapi import Item
from verification.reading.part import Part, Unreadable

_SIGNATURE = b"\x78\x9f\x3e\x22"
_NEW_ATTACHMENT, _MESSAGE_PROPERTIES, _ATTACHMENT_PROPERTIES = 0x9002, 0x9003, 0x9005
_ATTRIBUTES = {
    0x8004: mapi.SUBJECT,
    0x800C: mapi.BODY,
    0x800F: mapi.FILE_DATA,
    0x8010: mapi.SHORT_FILE_NAME,
    0x9007: mapi.CODE_PAGE,
}
_OBJECT, _UNICODE, _MANY = 0x000D, 0x001F, 0x1000
_VARIABLE = (_OBJECT, 0x001E, _UNICODE, 0x0102)
_WIDTHS = {0x0005: 8, 0x0006: 8, 0x0007: 8, 0x0014: 8, 0x0040: 8, 0x0048: 16}


def read_tnef(data: bytes, part: Part) -> None:
    message = Item()
    with part.guarded():  # what comes before any damage is still read
        _fill(message, data)
    mapi.read_item(message, part)


def _fill(message: Item, data: bytes) -> None:
    position = 6
    while position + 11 <= len(data):
        level, attribute, _, size = struct.unpack_from("<BHHI", data, position)
        if level not in (1, 2):  # padding after the last attribute
            break
        value = data[position + 9 : position + 9 + size]
        if len(value) < size:
            raise Unreadable("It is cut short.")
        position += size + 11
        if attribute == _NEW_ATTACHMENT:
            message.attachments.append(Item())
        item = message.attachments[-1] if level == 2 and message.attachments else message
        if attribute in _ATTRIBUTES:
            item.properties.setdefault(_ATTRIBUTES[attribute], value)
        elif attribute in (_MESSAGE_PROPERTIES, _ATTACHMENT_PROPERTIES):
            _add_properties(item, io.BytesIO(value))


def _add_properties(item: Item, stream: io.BytesIO) -> None:
    def number() -> int:
        return struct.unpack("<I", stream.read(4))[0]

    def sized() -> bytes:
        size = number()
        return stream.read(size + -size % 4)[:size]

    for _ in range(number()):
        key, kind = divmod(number(), 0x10000)
        if key >= 0x8000:  # named by a GUID, and a number or a string
            stream.read(16)
            _ = sized() if number() else number()
        many, kind = kind & _MANY, kind & ~_MANY
        for _ in range(number() if many or kind in _VARIABLE else 1):
            value = sized() if kind in _VARIABLE else stream.read(_WIDTHS.get(kind, 4))
            if not value and kind not in _VARIABLE:
                raise Unreadable("It is cut short.")
            if kind == _OBJECT and value[16:].startswith(_SIGNATURE):
                item.message = Item()
                _fill(item.message, value[16:])
            elif kind == _UNICODE:
                item.properties[key] = value.decode("utf-16-le", "replace")
            else:
                item.properties[key] = value[16:] if kind == _OBJECT else value
