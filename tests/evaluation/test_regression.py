"""A quick slice of `desk eval`, which fails if more faithful stories are held or fewer defects caught."""

import pytest

from verification.evaluation.cases import load_cases, shipped_samples
from verification.evaluation.trials import Evaluation
from verification.judges.local import LocalJudge

pytestmark = [pytest.mark.slow, pytest.mark.model]

# One more than the slice gives, since processors differ in the last digits of a score.
STORIES = 8
MOST_HELD = 1
MOST_MISSED = 9


def test_the_slice_is_no_worse_than_it_was():
    run = Evaluation(LocalJudge()).score(load_cases([shipped_samples().with_name("tuning")], limit=STORIES))
    held = [result.id for result in run.results if result.faithful and result.held]
    missed = {result.id: result.kind for result in run.results if not result.faithful and not result.held}
    assert not run.skipped
    assert len(held) <= MOST_HELD, held
    assert len(missed) <= MOST_MISSED, missed
    assert not [kind for kind in missed.values() if "quote" in kind and kind != "quote_wrong_speaker"]
