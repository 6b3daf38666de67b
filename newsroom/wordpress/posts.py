"""Posts as WordPress has them now, with all the text that a reader will see."""

import html
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from newsroom.wordpress.client import WordPress, WordPressError
from newsroom.wordpress.text import PostText

# Only raw text: `rendered` has been through filters, and must never be written back.
FIELDS = "id,status,date_gmt,author,featured_media,title.raw,excerpt.raw,content.raw,meta"

_PATTERN = re.compile(r'<!--\s+wp:(?:core/)?block\s+\{[^>]*?"ref":\s*(\d+)')
_GALLERY = re.compile(r"""\[gallery\b[^\[\]]*?\b(?:ids|include)=["']?([\d, ]+)""")


@dataclass(frozen=True)
class RemotePost:
    number: int
    status: str
    date: datetime | None
    author: int
    text: PostText


def read_post(wordpress: WordPress, number: int) -> RemotePost:
    return read_posts(wordpress, [wordpress.get(f"posts/{number}", _fields=FIELDS)])[0]


def write_post(wordpress: WordPress, number: int, changes: dict[str, str]) -> RemotePost:
    """The post as WordPress saved it."""
    return read_posts(wordpress, [wordpress.update(f"posts/{number}", changes, _fields=FIELDS)])[0]


def read_posts(wordpress: WordPress, answers: list[Any]) -> list[RemotePost]:
    """It takes the same few requests however many posts there are."""
    try:
        patterns = _patterns(wordpress, [post["content"]["raw"] for post in answers])
        used = [_patterns_in(post["content"]["raw"], patterns) for post in answers]
        pictures = [_pictures(post, own) for post, own in zip(answers, used, strict=True)]
        captions = _captions(wordpress, [number for numbers in pictures for number in numbers])
        return [
            _post(post, [*(captions.get(number, "") for number in numbers), *own, *_footnotes(post)])
            for post, own, numbers in zip(answers, used, pictures, strict=True)
        ]
    except (KeyError, TypeError, ValueError) as error:
        raise WordPressError(f"WordPress's answer is not a post that can be edited ({error!r}).") from error


def date_of(answer: Any) -> datetime | None:
    return datetime.fromisoformat(answer["date_gmt"]).replace(tzinfo=UTC) if answer["date_gmt"] else None


def _post(answer: Any, elsewhere: list[str]) -> RemotePost:
    text = PostText(
        answer["title"]["raw"],
        answer["excerpt"]["raw"],
        answer["content"]["raw"],
        "".join(f"\n{part}" for part in elsewhere if part),
    )
    return RemotePost(answer["id"], answer["status"], date_of(answer), answer["author"], text)


def _patterns(wordpress: WordPress, contents: Iterable[str]) -> dict[int, str]:
    """Synced patterns (reusable blocks), which may hold others. A deleted one shows nothing."""
    found: dict[int, str] = {}
    while wanted := {int(ref) for content in contents for ref in _PATTERN.findall(content)} - set(found):
        answers = wordpress.numbered("blocks", wanted, _fields="id,content.raw")
        new = dict.fromkeys(wanted, "") | {block["id"]: block["content"]["raw"] for block in answers}
        found |= new
        contents = new.values()
    return found


def _patterns_in(content: str, patterns: dict[int, str]) -> list[str]:
    used: dict[int, str] = {}
    unread = [content]
    while unread:
        for ref in map(int, _PATTERN.findall(unread.pop(0))):
            if ref not in used:
                used[ref] = patterns[ref]
                unread.append(patterns[ref])
    return list(used.values())


def _pictures(answer: Any, patterns: list[str]) -> list[int]:
    """Those whose captions are in the media library: the featured image, and a classic gallery's."""
    galleries = _GALLERY.findall("\n".join([answer["content"]["raw"], *patterns]))
    numbers = [answer.get("featured_media", 0), *map(int, re.findall(r"\d+", " ".join(galleries)))]
    return [number for number in dict.fromkeys(numbers) if number]


def _captions(wordpress: WordPress, numbers: list[int]) -> dict[int, str]:
    captions = {}
    for picture in wordpress.numbered("media", numbers, _fields="id,caption,alt_text"):
        texts = (picture["caption"]["raw"], html.escape(html.unescape(picture["alt_text"]), quote=False))
        captions[picture["id"]] = "".join(f"<figcaption>{text}</figcaption>" for text in texts if text)
    return captions


def _footnotes(answer: Any) -> list[str]:
    """Since WordPress 6.3 they are JSON in the post's meta, which is a list when it is empty."""
    try:
        return [f"<p>{note['content']}</p>" for note in json.loads(answer["meta"]["footnotes"])]
    except (KeyError, TypeError, ValueError):
        return []  # WordPress shows none either
