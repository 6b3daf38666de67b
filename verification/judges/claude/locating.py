"""Finds the words that Claude says it copied. Only what is found here counts as evidence."""

from bisect import bisect_left
from itertools import accumulate

import regex

from verification.evidence import Document
from verification.ledger import Excerpt
from verification.passages.corpus import Corpus
from verification.words import Word, find_words

_ELLIPSIS = regex.compile(r"\[?(?:…|\. ?\. ?\.)\]?")
_OPENING = regex.compile(r"""(?r)[\p{Sc}"“(]{0,3}""")
_CLOSING = regex.compile(r"""[%.!?"”)]{0,3}""")


class _Letters:
    """A document's words run together, so that spacing, hyphens and typography make no difference."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.words = find_words(document.text)
        forms = [_form(word) for word in self.words]
        self.letters = "".join(forms)
        self.edges = [0, *accumulate(map(len, forms))]

    def find(self, letters: str) -> Excerpt | None:
        at = self.letters.find(letters)
        while at >= 0:
            first, after = bisect_left(self.edges, at), bisect_left(self.edges, at + len(letters))
            if (self.edges[first], self.edges[after]) == (at, at + len(letters)):  # "50" is not in "150"
                text, start, end = self.document.text, self.words[first].start, self.words[after - 1].end
                opening, closing = _OPENING.match(text, 0, start), _CLOSING.match(text, end)
                return Excerpt.of(
                    self.document, opening.start() if opening else start, closing.end() if closing else end
                )
            at = self.letters.find(letters, at + 1)
        return None


class Locator:
    def __init__(self, corpus: Corpus) -> None:
        self._documents = corpus.documents
        self._indexed: dict[int, _Letters] = {}

    def locate(self, quote: str, number: int) -> list[Excerpt]:
        """Looks first in the document of that number. Empty unless the whole quote is found."""
        for index in sorted(range(len(self._documents)), key=lambda index: index != number - 1):
            if index not in self._indexed:
                self._indexed[index] = _Letters(self._documents[index])
            for pieces in ([quote], _ELLIPSIS.split(quote)):
                wanted = filter(None, ("".join(map(_form, find_words(piece))) for piece in pieces))
                found = [self._indexed[index].find(letters) for letters in wanted]
                if found and all(found):
                    return [excerpt for excerpt in found if excerpt]
        return []


def _form(word: Word) -> str:
    return word.form.replace("'", "")
