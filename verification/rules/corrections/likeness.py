"""Whether two values, of any kind, are the same or are of the same thing."""

from verification.rules.figures.agreement import Fit, best_fit
from verification.rules.values.day import Day
from verification.rules.values.mention import Mention
from verification.rules.values.quantity import Form, Quantity
from verification.rules.values.sightings import Stated
from verification.rules.values.times import Time

Value = Stated[Mention]


def is_definite(mention: Mention) -> bool:
    if isinstance(mention, Quantity):
        return mention.form is not Form.VAGUE and not mention.is_pronoun
    return not (isinstance(mention, Day) and mention.shift is not None)


def prints(printed: Mention, stated: Mention) -> bool:
    if isinstance(printed, Quantity) and isinstance(stated, Quantity):
        return best_fit(printed, stated) >= Fit.ROUNDED and printed.is_amount == stated.is_amount
    return printed.same_as(stated)


def counts_alike(one: Value, other: Value) -> bool:
    ours, theirs = one.mention, other.mention
    if isinstance(ours, Quantity) and isinstance(theirs, Quantity):
        pairs = (ours.period, theirs.period), (ours.counted, theirs.counted)
        return all(a == b or not (a and b) for a, b in pairs)
    if isinstance(ours, Day | Time) and isinstance(theirs, Day | Time):
        return ours.end_of_range * theirs.end_of_range >= 0
    return True


def same_claim(one: Value, other: Value) -> bool:
    """Nearly every word close to either value is in the other's sentence."""
    if not (counts_alike(one, other) and is_definite(other.mention)):
        return False
    for ours, theirs in ((one, other), (other, one)):
        if isinstance(ours.mention, Quantity) and (ours.mention.side or not ours.mention.is_amount):
            return False
        close = {form: weight for form, weight in ours.context.items() if weight >= 0.5}
        shared = sum(weight for form, weight in close.items() if theirs.context.get(form, 0) >= 0.2)
        if shared < max(1.5, 0.6 * sum(close.values())):
            return False
    # "In 2024" against "in 2025" makes two facts.
    return not any(a.rivals(b) for a in _unshared(one, other) for b in _unshared(other, one))


def _unshared(value: Value, other: Value) -> list[Mention]:
    """The rest of a sentence's values, less those that the other sentence has too."""
    ours, theirs = ([m for m in each.scan.mentions if m is not each.mention] for each in (value, other))
    return [mention for mention in ours if not any(map(mention.same_as, theirs))]
