from verification.judges.protocol import Hearing, Judgment
from verification.ledger import Verdict


class Credulous:
    """Confirms everything, so that whatever is held was held by a rule."""

    name = "credulous"
    model = "none"
    prompt_version = "1"
    verdict = Verdict.CONFIRMED

    def __init__(self):
        self.heard = []

    def hear(self, claims, corpus, memo, progress):
        self.heard += claims
        nearest = [tuple(passage.excerpt for passage in claim.passages[:1]) for claim in claims]
        return Hearing([Judgment(self.verdict, f"Judged {self.verdict}.", found) for found in nearest])


class Doubtful(Credulous):
    """Finds support for nothing."""

    name = "doubtful"
    verdict = Verdict.UNSUPPORTED
