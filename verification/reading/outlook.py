"""Outlook's .msg files."""

import re
import struct

from verification.reading import limits
from verification.reading.compound import Folder
from verification.reading.mapi import Item, read_item
from verification.reading.part import Part

_PROPERTIES = "__properties_version1.0"
_PROPERTY = re.compile(r"__substg1\.0_([0-9a-f]{4})(001e|001f|0102)")
_INNER = "__substg1.0_3701000d"
_LOCATION = 0x8208  # a named property, whose number differs from file to file


def read_outlook(data: bytes, part: Part) -> None:
    root = Folder.of(data)
    message = _item(root, 32)
    if "__nameid_version1.0" in root:
        names = root.folder("__nameid_version1.0").stream("__substg1.0_00030102")
        for name, kind, index in struct.iter_unpack("<IHH", names[: len(names) // 8 * 8]):
            if name == _LOCATION and not kind & 1 and (place := message.text("", 0x8000 + index)):
                message.details.append(f"Location: {place}")
    read_item(message, part)


def _item(folder: Folder, header_size: int, depth: int = 0) -> Item:
    item = Item()
    fixed = folder.stream(_PROPERTIES)[header_size:]
    for kind, key, value in struct.iter_unpack("<HH4x8s", fixed[: len(fixed) // 16 * 16]):
        if kind in (0x0003, 0x0040):  # numbers and times; for the rest this is only a length
            item.properties[key] = value
    for name in folder:
        if match := _PROPERTY.fullmatch(name):
            raw = folder.stream(name)
            item.properties[int(match[1], 16)] = (
                raw.decode("utf-16-le", "replace") if match[2] == "001f" else raw
            )
        elif name.startswith("__attach_version") and depth <= limits.MAX_DEPTH:
            item.attachments.append(_item(folder.folder(name), 8, depth))
        elif name == _INNER and _PROPERTIES in folder.folder(name):
            item.message = _item(folder.folder(name), 24, depth + 1)
        elif name == _INNER:
            item.embedded = folder.folder(name)
    return item
