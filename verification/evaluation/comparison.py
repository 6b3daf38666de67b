"""Two runs, case by case."""

from dataclasses import dataclass, replace
from math import comb

from verification.evaluation.measures import Summary, summarise
from verification.evaluation.results import Result, Run


@dataclass(frozen=True, slots=True)
class Comparison:
    """Over the cases that both runs have, and no others."""

    shared: int
    unshared: int
    fixed: list[Result]
    broken: list[Result]
    p_value: float  # of so uneven a split by chance (McNemar's exact test)
    before: list[Summary]
    after: list[Summary]


def compare(before: Run, after: Run) -> Comparison:
    earlier = {_identity(result): result for result in before.results}
    later = [result for result in after.results if _identity(result) in earlier]
    changed = [result for result in later if result.right != earlier[_identity(result)].right]
    fixed = [result for result in changed if result.right]
    broken = [result for result in changed if not result.right]
    tail = sum(comb(len(changed), k) for k in range(min(len(fixed), len(broken)) + 1)) / 2 ** len(changed)
    return Comparison(
        shared=len(later),
        unshared=len(before.results) + len(after.results) - 2 * len(later),
        fixed=fixed,
        broken=broken,
        p_value=min(1.0, 2 * tail),
        before=summarise(replace(before, results=[earlier[_identity(result)] for result in later])),
        after=summarise(replace(after, results=later)),
    )


def _identity(result: Result) -> tuple[str, str, str, bool]:
    return result.collection, result.id, result.edit, result.faithful
