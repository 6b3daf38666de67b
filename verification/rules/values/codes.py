"""Finds identifiers: strings that are right only when every character is."""

from dataclasses import dataclass

import regex

from verification.ledger import Span
from verification.rules.values.mention import Mention


@dataclass(eq=False, kw_only=True)
class Code(Mention):
    kind: str  # a key of `_KINDS`

    @property
    def token(self) -> str:
        if self.kind == "email address":
            return self.text.lower()
        characters = regex.sub(r"[\W_]", "", self.text.lower())
        return characters[-10:] if self.kind == "phone number" else characters

    def rivals(self, other: Mention) -> bool:
        return isinstance(other, Code) and self.kind == other.kind


_DASH = "[-‐‑–]"
_KINDS = {
    "DOI": r"(?:https?://(?:dx\.)?doi\.org/)?\K10\.\d{4,9}/[^\s\"”]*[^\s\"”.,;:)\]]",
    "web address": r"(?:https?://|www\.)\S*[^\s.,;:)\]]",
    "email address": r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+",
    "phone number": rf"(?:\+?1[-. ])?(?:\(\d{{3}}\) ?|\d{{3}}(?:{_DASH}|[. /]))\d{{3}}(?:{_DASH}"
    r"|[. ])\d{4}\b"
    rf"|(?:1{_DASH})?8\d\d{_DASH}(?:\d{{3}}{_DASH})?[A-Z][A-Z\d-]{{3,9}}\b"
    r"|\+\d{1,3}(?:[ -]\d{2,5}){2,4}\b"
    rf"|0\d{{2,4}} \d{{3,4}} ?\d{{3,4}}\b|[2-9]\d\d{_DASH}(?!\d\d00)\d{{4}}\b(?!{_DASH})",
    "bill number": r"(?:[HSA]\.? ?(?:[JC]\.? ?)?(?:[RBF]|Res)\.? ?|(?<!\.)[SA]\. ?"
    r"|L\.?D\.? ?)\d{1,5}[A-Z]?\b(?![,.]\d)",
    "reference number": rf"(?:\d{{1,2}}:)?\d{{2,4}}{_DASH}?[A-Za-z]{{1,4}}{_DASH}?\d{{3,}}"
    rf"(?:{_DASH}[A-Z\d]+)*\b"
    rf"|[A-Z]{{1,12}}(?:[-_][A-Z\d]{{1,12}}){{0,4}}[-_]?\d{{4,}}(?:[-_/][A-Z\d]+)*\b"
    r"(?<!\bFY-?\d{4}(?:[-/]\d+)?)"
    r"|(?<=\b(?i:no\.|number|case|docket|ordinance|resolution|permit|order|law|index"
    rf"|#) ?)\d+(?:(?:{_DASH}|/)[A-Z\d]+)+\b",
}
_NAMES = list(_KINDS)
_CODE = regex.compile(r"(?<![\w$])(?:" + "|".join(f"({pattern})" for pattern in _KINDS.values()) + ")")


def find_codes(text: str) -> list[Code]:
    return [
        Code(span=Span(*match.span()), text=match.group(), kind=_NAMES[(match.lastindex or 0) - 1])
        for match in _CODE.finditer(text)
    ]
