"""A real figure, put on the wrong thing."""

from itertools import pairwise

import regex

from verification.ledger import Entry
from verification.rules.figures.agreement import Fit, best_fit
from verification.rules.figures.faults import as_written
from verification.rules.figures.figure import Figure
from verification.rules.figures.operands import described
from verification.rules.figures.wording import corrected
from verification.rules.values.quantity import Quantity
from verification.rules.values.scan import Sighting
from verification.rules.values.sightings import Stated
from verification.words import content_stems

_PEOPLE = frozenset(content_stems("people residents individuals children"))
_HOUSEHOLDS = frozenset(content_stems("households families homes apartments"))
_AYES = regex.compile(r"(?i) (?:votes? |members |voted )?(?:in favou?r|for\b|ayes?|yeas?|yes\b)")
_NOES = regex.compile(r"(?i) (?:votes? |members |voted )?(?:opposed|against|nays?|noe?s?\b)")


def of_something_else(figure: Figure, match: Stated[Quantity]) -> Entry | None:
    """The draft's words describe the figure's rival, which stands against its match in a pair or a table.

    Words alone tell figures in different sentences apart too poorly to hold a story.
    """
    ours, rival = figure.quantity, figure.rival
    if not rival or not figure.survey.outranks(figure.printed, rival, figure.matches):
        return None
    theirs = rival.mention
    if rival.scan.is_row and match.scan.is_row:
        is_told_apart = rival.document is match.document and "total" not in _row_name(match)
    else:
        is_told_apart = (
            rival.passage is match.passage
            and sum(map(theirs.rivals, rival.scan.mentions)) == 2
            and ours.unit == theirs.unit
            and bool(ours.unit or figure.counts_the_same(rival))
            # In "from 410 to 164" the subject stands nearer one, but belongs to both.
            and "from " not in (rival.before(5), match.before(5))
            # It does in "up $2, to $21" too.
            and not (theirs.direction and not ours.direction and match.before(4) == " to ")
            # So does the noun in "18 pickers last year and six now".
            and not (ours.counted and ours.counted == theirs.counted and not match.mention.nouns)
        )
    is_swapped = any(other.mention.same_as(theirs) for other in figure.beside)
    if is_told_apart and (is_swapped or figure.is_lost(rival)):
        return _objection(figure, rival, match)
    return counts_another_thing(figure, match)


def counts_another_thing(figure: Figure, match: Stated[Quantity]) -> Entry | None:
    """As in "54 volunteers", where the source has 65 volunteers and 54 quilts."""
    ours, rival = figure.quantity, figure.rival
    if not rival or figure.fits[match] is not Fit.EXACT or not figure.is_distinctive or ours.in_range:
        return None
    if not ours.counted or ours.counted != rival.mention.counted or ours.unit != rival.mention.unit:
        return None
    is_part = figure.printed.after(4) == " of " and ours.value < rival.mention.value
    if is_part or figure.has_cued_sum or not figure.is_lost(rival):
        return None
    is_astray = all(
        stated.mention.counted
        and stated.context.get(ours.counted, 0) < 0.7
        and figure.tie(stated) < figure.tie(rival)
        and not figure.survey.may_replace(stated, rival)
        for stated in figure.matches
    )
    return _objection(figure, rival, match) if is_astray else None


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
            and "total" not in name
            and name <= in_sentence
            and max(context.get(stem, 0) for stem in name) >= max(0.2, 2.5 * named)
        )
        if is_named and figure.fits[cell] is Fit.NONE and figure.could_replace(cell) and figure.is_lost(cell):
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
