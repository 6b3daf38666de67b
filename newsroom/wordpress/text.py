"""A post as one HTML draft, and back again without a byte changed."""

import hashlib
import re
from dataclasses import astuple, dataclass, replace

from newsroom.actions.base import refusing_bad_input
from newsroom.errors import Refused

_LAYOUT = (
    "<h1>{}</h1>\n"
    "<!-- desk:excerpt -->\n<div>{}</div>\n"
    "<!-- desk:body -->\n{}\n"
    "<!-- desk:elsewhere (change what follows in WordPress) -->{}"
)
# Each group takes the first ending that it meets, so a damaged draft is refused in linear time.
_OPENING, *_ENDINGS = (re.escape(piece).replace("\\\n", r"\r?\n") for piece in _LAYOUT.split("{}")[:-1])
_PARTS = re.compile(rf"\s*{_OPENING}{''.join(f'(?>(.*?){ending})' for ending in _ENDINGS)}(.*)", re.DOTALL)


@dataclass(frozen=True)
class PostText:
    title: str
    excerpt: str
    content: str
    # Shown with the post but stored apart from it, such as the featured image's caption. Never written back.
    elsewhere: str = ""

    @classmethod
    def from_draft(cls, draft: str) -> "PostText":
        if parts := _PARTS.fullmatch(draft):
            return cls(*parts.groups())
        raise Refused(
            "The draft no longer shows where the post's title, excerpt and body are. Put back its opening "
            "<h1> and its “desk:” comments, or make the change in WordPress."
        )

    @property
    def draft(self) -> str:
        return _LAYOUT.format(*astuple(self))

    @property
    def digest(self) -> str:
        """Blind to line ends and outer white space, which browsers and WordPress both tidy."""
        parts = [part.replace("\r\n", "\n").strip() for part in astuple(self)]
        return hashlib.sha256(ascii(parts).encode()).hexdigest()

    @property
    def fields(self) -> dict[str, str]:
        return {"title": self.title, "excerpt": self.excerpt, "content": self.content}

    def require_checkable(self) -> None:
        """WordPress shows each part by itself, so none may hide the next from the check."""
        from verification.draft import Format, parse_draft

        probes = {name: f"The Desk reached the end of the {name}." for name in self.fields}
        probed = replace(self, **{name: f"{part}<p>{probes[name]}</p>" for name, part in self.fields.items()})
        with refusing_bad_input():
            seen = parse_draft(probed.draft, Format.HTML).text
        for name, probe in probes.items():
            if probe not in seen:
                raise Refused(f"The post's {name} has an unclosed tag or comment.")
        if self.from_draft(self.draft).digest != self.digest:
            raise Refused("The post holds one of the Desk's own “desk:” comments. Remove it in WordPress.")
