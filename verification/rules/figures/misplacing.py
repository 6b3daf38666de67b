"""A real figure, put on the wrong thing."""

from itertools import pairwise

import regex

from verification.ledger import Entry
from verification.rules.figures.agreement import Fit, best_fit
from verification.rules.figures.faults import as_written
from verification.rules.figures.figure import Figure
from verification.rules.figures.operands import described
from verification.rules.figures.wording import corrected
from verification.rules.values.quantity import Form, Quantity
from verification.rules.values.scan import Sighting
from verification.rules.values.sightings import Stated
from verification.words import content_stems

_PEOPLE = frozenset(content_stems("people residents individuals children"))
_HOUSEHOLDS = frozenset(content_stems("households families homes apartments"))
_AYES = regex.compile(r"(?i) (?:votes? |members |voted )?(?:in favou?r|for\b|ayes?|yeas?|yes\b)")
_NOES = regex.compile(r"(?i) (?:votes? |members |voted )?(?:opposed|against|nays?|noe?s?\b)")


def of_something_else(figure: Figure, match: Stated[Quantity]) -> Entry | None:
    """The draft's words describe the figure's rival, and not its match."""
    ours, rival = figure.quantity, figure.rival
    if not rival:
        return None
    theirs, side_by_side = rival.mention, rival.passage is match.passage
    is_same_size = 0.05 <= ours.value / (theirs.value or 1) <= 20
    if rival.scan.is_row and match.scan.is_row:
        is_told_apart = rival.document is match.document and "total" not in _row_name(match)
    elif side_by_side and "from " in (rival.before(5), match.before(5)):
        is_told_apart = False  # in "from 410 to 164" the subject stands nearer one, but belongs to both
    elif side_by_side and ours.counted and ours.counted == theirs.counted and not match.mention.nouns:
        is_told_apart = False  # as the noun does in "18 pickers last year and six now"
    elif ours.unit or not ours.is_amount:
        is_told_apart = is_same_size or side_by_side
    else:
        is_told_apart = figure.counts_the_same(rival) or (
            figure.is_hard and is_same_size and not theirs.counted
        )
    return _objection(figure, rival, match) if is_told_apart else None


def strayed(figure: Figure, match: Stated[Quantity]) -> Entry | None:
    """The figure is the source's, but the draft's noun, or its whole sentence, is that of another."""
    ours, rival = figure.quantity, figure.rival
    if not rival or figure.fits[match] is not Fit.EXACT or ours.form is not Form.NUMBER or ours.value <= 2:
        return None
    if ours.in_range or ours.unit != rival.mention.unit or figure.has_cued_sum:
        return None
    if any(figure.survey.may_replace(stated, rival) for stated in figure.matches):
        return None
    is_astray = _counts_another_thing(figure, rival) or _comes_from_elsewhere(figure, rival)
    return _objection(figure, rival, match) if is_astray else None


def _counts_another_thing(figure: Figure, rival: Stated[Quantity]) -> bool:
    """As in "54 volunteers", where the source has 65 volunteers and 54 quilts."""
    noun = figure.quantity.counted
    return (
        bool(noun)
        and noun == rival.mention.counted
        and all(
            stated.mention.counted
            and stated.context.get(noun, 0) < 0.7
            and figure.tie(stated) < figure.tie(rival)
            for stated in figure.matches
        )
    )


def _comes_from_elsewhere(figure: Figure, rival: Stated[Quantity]) -> bool:
    """The sentence retells the rival's passage, and shares next to nothing with those of its matches."""
    ours, theirs = figure.quantity, rival.mention
    if figure.near[:1] != [rival.passage] or not 0.05 < theirs.value / ours.value < 20:
        return False
    # A short answer says too little to be about something else.
    if any(stated.passage is rival.passage or len(stated.passage.stems) <= 4 for stated in figure.matches):
        return False
    # A slip loses the right value from the draft. If it is there still, this is likelier another fact.
    is_printed = any(other.mention.same_as(theirs) for other in figure.survey.printed(Quantity))
    times, margin = (4, 0.8) if is_printed else (2.5, 0.5)
    return figure.tie(rival) > times * max(map(figure.tie, figure.matches)) + margin


def people_for_households(figure: Figure, match: Stated[Quantity]) -> Entry | None:
    """A count of households printed as a count of people, or the reverse."""
    ours = figure.quantity
    others = _HOUSEHOLDS if ours.counted in _PEOPLE else _PEOPLE if ours.counted in _HOUSEHOLDS else None
    if not others or ours.value <= 12 or ours.unit or figure.has_cued_sum or figure.tie(match) < 0.3:
        return None
    if any(s.mention.counted not in others or ours.counted in s.mention.nouns for s in figure.matches):
        return None
    return figure.inaccurate(f"The source counts {described(match)}.", [match.passage])


def _objection(figure: Figure, right: Stated[Quantity], match: Stated[Quantity]) -> Entry:
    reason = f"The source gives {as_written(right)} for this. Its {match.mention.text} is for something else."
    return figure.inaccurate(reason, [right.passage, match.passage], corrected(figure.printed, right))


def from_wrong_row(figure: Figure, match: Stated[Quantity]) -> Entry | None:
    """The draft names one row of a table, and prints the same column's cell from another."""
    if not all(stated.mention.cell for stated in figure.matches) or figure.quantity.in_range:
        return None
    context, in_sentence = figure.printed.context, figure.survey.stems[figure.printed.sentence]
    taken = set().union(*map(_row_name, figure.matches))
    # The match's row may have been named a sentence earlier. A total's row needs no naming.
    named = max((context.get(stem, 0) for stem in taken), default=0)
    if not taken or "total" in taken:
        return None
    for cell in figure.pool:
        if not (cell.mention.cell and cell.document is match.document and _column(cell) == _column(match)):
            continue
        name = _row_name(cell)
        is_named = (
            name
            and name <= in_sentence
            and max(context.get(stem, 0) for stem in name) >= max(0.2, 2.5 * named)
        )
        if is_named and figure.fits[cell] is Fit.NONE and figure.could_replace(cell):
            return None if figure.survey.may_replace(match, cell) else _objection(figure, cell, match)
    return None


def _row_name(cell: Stated[Quantity]) -> set[str]:
    return set(filter(str.isalpha, content_stems(cell.passage.text.partition(" | ")[0])))


def _column(cell: Stated[Quantity]) -> str | int:
    before = cell.scan.text[: cell.mention.span.start]
    return before.count(" | ") or before.rpartition("; ")[2]


def part_for_whole(figure: Figure, match: Stated[Quantity]) -> Entry | None:
    """As in "300 affordable flats", where the source has 300 flats and calls 45 of them affordable."""
    ours = figure.quantity
    for qualifier in ours.nouns[:-1] if ours.counted and not ours.unit else ():
        if any(stated.context.get(qualifier, 0) >= 0.55 for stated in figure.matches):
            continue
        for part in figure.pool:
            theirs = part.mention
            is_beside = (
                part.document is match.document and abs(part.passage.number - match.passage.number) <= 1
            )
            is_described = qualifier in theirs.nouns or (
                not theirs.counted and part.context.get(qualifier) == 1
            )
            if is_beside and is_described and theirs.value < ours.value and figure.could_replace(part):
                return _objection(figure, part, match)
    return None


def swapped(figure: Figure, match: Stated[Quantity]) -> Entry | None:
    """Two figures of one sentence have changed places."""
    ours, affinity = figure.quantity, figure.survey.affinity
    for other in figure.beside:
        theirs = other.mention
        if ours.same_as(theirs) or not ours.rivals(theirs) or ours.in_range or theirs.in_range:
            continue
        its = figure.survey.closest(
            other, (s for s in figure.pool if best_fit(theirs, s.mention) >= Fit.ROUNDED)
        )
        if not its or its in figure.matches or abs(its.passage.number - match.passage.number) > 3:
            continue
        our_gain, its_gain = (
            figure.tie(its) - figure.tie(match),
            affinity(other, match) - affinity(other, its),
        )
        needed = 0.6 + 0.25 * (figure.tie(match) + affinity(other, its))
        if our_gain >= its_gain > -0.1 and our_gain + its_gain >= needed:
            reason = f"The source has {match.mention.text} and {its.mention.text} the other way round."
            return figure.inaccurate(reason, [its.passage, match.passage])
    return None


def wrong_score(figure: Figure) -> Entry | None:
    """The two numbers of a vote or a score stand or fall together."""
    survey, ours = figure.survey, _score(figure.printed)
    if not ours or any(set(ours) <= {q.value for q in _quantities(stated)} for stated in figure.pool):
        return None
    printed = [None, *map(_score, survey.printed(Quantity))]
    stated = survey.closest(
        figure.printed, (s for s in figure.pool if survey.may_oppose(s) and _score(s) not in printed)
    )
    theirs = _score(stated) if stated else None
    if (
        not (stated and theirs)
        or figure.quantity.value in theirs
        or any(m.scan.is_row for m in figure.matches)
    ):
        return None
    # A body has as many members whichever way they vote.
    if figure.tie(stated) < (0.1 if sum(ours) == sum(theirs) else 0.7):
        return None
    return figure.inaccurate(
        f"The source says {theirs[0]:g}-{theirs[1]:g}, not {ours[0]:g}-{ours[1]:g}.", [stated.passage]
    )


def _quantities(figure: Sighting[Quantity]) -> list[Quantity]:
    return [mention for mention in figure.scan.mentions if isinstance(mention, Quantity) and not mention.unit]


def _score(figure: Sighting[Quantity]) -> tuple[float, float] | None:
    """The winner's and the loser's number, if `figure` is either."""
    text = figure.scan.text
    for high, low in pairwise(_quantities(figure)):
        joined = text[high.span.end : low.span.start] in ("-", "–", " to ", "-to-")
        voted = _AYES.match(text, high.span.end) and _NOES.match(text, low.span.end)
        is_score = voted or (joined and not text[: high.span.start].endswith("from "))
        if figure.mention in (high, low) and is_score and high.value > low.value:
            return high.value, low.value
    return None
