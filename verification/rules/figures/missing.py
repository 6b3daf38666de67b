"""A figure that the evidence neither states nor yields."""

from dataclasses import replace
from itertools import permutations

import regex

from verification.ledger import Entry, Fix, Kind, Verdict
from verification.rules.figures.agreement import Fit, best_fit, values_of
from verification.rules.figures.cues import (
    is_change,
    is_gap,
    is_notional,
    is_rate,
    is_total,
    may_be_worked_out,
)
from verification.rules.figures.faults import as_written
from verification.rules.figures.figure import Figure
from verification.rules.figures.wording import corrected
from verification.rules.values import numbers, units
from verification.rules.values.quantity import Form, Quantity
from verification.rules.values.scan import Sighting
from verification.rules.values.sightings import Stated
from verification.words import content_stems, stem

_FEW = 3
_MEASURES = {"length", "area", "mass", "volume"}
_FROM_TO = regex.compile(r"from \S*\d\S* to \S*\d")


def changed(figure: Figure) -> Entry | None:
    """The evidence gives another value for the same thing, and no honest way leads from it to the draft's."""
    ours, rival = figure.quantity, figure.slipped_from or figure.rival
    if not rival:
        return None
    if not (figure.misconverted or _is_a_slip(figure)):
        rival = figure.rival
        if not rival or _may_be_honest(figure) or not _is_meant(figure, rival):
            return None
        if _is_points(figure):
            reason = f"The change is {ours.value:g} percentage points, which is not {ours.text}."
            return figure.inaccurate(reason, [rival.passage])
        if not _is_like_for_like(figure, rival):
            return None
    reason = f"The source says {as_written(rival)}, not {ours.text}."
    return figure.inaccurate(reason, [rival.passage], corrected(figure.printed, rival))


def absent(figure: Figure) -> Entry | None:
    ours, rival = figure.quantity, figure.rival
    # A score at half time is a sum of quarters.
    is_score = (
        ours.in_range
        and not ours.unit
        and not (rival and rival.mention.in_range and figure.tie(rival) >= 0.5)
    )
    if not figure.is_hard or is_score or _may_be_honest(figure) or _is_written_somewhere(figure):
        return None
    if _may_be_a_sum(figure) or not _is_out_of_reach(figure):
        return None
    nearest = [rival.passage] if rival and figure.tie(rival) >= 0.3 else figure.near[:1]
    reason = f"No source gives {ours.text}, and it does not follow from their figures."
    return figure.printed.objection(Kind.FIGURE, Verdict.UNSUPPORTED, reason, nearest)


def _may_be_honest(figure: Figure) -> bool:
    """The writer chose the number, or it is there without its context, as in the answer "Thirty or so"."""
    ours, rival = figure.quantity, figure.rival
    adrift = any(fit >= Fit.ROUNDED and s.mention.unit in (None, ours.unit) for s, fit in figure.fits.items())
    if adrift and not (figure.is_plainly(rival) and figure.tie(rival) >= 1.5):
        return True
    return is_notional(figure.printed) or _is_stated_bare(figure)


def _is_a_slip(figure: Figure) -> bool:
    """A stated figure is gone from the draft, and its digits are back in another order or magnitude."""
    stated = figure.slipped_from
    if not stated or not figure.is_lost(stated) or _is_clipped(figure.quantity, stated.mention):
        return False
    return stated.mention.unit == figure.quantity.unit or stated.mention.cell


def _is_clipped(ours: Quantity, theirs: Quantity) -> bool:
    """People say "we'd projected 20" for 20,000."""
    is_bare = not (theirs.unit or theirs.counted or theirs.cell)
    return is_bare and any(numbers.equal(theirs.value * scale, ours.value) for scale in (10**3, 10**6))


def _is_like_for_like(figure: Figure, rival: Stated[Quantity]) -> bool:
    """Whether the draft's figure stands where the rival stood, with nothing at hand to work it out from."""
    ours, theirs, printed = figure.quantity, rival.mention, figure.printed
    if not ours.is_amount or ours.in_range or ours.is_age:
        return True
    if (ours.unit != theirs.unit and not theirs.cell) or not figure.is_lost(rival):
        return False
    is_cut = any(a != b and a.endswith(b) for a, b in permutations(f"{q.value:g}" for q in (ours, theirs)))
    is_near = any(value / 3 <= ours.value <= value * 3 for value in values_of(theirs, ours))
    differing = set(content_stems(printed.scan.text)) ^ rival.passage.stems
    if not (is_cut or is_near or all(stem[0].isdigit() for stem in differing)):
        return False
    if any(cue(printed) and not cue(rival) for cue in (is_total, is_rate)):
        return False
    if is_gap(printed) and not (is_gap(rival) or is_change(rival)):
        return False
    if is_cut:
        return True
    spare = [
        other
        for other in rival.scan.mentions
        if isinstance(other, Quantity)
        and other is not theirs
        and other.is_amount
        and not (other.is_pronoun or other.is_age)
        and (other.unit == theirs.unit or not (other.unit or other.counted))
    ]
    return all(any(best_fit(own.mention, other) >= Fit.ROUNDED for own in figure.beside) for other in spare)


def _is_out_of_reach(figure: Figure) -> bool:
    """Among many like figures some sum may have been missed. Among few, or far from all, none has."""
    ours = figure.quantity
    like = {value for s in figure.pool if ours.rivals(s.mention) for value in values_of(s.mention, ours)}
    has_rates = any(map(is_rate, figure.pool))
    if not ours.is_amount or (len(like) <= _FEW and not (has_rates and like)):
        return True
    totals = {o.value for o in figure.operands if o.is_whole_list and o.unit == ours.unit}
    shifted = [value * 10**power for value in like | totals for power in (-3, -1, 1, 3)]
    is_shifted = len(numbers.significant_digits(ours.value)) > 1 and any(
        numbers.equal(value, ours.value) for value in shifted
    )
    return is_shifted or (ours.value > 2 * sum(like) and not has_rates)


def wrong_unit(figure: Figure) -> Entry | None:
    stated = figure.in_other_unit
    if not stated or not _units_conflict(figure.printed, stated):
        return None
    if figure.tie(stated) < max(0.5, figure.tie(figure.rival)) and not _is_the_only_measure(figure, stated):
        return None
    return _unit_objection(figure, stated)


def unit_slip(figure: Figure) -> Entry | None:
    """The source's very number is on the same thing in another unit. A sum that also gives it is chance."""
    ours = figure.quantity
    twins = (s for s in figure.pool if s.mention.value == ours.value and _is_unit_swapped(figure, s))
    stated = figure.survey.closest(figure.printed, twins)
    if figure.matches or not stated or not figure.is_lost(stated):
        return None
    tie, chance_sum = figure.tie(stated), figure.derivation.strength if figure.derivation else 0
    if tie < max(0.3, 0.6 * figure.tie(figure.rival), chance_sum / 1.5):
        return None
    # Small numbers recur by chance, so they need more context.
    is_plain = ours.dimension == stated.mention.dimension and tie > max(chance_sum, 0.7 * (ours.value <= 12))
    return replace(_unit_objection(figure, stated), inferred=not is_plain)


def _is_unit_swapped(figure: Figure, stated: Stated[Quantity]) -> bool:
    ours, theirs = figure.quantity, stated.mention
    if not (ours.form is theirs.form is Form.NUMBER and figure.survey.may_oppose(stated)):
        return False
    if figure.fits[stated] >= Fit.LOOSE or ours.unit == theirs.unit or not theirs.unit:
        return False
    if ours.value == 1 and not theirs.text.lower().startswith(("1", "one")):
        return False  # "a day" is seldom a measure
    if ours.dimension == theirs.dimension:
        return True
    return "share" in (ours.dimension, theirs.dimension) and figure.tie(stated) >= 1.5


def _unit_objection(figure: Figure, stated: Stated[Quantity]) -> Entry:
    theirs = stated.mention
    noun = regex.match(r" \w+", stated.after()) if not theirs.unit and theirs.nouns else None
    fix = Fix(figure.printed.span, theirs.text) if theirs.unit and figure.quantity.unit else None
    reason = f"The unit differs: the source says {theirs.text}{noun.group() if noun else ''}."
    return figure.inaccurate(reason, [stated.passage], fix)


def _units_conflict(printed: Sighting[Quantity], stated: Sighting[Quantity]) -> bool:
    """Both name a unit. One that is left unsaid, or that may have been misread, conflicts with nothing."""
    ours, theirs = printed.mention, stated.mention
    if ours.form is not Form.NUMBER:
        return False
    if ours.unit and theirs.unit:
        families = ({"share", "points"}, set(units.CURRENCIES), {"celsius", "fahrenheit"}, _MEASURES)
        kinds = {ours.dimension, theirs.dimension}
        return len(kinds) == 1 or any(kinds <= family for family in families)
    measured, bare = (printed, stated) if ours.unit else (stated, printed)
    if not measured.mention.unit or measured.mention.dimension not in _MEASURES or measured.mention.cell:
        return False
    if bare.mention.text.endswith("K"):
        return measured.mention.dimension == "length"
    # "3 blocks" for "3 miles": a plural stands in the unit's place, and neither side has the other's word.
    noun = bare.mention.counted
    is_in_place = bare.mention.nouns == (noun,) and not bare.after(4).startswith(" of ")
    return (
        is_in_place and noun not in measured.context and stem(measured.mention.unit.name) not in bare.context
    )


def _is_stated_bare(figure: Figure) -> bool:
    """The number is in the evidence, and only the way it is measured or counted is unclear."""
    ours = figure.quantity
    return figure.is_distinctive and any(
        (stated.mention.value == ours.value or _is_clipped(ours, stated.mention))
        and stated.mention.form is Form.NUMBER
        and not (ours.unit and stated.mention.unit)
        and (not stated.mention.counted or figure.tie(stated) >= max(0.1, 0.4 * figure.tie(figure.rival)))
        for stated in figure.pool
    )


def _is_the_only_measure(figure: Figure, stated: Stated[Quantity]) -> bool:
    """No source uses the draft's unit, and one has its number in another of the same kind."""
    ours = figure.quantity
    if ours.dimension not in _MEASURES or ours.value != stated.mention.value:
        return False
    if figure.matches or not (
        stated.mention.dimension == ours.dimension or stated.mention.text.endswith("K")
    ):
        return False
    return all(other.mention.unit != ours.unit for other in figure.pool)


def wrong_change(figure: Figure) -> Entry | None:
    """The sentence prints a level and a change in percent, and the level's passage gives just one other."""
    ours = figure.quantity
    if ours.unit != units.PERCENT or ours.form is not Form.NUMBER or not ours.direction or figure.matches:
        return None
    if figure.derivation and figure.derivation.strength >= 0.8:
        return None
    for other in figure.beside:
        level = figure.survey.closest(
            other, (s for s in figure.pool if best_fit(other.mention, s.mention) is Fit.EXACT)
        )
        if not level or level.mention.dimension == "share" or level.scan.is_row:
            continue
        like = [m for m in level.scan.mentions if isinstance(m, Quantity) and level.mention.rivals(m)]
        if len(like) == 2 and 0.3 < like[0].value / (like[1].value or 1) < 3 and figure.tie(level) >= 0.3:
            reason = f"The source's {like[0].text} and {like[1].text} do not differ by {ours.text}."
            return figure.inaccurate(reason, [level.passage])
    return None


def _is_meant(figure: Figure, rival: Stated[Quantity]) -> bool:
    """Whether the draft is about the rival, and has its value wrong."""
    # A rate is not the wrong value for the sum that it comes to over another period.
    is_other_period = rival.mention.period not in ("", units.TOTAL, figure.quantity.period)
    if (is_other_period and figure.quantity.period) or _may_be_a_tally(figure, rival):
        return False
    if figure.is_plainly(rival):
        return True
    if figure.has_cued_sum or is_gap(figure.printed):
        return False
    return figure.tie(rival) >= 0.8 and figure.counts_the_same(rival) and rival.passage in figure.near[:3]


def _may_be_a_tally(figure: Figure, rival: Stated[Quantity]) -> bool:
    """A count may take in more, or fewer, than the source's: "eight counts", "four co-workers"."""
    ours, theirs = figure.quantity, rival.mention
    if ours.unit or ours.form is not Form.NUMBER or ours.in_range or ours.is_age:
        return False
    if is_total(figure.printed) and ours.value > theirs.value and not is_total(rival):
        return True
    if figure.is_hard:
        return False
    is_one_of_several = any(
        other is not rival and other.mention.counted == theirs.counted and other.document is rival.document
        for other in figure.pool
        if other.mention.is_amount and other.mention.value != theirs.value
    )
    is_qualified = (
        any(noun not in rival.context for noun in ours.nouns) or figure.printed.after(7) == " other "
    )
    return is_one_of_several or is_qualified or not figure.is_lost(rival)


def _is_points(figure: Figure) -> bool:
    ours = figure.quantity
    shares = [
        s.mention.value for s in figure.pool if s.mention.unit == units.PERCENT and figure.tie(s) >= 0.3
    ]
    is_change_in_percent = ours.unit == units.PERCENT and ours.direction
    return bool(is_change_in_percent) and any(
        numbers.equal(a - b, ours.value) for a in shares for b in shares
    )


def _may_be_a_sum(figure: Figure) -> bool:
    """Writers do longer sums than any rule tries. Where one is likely, the judge decides."""
    ours, printed, rival = figure.quantity, figure.printed, figure.rival
    if figure.has_cued_sum:
        return True
    if ours.dimension == "share":
        # With both operands in view there is no doubt which sum was meant.
        texts = [printed.sentence.text, *(passage.statement for passage in figure.near[:1])]
        counts = sum(other.mention.is_amount and not other.mention.unit for other in figure.beside)
        if counts == 2 or (ours.direction and any(map(_FROM_TO.search, texts))):
            return False
    if is_gap(printed) and not (rival and (is_gap(rival) or is_change(rival))):
        return bool(figure.pool)
    is_alike = rival and rival.mention.unit == ours.unit and (ours.unit or rival.mention.bound is ours.bound)
    if figure.tie(rival) >= (0.1 if is_alike else 0.8) and not is_total(printed):
        return False
    return may_be_worked_out(printed) and bool(figure.pool)


def _is_written_somewhere(figure: Figure) -> bool:
    """The digits stand in a nearby passage as part of something else, such as a date or a code."""
    ours = figure.quantity
    digits = regex.search(numbers.DIGITS, ours.text)
    if not digits or ours.value != numbers.number_value(digits.group()):
        return False
    if any(ours.value == s.mention.value and fit < Fit.LOOSE for s, fit in figure.fits.items()):
        return False
    alone = regex.compile(rf"(?<!\d|\d[.,:]){regex.escape(digits.group())}(?!\d|[.,:]\d)")
    return any(alone.search(passage.text) for passage in figure.near[:8])
