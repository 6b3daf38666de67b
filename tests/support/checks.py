from tests.support.judges import Credulous
from verification.check import check
from verification.draft import parse_draft
from verification.draft.model import Format
from verification.evidence import Document, Evidence


def run(article, *sources, judge=None, gaps=(), pages=(), **options):
    """Check a Markdown article against sources given as texts or Documents."""
    documents = tuple(
        source if isinstance(source, Document) else Document(f"source-{number}.txt", source)
        for number, source in enumerate(sources, 1)
    )
    evidence = Evidence(documents, tuple(gaps), tuple(pages))
    return check(parse_draft(article, Format.MARKDOWN), evidence, judge or Credulous(), **options)
