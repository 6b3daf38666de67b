"""Which documents a draft draws on. A value in any other is a coincidence."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import regex

from verification.draft.model import Sentence
from verification.evidence import Document
from verification.passages.corpus import Corpus, Passage
from verification.words import content_stems

_NAME = regex.compile(r"(?<=[\p{Ll},] )(?!\w+day\b)\p{Lu}\p{Ll}+\b(?!\.? \d)")


class Relevance:
    """A document that is `drawn_on` may support a value. To tell against one it must be `of_the_story`."""

    def __init__(
        self,
        corpus: Corpus,
        stems: Mapping[Sentence, frozenset[str]],
        near: Mapping[Sentence, Sequence[Passage]],
    ) -> None:
        self._corpus = corpus
        touched: set[int] = set()
        wins: Counter[int] = Counter()
        for sentence, words in stems.items():
            for rank, passage in enumerate(near[sentence]):
                shared = len(words & passage.stems)
                if shared >= max(4, len(words) * 0.45) or (not rank and shared >= min(3, len(words) * 0.3)):
                    touched.add(id(passage.document))
                if not rank and shared >= 3:
                    wins[id(passage.document)] += 2 if shared >= 5 else 1
        self.documents = self._with_kin(touched) or corpus.documents
        self._drawn_on = {id(document) for document in self.documents}
        names = {stem for sentence in stems for stem in content_stems(" ".join(_NAME.findall(sentence.text)))}
        naming = Counter(key for name in names for key in {id(p.document) for p in corpus.with_stem(name)})
        needed = min(2, max(wins.values(), default=0))
        central = {key for key in touched if wins[key] >= needed or naming[key] >= max(2, 0.3 * len(names))}
        self._of_the_story = {id(document) for document in self._with_kin(central)} or self._drawn_on

    def _with_kin(self, chosen: Collection[int]) -> list[Document]:
        """An attachment or a follow-up comes from the same hand, and may share few words with the draft."""
        documents = [document for document in self._corpus.documents if id(document) in chosen]
        senders, files = {d.sender for d in documents if d.sender}, {_file(d) for d in documents}
        return [d for d in self._corpus.documents if _file(d) in files or d.sender in senders]

    def drawn_on(self, document: Document) -> bool:
        return id(document) in self._drawn_on

    def of_the_story(self, document: Document) -> bool:
        return id(document) in self._of_the_story


def _file(document: Document) -> tuple[str, str]:
    return document.key, document.name.partition(" > ")[0]
