from verification.draft import parse_draft
from verification.draft.model import Format
from verification.evidence import Document
from verification.judges.protocol import Claim, no_progress
from verification.passages.corpus import Corpus

POOL = "The harbor pool will reopen in the spring."
LESSONS = "Swimming lessons are free for children."
SOURCE = f"{POOL} {LESSONS}"


def hear(judge, article=POOL, *sources, memo=None):
    """The judge alone, with no rule before or after it."""
    corpus = Corpus(Document(f"source-{n}.txt", text) for n, text in enumerate(sources or [SOURCE], 1))
    sentences = parse_draft(article, Format.MARKDOWN).sentences
    contexts = ["", *(sentence.text for sentence in sentences)]
    claims = [Claim(s, c, tuple(corpus.search(s.text))) for s, c in zip(sentences, contexts, strict=False)]
    return judge.hear(claims, corpus, memo or {}, no_progress)


def verdicts(hearing):
    return [judgment.verdict for judgment in hearing.judgments]
