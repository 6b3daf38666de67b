"""A share, a multiple or a new level that the source's own figures rule out."""

from itertools import combinations, pairwise

from verification.ledger import Entry
from verification.rules.figures.agreement import Fit, best_fit, fit, values_of
from verification.rules.figures.cues import named_whole
from verification.rules.figures.figure import Figure
from verification.rules.figures.wording import corrected
from verification.rules.values import units
from verification.rules.values.quantity import Form, Quantity
from verification.rules.values.sightings import Stated


def wrong_share(figure: Figure) -> Entry | None:
    """The draft says "half of the 24 flats", and the source counts 8 of those 24."""
    ours, named = figure.quantity, named_whole(figure.printed)
    if not named or figure.matches or figure.has_cued_sum:
        return None
    wholes = (s for s in figure.pool if s.passage in figure.near[:3] and named.same_as(s.mention))
    whole = figure.survey.closest(figure.printed, wholes)
    if not whole or not figure.survey.may_oppose(whole):
        return None
    smaller = [
        stated
        for stated in figure.pool
        if stated.mention.form is Form.NUMBER
        and stated.mention.unit == whole.mention.unit
        and stated.mention.value < named.value
    ]
    parts = [s for s in smaller if s.passage is whole.passage] or [
        s for s in smaller if s.passage.number == whole.passage.number + 1 and not s.mention.counted
    ]
    part = figure.survey.closest(figure.printed, parts)
    if not part or part.passage not in figure.near[:3]:
        return None
    counts = [s.mention.value for s in smaller if s in parts or figure.tie(s) >= figure.tie(part)]
    counts += [sum(counts), *map(sum, combinations(counts, 2))]
    # In "of our 80 miles, 32 are iron" the part goes without its unit.
    counts += [s.mention.value for s in figure.pool if s.passage is whole.passage and not s.mention.unit]
    shares = [100 * count / named.value for count in counts]
    if any(fit(ours, value) >= Fit.LOOSE for share in shares for value in (share, 100 - share)):
        return None
    share = 100 * part.mention.value / named.value
    reason = f"The source gives {part.mention.text} of {named.text}, which is {share:.0f}%, not {ours.text}."
    return figure.inaccurate(reason, [part.passage, whole.passage])


def wrong_multiple(figure: Figure) -> Entry | None:
    """The draft says "doubled", and the source goes from 100 to 300."""
    ours = figure.quantity
    if ours.unit != units.MULTIPLE or not ours.text.endswith("ed") or figure.matches or figure.derivation:
        return None
    amounts = [s for s in figure.pool if s.passage in figure.near[:2] and s.mention.form is Form.NUMBER]
    for start, end in pairwise(amounts):
        is_change = start.before(5) == "from " and end.before(3) == "to " and start.passage is end.passage
        is_alike = start.mention.unit == end.mention.unit and start.mention.value
        if is_change and is_alike and figure.tie(start) >= 0.8 and figure.survey.may_oppose(start):
            ratio = end.mention.value / start.mention.value
            if abs(ratio - ours.value) > 0.2 * ours.value and not ours.bound.side:
                reason = f"From {start.mention.text} to {end.mention.text} is {ratio:.1f} times as much."
                return figure.inaccurate(reason, [start.passage])
    return None


def start_for_end(figure: Figure, match: Stated[Quantity]) -> Entry | None:
    """The draft says "up $8, to $52", and the source goes from $52 to $60."""
    ours = figure.quantity
    earlier = [other.mention for other in figure.beside if other.span.end <= figure.printed.span.start]
    if not (earlier and earlier[-1].direction) or figure.fits[match] is not Fit.EXACT:
        return None
    change = earlier[-1]
    if figure.printed.scan.text[change.span.end : ours.span.start] not in (" to ", ", to "):
        return None

    def moves(start: float, end: float) -> bool:
        size = (end - start) * change.direction
        size = 100 * size / start if change.unit == units.PERCENT != ours.unit and start else size
        return size > 0 and fit(change, size) >= Fit.ROUNDED

    levels = [
        (stated, value)
        for stated in figure.pool
        if stated.passage is match.passage and best_fit(change, stated.mention) is not Fit.EXACT
        for value in values_of(stated.mention, ours)
    ]
    if any(moves(value, ours.value) for _, value in levels):
        return None
    end = next((stated for stated, value in levels if moves(ours.value, value)), None)
    if not end:
        return None
    reason = f"{ours.text} is the level before the change. The source's new level is {end.mention.text}."
    return figure.inaccurate(reason, [end.passage], corrected(figure.printed, end))
